"""Klondike as a search problem."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Protocol

from ..engine import Move, Position
from ..engine.errors import quoted
from .heuristic import moves_needed
from .recorder import Recorder
from .reductions import DEFAULT, Reduction
from .result import Result
from .trace import Trace


class _HasState(Protocol):
    @property
    def state(self) -> Position: ...


class Problem:
    """Win from a position, all cards known, with the interface of Russell and Norvig's code.

    States are `Position`s and actions are `Move`s. `reductions` leave out moves that are not worth
    trying; the default ones keep the shortest length, and `reductions=[]` tries every legal move.
    """

    def __init__(self, position: Position, *, reductions: Iterable[Reduction] = DEFAULT) -> None:
        if not isinstance(position, Position):
            raise TypeError(
                "a Problem starts from a Position, such as search.puzzle(7) or game.position, "
                f"not {quoted(position)}"
            )
        self.initial = position
        self.reductions = _checked(reductions)
        self._recorder = Recorder()
        self._report: Result | None = None

    def actions(self, state: Position) -> list[Move]:
        """The moves to try."""
        if state is self.initial and self._recorder.is_finished():
            self._recorder = Recorder()
        self._recorder.expanding(state)
        moves = list(state.legal_moves)
        for reduction in self.reductions:
            moves = list(reduction(state, moves))
        return moves

    def result(self, state: Position, action: Move | str) -> Position:
        """The position that a move leads to."""
        move = action if isinstance(action, Move) else Move.parse(action)
        child = state.after(move)
        self._recorder.generated(state, move, child)
        return child

    def goal_test(self, state: Position) -> bool:
        """Whether the game is won."""
        if state.is_won:
            self._recorder.accepted(state)
        return state.is_won

    def path_cost(self, c: float, state1: Position, action: Move, state2: Position) -> float:
        """The cost of a path to `state2`, if the path to `state1` costs `c`."""
        return c + self.action_cost(state1, action, state2)

    def h(self, node: _HasState | Position) -> float:
        """An admissible estimate of the moves left, from a node or a position."""
        return moves_needed(node if isinstance(node, Position) else node.state)

    # The fourth edition's names

    def is_goal(self, state: Position) -> bool:
        """Whether the game is won."""
        return self.goal_test(state)

    def action_cost(self, s: Position, a: Move, s1: Position) -> float:
        """Every move costs 1, a draw too. The finish is free."""
        return 1

    # Keeping count

    def report(self, name: str = "your search") -> Result:
        """What your own code has done with this problem since the last report or the last win."""
        if self._report is None or self._recorder.trace.expanded:
            trace, self._recorder = self._recorder.close(), Recorder()
            self._report = _result_of(trace, self.initial)
        return self._report._named(name)

    @contextmanager
    def _recording(self, max_nodes: int) -> Iterator[Recorder]:
        """Count one run apart from all else, within the budget of any run that it is part of."""
        outer = self._recorder
        self._recorder = Recorder(min(max_nodes, outer.max_nodes))
        try:
            yield self._recorder
        finally:
            self._recorder.close()
            self._recorder = outer

    def __repr__(self) -> str:
        names = ", ".join(getattr(each, "__name__", repr(each)) for each in self.reductions)
        return f"<Problem of at least {moves_needed(self.initial)} moves, reductions=[{names}]>"


def as_problem(problem: Problem | Position) -> Problem:
    """The problem that a caller gave, or the usual one for a position."""
    if isinstance(problem, Position):
        return Problem(problem)
    if not hasattr(problem, "_recording"):  # not isinstance: the book wraps problems to count calls
        raise TypeError(f"give a search.Problem or a Position, not {quoted(problem)}")
    return problem


def _result_of(trace: Trace, start: Position) -> Result:
    if trace.goal is None:
        return Result("", "solved" if start.is_won else "stopped", (), start, trace)
    *_, root = trace.ancestry(trace.goal)
    return Result("", "solved", trace.line(trace.goal), trace.position(root), trace)


def _checked(reductions: Iterable[Reduction]) -> tuple[Reduction, ...]:
    if isinstance(reductions, Iterable) and all(map(callable, listed := tuple(reductions))):
        return listed
    raise TypeError(
        "reductions is a list of functions, such as [] or [search.reductions.no_king_hops], "
        f"not {quoted(reductions)}"
    )
