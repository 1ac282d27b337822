"""Textbook search on Klondike endgames. Start reading at `problem.py`, then `algorithms.py`."""

from . import reductions
from .algorithm_checker import check_algorithm
from .algorithms import a_star, breadth_first, depth_first, greedy_best_first, iterative_deepening
from .checker import check
from .heuristic_checker import check_heuristic
from .problem import Node, Problem
from .puzzles import puzzle
from .result import Result, compare
from .running import algorithm

__all__ = [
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
    "greedy_best_first",
    "iterative_deepening",
    "puzzle",
    "reductions",
]
