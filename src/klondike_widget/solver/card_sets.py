"""Sets of cards as the bits of one integer, so that a rule is applied to all cards at once.

Each rank has four bits, Aces lowest: clubs, spades, diamonds, hearts. So a card lies beside its
*twin*, the other card of its rank and colour, and the next card of its suit is four bits up.
A single card is a set of one.
"""

from collections.abc import Iterable

from ..engine import DECK, Card

ALL = (1 << 52) - 1
ACES = 0xF
KINGS = ACES << 48
CLUBS = ALL // 0xF
BLACK = CLUBS * 0b0011
RED = CLUBS * 0b1100
FIRST_TWINS = CLUBS * 0b0101

BIT = {card: 1 << 4 * (card.rank - 1) + "CSDH".index(card.suit) for card in DECK}
CARD = {bit: card for card, bit in BIT.items()}


def size(cards: int) -> int:
    """How many cards there are."""
    return cards.bit_count()


def card_set(cards: Iterable[Card]) -> int:
    """The engine's cards as a set."""
    return sum(BIT[card] for card in cards)


def members(cards: int) -> list[int]:
    """The single cards of a set, lowest first."""
    found = []
    while cards:
        found.append(cards & -cards)
        cards &= cards - 1
    return found


def twins(cards: int) -> int:
    """The twin of each card."""
    return (cards & FIRST_TWINS) << 1 | cards >> 1 & FIRST_TWINS


def above(cards: int) -> int:
    """For each card but a King, one of the two cards that it can be built on."""
    return ((cards & BLACK) << 6 | (cards & RED) << 2) & ALL


def below(cards: int) -> int:
    """For each card but an Ace, one of the two cards that can be built on it."""
    return (cards & BLACK) >> 2 | (cards & RED) >> 6


def outnumbering(these: int, those: int) -> int:
    """Both twins of every pair of which `these` has more than `those`."""
    one_to_none = (these | these >> 1) & ~(those | those >> 1)
    two_to_fewer = these & these >> 1 & ~(those & those >> 1)
    return ((one_to_none | two_to_fewer) & FIRST_TWINS) * 3


def suit_of(card: int) -> int:
    """All thirteen cards of a card's suit."""
    return CLUBS << (size(card - 1) & 3)
