"""Marking how a search works: are its expansions ones that the algorithm could make?"""

from __future__ import annotations

import traceback
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

from ..engine import Move, NotationError, Position
from ..engine.errors import quoted
from ..engine.limits import checked_count
from ..engine.words import counted, listed
from ..runtime.processes import Failure
from . import algorithms
from .checker import SECONDS, check, isolated
from .feedback import Feedback
from .heuristic import moves_needed
from .orders import ORDERS, Line, Mistake, Visit
from .problem import Problem, as_problem
from .puzzles import TRAPS, laid_out, puzzle
from .running import MAX_NODES, algorithm

_SHORTEST = ("breadth_first", "iterative_deepening", "a_star")
_LOST = "Waste: KS / Foundations: KC JD QH 10S / 1: <JS> <QD> <KD> <KH> QS"
_THROUGH_THE_PROBLEM = (
    "Take the moves from `problem.actions(state)`, and each child from "
    "`problem.result(state, move)`: the check cannot see `state.after` or `solve`."
)


class _Case(NamedTuple):
    """A position to search, the words for it, and what `problem.h` is there."""

    name: str
    start: Position
    h: Callable[[Position], float] = moves_needed


def check_algorithm(
    function: Callable[..., object],
    name: str,
    puzzles: Iterable[Position] = (),
    *,
    max_nodes: int = MAX_NODES,
    seconds: float | None = SECONDS,
) -> Feedback:
    """Check that each expansion of a search is one that the named algorithm could make.

    It may break ties as it likes. A line that was not found through `problem.actions` and
    `problem.result` fails.

    Args:
        function: A search, which takes a `Problem` and returns an answer that `check` takes.
        name: "breadth_first", "depth_first", "iterative_deepening", "greedy_best_first" or
            "a_star".
        puzzles: Positions to try it on, after some small ones that expose the classic mistakes.
        max_nodes: The budget for each position.
        seconds: The time for all of them, as in `check`.

    Returns:
        Feedback that is true if the search passes. Otherwise its `message` gives the first
        mistake, and its `position` shows where that was made.

    Example:
        >>> feedback = search.check_algorithm(search.breadth_first, "a_star", seconds=None)
        >>> bool(feedback), "A* always takes the least g + h" in feedback.message
        (False, True)
    """
    if not callable(function):
        raise TypeError(f"check_algorithm takes a search function, not {quoted(function)}")
    if not isinstance(name, str) or name not in ORDERS:
        names = listed([repr(each) for each in ORDERS], joined_by="or")
        raise ValueError(f"the algorithm's name is {names}, not {quoted(name)}")
    given = [as_problem(each).initial for each in puzzles]
    cases = [*_cases(name), *(_Case(f"extra puzzle {n}", each) for n, each in enumerate(given, 1))]
    budget = checked_count("max_nodes", max_nodes)
    try:
        return isolated(partial(_judged, function, name, cases, budget), seconds)
    except Failure as failure:
        return Feedback(False, f"The search {failure}.")


def _cases(name: str) -> Iterator[_Case]:
    """The smallest first, so that a mistake is shown where it can be traced by hand."""
    tiny = [_Case(f'puzzle({number}, "tiny")', puzzle(number, "tiny")) for number in (1, 2, 3)]
    yield from tiny
    yield from (_Case(f'puzzle("{trap}")', puzzle(trap)) for trap in TRAPS)
    if name != "iterative_deepening":  # with no memory, it would never end
        yield _Case("a position that cannot be won", laid_out(_LOST))
    if name == "depth_first":  # led by the default h, greedy search dives just as this does
        yield _Case('puzzle("early goal")', puzzle("early goal"), lambda s: -moves_needed(s))
    if name == "a_star":
        words = 'puzzle("cheaper path") with `problem.h` raised by an eighth, to break the ties'
        yield _Case(words, puzzle("cheaper path"), lambda state: 1.125 * moves_needed(state))
        # The default h is exact one move from a win, which hides an early test for the goal.
        for case in tiny:
            yield _Case(f"{case.name} with a `problem.h` of 0", case.start, lambda state: 0)
    if name in ("a_star", "greedy_best_first"):
        yield from (_Case(f"puzzle({number})", puzzle(number)) for number in (2, 6, 7))


