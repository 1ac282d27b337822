"""The generous game, in which a card that moves uses up no place, and can still be built on.

Under any rules, it allows all that the real game does. And a move in it can only help, so playing
it takes no search. A card that never moves in it never moves in the real game.
"""

from typing import TypeAlias

from ...bitboards.cards import ALL, due_cards, number
from ...bitboards.moves import Bitboard, Numbers
from .rule_tables import SPACE
from .setup import Setup

Generous: TypeAlias = tuple[int, int, int, int, int]
"""Five sets of cards:

unmoved      face-up cards that have not moved
exposed      cards that have been uncovered, or played from the stock
outside      stock and foundation cards that will be places once they fit in a column
fits         cards that have a place
foundations  cards that have been on the foundations
"""


def generous_start(setup: Setup, board: Bitboard, played: int) -> Generous:
    """The game before any place is counted, with some stock cards already `played`."""
    bases, built, _, foundations = board
    outside = played | (foundations if setup.rules.take_back else 0)
    return bases | built, played, outside, 0, foundations


def played_out(setup: Setup, lies_on: Numbers, game: Generous, new_places: int) -> Generous:
    """The generous game with some new places, once all that can move in its columns has."""
    unmoved, exposed, outside, fits, foundations = game
    while True:
        fits |= setup.rules.space_takes if new_places & SPACE else 0
        new_places &= ALL
        exposed |= new_places
        while new_places:
            fits |= setup.rules.takes[number(new_places)]
            new_places &= new_places - 1
        due = due_cards(foundations) & exposed
        foundations |= due
        moving, new_places = unmoved & (fits | foundations), outside & fits
        if not due | moving | new_places:
            return unmoved, exposed, outside, fits, foundations
        unmoved, outside = unmoved ^ moving, outside ^ new_places
        while moving:
            under = lies_on[number(moving)]
            unmoved |= under & ALL & ~exposed  # it may have turned up
            new_places |= under
            moving &= moving - 1
