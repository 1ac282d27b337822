"""What the two searches for a verdict, `usual` and `any_rules`, do alike.

A *move* here is a step, and the cards that are first *fetched* to the columns to make a place for
it. Each search's `moves.py` shows why that loses no win. A record's MOVE holds both. Its DETAILS
hold the stock cards within reach, and the passes left.
"""

from ...bitboards.cards import ALL, due_cards, number, size, suit_of
from ...bitboards.moves import TO_FOUNDATION, Bitboard, Numbers, face_down
from .queues import push_move
from .setup import NO_LIMIT, Setup
from .stock import reach_by_pass, waste_size_after, within_reach
from .store import (
    BASES,
    CURRENT,
    DETAILS,
    MOVE,
    Store,
    draft,
    hash_of,
    keep,
    new_store,
    next_visit,
)

_LOW = (1 << 4 * 5) - 1  # Ace to 5
_HIGH = _LOW << 4 * 8  # 9 to King


def store_at_start(setup: Setup) -> Store:
    """A new store. Its current record, 0, holds the start, with one pending move of no cards."""
    store = new_store()
    for field, cards in enumerate(setup.start, BASES):
        store.records[field] = cards
    reach = within_reach(setup, setup.start[2], setup.waste_size, setup.passes_left)
    store.records[DETAILS] = reach | setup.passes_left << 52
    push_move(store, 0, 0, 0)
    return store


def stock_in(setup: Setup, records: Numbers, record: int, stock: int) -> tuple[int, int]:
    """The stock cards that can be played next, in this pass or a new one, and the passes left."""
    reach, passes_left = records[record + DETAILS] & ALL, records[record + DETAILS] >> 52
    if 0 < passes_left < NO_LIMIT:
        reach |= reach_by_pass(setup, stock, 0)[0]
    return reach, passes_left


def due_past(foundations: int, free_stock: int) -> int:
    """The next card of each suit, not counting free stock cards.

    A free card loses nothing by waiting. It goes to its foundation when a higher card follows it.
    """
    due = due_cards(foundations)
    while due & free_stock:
        due = (due & ~free_stock | (due & free_stock) << 4) & ALL
    return due


def lower_stock_cards(board: Bitboard, step: int) -> int:
    """The free stock cards that must go to their foundation before a step."""
    card = step & ALL
    return board[2] & suit_of(card) & card - 1 if step & TO_FOUNDATION else 0


def fetched_with(board: Bitboard, card: int) -> int:
    """A card to be fetched, and any that lie on it on its foundation."""
    return card | board[3] & suit_of(card) & -card


def push_steps(store: Store, to_foundation: int, to_column: int) -> None:
    """Add a pending move for each card. Those to a foundation will be tried first."""
    while to_column:
        push_move(store, to_column & -to_column, 0, 0)
        to_column &= to_column - 1
    while to_foundation:
        push_move(store, to_foundation & -to_foundation | TO_FOUNDATION, 0, 0)
        to_foundation &= to_foundation - 1


def made_ready(board: Bitboard, fetched: int, lower: int) -> Bitboard:
    """The board once cards are fetched, and the `lower_stock_cards` are on their foundation."""
    bases, built, stock, foundations = board
    return bases, built | fetched, stock & ~(fetched | lower), foundations & ~fetched | lower


def stock_after(setup: Setup, store: Store, stock: int, step: int) -> tuple[int, int]:
    """The cards within reach, and the passes left, after a step from the current record."""
    details, card = store.records[store.counters[CURRENT] + DETAILS], step & stock & ~setup.free
    reach, passes_left = details & ALL, details >> 52
    if card:
        if passes_left != NO_LIMIT and not card & reach:
            passes_left -= 1
        reach = within_reach(setup, stock ^ card, waste_size_after(setup, stock, card), passes_left)
    return reach, passes_left


def remember(
    store: Store, board: Bitboard, reach: int, passes_left: int, step: int, fetched: int
) -> int:
    """Keep a record of a position and return it, or return 0 if it offers nothing new.

    Visits to one board differ only in which stock card can be played next. So all that is new is
    a card that was out of reach on every earlier visit with as many passes left.
    """
    move = fetched | step & TO_FOUNDATION | (number(step) + 1 if step else 0) << 53
    records, record = store.records, draft(store, board, move)
    slot = hashed = hash_of(store, record)
    while True:
        slot, known = next_visit(store, record, hashed, slot)
        if not known:
            records[record + DETAILS] = reach | passes_left << 52
            keep(store, hashed, slot)
            return record
        if records[known + DETAILS] >> 52 >= passes_left:
            reach &= ~records[known + DETAILS]
            if not reach:
                return 0


def move_in(records: Numbers, record: int) -> tuple[int, int]:
    """The step that led to a record, 0 for the first, and the cards that were fetched for it."""
    move = records[record + MOVE]
    return 1 << (move >> 53) >> 1 | move & TO_FOUNDATION, move & ALL


def penalty(setup: Setup, board: Bitboard, reach: int, passes_left: int) -> int:
    """How bad a position looks beside others of its depth. It can never change a verdict.

    The weights were fitted to the nodes that games #5001-7500 took, and then rounded.
    """
    bases, built, stock, _ = board
    hidden = face_down(board)
    points = 60 + 2 * (size(built | hidden & _HIGH) - size(hidden & _LOW))
    points += size(stock & (_LOW | _HIGH))
    if passes_left != NO_LIMIT:
        points += 8 * (4 - min(passes_left, 4)) - size(reach)
    while bases:  # a tall pile is much worse than two short ones
        height = setup.count_under[number(bases)]
        points += 1 + height * height
        bases &= bases - 1
    return points
