"""Shortens a winning line, and raises a bound on the shortest, until the two meet."""

from dataclasses import replace
from itertools import pairwise

from ...bitboards.cards import BIT, members, size
from ...engine import Move, Position
from ...runtime.compiler import Examples, MachineCode
from ...slices import Sliced
from ..budget import Budget
from ..general import board, generous, memory, tables
from ..general.line import play
from ..general.memory import BEST, BUILT, DETAILS, MOVE, TRIALS, Memory
from ..general.running import Search, Spending, new_memory
from ..general.tables import SPACE, SPACES, Setup, read_position
from ..solution import Solution
from . import bound, columns, moves, sweeps


def _examples() -> Examples:
    setup, arrays = read_position(Position.deal(1)), new_memory()
    return {sweeps.advance: (setup, arrays, 0), memory.reindex: (arrays, 0)}


_MODULES = [board, generous, memory, tables, bound, columns, moves, sweeps]
MACHINE_CODE = MachineCode("the search for shortest wins", _examples, _MODULES, inline=True)


def shorten(position: Position, budget: Budget, found: Solution) -> Sliced[Solution]:
    """The best line that the budget finds, and a lower bound, given a solution with a win."""
    spending = Spending(budget, found.nodes)
    search = exact_search(position, spending, len(found.moves))
    yield from search.work(budget.nodes, until_won=False)
    line = (yield from exact_line(position, search)) if search.is_won else found.moves
    lower_bound = min([len(line), *_waiting_bounds(search.memory)])
    return replace(
        found,
        moves=line,
        nodes=spending.nodes,
        lower_bound=lower_bound,
        limit=spending.limit if lower_bound < len(line) else None,
        compiling=found.compiling or spending.was_compiling,
    )


def exact_search(position: Position, spending: Spending, to_beat: int = bound.NEVER) -> Search:
    """A search for wins of fewer moves than `to_beat`."""
    setup = read_position(position)
    if setup.rules.has_pairs:  # visits that differ only in their choices are compared
        arrays = new_memory(columns.CHOICES + 2, columns.CHOICES, sweeps.LANES)
    else:
        most_places = max(size(places & ~SPACES | places & SPACE) for places in setup.rules.places)
        width = columns.CHOICES + max(0, most_places - 1).bit_length()
        arrays = new_memory(width, width, sweeps.LANES)
    arrays.counters[BEST] = to_beat
    _queue_start(position, setup, arrays)
    return Search(MACHINE_CODE, sweeps.advance, setup, arrays, spending)


def exact_line(position: Position, search: Search) -> Sliced[tuple[Move, ...]]:
    """The moves of the best win that a search has found."""
    line: list[Move] = []
    for card, target in _settled(search):
        position, played = play(position, card, target)
        line += played
        yield
    return tuple(line)


def _settled(search: Search) -> list[tuple[int, int]]:
    """Each move's card and target, with hindsight to say which of either it was."""
    path = search.path()
    steps = [sweeps.move_in(search.memory.records[record + MOVE]) for record in path[1:]]
    lies_on: dict[int, int] = {}
    # Going backwards, a card keeps the place that it has later. Otherwise any that is free will do.
    for index, record in reversed(list(enumerate(path[1:]))):
        columns.lay_out(search.setup, search.memory, record)
        shown = search.memory.records[record + BUILT]
        options = {card: search.memory.scratch[board.number(card)] for card in members(shown)}
        lies_on = {card: under for card, under in lies_on.items() if under & options.get(card, 0)}
        for card in options.keys() - lies_on.keys():
            unused = options[card] & ~sum(set(lies_on.values()) - {SPACE})
            lies_on[card] = unused & -unused
        card, target = steps[index]
        steps[index] = card, lies_on.pop(card) if target <= SPACE else target
    return steps


def _queue_start(position: Position, setup: Setup, arrays: Memory) -> None:
    record = memory.draft(arrays, setup.start, 0)
    runs = [[BIT[card] for card in column.face_up] for column in position.columns]
    lies_on = {card: under for run in runs for under, card in pairwise(run)}
    for card in members(setup.start[1]):
        columns.put(setup, arrays, record, card, lies_on.get(card, SPACE))
    at_least = bound.quick_bound(setup, setup.start, setup.waste)
    arrays.records[record + DETAILS] = sweeps.details_of(0, setup.waste, setup.turns, at_least)
    sweeps.arrive(setup, arrays, record)


def _waiting_bounds(arrays: Memory) -> list[int]:
    """For each depth, a bound on the wins by way of the positions that the search has yet to do."""
    bounds = [best for best, count in zip(arrays.best, arrays.waiting, strict=True) if count]
    if arrays.counters[TRIALS]:
        details = arrays.records[arrays.counters[memory.CURRENT] + DETAILS]
        bounds.append(sweeps.unpacked(details)[3])
    return bounds
