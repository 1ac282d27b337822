"""The record of finished games, as `board.record` gives it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import Any, NamedTuple

BESTS: dict[str, Callable[..., Any]] = {
    "best_seconds": min,
    "fewest_moves": min,
    "best_standard_score": max,
    "best_vegas_score": max,
}


class Counts(NamedTuple):
    """The counts over some games in a row."""

    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0

    def after(self, is_won: bool) -> Counts:
        """The counts with one more game."""
        streak = self.streak + 1 if is_won else 0
        return Counts(self.played + 1, self.won + is_won, streak, max(self.best_streak, streak))


Tally = Counts  # its name in released pickles


@dataclass(frozen=True, kw_only=True, repr=False)
class Record:
    """Games played and won, streaks, and bests. A best is None until a game sets it.

    The `_latest` games are remembered by name, so that each counts once and a loss can still
    become a win. `_older` ones are only counted.
    """

    best_seconds: float | None = None
    fewest_moves: int | None = None
    best_standard_score: int | None = None
    best_vegas_score: int | None = None
    _older: Counts = field(default_factory=Counts)
    _latest: tuple[tuple[str, bool], ...] = ()

    @property
    def played(self) -> int:
        """How many games were won or set aside."""
        return self._counts.played

    @property
    def won(self) -> int:
        """How many of them were won."""
        return self._counts.won

    @property
    def streak(self) -> int:
        """The wins since the last loss."""
        return self._counts.streak

    @property
    def best_streak(self) -> int:
        """The most wins in a row."""
        return self._counts.best_streak

    @cached_property
    def _counts(self) -> Counts:
        return reduce(Counts.after, (is_won for _, is_won in self._latest), self._older)

    def __repr__(self) -> str:
        parts = [f"won {self.won} of {self.played}"]
        if self.won:
            parts += [f"streak {self.streak}", f"best streak {self.best_streak}"]
        if self.best_seconds is not None:
            minutes, seconds = divmod(round(self.best_seconds), 60)
            parts.append(f"best time {minutes}:{seconds:02}")
        if self.fewest_moves is not None:
            parts.append(f"fewest moves {self.fewest_moves}")
        if self.best_standard_score is not None:
            parts.append(f"best score {self.best_standard_score} (Vegas {self.best_vegas_score})")
        return f"<Record: {', '.join(parts)}>"
