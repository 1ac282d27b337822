"""Homework: search

klondike-widget mark homework/search.py submissions --output grades.csv
"""

from numbers import Real

from klondike_widget import Rules, search, solver
from klondike_widget.course import question

LIBRARY = [search.algorithms, solver]


def follows(answer, name, numbers, level):
    puzzles = [search.puzzle(number, level) for number in numbers]
    return search.check_algorithm(answer, name, puzzles, seconds=None)  # `mark` keeps the time


@question(2, puzzles=3, without=LIBRARY)
def breadth_first(answer, numbers):
    """Breadth-first search"""
    return follows(answer, "breadth_first", numbers, "tiny")


@question(2, puzzles=3, without=LIBRARY)
def iterative_deepening(answer, numbers):
    """Iterative deepening"""
    return follows(answer, "iterative_deepening", numbers, "tiny")


@question(4, puzzles=3, without=LIBRARY)
def a_star(answer, numbers):
    """A*"""
    return follows(answer, "a_star", numbers, "easy")


@question(2, puzzles=3, without=[search.Problem.h, search.heuristic, *LIBRARY])
def heuristic(answer, numbers):
    """A heuristic for Draw 3"""
    rules = Rules(draw_count=3)
    puzzles = [search.puzzle(number, rules=rules) for number in numbers]
    if not isinstance(estimate := answer(search.Node(puzzles[0])), Real):
        return 0, f"It returns {estimate!r}, which is not a number."
    check = search.check_heuristic(answer, rules, seconds=None)
    if not check:
        return check
    yours = sum(search.a_star(puzzle, answer, max_nodes=20_000).nodes for puzzle in puzzles)
    target = sum(search.a_star(puzzle).nodes for puzzle in puzzles)
    words = f"{check.message} With it A* generates {yours:,} nodes, and the target is {target:,}."
    return min(target / yours, 1), words
