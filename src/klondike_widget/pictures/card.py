"""A picture of one card."""

from __future__ import annotations

from ..engine import Card
from ..engine.errors import quoted
from .deck import CARD_HEIGHT, CARD_WIDTH, card_face, document

_RANK_NAMES = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}
_SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def card_picture(card: Card) -> str:
    """The card's face, as SVG text."""
    if not isinstance(card, Card):
        raise TypeError(f"card_picture needs a Card, not {quoted(card)}; Card.parse reads text")
    size = CARD_WIDTH, CARD_HEIGHT
    return document(card_face(card, 0, 0), size=size, pixels=90, title=spoken_name(card))


def spoken_name(card: Card) -> str:
    """The card as a screen reader should say it: `Queen of hearts`."""
    return f"{_RANK_NAMES.get(card.rank, card.rank)} of {_SUIT_NAMES[card.suit]}"
