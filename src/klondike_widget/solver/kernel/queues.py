"""The order of a search: best first, but taking each depth in turn.

A depth-first search that takes one wrong turn early spends its whole budget below it. Here each
position waits in a queue for its *depth*, which measures how far the game has come. The search
takes the best position from each queue in turn, from the opening to the ending and round again.
So each round is a fresh attempt that repeats no work.

A depth may be split into *groups*, each with a queue and a turn of its own. Within a queue, the
lowest priority goes first, and among equals the newest.
"""

from ...bitboards.cards import number
from .store import (
    BUSY_DEPTHS,
    CURRENT,
    DEPTH,
    DEPTHS,
    GROUP,
    NEXT_IN_QUEUE,
    PENDING,
    PRIORITIES,
    Store,
)


def enqueue(store: Store, record: int, depth: int, group: int, priority: int) -> None:
    """Let a record wait its turn."""
    records, _, queues, lowest, waiting, busy_groups, _, _, counters = store
    queue = group * DEPTHS + depth
    if not 0 <= priority < PRIORITIES:
        priority = 0 if priority < 0 else PRIORITIES - 1
    head = queue * PRIORITIES + priority
    records[record + NEXT_IN_QUEUE], queues[head] = queues[head], record
    if not waiting[queue]:
        lowest[queue] = priority
        busy_groups[depth] |= 1 << group
        counters[BUSY_DEPTHS] |= 1 << depth
    elif priority < lowest[queue]:
        lowest[queue] = priority
    waiting[queue] += 1


def dequeue(store: Store) -> int:
    """Make the best record of the next busy queue the current one. Some queue must be busy."""
    records, _, queues, lowest, waiting, busy_groups, _, _, counters = store
    depth = counters[DEPTH]
    groups = busy_groups[depth] & -(2 << counters[GROUP])
    if not groups:
        deeper = counters[BUSY_DEPTHS] & -(2 << depth)
        depth = counters[DEPTH] = number(deeper or counters[BUSY_DEPTHS])
        groups = busy_groups[depth]
    group = counters[GROUP] = number(groups)
    queue = group * DEPTHS + depth
    head = queue * PRIORITIES + lowest[queue]
    while not queues[head]:
        head += 1
    record = counters[CURRENT] = queues[head]
    queues[head], lowest[queue] = records[record + NEXT_IN_QUEUE], head - queue * PRIORITIES
    waiting[queue] -= 1
    if not waiting[queue]:
        busy_groups[depth] ^= 1 << group
        if not busy_groups[depth]:
            counters[BUSY_DEPTHS] ^= 1 << depth
    return record


def push_move(store: Store, first: int, second: int, third: int) -> None:
    """Add a pending move. Each search has its own use for the three numbers."""
    pending, top = store.pending, store.counters[PENDING]
    pending[top], pending[top + 1], pending[top + 2] = first, second, third
    store.counters[PENDING] = top + 3


def pop_move(store: Store) -> tuple[int, int, int]:
    """Take the newest pending move."""
    pending, top = store.pending, store.counters[PENDING] - 3
    store.counters[PENDING] = top
    return pending[top], pending[top + 1], pending[top + 2]
