"""The shortest win: shortens a line, and raises a lower bound, until the two meet."""

from dataclasses import replace
from itertools import pairwise

from ...bitboards.cards import BIT, members, number, size
from ...engine import Move, Position
from ...runtime.compiler import Examples, MachineCode
from ...slices import Sliced
from .. import kernel
from ..budget import Budget
from ..kernel.board import play
from ..kernel.rule_tables import SPACE, SPACES
from ..kernel.runner import Search, Spending, examples_for
from ..kernel.setup import Setup, read_position
from ..kernel.store import (
    BUILT,
    CURRENT,
    DETAILS,
    MOVE,
    MOVES_TO_BEAT,
    PENDING,
    Store,
    draft,
    new_store,
)
from ..solution import Solution
from . import astar, bound, columns, moves


def _examples() -> Examples:
    return examples_for(astar.advance)


MACHINE_CODE = MachineCode(
    "the search for shortest wins", _examples, [*kernel.MODULES, bound, columns, moves, astar]
)


def shorten(position: Position, budget: Budget, found: Solution) -> Sliced[Solution]:
    """The best line that the budget finds, and a lower bound, given a solution with a win."""
    spending = Spending(budget, found.nodes)
    search = exact_search(position, spending, len(found.moves))
    yield from search.work(budget.nodes, until_won=False)
    line = (yield from exact_line(position, search)) if search.is_won else found.moves
    lower_bound = min([len(line), *_waiting_bounds(search.store)])
    return replace(
        found,
        moves=line,
        nodes=spending.nodes,
        lower_bound=lower_bound,
        limit=spending.limit if lower_bound < len(line) else None,
        compiling=found.compiling or spending.was_compiling,
    )


def exact_search(position: Position, spending: Spending, to_beat: int = astar.ANY_LENGTH) -> Search:
    """A search for wins of fewer moves than `to_beat`."""
    setup = read_position(position)
    if setup.rules.has_pairs:  # choices are left out of the key, so that `dominates` compares them
        store = new_store(columns.CHOICES + 2, columns.CHOICES, astar.GROUPS)
    else:
        most_places = max(size(places & ~SPACES | places & SPACE) for places in setup.rules.places)
        width = columns.CHOICES + max(0, most_places - 1).bit_length()
        store = new_store(width, width, astar.GROUPS)
    store.counters[MOVES_TO_BEAT] = to_beat
    _queue_start(position, setup, store)
    return Search(MACHINE_CODE, astar.advance, setup, store, spending)


def exact_line(position: Position, search: Search) -> Sliced[tuple[Move, ...]]:
    """The moves of the best win that a search has found."""
    line: list[Move] = []
    for card, target in _settled(search):
        position, played = play(position, card, target)
        line += played
        yield
    return tuple(line)


def _settled(search: Search) -> list[tuple[int, int]]:
    """Each move's card and target, choosing between twins by what happens later."""
    path = search.path()
    steps = [astar.card_and_target(search.store.records[record + MOVE]) for record in path[1:]]
    lies_on: dict[int, int] = {}
    # Going backwards, a card keeps the place that it has later. Otherwise any that is free will do.
    for index, record in reversed(list(enumerate(path[1:]))):
        columns.lay_out(search.setup, search.store, record)
        shown = search.store.records[record + BUILT]
        options = {card: search.store.scratch[number(card)] for card in members(shown)}
        lies_on = {card: under for card, under in lies_on.items() if under & options.get(card, 0)}
        for card in options.keys() - lies_on.keys():
            unused = options[card] & ~sum(set(lies_on.values()) - {SPACE})
            lies_on[card] = unused & -unused
        card, target = steps[index]
        steps[index] = card, lies_on.pop(card) if target <= SPACE else target
    return steps


def _queue_start(position: Position, setup: Setup, store: Store) -> None:
    record = draft(store, setup.start, 0)
    runs = [[BIT[card] for card in column.face_up] for column in position.columns]
    lies_on = {card: under for run in runs for under, card in pairwise(run)}
    for card in members(setup.start[1]):
        columns.put(setup, store, record, card, lies_on.get(card, SPACE))
    at_least = bound.quick_bound(setup, setup.start, setup.waste_size)
    details = astar.details_of(0, setup.waste_size, setup.passes_left, at_least)
    store.records[record + DETAILS] = details
    astar.arrive(setup, store, record)


def _waiting_bounds(store: Store) -> list[int]:
    """For each queue, a bound on the wins by way of the positions that are waiting in it."""
    bounds = [lowest for lowest, count in zip(store.lowest, store.waiting, strict=True) if count]
    if store.counters[PENDING]:
        details = store.records[store.counters[CURRENT] + DETAILS]
        bounds.append(astar.unpacked(details)[3])
    return bounds
