"""`solve`: picks the search for a position's rules, and reports what it shows."""

from __future__ import annotations

import math
from time import monotonic
from typing import TYPE_CHECKING

from ..engine import Position, Rules
from ..engine.errors import quoted
from ..engine.rules import checked_rules, has_usual_columns
from ..game import position_of
from ..runtime.compiler import MachineCode
from ..slices import Sliced, finish
from . import any_rules, usual
from .budget import DEFAULT_MEMORY, Budget
from .knot import find_knot
from .shortest import MACHINE_CODE as SHORTEST_CODE
from .shortest import shorten
from .solution import Solution, Verdict

if TYPE_CHECKING:
    import threading


def solve(
    position: object,
    rules: Rules | None = None,
    *,
    seconds: float | None = None,
    max_nodes: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    stop: threading.Event | None = None,
    shortest: bool = False,
) -> Solution:
    """Find out whether a position can be won, looking at the face-down cards.

    It takes a Position, a Game, a board, or a deal number with `rules`: `solve(7, Rules(3))`.

    The verdict is UNKNOWN if `seconds` pass, `max_nodes` positions are reached, the search would
    take more than `max_memory` bytes, or `stop` is set. With neither `seconds` nor `max_nodes`
    the limit is 10 seconds. With only `max_nodes`, the result is the same on every machine.

    With `shortest`, the rest of the budget goes to shortening the line and raising `lower_bound`,
    until they meet.
    """
    start, budget = position_of(position, rules), Budget(seconds, max_nodes, max_memory, stop)
    if not isinstance(shortest, bool):
        raise TypeError(f"shortest must be True or False, not {quoted(shortest)}")
    return finish(_solution(start, budget, shortest))


def solve_in_slices(
    position: Position,
    *,
    seconds: float | None = None,
    max_nodes: int | None = None,
    shortest: bool = False,
) -> Sliced[Solution]:
    """`solve` as a generator that pauses every few milliseconds. The pauses cost no `seconds`."""
    budget = Budget(seconds, max_nodes, DEFAULT_MEMORY, None)
    return (yield from budget.timing(_solution(position, budget, shortest)))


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
        return [usual.MACHINE_CODE, any_rules.MACHINE_CODE, SHORTEST_CODE]
    return [
        usual.MACHINE_CODE if has_usual_columns(checked_rules(rules)) else any_rules.MACHINE_CODE
    ]


def _solution(position: Position, budget: Budget, shortest: bool) -> Sliced[Solution]:
    if position.is_won:
        return Solution(Verdict.WINNABLE)
    if has_usual_columns(position.rules):
        # This search loses at once where there is a knot, so look for one only if it has not won.
        found = yield from usual.decide(position, budget)
        knot = find_knot(position) if budget.nodes and not found.moves else ()
    elif not (knot := find_knot(position) if budget.nodes else ()):
        found = yield from any_rules.decide(position, budget)
    if knot:
        return Solution(Verdict.UNWINNABLE, nodes=1, knot=knot)
    return (yield from shorten(position, budget, found)) if shortest and found.moves else found
