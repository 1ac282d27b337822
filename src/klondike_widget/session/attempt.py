"""What a session holds, and saves: the game as played on a board, and the menu's choices."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ..engine import Position
from ..engine.errors import quoted
from ..engine.scoring import Scoring
from ..game import Progress
from .history import Records, cards_name

AIDS = ("undo", "hints", "coach", "peeking", "script", "shown", "pasted", "chance")
LEVELS = ("easy", "medium", "hard")


class Challenge(NamedTuple):
    """The result of the friend who sent a link. A game that came with moves made has no time."""

    moves: int
    seconds: int | None = None


class Attempt(NamedTuple):
    """A game on a board. The records know it as `name`, and its cards as `cards`.

    It may be the deal of a `day`. One that `is_edited` counts in no record.
    """

    progress: Progress
    name: str
    cards: str
    seconds: float = 0.0
    challenge: Challenge | None = None
    day: str | None = None
    is_edited: bool = False

    @staticmethod
    def at(progress: Progress, records: Records) -> Attempt:
        """The attempt at a game that is new to the board."""
        return Attempt(progress, records.name_for(progress), cards_name(progress.start))

    def is_go_at(self, start: Position) -> bool:
        """Whether it can serve a player who asks for these cards. An edited one would not count."""
        return self.progress.start == start and not self.is_edited

    @property
    def is_in_progress(self) -> bool:
        """Whether the player would lose something if it were thrown away."""
        return bool(self.progress.end.count) and not self.progress.now.position.is_won

    @property
    def is_timed(self) -> bool:
        """Nobody knows how long the moves took that a game came with."""
        return "pasted" not in self.progress.aids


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


class Saved(NamedTuple):
    """All that outlives a session."""

    attempt: Attempt
    records: Records
    options: Options
