"""The planner, which tries its plans on guesses at the hidden cards. Start at `plans.py`."""

from .plans import planner, planner_in_slices

__all__ = ["planner", "planner_in_slices"]
