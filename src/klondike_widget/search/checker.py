"""Marking a line: is it legal, does it win, and is it shortest?"""

from dataclasses import dataclass

from ..engine import IllegalMoveError, Position
from .algorithms import a_star
from .answers import read_answer
from .heuristic import moves_needed
from .problem import Problem, as_problem
from .result import counted
from .running import MAX_NODES, checked_budget


@dataclass(frozen=True, repr=False)
class Check:
    """True if the line is legal, wins and is shortest. `is_shortest` is None if that is unknown."""

    message: str
    is_legal: bool = True
    wins: bool = False
    is_shortest: bool | None = False

    def __bool__(self) -> bool:
        return bool(self.is_shortest)

    def __repr__(self) -> str:
        return self.message


def check(problem: Problem | Position, answer: object, *, max_nodes: int = MAX_NODES) -> Check:
    """Judge a goal node, a `Result` or a list of moves by the rules alone.

    The problem's own reductions and heuristic play no part. `max_nodes` is the budget of the A*
    search that looks for a shorter line.
    """
    start, budget = as_problem(problem).initial, checked_budget(max_nodes)
    moves = read_answer(answer)
    if moves is None:
        return Check("There is no line to check: the search did not return one.", is_legal=False)
    position = start
    for number, move in enumerate(moves, start=1):
        try:
            position = position.after(move)
        except IllegalMoveError as error:
            return Check(f"Move {number} ({move}) is illegal: {error}.", is_legal=False)
    if not position.is_won:
        rest = counted(moves_needed(position), "more move")
        return Check(f"The line is legal but does not win: that takes at least {rest}.")
    return _check_length(start, len(moves), budget)


def _check_length(start: Position, length: int, max_nodes: int) -> Check:
    wins = f"The line is legal and wins in {counted(length, 'move')}"
    if length > moves_needed(start):
        best = a_star(start, max_nodes=max_nodes)
        if not best.is_solved:
            doubt = f"A* could not tell in {counted(max_nodes, 'node')} whether that is shortest"
            return Check(f"{wins}. {doubt}.", wins=True, is_shortest=None)
        if len(best.moves) < length:
            return Check(f"{wins}, but the shortest takes {len(best.moves)}.", wins=True)
    return Check(f"{wins}, and none is shorter.", wins=True, is_shortest=True)
