"""The 52 cards."""

from __future__ import annotations

from dataclasses import dataclass
from functools import total_ordering

from .errors import quoted, whole_number

ACE, KING = 1, 13
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))


@total_ordering
@dataclass(frozen=True, eq=False, init=False, repr=False)
class Card:
    """A playing card. In a notebook it shows as a picture.

    Attributes:
        rank: From 1 (Ace) to 13 (King).
        suit: `"C"`, `"D"`, `"H"` or `"S"`.
        is_red: Whether it is a diamond or a heart.

    Example:
        >>> card = Card.parse("th")
        >>> str(card), card.label, card.rank, card.suit, card.is_red
        ('10H', '10♥', 10, 'H', True)
        >>> card == Card(10, "H")
        True
    """

    rank: int
    suit: str
    is_red: bool

    def __new__(cls, rank: int, suit: str) -> Card:
        if suit not in SUITS or (whole_number(rank), suit) not in _CARDS:
            raise ValueError(
                "a card has a rank from 1 to 13 and a suit C, D, H or S, "
                f"not {quoted(rank)} and {quoted(suit)}"
            )
        return _CARDS[rank, suit]  # each card exists once, so comparing and hashing are quick

    @staticmethod
    def parse(text: str | Card) -> Card:
        """Read a card such as `10H`, `TH`, `th` or `10♥`. A `Card` stands for itself."""
        if isinstance(text, Card):
            return text
        from ..formats.own.cards import parse_card

        return parse_card(text)

    def builds_on(self, other: Card) -> bool:
        """Whether this card is one rank below `other`, and of the other colour."""
        return self.rank == other.rank - 1 and self.is_red != other.is_red

    @property
    def label(self) -> str:
        """The card as a player sees it: `10♥`."""
        return RANKS[self.rank - 1] + SUIT_SYMBOLS[self.suit]

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    def __lt__(self, other: Card) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return (self.rank, self.suit) < (other.rank, other.suit)

    def __reduce__(self) -> tuple[type[Card], tuple[int, str]]:
        return Card, (self.rank, self.suit)

    def _repr_svg_(self) -> str:
        from ..pictures import card_picture

        return card_picture(self)


def _print_card(rank: int, suit: str) -> Card:
    card = object.__new__(Card)
    vars(card).update(rank=rank, suit=suit, is_red=suit in "DH")
    return card


DECK = tuple(_print_card(rank, suit) for rank in range(ACE, KING + 1) for suit in SUITS)
"""Every card, rank by rank."""

_CARDS = {(card.rank, card.suit): card for card in DECK}
