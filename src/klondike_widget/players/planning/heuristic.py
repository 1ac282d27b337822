"""A rule of thumb for what each step is worth, from the cards that a player can see.

Numba compiles this module as it stands, so it keeps to integers and tuples.
"""

from typing import NamedTuple

from ...bitboards.cards import (
    KINGS,
    children,
    due_cards,
    empty_columns,
    number,
    parents,
    placeable,
    safe_cards,
    size,
    top_cards,
    twins,
    uncovered,
)
from ...bitboards.moves import Bitboard, face_down
from .weights import Weights


class Outlook(NamedTuple):
    """Sets of cards that say what is possible now, and what would help.

    A base is *buried* if it has face-down cards under it. A *lead* is a card whose move brings a
    buried base nearer to moving.
    """

    unseen: int
    fits: int  # some column would take them
    due: int  # their foundations would
    spare: int  # in the stock, or ready to be taken back
    near: int  # a buried base could move onto them
    mid: int  # a spare `near` card could move onto them
    far: int  # the same, by a longer chain
    column_leads: int  # those three, and cards that help to empty a column or uncover a due card
    vacating: int  # they hold a place that their twins need
    foundation_leads: int  # a buried base, a card in the way of one, or a lower card of its suit
    kings_waiting: int


def outlook_on(board: Bitboard, buried: int, take_back: bool) -> Outlook:
    """Work back from the buried bases to the cards that would let them move."""
    bases, built, stock, foundations = board
    fits, due = placeable(bases, built), due_cards(foundations)
    spare = stock | (top_cards(foundations) if take_back else 0)
    stranded = spare & ~fits
    near = parents(buried & ~fits)
    mid = parents(near & stranded)
    far = _chains_to(mid & stranded, stranded)
    wanted = (buried | (near | mid | far) & spare) & ~fits
    lone_bases = bases & ~buried & ~KINGS if wanted & KINGS else 0
    vacating = built & twins(wanted) & ~KINGS
    sent = lower = buried | vacating | lone_bases
    while lower:
        lower = lower >> 4 & (bases | built | stock) & ~sent
        sent |= lower
    covered = sent & due & (bases | built) & ~uncovered(bases, built)
    aside = _chains_to(lone_bases & ~fits, stranded) | twins(covered)
    aside |= _chains_to(twins(covered) & stranded, stranded)
    unseen, to_column, kings = face_down(board), near | mid | far | aside, wanted & KINGS
    return Outlook(unseen, fits, due, spare, near, mid, far, to_column, vacating, sent, kings)


def _chains_to(cards: int, links: int) -> int:
    """The parents of these cards, the parents of any `links` among those, and so on."""
    chain = 0
    while cards:
        cards = parents(cards)
        chain |= cards
        cards &= links
    return chain


def worth_of_leaving(cards_under: int, outlook: Outlook, weights: Weights) -> int:
    """The points for a base that moves, wherever it goes."""
    if cards_under:
        last = weights.turns_up_last if cards_under == 1 else 0
        return weights.turns_up + weights.per_card_under * cards_under + last
    if outlook.kings_waiting:
        return weights.empties_for_king
    if KINGS & outlook.unseen & ~outlook.fits:
        return weights.empties_for_unseen_king
    return weights.empties


def worth_to_foundation(
    card: int, board: Bitboard, buried: int, outlook: Outlook, weights: Weights
) -> int:
    """The points for a card that goes to its foundation."""
    _, _, stock, foundations = board
    worth = weights.foundation_from_stock if card & stock else weights.foundation
    if card & safe_cards(foundations):
        worth += weights.foundation_safe
    else:
        waiting = children(card) & ~outlook.due
        worth += weights.foundation_per_unseen_child * size(waiting & outlook.unseen)
        worth += weights.foundation_per_waiting_child * size(waiting & (buried | stock))
        worth += weights.foundation_per_card_ahead * size(card - 1 & ~foundations)
    if card << 4 & outlook.unseen:
        worth += weights.foundation_next_unseen
    if card << 4 & buried:
        worth += weights.foundation_near
    elif card << 4 & outlook.foundation_leads:
        worth += weights.foundation_far
    if card & outlook.vacating:
        worth += weights.foundation_vacates
    return worth


def worth_to_column(
    card: int, board: Bitboard, buried: int, outlook: Outlook, weights: Weights
) -> int:
    """The points for a card that goes to a column."""
    bases, built, stock, foundations = board
    rank = number(card) >> 2
    worth = weights.column_per_rank * rank
    if not card & bases:
        worth = weights.stock_per_rank * rank
        worth += weights.column_from_stock if card & stock else weights.take_back
        if card & outlook.near:
            worth += weights.column_near
        elif card & outlook.mid:
            worth += weights.column_mid
        elif card & outlook.far:
            worth += weights.column_far
        elif card & outlook.column_leads:
            worth += weights.column_aside
        waiting = children(card) & ~outlook.fits
        worth += weights.per_unseen_child * size(waiting & outlook.unseen)
        worth += weights.per_stock_child * size(waiting & stock)
    if card & KINGS:
        rivals = size(KINGS & (outlook.unseen | buried) & ~card) + 1 - empty_columns(bases, built)
        return worth + weights.per_rival_king * max(rivals, 0)
    if card & outlook.due:
        worth += weights.could_go_up
    twin, places = twins(card), parents(card)
    if size(places & (bases | built)) < 2:  # its twin will have no place
        if places & (bases | built) & outlook.due:
            worth += weights.covers_due
        if twin & (outlook.unseen | buried):
            worth += weights.blocks_buried if twin & buried else weights.blocks_unseen
            if places & (stock | foundations):
                worth += weights.blocks_for_now
        elif twin & stock:
            worth += weights.blocks_stock
    return worth


def worth_of_reach(
    board: Bitboard, reach: int, was_playable: int, outlook: Outlook, weights: Weights
) -> int:
    """The points for a step from the waste, which leads to `board` and changes the `reach`."""
    bases, built, _, foundations = board
    due, fitting = reach & due_cards(foundations), reach & placeable(bases, built)
    worth = weights.per_in_reach * size(reach) + weights.per_playable * size(due | fitting)
    worth += weights.per_playable_lost * size(was_playable & ~reach)
    if due & outlook.foundation_leads or fitting & (outlook.near | outlook.mid):
        worth += weights.brings_lead
    return worth
