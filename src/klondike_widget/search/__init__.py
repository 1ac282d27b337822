"""Textbook search on Klondike, for teaching.

It has a `Problem`, five algorithms that each fit on a slide, puzzles that they can finish, runs
that draw themselves, the `graph` of a whole small game, and checks of a student's work. Every card
is known, face down or not. For whole deals, use `solve`.

To read the code, start at problem.py, and then algorithms.py.
"""

from . import reductions
from .algorithm_checker import check_algorithm
from .algorithms import a_star, breadth_first, depth_first, greedy_best_first, iterative_deepening
from .checker import check
from .graphs import Graph, graph
from .heuristic_checker import check_heuristic
from .problem import Node, Problem
from .puzzles import puzzle
from .result import Result, compare
from .running import algorithm

__all__ = [
    "Graph",
    "Node",
    "Problem",
    "Result",
    "a_star",
    "algorithm",
    "breadth_first",
    "check",
    "check_algorithm",
    "check_heuristic",
    "compare",
    "depth_first",
    "graph",
    "greedy_best_first",
    "iterative_deepening",
    "puzzle",
    "reductions",
]
