"""What a player can do: send a card somewhere, or click the stock."""

from __future__ import annotations

from dataclasses import dataclass
from functools import total_ordering
from typing import Final, Literal, TypeAlias

from .cards import DECK, Card
from .errors import quoted, whole_number

COLUMNS = range(1, 8)
FOUNDATION: Final = "F"

Destination: TypeAlias = int | Literal["F"]


@total_ordering
@dataclass(frozen=True, eq=False, init=False, repr=False)
class Move:
    """A card's move, or a draw. Wherever a move is asked for, its text will do.

    `"7H>3"` moves the 7♥ to column 3, with any cards that lie on it. `"AS>F"` moves the A♠ to its
    foundation. `"draw"` is a click on the stock.

    Attributes:
        card: The card that moves, or None for a draw.
        to: A column from 1 to 7, `"F"` for the foundation, or None for a draw.

    Example:
        >>> move = Move.parse("10H>3")
        >>> move.card, move.to, move.is_draw
        (Card.parse('10H'), 3, False)
    """

    card: Card | None
    to: Destination | None

    def __new__(cls, card: Card | None, to: Destination | None) -> Move:
        if card is None and to is None:
            return DRAW
        if not isinstance(card, Card):
            raise ValueError(f"a move needs a Card, not {quoted(card)}; Move.parse reads text")
        if (whole_number(to) not in COLUMNS and to != FOUNDATION) or to is None:
            raise ValueError(f"a card goes to a column from 1 to 7 or to 'F', not {quoted(to)}")
        return MOVES[card][to]

    @staticmethod
    def parse(text: str | Move) -> Move:
        """Read a move: `7H>3`, `AS>F` or `draw`. A `Move` stands for itself."""
        if isinstance(text, Move):
            return text
        from ..formats.paste.moves import parse_move

        return parse_move(text)

    @property
    def is_draw(self) -> bool:
        """Whether this is the click on the stock."""
        return self.card is None

    def __str__(self) -> str:
        return "draw" if self.is_draw else f"{self.card}>{self.to}"

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"

    def __lt__(self, other: Move) -> bool:
        return str(self) < str(other) if isinstance(other, Move) else NotImplemented

    def __reduce__(self) -> tuple[type[Move], tuple[Card | None, Destination | None]]:
        return Move, (self.card, self.to)


def _make_move(card: Card | None, to: Destination | None) -> Move:
    move = object.__new__(Move)
    vars(move).update(card=card, to=to)
    return move


_DESTINATIONS: dict[str, Destination] = {"F": FOUNDATION, **{str(n): n for n in COLUMNS}}

DRAW = _make_move(None, None)
MOVES = {card: {to: _make_move(card, to) for to in _DESTINATIONS.values()} for card in DECK}
"""Every card's moves, by destination."""
