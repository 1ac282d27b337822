"""Marking a search: is its line legal, does it win, and is it shortest?"""

from __future__ import annotations

import warnings
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from ..engine import IllegalMoveError, Move, Position
from ..engine.limits import checked_count, checked_seconds
from ..engine.words import counted
from ..runtime.processes import WITHOUT_PROCESSES, Failure, Isolated, has_processes
from ..solver import Verdict, solve
from .algorithms import a_star
from .problem import HasPosition, Problem, as_problem, moves_needed, start_of
from .result import Result, played
from .running import MAX_NODES, algorithm, read_answer

T = TypeVar("T")

SECONDS = 10


@dataclass(frozen=True, repr=False)
class Check:
    """True for a line that is legal, wins and is shortest, and for a true "no solution".

    `is_shortest` is None if that is unknown. `is_unwinnable` says that the answer was "no
    solution", and that this is proved. `result` is the run that was judged, if there was one.
    """

    message: str
    is_legal: bool = True
    wins: bool = False
    is_shortest: bool | None = False
    is_unwinnable: bool = False
    result: Result | None = field(default=None, compare=False)

    def __bool__(self) -> bool:
        return bool(self.is_shortest) or self.is_unwinnable

    def __repr__(self) -> str:
        return self.message


def check(
    problem: Problem | Position | HasPosition,
    answer: object,
    *,
    max_nodes: int = MAX_NODES,
    seconds: float | None = SECONDS,
) -> Check:
    """Judge a goal node, a `Result`, a list of moves or None by the rules alone.

    The problem's own reductions and heuristic play no part. `max_nodes` is the budget of the
    search for a better answer.

    `answer` may also be a search function. It gets `max_nodes` and `seconds`, in a process of its
    own, and fails if it raises, exits or runs out of either. With `seconds=None` it runs here.
    """
    problem, budget = as_problem(problem), checked_count("max_nodes", max_nodes)
    start = start_of(problem)
    if callable(answer):
        try:
            answer = isolated(partial(_run, answer, problem, budget), seconds)
        except Failure as failure:
            return Check(f"The search {failure}.", is_legal=False)
    result = answer if isinstance(answer, Result) else None
    if (line := read_answer(answer)) is not None:
        verdict = _check_line(start, line, budget)
    elif result is None or result.outcome == "no solution":
        verdict = _check_no_solution(start, budget)
    else:
        why = "stopped" if result.outcome == "stopped" else "ran out of nodes"
        verdict = Check(f"There is no line to check: the search {why}.", is_legal=False)
    message = verdict.message
    if not verdict and problem.initial != start:
        message += " (`problem.initial` was changed. What counts is the position that was set.)"
    return replace(verdict, message=message, result=result)


def isolated(function: Callable[[], T], seconds: float | None) -> T:
    """Call a student's code in a process of its own or, with no limit, as any other code."""
    if seconds is None:
        return function()
    limit = checked_seconds("seconds", seconds)
    if not has_processes():
        warnings.warn(WITHOUT_PROCESSES, RuntimeWarning, stacklevel=3)
    with Isolated(function) as process:
        return process.call(seconds=limit)


def _run(search: Callable[..., object], problem: Problem, max_nodes: int) -> Result:
    return algorithm(search)(problem, max_nodes=max_nodes)


def _check_no_solution(start: Position, max_nodes: int) -> Check:
    verdict = solve(start, max_nodes=max_nodes).verdict
    if verdict is Verdict.UNWINNABLE:
        return Check("There is no solution, as the search says.", is_unwinnable=True)
    if verdict is Verdict.WINNABLE:
        return Check("The search returned no line, but the position can be won.", is_legal=False)
    doubt = f"the solver could not tell in {counted(max_nodes, 'node')} whether there is one"
    return Check(f"The search returned no line, and {doubt}.", is_legal=False, is_shortest=None)


def _check_line(start: Position, line: tuple[Move, ...], max_nodes: int) -> Check:
    try:
        end = played(start, line)
    except IllegalMoveError as error:
        return Check(str(error), is_legal=False)
    if not end.is_won:
        rest = counted(max(moves_needed(end), 1), "more move")
        return Check(f"The line is legal but does not win: that takes at least {rest}.")
    wins = f"The line is legal and wins in {counted(len(line), 'move')}"
    if len(line) > moves_needed(start):
        best = a_star(start, max_nodes=max_nodes)
        if not best.is_solved:
            doubt = f"A* could not tell in {counted(max_nodes, 'node')} whether that is shortest"
            return Check(f"{wins}. {doubt}.", wins=True, is_shortest=None)
        if len(best.moves) < len(line):
            return Check(f"{wins}, but the shortest takes {len(best.moves)}.", wins=True)
    return Check(f"{wins}, and none is shorter.", wins=True, is_shortest=True)
