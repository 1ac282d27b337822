"""The record of a search: its tree, and the order in which it grew."""

from __future__ import annotations

from array import array
from collections.abc import Iterator

from ..engine import Move, Position

NO_PARENT = -1
LANDMARK_SPACING = 50  # in moves


class Trace:
    """Nodes are numbered as they are generated, and steps as nodes are expanded.

    To stay small, a trace keeps few positions. It replays the others from the nearest landmark.
    """

    def __init__(self) -> None:
        # One entry for each node.
        self.parents = array("i")
        self.depths = array("i")
        self.moves: list[Move | None] = []
        self.is_repeat = bytearray()
        # One entry for each step: the node expanded, and the counts once that was done.
        self.expanded = array("i")
        self.node_counts = array("i")
        self.frontier_sizes = array("i")

        self.landmarks: dict[int, Position] = {}
        self.goal: int | None = None

    def add_node(self, parent: int, move: Move | None, is_repeat: bool) -> int:
        """Record a node and return its number."""
        self.parents.append(parent)
        self.depths.append(0 if parent == NO_PARENT else self.depths[parent] + 1)
        self.moves.append(move)
        self.is_repeat.append(is_repeat)
        return len(self.parents) - 1

    def add_step(self, node: int, position: Position, frontier_size: int) -> None:
        """Record that a node is being expanded."""
        self.expanded.append(node)
        self.node_counts.append(len(self.parents))
        self.frontier_sizes.append(frontier_size)
        if self.depths[node] % LANDMARK_SPACING == 0:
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
        """Those of them that are children of the step's own node."""
        return [node for node in self.generated(step) if self.parents[node] == self.expanded[step]]
