"""`solve`: shares a budget between the real game and easier ones, and reports what they show."""

import threading

from ..engine import Position
from ..engine.errors import quoted
from .attempt import Attempt
from .budget import DEFAULT_MEMORY, Budget
from .compiler import is_compiled, is_compiling, start_compiling
from .knot import find_knot
from .layout import NO_LIMIT, read_position, turns_left
from .line import winning_line
from .solution import Limit, Solution, Verdict

_SLICE = 2000


def solve(
    position: Position,
    *,
    seconds: float | None = None,
    max_nodes: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    stop: threading.Event | None = None,
) -> Solution:
    """Find out whether a position can be won, looking at the face-down cards."""
    if not isinstance(position, Position):
        raise TypeError(f"solve needs a Position, such as Position.deal(1), not {quoted(position)}")
    budget = Budget(seconds, max_nodes, max_memory, stop)
    if position.is_won:
        return Solution(Verdict.WINNABLE)
    if knot := find_knot(position):
        return Solution(Verdict.UNWINNABLE, nodes=min(1, budget.nodes), knot=knot)
    free = position.rules.draw_count == 1 and turns_left(position) == NO_LIMIT
    real = Attempt(read_position(position, 0 if free else None))
    limit: Limit | None = None
    while real.verdict is Verdict.UNKNOWN:
        if real.is_out_of_nodes:
            limit = "max_nodes"
        elif real.is_full and 2.2 * real.size > budget.memory:
            limit = "max_memory"
        if limit := limit or budget.interruption():
            break
        if real.nodes > 5000:
            start_compiling()
        if real.is_full:
            real.grow()
        real.advance(_SLICE * (20 if is_compiled() else 1), budget.nodes - real.nodes)
    moves = (
        winning_line(position, real.setup, real.memory.records, real.winner) if real.winner else ()
    )
    return Solution(real.verdict, moves, real.nodes, limit=limit, compiling=is_compiling())
