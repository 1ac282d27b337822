"""The search for a verdict under the usual columns.

A position's depth is how many cards have left their starting places. Each card that moves is a
node. When all queues are empty, the game is proved lost.
"""

from ...bitboards.cards import below, due_cards, size, uncovered
from ...bitboards.moves import TO_FOUNDATION, Bitboard, is_won
from ..kernel.deciding import (
    fetched_with,
    lower_stock_cards,
    made_ready,
    penalty,
    push_steps,
    remember,
    stock_after,
    stock_in,
)
from ..kernel.queues import dequeue, enqueue, pop_move, push_move
from ..kernel.setup import Setup
from ..kernel.store import CURRENT, DEPTH, PENDING, WINNER, Store, board_in, may_go_on, spend
from .dead_ends import is_dead_end
from .moves import candidates, fetchable, forced_card, lacking, stepped


def advance(setup: Setup, store: Store, pause_at: int) -> None:
    """Search until the game is decided, or it is time to pause."""
    counters, records = store.counters, store.records
    while not counters[WINNER] and may_go_on(counters, records, pause_at):
        if counters[PENDING]:
            try_move(setup, store)
        else:
            list_moves(setup, store, dequeue(store))


def list_moves(setup: Setup, store: Store, record: int) -> None:
    """Make a position's moves pending, unless it is a dead end."""
    board = board_in(store.records, record)
    reach, passes_left = stock_in(setup, store.records, record, board[2])
    if is_dead_end(setup, board, reach, passes_left):
        spend(store.counters, 1)
        if store.counters[DEPTH]:
            store.counters[DEPTH] -= 1  # so that this depth has another turn
    else:
        to_foundation, to_column = candidates(setup, board, reach)
        push_steps(store, to_foundation, to_column)


def try_move(setup: Setup, store: Store) -> None:
    """Make the next pending move. If it lacks a place, try it again with more cards fetched."""
    step, fetched, _ = pop_move(store)
    counters = store.counters
    before = board_in(store.records, counters[CURRENT])
    wanted = lacking(before, step, fetched)
    if wanted:
        wanted &= fetchable(setup, before) & ~fetched
        while wanted:
            more = fetched_with(before, wanted & -wanted) & ~fetched
            if spend(counters, size(more)):
                push_move(store, step, fetched | more, 0)
            wanted &= wanted - 1
        return

    lower = lower_stock_cards(before, step)
    if not spend(counters, size(lower) + 1):
        return
    board = stepped(setup, made_ready(before, fetched, lower), step)
    while True:
        card = forced_card(setup, board)
        if not card:
            break
        if not spend(counters, 1):
            return
        board = stepped(setup, board, card | TO_FOUNDATION)

    reach, passes_left = stock_after(setup, store, before[2], step)
    record = remember(store, board, reach, passes_left, step, fetched)
    if record:
        priority = penalty(setup, board, reach, passes_left) - 2 * mobility(setup, board, reach)
        enqueue(store, record, size(board[1] | board[3]), 0, priority)
        if is_won(board):
            counters[WINNER] = record


def mobility(setup: Setup, board: Bitboard, reach: int) -> int:
    """How many places are free, plus how many stock cards can be played."""
    bases, built, stock, foundations = board
    places = uncovered(bases, built)
    playable = (below(places) | due_cards(foundations)) & (reach | stock & setup.free)
    return size(places) + size(playable)
