"""Searches in the manner of Russell and Norvig's code, which know nothing of Klondike.

They rely on what that code relies on: states that hash and sort, nodes that take new attributes,
heaps of tuples with no tie-breaker, and one call to `result` for each action.
"""

import heapq
import math
from collections import deque
from itertools import count


class ThirdEdition:
    class Node:
        def __init__(self, state, parent=None, action=None, path_cost=0):
            self.state, self.parent, self.action, self.path_cost = state, parent, action, path_cost

        def expand(self, problem):
            return [self.child(problem, action) for action in problem.actions(self.state)]

        def child(self, problem, action):
            state = problem.result(self.state, action)
            cost = problem.path_cost(self.path_cost, self.state, action, state)
            return type(self)(state, self, action, cost)

        def __lt__(self, other):
            return self.state < other.state

        def __eq__(self, other):
            return self.state == other.state

        def __hash__(self):
            return hash(self.state)

    class PriorityQueue:
        def __init__(self, f):
            self.f, self.heap = f, []

        def append(self, node):
            heapq.heappush(self.heap, (self.f(node), node))

        def pop(self):
            return heapq.heappop(self.heap)[1]

        def priority(self, node):
            return next((value for value, other in self.heap if other == node), None)

        def remove(self, node):
            self.heap = [entry for entry in self.heap if entry[1] != node]
            heapq.heapify(self.heap)

    class Instrumented:
        def __init__(self, problem):
            self.problem, self.results = problem, 0

        def result(self, state, action):
            self.results += 1
            return self.problem.result(state, action)

        def __getattr__(self, name):
            return getattr(self.problem, name)

    @staticmethod
    def memoize(function, slot):
        def remembered(node):
            if not hasattr(node, slot):
                setattr(node, slot, function(node))
            return getattr(node, slot)

        return remembered

    @classmethod
    def a_star(cls, problem):
        h = cls.memoize(problem.h, "h")
        f = cls.memoize(lambda node: node.path_cost + h(node), "f")
        frontier, explored = cls.PriorityQueue(f), set()
        frontier.append(cls.Node(problem.initial))
        while frontier.heap:
            node = frontier.pop()
            if problem.goal_test(node.state):
                return node
            explored.add(node.state)
            for child in node.expand(problem):
                queued = frontier.priority(child)
                if queued is None and child.state not in explored:
                    frontier.append(child)
                elif queued is not None and f(child) < queued:
                    frontier.remove(child)
                    frontier.append(child)
        return None

    @classmethod
    def depth_limited(cls, problem, limit):
        def below(node, limit):
            if problem.goal_test(node.state):
                return node
            if limit == 0:
                return "cutoff"
            outcome = None
            for child in node.expand(problem):
                found = below(child, limit - 1)
                if isinstance(found, cls.Node):
                    return found
                outcome = outcome or found
            return outcome

        return below(cls.Node(problem.initial), limit)

    @classmethod
    def iterative_deepening(cls, problem):
        tries = (cls.depth_limited(problem, limit) for limit in count())
        return next(found for found in tries if not isinstance(found, str))


class FourthEdition:
    class Node:
        def __init__(self, state, parent=None, action=None, path_cost=0):
            vars(self).update(state=state, parent=parent, action=action, path_cost=path_cost)

        def __len__(self):  # which makes the root false
            return 0 if self.parent is None else len(self.parent) + 1

        def __lt__(self, other):
            return self.path_cost < other.path_cost

    failure = Node("failure", path_cost=math.inf)

    @classmethod
    def expand(cls, problem, node):
        for action in problem.actions(node.state):
            state = problem.result(node.state, action)
            cost = node.path_cost + problem.action_cost(node.state, action, state)
            yield cls.Node(state, node, action, cost)

    @classmethod
    def breadth_first(cls, problem):
        waiting, reached = deque([cls.Node(problem.initial)]), {problem.initial}
        if problem.is_goal(problem.initial):
            return waiting[0]
        while waiting:
            for child in cls.expand(problem, waiting.popleft()):
                if problem.is_goal(child.state):
                    return child
                if child.state not in reached:
                    reached.add(child.state)
                    waiting.append(child)
        return cls.failure

    @classmethod
    def a_star(cls, problem):
        root = cls.Node(problem.initial)
        heap, reached = [(problem.h(root), root)], {root.state: root}
        while heap:
            node = heapq.heappop(heap)[1]
            if problem.is_goal(node.state):
                return node
            for child in cls.expand(problem, node):
                known = reached.get(child.state, cls.failure)
                if child.path_cost < known.path_cost:
                    reached[child.state] = child
                    heapq.heappush(heap, (child.path_cost + problem.h(child), child))
        return cls.failure
