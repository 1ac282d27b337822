"""`solve`: picks the search for a position's rules, and reports what it shows."""

from __future__ import annotations

import math
from dataclasses import replace
from importlib import import_module
from time import monotonic
from typing import TYPE_CHECKING

from ..engine import Position
from ..engine.errors import quoted
from ..engine.position import deal_of, position_of
from ..engine.rules import RulesLike, checked_rules, has_usual_columns
from ..runtime.compiler import MachineCode
from ..slices import Sliced, finish
from . import any_rules, usual
from .budget import DEFAULT_MEMORY, Budget
from .deadlock import is_deadlocked
from .shortest import shorten
from .solution import Solution, Verdict

if TYPE_CHECKING:
    import threading


def solve(
    position: object,
    rules: RulesLike = None,
    *,
    seconds: float | None = None,
    max_nodes: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    stop: threading.Event | None = None,
    shortest: bool = False,
) -> Solution:
    """Can it be won? The solver sees the face-down cards, and its verdict is proved.

    If a limit ends the search first, the verdict is unknown. Interrupt Kernel stops it too, and
    several threads may solve at once. Limited passes and unusual build or space rules are harder,
    so expect a few of those deals to stay unknown.

    Args:
        position: A deal's number, a `Position`, a `Game` or a board.
        rules: For a deal's number: `Rules`, or the number of cards to draw.
        seconds: The time allowed. It is 10 by default, or no limit if `max_nodes` is given.
        max_nodes: How many positions may be searched. Given without `seconds`, it makes the
            result the same on every machine.
        max_memory: How many bytes the search may take.
        stop: An event that another thread can set to end the search.
        shortest: Spend the rest of the budget on finding the shortest win, and proving it so.
            A draw counts as a move, and the automatic finish is free.

    Returns:
        A `Solution`, with the `verdict` and a winning line of `moves`.

    Example:
        >>> result = solve(1)
        >>> result.verdict
        Verdict.WINNABLE
        >>> game = Game(1)
        >>> game.play(result.moves)
        >>> game.is_won
        True
    """
    start, budget = position_of(position, rules), Budget(seconds, max_nodes, max_memory, stop)
    if not isinstance(shortest, bool):
        raise TypeError(f"shortest must be True or False, not {quoted(shortest)}")
    return replace(finish(_solution(start, budget, shortest)), deal=deal_of(position))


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


def prepare(rules: RulesLike = None, *, seconds: float = math.inf) -> bool:
    """Wait until the solver is compiled, for instance before you time it.

    On a shared server, an administrator calls this once for all users.

    Args:
        rules: The rules to compile it for. None is for all rules, and for the planner too.
        seconds: The longest time to wait.

    Returns:
        Whether it is compiled. It is not if the extra `fast` is missing, if
        `NUMBA_DISABLE_JIT=1` is set, or if the time runs out.

    Example:
        >>> from klondike_widget.solver import prepare
        >>> is_compiled = prepare(Rules(), seconds=1)
    """
    start_compiling(rules)
    deadline = monotonic() + seconds
    return all(code.prepare(deadline - monotonic()) for code in _machine_code(rules))


def start_compiling(rules: RulesLike = None) -> None:
    """Begin what `prepare` waits for. Without Numba this does nothing."""
    for code in _machine_code(rules):
        code.start_compiling()


def _machine_code(rules: RulesLike) -> list[MachineCode]:
    if rules is None:
        import_module("klondike_widget.players")  # an administrator prepares the planner too
        return list(MachineCode.declared.values())
    return [
        usual.MACHINE_CODE if has_usual_columns(checked_rules(rules)) else any_rules.MACHINE_CODE
    ]


def _solution(position: Position, budget: Budget, shortest: bool) -> Sliced[Solution]:
    if position.is_won:
        return Solution(Verdict.WINNABLE, start=position)
    if has_usual_columns(position.rules):
        # This search loses at once in a deadlock, so look for one only if it has not won.
        found = yield from usual.decide(position, budget)
        is_locked = budget.nodes and not found.moves and is_deadlocked(position)
    elif not (is_locked := budget.nodes and is_deadlocked(position)):
        found = yield from any_rules.decide(position, budget)
    if is_locked:
        return Solution(Verdict.UNWINNABLE, nodes=1, start=position)
    if shortest and found.moves:
        found = yield from shorten(position, budget, found)
    return replace(found, start=position)
