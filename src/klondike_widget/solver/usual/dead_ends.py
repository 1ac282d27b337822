"""Dead ends: positions that are lost even in a generous game, which takes no search to play.

In the generous game no move does harm. A card that goes to a column uses up no place, one that
leaves can still be built on, and a stock card that has once been within reach stays so. Each set
below only grows, and holds every card that any real line could put in it. So a card that never
leaves its place here never does in the real game, which is then lost.

This is proved for the usual columns, with any draw count and passes, with take-backs or without.
Unlike `kernel/generous.py`, which serves any rules, it allows for the order of the stock.
"""

from ...bitboards.cards import ALL, KINGS, above, below, due_cards, number, outnumbering, size
from ...bitboards.moves import Bitboard
from ..kernel.setup import Setup


def is_dead_end(setup: Setup, board: Bitboard, reach: int, passes_left: int) -> bool:
    """Whether some face-down or stock card is stuck for ever. `reach` can be played next."""
    bases, built, stock, foundations = board
    face_up = in_columns = bases | built
    reached, sent, moved = reach | stock & setup.free, foundations, 0
    bottoms, fitting_kings = setup.bottoms & ~(built | foundations), 0
    bottom_kings = KINGS & bottoms
    while face_up | foundations | moved != ALL:
        # A built card keeps a place taken until it goes to its foundation, and a King a column.
        staying = built & ~sent
        places = outnumbering(in_columns, above(staying))
        if not fitting_kings and size(bottoms & ~moved | staying & KINGS) < 7:
            fitting_kings = KINGS
        fits = below(places) | fitting_kings

        to_foundation = due_cards(sent) & (reached | face_up & places)
        tops = foundations & ~((foundations & ~in_columns) >> 4) if setup.rules.take_back else 0
        to_column = fits & (reached | tops) & ~in_columns
        # A King leaves no column empty by moving from the bottom of one to another.
        leaving = (to_foundation | fits & ~bottom_kings) & (face_up | reached)
        leaving &= ~(built | moved)
        if not to_foundation | to_column | leaving:
            return True

        sent |= to_foundation
        moved |= leaving
        if leaving & stock and stock & ~reached:
            reached |= brought_within_reach(setup, stock, moved, passes_left)
        leaving &= ~stock
        while leaving:
            face_up |= setup.under[number(leaving)]
            leaving &= leaving - 1
        in_columns |= to_column | face_up
    return False


def brought_within_reach(setup: Setup, stock: int, moved: int, passes_left: int) -> int:
    """The stock cards that draws could reach, after any of the `moved` ones were played.

    Draws count off cards from the start of a pass, or from where a card was played. Bit n of
    `counts` says that the present card could be n cards past the end of a draw.
    """
    last_count = setup.rules.draw_count - 1
    every_count = (2 << last_count) - 1
    reached, counts, previous = 0, 1 if passes_left else 0, 0
    for card in setup.stock_order:
        if card & stock:
            if counts == every_count:
                return reached | stock & ~setup.drawn_before[number(card)] | previous
            next_counts = (counts << 1 | counts >> last_count) & every_count
            if next_counts & 1:
                reached |= card
            if card & moved:  # it may be gone already, or be played now and uncover the one before
                next_counts |= counts | 1
                reached |= previous
            counts, previous = next_counts, card
    return reached | previous
