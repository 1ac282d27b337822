"""What was waiting after each expansion of a finished search, and why it took what it did.

The search may be anybody's, so its order is worked out from what it was seen to do.
"""

from collections.abc import Callable
from functools import cached_property
from itertools import chain, islice
from math import nan
from typing import TypeAlias

from .trace import Trace

_Rank: TypeAlias = Callable[[int], float]  # of a node. The least goes first

_SAMPLE = 30  # expansions from which to tell how a search ranks its nodes
_RIVALS = 50  # waiting nodes with which the next is compared


class Frontier:
    """Reads a trace with hindsight."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        ages: dict[str, _Rank] = {"oldest": lambda node: node, "newest": lambda node: -node}
        informed: dict[str, _Rank] = {"f": lambda node: self.g(node) + self.h(node), "h": self.h}
        self._ranks = informed if trace.estimates else ages
        self._ties = {"deepest": lambda node: -trace.depths[node], **ages}
        self._order = min(self._ranks, key=lambda name: self._misses(self._ranks[name]))
        self._rank = self._ranks[self._order]
        fitting = (tie for tie in self._ties if not self._misses(self._rank, self._ties[tie]))
        self._tie = next(fitting, None)

    def waiting(self, step: int, most: int) -> dict[int, int | None]:
        """The next nodes, each with the step that expands it, and then any that none does."""
        trace, count = self.trace, self.trace.node_counts[step]
        steps = range(step + 1, len(trace.expanded))
        taken = ((trace.expanded[s], s) for s in steps if trace.expanded[s] < count)
        kept = (n for n in self._never_expanded if step < trace.kept_until[n] or n == trace.goal)
        return dict(islice(chain(taken, ((n, None) for n in kept if n < count)), most))

    def why_next(self, step: int) -> str:
        """Why the search takes the node that it does after this step."""
        trace, waiting = self.trace, self.waiting(step, _RIVALS)
        if step + 1 == len(trace.expanded):
            return f"The search ends here, {'without' if trace.goal is None else 'with'} a win."
        node, name, rank = trace.expanded[step + 1], f"Node {step + 2:,} is next", self._rank
        if node not in waiting:
            return f"{name}. It is not waiting: the search goes back to make it, or starts again."
        # A depth limit makes a blind search pass over nodes, and so does a win that it misses.
        rivals = [n for n, taken in waiting.items() if n != node and (taken or trace.estimates)]
        if any(rank(rival) < rank(node) for rival in rivals):
            return f"{name}, in an order that is this search's own."
        if not trace.estimates:
            kind = "queue" if self._order == "oldest" else "stack"
            return f"{name}: it is the {self._order}, as in a {kind}."
        least = f"{name}: its {self._order} of {round(rank(node), 2):g} is the least."
        tied = [rival for rival in rivals if rank(rival) == rank(node)]
        return f"{least} {self._why_among(node, tied)}" if tied else least

    def _why_among(self, node: int, tied: list[int]) -> str:
        rank = self._ties.get(self._tie or "")
        if not rank or rank(node) > min(map(rank, tied)):
            return "Others tie with it, and this search breaks ties in a way of its own."
        words = f"Others tie with it, and a tie goes to the {self._tie} node."
        again = " They tie on that too, so any of them would do."
        return words + again * (rank(node) in map(rank, tied))

    def g(self, node: int) -> float:
        """The cost of the way to a node."""
        return self.trace.costs.get(node, self.trace.depths[node])

    def h(self, node: int) -> float:
        """The estimate of the moves left from a node, or NaN if the search did not ask."""
        return self.trace.estimates.get(node, nan)

    @cached_property
    def _never_expanded(self) -> list[int]:
        """The win, and then the rest by rank. A* drops a node once it knows a cheaper way there."""
        trace, expanded = self.trace, set(self.trace.expanded)
        done = {trace.keys[node] for node in expanded} if trace.estimates else ()
        nodes = [
            node
            for node, key in enumerate(trace.keys)
            if node == trace.goal or not (trace.is_repeat[node] or node in expanded or key in done)
        ]
        return sorted(nodes, key=lambda n: (n != trace.goal, self._rank(n), -trace.depths[n]))

    def _misses(self, *ranks: _Rank) -> int:
        """How many of the first expansions pass over a node that these ranks would put first."""
        trace, count = self.trace, 0
        for step, node in enumerate(trace.expanded[1:_SAMPLE]):
            done = {trace.keys[each] for each in trace.expanded[: step + 1]}
            nodes = range(trace.node_counts[step])
            waiting = (n for n in nodes if trace.keys[n] not in done and not trace.is_repeat[n])
            own = [rank(node) for rank in ranks]
            count += any([rank(other) for rank in ranks] < own for other in waiting)
        return count
