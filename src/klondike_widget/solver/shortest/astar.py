"""The search for the shortest win: A*, but taking each depth in turn so that wins come early.

A position's depth is the progress made, and its priority is a lower bound on any win by way of it.
So the lowest priority that waits is a bound on every win that is shorter than the best so far.
"""

from ...bitboards.cards import ALL, number, size
from ...bitboards.moves import TO_FOUNDATION, Bitboard, Numbers
from ..kernel.board import moved
from ..kernel.queues import dequeue, enqueue, pop_move, push_move
from ..kernel.rule_tables import SPACE
from ..kernel.setup import Setup
from ..kernel.stock import draws_between, waste_size_after
from ..kernel.store import (
    CURRENT,
    DETAILS,
    MOVE,
    MOVES_TO_BEAT,
    PENDING,
    STOCK,
    WIDTH,
    WINNER,
    Store,
    board_in,
    draft,
    hash_of,
    keep,
    may_go_on,
    next_visit,
    spend,
)
from .bound import later_draws, quick_bound
from .columns import CHOICES, finishes, is_in_run, lay_out, put, settle, swaps_between
from .moves import candidates, safe_among, stock_to_try

# A record's DETAILS: the moves so far, the size of the waste, the passes left, and the bound.
_WASTE, _PASSES, _BOUND, _FIELD = 12, 24, 36, 0xFFF
_HAS_FULL_BOUND, _IS_DOMINATED = 1 << 48, 1 << 49
_IS_SIDE_MOVE = 1 << 53  # in its MOVE, between the target and the card's number
_ITS_FOUNDATION = SPACE << 1  # as a target
GROUPS = 14  # one for each four cards on the foundations
ANY_LENGTH = _FIELD + 1  # the moves to beat while no win is known


def advance(setup: Setup, store: Store, pause_at: int) -> None:
    """Search until no win can take fewer than `MOVES_TO_BEAT`, or it is time to pause.

    Each move tried is a node, and so is each position taken from a queue.
    """
    counters, records = store.counters, store.records
    while may_go_on(counters, records, pause_at) and spend(counters, 1):
        if counters[PENDING]:
            try_move(setup, store)
        else:
            visit(setup, store, dequeue(store))


def details_of(cost: int, waste_size: int, passes_left: int, bound: int) -> int:
    """Pack a record's details."""
    return cost | waste_size << _WASTE | passes_left << _PASSES | bound << _BOUND


def unpacked(details: int) -> tuple[int, int, int, int]:
    """The moves so far, the size of the waste, the passes left, and the bound."""
    cost, waste_size = details & _FIELD, details >> _WASTE & _FIELD
    return cost, waste_size, details >> _PASSES & _FIELD, details >> _BOUND & _FIELD


