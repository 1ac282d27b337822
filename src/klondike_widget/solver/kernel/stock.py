"""Which stock cards draws can reach, under any draw count and passes.

No search here tries a draw as a move. One move plays any card that draws would bring up (the "K+"
idea of Bjarnason, Fern and Tadepalli), since draws and other moves can be made in either order.

The waste and the stock keep one order, so a draw only changes how many of their cards are in the
waste. `stock` is the set of the cards in both.
"""

from ...bitboards.cards import number, size
from ...bitboards.moves import stock_reach
from .setup import NO_LIMIT, Setup

NEVER = 1 << 30
"""As a count of draws or moves: it cannot be done."""


def reach_by_pass(setup: Setup, stock: int, waste_size: int) -> tuple[int, int]:
    """The cards that draws bring to the top of the waste in this pass, and those in the next."""
    return stock_reach(setup.stock_order, stock, waste_size, setup.rules.draw_count)


def within_reach(setup: Setup, stock: int, waste_size: int, passes_left: int) -> int:
    """The cards that can be played without using up one of a limited number of passes."""
    this_pass, next_pass = stock_reach(setup.stock_order, stock, waste_size, setup.rules.draw_count)
    return this_pass | next_pass if passes_left == NO_LIMIT else this_pass


def waste_size_after(setup: Setup, stock: int, card: int) -> int:
    """How many cards are left in the waste when this one is played from it."""
    return size(stock & setup.drawn_before[number(card)])


def draws_between(
    setup: Setup, stock: int, start: int, end: int, passes_left: int
) -> tuple[int, int]:
    """The fewest draws that take the waste from one size to another, and the passes left then.

    The draws are `NEVER` if none do. Turning the waste over counts as a draw.
    """
    length, draw_count = size(stock), setup.rules.draw_count
    if end >= start and (end == length or (end - start) % draw_count == 0):
        return (end - start + draw_count - 1) // draw_count, passes_left
    if passes_left and end % draw_count == 0:
        draws = (length - start + draw_count - 1) // draw_count + 1 + end // draw_count
        return draws, passes_left if passes_left == NO_LIMIT else passes_left - 1
    return NEVER, passes_left
