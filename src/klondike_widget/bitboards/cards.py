"""Sets of cards as the bits of one integer, so that a rule is applied to all cards at once.

Each rank has four bits, Aces lowest: clubs, spades, diamonds, hearts. So a card lies beside its
*twin*, the other card of its rank and colour, and the next card of its suit is four bits up.
A single card is a set of one, and `cards & -cards` is the lowest card of a set. The solver and the
players both search in these terms.

A column is its face-down cards, the *base* that lies on them (or on the table), and the *built*
cards on the base. Which of two twins a built card lies on is left out, because moving it across is
always legal and can always be undone. So only counts matter: a pair of twins has a free place when
more of them are face up in the columns than there are cards built on them.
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


def number(cards: int) -> int:
    """The bit number of a set's lowest card, from 0 to 51. Tables are indexed by it."""
    return (cards & -cards).bit_length() - 1


def card_set(cards: Iterable[Card]) -> int:
    """The engine's cards as a set."""
    return sum(map(BIT.__getitem__, cards))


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


def parents(cards: int) -> int:
    """All the cards that any of these can be built on."""
    return above(cards | twins(cards))


def children(cards: int) -> int:
    """All the cards that can be built on any of these."""
    return below(cards | twins(cards))


def outnumbering(these: int, those: int) -> int:
    """Both twins of every pair of which `these` has more than `those`."""
    one_to_none = (these | these >> 1) & ~(those | those >> 1)
    two_to_fewer = these & these >> 1 & ~(those & those >> 1)
    return ((one_to_none | two_to_fewer) & FIRST_TWINS) * 3


def suit_of(card: int) -> int:
    """All thirteen cards of a card's suit."""
    return CLUBS << (number(card) & 3)


def uncovered(bases: int, built: int) -> int:
    """The pairs of twins with a free place. Either twin, if face up, can be the uncovered one."""
    return outnumbering(bases | built, above(built))


def empty_columns(bases: int, built: int) -> int:
    """How many columns are empty. Each base has a column, and so has each King that was moved."""
    return 7 - size(bases | built & KINGS)


def placeable(bases: int, built: int) -> int:
    """The cards that some column would take."""
    return below(uncovered(bases, built)) | (KINGS if empty_columns(bases, built) > 0 else 0)


def due_cards(foundations: int) -> int:
    """The card that each foundation is waiting for."""
    return (foundations << 4 | ACES) & ALL & ~foundations


def top_cards(foundations: int) -> int:
    """The top card of each foundation."""
    return foundations & ~(foundations >> 4)


def safe_cards(foundations: int) -> int:
    """The cards that nothing will ever need in the columns.

    A red 7 is safe once both black 5s and both red 4s are on the foundations. A black 6 can then
    go to its foundation instead of onto the 7, and so can a red 5 that would lie on that 6.
    """
    pairs = foundations & twins(foundations)
    return (above(pairs) << 4 | 0xFF) & ((pairs & ALL >> 12) << 12 | 0xFFF)
