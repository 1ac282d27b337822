"""A fair review, which judges each move by what the player could see.

Its standard is the Hint: a move is a mistake only if `players.best` would have played another.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from ..engine import Move, Position
from ..engine.words import counted
from ..pictures.viewing import percent
from ..players.hints import hint_in_slices
from ..players.judge.chance import QUICK_SEARCH, chance_before_turning, chance_in_slices
from ..players.judge.search import Breadth
from ..players.view import View
from ..slices import Sliced

LEAST_MISTAKE = 0.10  # a smaller cost may be the judge's own error
_DOUBT = 0.04  # a move that seems to cost this much gets a second, longer look
_LONGER_SEARCH = Breadth(200)

Namer: TypeAlias = Callable[[Move, Position], str]
"""Puts a move that is played from a position into words that can stand before a verb."""


def in_notation(move: Move, position: Position) -> str:
    """The namer for Python, where a move is written as `Game.play` reads it."""
    return "drawing" if move.is_draw else str(move)


class Chance(NamedTuple):
    """The chance after a move: that before it, less `cost`, plus `luck`. All are shares of 1."""

    chance: float
    cost: float = 0.0  # what the decision gave away
    luck: float = 0.0  # what the card that turned up added, or took away


class Mistake(NamedTuple):
    """A move that was clearly worse than the Hint's, on what the player could see.

    Attributes:
        number: The number of the move. The first is 1.
        move: The move that was played.
        points: How far the chance of winning fell by it, in percentage points.
        better_move: The Hint's move.
        why: The Hint's reason, such as "turns up a card in column 6".
    """

    number: int
    move: Move
    points: int
    better_move: Move
    why: str

    def told(self, name: Namer, position: Position) -> str:
        """The mistake in words, given the position before it."""
        played, better = name(self.move, position), name(self.better_move, position)
        cost = f"cost {counted(self.points, 'point')} of the chance to win"
        return f"Move {self.number}, {played}, {cost}. The Hint's choice was {better}: {self.why}."


class FairReview(NamedTuple):
    """`chances[n]` is for the position after `n` moves. `mistakes` are in the order of play."""

    chances: tuple[Chance, ...]
    mistakes: tuple[Mistake, ...]

    @property
    def summary(self) -> str:
        """The game in a sentence."""
        first, last = percent(self.chances[0].chance), percent(self.chances[-1].chance)
        mistakes = counted(len(self.mistakes), "mistake") if self.mistakes else "no mistake"
        went = f"the chance of winning went from {first}% to {last}%"
        return f"On what could be seen, {went}, with {mistakes}."


def fair_review(
    positions: Sequence[Position],
    moves: Sequence[Move],
    show: Callable[[FairReview], object] | None = None,
) -> Sliced[FairReview]:
    """Review a game, given its start and the position after each move.

    `show` is given the review so far, after each move. Rules that the judge does not cover raise
    `ValueError`.
    """
    view = View(positions[0])
    chances, mistakes = [Chance((yield from chance_in_slices(view, QUICK_SEARCH)))], []
    for number, (move, position) in enumerate(zip(moves, positions[1:], strict=True), start=1):
        before, view, had = view, View(position), chances[-1].chance
        chance = yield from chance_in_slices(view, QUICK_SEARCH)
        blind = chance_before_turning(before, move)
        kept = chance if blind is None else blind
        chances.append(Chance(chance, had - kept, chance - kept))
        if had - kept >= _DOUBT:
            cost = yield from chance_in_slices(before, _LONGER_SEARCH)
            cost -= (yield from chance_in_slices(view, _LONGER_SEARCH)) if blind is None else blind
            hint = (yield from hint_in_slices(before)) if cost >= LEAST_MISTAKE else None
            if hint and hint.move and hint.move is not move:
                points = percent(had) - percent(kept)
                mistakes.append(Mistake(number, move, points, hint.move, hint.reason))
        if show:
            show(FairReview(tuple(chances), tuple(mistakes)))
        yield
    return FairReview(tuple(chances), tuple(mistakes))
