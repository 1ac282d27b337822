"""The rules of Klondike, in the standard library alone. Start reading at `position.py`."""

from .cards import DECK, SUITS, Card
from .errors import IllegalMoveError, NotationError
from .moves import DRAW, Move
from .piles import Column
from .position import Position
from .rules import Rules

__all__ = [
    "DECK",
    "DRAW",
    "SUITS",
    "Card",
    "Column",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Position",
    "Rules",
]
