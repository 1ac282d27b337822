"""Solving under any build and space rule, with the real game, easier ones and a harder one."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from ..engine import Move, Position, Rules
from ..runtime.compiler import Examples, MachineCode
from ..slices import Sliced
from .budget import Budget
from .general import board, generous, memory, moves, sweeps, tables
from .general.line import winning_line
from .general.running import Search, Spending, new_memory
from .general.tables import NO_LIMIT, Setup, read_position, turns_left
from .shortest.shortening import exact_line, exact_search
from .solution import Solution, Verdict

_FIRST_SHARE = 3000


def _examples() -> Examples:
    setup, arrays = read_position(Position.deal(1)), new_memory()
    return {sweeps.advance: (setup, arrays, 0), memory.reindex: (arrays, 0)}


MACHINE_CODE = MachineCode(
    "the solver for any rules",
    _examples,
    [board, generous, memory, moves, sweeps, tables],
    inline=True,
)


def search(position: Position, budget: Budget) -> Sliced[Solution]:
    """Find out whether a position that is not yet won can be."""
    spending = Spending(budget)
    verdict, line = yield from _verdict(position, spending)
    limit = spending.limit if verdict is Verdict.UNKNOWN else None
    return Solution(verdict, line, spending.nodes, limit=limit, compiling=spending.was_compiling)


def _verdict(position: Position, spending: Spending) -> Sliced[tuple[Verdict, tuple[Move, ...]]]:
    def begin(setup: Setup) -> Search:
        return Search(MACHINE_CODE, sweeps.advance, setup, new_memory(), spending)

    is_free = position.rules.draw_count == 1 and turns_left(position) == NO_LIMIT
    ordered = 0 if is_free else None
    real, line_of = begin(read_position(position, ordered)), winning_line
    games = map(begin, () if is_free else _easier_games(position))
    easier = harder = None
    if not real.setup.rules.is_downward:
        harder = begin(read_position(position, ordered, _built_down(position.rules)))

    while not spending.limit:
        share = max(_FIRST_SHARE, spending.nodes // 8)
        if harder:
            yield from harder.work(share)
            if harder.is_won:
                return Verdict.WINNABLE, (yield from winning_line(position, harder))

        yield from real.work(share)
        if real.is_won:
            if line := (yield from line_of(position, real)):
                return Verdict.WINNABLE, line
            # A ring made that game too easy. The search for short wins knows each card's place.
            real.close()
            real, line_of = exact_search(position, spending), exact_line

        while not real.is_exhausted and (easier := easier or next(games, None)):
            yield from easier.work(share)
            if not easier.is_won:
                break
            easier.close()  # that one was too easy to tell
            easier = None
        if real.is_exhausted or (easier and easier.is_exhausted):
            return Verdict.UNWINNABLE, ()
    return Verdict.UNKNOWN, ()


@lru_cache(maxsize=16)
def _built_down(rules: Rules) -> Rules:
    """A harder game, in which a win is quicker to find. Losing it proves nothing."""
    return replace(
        rules, build=lambda card, under: card.rank < under.rank and rules.allows(card, under)
    )


def _easier_games(position: Position) -> Iterator[Setup]:
    """Games in which only the first few stock cards need clicks. Losing one is proof.

    Under any rules, a line that wins the real game wins these too: whether a card is within reach
    never depends on the cards after it, except for the last one, which always is.
    """
    for ordered in range(0, len(position.waste + position.stock) * 2 // 3, 3):
        yield read_position(position, ordered)
