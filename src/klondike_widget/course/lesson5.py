"""The checks of lessons 5 and 6, on chance and on learning."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from math import inf, log, sqrt
from random import Random
from typing import Any

from .. import search
from ..engine import Position, Rules
from ..engine.errors import quoted, whole_number
from ..players.view import View
from ..search.puzzles import laid_out
from .exercises import exercise, is_close, require

# Games that are undecided, one move from a win, lost and won.
_ENDINGS = [
    "Foundations: 9C KD JH 9S / 1: <10C> <10S> <QC> JC / 2: <QS> <KH> JS / 3: KC QH / 4: KS",
    "Foundations: KC KD KH JS / 1: <KS> QS",
    "Foundations: 9C KD KH KS / 1: <10C> <QC> <KC> JC",
    "Foundations: KC KD KH KS",
]
_KINGS = "Foundations: QC QD JH JS / 1: <KC> KS QH / 2: <QS> KD / 3: KH"
# The wins and the tries of each move.
_TALLIES = [
    ([6, 3, 1], [10, 10, 10]),
    ([60, 1], [100, 3]),
    ([2, 90], [20, 100]),
    ([30, 9, 4], [100, 10, 10]),
    ([75, 1], [100, 10]),  # this and the next lie either side of a tie
    ([78, 1], [100, 10]),
    ([5, 0, 2], [5, 0, 4]),
    ([0], [0]),
]


@exercise("peeking")
def peeking(chance_seeing_all: Callable[[View], object]) -> None:
    for number in 3, 13:
        start = search.puzzle(number, "micro")
        guesses = {View(start).sample(Random(seed)) for seed in range(300)}  # all 24 of them
        yours = chance_seeing_all(View(start))
        right = sum(search.a_star(guess).is_solved for guess in guesses) / len(guesses)
        words = f"{right:.0%} of the guesses can be won here, and you said {quoted(yours)}."
        require(is_close(yours, right, 0.15), words, start)  # room for sampling


@exercise("expectimax")
def expectimax(look_ahead: Callable[[View, int, Callable[[View], float]], object]) -> None:
    for depth, piles in product(range(3), _ENDINGS):
        position = replace(laid_out(piles), rules=Rules(take_back=False))
        view = View(position)
        (right, reminder), yours = _value(view, depth), look_ahead(view, depth, _estimate)
        words = f"at depth {depth} this is worth {right:.4g}, and you said {quoted(yours)}."
        require(is_close(yours, right), f"{words} {reminder}", position)


def _estimate(view: View) -> float:
    """It depends on which card turned up, and is neither 0 nor 1, so that each mistake shows."""
    ranks = sum(column.face_up[-1].rank for column in view.columns if column.face_up)
    return 1 / (2 + len(view.unseen)) + ranks % 7 / 100


def _value(view: View, depth: int) -> tuple[float, str]:
    """What a view is worth, and the part of the exercise that says so."""
    if not view.legal_moves:
        return float(view.is_won), "A game that is over needs no estimate."
    if not depth:
        return _estimate(view), "With no depth left, ask `estimate`."
    best = max(
        sum(chance * _value(after, depth - 1)[0] for after, chance in view.outcomes(move))
        for move in view.legal_moves
    )
    return best, "Take the best legal move, each worth the average of its outcomes one level down."


@exercise("ucb")
def ucb(next_to_try: Callable[[list[int], list[int]], Any]) -> None:
    for wins, tries in _TALLIES:
        yours = next_to_try(list(wins), list(tries))
        words = f"return the index of a move, not {quoted(yours)}."
        require(whole_number(yours) in range(len(tries)), words)
        bounds = [
            won / tried + sqrt(2 * log(sum(tries)) / tried) if tried else inf
            for won, tried in zip(wins, tries, strict=True)
        ]
        best = bounds.index(max(bounds))
        why = "has the highest bound" if tries[best] else "has never been tried"
        require(
            bounds[yours] == bounds[best],
            f"with wins {wins} and tries {tries} you chose move {yours}, but move {best} {why}.",
        )


@exercise("kings")
def kings(kings_on_hidden: Callable[[View], object]) -> None:
    for position in *map(laid_out, [*_ENDINGS, _KINGS]), *map(Position.deal, range(1, 9)):
        right = sum(c.face_up[0].rank == 13 for c in position.columns if c.face_down)
        yours = kings_on_hidden(View(position))
        require(yours == right, f"here it is {right}, and you said {quoted(yours)}.", position)


@exercise("td")
def temporal_difference(targets: Callable[[list[float], bool, float], Any]) -> None:
    games = ([0.5, 0.25, 0.75], True), ([0.6, 0.9, 0.4, 0.1], False), ([0.3], True)
    for blend, (chances, won) in product((1, 0, 0.5, 0.8), games):
        yours, right = targets(list(chances), won, blend), float(won)
        require(
            isinstance(yours, list | tuple) and len(yours) == len(chances),
            f"return a list with a target for each chance, not {quoted(yours)}.",
        )
        for index in reversed(range(len(chances))):
            require(
                is_close(yours[index], right),
                f"for targets({chances}, {won}, {blend}), the one at index {index} is "
                f"{right:.4g}, and you said {quoted(yours[index])}.",
            )
            right = blend * right + (1 - blend) * chances[index]
