"""Which place each built card lies on. A verdict does not depend on that, but a move count does.

A record holds it as each card's *choice* among its own places, counted from 0. The first extra
field is the set of cards whose choice has bit 0 set, the second is for bit 1, and so on.

Where places are pairs of twins, a card that has both to choose from is noted as lying on `EITHER`.
So is a second card that joins it. That is settled only when one twin goes to its foundation.
"""

from ...bitboards.cards import ALL, due_cards, number, size
from ...bitboards.moves import Bitboard, Numbers
from ..kernel.rule_tables import SPACE
from ..kernel.setup import Setup
from ..kernel.store import EXTRA, WIDTH, Store, board_in

CHOICES = EXTRA
EITHER = 2  # as a choice


def put(setup: Setup, store: Store, record: int, card: int, place: int) -> None:
    """Note where a card lies. The place is 0 for a card that is not built."""
    choice = size(setup.rules.places[number(card)] & place - 1) if place else 0
    choice = EITHER if place & place - 1 else choice
    for field in range(record + CHOICES, record + store.counters[WIDTH]):
        store.records[field] = store.records[field] & ~card | card * (choice & 1)
        choice >>= 1


def lay_out(setup: Setup, store: Store, record: int) -> int:
    """Fill `scratch` with what each card in the columns lies on. Returns the free places."""
    bases, built, stock, foundations = board_in(store.records, record)
    cards, covered, shared, columns = ALL & ~stock & ~foundations, 0, 0, 0
    while cards:
        index = number(cards)
        cards &= cards - 1
        if built >> index & 1:
            choice, places = 0, setup.rules.places[index]
            for bit in range(store.counters[WIDTH] - CHOICES):
                choice |= (store.records[record + CHOICES + bit] >> index & 1) << bit
            if choice == EITHER and setup.rules.has_pairs:
                store.scratch[index] = places
                covered, shared = covered | shared & places, shared | places
                continue
            for _ in range(choice):
                places &= places - 1
            under = places & -places
        else:
            under = setup.under[index] or SPACE
        store.scratch[index] = under
        covered |= under
        columns += under >> 52
    return (bases | built) & ~covered | (SPACE if columns < 7 else 0)


def settle(setup: Setup, store: Store, record: int, card: int) -> None:
    """A card goes to its foundation, so one that could lie on either twin lies on the other."""
    if setup.rules.has_pairs:
        carried = setup.rules.takes[number(card)] & store.records[record + CHOICES + 1]
        if carried:
            put(setup, store, record, carried, setup.rules.places[number(carried)] ^ card)


def swaps_between(setup: Setup, records: Numbers, record: int, other: int) -> int:
    """At most how many moves between twins give a record the places of another with its board."""
    if not setup.rules.has_pairs:
        return 0
    unlike = records[record + CHOICES] ^ records[other + CHOICES] | records[other + CHOICES + 1]
    return size(unlike & ~records[record + CHOICES + 1])


def is_in_run(lies_on: Numbers, card: int, place: int) -> bool:
    """Whether a place would move along with a card."""
    while place not in (card, SPACE):
        place = lies_on[number(place)]
    return place == card


def finishes(lies_on: Numbers, board: Bitboard, free: int) -> bool:
    """Whether the game is won: all cards are face up, and can go to the foundations in turn."""
    bases, built, _, foundations = board
    if bases | built | foundations != ALL:
        return False
    while due_cards(foundations) & free:
        index = number(due_cards(foundations) & free)
        foundations |= 1 << index
        free |= lies_on[index]
    return foundations == ALL
