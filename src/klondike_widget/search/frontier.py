"""What was waiting after each expansion of a finished search, in the order that it was taken."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import chain, islice
from math import nan
from typing import NamedTuple

from ..engine import Move, Position
from .problem import moves_needed
from .trace import Trace

_CACHED_POSITIONS = 2000
_SAMPLE = 30  # expansions from which to tell how a search ranks its nodes


class Entry(NamedTuple):
    """A node. `step` is that of its expansion, or None if it never had one."""

    step: int | None
    line: tuple[Move, ...]
    g: float
    h: float
    is_goal: bool


class Frontier:
    """Reads a trace with hindsight. Where the search did not ask for `h`, it is the default."""

    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._position = lru_cache(_CACHED_POSITIONS)(self._replayed)

    def expanding(self, step: int) -> Entry:
        """The node that a step expands."""
        return self._entry(self._trace.expanded[step], step)

    def waiting(self, step: int, most: int) -> list[Entry]:
        """The next nodes to be taken, this step's children included, then any that never are."""
        trace, count = self._trace, self._trace.node_counts[step]
        steps = range(step + 1, len(trace.expanded))
        taken = ((trace.expanded[s], s) for s in steps if trace.expanded[s] < count)
        left = ((node, None) for node in self._left_waiting(step))
        return [self._entry(node, s) for node, s in islice(chain(taken, left), most)]

    def _left_waiting(self, step: int) -> Iterator[int]:
        trace, count = self._trace, self._trace.node_counts[step]
        if trace.goal is not None and trace.goal < count:
            yield trace.goal
        yield from (n for n in self._never_expanded if n < count and step < trace.kept_until[n])

    @cached_property
    def _never_expanded(self) -> list[int]:
        trace = self._trace
        others = {*trace.expanded, trace.goal}
        nodes = [n for n, repeat in enumerate(trace.is_repeat) if not repeat and n not in others]
        rank = self._rank()
        return sorted(nodes, key=lambda node: (rank(node), -trace.depths[node]))

    def _rank(self) -> Callable[[int], float]:
        """Least f, least h, oldest or newest first: whichever fits the first expansions best."""
        trace = self._trace
        ranks: list[Callable[[int], float]] = [lambda node: node, lambda node: -node]
        if trace.estimates:
            ranks = [lambda node: self._g(node) + self._h(node), self._h]

        def misses(rank: Callable[[int], float]) -> int:
            count = 0
            for step, node in enumerate(trace.expanded[1:_SAMPLE]):
                done = set(trace.expanded[: step + 1])
                nodes = range(trace.node_counts[step])
                waiting = (n for n in nodes if n not in done and not trace.is_repeat[n])
                count += any(rank(other) < rank(node) for other in waiting)
            return count

        return min(ranks, key=misses)

    def _entry(self, node: int, step: int | None) -> Entry:
        line, is_goal = self._trace.line(node), node == self._trace.goal
        return Entry(step, line, self._g(node), self._h(node), is_goal)

    def _g(self, node: int) -> float:
        return self._trace.costs.get(node, self._trace.depths[node])

    def _h(self, node: int) -> float:
        trace = self._trace
        if node in trace.estimates:
            return trace.estimates[node]
        if trace.landmark_spacing == 1 and node not in trace.landmarks:
            return nan  # a subclass's own `result` cannot be replayed
        return moves_needed(self._position(node))

    def _replayed(self, node: int) -> Position:
        """From the parent's position, since neighbours on the frontier share most of their way."""
        trace, move = self._trace, self._trace.moves[node]
        if node in trace.landmarks or move is None:
            return trace.landmarks[node]
        return self._position(trace.parents[node]).after(move)
