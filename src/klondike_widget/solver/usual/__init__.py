"""The fastest search, for alternating colours with Kings in spaces. Start at `search.py`."""

from array import array
from collections.abc import Iterator

from ...bitboards.cards import card_set
from ...bitboards.moves import Numbers, zeros
from ...engine import Move, Position
from ...runtime.compiler import Examples, MachineCode
from ...slices import Sliced
from .. import kernel
from ..budget import Budget
from ..kernel.deciding import store_at_start
from ..kernel.runner import Search, Spending, examples_for
from ..kernel.setup import NO_LIMIT, Setup, easier_game, read_position, real_game
from ..solution import Solution, Verdict
from . import dead_ends, line, moves, search, tidy
from .line import NUMBERED_MOVES, Line, list_steps, write_moves

_PLAIN_SLICE, _COMPILED_SLICE = 10, 1000  # steps of a line that take a few milliseconds to tidy
_MOST_STEPS_IN_A_MOVE = 2 * 52 + 1  # every card is fetched, and then goes to its foundation
_MOST_DRAWS = 24 * 50


def _examples() -> Examples:
    setup, numbers = read_position(Position.deal(1)), zeros(1)
    return {
        **examples_for(search.advance),
        list_steps: (setup, numbers, numbers, numbers),
        tidy.tidy: (setup, (setup.start, 0, 0), numbers, (0, 0), True),
        write_moves: (setup, numbers, Line(numbers, numbers)),
    }


MACHINE_CODE = MachineCode(
    "the solver", _examples, [*kernel.MODULES, dead_ends, line, moves, search, tidy]
)


def decide(position: Position, budget: Budget) -> Sliced[Solution]:
    """Search the real game and an easier one by turns. A loss of either is a proof."""
    setup, spending = read_position(position), Spending(budget)
    real, easier = new_search(real_game(setup), spending), None
    games = (new_search(game, spending) for game in easier_games(setup))
    while not spending.limit:
        yield from real.work(spending.share)
        if real.is_won:
            moves = yield from _winning_line(position, setup, real)
            return spending.solution(Verdict.WINNABLE, moves)
        while not real.is_exhausted and (easier := easier or next(games, None)):
            yield from easier.work(spending.share)
            if not easier.is_won:
                break
            easier.release_bytes()  # winning it proves nothing, so go on to a harder one
            easier = None
        if real.is_exhausted or (easier and easier.is_exhausted):
            return spending.solution(Verdict.UNWINNABLE)
    return spending.solution(Verdict.UNKNOWN)


def new_search(game: Setup, spending: Spending) -> Search:
    """A search of one game, not yet begun."""
    return Search(MACHINE_CODE, search.advance, game, store_at_start(game), spending)


def easier_games(setup: Setup) -> Iterator[Setup]:
    """Games that are lost only if the real one is, easiest first. None has a limit on passes."""
    unlimited = setup._replace(passes_left=NO_LIMIT)
    if setup.rules.draw_count > 1:
        yield from (easier_game(unlimited, n) for n in (0, 6, 12) if n < len(setup.stock_order))
    if setup.passes_left != NO_LIMIT:
        yield real_game(unlimited)


def _winning_line(position: Position, setup: Setup, won: Search) -> Sliced[tuple[Move, ...]]:
    """The moves of a search's win, tidied. `setup` has no free cards, so that draws count."""
    path = array("q", won.path())
    steps = zeros(_MOST_STEPS_IN_A_MOVE * len(path))
    count = MACHINE_CODE.run(list_steps, won.setup, won.store.records, path, steps)
    steps = steps[:count] + zeros(len(setup.stock_order))
    for saves_draws in (False, True, False):
        yield from _tidy(setup, steps, saves_draws)

    runs = array("q", [card_set(column.face_up) for column in position.columns])
    numbers = zeros(1 + 2 * len(steps) + _MOST_DRAWS)
    if not MACHINE_CODE.run(write_moves, setup, steps, Line(runs, numbers)):
        raise RuntimeError("the solver found a line that breaks the rules, which is a bug")
    return tuple([NUMBERED_MOVES[number] for number in numbers[1 : 1 + numbers[0]]])


def _tidy(setup: Setup, steps: Numbers, saves_draws: bool) -> Sliced[None]:
    """Go over a line, and again for as long as that drops a detour."""
    amount, has_dropped = _COMPILED_SLICE if MACHINE_CODE.is_ready else _PLAIN_SLICE, True
    while has_dropped:
        state, has_dropped = (setup.start, setup.waste_size, setup.passes_left), False
        for first in range(0, len(steps), amount):
            part = first, first + amount
            state, dropped = MACHINE_CODE.run(tidy.tidy, setup, state, steps, part, saves_draws)
            has_dropped |= dropped
            yield
