"""Playing without peeking. A player is a function from a `View` to a move, or None to resign."""

from .chance import random
from .hints import greedy
from .view import Player, View

__all__ = ["Player", "View", "greedy", "random"]
