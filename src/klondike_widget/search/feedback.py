"""What a student is told about an answer."""

from dataclasses import dataclass
from html import escape

from ..engine import Position
from ..pictures import position_picture


@dataclass(frozen=True, repr=False)
class Feedback:
    """What a check found. It is true if the answer passed.

    Attributes:
        message: The finding, in a sentence.
        position: Where the answer went wrong, or None. A notebook draws it.
    """

    _passed: bool
    message: str
    position: Position | None = None

    def __bool__(self) -> bool:
        return self._passed

    def __repr__(self) -> str:
        return f"{self.message}\n{self.position}" if self.position else self.message

    def _repr_html_(self) -> str:
        picture = position_picture(self.position, show_hidden=True) if self.position else ""
        return f'<p style="white-space:pre-wrap">{escape(self.message)}</p>{picture}'
