"""Where the nodes of a game's graph go. A point is `x + y * 1j`, which is easy to turn."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import product
from math import ceil, log
from random import Random

_ROWS = 7  # under the top row. A distance with more nodes than this gets a second column
_STAGGER = 0.17  # of a column, so that edges pass between the nodes of other rows
_SWAPS_PER_NODE = 300


class Layout:
    """A grid with a band of columns for each distance from a win, and the lost region below.

    The shortest line takes the top row. `places` has each node's column and row.
    """

    def __init__(
        self,
        distances: Mapping[int, int | None],
        edges: Collection[tuple[int, int]],
        line: Sequence[int],
    ) -> None:
        counts = Counter(distances.values())
        lost = counts.pop(None, 0)
        self.rows = min(max(counts.values(), default=0) * 3 // 2, 1 + _ROWS)
        self.bands: dict[int | None, range] = {}
        self.columns = 0
        for distance in range(len(counts))[::-1]:
            width = ceil((counts[distance] - (distance < len(line))) / _ROWS) or 1
            self.bands[distance] = range(self.columns, self.columns + width)
            self.columns += width
        self.columns = max(self.columns, ceil(lost**0.6))
        self.lost_rows = ceil(1.5 * lost / self.columns)  # with room to spare, for shorter edges

        top = {distances[node]: 1 for node in line}  # the rows that the line takes from a band
        slots = {d: _slots(band, range(top.get(d, 0), self.rows)) for d, band in self.bands.items()}
        slots[None] = _slots(range(self.columns), range(self.rows, self.rows + self.lost_rows))
        middles = {d: complex(band.start + band.stop - 1) / 2 for d, band in self.bands.items()}
        self.places = {node: middles[distances[node]] for node in line}
        free = {node: slots[distance] for node, distance in distances.items() if node not in line}
        supplies = {distance: iter(each) for distance, each in slots.items()}
        self.places |= {node: next(supplies[distances[node]]) for node in free}
        self._shorten(edges, free)

    def _shorten(self, edges: Collection[tuple[int, int]], free: dict[int, list[complex]]) -> None:
        """Simulated annealing: move a node to another of its slots, if the edges grow no longer.

        Early on, a move that makes them a little longer is allowed too.
        """
        dice, places, swaps = Random(0), self.places, _SWAPS_PER_NODE * len(free)
        touching = {node: {tuple(sorted(e)) for e in edges if node in e} for node in free}
        holders = {place: node for node, place in places.items()}
        for swap, node in enumerate(dice.choices(list(free), k=swaps) if free else ()):
            here, there = places[node], dice.choice(free[node])
            other = holders.get(there, node)
            moved = places | {other: here, node: there}
            growth = sum(
                abs(moved[a] - moved[b]) ** 2 - abs(places[a] - places[b]) ** 2
                for a, b in touching[node] | touching[other]
            )
            if growth < -8 * (1 - swap / swaps) ** 2 * log(1 - dice.random()):
                places.update(moved)
                holders = {place: node for node, place in places.items()}


def _slots(columns: range, rows: range) -> list[complex]:
    return [complex(x + _STAGGER * (-1) ** y, y) for y, x in product(rows, columns)]
