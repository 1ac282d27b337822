"""The checks of lesson 5, on chance and learning."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from math import inf, isclose, log, sqrt
from numbers import Real
from typing import Any

from ..engine import Rules
from ..engine.errors import quoted, whole_number
from ..players.view import View
from ..search.feedback import Feedback
from ..search.puzzles import laid_out
from .exercises import correct, exercise, not_yet

_Estimate = Callable[[View], float]

# Games that are undecided, one move from a win, lost and won.
_ENDINGS = [
    "Foundations: 9C KD JH 9S / 1: <10C> <10S> <QC> JC / 2: <QS> <KH> JS / 3: KC QH / 4: KS",
    "Foundations: KC KD KH JS / 1: <KS> QS",
    "Foundations: 9C KD KH KS / 1: <10C> <QC> <KC> JC",
    "Foundations: KC KD KH KS",
]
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


@exercise("expectimax")
def expectimax(look_ahead: Callable[[View, int, _Estimate], Any]) -> Feedback:
    endings = [replace(laid_out(piles), rules=Rules(take_back=False)) for piles in _ENDINGS]
    for depth in range(3):
        for position in endings:
            view = View(position)
            right, yours = _value(view, depth), look_ahead(view, depth, _estimate)
            if not _is_close(yours, right):
                return not_yet(
                    f"at depth {depth} this is worth {right:.4g}, and you said {quoted(yours)}. "
                    + _reminder(view, depth),
                    position,
                )
    return correct()


def _estimate(view: View) -> float:
    """It depends on which card turned up, and is neither 0 nor 1, so that each mistake shows."""
    ranks = sum(column.face_up[-1].rank for column in view.columns if column.face_up)
    return 1 / (2 + len(view.unseen)) + ranks % 7 / 100


def _value(view: View, depth: int) -> float:
    if not view.legal_moves:
        return float(view.is_won)
    if not depth:
        return _estimate(view)
    return max(
        sum(chance * _value(after, depth - 1) for after, chance in view.outcomes(move))
        for move in view.legal_moves
    )


def _reminder(view: View, depth: int) -> str:
    if not view.legal_moves:
        return "A game that is over needs no estimate."
    if not depth:
        return "With no depth left, ask `estimate`."
    return "Take the best legal move, each worth the average of its outcomes one level down."


@exercise("ucb")
def ucb(next_to_try: Callable[[list[int], list[int]], Any]) -> Feedback:
    for wins, tries in _TALLIES:
        yours = next_to_try(list(wins), list(tries))
        if whole_number(yours) not in range(len(tries)):
            return not_yet(f"return the index of a move, not {quoted(yours)}.")
        bounds = [
            won / tried + sqrt(2 * log(sum(tries)) / tried) if tried else inf
            for won, tried in zip(wins, tries, strict=True)
        ]
        if bounds[yours] < max(bounds):
            best = bounds.index(max(bounds))
            why = "has the highest bound" if tries[best] else "has never been tried"
            return not_yet(
                f"with wins {wins} and tries {tries} you chose move {yours}, but move {best} {why}."
            )
    return correct()


@exercise("td")
def temporal_difference(targets: Callable[[list[float], bool, float], Any]) -> Feedback:
    for blend in 1, 0, 0.5, 0.8:
        for chances, won in ([0.5, 0.25, 0.75], True), ([0.6, 0.9, 0.4, 0.1], False), ([0.3], True):
            right = [float(won)]
            for following in reversed(chances[1:]):
                right.insert(0, blend * right[0] + (1 - blend) * following)
            yours = targets(list(chances), won, blend)
            if not isinstance(yours, list | tuple) or len(yours) != len(right):
                return not_yet(f"return a list with a target for each chance, not {quoted(yours)}.")
            if wrong := [n for n in range(len(right)) if not _is_close(yours[n], right[n])]:
                return not_yet(
                    f"for targets({chances}, {won}, {blend}), the one at index {wrong[-1]} is "
                    f"{right[wrong[-1]]:.4g}, and you said {quoted(yours[wrong[-1]])}."
                )
    return correct()


def _is_close(yours: object, right: float) -> bool:
    return isinstance(yours, Real) and isclose(yours, right, abs_tol=1e-6)
