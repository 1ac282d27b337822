"""A homework is a Python file of questions, each of which marks one of a student's answers."""

import inspect
import sys
import traceback
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, wraps
from math import inf
from numbers import Real
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from ..engine import Position
from ..engine.errors import quoted
from ..engine.limits import checked_count, checked_seconds
from ..pictures.svg import shortened

_Check = Callable[[Any, list[int]], object]


class Mark(NamedTuple):
    """The points for one answer, the reason, and perhaps a position that shows it."""

    points: float | None  # None leaves it to the lecturer
    message: str
    position: Position | None = None
    accident: str = ""  # what kept the question from a verdict, such as "KeyError"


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
    without: tuple[str, ...]  # the full name of each function or module, and a dot

    def mark(self, answer: object, numbers: Sequence[int]) -> Mark:
        """Run the check here. Errors come through."""
        guarded = _guarded(answer, self.without) if self.without and callable(answer) else answer
        match verdict := self.check(guarded, list(numbers[: self.puzzles])):
            case (Real() as given, reason) if 0 <= float(given) <= 1:
                share = float(given)
            case _ if hasattr(verdict, "message"):
                share, reason = bool(verdict), verdict
            case _ if type(verdict).__name__ in ("bool", "bool_"):  # NumPy has its own
                share, reason = bool(verdict), "Correct." if verdict else "The answer is wrong."
            case _:
                raise TypeError(
                    "a question must return a check, True, False, or a share from 0 to 1 and its "
                    f"reason, not {quoted(verdict)}"
                )
        message, position = getattr(reason, "message", reason), getattr(reason, "position", None)
        return Mark(round(self.points * share, 2), str(message), position)


def question(
    points: float,
    *,
    function: str | None = None,
    puzzles: int = 0,
    seconds: float = 60,
    without: Iterable[Callable[..., object] | ModuleType] = (),
) -> Callable[[_Check], Question]:
    """Make a question of a homework, for `klondike-widget mark`.

    Decorate a function that takes the student's answer and a list of secret numbers. The answer is
    whatever the student's file calls by the same name: a function, a class or a value. The
    docstring heads the student's feedback. Return one of these:

    - `True` or `False`;
    - a check, such as the result of `search.check_algorithm`;
    - a share of the points and the reason, as in `return 0.5, "It misses the empty stock."`

    An answer earns nothing if it raises, runs out of time or fails an `assert` in the question.

    Args:
        points: What a right answer earns.
        function: The name of the student's answer, if it is not the question's own name.
        puzzles: How many secret numbers the question gets, to use as deals or puzzles. Every
            student gets the same ones.
        seconds: The CPU time for the whole question. An answer that sleeps is stopped after ten
            times as long.
        without: Functions and whole modules that the answer may not call, under any name.
            Watching for them makes the answer up to four times slower.

    Returns:
        The decorator.

    Example:
        >>> from klondike_widget import course
        >>> @course.question(2, puzzles=3, without=[solve])
        ... def a_star(answer, numbers):
        ...     '''A* search'''
        ...     return search.check_algorithm(answer, "a_star", map(search.puzzle, numbers))
        >>> a_star.title, a_star.points
        ('A* search', 2)
    """
    if isinstance(points, bool) or not isinstance(points, int | float) or not 0 <= points < inf:
        raise ValueError(f"points must be a number, as in @question(2), not {quoted(points)}")
    limits = checked_count("puzzles", puzzles, least=0), checked_seconds("seconds", seconds)
    names = tuple(
        f"{each.__name__}." if inspect.ismodule(each) else f"{each.__module__}.{each.__name__}."
        for each in without
    )

    def make(check: _Check) -> Question:
        name, title = check.__name__, inspect.getdoc(check) or check.__name__
        return Question(name, title, check, round(points, 2), function or name, *limits, names)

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


def described(error: BaseException, file: str) -> str:
    """The end of a sentence: what was raised, and at which line of the file."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    text = str(error)
    if isinstance(error, SyntaxError):
        text, places = error.msg, [*places, (error.filename or "", error.lineno)]
    own = [f" ({place}, line {line})" for place, line in places if place.startswith(file) and line]
    words = f"{type(error).__name__}: {shortened(text, 300)}".removesuffix(": ")
    return f"raised {words}{''.join(own[-1:])}."


def _guarded(answer: Callable[..., object], without: tuple[str, ...]) -> Any:
    """Watch the calls that the answer makes, under whatever names it has imported them."""
    refusals: list[str] = []

    def watch(frame: FrameType, *_: object) -> None:
        name = frame.f_code.co_name
        if _is_among(without, frame.f_globals.get("__name__"), name) and not any(
            "importlib" in caller.f_code.co_filename for caller, _ in traceback.walk_stack(frame)
        ):  # to import a module is not to use it
            refusals.append(f"this question is to be answered without the library's `{name}`")
            raise NotAllowed(refusals[0])

    @wraps(answer, updated=())
    def guarded(*args: object, **options: object) -> object:
        before = sys.gettrace()
        sys.settrace(watch)
        try:
            return answer(*args, **options)
        finally:
            sys.settrace(before)
            if refusals:  # the answer may have caught the error, after which nothing is watched
                raise NotAllowed(refusals[0])

    return guarded


@cache
def _is_among(names: tuple[str, ...], module: str, function: str) -> bool:
    return f"{module}.{function}.".startswith(names)
