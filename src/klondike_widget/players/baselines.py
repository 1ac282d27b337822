"""Two simple players: `random`, and `greedy`, which takes the cheapest way to some progress.

Why following `greedy` always ends. Some moves are never undone, and so happen only so often: a card
is turned up or played from the stock, a safe card goes up, an unknown stock is drawn from.
Between two of those, `greedy` takes the cheapest way to the first of its aims that is in reach.
Each step or draw leaves the rest of that way, which is cheaper still, so the aim stays in reach
and can give way only to an earlier aim. A run moves between twins only to uncover the
card that is played next.

The last aim is the most cards that the foundations can ever hold, rather than one more than now:
after a take-back, "one more" would be to put the same card straight up again.
"""

from collections.abc import Iterator
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count
from math import inf
from random import Random
from typing import NamedTuple

from ..engine import DRAW, Move, Rules
from ..slices import Sliced, finish
from .known_cards import (
    Known,
    KnownRuns,
    Step,
    face_down_under,
    is_safe,
    known_in,
    next_move,
)
from .view import View, can_draw_unseen, checked_view

# A draw costs 1. The other prices say what a step gives away: a stock card in a column takes a
# place that a buried card may need, and a person is slow to take a card back.
_COLUMN_PRICE = 60
_STOCK_PRICE = 100
_TAKE_BACK_PRICE = 200

# Under other build rules, runs can be rearranged in more ways than anyone could look through.
_MOST_ARRANGEMENTS = 3000
_WAYS_PER_SLICE = 50


class _Way(NamedTuple):
    price: int
    found: int  # breaks ties
    first: Step
    last: Step
    before_last: Known


def random(view: View) -> Move | None:
    """A weak player, which plays any card that can move forward, picked by lot.

    The card may be in a column, or anywhere in the stock that draws can reach. It never takes a
    card back or moves a run to and fro, so its games end. The lots are seeded by the cards on the
    table, so one view always gets one move.

    Args:
        view: What the player can see.

    Returns:
        A legal move, or None if no card can move forward.

    Example:
        >>> view = players.View(7)
        >>> players.random(view) in view.legal_moves
        True
    """
    view = checked_view(view)
    known = known_in(view)
    steps = known.steps_forward(view.rules)
    if not steps:
        return DRAW if can_draw_unseen(view) else None

    def lot(step: Step) -> float:
        # Draws change no lot, so the player keeps to a stock card until it gets there.
        return Random(
            f"{known.shown} {known.foundations} {step.card} {step.to_foundation}"
        ).random()

    return next_move(view, max(steps, key=lot))


def greedy(view: View) -> Move | None:
    """A simple player, which takes the cheapest way to some progress.

    A card that no column can need goes up at once. Otherwise its aims are, in order: to turn a
    card up within a few moves; to turn one up or play a stock card at all; to see more of an
    unknown stock; and to fill the foundations. One view always gets one move, and its games end.

    Args:
        view: What the player can see.

    Returns:
        A legal move, or None if it finds no way to any progress. Under the usual build and space
        rules, None means that the game is won or lost.

    Example:
        >>> players.greedy(players.View(7))
        Move.parse('QD>7')
    """
    return finish(greedy_in_slices(checked_view(view)))


