"""Numbered deals. Game #N has the cards of Klondike game N in PySolFC, and always will."""

import random
from collections.abc import Iterator
from typing import SupportsIndex, TypeAlias

from .cards import DECK, Card
from .errors import NotationError, quoted, whole_number
from .piles import Column, Pile

LAST_DEAL = 10**20 - 1
FIRST_TWISTER_DEAL = 32000  # where PySolFC changes its shuffle

DealLike: TypeAlias = SupportsIndex | str


def deal_number(value: object) -> int:
    """Check a deal number, given as a number or as text such as `1234` or `Game #1,234`."""
    if isinstance(value, str):
        from ..formats.own.cards import typed_number

        number = typed_number(value)
    else:
        number = whole_number(value)
    if number is None or not 1 <= number <= LAST_DEAL:
        raise NotationError(
            f"a deal number is a whole number from 1, of at most 20 digits, not {quoted(value)}"
        )
    return number


def random_deal() -> int:
    """A number short enough to read out to a friend."""
    return random.SystemRandom().randrange(1, 10**7)


def secret_deal() -> int:
    """One of too many to look through: in a short range, the cards that show give a deal away."""
    return random.SystemRandom().randint(LAST_DEAL // 10 + 1, LAST_DEAL)


def deal_cards(number: int) -> tuple[tuple[Column, ...], Pile]:
    """The columns and the stock of a deal."""
    deck = _shuffled_deck(number)
    face_down: list[list[Card]] = [[] for _ in range(7)]
    for row in range(6):
        for column in range(6, row, -1):
            face_down[column].append(deck.pop())
    right_to_left = [Column(tuple(cards), (deck.pop(),)) for cards in reversed(face_down)]
    return tuple(reversed(right_to_left)), tuple(reversed(deck))


def _shuffled_deck(number: int) -> list[Card]:
    if number < FIRST_TWISTER_DEAL:
        deck, swaps = list(DECK), _congruential_swaps(number)
    else:
        deck = [card for suit in "CSHD" for card in DECK if card.suit == suit]
        swaps = _twister_swaps(number)
    for i, j in swaps:
        deck[i], deck[j] = deck[j], deck[i]
    return deck


def _congruential_swaps(seed: int) -> Iterator[tuple[int, int]]:
    for i in range(51, 0, -1):
        seed = (seed * 214013 + 2531011) % 2**31
        yield i, (seed >> 16) % (i + 1)


def _twister_swaps(seed: int) -> Iterator[tuple[int, int]]:
    # Python promises that random() stays the same for a seed; shuffle() has no such promise.
    generator = random.Random(seed)
    for i in range(51, 0, -1):
        yield i, int(generator.random() * (i + 1))
