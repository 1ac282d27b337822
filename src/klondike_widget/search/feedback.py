"""What a student is told about an answer."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape

from ..engine import Position
from ..pictures import position_picture


class Shown:
    """A message over its position: as text or, in a notebook, as a picture."""

    message: str
    position: Position | None

    def __repr__(self) -> str:
        return f"{self.message}\n{self.position}" if self.position else self.message

    def _repr_html_(self) -> str:
        picture = position_picture(self.position, show_hidden=True) if self.position else ""
        return f'<p style="white-space:pre-wrap">{escape(self.message)}</p>{picture}'


@dataclass(frozen=True, repr=False)
class Feedback(Shown):
    """True if the answer passed. `message` says why, and `position` shows where it went wrong."""

    passed: bool
    message: str
    position: Position | None = None

    def __bool__(self) -> bool:
        return self.passed
