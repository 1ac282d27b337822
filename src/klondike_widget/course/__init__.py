"""For a course: the checks of the lessons' exercises, and the questions of a homework."""

from .exercises import check

__all__ = ["check"]
