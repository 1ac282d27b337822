"""What each lesson's checks are made of."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from ..engine import Position
from ..engine.errors import quoted
from ..search.feedback import Feedback

_Check = TypeVar("_Check", bound=Callable[..., Feedback])

CHECKS: dict[str, Callable[..., Feedback]] = {}


def exercise(name: str) -> Callable[[_Check], _Check]:
    """Register a function as the check of an exercise. Notebooks call it by this name for ever."""

    def register(function: _Check) -> _Check:
        CHECKS[name] = function
        return function

    return register


def check(exercise: str, answer: object) -> Feedback:
    """Check an answer to one of the lessons' exercises. An error in the answer comes through."""
    if exercise not in CHECKS:
        raise ValueError(f"no exercise is called {quoted(exercise)}: use {', '.join(CHECKS)}")
    return CHECKS[exercise](answer)


def correct(remark: str = "", position: Position | None = None) -> Feedback:
    """A pass, and perhaps a sentence to follow it."""
    return Feedback(True, f"Correct! {remark}".strip(), position)


def not_yet(reason: str, position: Position | None = None) -> Feedback:
    """A failure, with the sentence that says why."""
    return Feedback(False, f"Not yet: {reason}", position)
