"""Runs a search from ordinary Python: a slice at a time, within a budget, growing its store."""

from collections.abc import Callable

from ...bitboards.moves import Bitboard, zeros
from ...engine import Move, Position
from ...runtime.compiler import Examples, MachineCode
from ...slices import Sliced
from ..budget import Budget
from ..solution import Limit, Solution, Verdict
from .setup import Setup, read_position
from .store import (
    BUSY_DEPTHS,
    END,
    INDEXED,
    NODE_LIMIT,
    NODES,
    OUT_OF_NODES,
    PARENT,
    PENDING,
    WIDTH,
    WINNER,
    Store,
    board_in,
    new_store,
    reindex,
)

Advance = Callable[[Setup, Store, int], None]
"""A search's own loop. It goes on while `store.may_go_on`, and counts nodes with `store.spend`."""

_PLAIN_SLICE, _COMPILED_SLICE = 120, 10_000  # nodes that take a few milliseconds
_LARGEST_GROWTH = 1 << 16  # records
_FIRST_SHARE = 3000
"""Most deals are won within this many nodes. They need neither easier games nor Numba."""


def examples_for(advance: Advance) -> Examples:
    """What the `MachineCode` of a search must compile for `Search` to run it."""
    setup, store = read_position(Position.deal(1)), new_store()
    return {advance: (setup, store, 0), reindex: (store, 0)}


class Spending:
    """How much of a budget some searches have used between them, and which limit stopped them."""

    def __init__(self, budget: Budget, nodes: int = 0) -> None:
        self.budget, self.nodes, self.bytes = budget, nodes, 0
        self.limit: Limit | None = None
        self.was_compiling = False

    @property
    def share(self) -> int:
        """How many nodes a search gets for its turn, when several take turns."""
        return max(_FIRST_SHARE, self.nodes // 8)

    def solution(self, verdict: Verdict, moves: tuple[Move, ...] = ()) -> Solution:
        """A verdict, with what it cost."""
        limit = self.limit if verdict is Verdict.UNKNOWN else None
        return Solution(verdict, moves, self.nodes, limit=limit, compiling=self.was_compiling)


class Search:
    """A search that goes on a slice at a time. How it is sliced does not change its course."""

    def __init__(
        self, code: MachineCode, advance: Advance, setup: Setup, store: Store, spending: Spending
    ) -> None:
        self.code, self.advance, self.setup = code, advance, setup
        self.store, self.spending = store, spending
        spending.bytes += self._bytes()

    @property
    def is_won(self) -> bool:
        """Whether it has found a win."""
        return bool(self.store.counters[WINNER])

    @property
    def is_exhausted(self) -> bool:
        """Whether it has tried everything."""
        counters = self.store.counters
        return not (counters[PENDING] or counters[BUSY_DEPTHS] or counters[OUT_OF_NODES])

    @property
    def winning_board(self) -> Bitboard:
        """The board with which it won, or met the goal of its setup."""
        return board_in(self.store.records, self.store.counters[WINNER])

    def narrow_goal(self, cards: int, count: int) -> None:
        """Go on after meeting a goal, with some of its `goal_cards` or a lower `goal_count`."""
        self.setup = self.setup._replace(goal_cards=cards, goal_count=count)
        self.store.counters[WINNER] = 0

    def path(self) -> list[int]:
        """The records from the first to the win."""
        records, path = self.store.records, [self.store.counters[WINNER]]
        while parent := records[path[-1] + PARENT]:
            path.append(parent)
        return path[::-1]

    def work(self, nodes: int, *, until_won: bool = True) -> Sliced[None]:
        """Go on for as many more nodes, unless the search or the budget ends first."""
        counters, spending = self.store.counters, self.spending
        goal = counters[NODES] + nodes
        while counters[NODES] < goal and not self.is_exhausted and not (until_won and self.is_won):
            spending.limit = spending.limit or spending.budget.interruption() or self._make_room()
            is_long = spending.nodes >= _FIRST_SHARE and not spending.limit
            if is_long or spending.limit == "seconds":
                self.code.start_compiling()
            spending.was_compiling |= self.code.is_compiling
            if spending.limit:
                return
            self._do_slice(goal)
            yield

    def release_bytes(self) -> None:
        """Let other searches have its share of the memory, when it is about to be dropped."""
        self.spending.bytes -= self._bytes()

    def _do_slice(self, goal: int) -> None:
        counters, spending, code = self.store.counters, self.spending, self.code
        amount = _COMPILED_SLICE if code.is_ready else _PLAIN_SLICE
        if counters[INDEXED] < counters[END]:
            code.run(reindex, self.store, 4 * amount)
            return
        before = counters[NODES]
        counters[NODE_LIMIT] = before + spending.budget.nodes - spending.nodes
        code.run(self.advance, self.setup, self.store, min(goal, before + amount))
        spending.nodes += counters[NODES] - before
        if counters[OUT_OF_NODES]:
            spending.limit = "max_nodes"

    def _make_room(self) -> Limit | None:
        """See that there is room for another record, unless that breaks the limit on memory."""
        records, counters = self.store.records, self.store.counters
        if counters[END] < len(records):
            return None
        count, old_slots = len(records) // counters[WIDTH], len(self.store.slots)
        more = min(count, _LARGEST_GROWTH)
        slots = 2 * old_slots if count + more > old_slots // 2 else 0
        # The new part is held twice while it is copied, and Python reserves a sixteenth extra.
        needed = records.itemsize * ((2 * more + count // 16) * counters[WIDTH] + slots)
        if self.spending.bytes + needed > self.spending.budget.memory:
            return "max_memory"
        before = self._bytes()
        records += zeros(more * counters[WIDTH])
        if slots:
            self.store = self.store._replace(slots=zeros(slots))
            counters[INDEXED] = counters[WIDTH]
        self.spending.bytes += self._bytes() - before
        return None

    def _bytes(self) -> int:
        return sum(map(len, self.store)) * self.store.records.itemsize
