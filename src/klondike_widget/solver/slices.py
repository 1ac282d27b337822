"""One search of one game, from the side of ordinary Python: its memory, verdict and line."""

from array import array

from ..bitboards.cards import card_set
from ..bitboards.moves import Numbers, zeros
from ..engine import Move, Position
from ..runtime.compiler import Examples, MachineCode
from ..slices import Sliced
from . import dead_ends, line, memory, moves, search, setup, stock, tidy
from .line import NUMBERED_MOVES, Line, list_steps, path_to, write_moves
from .memory import (
    BUDGET,
    BUSY_DEPTHS,
    END,
    INDEXED,
    NODES,
    OUT_OF_NODES,
    RECORD,
    TRIALS,
    WINNER,
    memory_with,
    new_memory,
    reindex,
)
from .search import advance
from .setup import Setup, read_position
from .solution import Verdict

# A slice of work takes a few milliseconds: this many nodes of a search, or steps of a line.
_PLAIN_NODES, _COMPILED_NODES = 120, 10_000
_PLAIN_STEPS, _COMPILED_STEPS = 10, 1000
_LARGEST_GROWTH = 1 << 20
_MOST_STEPS_IN_A_MOVE = 2 * 52 + 1  # every card is fetched, and then goes home
_MOST_CLICKS = 24 * 50


def _examples() -> Examples:
    game, arrays, numbers = read_position(Position.deal(1)), new_memory(), zeros(1)
    return {
        advance: (game, arrays, 0),
        reindex: (arrays, 0),
        list_steps: (game, numbers, numbers, numbers),
        tidy.tidy: (game, (game.start, 0, 0), numbers, (0, 0), True),
        write_moves: (game, numbers, Line(numbers, numbers)),
    }


MACHINE_CODE = MachineCode(
    "the solver",
    _examples,
    [dead_ends, line, memory, moves, search, setup, stock, tidy],
    inline=True,
)


class Search:
    """A search that goes on a slice at a time. How it is sliced does not change its course."""

    def __init__(self, game: Setup) -> None:
        self.setup = game
        self.memory = new_memory()
        self._lost_end = RECORD  # the records before this one are proved lost

    def start_again(self, game: Setup) -> None:
        """Turn to another position of the same game, and keep what was proved lost."""
        records, slots, *_, counters = self.memory
        indexed = counters[INDEXED]
        if counters[END] > self._lost_end:
            slots, indexed = zeros(len(slots)), RECORD
        self.setup, self.memory = game, memory_with(records, slots, self._lost_end, indexed)

    def keep_loss(self) -> None:
        """Note that it has ended in a loss, so that every position that it reached is lost."""
        self._lost_end = self.memory.counters[END]

    @property
    def knows_a_loss(self) -> bool:
        """Whether `start_again` would keep anything."""
        return self._lost_end > RECORD

    @property
    def nodes(self) -> int:
        """How many positions it has reached."""
        return self.memory.counters[NODES]

    @property
    def is_out_of_nodes(self) -> bool:
        """Whether it stopped for good, at a move that the budget did not cover."""
        return bool(self.memory.counters[OUT_OF_NODES])

    @property
    def verdict(self) -> Verdict:
        """What it has shown so far about its own game."""
        counters = self.memory.counters
        if counters[WINNER]:
            return Verdict.WINNABLE
        is_over = not (counters[TRIALS] or counters[BUSY_DEPTHS] or counters[OUT_OF_NODES])
        return Verdict.UNWINNABLE if is_over and counters[NODES] else Verdict.UNKNOWN

    @property
    def bytes_used(self) -> int:
        """The size of its arrays."""
        return sum(map(len, self.memory)) * self.memory.records.itemsize

    def make_room(self, spare_bytes: int) -> bool:
        """See that there is room for another record, unless that takes more than `spare_bytes`."""
        records, index, *_, counters = self.memory
        if counters[END] < len(records):
            return True
        more = min(len(records), _LARGEST_GROWTH)
        slots = 2 * len(index) if (len(records) + more) // RECORD > len(index) // 2 else 0
        # An array that grows takes a sixteenth extra.
        if records.itemsize * (2 * more + len(records) // 16 + slots) > spare_bytes:
            return False
        records += zeros(more)
        if slots:
            self.memory = self.memory._replace(slots=zeros(slots))
            counters[INDEXED] = RECORD
        return True

    def work(self, pause_at: int, spare_nodes: int) -> None:
        """Do a slice of work towards `pause_at` nodes, adding no more than `spare_nodes`."""
        counters = self.memory.counters
        amount = _COMPILED_NODES if MACHINE_CODE.is_ready else _PLAIN_NODES
        if counters[INDEXED] < counters[END]:
            MACHINE_CODE.run(reindex, self.memory, 4 * amount)
            return
        counters[BUDGET] = self.nodes + spare_nodes
        MACHINE_CODE.run(advance, self.setup, self.memory, min(pause_at, self.nodes + amount))

    def winning_line(self, position: Position, game: Setup) -> Sliced[tuple[Move, ...]]:
        """The moves with which it won, tidied. `game` has no free cards, so that clicks count."""
        records = self.memory.records
        path = array("q", path_to(records, self.memory.counters[WINNER]))
        steps = zeros(_MOST_STEPS_IN_A_MOVE * len(path))
        count = MACHINE_CODE.run(list_steps, self.setup, records, path, steps)
        steps = steps[:count] + zeros(len(game.order))
        for saves_clicks in (False, True, False):
            while (yield from _tidy_once(game, steps, saves_clicks)):
                pass

        runs = array("q", [card_set(column.face_up) for column in position.columns])
        numbers = zeros(1 + 2 * len(steps) + _MOST_CLICKS)
        if not MACHINE_CODE.run(write_moves, game, steps, Line(runs, numbers)):
            raise RuntimeError("the solver found a line that breaks the rules, which is a bug")
        return tuple([NUMBERED_MOVES[number] for number in numbers[1 : 1 + numbers[0]]])


def _tidy_once(game: Setup, steps: Numbers, saves_clicks: bool) -> Sliced[bool]:
    """Go over a line once, and return whether that dropped a detour."""
    amount = _COMPILED_STEPS if MACHINE_CODE.is_ready else _PLAIN_STEPS
    state, has_dropped = (game.start, game.waste, game.turns), False
    for first in range(0, len(steps), amount):
        part = first, first + amount
        state, dropped = MACHINE_CODE.run(tidy.tidy, game, state, steps, part, saves_clicks)
        has_dropped |= dropped
        yield
    return has_dropped
