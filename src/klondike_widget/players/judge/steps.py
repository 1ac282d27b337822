"""The steps that are worth a look between one face-down card and the next.

A base is *buried* while face-down cards lie under it. `bitboards` explains the other terms.

The trainer compiles this module as it stands, so it keeps to integers, tuples and arrays.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ...bitboards.cards import (
    ALL,
    KINGS,
    children,
    due_cards,
    number,
    parents,
    placeable,
    safe_cards,
    size,
    top_cards,
    twins,
    uncovered,
)
from ...bitboards.moves import TO_FOUNDATION, Bitboard, after, face_down, stock_reach


class Layout(NamedTuple):
    """What stays the same until the next face-down card turns up."""

    draw_count: int
    buried: int  # the bases that have face-down cards under them
    depth: Sequence[int]  # by a base's bit number: how many
    stock_order: Sequence[int]  # the waste and then the stock, including cards that were played


class State(NamedTuple):
    """The cards that a player sees."""

    board: Bitboard
    waste_size: int  # 0 wherever turning the waste over would leave the same cards in reach


def without_played_cards(layout: Layout, state: State) -> Layout:
    """The layout as it is read once that state is on the table. It serves as a cache's key."""
    stock_order = tuple(card for card in layout.stock_order if card & state.board[2])
    return Layout(layout.draw_count, layout.buried, layout.depth, stock_order)


def turning(layout: Layout, state: State) -> int:
    """The base that has just left a face-down card, which is yet to be seen, or else 0."""
    return layout.buried & ~state.board[0]


def is_sure_win(layout: Layout, state: State) -> bool:
    """Whether nothing lies on a face-down card, and no stock card can be out of reach."""
    is_open = size(face_down(state.board)) == size(turning(layout, state))
    return is_open and (layout.draw_count == 1 or size(state.board[2]) <= 1)


def within_reach(layout: Layout, state: State) -> int:
    """The stock cards that draws can bring to the top of the waste."""
    stock, waste_size = state.board[2], state.waste_size
    if layout.draw_count == 1:
        return stock
    this_pass, next_pass = stock_reach(layout.stock_order, stock, waste_size, layout.draw_count)
    return this_pass | next_pass


def state_of(layout: Layout, board: Bitboard, waste_size: int) -> State:
    """The state once the safe cards are up, but for any that would turn a card or shift others."""
    while True:
        bases, built, stock, foundations = board
        at_hand = (bases & ~layout.buried | built) & uncovered(bases, built)
        if layout.draw_count == 1:
            at_hand |= stock
        safe = at_hand & due_cards(foundations) & safe_cards(foundations)
        if not safe:
            is_in_step = waste_size % layout.draw_count == 0 or waste_size == size(stock)
            return State(board, 0 if is_in_step else waste_size)
        board = after(board, safe & -safe | TO_FOUNDATION, 0)


def state_after(layout: Layout, state: State, step: int) -> State:
    """The state after a step, and the draws that it needs."""
    stock, waste_size = state.board[2], state.waste_size
    if step & stock and layout.draw_count > 1:
        waste_size = 0
        for card in layout.stock_order:
            if card & step:
                break
            waste_size += size(card & stock)
    return state_of(layout, after(state.board, step, 0), waste_size)


def turned(layout: Layout, state: State, card: int) -> tuple[Layout, State]:
    """What a player sees once the card that is turning up, if any, proves to be this one."""
    left = turning(layout, state)
    if not left:
        return layout, state
    bases, built, stock, foundations = state.board
    under = layout.depth[number(left)] - 1
    if card & KINGS and not under:
        built |= card
    else:
        bases |= card
    buried = layout.buried ^ left | (card if under else 0)
    depth = replaced(layout.depth, number(card), under)
    layout = Layout(layout.draw_count, buried, depth, layout.stock_order)
    return layout, state_of(layout, (bases, built, stock, foundations), state.waste_size)


def replaced(numbers: Sequence[int], index: int, value: int) -> Sequence[int]:
    """A copy with one number changed."""
    return (*numbers[:index], value, *numbers[index + 1 :])


def useful_steps(layout: Layout, state: State, passed_up: int, passed_down: int) -> tuple[int, int]:
    """The cards to try on their foundations, and those to try in the columns.

    A step is tried only if it helps to move a buried base or, in Draw 3, a stock card. Any other
    step can be played just as well after the next card has turned up, so no plan is lost.

    `passed_up` and `passed_down` are the buried bases that could have moved earlier on this way.
    The search has a shorter plan for each of those moves already, so no step is tried for them.
    """
    bases, built, stock, foundations = state.board
    reach, free = within_reach(layout, state), uncovered(bases, built)
    may_rise = due_cards(foundations) & ((bases | built) & free | reach)
    safe = may_rise & layout.buried & safe_cards(foundations)
    if safe:
        return safe & -safe, 0
    fits = placeable(bases, built)
    returnable = foundations & ~safe_cards(foundations)
    spare, bare = stock | returnable, bases & ~layout.buried
    hopeless = _higher_in_suit(face_down(state.board) | layout.buried)

    # Work back from the cards that should move to those that must move first.
    aims = layout.buried | (reach if layout.draw_count > 1 else 0)
    up, down, before = aims & ~passed_up & ~hopeless, aims & ~passed_down, (0, 0)
    while (up, down) != before:
        before = up, down
        waiting, covered = down & ~fits, up & (bases | built) & ~free
        down |= (parents(waiting) | twins(covered)) & spare | (down & foundations) << 4 & returnable
        up |= (twins(waiting) | children(covered)) & built
        if waiting & KINGS:
            up, down = up | bare | built & KINGS, down | bare
        up &= ~hopeless
        up |= _lower_in_suit(up) & ~foundations
    return up & may_rise, down & fits & (bases | reach | returnable & top_cards(foundations))


def _higher_in_suit(cards: int) -> int:
    for shift in (4, 8, 16, 32):
        cards |= (cards & ALL >> shift) << shift
    return cards << 4 & ALL


def _lower_in_suit(cards: int) -> int:
    for shift in (4, 8, 16, 32):
        cards |= cards >> shift
    return cards >> 4
