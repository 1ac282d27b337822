"""One search of one game, from the side of ordinary Python: its memory, its budget, its verdict."""

from .compiler import run
from .layout import Setup, zeros
from .search import (
    BUDGET,
    NODES,
    OUT_OF_NODES,
    RECORD,
    SLOTS_PER_RECORD,
    WAITING,
    WINNER,
    advance,
    begin,
    is_full,
    new_memory,
    reindex,
)
from .solution import Verdict

_BYTES_PER_RECORD = 8 * (RECORD + SLOTS_PER_RECORD)


class Attempt:
    """A search that goes on a slice at a time."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.memory = new_memory()

    @property
    def nodes(self) -> int:
        """How many positions it has reached."""
        return self.memory.tally[NODES]

    @property
    def winner(self) -> int:
        """The record of the won position, or 0."""
        return self.memory.tally[WINNER]

    @property
    def is_out_of_nodes(self) -> bool:
        """Whether it stopped for good, at a move that the budget did not cover."""
        return bool(self.memory.tally[OUT_OF_NODES])

    @property
    def verdict(self) -> Verdict:
        """What it has shown so far about its own game."""
        if self.winner:
            return Verdict.WINNABLE
        if self.memory.tally[WAITING] or self.is_out_of_nodes or not self.nodes:
            return Verdict.UNKNOWN
        return Verdict.UNWINNABLE

    @property
    def size(self) -> int:
        """The bytes that its positions take."""
        return len(self.memory.records) // RECORD * _BYTES_PER_RECORD

    @property
    def is_full(self) -> bool:
        """Whether it must grow to go on."""
        return is_full(self.memory)

    def advance(self, nodes: int, allowed: int) -> None:
        """Search about `nodes` more nodes, and on no account more than `allowed`."""
        self.memory.tally[BUDGET] = self.nodes + allowed
        pause_at = self.nodes + nodes
        if not self.nodes:
            begin(self.setup, self.memory)
        run(advance, self.setup, self.memory, pause_at)

    def grow(self) -> None:
        """Double the room for positions."""
        records, slots = self.memory.records, 2 * len(self.memory.index)
        records *= 2
        self.memory = self.memory._replace(index=zeros(slots))
        run(reindex, self.memory)
