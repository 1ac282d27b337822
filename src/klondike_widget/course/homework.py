"""A homework is a Python file of questions, each of which marks one of a student's functions."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import wraps
from math import inf
from numbers import Real
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from ..engine import Position
from ..engine.errors import quoted
from ..engine.limits import checked_count, checked_seconds
from .scripts import described

_Check = Callable[[Any, list[int]], object]


class Mark(NamedTuple):
    """The points for one answer, the reason, and perhaps a position that shows it."""

    points: float
    message: str
    position: Position | None = None


class NotAllowed(Exception):
    """An answer calls a function that the question rules out."""


@dataclass(frozen=True)
class Question:
    """Made by `@question`."""

    name: str
    title: str
    check: _Check
    points: float
    function: str
    puzzles: int
    seconds: float
    without: frozenset[tuple[str, str]]  # each function's module and name

    def mark(self, answer: Callable[..., object], numbers: Sequence[int]) -> Mark:
        """Run the check here. Errors come through."""
        guarded = _guarded(answer, self.without) if self.without else answer
        verdict = self.check(guarded, list(numbers[: self.puzzles]))
        match verdict:
            case (Real() as share, reason) if 0 <= float(share) <= 1:
                points = self.points * float(share)
            case _ if isinstance(verdict, bool) or hasattr(verdict, "message"):
                points, reason = self.points if verdict else 0, verdict
            case _:
                raise TypeError(
                    "the homework's question must return a check, True, False, or a share from 0 "
                    f"to 1 and its reason, not {quoted(verdict)}"
                )
        if isinstance(reason, bool):
            reason = "Correct." if reason else "The answer is wrong."
        message, position = getattr(reason, "message", reason), getattr(reason, "position", None)
        return Mark(round(points, 2), str(message), position)


def question(
    points: float,
    *,
    function: str | None = None,
    puzzles: int = 0,
    seconds: float = 60,
    without: Iterable[Callable[..., object]] = (),
) -> Callable[[_Check], Question]:
    """Make a question of a homework, for `klondike-widget mark`.

    The decorated function takes the student's function of the same name, or the one named by
    `function`, and a list of `puzzles` secret numbers. It returns a check, such as that of
    `search.check_algorithm`, or True or False, or a share from 0 to 1 and the reason for it. Its
    docstring heads the feedback.

    An answer earns nothing if it raises, takes longer than `seconds`, or calls one of `without`.
    Watching for those calls makes it about four times slower, so allow for that in any time limit.
    """
    if isinstance(points, bool) or not isinstance(points, int | float) or not 0 <= points < inf:
        raise ValueError(f"points must be a number, as in @question(2), not {quoted(points)}")
    limits = checked_count("puzzles", puzzles, least=0), checked_seconds("seconds", seconds)
    names = frozenset((each.__module__, each.__name__) for each in without)

    def make(check: _Check) -> Question:
        name, title = check.__name__, inspect.getdoc(check) or check.__name__
        return Question(name, title, check, points, function or name, *limits, names)

    return make


class Homework(NamedTuple):
    """The first line of the file's docstring, and its questions in order."""

    title: str
    questions: list[Question]


def read_homework(path: Path) -> Homework:
    """Run the lecturer's file, in this process."""
    source, names = path.read_bytes(), dict[str, Any](__name__="homework")
    try:
        exec(compile(source, path.name, "exec"), names)
    except Exception as error:
        raise ValueError(f"the homework {described(error, path.name)}") from None
    questions = [value for value in names.values() if isinstance(value, Question)]
    if not questions:
        raise ValueError(f"{path} is no homework: it has no function with @course.question")
    return Homework((names.get("__doc__") or "").strip().partition("\n")[0] or path.stem, questions)


def _guarded(answer: Callable[..., object], without: frozenset[tuple[str, str]]) -> Any:
    """Watch the calls that the answer makes, under whatever names it has imported them."""
    refusals: list[str] = []

    def watch(frame: FrameType, event: str, _: object) -> None:
        name = frame.f_code.co_name
        if event == "call" and (frame.f_globals.get("__name__"), name) in without:
            refusals.append(f"this question is to be answered without the library's `{name}`")
            raise NotAllowed(refusals[0])

    @wraps(answer, updated=())
    def guarded(*args: object, **options: object) -> object:
        before = sys.getprofile()
        sys.setprofile(watch)
        try:
            return answer(*args, **options)
        finally:
            sys.setprofile(before)
            if refusals:  # the answer may have caught the error, after which nothing is watched
                raise NotAllowed(refusals[0])

    return guarded
