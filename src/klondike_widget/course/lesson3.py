"""The checks of lesson 3, on search."""

from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Any

from .. import search
from ..engine import Position
from ..engine.deals import LAST_DEAL
from ..engine.errors import quoted, whole_number
from ..search.feedback import Feedback
from ..search.puzzles import laid_out
from .exercises import NotYet, exercise, require

_NEEDS_A_TAKE_BACK = "Foundations: QC QD 9H QS / 1: <KC> <KS> <10H> JH / 2: KH / 3: QH / 4: KD"


@exercise("fooled")
def fooled(answer: object) -> str:
    number = whole_number(answer) or 0
    words = f"`fooled` is one whole number from 10 up, not {quoted(answer)}."
    require(10 <= number <= LAST_DEAL, words)
    puzzle = search.puzzle(number)
    check = search.check(puzzle, search.greedy_best_first(puzzle))
    words = f"greedy search is not fooled by puzzle {number}. {check}"
    require(check.wins and check.is_shortest is False, words)
    return check.message


@exercise("a-star")
def a_star(function: Callable[..., object]) -> str:
    require(function is not search.a_star, "that is the library's own. Write yours.")
    check = search.check_algorithm(function, "a_star", seconds=None)
    require(check, check.message[0].lower() + check.message[1:], check.position)
    return check.message


@exercise("take-backs")
def take_backs(reduction: Callable[..., Any]) -> Feedback:
    trap = laid_out(_NEEDS_A_TAKE_BACK)
    positions = [trap, Position.deal(42)]
    for start in search.puzzle(1), search.puzzle(7):
        positions += accumulate(search.a_star(start).moves[:-1], Position.after, initial=start)
    for position in positions:
        answer = reduction(position, list(position.legal_moves))
        require(isinstance(answer, Iterable), f"return the moves to keep, not {quoted(answer)}.")
        kept, up = set(map(str, answer)), {card for pile in position.foundations for card in pile}
        illegal = min(kept - set(map(str, position.legal_moves)), default=None)
        require(illegal is None, f"it keeps {illegal}, which is illegal here.", position)
        for move in position.legal_moves:
            fault = f"keeps {move}, which is a" if move.card in up else f"drops {move}, which is no"
            require(
                (str(move) in kept) != (move.card in up), f"it {fault} take-back here.", position
            )
    reduced = search.a_star(search.Problem(trap, reductions=[reduction]))
    line = " ".join(map(str, search.a_star(trap).moves))
    words = f"Correct! But look. With your reduction: {reduced.outcome}. Without: {line}"
    return Feedback(True, words, trap)


@exercise("direction")
def direction(h: Callable[[search.Node], float]) -> str:
    lengths = []
    for number in 3, 4:  # one deal can be won by luck
        deal = Position.deal(number)
        try:
            result = search.greedy_best_first(deal, h, max_nodes=5000)
        except TypeError as error:
            raise NotYet(str(error)) from None
        require(
            h(search.Node(search.puzzle(7))) < h(search.Node(deal)),
            "your heuristic thinks an endgame no nearer to a win than a fresh deal.",
        )
        require(result.is_solved, f"in Game #{number} it has found no win after 5,000 nodes.")
        lengths.append(length := len(result.moves))
        require(length <= 200, f"in Game #{number} it stumbles on a win, but after {length} moves.")
    return f"It wins in {lengths[0]} and {lengths[1]} moves."
