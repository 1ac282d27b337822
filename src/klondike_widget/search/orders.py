"""The orders in which each algorithm may expand nodes, under any way of breaking ties.

An order follows a search one expansion at a time, and raises `Mistake` at the first that the
algorithm could not make. It allows each of the textbooks' versions of its algorithm.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ..engine import Move, Position
from ..engine.words import counted

Line: TypeAlias = tuple[Move, ...]
Children: TypeAlias = Mapping[Position, Move]
Estimate: TypeAlias = Callable[[Position], float]

_CHEAPER = (
    "a cheaper path turned up later. A set of `reached` positions, as in breadth-first search, "
    "throws such a path away: keep the least g of each position, and push it again when g falls."
)


class Mistake(BaseException):
    """A sentence and a position. Not an `Exception`, which the student's search might catch."""


class Visit(NamedTuple):
    """A position, the moves by which the search came to it, and where each move from it leads."""

    state: Position
    line: Line
    children: Children


def place(line: Line) -> str:
    """A position, named by the way to it."""
    return f"the position after {' '.join(map(str, line))}" if line else "the start"


def _repeat(node: Visit) -> Mistake:
    return Mistake(
        f"it expands {place(node.line)}, which it has expanded before. Keep the positions that "
        "you have reached, and skip a repeat.",
        node.state,
    )


class BestFirst:
    """Always a waiting node of the least priority, which is `g` here, as in breadth-first."""

    rule = "Breadth-first search takes the oldest node, so never a deeper before a shallower."

    def __init__(self, start: Position, h: Estimate) -> None:
        self.h = h
        self.cheapest: dict[Position, Line] = {start: ()}
        self.first_cost = {start: 0}  # what g is to a search that ignores later ways
        self.waiting = {start: self.priority(start, 0)}
        self.may_repeat: Counter[Position] = Counter()

    def priority(self, state: Position, g: int) -> float:
        return g

    def described(self, state: Position) -> str:
        return f"depth {len(self.cheapest[state])}"

    def expand(self, node: Visit) -> None:
        state = node.state
        if state in self.waiting:
            self.take(state, "expands")
        elif self.may_repeat[state]:  # a heap may hold one entry for each cheaper way
            self.may_repeat[state] -= 1
        else:
            raise _repeat(node)
        for child, move in node.children.items():
            line, is_new = (*self.cheapest[state], move), child not in self.cheapest
            if is_new:
                self.first_cost[child] = self.first_cost[state] + 1
            elif len(line) < self.first_cost[child]:
                self.may_repeat[child] += 1
            if is_new or len(line) < len(self.cheapest[child]):
                self.cheapest[child] = line
                if is_new or child in self.waiting:
                    self.waiting[child] = self.priority(child, len(line))

    def take(self, state: Position, verb: str) -> None:
        least = min(self.waiting, key=self.waiting.__getitem__)
        if self.waiting[least] < self.waiting[state]:
            chosen, better = (
                f"{place(self.cheapest[each])} ({self.described(each)})" for each in (state, least)
            )
            why = self.advice(state, least)
            raise Mistake(f"it {verb} {chosen}, while {better} is waiting. {why}", state)
        del self.waiting[state]

    def advice(self, chosen: Position, least: Position) -> str:
        return self.rule

    def finish(self, goal: Visit | None) -> None:
        """The search returns a line to this goal, or says that there is none."""
        if goal is None and self.waiting:
            raise _gave_up(*next((state, self.cheapest[state]) for state in self.waiting))


class Greedy(BestFirst):
    """The priority is `h`."""

    rule = "Greedy best-first search always takes the least `problem.h`."

    def priority(self, state: Position, g: int) -> float:
        return self.h(state)

    def described(self, state: Position) -> str:
        return f"h = {self.h(state):g}"


class AStar(BestFirst):
    """The priority is `g + h`, and the goal waits its turn like any other node."""

    rule = "A* always takes the least g + h, where g is the moves so far and h is `problem.h`."

    def priority(self, state: Position, g: int) -> float:
        return g + self.h(state)

    def described(self, state: Position) -> str:
        g, h = len(self.cheapest[state]), self.h(state)
        return f"g + h = {g} + {h:g} = {g + h:g}"

    def advice(self, chosen: Position, least: Position) -> str:
        as_first_found = {s: self.priority(s, self.first_cost[s]) for s in (chosen, *self.waiting)}
        if as_first_found[chosen] == min(as_first_found.values()):
            first = counted(self.first_cost[least], "move")
            return f"That one was first reached in {first}, and {_CHEAPER}"
        if chosen.is_won:
            return (
                "That is testing for the goal too early. Test a node when it comes off the "
                "frontier, and not when it is generated: a waiting one might win sooner."
            )
        return self.rule

    def finish(self, goal: Visit | None) -> None:
        super().finish(goal)
        if goal and len(goal.line) > len(shortest := self.cheapest[goal.state]):
            lengths = f"{len(goal.line)} moves, though it has seen a win in {len(shortest)}"
            words = f"its line takes {lengths}. A position on it was reached, and {_CHEAPER}"
            raise Mistake(words, next(iter(self.cheapest)))
        if goal and goal.state in self.waiting:
            self.take(goal.state, "returns the win in")


