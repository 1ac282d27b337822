"""Running anybody's algorithm: a budget, a reading of its answer, and a `Result`."""

import functools
import inspect
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeAlias

from ..engine import Move, NotationError, Position
from ..engine.errors import quoted
from ..engine.limits import checked_count
from ..formats.paste.moves import read_moves
from .problem import Node, Problem, as_problem
from .result import Result, judged
from .trace import OutOfNodes, Recorder

Heuristic: TypeAlias = Callable[[Node], float]

MAX_NODES = 1_000_000
_USAGE = """Args:
    problem: A `Problem`, or what makes one: a `Position`, a `Game`, a board or a deal number.
    max_nodes: The search stops once it has generated this many nodes.

Returns:
    A `Result`."""
_NO_LINE = ("failure", "cutoff")  # the book's words: text in one edition, a node's state in another


def algorithm(search: Callable[..., object]) -> Callable[..., Result]:
    """Decorate your own search, so that it takes `max_nodes=` and returns a `Result`.

    The result is "solved" only if the line is legal, and leads from the start to the goal.

    Args:
        search: A function that takes a `Problem`. It returns a goal node, a list of moves, or
            None if there is no win. Russell and Norvig's `failure` and `cutoff` mean None too.

    Example:
        >>> @search.algorithm
        ... def only_draw(problem):
        ...     state = problem.initial
        ...     while True:
        ...         state = problem.result(state, "draw")
        >>> only_draw(search.puzzle(7), max_nodes=10)
        <only_draw: out of nodes, 10 nodes>
    """
    name = getattr(search, "__name__", "your search")

    @functools.wraps(search)
    def run(
        problem: object,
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
            return replace(task._run(solution, recorder), name=name)
        except OutOfNodes:
            return Result(name, "out of nodes", (), start, recorder.trace)

    vars(run)["__signature__"] = _with_budget(inspect.signature(search))
    about, *example = (inspect.getdoc(search) or "").partition("\n\nExample:")
    run.__doc__ = f"{about}\n\n{_USAGE}{''.join(example)}".strip()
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
        answer = [*_actions_to(answer)][::-1]
    if any(isinstance(item, Position) for item in (answer if type(answer) is list else [answer])):
        raise NotationError("the answer is a position. Return the list of moves that leads to it")
    return tuple(read_moves(answer))


def _actions_to(node: Any) -> Iterator[Any]:
    """From the last move back to the first."""
    while node.parent is not None:
        yield node.action
        node = node.parent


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
