"""For a course: the checks of the lessons' exercises, and the questions of a homework."""

from ..pictures.chances import chance_chart
from . import lesson1, lesson2, lesson3, lesson4, lesson5  # noqa: F401 (each registers its checks)
from .exercises import check
from .homework import question

__all__ = ["chance_chart", "check", "question"]
