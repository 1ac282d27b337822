"""A lower bound on the moves that a position still needs, under any rules.

Each face-down card takes a move to turn up, and each stock card takes a move to play. The draws
are counted in the generous game, where playing each card as early as possible takes the fewest.
"""

from ...bitboards.cards import ALL, due_cards, size
from ...bitboards.moves import Bitboard, Numbers, face_down
from ..kernel.generous import generous_start, played_out
from ..kernel.setup import NO_LIMIT, Setup
from ..kernel.stock import NEVER

_STOCK = 64  # where the stock cards are kept in `scratch`


def quick_bound(setup: Setup, board: Bitboard, waste_size: int) -> int:
    """The bound if this pass through the stock is the last."""
    stock, per_draw = size(board[2]), setup.rules.draw_count
    return size(face_down(board)) + stock + (stock - waste_size + per_draw - 1) // per_draw


def later_draws(
    setup: Setup, scratch: Numbers, board: Bitboard, free: int, waste_size: int, passes_left: int
) -> int:
    """The fewest draws that any win takes after this pass, or `NEVER`."""
    stock, length = board[2], 0
    for card in setup.stock_order:
        scratch[_STOCK + length] = card
        length += 1 if card & stock else 0
    game = played_out(setup, scratch, generous_start(setup, board, 0), free)
    draws, per_draw, draw_count = 0, setup.rules.draw_count, setup.rules.draw_count
    while True:
        drawn = waste_size
        while True:
            card = scratch[_STOCK + waste_size - 1] if waste_size else 0
            unmoved, exposed, outside, fits, foundations = game
            if card & (fits | due_cards(foundations)):
                game = unmoved, exposed | card, outside | card, fits, foundations
                game = played_out(setup, scratch, game, 0)
                waste_size -= 1
            elif drawn < length:
                for _ in range(min(per_draw, length - drawn)):
                    scratch[_STOCK + waste_size] = scratch[_STOCK + drawn]
                    waste_size, drawn = waste_size + 1, drawn + 1
            else:
                break
        if not waste_size:
            return draws if foundations == ALL else NEVER
        if not passes_left or (waste_size == length and draws):
            return NEVER
        # Leaving a card unplayed can bring others up in later passes, so take those one by one.
        draws += 1 + (waste_size + draw_count - 1) // draw_count
        length, waste_size, per_draw = waste_size, 0, 1
        if passes_left != NO_LIMIT:
            passes_left -= 1
