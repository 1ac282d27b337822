"""Playing without peeking. A player is a function from a `View` to a move, or None to resign."""

from .chance import random
from .evaluation import Evaluation, evaluate
from .hints import greedy
from .planning import planner
from .view import Player, View

__all__ = ["Evaluation", "Player", "View", "evaluate", "greedy", "planner", "random"]
