"""Klondike as a search problem: its nodes, its moves and its heuristic."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, wraps
from types import FunctionType
from typing import Any, cast

from ..engine import Move, Position
from ..engine.errors import quoted
from ..engine.position import position_of
from ..formats.paste.moves import read_moves
from .heuristic import moves_needed
from .reductions import DEFAULT, Reduction
from .result import Result, judged
from .trace import Recorder


@dataclass(eq=False, repr=False, slots=True)
class Node:
    """A position, and how the search came to it. `Node(problem.initial)` is the root.

    A node also reads like its position, so a heuristic may say `node.stock` for
    `node.state.stock`. Of two nodes that tie in a heap, the deeper goes first.

    Attributes:
        state: The `Position`.
        parent: The node that this one was generated from, or None for the root.
        action: The `Move` that leads here from the parent.
        path_cost: The cost of the moves from the root, which books call g.
        depth: How many moves lead here from the root.

    Example:
        >>> problem = search.Problem(search.puzzle(7))
        >>> [*search.Node(problem.initial).expand(problem)][-1]
        <Node at depth 1, after draw>
    """

    state: Position
    parent: Node | None = None
    action: Move | None = None
    path_cost: float = 0
    depth: int = 0

    def expand(self, problem: Problem) -> Iterator[Node]:
        """The nodes one move on."""
        for action in problem.actions(self.state):
            state = problem.result(self.state, action)
            cost = problem.path_cost(self.path_cost, self.state, action, state)
            yield Node(state, self, action, cost, self.depth + 1)

    def __lt__(self, other: Node) -> bool:
        """Lets a heap of `(priority, node)` break its ties, in favour of the deeper node."""
        return self.depth > other.depth

    def __getattr__(self, name: str) -> Any:
        if name == "state" or name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.state, name)

    def __repr__(self) -> str:
        return f"<Node at depth {self.depth}{f', after {self.action}' if self.action else ''}>"


class Problem:
    """Klondike as a search problem: win from a position, with every card known.

    The interface is that of the Python code for Russell and Norvig's *Artificial Intelligence: A
    Modern Approach*, so the book's algorithms run unchanged. A state is a plain `Position`, which
    can be hashed and sorted, so ties in a heap do no harm. An action is a `Move`. Subclass it to
    change any part: the counts and the budget still apply.

    A problem counts what it is asked, so that any code which uses it gets a `report`. It serves
    one thread at a time.

    Args:
        position: A `Position`, such as a `puzzle`, or a `Game`, a board or a deal number.
        reductions: Functions `(position, moves) -> moves` that drop moves not worth trying. The
            default ones, in `search.reductions`, keep the shortest win. `[]` tries every move.

    Attributes:
        initial: The position to start from.
        reductions: The reductions in use.

    Example:
        >>> problem = search.Problem(search.puzzle(7))
        >>> print(*problem.actions(problem.initial))
        QD>F KH>1 JC>6 draw
    """

    reductions: tuple[Reduction, ...] = DEFAULT
    _report: Result | None = None
    _start: Position | None = None  # the position that was set, whatever becomes of `initial`
    _is_in_override = False

    def __init__(self, position: object, *, reductions: Iterable[Reduction] = DEFAULT) -> None:
        self.initial = self._start = position_of(position)
        self.reductions = _checked(reductions)

    def actions(self, state: Position) -> list[Move]:
        """The legal moves that the reductions leave. Asking counts as an expansion."""
        self._count_expansion(state)
        moves = list(state.legal_moves)
        for reduction in self.reductions:
            moves = list(reduction(state, moves))
        return moves

    def result(self, state: Position, action: Move | str) -> Position:
        """The position that a move leads to. Asking counts as generating a node."""
        move = Move.parse(action)
        child = state.after(move)
        if not self._is_in_override:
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

    def h(self, node: Node | Position) -> float:
        """An estimate of the moves left, from a node or a position.

        It counts only moves that every win must make, so it is admissible and consistent under
        any rules.
        """
        state = node if isinstance(node, Position) else node.state
        self._recorder.estimated(state, estimate := moves_needed(state))
        return estimate

    def is_goal(self, state: Position) -> bool:
        """The fourth edition's name for `goal_test`."""
        return self.goal_test(state)

    def action_cost(self, s: Position, a: Move, s1: Position) -> float:
        """The cost of one move. Each costs 1, a draw too, and the automatic finish is free."""
        return 1

    # Keeping count

    def report(self, name: str = "your search") -> Result:
        """What your own code has done with this problem since the last report or the last win.

        Take a fresh `Problem` after trying its methods by hand. Pass on the very positions that
        `result` returns, since a copy counts as a new root.

        Args:
            name: The name of the run, in its charts.

        Example:
            >>> problem = search.Problem(search.puzzle(7))
            >>> children = [problem.result(problem.initial, "draw")]
            >>> problem.report("one draw")
            <one draw: stopped, 2 nodes>
        """
        return replace(self._closed_report(), name=name)

    def _closed_report(self) -> Result:
        """Start a new count. A look at the first moves is no search, and replaces no report."""
        trace, self._recorder = self._recorder.close(), Recorder()
        has_searched = trace.goal is not None or any(trace.depths[n] for n in trace.expanded)
        if self._report is None or not self._report.expansions or has_searched:
            start, line = start_of(self), () if trace.goal is None else trace.line(trace.goal)
            found = judged(start, tuple(read_moves(line)), trace, lambda end: end.is_won)
            self._report = found if found.is_solved else Result("", "stopped", (), start, trace)
        return self._report

    def _count_expansion(self, state: Position) -> None:
        if not self._is_in_override:
            if state is self.initial and self._recorder.is_finished():
                self._closed_report()
            self._recorder.expanding(state)

    def _run(self, search: Callable[[], Result], recorder: Recorder) -> Result:
        """Count one run apart from all else, within the budget of any run that it is part of."""
        outer, start, was_in_override = self._recorder, self.initial, self._is_in_override
        recorder.max_nodes = min(recorder.max_nodes, outer.max_nodes)
        try:
            self._recorder, self._is_in_override = recorder, False
            return search()
        finally:
            recorder.close()
            self._recorder, self._is_in_override = outer, was_in_override
            self.initial = self._start = start

    @cached_property
    def _recorder(self) -> Recorder:
        return Recorder()  # on first use, since a subclass may not call our __init__

    def __init_subclass__(cls, **options: Any) -> None:
        """A subclass's own `actions`, `result` and `h` are recorded as ours are."""
        super().__init_subclass__(**options)
        for name, counting in ("actions", _counting_actions), ("result", _counting_result):
            if (method := getattr(cls, name)) is not getattr(Problem, name):
                setattr(cls, name, wraps(method)(counting(method)))
        if isinstance(h := vars(cls).get("h"), FunctionType):  # a static one has no problem to tell
            cls.h = wraps(h)(_recording_h(h))  # type: ignore[method-assign]

    def __repr__(self) -> str:
        names = ", ".join(getattr(each, "__name__", repr(each)) for each in self.reductions)
        return f"<Problem of at least {moves_needed(self.initial)} moves, reductions=[{names}]>"


