"""The game that a search is about: its rules, its start, and where the hidden cards lie.

A face-up card in a column is *built* if it lies on a place that the rules allow it. Otherwise it
is a *base*, and still lies where it was dealt. So a King alone in its column counts as built.
"""

from array import array
from typing import NamedTuple

from ...bitboards.cards import BIT, card_set, number
from ...bitboards.moves import Bitboard, Numbers, zeros
from ...engine import Position, Rules
from .rule_tables import RuleTables, tabulate

NO_LIMIT = 63
"""More passes than any win needs, since no stock card takes more than one new pass to reach."""

_NUMBER = {card: number(bit) for card, bit in BIT.items()}


class Setup(NamedTuple):
    """All that stays the same during a search. Tables are indexed by a card's `number`."""

    rules: RuleTables
    start: Bitboard
    waste_size: int  # how many cards of `stock_order` start in the waste
    passes_left: int  # after the one in play
    stock_order: Numbers  # the waste and then the stock, in the order of drawing
    free: int  # stock cards that need no draws, and are left out of `stock_order`
    drawn_before: Numbers  # for each stock card, the cards before it in `stock_order`
    under: Numbers  # for each base and face-down card, the card that it lies on, or 0
    count_under: Numbers  # likewise, how many cards lie under it
    bottoms: int  # the first card of each column
    # If either of these is set, `any_rules` takes it for the goal, in place of a win.
    goal_cards: int = 0  # to turn up any one of these face-down cards
    goal_count: int = 0  # to leave fewer than this many face down


def read_position(position: Position, stricter: Rules | None = None) -> Setup:
    """The setup of a position, with no free cards.

    Under `stricter` rules, a card on a place that they forbid is a base, as if dealt there.
    """
    rules = tabulate(stricter or position.rules)
    drawn_before, under, count_under = zeros(52), zeros(52), zeros(52)
    bases = built = bottoms = stock = 0
    for column in position.columns:
        pile = [_NUMBER[card] for card in column.face_down + column.face_up]
        while len(pile) > len(column.face_down) + 1 and rules.takes[pile[-2]] >> pile[-1] & 1:
            built |= 1 << pile.pop()
        lower = 0
        for count, index in enumerate(pile):
            under[index], count_under[index], lower = lower, count, 1 << index
        bases |= lower
        bottoms |= 1 << pile[0] if pile else 0
    cards = position.waste + position.stock
    order = array("q", [BIT[card] for card in cards])
    for card in cards:
        drawn_before[_NUMBER[card]] = stock
        stock |= BIT[card]
    in_spaces = bases & bottoms & rules.space_takes
    start = bases ^ in_spaces, built | in_spaces, stock, card_set(sum(position.foundations, ()))
    passes = position.rules.passes
    passes_left = NO_LIMIT if passes is None else passes - position.pass_number
    return Setup(
        rules,
        start,
        waste_size=len(position.waste),
        passes_left=passes_left if passes_left < len(order) else NO_LIMIT,
        stock_order=order,
        free=0,
        drawn_before=drawn_before,
        under=under,
        count_under=count_under,
        bottoms=bottoms,
    )


def has_free_stock(setup: Setup) -> bool:
    """Whether draws can bring up any stock card at any time, as in Draw 1 with passes to spare."""
    return setup.rules.draw_count == 1 and setup.passes_left == NO_LIMIT


def real_game(setup: Setup) -> Setup:
    """The same game, with its stock cards marked as free if they are."""
    return easier_game(setup, 0) if has_free_stock(setup) else setup


def easier_game(setup: Setup, ordered: int) -> Setup:
    """The game in which only the first `ordered` stock cards need draws, and the rest are free.

    Each stock card played changes which others can be reached, and a proof of a loss must go
    through all those orders. Yet most games are lost in the columns, or by the first few stock
    cards, which are the hardest to reach. So an easier game is often much quicker to prove lost.

    Under any rules, a line that wins the real game wins this one too: whether a card is within
    reach never depends on the cards after it, except for the last card, which always is.
    """
    order = setup.stock_order[:ordered]
    free, waste_size = setup.start[2] ^ sum(order), min(setup.waste_size, len(order))
    return setup._replace(stock_order=order, free=free, waste_size=waste_size)
