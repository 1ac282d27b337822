"""What the board says to the player."""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field

from ..engine import Move, Position
from ..formats.own.rules import rules_in_words
from ..players.hints import move_in_words
from ..progress import Progress
from .attempt import Attempt

_LONGEST = 300
_serials = itertools.count(1)


@dataclass(frozen=True)
class Notice:
    """A line of text, perhaps with a button that sends an intent back."""

    text: str
    is_refusal: bool = False
    card: str | None = None
    """A card to shake."""
    button: str | None = None
    intent: Mapping[str, object] | None = None
    serial: int = field(default_factory=lambda: next(_serials))
    """Tells a repeat of the same words from the old notice still standing."""

    def __post_init__(self) -> None:
        vars(self)["text"] = brief(self.text)


def brief(text: str) -> str:
    """Text that may hold anything, such as an error's, made to travel and to fit on the board."""
    text = f"{text[:_LONGEST]}…" if len(text) > _LONGEST else text
    return text.encode(errors="replace").decode()


def refusal(error: Exception) -> Notice:
    """An error's message, as a sentence."""
    return Notice(sentence(str(error)), is_refusal=True)


def sentence(text: str) -> str:
    """With a capital and a full stop."""
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."


def failure(error: Exception, what: str = "Python raised") -> Notice:
    """An error that is no fault of the player's, and would show nowhere else."""
    return Notice(f"{what} {type(error).__name__}: {error}", is_refusal=True)


def game_name(progress: Progress) -> str:
    """`Game #42 (Draw 3)`, or what a game with no number is called."""
    name = "the set position" if progress.deal is None else f"Game #{progress.deal}"
    return f"{name} ({rules_in_words(progress.start.rules)})"


def way_back(attempt: Attempt) -> str:
    """The words on a button that returns to a game."""
    progress = attempt.progress
    if attempt.draft:
        return "Back to your layout in Edit"
    name = f"{'the copy of ' if attempt.is_copy else ''}{game_name(progress)}"
    of = f" of {progress.end.count}" if progress.undone else ""
    return f"Back to {name}, move {progress.now.count}{of}"


def move_as_subject(move: Move, position: Position) -> str:
    """A move in words that can stand before a verb."""
    if move.card is None:
        return "drawing" if position.stock else "turning the waste over"
    return move_in_words(move, position)
