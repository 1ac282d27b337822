"""The search: best first, but taking each depth in turn.

A depth-first search that takes one wrong turn early spends its whole budget below it. This one
keeps every position that it has reached, queued by how many cards have left their starting places.
It sweeps the queues from the opening to the ending again and again, and expands the most promising
position of each. Every sweep is thus a fresh attempt that repeats no work, and when all queues are
empty the position is proved lost.

All that the search knows is in flat arrays, so it can pause, grow, and go on compiled or not.
"""

from typing import NamedTuple

from .card_sets import ALL, size, suit_of
from .layout import NO_LIMIT, Layout, Numbers, Setup, after, is_won, zeros
from .moves import candidates, forced_card, ways_to_fetch
from .promise import GRADES, grade
from .stock import cards_before, within_reach

# A record is a position and the move that led to it. It is known by where it starts in `records`.
BASES, BUILT, HOME, STOCK_AND_TURNS, REACH, MOVE, PARENT, NEXT_IN_QUEUE = range(8)
RECORD = 8
# What `tally` holds.
NODES, BUDGET, OUT_OF_NODES, END, DEPTH, WAITING, WINNER = range(7)
TALLY = 7

DEPTHS = 53
FIRST_CAPACITY = 2048
SLOTS_PER_RECORD = 2
MOST_WAYS = 512
ROOM_TO_EXPAND = 256


class Memory(NamedTuple):
    """Everything that a search changes."""

    records: Numbers
    index: Numbers  # a hash table of records; 0 is an empty slot
    queues: Numbers  # for each depth and grade, the latest record that is waiting
    best: Numbers  # for each depth, a grade below which none is waiting
    ways: Numbers
    tally: Numbers


def new_memory() -> Memory:
    """Memory for a search, small enough to cost an easy deal next to nothing."""
    return Memory(
        records=zeros(FIRST_CAPACITY * RECORD),
        index=zeros(FIRST_CAPACITY * SLOTS_PER_RECORD),
        queues=zeros(DEPTHS * GRADES),
        best=zeros(DEPTHS),
        ways=zeros(MOST_WAYS),
        tally=zeros(TALLY),
    )


def begin(setup: Setup, memory: Memory) -> None:
    """Queue the starting position."""
    memory.tally[END] = RECORD  # so that 0 can stand for no record
    reach = within_reach(setup, setup.start[2], setup.waste, setup.turns)
    if spend(memory.tally, 1):
        arrive(setup, memory, setup.start, reach, setup.turns, 0, 0)


def advance(setup: Setup, memory: Memory, pause_at: int) -> None:
    """Search until the game is decided, `pause_at` nodes are reached, or the records are full."""
    records, _, queues, best, _, tally = memory
    while tally[WAITING] and not tally[WINNER] and tally[NODES] < pause_at:
        if tally[OUT_OF_NODES] or is_full(memory):
            return
        depth = tally[DEPTH]
        tally[DEPTH] = (depth + 1) % DEPTHS
        while best[depth] < GRADES:
            queue = depth * GRADES + best[depth]
            record = queues[queue]
            if record:
                queues[queue] = records[record + NEXT_IN_QUEUE]
                tally[WAITING] -= 1
                expand(setup, memory, record)
                break
            best[depth] += 1


def is_full(memory: Memory) -> bool:
    """Whether one more position's moves might overflow the records."""
    return memory.tally[END] + ROOM_TO_EXPAND * RECORD > len(memory.records)


def spend(tally: Numbers, nodes: int) -> bool:
    """Count a node for each card moved, if the budget allows it."""
    if tally[NODES] + nodes > tally[BUDGET]:
        tally[OUT_OF_NODES] = 1
        return False
    tally[NODES] += nodes
    return True


def layout_of(records: Numbers, record: int) -> Layout:
    """The layout in a record."""
    stock = records[record + STOCK_AND_TURNS] & ALL
    return records[record + BASES], records[record + BUILT], stock, records[record + HOME]


