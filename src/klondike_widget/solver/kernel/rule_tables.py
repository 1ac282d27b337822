"""The rules, as tables of card sets that compiled code can read.

A *place* is what a card in a column can lie on: another face-up card, or a space. A table is
indexed by a card's `number`.
"""

from array import array
from functools import lru_cache
from typing import NamedTuple

from ...bitboards.cards import ACES, ALL, CARD, KINGS, card_set, members, size, suit_of
from ...bitboards.moves import Numbers
from ...engine import Rules
from ...engine.rules import cards_taken

SPACE = 1 << 52
SPACES = SPACE * 0b1111111
"""In a set of places, the seven columns' spaces have the bits above the cards'."""


class RuleTables(NamedTuple):
    """What the rules say about each card, and which shortcuts they allow."""

    places: Numbers  # where it may be put
    takes: Numbers  # the cards that may be put on it
    needed_by: Numbers  # it is safe once these cards are on the foundations
    space_takes: int  # the cards that may go to a space
    is_layered: bool  # cards build only one rank down, and spaces take none but Kings
    is_downward: bool  # cards build only on higher ranks, so the build rule has no cycle
    has_twins: bool  # it is layered, and two places that take one card both take the same cards
    has_pairs: bool  # it has twins, and no card builds on more than two
    take_back: bool
    draw_count: int


@lru_cache(maxsize=64)
def tabulate(rules: Rules) -> RuleTables:
    """The tables for these rules."""
    cards, taken = members(ALL), cards_taken(rules)
    takes = {card: card_set(taken[CARD[card]]) for card in cards}
    space_takes = card_set(taken[None])
    places = [
        sum(under for under in cards if takes[under] & card) | (SPACES if card & space_takes else 0)
        for card in cards
    ]
    needed_by = [_needed_by(card, takes) if rules.take_back else takes[card] for card in cards]
    # An Ace that takes no card needs no place: it can go to its foundation instead.
    idle_aces = sum(ace for ace in members(ACES) if not takes[ace])
    drops = {CARD[under].rank - card.rank for under in cards for card in taken[CARD[under]]}
    is_layered, taking = drops <= {1} and not space_takes & ~KINGS, set(takes.values())
    has_twins = is_layered and all(a == b or not a & b for a in taking for b in taking)
    return RuleTables(
        array("q", places),
        array("q", takes.values()),
        array("q", [cards & ~idle_aces for cards in needed_by]),
        space_takes,
        is_layered=is_layered,
        is_downward=all(drop > 0 for drop in drops),
        has_twins=has_twins,
        has_pairs=has_twins and max(size(cards & ALL) for cards in places) == 2,
        take_back=rules.take_back,
        draw_count=rules.draw_count,
    )


def _needed_by(card: int, takes: dict[int, int]) -> int:
    """The cards that it takes, the lower cards of its suit, and so on from each of those.

    No card outside this group can lie on one inside it. So once the whole group is on the
    foundations, a winning line still wins without any move of the group's cards, under any rules.
    """
    group, unvisited = card, [card]
    for member in unvisited:
        more = (takes[member] | suit_of(member) & member - 1) & ~group
        group |= more
        unvisited += members(more)
    return group ^ card
