"""`solve`: shares a budget between the real game and easier ones, and reports what they show."""

from __future__ import annotations

import math
from time import monotonic
from typing import TYPE_CHECKING

from ..bitboards.cards import members, size
from ..bitboards.moves import face_down
from ..engine import Move, Position, Rules
from ..engine.errors import quoted
from ..engine.rules import checked_rules, has_usual_columns
from ..game import position_of
from ..runtime.compiler import MachineCode
from ..slices import Sliced, finish
from . import any_rules
from . import shortest as shortening
from .budget import DEFAULT_MEMORY, Budget
from .knot import find_knot
from .setup import NO_LIMIT, Setup, easier_games, read_position, real_game
from .slices import MACHINE_CODE, Search
from .solution import Limit, Solution, Verdict

if TYPE_CHECKING:
    import threading

_FIRST_SHARE = 3000
"""Most deals are won within this many nodes. They need neither easier games nor Numba."""


def solve(
    position: object,
    *,
    seconds: float | None = None,
    max_nodes: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    stop: threading.Event | None = None,
    shortest: bool = False,
) -> Solution:
    """Find out whether a Position, a Game or a board can be won, looking at the face-down cards.

    The verdict is UNKNOWN if `seconds` pass, `max_nodes` positions are reached, the search would
    take more than `max_memory` bytes, or `stop` is set. With neither `seconds` nor `max_nodes`
    the limit is 10 seconds. With only `max_nodes`, the result is the same on every machine.

    With `shortest`, the rest of the budget goes to shortening the line and raising `lower_bound`,
    until they meet.
    """
    start, budget = position_of(position), Budget(seconds, max_nodes, max_memory, stop)
    if not isinstance(shortest, bool):
        raise TypeError(f"shortest must be True or False, not {quoted(shortest)}")
    found = finish(_solution(start, budget))
    return finish(shortening.shorten(start, budget, found)) if shortest and found.moves else found


def solve_in_slices(
    position: Position,
    *,
    seconds: float | None = None,
    max_nodes: int | None = None,
    lost: LostPositions | None = None,
    shortest: bool = False,
) -> Sliced[Solution]:
    """`solve` as a generator that pauses every few milliseconds. The pauses cost no `seconds`."""
    budget = Budget(seconds, max_nodes, DEFAULT_MEMORY, None)
    found = yield from budget.timing(_solution(position, budget, lost))
    if shortest and found.moves:
        return (yield from budget.timing(shortening.shorten(position, budget, found)))
    return found


def prepare(rules: Rules | None = None, *, seconds: float = math.inf) -> bool:
    """Wait until the solver is compiled, for these rules or for all, and return whether it is.

    It is not if Numba (the extra `fast`) is missing, if `NUMBA_DISABLE_JIT=1` is set, or if
    `seconds` pass first.
    """
    start_compiling(rules)
    deadline = monotonic() + seconds
    return all(code.prepare(deadline - monotonic()) for code in _machine_code(rules))


def start_compiling(rules: Rules | None = None) -> None:
    """Begin what `prepare` waits for. Without Numba this does nothing."""
    for code in _machine_code(rules):
        code.start_compiling()


def _machine_code(rules: Rules | None) -> list[MachineCode]:
    if rules is None:
        return [MACHINE_CODE, any_rules.MACHINE_CODE, shortening.MACHINE_CODE]
    return [MACHINE_CODE if has_usual_columns(checked_rules(rules)) else any_rules.MACHINE_CODE]


def _solution(
    position: Position, budget: Budget, lost: LostPositions | None = None
) -> Sliced[Solution]:
    if position.is_won:
        return Solution(Verdict.WINNABLE)
    if has_usual_columns(position.rules):
        # This search sees a knot at once, so only a loss is worth looking into.
        found = yield from _Inquiry(position, budget, lost or LostPositions(position)).solution()
        knot = find_knot(position) if budget.nodes and not found.moves else ()
    elif not (knot := find_knot(position) if budget.nodes else ()):
        found = yield from any_rules.search(position, budget)
    return Solution(Verdict.UNWINNABLE, nodes=1, knot=knot) if knot else found


