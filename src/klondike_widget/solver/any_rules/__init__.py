"""The search for any build and space rule. Start at `search.py`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from ...engine import Position, Rules
from ...runtime.compiler import Examples, MachineCode
from ...slices import Sliced
from .. import kernel
from ..budget import Budget
from ..kernel.deciding import store_at_start
from ..kernel.runner import Search, Spending, examples_for
from ..kernel.setup import Setup, easier_game, has_free_stock, read_position, real_game
from ..shortest import exact_line, exact_search
from ..solution import Solution, Verdict
from . import moves, search
from .line import winning_line


def _examples() -> Examples:
    return examples_for(search.advance)


MACHINE_CODE = MachineCode("the solver for any rules", _examples, [*kernel.MODULES, moves, search])


def decide(position: Position, budget: Budget) -> Sliced[Solution]:
    """Search the real game, an easier one and perhaps a harder one, by turns.

    Losing the easier game proves a loss, and winning the harder one gives a win.
    """
    setup, spending = read_position(position), Spending(budget)
    real, line_of = new_search(real_game(setup), spending), winning_line
    games = (new_search(game, spending) for game in easier_games(setup))
    easier = harder = None
    if not setup.rules.is_downward:
        stricter = read_position(position, _built_down(position.rules))
        harder = new_search(real_game(stricter), spending)

    while not spending.limit:
        share = spending.share
        if harder:
            yield from harder.work(share)
            if harder.is_won:
                line = yield from winning_line(position, harder)
                return spending.solution(Verdict.WINNABLE, line)

        yield from real.work(share)
        if real.is_won:
            if line := (yield from line_of(position, real)):
                return spending.solution(Verdict.WINNABLE, line)
            # The build rule has a cycle, and this win is unplayable. The search for the shortest
            # win is slower, but it knows which card lies on which.
            real.release_bytes()
            real, line_of = exact_search(position, spending), exact_line

        while not real.is_exhausted and (easier := easier or next(games, None)):
            yield from easier.work(share)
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


@lru_cache(maxsize=16)
def _built_down(rules: Rules) -> Rules:
    """The same rules, but building only on higher ranks, where a win is quicker to find."""
    return replace(
        rules, build=lambda card, under: card.rank < under.rank and rules.allows(card, under)
    )


def easier_games(setup: Setup) -> Iterator[Setup]:
    """Games that are lost only if the real one is, easiest first."""
    if not has_free_stock(setup):
        for ordered in range(0, len(setup.stock_order) * 2 // 3, 3):
            yield easier_game(setup, ordered)
