"""Totals, streaks and bests, computed from rows."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .rows import LEFT, WON, Row

BESTS: dict[str, Callable[..., Any]] = {
    "best_seconds": min,
    "fewest_moves": min,
    "best_standard_score": max,
    "best_vegas_score": max,
}


@dataclass(frozen=True, repr=False)
class Record:
    """A player's totals, streaks and bests, as `board.record` gives them.

    A game counts once you win it, or leave it with moves made. Going back to a game takes back its
    loss. Bests come only from full deals that you played yourself, and are None until you set them.

    Attributes:
        played: The games that were won or left.
        won: How many of them were won.
        streak: The wins since the last loss.
        best_streak: The most wins in a row.
        best_seconds: The time of the quickest win.
        fewest_moves: The moves of the shortest win.
        best_standard_score: The highest Standard score. A lost game can set it.
        best_vegas_score: The highest Vegas score. A lost game can set it.

    Example:
        >>> board = Klondike(1)
        >>> board.play("draw")
        >>> board.deal = 2
        >>> board.record
        <Record: won 0 of 1>
    """

    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    best_seconds: float | None = None
    fewest_moves: int | None = None
    best_standard_score: int | None = None
    best_vegas_score: int | None = None

    def __repr__(self) -> str:
        parts = [f"won {self.won} of {self.played}"]
        if self.won:
            parts += [f"streak {self.streak}", f"best streak {self.best_streak}"]
        if self.best_seconds is not None:
            minutes, seconds = divmod(int(self.best_seconds), 60)
            parts.append(f"best time {minutes}:{seconds:02}")
        if self.fewest_moves is not None:
            parts.append(f"fewest moves {self.fewest_moves}")
        if self.best_standard_score is not None:
            parts.append(f"best score {self.best_standard_score} (Vegas {self.best_vegas_score})")
        return f"<Record: {', '.join(parts)}>"


def record_after(earlier: Record, rows: Sequence[Row]) -> Record:
    """The record once some more games have been played."""
    streaks = list(map(len, "".join([row.state for row in rows]).split(LEFT)))
    won = sum(streaks)
    streaks[0] += earlier.streak
    scored = [row for row in rows if row.standard is not None]
    wins = [row for row in scored if row.state == WON]
    figures = (
        [row.seconds for row in wins if row.seconds],
        [row.moves for row in wins],
        [row.standard for row in scored],  # of lost games too: every win scores the same in Vegas
        [row.vegas for row in scored],
    )
    bests = {n: BESTS[n](its, default=None) for n, its in zip(BESTS, figures, strict=True)}
    counts = earlier.played + len(rows), earlier.won + won, streaks[-1]
    return Record(*counts, max(earlier.best_streak, *streaks), **better(vars(earlier), bests))


def better(one: Mapping[str, Any], other: Mapping[str, Any]) -> dict[str, Any]:
    """The better of each best."""
    return {n: best({one.get(n), other.get(n)} - {None}, default=None) for n, best in BESTS.items()}
