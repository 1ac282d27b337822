"""A node of the search tree."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..engine import Move, Position

if TYPE_CHECKING:
    from .problem import Problem


@dataclass(eq=False, repr=False, slots=True)
class Node:
    """A position, and how the search came to it. `Node(problem.initial)` is the root.

    A node also reads like its position, so a heuristic may say `node.stock` for
    `node.state.stock`.
    """

    state: Position
    parent: Node | None = None
    action: Move | None = None
    path_cost: float = 0
    depth: int = 0

    def expand(self, problem: Problem) -> Iterator[Node]:
        """The nodes one move on."""
        for action in problem.actions(self.state):
            state = problem.result(self.state, action)
            cost = problem.path_cost(self.path_cost, self.state, action, state)
            yield Node(state, self, action, cost, self.depth + 1)

    def __lt__(self, other: Node) -> bool:
        """Lets a heap of `(priority, node)` break its ties, in favour of the deeper node."""
        return self.depth > other.depth

    def __getattr__(self, name: str) -> Any:
        if name == "state" or name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.state, name)

    def __repr__(self) -> str:
        return f"<Node at depth {self.depth}{f', after {self.action}' if self.action else ''}>"
