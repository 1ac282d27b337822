"""Five searches from the textbook. `@algorithm` adds the node budget and the `Result`."""

from collections import deque
from heapq import heappop, heappush
from itertools import count
from math import inf

from ..engine import Position
from .problem import Node, Problem
from .running import Heuristic, algorithm, heuristic_for


@algorithm
def breadth_first(problem: Problem) -> Node | None:
    """Expand the shallowest node first. Finds a shortest line.

    Example:
        >>> search.breadth_first(search.puzzle(7))
        <breadth_first: solved in 7 moves, 1,793 nodes>
    """
    root = Node(problem.initial)
    if problem.goal_test(root.state):
        return root
    frontier, reached = deque([root]), {root.state}
    while frontier:
        for child in frontier.popleft().expand(problem):
            if problem.goal_test(child.state):
                return child
            if child.state not in reached:
                reached.add(child.state)
                frontier.append(child)
    return None


@algorithm
def depth_first(problem: Problem) -> Node | None:
    """Expand the newest node first. Finds a line, perhaps a long one.

    Example:
        >>> search.depth_first(search.puzzle(7)).is_solved
        True
    """
    root = Node(problem.initial)
    if problem.goal_test(root.state):
        return root
    frontier, reached = [root], {root.state}
    while frontier:
        for child in frontier.pop().expand(problem):
            if problem.goal_test(child.state):
                return child
            if child.state not in reached:
                reached.add(child.state)
                frontier.append(child)
    return None


@algorithm
def iterative_deepening(problem: Problem) -> Node | None:
    """Search depth-first to depth 0, then 1, and so on. Finds a shortest line.

    It remembers the depth at which it expanded each position, so its frontier is small but its
    memory is not.

    Example:
        >>> len(search.iterative_deepening(search.puzzle(7)).moves)
        7
    """
    for limit in count():
        frontier, was_cut_off = [Node(problem.initial)], False
        expanded_at: dict[Position, int] = {}  # the same moves come in many orders
        while frontier:
            node = frontier.pop()
            if problem.goal_test(node.state):
                return node
            if node.depth < expanded_at.get(node.state, limit):
                expanded_at[node.state] = node.depth
                frontier.extend(node.expand(problem))
            elif node.state not in expanded_at:
                was_cut_off = True
        if not was_cut_off:
            break
    return None


@algorithm
def greedy_best_first(problem: Problem, h: Heuristic | None = None) -> Node | None:
    """Expand the node that looks nearest to a win. Finds a line, perhaps a long one.

    `h` is a function from a `Node` to a number, or to a tuple. The default is the problem's `h`.

    Example:
        >>> len(search.greedy_best_first(search.puzzle(7)).moves)
        10
    """
    return best_first(problem, heuristic_for(problem, h, or_tuple=True))


@algorithm
def a_star(problem: Problem, h: Heuristic | None = None) -> Node | None:
    """Expand the node whose whole line looks shortest. Finds a shortest, if `h` is admissible.

    `h` is a function from a `Node` to a number. The default is the problem's `h`. Ties go to the
    deeper node.

    Example:
        >>> search.a_star(search.puzzle(7))
        <a_star: solved in 7 moves, 151 nodes>
    """
    estimate = heuristic_for(problem, h)
    return best_first(problem, lambda node: node.path_cost + estimate(node))


def best_first(problem: Problem, f: Heuristic) -> Node | None:
    """Expand the node with the lowest `f` first."""
    root = Node(problem.initial)
    frontier = [(f(root), root)]
    cheapest = {root.state: root.path_cost}
    while frontier:
        _, node = heappop(frontier)
        if problem.goal_test(node.state):
            return node
        if node.path_cost == cheapest[node.state]:  # or else a cheaper way here has turned up
            for child in node.expand(problem):
                if child.path_cost < cheapest.get(child.state, inf):
                    cheapest[child.state] = child.path_cost
                    heappush(frontier, (f(child), child))
    return None
