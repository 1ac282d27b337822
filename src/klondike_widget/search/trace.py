"""The record of a search, taken from outside by what the algorithm asks of its `Problem`.

Asking for a position's actions is an expansion, and asking for a result generates a node. Each
result is a new object, so when one comes back to be expanded, its identity tells which node it is.
Weak references tell which of them the algorithm has kept, and those not yet expanded are its
frontier.
"""

from __future__ import annotations

import sys
import weakref
from array import array
from collections.abc import Iterator
from typing import Any

from ..engine import Move, Position

NO_PARENT = -1
NO_LIMIT = sys.maxsize
_FOR_EVER = 2**31 - 1


class Trace:
    """Nodes are numbered as they are generated, and steps as nodes are expanded.

    To stay small, a trace keeps few positions. It replays the others from the nearest landmark.
    """

    def __init__(self) -> None:
        self.landmark_spacing = 50  # in moves

        # One entry for each node.
        self.parents = array("i")
        self.depths = array("i")
        self.moves: list[Move | None] = []
        self.keys = array("q")  # the position's hash, which stands for it and for its equals
        self.is_repeat = bytearray()
        self.kept_until = array("i")  # the first step in which the search no longer held it
        # One entry for each step: the node expanded, and the counts once that was done.
        self.expanded = array("i")
        self.node_counts = array("i")
        self.frontier_sizes = array("i")

        self.landmarks: dict[int, Position] = {}
        self.goal: int | None = None
        self.estimates: dict[int, float] = {}  # by node, where the search asked for h
        self.costs: dict[int, float] = {}  # by node, where g is known not to be the depth
        # By step. A recursive search generates a second child only once it is back from the first.
        self.late_children: dict[int, list[int]] = {}

    def add_node(self, parent: int, move: Move | None, key: int, is_repeat: bool) -> int:
        """Record a node and return its number."""
        self.parents.append(parent)
        self.depths.append(0 if parent == NO_PARENT else self.depths[parent] + 1)
        self.moves.append(move)
        self.keys.append(key)
        self.is_repeat.append(is_repeat)
        self.kept_until.append(_FOR_EVER)
        return len(self.parents) - 1

    def add_step(self, node: int, position: Position, frontier_size: int) -> None:
        """Record that a node is being expanded."""
        self.expanded.append(node)
        self.node_counts.append(len(self.parents))
        self.frontier_sizes.append(frontier_size)
        if self.depths[node] % self.landmark_spacing == 0:
            self.landmarks[node] = position

    def ancestry(self, node: int) -> Iterator[int]:
        """A node, its parent, and so on up to the root."""
        while node != NO_PARENT:
            yield node
            node = self.parents[node]

    def line(self, node: int) -> tuple[Move, ...]:
        """The moves from the root to a node."""
        return tuple(move for n in self.ancestry(node) if (move := self.moves[n]))[::-1]

    def position(self, node: int) -> Position:
        """The position at a node."""
        moves = []
        while node not in self.landmarks and (move := self.moves[node]):
            moves.append(move)
            node = self.parents[node]
        position = self.landmarks[node]
        for move in reversed(moves):
            position = position.after(move)
        return position

    def generated(self, step: int) -> range:
        """The nodes that came into being in a step."""
        return range(self.node_counts[step - 1] if step else 0, self.node_counts[step])

    def children(self, step: int) -> list[int]:
        """The children that a step's own node got, at once or later."""
        own = [node for node in self.generated(step) if self.parents[node] == self.expanded[step]]
        return own + self.late_children.get(step, [])


class OutOfNodes(BaseException):
    """The budget is spent. Not an `Exception`, so that an algorithm cannot catch it by accident."""


class _Tag(weakref.ref[Position]):
    """What is known of one position object, for as long as the algorithm keeps it."""

    __slots__ = ("address", "is_expanded", "key", "node", "step")
    address: int
    is_expanded: bool
    key: int
    node: int
    step: int  # its latest expansion