def greedy_in_slices(view: View, most_ways: float = inf) -> Sliced[Move | None]:
    """`greedy`, a few milliseconds at a time. `most_ways` cuts each of its searches short."""
    known, rules, buried = known_in(view), view.rules, face_down_under(view)
    for step in known.steps(rules):
        if step.to_foundation and not step.draws and is_safe(step.card, known.foundations, rules):
            return next_move(view, step)

    if buried:
        for way in _Search(known, rules, buried, most_ways, _horizon(rules)):
            if way is None:
                yield
            elif way.last.card in buried:
                return next_move(view, way.first)

    search = _Search(known, rules, buried, most_ways)
    fullest, most_sent = None, known.foundations.bit_count()
    for way in search:
        if way is None:
            yield
        elif way.last.card in buried or way.last.card in known.stock_order.cards:
            return next_move(view, way.first)
        elif way.last.to_foundation and way.before_last.foundations.bit_count() == most_sent:
            fullest, most_sent = way, most_sent + 1
    if can_draw_unseen(view):
        return DRAW
    if search.is_complete:
        return next_move(view, fullest.first) if fullest else None

    if most_ways < inf:  # the cut may have come before the price of any stock card
        from_stock = [step for step in known.steps(rules) if step.card in known.stock_order.cards]
        if from_stock:
            return next_move(view, min(from_stock, key=lambda step: step.draws))

    # The fullest foundations are out of sight. Without take-backs, one more card is a safe aim.
    for way in _Search(known, replace(rules, take_back=False), buried, most_ways):
        if way is None:
            yield
        elif way.last.to_foundation:
            return next_move(view, way.first)
    return None


def is_stuck(view: View) -> Sliced[bool]:
    """Whether it is certain that no moves turn a card up, play one from the stock or gain one on
    the foundations. A game that is won is not stuck."""
    known, buried = known_in(view), face_down_under(view)
    if view.is_won or can_draw_unseen(view):
        return False
    search, cards_sent = _Search(known, view.rules, buried), known.foundations.bit_count()
    for way in search:
        if way is None:
            yield
        elif (
            way.last.card in buried
            or way.last.card in known.stock_order.cards
            or (way.last.to_foundation and way.before_last.foundations.bit_count() == cards_sent)
        ):
            return False
    return search.is_complete


class _Search:
    """The ways on, cheapest first, with a None at each pause. Stop at one that turns a card up.

    If there are too many, it keeps to those that are no dearer than the last that it followed up.
    So a way that is found is found again after its first step, with less to look through.
    """

    def __init__(
        self,
        start: Known,
        rules: Rules,
        buried: dict[int, int],
        most_ways: float = inf,
        horizon: float = inf,
    ) -> None:
        self.start, self.rules, self.buried, self.horizon = start, rules, buried, horizon
        self.most_ways, self.is_complete = most_ways, True

    def __iter__(self) -> Iterator[_Way | None]:
        rules, buried, horizon = self.rules, self.buried, self.horizon
        most = _MOST_ARRANGEMENTS if isinstance(self.start, KnownRuns) else inf
        frontier: list[_Way] = []
        seen, found = {self.start}, count()

        def extend(known: Known, paid: int, first: Step | None) -> None:
            for step in known.steps(rules):
                price = paid + _price(known, step, rules, buried)
                if price <= horizon:
                    heappush(frontier, _Way(price, next(found), first or step, step, known))

        extend(self.start, 0, None)
        for tried in count(1):
            if not frontier or frontier[0].price > horizon:
                return
            way = heappop(frontier)
            yield way
            if tried % _WAYS_PER_SLICE == 0:
                yield None
            if self.is_complete and (known := way.before_last.after(way.last)) not in seen:
                seen.add(known)
                extend(known, way.price, way.first)
                if len(seen) > most or tried + len(frontier) > self.most_ways:
                    self.is_complete, horizon = False, way.price


def _horizon(rules: Rules) -> int:
    """The most to pay for turning a card up. In Draw 1 each step opens far more ways."""
    return 300 if rules.draw_count == 1 else 420


def _price(known: Known, step: Step, rules: Rules, buried: dict[int, int]) -> int:
    if step.card in buried:
        return 1 + _COLUMN_PRICE // buried[step.card]  # dig where the most cards lie
    if step.card & known.shown:
        return _COLUMN_PRICE
    if step.card & known.foundations:
        return _TAKE_BACK_PRICE
    # With limited passes, a card drawn past may be gone for good: play what is at hand first.
    return _STOCK_PRICE + step.draws * (_horizon(rules) if rules.passes else 1)