def queue(store: Store, record: int, board: Bitboard, bound: int) -> None:
    """Queue by progress, and also by foundation count, which the bound ignores."""
    bases, built, _, foundations = board
    if store.counters[MOVES_TO_BEAT] == ANY_LENGTH:  # any win will do, so head for the foundations
        bound -= 2 * size(foundations)
    enqueue(store, record, size(bases | built | foundations), size(foundations) // 4, bound)


def visit(setup: Setup, store: Store, record: int) -> None:
    """List a position's moves, unless it is won or its bound turns out higher than was thought."""
    counters, board = store.counters, board_in(store.records, record)
    details = store.records[record + DETAILS]
    cost, waste_size, passes_left, bound = unpacked(details)
    if details & _IS_DOMINATED or bound >= counters[MOVES_TO_BEAT]:
        return
    free = lay_out(setup, store, record)
    if finishes(store.scratch, board, free):
        counters[WINNER], counters[MOVES_TO_BEAT] = record, cost
        return
    if not details & _HAS_FULL_BOUND:
        full = cost + quick_bound(setup, board, waste_size)
        full += later_draws(setup, store.scratch, board, free, waste_size, passes_left)
        if full >= counters[MOVES_TO_BEAT]:
            return
        if full > bound:
            details = details_of(cost, waste_size, passes_left, full)
            store.records[record + DETAILS] = details | _HAS_FULL_BOUND
            queue(store, record, board, full)
            return
    list_moves(setup, store, record, free)


def list_moves(setup: Setup, store: Store, record: int, free: int) -> None:
    """Make a position's moves pending."""
    board = bases, built, stock, foundations = board_in(store.records, record)
    _, waste_size, passes_left, _ = unpacked(store.records[record + DETAILS])
    # Under any rules, a safe card that has to move some time may as well move now.
    to_foundation, to_column = safe_among(setup, foundations, bases & ~setup.bottoms), 0
    if to_foundation:
        to_foundation &= -to_foundation
    else:
        reach = stock_to_try(setup, stock, foundations, waste_size, passes_left)
        to_foundation, to_column = candidates(setup, store.scratch, board, free, reach)

    # With no cycle, progress that does not depend on the last side move could have come before it.
    touched, progress = ALL | SPACE, stock | bases & ~setup.bottoms
    move = store.records[record + MOVE]
    if setup.rules.is_downward and move & _IS_SIDE_MOVE:
        last = card_and_target(move)[0]
        touched = last | setup.rules.places[number(last)] | (SPACE if last & setup.bottoms else 0)
        to_foundation &= ~progress | touched | last << 4

    while to_column:
        card = to_column & -to_column
        to_column ^= card
        places = setup.rules.places[number(card)] & free & (touched if card & progress else -1)
        if card & (bases | built):
            places &= ~store.scratch[number(card)]
        while places:
            place = places if setup.rules.has_pairs else places & -places
            places ^= place
            if setup.rules.is_downward or not is_in_run(store.scratch, card, place):
                push_move(store, card, place, 0)
    while to_foundation:
        push_move(store, to_foundation & -to_foundation, _ITS_FOUNDATION, 0)
        to_foundation &= to_foundation - 1


def card_and_target(move: int) -> tuple[int, int]:
    """The card of a record's move, and where it went."""
    return 1 << (move >> 54), move & (ALL | SPACE) or _ITS_FOUNDATION


def try_move(setup: Setup, store: Store) -> None:
    """Make the next pending move, and queue the result if it might lead to a shorter win."""
    records, counters = store.records, store.counters
    card, target, _ = pop_move(store)
    parent = counters[CURRENT]
    before = bases, _, stock, _ = board_in(records, parent)
    cost, waste_size, passes_left, bound = unpacked(records[parent + DETAILS])
    if card & stock:
        end = waste_size_after(setup, stock, card) + 1
        draws, passes_left = draws_between(setup, stock, waste_size, end, passes_left)
        cost, waste_size = cost + draws, end - 1
    board = moved(setup, before, card | TO_FOUNDATION if target == _ITS_FOUNDATION else card)
    bound = max(bound, cost + 1 + quick_bound(setup, board, waste_size))
    if bound >= counters[MOVES_TO_BEAT]:
        return

    move = number(card) << 54 | target & ~_ITS_FOUNDATION
    move |= 0 if card & (stock | bases & ~setup.bottoms) else _IS_SIDE_MOVE
    record = draft(store, board, move)
    for field in range(CHOICES, counters[WIDTH]):
        records[record + field] = records[parent + field]
    put(setup, store, record, card, 0 if target == _ITS_FOUNDATION else target)
    if target == _ITS_FOUNDATION:
        settle(setup, store, record, card)
    if board[1] & ~before[1] & ~card:
        put(setup, store, record, board[1] & ~before[1] & ~card, SPACE)
    records[record + DETAILS] = details_of(cost + 1, waste_size, passes_left, bound)
    arrive(setup, store, record)


def arrive(setup: Setup, store: Store, record: int) -> None:
    """Keep a drafted record, unless another visit to its board dominates it."""
    records, board = store.records, board_in(store.records, record)
    slot = hashed = hash_of(store, record)
    vacated = -1
    while True:
        slot, known = next_visit(store, record, hashed, slot)
        if not known:
            break
        if dominates(setup, records, known, record):
            return
        if dominates(setup, records, record, known):
            records[known + DETAILS] |= _IS_DOMINATED
            vacated = slot
    keep(store, hashed, slot if vacated < 0 else vacated)
    queue(store, record, board, unpacked(records[record + DETAILS])[3])


def dominates(setup: Setup, records: Numbers, record: int, other: int) -> bool:
    """Whether one visit can become the other: as soon by draws, or sooner with moves to twins."""
    cost, waste_size, passes_left, _ = unpacked(records[record + DETAILS])
    other_cost, other_waste, other_passes, _ = unpacked(records[other + DETAILS])
    swaps = swaps_between(setup, records, record, other)
    cost += swaps + 1 if swaps else 0
    if cost > other_cost:
        return False
    stock = records[record + STOCK]
    draws, passes_left = draws_between(setup, stock, waste_size, other_waste, passes_left)
    return cost + draws <= other_cost and passes_left >= other_passes
