"""The values that a session holds: a game as played on a board, and the menu's choices."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from ..engine import Position
from ..engine.errors import quoted
from ..engine.scoring import Scoring
from ..progress import Progress
from .editor.draft import Draft

AIDS = ("undo", "hints", "coach", "peeking", "script", "shown", "pasted", "chance", "edited")
"""The kinds of help that a result owns up to."""
LEVELS = ("easy", "medium", "hard")


class Challenge(NamedTuple):
    """The result of the friend who sent a link. A game that came with moves made has no time."""

    moves: int
    seconds: int | None = None
    aids: tuple[str, ...] = ()


class Attempt(NamedTuple):
    """A go at some cards, on a board.

    Attributes:
        name: The name of its row in the record. Two lines of one go share it.
        day: The day whose deal it is.
        origin: The key of the game that it took the place of, which is the way back.
        role: Set if it only stands in for its origin, which then stays on the table. It is "shown"
            for a demonstration, "copy" once the player has played on from one, and "guest" for a
            cell's deal, until its first move.
        draft: The layout, in Edit. `progress` then starts from the last layout that was legal.
        is_guarded: Whether the next move sets any undone moves aside, rather than dropping them.
            It does if a button went back through them, or if they were played in another tab.
    """

    progress: Progress
    name: str
    seconds: float = 0.0
    challenge: Challenge | None = None
    day: str | None = None
    is_edited: bool = False
    origin: str | None = None
    role: Literal["shown", "copy", "guest"] | None = None
    draft: Draft | None = None
    is_guarded: bool = False

    @property
    def is_copy(self) -> bool:
        """Whether it began as a demonstration."""
        return self.role in ("shown", "copy")

    @property
    def counts(self) -> bool:
        """Whether it belongs in the record."""
        return not (self.is_edited or self.is_copy)

    @property
    def is_unfinished(self) -> bool:
        """Whether the player would lose moves or a layout if it were thrown away."""
        has_layout = len(self.draft.layouts) > 1 if self.draft else self.is_edited
        is_over = self.progress.is_won or self.role == "shown"
        return bool(self.progress.end.count or has_layout) and not is_over

    @property
    def is_timed(self) -> bool:
        """Nobody knows how long the moves took that a game came with."""
        return not (self.is_copy or self.draft or "pasted" in self.progress.aids)

    def is_go_at(self, start: Position) -> bool:
        """Whether it can serve a player who asks for these cards."""
        return self.progress.start == start and self.counts


def digest(text: str) -> str:
    """A short name for a text."""
    return sha256(text.encode(errors="replace")).hexdigest()[:10]


@dataclass(frozen=True)
class Options:
    """The choices in the menu that are not rules."""

    coach: bool = False
    winnable: bool = False
    level: str | None = None
    autoplay: bool = False
    scoring: Scoring | None = "standard"
    show_clock: bool = True
    four_colour: bool = False
    left_handed: bool = False
    show_hidden: bool = False
    sound: bool = False
    card_back: str = "blue"
    felt: str = "green"
    classic_layout: bool = False
    show_chance: bool = False
    unknown: Mapping[str, object] = field(default_factory=dict)
    """Choices that a later release saved. They do nothing here, and are saved again."""

    @property
    def choices(self) -> dict[str, Any]:
        """Each option's value, by name."""
        return {name: value for name, value in vars(self).items() if name != "unknown"}

    def with_choice(self, name: str, value: Any) -> Options:
        """With one choice changed. Raises `ValueError` if the menu has no such choice.

        Only winnable games have a level, so choosing one turns `winnable` on, and turning
        `winnable` off clears it.
        """
        if name not in self.choices:
            raise ValueError(f"there is no option {quoted(name)}")
        allowed = _ALLOWED.get(name, (False, True))
        if not any(type(value) is type(choice) and value == choice for choice in allowed):
            raise ValueError(f"{name} is one of {allowed}, not {quoted(value)}")
        options = replace(self, **{name: value})
        if name == "level" and value:
            return replace(options, winnable=True)
        return options if options.winnable else replace(options, level=None)

    def with_choices(self, choices: Mapping[str, Any]) -> Options:
        """With several changed. `winnable` comes last, so that False outranks a level."""
        options = self
        for name in sorted(choices, key=lambda name: name == "winnable"):
            options = options.with_choice(name, choices[name])
        return options


_ALLOWED: dict[str, tuple[object, ...]] = {
    "scoring": ("standard", "vegas", None),
    "level": (*LEVELS, None),
    "card_back": ("blue", "red", "green"),
    "felt": ("green", "blue", "red"),
}
