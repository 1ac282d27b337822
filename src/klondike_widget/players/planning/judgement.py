"""A rule of thumb for what each step is worth, from the cards that a player can see.

Numba compiles this module as it stands, so it keeps to integers and tuples.
"""

from typing import NamedTuple

from ...bitboards.cards import (
    KINGS,
    above,
    below,
    due_cards,
    empty_columns,
    placeable,
    safe_cards,
    size,
    twins,
    uncovered,
)
from ...bitboards.moves import Bitboard, face_down
from .weights import Weights


class Outlook(NamedTuple):
    """Sets of cards that say what is possible now, and what would help."""

    unseen: int
    fits: int  # some column would take them
    due: int  # their foundations would
    spare: int  # in the stock, or ready to be taken back
    near: int  # a buried base could move onto them
    mid: int  # a spare `near` card could
    far: int  # the same, by a longer chain
    leads: int  # all three, and those that help to empty a column or to uncover a due card
    vacating: int  # they hold a place that their twins need
    rising: int  # their going up leads to a buried base, directly or through their suit
    kings_waiting: int


def outlook_on(board: Bitboard, buried: int, take_back: bool) -> Outlook:
    """Work back from the buried bases to the cards that would let them move."""
    bases, built, stock, home = board
    fits, due = placeable(bases, built), due_cards(home)
    spare = stock | (home & ~(home >> 4) if take_back else 0)
    stranded = spare & ~fits
    near = _parents(buried & ~fits)
    mid = _parents(near & stranded)
    far = _chains_to(mid & stranded, stranded)
    wanted = (buried | (near | mid | far) & spare) & ~fits
    bare = bases & ~buried & ~KINGS if wanted & KINGS else 0
    vacating = built & twins(wanted) & ~KINGS
    rising = lower = buried | vacating | bare
    while lower:
        lower = lower >> 4 & (bases | built | stock) & ~rising
        rising |= lower
    covered = rising & due & (bases | built) & ~uncovered(bases, built)
    aside = _chains_to(bare & ~fits, stranded) | twins(covered)
    aside |= _chains_to(twins(covered) & stranded, stranded)
    unseen, leads, kings = face_down(board), near | mid | far | aside, wanted & KINGS
    return Outlook(unseen, fits, due, spare, near, mid, far, leads, vacating, rising, kings)


def _parents(cards: int) -> int:
    """All the cards that any of these can be built on."""
    return above(cards | twins(cards))


def _children(cards: int) -> int:
    """All the cards that can be built on any of these."""
    return below(cards | twins(cards))


def _chains_to(cards: int, links: int) -> int:
    chain = 0
    while cards:
        cards = _parents(cards)
        chain |= cards
        cards &= links
    return chain


def worth_of_leaving(cards_under: int, outlook: Outlook, weights: Weights) -> int:
    """For a base, wherever it goes."""
    if cards_under:
        last = weights.turns_up_last if cards_under == 1 else 0
        return weights.turns_up + weights.per_card_under * cards_under + last
    if outlook.kings_waiting:
        return weights.empties_for_king
    if KINGS & outlook.unseen & ~outlook.fits:
        return weights.empties_for_unseen_king
    return weights.empties


def worth_up(card: int, board: Bitboard, buried: int, outlook: Outlook, weights: Weights) -> int:
    """For a card that goes to its foundation."""
    _, _, stock, home = board
    worth = weights.up_from_stock if card & stock else weights.up
    if card & safe_cards(home):
        worth += weights.up_safe
    else:
        homeless = _children(card) & ~outlook.due
        worth += weights.up_per_unseen_child * size(homeless & outlook.unseen)
        worth += weights.up_per_waiting_child * size(homeless & (buried | stock))
        worth += weights.up_per_card_ahead * size(card - 1 & ~home)
    if card << 4 & outlook.unseen:
        worth += weights.up_next_unseen
    if card << 4 & buried:
        worth += weights.up_near
    elif card << 4 & outlook.rising:
        worth += weights.up_far
    if card & outlook.vacating:
        worth += weights.up_vacates
    return worth


def worth_down(card: int, board: Bitboard, buried: int, outlook: Outlook, weights: Weights) -> int:
    """For a card that goes to a column."""
    bases, built, stock, home = board
    rank = size(card - 1) >> 2
    worth = weights.down_per_rank * rank
    if not card & bases:
        worth = weights.stock_per_rank * rank
        worth += weights.down_from_stock if card & stock else weights.take_back
        if card & outlook.near:
            worth += weights.down_near
        elif card & outlook.mid:
            worth += weights.down_mid
        elif card & outlook.far:
            worth += weights.down_far
        elif card & outlook.leads:
            worth += weights.down_aside
        homeless = _children(card) & ~outlook.fits
        worth += weights.per_unseen_child * size(homeless & outlook.unseen)
        worth += weights.per_stock_child * size(homeless & stock)
    if card & KINGS:
        rivals = size(KINGS & (outlook.unseen | buried) & ~card) + 1 - empty_columns(bases, built)
        return worth + weights.per_rival_king * max(rivals, 0)
    if card & outlook.due:
        worth += weights.could_go_up
    twin, places = twins(card), _parents(card)
    if size(places & (bases | built)) < 2:  # its twin will have no place
        if places & (bases | built) & outlook.due:
            worth += weights.covers_due
        if twin & (outlook.unseen | buried):
            worth += weights.blocks_buried if twin & buried else weights.blocks_unseen
            if places & (stock | home):
                worth += weights.blocks_for_now
        elif twin & stock:
            worth += weights.blocks_stock
    return worth


def worth_of_reach(
    board: Bitboard, reach: int, was_playable: int, outlook: Outlook, weights: Weights
) -> int:
    """For a step from the waste, which leads to `board` with other cards within `reach`."""
    bases, built, _, home = board
    up, down = reach & due_cards(home), reach & placeable(bases, built)
    worth = weights.per_in_reach * size(reach) + weights.per_playable * size(up | down)
    worth += weights.per_playable_lost * size(was_playable & ~reach)
    if up & outlook.rising or down & (outlook.near | outlook.mid):
        worth += weights.brings_lead
    return worth
