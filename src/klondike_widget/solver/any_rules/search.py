"""The search for a verdict under any rules.

A position's depth is how many cards have left their starting places. Each move tried is a node.
When all queues are empty, the game is proved lost.
"""

from ...bitboards.cards import ALL, size
from ...bitboards.moves import TO_FOUNDATION, face_down
from ..kernel.board import moved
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
from ..kernel.store import CURRENT, DETAILS, PENDING, WINNER, Store, board_in, may_go_on, spend
from .moves import candidates, fetchable, forced_card, is_dead_end, is_goal, lacking


def advance(setup: Setup, store: Store, pause_at: int) -> None:
    """Search until the game is decided, or it is time to pause."""
    counters, records = store.counters, store.records
    while not counters[WINNER] and may_go_on(counters, records, pause_at):
        if not counters[PENDING]:
            list_moves(setup, store, dequeue(store))
        elif spend(counters, 1):
            try_move(setup, store)


def list_moves(setup: Setup, store: Store, record: int) -> None:
    """Make a position's moves pending, unless it is a dead end."""
    board = board_in(store.records, record)
    if not is_dead_end(setup, store.scratch, board):
        reach, _ = stock_in(setup, store.records, record, board[2])
        to_foundation, to_column = candidates(setup, store.scratch, board, reach)
        push_steps(store, to_foundation, to_column)


def try_move(setup: Setup, store: Store) -> None:
    """Make the next pending move. If it lacks a place, try it again with more cards fetched.

    A pending move is a step, the cards fetched for it, and cards that it may not fetch, because
    other pending moves try those.
    """
    step, fetched, barred = pop_move(store)
    before = board_in(store.records, store.counters[CURRENT])
    wanted = lacking(setup, store.scratch, before, step, fetched)
    if wanted:
        wanted &= fetchable(setup, before) & ~fetched
        while wanted:
            more = fetched_with(before, wanted & -wanted)
            if not more & barred:
                push_move(store, step, fetched | more, barred)
            barred |= wanted & -wanted
            wanted &= wanted - 1
        return

    board = moved(setup, made_ready(before, fetched, lower_stock_cards(before, step)), step)
    while True:
        card = forced_card(setup, store.scratch, board)
        if not card:
            break
        board = moved(setup, board, card | TO_FOUNDATION)

    reach, passes_left = stock_after(setup, store, before[2], step)
    record = remember(store, board, reach, passes_left, step, fetched)
    if record:
        priority = penalty(setup, board, store.records[record + DETAILS] & ALL, passes_left)
        enqueue(store, record, size(board[1] | board[3]), 0, priority)
        if is_goal(setup, face_down(board), board[3] | board[2] & setup.free):
            store.counters[WINNER] = record
