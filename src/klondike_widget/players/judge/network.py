"""The network: the rows of a state's facts are summed, and pass through one more layer.

Weights are integers, so every machine gets the same answer. A row of them is kept as the fields of
one big integer, which lets plain Python add a whole row at once.
"""

import bz2
import struct
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate
from operator import mul

from .features import Fact, describe, fact_number
from .steps import Layout, State, without_played_cards

WIDTH = 32  # units in each of the two layers
ONE = 256  # a weight of 1.0
LEAK = 16  # a unit passes on a negative sum divided by this
# The first rows are the second layer's weights. These follow them, and then a row for each fact.
SECOND_BIAS, OUTPUT, FIRST_BIAS, DENSE_ROWS = range(WIDTH, WIDTH + 4)

_ROW = struct.Struct(f"<{WIDTH}h")
_FIELDS = struct.Struct(f"<{WIDTH}q")
_SIGN_BITS = sum(1 << 64 * field + 63 for field in range(WIDTH))


class Network(dict[Fact, int]):
    """Each fact's packed row, made when it is first needed. An unknown fact's is zero."""

    def __init__(self, file: bytes) -> None:
        """A file holds the number of facts, the gaps between their numbers, and all the rows."""
        data = bz2.decompress(file)
        (count,) = struct.unpack_from("<I", data)
        facts = accumulate(struct.unpack_from(f"<{count}I", data, 4))
        self.row_of = {fact: row for row, fact in enumerate(facts, start=DENSE_ROWS)}
        self._rows = data[4 + 4 * count :]
        self._second = [_packed(self.row(row)) for row in range(WIDTH)]
        self._first_bias = _packed(self.row(FIRST_BIAS))
        self._second_bias = _packed(self.row(SECOND_BIAS)) * ONE * LEAK
        self._output = self.row(OUTPUT)
        # The search after a move meets many of the states that the one before it met.
        self.opinion = lru_cache(maxsize=4096)(self._opinion)

    def __missing__(self, fact: Fact) -> int:
        row = self.row_of.get(fact_number(fact))
        self[fact] = _packed(self.row(row)) if row else 0
        return self[fact]

    def row(self, number: int) -> tuple[int, ...]:
        """A row of weights."""
        return _ROW.unpack_from(self._rows, number * _ROW.size)

    def _opinion(self, layout: Layout, state: State) -> float:
        facts: list[Fact] = []
        describe(facts, layout, state)
        return self.chance(facts)

    def chance(self, facts: Sequence[Fact]) -> float:
        """The chance of winning from a state with these facts."""
        first = _activations(sum(map(self.__getitem__, facts), self._first_bias))
        second = _activations(sum(map(mul, first, self._second), self._second_bias))
        return logistic(sum(map(mul, second, self._output)) / (ONE**3 * LEAK**2))


@cache
def trained_network(draw_count: int) -> Network:
    """The network that comes with the package."""
    return Network((files(__package__) / f"draw-{draw_count}.weights").read_bytes())


def estimate(network: Network, layout: Layout, state: State) -> float:
    """The network's own opinion of a state, with no search."""
    return network.opinion(without_played_cards(layout, state), state)


def logistic(logit: float) -> float:
    """1 / (1 + exp(-logit)), nearly. Machines differ in `exp`, but never in their arithmetic."""
    odds = 1 + max(-16.0, min(logit, 16.0)) / 4096
    for _ in range(12):
        odds *= odds
    return odds / (1 + odds)


def _packed(row: Sequence[int]) -> int:
    # Flipping the sign bits turns two's complement into an offset, which is then taken off.
    return (int.from_bytes(_FIELDS.pack(*row), "little") ^ _SIGN_BITS) - _SIGN_BITS


def _activations(packed: int) -> list[int]:
    """Each field through a leaky rectifier, and multiplied by `LEAK` to stay whole."""
    sums = _FIELDS.unpack((packed + _SIGN_BITS ^ _SIGN_BITS).to_bytes(_FIELDS.size, "little"))
    return [total * LEAK if total > 0 else total for total in sums]
