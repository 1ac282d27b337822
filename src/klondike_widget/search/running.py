"""Running anybody's algorithm: a budget, a reading of its answer, and a `Result`."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

from ..engine import Move, Position
from ..engine.errors import quoted
from ..engine.limits import checked_count
from ..formats.moves import read_moves
from .problem import HasPosition, Node, Problem, as_problem
from .result import Result, judged
from .trace import OutOfNodes, Recorder

Heuristic: TypeAlias = Callable[[Node], float]

MAX_NODES = 1_000_000
_USAGE = (
    "It takes a Problem, a Position, a Game or a board, stops at `max_nodes`, and returns a Result."
)
_NO_LINE = ("failure", "cutoff")  # the book's words: text in one edition, a node's state in another


class Algorithm(Protocol):
    """A search that stops at `max_nodes` and reports on itself."""

    def __call__(
        self,
        problem: Problem | Position | HasPosition,
        *args: Any,
        max_nodes: int = MAX_NODES,
        **options: Any,
    ) -> Result: ...


def algorithm(search: Callable[..., object]) -> Algorithm:
    """Decorate a search function, so that it takes `max_nodes=` and returns a `Result`.

    The function takes a problem, and returns a goal node, a list of moves, or None. The result
    is "solved" only if the line is legal, and leads from the position that was set to the goal.
    """
    name = getattr(search, "__name__", "your search")

    @functools.wraps(search)
    def run(
        problem: Problem | Position | HasPosition,
        *args: Any,
        max_nodes: int = MAX_NODES,
        **options: Any,
    ) -> Result:
        task, recorder = as_problem(problem), Recorder(checked_count("max_nodes", max_nodes))
        start, is_goal = task.initial, _goal_of(task)  # before the search can change them

        def solution() -> Result:
            answer = search(task, *args, **options)
            # It may have left the work to another algorithm.
            trace = answer._trace if isinstance(answer, Result) else recorder.trace
            if (line := read_answer(answer)) is not None:
                return judged(start, line, trace, is_goal)
            outcome = answer.outcome if isinstance(answer, Result) else "no solution"
            return Result("", outcome, (), start, trace)

        try:
            return task._run(solution, recorder)._named(name)
        except OutOfNodes:
            return Result(name, "out of nodes", (), start, recorder.trace)

    vars(run)["__signature__"] = _with_budget(inspect.signature(search))
    run.__doc__ = f"{inspect.getdoc(search) or ''}\n\n{_USAGE}".strip()
    return run


def _goal_of(problem: Problem) -> Callable[[Position], bool]:
    """A win, unless a subclass sets another goal under the name from either edition."""
    tests = problem.goal_test, problem.is_goal
    ours = Problem.goal_test, Problem.is_goal
    own = [test for test in tests if getattr(test, "__func__", None) not in ours]
    return lambda end: end.is_won or any(test(end) for test in own)


def read_answer(answer: Any) -> tuple[Move, ...] | None:
    """The line in a goal node, a `Result`, or moves. None if the answer is that there is none."""
    if isinstance(answer, Result):
        return answer.moves + answer._wrong_line if answer.is_solved or answer.fault else None
    state = getattr(answer, "state", answer)
    if answer is None or answer is False or (isinstance(state, str) and state in _NO_LINE):
        return None
    if hasattr(answer, "parent") and hasattr(answer, "action"):
        answer = _actions_to(answer)
    return tuple(read_moves(answer))


def _actions_to(node: Any) -> list[Any]:
    actions = []
    while node.parent is not None:
        actions.append(node.action)
        node = node.parent
    return actions[::-1]


def checked_heuristic(h: Heuristic, *, or_tuple: bool = False) -> Heuristic:
    """The same heuristic, but an estimate that is no number gets an error that names it."""
    if not callable(h):
        raise TypeError(f"a heuristic is a function from a node to a number, not {quoted(h)}")

    def estimate(node: Node) -> float:
        value = h(node)
        is_number = hasattr(value, "__float__") and value == value  # NaN is not even itself
        if is_number or (or_tuple and isinstance(value, tuple | list)):
            return value
        name = getattr(h, "__name__", type(h).__name__)
        hint = ": is its `return` missing?" if value is None else ""
        raise TypeError(f"the heuristic {name} returned {quoted(value)}, not a number{hint}")

    return estimate


def heuristic_for(problem: Problem, h: Heuristic | None, *, or_tuple: bool = False) -> Heuristic:
    """`h` or the problem's own, checked, and with its estimates recorded for the explorer."""
    checked = checked_heuristic(h or problem.h, or_tuple=or_tuple)

    def estimate(node: Node) -> float:
        problem._recorder.estimated(node.state, value := checked(node), node.path_cost)
        return value

    return estimate


def _with_budget(signature: inspect.Signature) -> inspect.Signature:
    """The signature that `help` and a notebook's tooltips show."""
    budget = inspect.Parameter("max_nodes", inspect.Parameter.KEYWORD_ONLY, default=MAX_NODES)
    parameters = {**signature.parameters, "max_nodes": budget}.values()
    in_order = sorted(parameters, key=lambda parameter: parameter.kind)
    return signature.replace(parameters=in_order, return_annotation=Result)