class Recorder:
    """Writes a `Trace`, and stops the search at `max_nodes`."""

    def __init__(self, max_nodes: int = NO_LIMIT) -> None:
        self.trace = Trace()
        self.max_nodes = max_nodes
        self._questions = 0
        self._tags: dict[int, _Tag] = {}
        self._frontier: dict[int, int] = {}  # how many copies of each position are kept
        self._expanded: set[int] = set()
        self._root_estimate: tuple[Position, float] | None = None

    def count_question(self) -> None:
        """Questions have a budget too, since a loop may never ask for a result."""
        self._questions += 1
        if self._questions > self.max_nodes:
            raise OutOfNodes

    def expanding(self, position: Position) -> None:
        """The algorithm asks for a position's actions."""
        trace, tag = self.trace, self._tags.get(id(position))
        self.count_question()
        if tag is None:
            tag = self._new_node(position, NO_PARENT, None)
        elif tag.is_expanded and trace.expanded[-1] == tag.node != trace.parents[-1]:
            return  # the same question twice, with no child in between
        elif tag.is_expanded and trace.parents[tag.node] == NO_PARENT:
            self._expanded.clear()  # a fresh start, as in iterative deepening
            tag = self._new_node(position, NO_PARENT, None)
        if self._root_estimate and self._root_estimate[0] is position:
            trace.estimates[tag.node] = self._root_estimate[1]
        tag.is_expanded, tag.step = True, len(trace.expanded)
        self._frontier.pop(tag.key, None)
        self._expanded.add(tag.key)
        trace.add_step(tag.node, position, len(self._frontier))

    def generated(self, parent: Position, move: Move, child: Position) -> None:
        """The algorithm asks where a move leads."""
        trace, tag = self.trace, self._tags.get(id(parent))
        if tag is None or not tag.is_expanded:  # it chose the move without asking for actions
            self.expanding(parent)
            tag = self._tags[id(parent)]
        node = self._new_node(child, tag.node, move).node
        if tag.step != len(trace.expanded) - 1:
            trace.late_children.setdefault(tag.step, []).append(node)
        trace.node_counts[-1] = node + 1
        trace.frontier_sizes[-1] = len(self._frontier)
        if trace.goal is None and child.is_won:
            trace.goal = node

    def estimated(self, position: Position, h: Any, g: float | None = None) -> None:
        """The algorithm asks how far a position is from a win."""
        if not hasattr(h, "__float__"):  # greedy search may rank by a tuple
            return
        if tag := self._tags.get(id(position)):
            self.trace.estimates[tag.node] = float(h)
            if g is not None and g != self.trace.depths[tag.node]:
                self.trace.costs[tag.node] = g
        else:  # a root becomes a node only when it is expanded
            self._root_estimate = position, float(h)

    def accepted(self, position: Position) -> None:
        """A position passes the goal test."""
        if tag := self._tags.get(id(position)):
            self.trace.goal = tag.node

    def is_finished(self) -> bool:
        """Whether a search that nothing starts or stops seems over, since it has found a win."""
        return self.max_nodes == NO_LIMIT and self.trace.goal is not None

    def close(self) -> Trace:
        """Let go of all but the trace."""
        self._tags.clear()
        self._frontier.clear()
        self._expanded.clear()
        return self.trace

    def _new_node(self, position: Position, parent: int, move: Move | None) -> _Tag:
        if len(self.trace.parents) >= self.max_nodes:
            raise OutOfNodes
        tag = self._tags[id(position)] = _Tag(position, self._dropped)
        tag.address, tag.key, tag.is_expanded = id(position), hash(position), False
        is_expanded = tag.key in self._expanded
        is_repeat = is_expanded or tag.key in self._frontier
        tag.node = self.trace.add_node(parent, move, tag.key, is_repeat)
        if not is_expanded:
            self._frontier[tag.key] = self._frontier.get(tag.key, 0) + 1
        return tag

    def _dropped(self, tag: _Tag) -> None:
        self._tags.pop(tag.address, None)
        self.trace.kept_until[tag.node] = len(self.trace.expanded)
        copies = self._frontier.get(tag.key, 0)
        if copies > 1:
            self._frontier[tag.key] = copies - 1
        elif copies:
            del self._frontier[tag.key]

    def __reduce__(self) -> tuple[type[Recorder], tuple[()]]:
        """A copy starts afresh, since it would follow other objects."""
        return Recorder, ()
