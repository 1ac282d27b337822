"""Moves that the board makes for the player: safe ones after a move by hand, and replays."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ..engine import Move, Position
from ..formats.moves import MovesLike, read_moves
from ..game import Game, Progress, advance, choice_of, progress_of
from ..players import Player
from ..players.advice import safe_move
from .jobs import Work
from .notices import Notice


def played_by_hand(moves: Sequence[Move], autoplay: bool, progress: Progress) -> Progress:
    """After moves that one undo takes back. With `autoplay`, safe cards go up with them."""
    before, after = progress.now.position, progress.played(moves, as_one=True)
    is_take_back = any(moves[-1].card in pile for pile in before.foundations)
    if not autoplay or is_take_back:
        return after
    return progress.played([*moves, *_safe_moves(after.now.position)], as_one=True)


def _safe_moves(position: Position) -> Iterator[Move]:
    while move := safe_move(position):
        yield move
        position = position.after(move)


class Replay:
    """Plays a line, or a player's choices, on a game. `progress` is where it has got to."""

    def __init__(self, game: Game, moves: MovesLike | Player, pace: float, aid: str) -> None:
        if isinstance(pace, bool) or not isinstance(pace, int | float) or not 0 <= pace <= 3600:
            raise ValueError(f"pace is the seconds between moves, from 0 to 3600, not {pace!r}")
        self._game, self._pace, self._aid = game, pace, aid
        self.progress = progress_of(game)
        self._ending: Notice | None = None
        if callable(moves):
            self._player, self._ending = moves, Notice("The player resigned.")
        else:
            line = list(read_moves(moves, self.progress.now.position))
            self.progress.played(line)  # a bad move raises now, in the caller's cell
            remaining = iter(line)
            self._player = lambda _: next(remaining, None)

    def work(self, say: Callable[[Notice | None], object]) -> Work:
        """The job, which ends by saying why it did."""
        position = self.progress.now.position
        while move := choice_of(self._player, position):
            position = position.after(move)
            yield self._pace
            yield partial(advance, self._game, partial(self._play, move))
        return partial(say, None if position.is_won else self._ending)

    def _play(self, move: Move, progress: Progress) -> Progress:
        self.progress = progress.played([move], self._aid)
        return self.progress