class LostPositions:
    """Lets searches of one game, one at a time, share the positions that they prove lost.

    It serves `position` and all that play leads to from there.
    """

    def __init__(self, position: Position) -> None:
        self.position = position
        self.setup = read_position(position)
        self._searches: dict[tuple[int, bool], Search] = {}

    @property
    def bytes_used(self) -> int:
        """The size of all its searches."""
        return sum(search.bytes_used for search in self._searches.values())

    def read(self, position: Position) -> Setup:
        """`read_position`, for a position that this serves."""
        if position is self.position:
            return self.setup
        first, later = self.setup, read_position(position)
        unmoved = members(later.start[0] | face_down(later.start))
        if not (
            position.rules == self.position.rules
            and list(later.order) == [card for card in first.order if card & later.start[2]]
            and all(later.under[size(c - 1)] == first.under[size(c - 1)] for c in unmoved)
        ):
            raise ValueError("lost positions can be shared only within one game")
        return later

    def search(self, game: Setup) -> Search:
        """A search of a game, which knows what was lost with the same cards free."""
        # Count the cards of the first row up to the last that needs clicks.
        ordered = self.setup.order.index(game.order[-1]) + 1 if game.order else 0
        kind = ordered if game.free else len(self.setup.order), game.turns == NO_LIMIT
        for other, search in list(self._searches.items()):
            if search.verdict is Verdict.WINNABLE and not search.knows_a_loss:
                del self._searches[other]
        if kind in self._searches:
            self._searches[kind].start_again(game)
        else:
            self._searches[kind] = Search(game)
        return self._searches[kind]


class _Inquiry:
    """Searches the real game and an easier one by turns. A loss of either is a proof."""

    def __init__(self, position: Position, budget: Budget, lost: LostPositions) -> None:
        self.position = position
        self.budget = budget
        self.lost = lost
        self.setup = lost.read(position)
        self.real = lost.search(real_game(self.setup))
        self.nodes = 0
        self.limit: Limit | None = None
        self.was_compiling = MACHINE_CODE.is_compiling

    def solution(self) -> Sliced[Solution]:
        verdict = yield from self._verdict()
        moves: tuple[Move, ...] = ()
        if verdict is Verdict.WINNABLE:
            moves = yield from self.real.winning_line(self.position, self.setup)
        return Solution(verdict, moves, self.nodes, limit=self.limit, compiling=self.was_compiling)

    def _verdict(self) -> Sliced[Verdict]:
        games = map(self.lost.search, easier_games(self.setup, self.lost.setup.order))
        easier = None
        while (yield from self._search(self.real)) is Verdict.UNKNOWN:
            if self.limit in (None, "seconds"):
                MACHINE_CODE.start_compiling()
                self.was_compiling |= MACHINE_CODE.is_compiling
            if self.limit:
                break
            easier = easier or next(games, None)
            while easier and (yield from self._search(easier)) is Verdict.WINNABLE:
                easier = next(games, None)  # that one was too easy to tell
            if easier and easier.verdict is Verdict.UNWINNABLE:
                return Verdict.UNWINNABLE
        return self.real.verdict

    def _search(self, search: Search) -> Sliced[Verdict]:
        """Give a search its next share of the budget."""
        pause_at = search.nodes + max(_FIRST_SHARE, self.nodes // 8)
        while search.verdict is Verdict.UNKNOWN and search.nodes < pause_at and not self.limit:
            self.limit = self.budget.interruption()
            if not self.limit and not search.make_room(self.budget.memory - self.lost.bytes_used):
                self.limit = "max_memory"
            if not self.limit:
                before = search.nodes
                search.work(pause_at, self.budget.nodes - self.nodes)
                self.nodes += search.nodes - before
                self.limit = "max_nodes" if search.is_out_of_nodes else None
                yield
        if search.verdict is Verdict.UNWINNABLE:
            search.keep_loss()
        return search.verdict