def expand(setup: Setup, memory: Memory, record: int) -> None:
    """Try every move from a position."""
    layout = layout_of(memory.records, record)
    bases, built, stock, home = layout
    reach = memory.records[record + REACH]
    turns = memory.records[record + STOCK_AND_TURNS] >> 52
    next_pass = within_reach(setup, stock, 0, turns) if 0 < turns < NO_LIMIT else 0
    to_home, to_column = candidates(setup, layout, reach | next_pass)

    while to_home or to_column:
        homeward = to_home != 0
        card = to_home & -to_home if homeward else to_column & -to_column
        if homeward:
            to_home ^= card
        else:
            to_column ^= card
        new_reach, new_turns = reach, turns
        if card & stock:
            if turns != NO_LIMIT and not card & reach:
                new_turns -= 1
            waste = cards_before(setup, stock, card)
            new_reach = within_reach(setup, stock ^ card, waste, new_turns)
        lower = stock & suit_of(card) & card - 1 if homeward else 0
        for way in range(ways_to_fetch(setup, layout, card, homeward, memory.ways)):
            fetched = memory.ways[way]
            if memory.tally[WINNER] or not spend(memory.tally, size(lower | fetched | card)):
                return
            ready = bases, built | fetched, stock & ~(fetched | lower), home & ~fetched | lower
            moved = after(setup, ready, card, homeward)
            move = fetched | size(2 * card - 1) << 52 | homeward << 58
            arrive(setup, memory, moved, new_reach, new_turns, record, move)


def arrive(
    setup: Setup, memory: Memory, layout: Layout, reach: int, turns: int, parent: int, move: int
) -> None:
    """Make the forced moves, and queue the position that results unless it is known."""
    records, index, queues, best, _, tally = memory
    card = forced_card(setup, layout)
    while card:
        if not spend(tally, 1):
            return
        layout = after(setup, layout, card, True)
        card = forced_card(setup, layout)
    bases, built, stock, home = layout
    stock_and_turns = stock | turns << 52

    # Positions that differ only in the place in the stock have the same future but for the next
    # stock card played. So only cards that were out of reach on all earlier visits are news.
    slot = first_slot(index, built, home, stock_and_turns)
    while index[slot]:
        known = index[slot]
        if (
            records[known + BUILT] == built
            and records[known + HOME] == home
            and records[known + STOCK_AND_TURNS] == stock_and_turns
        ):
            reach &= ~records[known + REACH]
            if not reach:
                return
        slot = (slot + 1) & len(index) - 1

    record = index[slot] = tally[END]
    tally[END] += RECORD
    records[record + BASES] = bases
    records[record + BUILT] = built
    records[record + HOME] = home
    records[record + STOCK_AND_TURNS] = stock_and_turns
    records[record + REACH] = reach
    records[record + MOVE] = move
    records[record + PARENT] = parent
    if is_won(layout):
        tally[WINNER] = record

    depth, mark = size(built | home), grade(setup, layout, reach, turns)
    records[record + NEXT_IN_QUEUE] = queues[depth * GRADES + mark]
    queues[depth * GRADES + mark] = record
    best[depth] = min(best[depth], mark)
    tally[WAITING] += 1


def reindex(memory: Memory) -> None:
    """Enter every record in a new, empty index."""
    records, index = memory.records, memory.index
    for record in range(RECORD, memory.tally[END], RECORD):
        built, home = records[record + BUILT], records[record + HOME]
        slot = first_slot(index, built, home, records[record + STOCK_AND_TURNS])
        while index[slot]:
            slot = (slot + 1) & len(index) - 1
        index[slot] = record


def first_slot(index: Numbers, built: int, home: int, stock_and_turns: int) -> int:
    """Where in the index to start looking for a position."""
    # Each product is cut short, so that machine integers and Python's give the same.
    mixed = (built * 0x2545F4914F6CDD1D + home * 0x1B03738712FAD5C9 + stock_and_turns) & (
        1 << 62
    ) - 1
    mixed = (mixed ^ mixed >> 31) * 0x2545F4914F6CDD1D & (1 << 62) - 1
    return mixed >> 30 & len(index) - 1
