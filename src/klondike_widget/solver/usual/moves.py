"""The moves that the search tries. Every one that it leaves out has its reason here.

Where cards may be taken back, sending a built card to its foundation can be undone, so the search
keeps as many cards there as it can. A move may then first *fetch* cards to the columns, to make
the place that it needs: from the foundations, and from among the free cards of the stock.

Nothing is lost by fetching only on need. Say that board A *dominates* board B if they have the
same bases, A has built no card that B has not, and A's stock has all of B's. Then A can become B
by fetching, highest card first, since each card finds the place that it has in B. And whatever
move B makes, A either still dominates the result or can make the same move, fetching only cards
that B has built. So the search follows any winning line with boards that dominate it.

No shortcut looks at the move before, so a position need never be searched twice.

All this is proved for the usual columns (alternating colours, Kings in spaces), with any draw count
and passes. A shortcut that needs take-backs checks that they are allowed.
"""

from ...bitboards.cards import (
    ALL,
    KINGS,
    above,
    below,
    due_cards,
    empty_columns,
    number,
    outnumbering,
    placeable,
    safe_cards,
    size,
    twins,
    uncovered,
)
from ...bitboards.moves import TO_FOUNDATION, Bitboard, after
from ..kernel.deciding import due_past
from ..kernel.setup import Setup

NO_COLUMN = ALL + 1


def stepped(setup: Setup, board: Bitboard, step: int) -> Bitboard:
    """The board after a step, with the card that it turns up."""
    base = step & board[0]
    return after(board, step, setup.under[number(base)] if base else 0)


def forced_card(setup: Setup, board: Bitboard) -> int:
    """A card that can go to its foundation at no risk, or 0."""
    bases, built, stock, foundations = board
    # Playing a stock card can put others out of reach, unless it is a free one.
    free_stock = stock & setup.free
    cards = due_cards(foundations) & (bases | built | free_stock)
    if cards:
        cards &= uncovered(bases, built) | free_stock
    if cards:
        # Any built card may go if it can be taken back, as it leaves a place to come back to.
        cards &= safe_cards(foundations) | (built if setup.rules.take_back else 0)
    return cards & -cards


def fetchable(setup: Setup, board: Bitboard) -> int:
    """The cards that the rules let come to the columns at any time, if there is a place."""
    _, _, stock, foundations = board
    return (foundations if setup.rules.take_back else 0) | stock & setup.free


def candidates(setup: Setup, board: Bitboard, reach: int) -> tuple[int, int]:
    """The cards to try on the foundations, and those to try in the columns."""
    bases, built, stock, foundations = board
    spare = fetchable(setup, board)
    # Fetching helps only where a chain of spare cards leads down from a free place.
    fits = new_fits = placeable(bases, built)
    while new_fits & spare:
        new_fits &= spare
        new_fits = below(new_fits | twins(new_fits)) & ~fits
        fits |= new_fits

    due = due_past(foundations, stock & setup.free)
    playable = (bases | built) & uncovered(bases, built) | reach
    # A covered card is freed by fetching its twin, to carry what lies on it.
    to_foundation = due & (playable | (bases | built) & twins(fits & spare))
    to_column = fits & (bases | reach)

    if setup.rules.take_back:
        # A card that can go to its foundation can come back from there to any place it has now.
        to_column &= ~(due_cards(foundations) & playable)
    # A column's last base gains nothing by moving, but for the empty column. That can wait until
    # there are more Kings that could use one than there are empty columns.
    kings = KINGS & (bases & ~setup.bottoms | stock | spare)
    if size(kings) <= empty_columns(bases, built):
        to_column &= ~setup.bottoms
    # A King at the bottom of a column gains nothing in another.
    return to_foundation, to_column & ~(KINGS & setup.bottoms)


def lacking(board: Bitboard, step: int, fetched: int) -> int:
    """What stands in a move's way once some cards are fetched: 0, `NO_COLUMN`, or a pair of twins.

    The move is imagined as made. If that leaves a pair with more cards on it than it can carry,
    one of the pair must be fetched, which may in turn overload a higher pair.
    """
    bases, built, _, _ = board
    leaving = step & ALL if step & TO_FOUNDATION else 0
    # Fetching comes first, so it cannot use the place or the column that the card leaves behind.
    carried = built | fetched | (0 if leaving else step)
    carriers = (bases | carried) & ~leaving
    if size(bases) + size(carried & KINGS) > 7:
        return NO_COLUMN
    overloaded = outnumbering(above(carried), carriers)
    return (overloaded & -overloaded) * 3