def as_problem(problem: Any) -> Problem:
    """The problem that a caller gave, or the usual one for a position."""
    # Not isinstance, since the book wraps a problem to count its calls.
    return cast(Problem, problem) if hasattr(problem, "_recorder") else Problem(problem)


def start_of(problem: Problem) -> Position:
    """The position that a problem was made with, or that its last `@algorithm` started from."""
    return problem._start or problem.initial


def _counting_actions(actions: Callable[..., Iterable[Move]]) -> Callable[..., object]:
    def counting(problem: Problem, state: Any, *args: object, **options: object) -> object:
        if isinstance(state, Position):
            problem._count_expansion(state)
        else:  # states of the subclass's own cannot be followed, but the budget holds
            problem._recorder.count_question()
        return _uncounted(problem, lambda: list(actions(problem, state, *args, **options)))

    return counting


def _counting_result(result: Callable[..., Position]) -> Callable[..., object]:
    def counting(problem: Problem, state: Any, action: Any) -> object:
        child = _uncounted(problem, lambda: result(problem, state, action))
        if isinstance(child, Position) and not problem._is_in_override:
            problem._recorder.trace.landmark_spacing = 1  # replaying its actions may lead elsewhere
            problem._recorder.generated(state, action, child)
        return child

    return counting


def _recording_h(h: Callable[..., float]) -> Callable[..., float]:
    def recording(problem: Problem, *args: Any, **options: object) -> float:
        estimate = h(problem, *args, **options)
        for node in args[:1]:
            problem._recorder.estimated(getattr(node, "state", node), estimate)
        return estimate

    return recording


def _uncounted(problem: Problem, override: Callable[[], object]) -> object:
    """What an override asks of `super()`, or to look ahead, is not counted again."""
    was_in_override = problem._is_in_override
    try:
        problem._is_in_override = True
        return override()
    finally:
        problem._is_in_override = was_in_override


def _checked(reductions: Iterable[Reduction]) -> tuple[Reduction, ...]:
    if isinstance(reductions, Iterable) and all(map(callable, listed := tuple(reductions))):
        return listed
    raise TypeError(
        "reductions is a list of functions, such as [] or [search.reductions.no_king_hops], "
        f"not {quoted(reductions)}"
    )
