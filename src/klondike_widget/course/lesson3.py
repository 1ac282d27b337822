"""The checks of lesson 3, on search."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import accumulate

from .. import search
from ..engine import Move, Position
from ..engine.deals import LAST_DEAL
from ..engine.errors import quoted, whole_number
from ..search.feedback import Feedback
from ..search.puzzles import laid_out
from ..search.reductions import Reduction
from ..search.running import Heuristic
from .exercises import correct, exercise, not_yet

_NEEDS_A_TAKE_BACK = "Foundations: QC QD 9H QS / 1: <KC> <KS> <10H> JH / 2: KH / 3: QH / 4: KD"


@exercise("fooled")
def fooled(answer: object) -> Feedback:
    number = whole_number(answer)
    if number is None or not 10 <= number <= LAST_DEAL:
        return not_yet(f"set `fooled` to one whole number from 10 up, not {quoted(answer)}.")
    puzzle = search.puzzle(number)
    check = search.check(puzzle, search.greedy_best_first(puzzle))
    if check.wins and check.is_shortest is False:
        return correct(check.message)
    return not_yet(f"greedy search is not fooled by puzzle {number}. {check}")


@exercise("a-star")
def a_star(function: Callable[..., object]) -> Feedback:
    if function is search.a_star:
        return not_yet("that is the library's own. Write yours.")
    check = search.check_algorithm(function, "a_star", seconds=None)
    if check:
        return correct(check.message)
    return not_yet(check.message[0].lower() + check.message[1:], check.position)


@exercise("take-backs")
def take_backs(reduction: Reduction) -> Feedback:
    trap = laid_out(_NEEDS_A_TAKE_BACK)
    positions = [trap, Position.deal(42)]
    for start in search.puzzle(1), search.puzzle(7):
        positions += accumulate(search.a_star(start).moves[:-1], Position.after, initial=start)
    for position in positions:
        kept: object = reduction(position, list(position.legal_moves))
        if not isinstance(kept, Iterable):
            return not_yet(f"return the moves to keep, not {quoted(kept)}.")
        if fault := _first_fault(position, kept):
            return not_yet(fault, position)
    reduced = search.a_star(search.Problem(trap, reductions=[reduction]))
    line = " ".join(map(str, search.a_star(trap).moves))
    return correct(f"But look. With your reduction: {reduced.outcome}. Without: {line}", trap)


def _first_fault(position: Position, kept: Iterable[Move]) -> str | None:
    up = {card for pile in position.foundations for card in pile}
    right = {str(move) for move in position.legal_moves if move.card not in up}
    move = min(right.symmetric_difference(map(str, kept)), default=None)
    if move is None:
        return None
    if move in right:
        return f"it drops {move}, which is no take-back here."
    is_legal = move in map(str, position.legal_moves)
    return f"it keeps {move}, which is {'a take-back' if is_legal else 'illegal'} here."


@exercise("direction")
def direction(h: Heuristic) -> Feedback:
    lengths = []
    for number in 3, 4:  # one deal can be won by luck
        deal = Position.deal(number)
        try:
            result = search.greedy_best_first(deal, h, max_nodes=5000)
        except TypeError as error:
            return not_yet(str(error))
        if not h(search.Node(search.puzzle(7))) < h(search.Node(deal)):
            return not_yet("your heuristic thinks an endgame no nearer to a win than a fresh deal.")
        if not result.is_solved:
            return not_yet(f"in Game #{number} it has found no win after 5,000 nodes.")
        lengths.append(length := len(result.moves))
        if length > 200:
            return not_yet(f"in Game #{number} it stumbles on a win, but after {length} moves.")
    return correct(f"It wins in {lengths[0]} and {lengths[1]} moves.")
