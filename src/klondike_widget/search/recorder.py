"""Following any algorithm from outside, by what it asks of its `Problem`.

Asking for a position's actions is an expansion, and asking for a result generates a node. Each
result is a new object, so when one comes back to be expanded, its identity tells which node it is.
Weak references tell which of them the algorithm has kept, and those not yet expanded are its
frontier.
"""

from __future__ import annotations

import sys
import weakref

from ..engine import Move, Position
from .trace import NO_PARENT, Trace

NO_LIMIT = sys.maxsize


class OutOfNodes(BaseException):
    """The budget is spent. Not an `Exception`, so that an algorithm cannot catch it by accident."""


class _Tag(weakref.ref[Position]):
    """What is known of one position object, for as long as the algorithm keeps it."""

    __slots__ = ("address", "is_expanded", "key", "node")
    address: int
    is_expanded: bool
    key: int  # the position's hash, which stands for it and for its equals
    node: int


class Recorder:
    """Writes a `Trace`, and stops the search at `max_nodes`."""

    def __init__(self, max_nodes: int = NO_LIMIT) -> None:
        self.trace = Trace()
        self.max_nodes = max_nodes
        self._questions = 0
        self._tags: dict[int, _Tag] = {}
        self._frontier: dict[int, int] = {}  # how many copies of each position are kept
        self._expanded: set[int] = set()

    def expanding(self, position: Position) -> None:
        """The algorithm asks for a position's actions."""
        trace, tag = self.trace, self._tags.get(id(position))
        self._questions += 1
        if self._questions > self.max_nodes:  # a loop may never ask for a result
            raise OutOfNodes
        if tag is None:
            tag = self._new_node(position, NO_PARENT, None)
        elif tag.is_expanded and tag.node == trace.expanded[-1] and self._is_childless(tag.node):
            return  # the same question twice
        elif tag.is_expanded and trace.parents[tag.node] == NO_PARENT:
            self._expanded.clear()  # a fresh start, as in iterative deepening
            tag = self._new_node(position, NO_PARENT, None)
        tag.is_expanded = True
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
        trace.node_counts[-1] = node + 1
        trace.frontier_sizes[-1] = len(self._frontier)
        if trace.goal is None and child.is_won:
            trace.goal = node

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

    def _is_childless(self, node: int) -> bool:
        return self.trace.parents[-1] != node

    def _new_node(self, position: Position, parent: int, move: Move | None) -> _Tag:
        if len(self.trace.parents) >= self.max_nodes:
            raise OutOfNodes
        tag = self._tags[id(position)] = _Tag(position, self._dropped)
        tag.address, tag.key, tag.is_expanded = id(position), hash(position), False
        is_expanded = tag.key in self._expanded
        tag.node = self.trace.add_node(parent, move, is_expanded or tag.key in self._frontier)
        if not is_expanded:
            self._frontier[tag.key] = self._frontier.get(tag.key, 0) + 1
        return tag

    def _dropped(self, tag: _Tag) -> None:
        self._tags.pop(tag.address, None)
        copies = self._frontier.get(tag.key, 0)
        if copies > 1:
            self._frontier[tag.key] = copies - 1
        elif copies:
            del self._frontier[tag.key]

    def __reduce__(self) -> tuple[type[Recorder], tuple[()]]:
        """A copy starts afresh, since it would follow other objects."""
        return Recorder, ()
