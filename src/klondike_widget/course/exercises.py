"""What each lesson's checks are made of.

A check reads like a test: it calls `require` for one thing after another, and may return a
remark for an answer that passes.
"""

from collections.abc import Callable
from math import isclose
from numbers import Real
from typing import Any

from ..engine import Position
from ..engine.errors import quoted
from ..search.feedback import Feedback

_Check = Callable[[Any], str | Feedback | None]
_CHECKS: dict[str, _Check] = {}


class NotYet(Exception):
    """Why an answer fails, and perhaps the position in which it does."""


def check(exercise: str, answer: object) -> Feedback:
    """Check an answer to one of the lessons' exercises. An error in the answer comes through.

    The exercises, by lesson, are:

    1. Scripting: "face-down", "lucky", "dig", "play-up" and "mend".
    2. The rules lab: "goes-up", "fatal", "passes", "interval" and "corner".
    3. Search: "fooled", "a-star", "take-backs" and "direction".
    4. Hidden information: "odds", "hindsight" and "climb".
    5. Chance: "peeking", "expectimax" and "ucb".
    6. Learning: "kings" and "td".

    Args:
        exercise: The exercise's name.
        answer: The function or the value that the lesson asks for.

    Returns:
        Feedback that is true if the answer is right. Its `message` begins with "Correct!", or with
        "Not yet" and the reason.

    Example:
        >>> course.check("dig", "AC>F draw")
        Not yet: those moves are legal, but the A♠ is not on its foundation.
    """
    if exercise not in _CHECKS:
        raise ValueError(f"no exercise is called {quoted(exercise)}: use {', '.join(_CHECKS)}")
    try:
        remark = _CHECKS[exercise](answer) or ""
    except NotYet as fault:
        return Feedback(False, f"Not yet: {fault.args[0]}", *fault.args[1:])
    return remark if isinstance(remark, Feedback) else Feedback(True, f"Correct! {remark}".strip())


def exercise(name: str) -> Callable[[_Check], _Check]:
    """Register a function as the check of an exercise."""
    return lambda function: _CHECKS.setdefault(name, function)


def require(condition: object, reason: str, position: Position | None = None) -> None:
    """End a check with this reason, unless the condition holds."""
    if not condition:
        raise NotYet(reason, position)


def is_close(yours: object, right: float, within: float = 1e-6) -> bool:
    """Whether an answer is a number, and near enough to the right one."""
    return isinstance(yours, Real) and isclose(yours, right, abs_tol=within)
