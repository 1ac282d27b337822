"""Sets of cards as the bits of an integer, and which of them can move.

Twins, the two cards of one rank and colour, can stand in for each other in the columns. A run on
one twin can always hop to the other if that is uncovered, and back. So it is enough to know which
cards are `shown` (face up in the columns) and which of those are `bases` (the first face-up card
of a column): every arrangement of the same sets has the same future.
"""

from collections.abc import Iterable, Iterator

from ..engine import DECK, Card

# Four bits a rank, with twins side by side. The colours change places from rank to rank, so the
# cards that build on a pair of twins are exactly four bits below them.
CARDS = tuple(sorted(DECK, key=lambda card: (card.rank, (card.rank + card.is_red) % 2, card.suit)))
BIT = {card: 1 << number for number, card in enumerate(CARDS)}

ACES = 0xF
TWOS = ACES << 4
KINGS = ACES << 48
EVERY_CARD = (1 << 52) - 1
_FIRST_TWINS = EVERY_CARD // 0b11  # 0101 0101 …
_FIRST_COLOURS = EVERY_CARD // 0b101  # 0011 0011 …


def card_set(cards: Iterable[Card]) -> int:
    """The set of these cards."""
    return sum(map(BIT.__getitem__, cards))


def card_of(bit: int) -> Card:
    """The card in a set of one."""
    return CARDS[bit.bit_length() - 1]


def each(cards: int) -> Iterator[int]:
    """A set's cards, lowest first, each as a set of one."""
    while cards:
        card = cards & -cards
        yield card
        cards ^= card


def with_twins(cards: int) -> int:
    """The cards and their twins."""
    return ((cards | cards >> 1) & _FIRST_TWINS) * 0b11


def building_on(cards: int) -> int:
    """Every card that builds on one of these."""
    return with_twins(cards) >> 4


def uncovered(shown: int, bases: int) -> int:
    """Both twins, wherever more of the two are shown than have a card on them."""
    riders = (shown & ~bases) << 4
    # Each pair of bits becomes a count from 0 to 2. None goes below 0, so none borrows.
    spare = (shown & _FIRST_TWINS) + (shown >> 1 & _FIRST_TWINS)
    spare -= (riders & _FIRST_TWINS) + (riders >> 1 & _FIRST_TWINS)
    return with_twins(spare)


def next_down(shown: int, bases: int) -> int:
    """The cards that some column would take."""
    seventh_base = bases
    for _ in range(6):
        seventh_base &= seventh_base - 1
    return building_on(uncovered(shown, bases)) | (0 if seventh_base else KINGS)


def other_colour(cards: int) -> int:
    """Each card's counterpart of the same rank in the other colour."""
    return (cards & _FIRST_COLOURS) << 2 | cards >> 2 & _FIRST_COLOURS


def next_in_suit(cards: int) -> int:
    """The card that follows each on its foundation."""
    return other_colour(cards) << 4 & EVERY_CARD


def next_up(up: int) -> int:
    """The cards that the foundations need next, when those in `up` are on them."""
    return (next_in_suit(up) | ACES) & ~up


def foundation_tops(up: int) -> int:
    """The top card of each foundation."""
    return up & ~(other_colour(up) >> 4)


def settled(up: int) -> int:
    """The cards that will never be needed in a column, because all that could lie on them is up.

    That is the two cards which build on them, and the two which build on those. An Ace has no
    need of a Two, as it can always go up instead.
    """
    both_up = (up & up >> 1 & _FIRST_TWINS) * 0b11
    return ((both_up & both_up << 4) << 4 | ACES | TWOS) & EVERY_CARD
