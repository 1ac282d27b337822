"""The store: a record of each position that a search has reached, and a hash table of them.

It is all in flat arrays of integers, which plain and compiled code share. So a search can pause,
grow, and go on in either form.
"""

from typing import NamedTuple

from ...bitboards.moves import Bitboard, Numbers, zeros

# A record's fields. A record is known by where it starts in `records`, and 0 means none. Each
# search has its own use for MOVE and DETAILS, and may add fields of its own from EXTRA on.
PARENT, NEXT_IN_QUEUE, MOVE, DETAILS, BASES, BUILT, STOCK, FOUNDATIONS, EXTRA = range(9)

# What `counters` holds.
WIDTH = 0  # how many fields a record has
KEY_END = 1  # records are of the same position if their fields from BUILT up to this one are equal
END = 2  # where the next record will start
INDEXED = 3  # the records before this one are in the index
NODES = 4
NODE_LIMIT = 5
OUT_OF_NODES = 6  # 1 once the search has needed a node beyond its limit
CURRENT = 7  # the record whose moves are being tried
PENDING = 8  # how much of `pending` is in use
BUSY_DEPTHS = 9  # a bit for each depth at which a record is waiting
DEPTH, GROUP = 10, 11  # the queue that had the last turn
WINNER = 12  # the record of a win, once there is one
MOVES_TO_BEAT = 13  # for the search for the shortest win
_COUNTERS = 14

DEPTHS, PRIORITIES = 53, 256
_FIRST_RECORDS, _MOST_PENDING = 1024, 512
_LOW_62 = (1 << 62) - 1
_RECORD_BITS = (1 << 40) - 1


class Store(NamedTuple):
    """Everything that a search changes. `queues.py` explains the queues."""

    records: Numbers
    slots: Numbers  # the index, at most half full. A slot has a record and the top bits of its hash
    queues: Numbers  # for each queue and priority, the newest record that is waiting
    lowest: Numbers  # for each queue, a priority below which none is waiting
    waiting: Numbers  # for each queue, how many are
    busy_groups: Numbers  # for each depth, a bit for each group in which any is
    pending: Numbers  # a stack of the moves still to try from the current record
    scratch: Numbers  # for a search's own use
    counters: Numbers


def new_store(width: int = EXTRA, key_end: int = EXTRA, groups: int = 1) -> Store:
    """An empty store, small enough to cost an easy deal next to nothing."""
    counters = zeros(_COUNTERS)
    counters[WIDTH] = counters[END] = counters[INDEXED] = width
    counters[KEY_END] = key_end
    return Store(
        records=zeros(_FIRST_RECORDS * width),
        slots=zeros(_FIRST_RECORDS * 2),
        queues=zeros(groups * DEPTHS * PRIORITIES),
        lowest=zeros(groups * DEPTHS),
        waiting=zeros(groups * DEPTHS),
        busy_groups=zeros(DEPTHS),
        pending=zeros(_MOST_PENDING * 3),
        scratch=zeros(256),
        counters=counters,
    )


def spend(counters: Numbers, nodes: int) -> bool:
    """Count some nodes, if the limit allows it. If it does not, the search is over."""
    if counters[NODES] + nodes > counters[NODE_LIMIT]:
        counters[OUT_OF_NODES] = 1
        return False
    counters[NODES] += nodes
    return True


def may_go_on(counters: Numbers, records: Numbers, pause_at: int) -> bool:
    """Whether there is work left, and both nodes and room for one more record."""
    return (
        counters[NODES] < pause_at
        and counters[PENDING] | counters[BUSY_DEPTHS] != 0
        and counters[END] < len(records)
        and not counters[OUT_OF_NODES]
    )


def board_in(records: Numbers, record: int) -> Bitboard:
    """The board that a record holds."""
    bases, built = records[record + BASES], records[record + BUILT]
    return bases, built, records[record + STOCK], records[record + FOUNDATIONS]


def draft(store: Store, board: Bitboard, move: int) -> int:
    """Begin the record of a move from the current record. It counts once it is kept."""
    records, record = store.records, store.counters[END]
    records[record + PARENT], records[record + MOVE] = store.counters[CURRENT], move
    records[record + BASES], records[record + BUILT] = board[0], board[1]
    records[record + STOCK], records[record + FOUNDATIONS] = board[2], board[3]
    return record


def hash_of(store: Store, record: int) -> int:
    """The hash of a record's position, cut to 62 bits so that plain and compiled code agree."""
    records = store.records
    mixed = records[record + BUILT] * 0x2545F4914F6CDD1D + records[record + STOCK]
    mixed = mixed + records[record + FOUNDATIONS] * 0x1B03738712FAD5C9 & _LOW_62
    field = EXTRA
    while field < store.counters[KEY_END]:
        mixed = (mixed ^ mixed >> 31 ^ records[record + field]) * 0x2545F4914F6CDD1D & _LOW_62
        field += 1
    mixed = (mixed ^ mixed >> 31) * 0x2545F4914F6CDD1D & _LOW_62
    return mixed ^ mixed >> 31


def next_visit(store: Store, record: int, hashed: int, slot: int) -> tuple[int, int]:
    """The next slot that has a record of the same position, and that record; or a free slot and 0.

    The first call passes the hash as the slot. Positions are compared in full, so a collision of
    hashes cannot lose one.
    """
    records, slots = store.records, store.slots
    while True:
        slot = (slot + 1) & len(slots) - 1
        if not slots[slot]:
            return slot, 0
        known = slots[slot] ^ hashed & ~_RECORD_BITS
        if known <= _RECORD_BITS:  # the stored hash bits reject most mismatches
            field, key_end = BUILT, store.counters[KEY_END]
            while records[known + field] == records[record + field]:
                field += 1
                if field == key_end:
                    return slot, known


def keep(store: Store, hashed: int, slot: int) -> None:
    """Enter the drafted record in the index."""
    counters, record = store.counters, store.counters[END]
    store.slots[slot] = hashed & ~_RECORD_BITS | record
    counters[END] = counters[INDEXED] = record + counters[WIDTH]


def reindex(store: Store, count: int) -> None:
    """Enter some more of the records in an index that has been replaced by a larger one."""
    slots, counters = store.slots, store.counters
    end = min(counters[END], counters[INDEXED] + count * counters[WIDTH])
    for record in range(counters[INDEXED], end, counters[WIDTH]):
        hashed = hash_of(store, record)
        slot = (hashed + 1) & len(slots) - 1
        while slots[slot]:
            slot = (slot + 1) & len(slots) - 1
        slots[slot] = hashed & ~_RECORD_BITS | record
    counters[INDEXED] = end
