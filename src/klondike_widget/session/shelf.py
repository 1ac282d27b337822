"""The games that have left the board, and can come back as they were."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from ..engine import Position
from ..game import Game
from .attempt import Attempt

_GAMES_KEPT = 8

Shelved: TypeAlias = tuple[Game, Attempt]


class Shelf:
    """A loop over it gives the unfinished games, the latest first. Each has a way back."""

    def __init__(self) -> None:
        self._unfinished: list[Shelved] = []
        self._won: list[Shelved] = []  # so that one put back has its time

    def __iter__(self) -> Iterator[Shelved]:
        return iter(self._unfinished)

    def put(self, game: Game, attempt: Attempt) -> None:
        """Keep a game, unless it has no moves."""
        if attempt.progress.end.count:
            self.take(attempt.progress.key)
            games = self._unfinished if attempt.is_in_progress else self._won
            games[:] = [(game, attempt), *games][:_GAMES_KEPT]

    def take(self, key: str) -> Attempt | None:
        """Remove the game with this key, if it is here."""
        for games in (self._unfinished, self._won):
            for index, (_, attempt) in enumerate(games):
                if attempt.progress.key == key:
                    del games[index]
                    return attempt
        return None

    def begun_from(self, start: Position) -> Game | None:
        """The latest unfinished game with this start, other than an edited one."""
        return next((game for game, attempt in self if attempt.is_go_at(start)), None)
