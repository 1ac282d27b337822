"""The moves that the search for the shortest win tries. Each one left out has its reason here.

A move makes *progress* if it turns a card up or plays one from the stock. Any other is a *side*
move. Of all the shortest wins, take one whose side moves come as late as they can. No shortcut
here leaves out a move of that line.
"""

from ...bitboards.cards import ALL, due_cards, number
from ...bitboards.moves import Bitboard, Numbers
from ..kernel.board import is_safe, worth_taking_back
from ..kernel.rule_tables import SPACE
from ..kernel.setup import Setup
from ..kernel.stock import reach_by_pass


def safe_among(setup: Setup, foundations: int, cards: int) -> int:
    """Those of the cards that are due on a foundation, and safe."""
    cards &= due_cards(foundations)
    safe = 0
    while cards:
        safe |= cards & -cards if is_safe(setup, foundations, cards & -cards) else 0
        cards &= cards - 1
    return safe


def stock_to_try(
    setup: Setup, stock: int, foundations: int, waste_size: int, passes_left: int
) -> int:
    """The cards that draws can reach. In Draw 1, drawing past a safe card can only cost moves."""
    this_pass, next_pass = reach_by_pass(setup, stock, waste_size)
    safe = safe_among(setup, foundations, stock) if setup.rules.draw_count == 1 else 0
    if safe & this_pass:
        return this_pass & up_to_first(setup, safe & this_pass)
    return this_pass | (next_pass & up_to_first(setup, safe) if passes_left else 0)


def up_to_first(setup: Setup, cards: int) -> int:
    """The stock cards that are drawn no later than any of these."""
    early = ALL
    while cards:
        early &= setup.drawn_before[number(cards)] | cards & -cards
        cards &= cards - 1
    return early


def candidates(
    setup: Setup, lies_on: Numbers, board: Bitboard, free: int, reach: int
) -> tuple[int, int]:
    """The cards to try on the foundations, and those to try on every place in the columns."""
    bases, built, _, foundations = board
    to_foundation = due_cards(foundations) & (free | reach)
    to_column = bases | built | reach | worth_taking_back(setup, foundations)
    if setup.rules.has_twins:
        sent, wanted = of_use(setup, lies_on, board, reach)
        to_foundation, to_column = to_foundation & sent, to_column & wanted
    return to_foundation, to_column & ~safe_among(setup, foundations, to_foundation)


def of_use(setup: Setup, lies_on: Numbers, board: Bitboard, reach: int) -> tuple[int, int]:
    """For rules with twins: the cards worth moving to a foundation, and to a column.

    A side move could come later unless the next progress depends on it, directly or by way of other
    side moves. So this works back from every move that would make progress.

    A run goes from a card to its twin only to let that card go to its foundation at once. Until
    then either twin serves as the place, and leaving out such a move costs at most one later.
    """
    bases, built, _, foundations = board
    progress, side = reach | bases & ~setup.bottoms, built | bases & setup.bottoms
    # Before the next progress, a foundation can grow only by side moves.
    possible = due = due_cards(foundations)
    while due:
        due = (due & side) << 4 & ALL
        possible |= due
    spare = foundations if setup.rules.take_back else 0
    sent, placed, asked, unasked, crossing = progress & possible, progress, 0, progress, 0
    while True:
        while unasked:
            asked |= setup.rules.places[number(unasked)]
            unasked &= unasked - 1
        more_sent = sent | sent >> 4 & ~foundations
        more_placed = placed | (asked | (placed & foundations) << 4) & spare
        cards = side
        while cards:
            card = cards & -cards
            under = lies_on[number(card)]
            cards ^= card
            if under & (asked | sent):
                more_sent |= card & possible
            if under & sent or (under & asked & SPACE and card & bases):
                more_placed |= card
                crossing |= card if under & (due_cards(foundations) | SPACE) else 0
        if more_sent == sent and more_placed == placed:
            return sent, placed & ~side | crossing
        unasked, sent, placed = more_placed & ~placed, more_sent, more_placed
