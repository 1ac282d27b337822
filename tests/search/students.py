"""Searches as students write them, each with a switch for its classic mistakes."""

from heapq import heappop, heappush
from itertools import count
from math import inf
from random import Random

TIES = {
    "position": lambda state, line, number: state,
    "oldest": lambda state, line, number: number,
    "newest": lambda state, line, number: -number,
    "deeper": lambda state, line, number: -len(line),
    "at random": lambda state, line, number: Random(number).random(),
}


def best_first(problem, f=lambda g, h: g + h, ties="position", reached="cheapest", early=False):
    """`reached` is "cheapest", "first", "expanded" or None."""
    heap, costs, numbers = [(0, 0, 0, problem.initial, [])], {problem.initial: 0}, count(1)
    expanded = set()
    while heap:
        *_, state, line = heappop(heap)
        if problem.goal_test(state):
            return line
        if reached == "expanded" and state in expanded:
            continue
        expanded.add(state)
        for move in problem.actions(state):
            child, longer = problem.result(state, move), [*line, move]
            if early and problem.goal_test(child):
                return longer
            if reached == "first" and child in costs:
                continue
            if reached != "cheapest" or len(longer) < costs.get(child, inf):
                costs[child], number = len(longer), next(numbers)
                rank = f(len(longer), problem.h(child)), TIES[ties](child, longer, number), number
                heappush(heap, (*rank, child, longer))
    return None


def recursive(problem, limit=inf, skips="expanded", order=list):
    """`skips` is "expanded", "path" or None."""
    expanded = set()

    def below(state, path):
        if problem.goal_test(state):
            return []
        if len(path) == limit or state in {"expanded": expanded, "path": path, None: ()}[skips]:
            return None
        expanded.add(state)
        for move in order(problem.actions(state)):
            if (rest := below(problem.result(state, move), [*path, state])) is not None:
                return [move, *rest]
        return None

    return below(problem.initial, [])


def deepening(problem, skips="path", limits=range(99)):
    lines = (recursive(problem, limit, skips) for limit in limits)
    return next(line for line in lines if line is not None)
