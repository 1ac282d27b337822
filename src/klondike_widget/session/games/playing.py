"""Moves that the board makes for the player: safe ones after a move by hand, and replays."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ...engine import Move, Position
from ...formats.own.moves import MovesLike
from ...formats.paste.moves import read_moves
from ...game import Game, advance, choice_of, progress_of
from ...players import Player
from ...players.known_cards import safe_move
from ...progress import Progress
from ..jobs import Work
from ..notices import Notice

PACE_SECONDS = 0.5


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


def demonstration(game: Game, moves: int) -> Work:
    """The job that steps through the moves which a copy has waiting to be redone."""
    step = partial(advance, game, Progress.after_redo)
    for _ in range(moves - 1):
        yield PACE_SECONDS
        yield step
    yield PACE_SECONDS
    return step


class Replay:
    """Plays a script's line, or a player's choices, on a game."""

    def __init__(self, game: Game, moves: MovesLike | Player, pace: float) -> None:
        if isinstance(pace, bool) or not isinstance(pace, int | float) or not 0 <= pace <= 3600:
            raise ValueError(f"pace is the seconds between moves, from 0 to 3600, not {pace!r}")
        self._game, self._pace = game, pace
        self._progress = progress_of(game)
        if callable(moves):
            self._player, self._ending = moves, "The player resigned."
        else:
            line = list(read_moves(moves, self._progress.now.position))
            self._progress.played(line)  # a bad move raises now, in the caller's cell
            remaining = iter(line)
            self._player, self._ending = lambda _: next(remaining, None), "The replay has ended."

    def work(self, say: Callable[[Notice | None], object]) -> Work:
        """The job, which ends by saying why it did."""
        while move := choice_of(self._player, self._progress.now.position):
            yield self._pace
            yield partial(advance, self._game, partial(self._play, move))
            if progress_of(self._game) is not self._progress:  # a cell has stepped in
                return None
        return partial(say, None if self._progress.now.position.is_won else Notice(self._ending))

    def _play(self, move: Move, progress: Progress) -> Progress:
        if progress is self._progress:
            progress = self._progress = progress.played([move], "script")
        return progress