@dataclass
class _Branch:
    """An expanded node on the way down, and the children that have not been taken from it."""

    node: Visit
    untried: dict[Position, Move]


class DepthFirst:
    """Always a child of the deepest node that has one left.

    A search may skip a position that it has expanded or generated, or only one on its own path.
    """

    def __init__(self, start: Position, h: Estimate) -> None:
        self.path: list[_Branch] = []
        self.expanded: set[Position] = set()

    def expand(self, node: Visit) -> None:
        if self.path:
            depth = self._depth_of(node)
            if passed := self._passed_over(depth):
                raise Mistake(
                    f"it goes back to {place(node.line)}, while {place(passed[1])} is waiting. "
                    "Depth-first search takes the newest node, and goes back only from a dead end.",
                    node.state,
                )
            del self.path[depth:]
            del self.path[-1].untried[node.state]
        self.path.append(_Branch(node, dict(node.children)))
        self.expanded.add(node.state)

    def finish(self, goal: Visit | None) -> None:
        if goal is None and (passed := self._passed_over(0)):
            raise _gave_up(*passed)

    def _depth_of(self, node: Visit) -> int:
        depths = []
        for depth, branch in enumerate(self.path, start=1):
            if branch.node.state == node.state:
                break
            if node.state in branch.untried:
                depths.append(depth)
        if not depths:
            raise _repeat(node)
        return depths[-1]

    def _passed_over(self, depth: int) -> tuple[Position, Line] | None:
        """A child that going back to this depth would leave for ever."""
        for branch in self.path[depth:][::-1]:
            for child, move in branch.untried.items():
                is_held = any(child in above.untried for above in self.path[:depth])
                if child not in self.expanded and not is_held:
                    return child, (*branch.node.line, move)
        return None


class IterativeDeepening:
    """Depth-first rounds from the start. Each goes one move deeper, and misses nothing above."""

    def __init__(self, start: Position, h: Estimate) -> None:
        self.start = start
        self.limit = 1  # the first round may count the start as depth 0 or as depth 1
        self.path: list[Line] = []
        self.round: dict[Position, Visit] = {}  # each position's shallowest expansion
        self.deepest = 0

    def expand(self, node: Visit) -> None:
        depth = len(node.line)
        if not depth and self.round:
            self._end_round()
            self.limit, self.round, self.deepest = self.deepest + 1, {}, 0
        if depth > self.limit:
            raise Mistake(
                f"it expands {place(node.line)}, at depth {depth}, before it has finished depth "
                f"{self.limit} and begun again. Iterative deepening goes back to the start for "
                "each round, and raises its limit by 1.",
                node.state,
            )
        if depth and self.path[depth - 1 : depth] != [node.line[:-1]]:
            raise Mistake(
                f"it expands {place(node.line)}, in a branch that it had left. Each round of "
                "iterative deepening is depth-first.",
                node.state,
            )
        self.path[depth:] = [node.line]
        self.deepest = max(self.deepest, depth)
        if depth < len(self.round.setdefault(node.state, node).line):
            self.round[node.state] = node

    def finish(self, goal: Visit | None) -> None:
        """A line is judged by its length."""

    def _end_round(self) -> None:
        for parent in (node for node in self.round.values() if len(node.line) < self.deepest):
            for child, move in parent.children.items():
                line, seen = (*parent.line, move), self.round.get(child)
                if not child.is_won and (seen is None or len(seen.line) > len(line)):
                    raise Mistake(
                        f"it begins a new round, though the last one went to depth {self.deepest} "
                        f"and skipped {place(line)}. Begin each round with nothing reached, and "
                        "expand a position again if it turns up in fewer moves.",
                        child,
                    )


def _gave_up(state: Position, line: Line) -> Mistake:
    return Mistake(f"it gives up, while {place(line)} is still waiting.", state)


Order: TypeAlias = BestFirst | DepthFirst | IterativeDeepening

ORDERS: dict[str, type[Order]] = {
    "breadth_first": BestFirst,
    "depth_first": DepthFirst,
    "iterative_deepening": IterativeDeepening,
    "greedy_best_first": Greedy,
    "a_star": AStar,
}
