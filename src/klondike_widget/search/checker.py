"""Marking a search: is its line legal, does it win, and is it shortest?"""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from ..engine import IllegalMoveError, Move, Position
from ..engine.limits import checked_count, checked_seconds
from ..engine.words import counted
from ..runtime.processes import WITHOUT_PROCESSES, Failure, Isolated, has_processes
from ..solver import Verdict, solve
from .algorithms import a_star
from .feedback import Feedback
from .heuristic import moves_needed
from .problem import as_problem, start_of
from .result import Result, played
from .running import MAX_NODES, algorithm, read_answer

T = TypeVar("T")

SECONDS = 10


@dataclass(frozen=True, repr=False)
class Check(Feedback):
    """What `check` found. It is true for a shortest win, and for a true "no solution".

    Attributes:
        message: The finding, in a sentence.
        is_legal: Whether every move is legal.
        wins: Whether the line wins.
        is_shortest: Whether no win is shorter, or None if `check` ran out of nodes.
    """

    is_legal: bool = True
    wins: bool = False
    is_shortest: bool | None = False


def check(
    problem: object,
    answer: object,
    *,
    max_nodes: int = MAX_NODES,
    seconds: float | None = SECONDS,
) -> Check:
    """Judge a search's answer by the rules alone: is it legal, does it win, and is it shortest?

    The problem's own reductions and heuristic play no part.

    Args:
        problem: A `Problem`, a `Position`, a `Game`, a board or a deal number.
        answer: A goal node, a `Result`, moves, or None for "no solution". It may also be a search
            function, which is then run.
        max_nodes: The budget of that function, and of the search for a better answer.
        seconds: The function runs in a process of its own, and fails if it raises, exits or takes
            longer than this. That is no sandbox. With None it runs here, and errors come through.

    Returns:
        A `Check`, with `is_legal`, `wins`, `is_shortest` and a `message`. It is true if all three
        hold, or if the answer is "no solution" and the solver proves that.

    Example:
        >>> start = search.puzzle(7)
        >>> search.check(start, search.greedy_best_first(start))
        The line is legal and wins in 10 moves, but the shortest takes 7.
        >>> search.check(start, "QD>F JH>6")
        Move 2 (JH>6) is illegal: J♥ needs a black Queen, and column 6 ends in K♠.
    """
    problem, budget = as_problem(problem), checked_count("max_nodes", max_nodes)
    start = start_of(problem)
    if callable(answer):
        try:
            answer = isolated(partial(algorithm(answer), problem, max_nodes=budget), seconds)
        except Failure as failure:
            return Check(False, f"The search {failure}.", is_legal=False)
    if (line := read_answer(answer)) is not None:
        verdict = _check_line(start, line, budget)
    elif not isinstance(answer, Result) or answer.outcome == "no solution":
        verdict = _check_no_solution(start, budget)
    else:
        why = "stopped" if answer.outcome == "stopped" else "ran out of nodes"
        verdict = Check(False, f"There is no line to check: the search {why}.", is_legal=False)
    if verdict or problem.initial == start:
        return verdict
    remark = "`problem.initial` was changed. What counts is the position that was set."
    return replace(verdict, message=f"{verdict.message} ({remark})")


def isolated(function: Callable[[], T], seconds: float | None) -> T:
    """Call a student's code in a process of its own or, with no limit, as any other code."""
    if seconds is None:
        return function()
    limit = checked_seconds("seconds", seconds)
    if not has_processes():
        warnings.warn(WITHOUT_PROCESSES, RuntimeWarning, stacklevel=3)
    with Isolated(function) as process:
        return process.call(seconds=limit)


def _check_no_solution(start: Position, max_nodes: int) -> Check:
    verdict = solve(start, max_nodes=max_nodes).verdict
    if verdict is Verdict.UNWINNABLE:
        return Check(True, "There is no solution, as the search says.")
    if verdict is Verdict.WINNABLE:
        return Check(
            False, "The search returned no line, but the position can be won.", is_legal=False
        )
    doubt = f"the solver could not tell in {counted(max_nodes, 'node')} whether there is one"
    return Check(
        False, f"The search returned no line, and {doubt}.", is_legal=False, is_shortest=None
    )


def _check_line(start: Position, line: tuple[Move, ...], max_nodes: int) -> Check:
    try:
        end = played(start, line)
    except IllegalMoveError as error:
        return Check(False, str(error), is_legal=False)
    if not end.is_won:
        rest = counted(max(moves_needed(end), 1), "more move")
        return Check(False, f"The line is legal but does not win: that takes at least {rest}.")
    wins = f"The line is legal and wins in {counted(len(line), 'move')}"
    if len(line) > moves_needed(start):
        best = a_star(start, max_nodes=max_nodes)
        if not best.is_solved:
            doubt = f"A* could not tell in {counted(max_nodes, 'node')} whether that is shortest"
            return Check(False, f"{wins}. {doubt}.", wins=True, is_shortest=None)
        if len(best.moves) < len(line):
            return Check(False, f"{wins}, but the shortest takes {len(best.moves)}.", wins=True)
    return Check(True, f"{wins}, and none is shorter.", wins=True, is_shortest=True)
