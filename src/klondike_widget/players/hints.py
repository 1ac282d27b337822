"""The hint: the first move on the cheapest way to some progress.

Why following it always ends. A card turned up or played from the stock is never undone, nor is
a settled card put up, nor a draw when passes are limited; so each happens only so often. Between
two of those, `greedy` pursues the first of its aims that can be reached, by the cheapest way. An
aim stays within reach along that way, so it only ever gives way to an earlier aim, and each step
leaves a cheaper way than before. The draws and the hop that lead to a step open no new way, so
they bring that step nearer until it is played.

The last aim is the most cards that the foundations can ever hold, rather than one more than now:
after a take-back, "one more" would be to put the same card straight up again.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count

from ..engine import DRAW, Move, Rules
from .card_sets import settled
from .table import Step, Table, face_down_under, next_move
from .view import View


def greedy(view: View) -> Move | None:
    """The hint. None means that the game is won, or that no moves lead to any progress."""
    table, rules, buried = Table.of(view), view.rules, face_down_under(view)
    for step in table.steps(rules):
        if step.goes_up and not step.draws and step.card & settled(table.up):
            return next_move(view, step)
    best, most_up = None, table.up.bit_count()
    for first, before, last in _ways(table, rules, buried):
        if last.card in buried or last.card in table.talon:
            return next_move(view, first)
        if last.goes_up and before.up.bit_count() == most_up:
            best, most_up = first, most_up + 1
    if None in view.stock:
        return DRAW
    return next_move(view, best) if best else None


def _ways(start: Table, rules: Rules, buried: dict[int, int]) -> Iterator[tuple[Step, Table, Step]]:
    order = count()
    frontier: list[tuple[int, int, Step, Table, Step]] = []
    seen = {start}

    def extend(table: Table, cost: int, first: Step | None) -> None:
        for step in table.steps(rules):
            price = 100 - buried.get(step.card, -50) + step.draws - step.goes_up
            heappush(frontier, (cost + price, next(order), first or step, table, step))

    extend(start, 0, None)
    while frontier:
        cost, _, first, table, step = heappop(frontier)
        yield first, table, step
        if (after := table.after(step)) not in seen:
            seen.add(after)
            extend(after, cost, first)
