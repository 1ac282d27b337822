"""A search from the side of ordinary Python: its memory grows, and its work comes in slices."""

from collections.abc import Callable

from ...bitboards.moves import zeros
from ...runtime.compiler import MachineCode
from ...slices import Sliced
from ..budget import Budget
from ..solution import Limit
from .memory import (
    BUSY_DEPTHS,
    COUNTERS,
    DEPTHS,
    END,
    GRADES,
    HOME,
    INDEXED,
    KEY_END,
    NODES,
    PARENT,
    TRIALS,
    WIDTH,
    WINNER,
    Memory,
    reindex,
)
from .tables import Setup

_PLAIN_SLICE, _COMPILED_SLICE = 100, 10_000
_FIRST_RECORDS, _LARGEST_GROWTH = 512, 1 << 16
_MOST_TRIALS = 512
_WORTH_COMPILING = 3000


def new_memory(width: int = HOME + 1, key_end: int = HOME + 1, lanes: int = 1) -> Memory:
    """Memory for a search, small enough to cost an easy deal next to nothing."""
    counters = zeros(COUNTERS)
    counters[WIDTH] = counters[END] = counters[INDEXED] = width
    counters[KEY_END] = key_end
    return Memory(
        records=zeros(_FIRST_RECORDS * width),
        slots=zeros(_FIRST_RECORDS * 2),
        queues=zeros(lanes * DEPTHS * GRADES),
        best=zeros(lanes * DEPTHS),
        waiting=zeros(lanes * DEPTHS),
        busy_lanes=zeros(DEPTHS),
        trials=zeros(_MOST_TRIALS * 3),
        scratch=zeros(256),
        counters=counters,
    )


class Spending:
    """How much of a budget some searches have used between them, and which limit stopped them."""

    def __init__(self, budget: Budget, nodes: int = 0) -> None:
        self.budget, self.nodes, self.bytes = budget, nodes, 0
        self.limit: Limit | None = None
        self.was_compiling = False


class Search:
    """A search that goes on a slice at a time. How it is sliced does not change its course."""

    def __init__(
        self,
        code: MachineCode,
        advance: Callable[[Setup, Memory, int], None],
        setup: Setup,
        memory: Memory,
        spending: Spending,
    ) -> None:
        self.code, self.advance, self.setup = code, advance, setup
        self.memory, self.spending = memory, spending
        spending.bytes += self._bytes()

    @property
    def is_won(self) -> bool:
        """Whether it has found a win."""
        return bool(self.memory.counters[WINNER])

    @property
    def is_exhausted(self) -> bool:
        """Whether it has nothing left to try."""
        counters = self.memory.counters
        has_begun = counters[END] > counters[WIDTH]
        return has_begun and not counters[TRIALS] and not counters[BUSY_DEPTHS]

    def path(self) -> list[int]:
        """The records from the start to the win."""
        path = [self.memory.counters[WINNER]]
        while parent := self.memory.records[path[-1] + PARENT]:
            path.append(parent)
        return path[::-1]

    def work(self, nodes: int, *, until_won: bool = True) -> Sliced[None]:
        """Go on for as many more nodes, unless the search or the budget ends first."""
        counters, spending, code = self.memory.counters, self.spending, self.code
        goal = counters[NODES] + nodes
        while counters[NODES] < goal and not self.is_exhausted and not (until_won and self.is_won):
            spending.limit = spending.limit or self._limit_reached()
            if spending.nodes >= _WORTH_COMPILING or spending.limit == "seconds":
                code.start_compiling()
            spending.was_compiling |= code.is_compiling
            if spending.limit:
                return
            amount = _COMPILED_SLICE if code.is_ready else _PLAIN_SLICE
            if counters[INDEXED] < counters[END]:
                code.run(reindex, self.memory, 4 * amount)
            else:
                # A node makes one record at most.
                room = (len(self.memory.records) - counters[END]) // counters[WIDTH]
                before = counters[NODES]
                amount = min(amount, room, goal - before, spending.budget.nodes - spending.nodes)
                code.run(self.advance, self.setup, self.memory, before + amount)
                spending.nodes += counters[NODES] - before
            yield

    def close(self) -> None:
        """Let other searches have its share of the memory."""
        self.spending.bytes -= self._bytes()

    def _limit_reached(self) -> Limit | None:
        if self.spending.nodes >= self.spending.budget.nodes:
            return "max_nodes"
        return self.spending.budget.interruption() or (None if self._grow() else "max_memory")

    def _grow(self) -> bool:
        """See that there is room for more records, unless that breaks the budget."""
        records, index, *_, counters = self.memory
        if counters[END] < len(records):
            return True
        count = len(records) // counters[WIDTH]
        more = min(count, _LARGEST_GROWTH)
        slots = 2 * len(index) if count + more > len(index) // 2 else 0
        # An array that grows takes a sixteenth extra.
        needed = records.itemsize * ((2 * more + count // 16) * counters[WIDTH] + slots)
        if self.spending.bytes + needed > self.spending.budget.memory:
            return False
        self.close()
        records += zeros(more * counters[WIDTH])
        if slots:
            self.memory = self.memory._replace(slots=zeros(slots))
            counters[INDEXED] = counters[WIDTH]
        self.spending.bytes += self._bytes()
        return True

    def _bytes(self) -> int:
        return sum(len(numbers) * numbers.itemsize for numbers in self.memory)
