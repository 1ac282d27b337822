"""A position as four sets of cards, and what a step does to it.

`is_won` and `is_legal` hold only for building in alternating colours with Kings in spaces.
"""

from array import array
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

from ..engine import Card
from .cards import ALL, KINGS, below, card_set, due_cards, empty_columns, top_cards, uncovered

if TYPE_CHECKING:
    Numbers: TypeAlias = array[int]
else:
    Numbers = array

Bitboard: TypeAlias = tuple[int, int, int, int]
"""The bases, the built cards, the stock (with the waste), and the foundations. All other cards
are face down. A King that has moved to an empty column counts as built."""

TO_FOUNDATION = 1 << 52
"""A *step* is a card that goes to a column or, with this bit added, to its foundation."""

_ZERO = array("q", [0])


def zeros(count: int) -> Numbers:
    """An array that plain and compiled code can both use."""
    return _ZERO * count


def bitboard_of(
    runs: Iterable[tuple[Card, ...]], stock: Iterable[Card], foundations: Iterable[Iterable[Card]]
) -> Bitboard:
    """The engine's piles as sets. `runs` are the columns' face-up cards."""
    bases = built = 0
    for run in runs:
        bases |= card_set(run[:1])
        built |= card_set(run[1:])
    return bases, built, card_set(stock), sum(map(card_set, foundations))


def face_down(board: Bitboard) -> int:
    """The cards that are still face down."""
    bases, built, stock, foundations = board
    return ALL ^ (bases | built | stock | foundations)


def is_won(board: Bitboard) -> bool:
    """With no card face down and none in the stock, the game finishes by itself."""
    bases, built, _, foundations = board
    return bases | built | foundations == ALL


def is_legal(board: Bitboard, step: int, take_back: bool) -> bool:
    """Whether a step can be played, given that a stock card is within reach."""
    bases, built, stock, foundations = board
    if step & TO_FOUNDATION:
        if step & (bases | built):
            return step & due_cards(foundations) & uncovered(bases, built) != 0
        return step & due_cards(foundations) & stock != 0
    if not step & (bases | stock) and not (take_back and step & top_cards(foundations)):
        return False
    if step & KINGS:
        return empty_columns(bases, built) > 0
    return step & below(uncovered(bases, built)) != 0


def after(board: Bitboard, step: int, under: int) -> Bitboard:
    """The position after a step. If a base moves, the card `under` it turns up; 0 is none."""
    bases, built, stock, foundations = board
    card = step & ALL
    if card & bases:
        bases ^= card | under
    if step & TO_FOUNDATION:
        return bases, built & ~card, stock & ~card, foundations | card
    return bases, built | card, stock & ~card, foundations & ~card


def stock_reach(
    order: Iterable[int], stock: int, waste_size: int, draw_count: int
) -> tuple[int, int]:
    """The cards that draws bring to the top of the waste in this pass, and those in the next.

    `order` is the waste and then the stock, in the order of drawing. Cards of it that are not in
    `stock` have been played.
    """
    this_pass = next_pass = last = place = 0
    this_stop, next_stop = waste_size or draw_count, draw_count
    for card in order:
        if card & stock:
            last = card
            place += 1
            if place == this_stop:
                this_pass |= card
                this_stop += draw_count
            if place == next_stop:
                next_pass |= card
                next_stop += draw_count
    return this_pass | last, next_pass | last