def _judged(function: Callable[..., object], name: str, cases: list[_Case], nodes: int) -> Feedback:
    is_ours = getattr(function, "__module__", None) == algorithms.__name__
    expansions = 0
    for case in cases:
        problem = _Watched(case, name, may_be_ours=is_ours)
        try:
            _try(function, name, problem, nodes)
        except Mistake as mistake:
            words, position = mistake.args
            return Feedback(False, f"In {case.name}, {words}", position)
        expansions += problem.expansions
    tried = f"{counted(expansions, 'expansion')} in {counted(len(cases), 'puzzle')}"
    return Feedback(True, f"All {tried} are ones that {name} could make, and each answer is right.")


def _try(function: Callable[..., object], name: str, problem: _Watched, nodes: int) -> None:
    start = problem.initial
    try:
        result = algorithm(function)(problem, max_nodes=nodes)
    except NotationError as error:
        raise Mistake(f"{error}.", start) from None
    if problem.mistake:  # the search caught it
        raise problem.mistake
    if result.outcome == "out of nodes":
        raise Mistake(f"it has not ended after {counted(result.nodes, 'node')}.", start)
    if result.fault:
        raise Mistake(f"its answer is wrong. {result.fault}", start)
    states = list(accumulate(result.moves, Position.after, initial=start))
    for number, (state, move) in enumerate(zip(states, result.moves, strict=False), start=1):
        if (state, move) not in problem.tried:
            words = f"its line wins, but move {number} ({move}) was not found through the problem."
            raise Mistake(f"{words} {_THROUGH_THE_PROBLEM}", state)
    if not problem.expansions:
        raise Mistake(f"it returns no line, and expands no node. {_THROUGH_THE_PROBLEM}", start)
    problem.order.finish(Visit(states[-1], result.moves, {}) if result.is_solved else None)
    verdict = check(start, result)
    if not verdict and (name in _SHORTEST or not verdict.wins):
        raise Mistake(f"its answer is wrong. {verdict}", start)


class _Watched(Problem):
    """A problem that shows each expansion to an order."""

    def __init__(self, case: _Case, name: str, *, may_be_ours: bool) -> None:
        super().__init__(case.start)
        self.order = ORDERS[name](case.start, case.h)
        self.expansions = 0
        self.tried: set[tuple[Position, Move]] = set()
        self.mistake: Mistake | None = None
        self._h, self._may_be_ours = case.h, may_be_ours
        self._asked: Position | None = None  # whose actions, if no result has been asked since
        self._offered: dict[Position, list[Move]] = {}
        # Each result is a new object, which tells the way to it. A copy gets the first way.
        self._lines: dict[int, tuple[Position, Line]] = {id(case.start): (case.start, ())}
        self._first_lines: dict[Position, Line] = {case.start: ()}

    def h(self, node: Any) -> float:
        return self._h(getattr(node, "state", node))

    def actions(self, state: Position) -> list[Move]:
        moves = super().actions(state)
        if state is not self._asked:
            self.expansions += 1
            self._asked = state
            try:
                self._follow(state, moves)
            except Mistake as mistake:
                words, position = mistake.args
                self.mistake = self.mistake or Mistake(
                    f"at expansion {self.expansions}, {words}", position
                )
                raise self.mistake from None
        return moves

    def result(self, state: Position, action: Move | str) -> Position:
        move = Move.parse(action)
        child, self._asked = super().result(state, move), None
        if move in self._offered.get(state, ()):
            line = (*self._line_to(state), move)
            self.tried.add((state, move))
            self._lines[id(child)] = child, line
            self._first_lines.setdefault(child, line)
        return child

    def _follow(self, state: Position, moves: list[Move]) -> None:
        if self.expansions == 1 and not self._may_be_ours and _is_called_by_the_library():
            raise Mistake("it leaves the work to one of the library's own searches.", state)
        if state not in self._first_lines:
            words = "it expands a position that the problem did not give it."
            raise Mistake(f"{words} {_THROUGH_THE_PROBLEM}", state)
        self._offered[state] = moves.copy()
        children = {state.after(move): move for move in moves}
        self.order.expand(Visit(state, self._line_to(state), children))

    def _line_to(self, state: Position) -> Line:
        return self._lines[id(state)][1] if id(state) in self._lines else self._first_lines[state]


_Watched.__name__ = "Problem"  # which is what a student's errors should call it


def _is_called_by_the_library() -> bool:
    callers = (frame.f_globals.get("__name__") for frame, _ in traceback.walk_stack(None))
    return algorithms.__name__ in callers
