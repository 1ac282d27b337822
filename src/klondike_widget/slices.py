"""Long work, written as a generator that pauses every few milliseconds.

Whoever drives it can do other things in between, with or without threads, or just drop it.
"""

from collections.abc import Generator
from typing import TypeAlias, TypeVar, cast

_UNKNOWN = object()
_Question = TypeVar("_Question")
_Result = TypeVar("_Result")

Sliced: TypeAlias = Generator[None, None, _Result]


def finish(work: Sliced[_Result]) -> _Result:
    """Do all of the work now."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: _Result = end.value
            return result


def cached(
    answers: dict[_Question, _Result], most: int, question: _Question, work: Sliced[_Result]
) -> Sliced[_Result]:
    """The answer that is kept for a question, or else `work`'s. At `most`, all are forgotten."""
    if (known := answers.get(question, _UNKNOWN)) is not _UNKNOWN:
        return cast(_Result, known)
    answer = yield from work
    if len(answers) >= most:
        answers.clear()
    answers[question] = answer
    return answer
