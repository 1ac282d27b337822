"""Marking students' files, each in a process of its own: one's accident is no other's."""

from __future__ import annotations

import os
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from random import SystemRandom
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ..engine import NotationError
from ..engine.deals import LAST_DEAL, deal_number
from ..runtime.processes import Failure, Isolated
from .homework import Homework, Mark, NotAllowed, Question
from .scripts import described, run_script


class Grade(NamedTuple):
    """A mark for each question, and a sentence on each part of the file that did not run."""

    file: Path  # within the folder
    marks: list[Mark]
    notes: list[str]

    @property
    def student(self) -> str:
        return self.file.with_suffix("").as_posix()

    @property
    def total(self) -> float:
        return round(sum(mark.points for mark in self.marks), 2)


def secret_numbers(homework: Homework, record: Path) -> list[int]:
    """The numbers in the record, which gets new ones if it has too few."""
    words = record.read_text(encoding="utf-8-sig").split() if record.exists() else []
    try:
        numbers = [deal_number(word) for word in words]
    except NotationError as error:
        raise ValueError(f"{record}: {error}") from None
    missing = max(question.puzzles for question in homework.questions) - len(numbers)
    if missing > 0:
        numbers += [SystemRandom().randint(LAST_DEAL // 10 + 1, LAST_DEAL) for _ in range(missing)]
        record.write_text("".join(f"{number}\n" for number in numbers), encoding="utf-8")
    return numbers


def grade(
    homework: Homework, folder: Path, file: Path, numbers: Sequence[int], load_seconds: float
) -> Grade:
    """Mark one file. After a timeout or a crash, it is loaded anew for the next question."""
    marks: list[Mark] = []
    notes: list[str] = []
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        Isolated(_Submission((folder / file).resolve(), scratch)) as process,
    ):
        for question in homework.questions:
            try:
                notes = process.call(seconds=load_seconds)
            except Failure as failure:
                notes = [
                    f"The file {_ending(failure, load_seconds)} as it was loaded. Put experiments "
                    'under `if __name__ == "__main__":`.'
                ]
                break
            try:
                marks.append(process.call(question, numbers, seconds=question.seconds))
            except Failure as failure:
                marks.append(
                    Mark(0, f"`{question.function}` {_ending(failure, question.seconds)}.")
                )
    unmarked = [Mark(0, "The file could not be loaded.")] * (len(homework.questions) - len(marks))
    return Grade(file, marks + unmarked, notes)


def _ending(failure: Failure, seconds: float) -> str:
    return f"{failure} ({seconds:g} seconds)" if failure.kind == "timeout" else str(failure)


class _Submission:
    """The side in the student's process. With no question, a call just loads the file."""

    def __init__(self, path: Path, scratch: str) -> None:
        self._path, self._scratch = path, scratch
        self._loaded: tuple[dict[str, Any], list[str]] | None = None

    def __call__(self, question: Question | None = None, numbers: Sequence[int] = ()) -> Any:
        if self._loaded is None:
            os.chdir(self._scratch)  # for any files that it writes
            self._loaded = run_script(self._path)
        names, notes = self._loaded
        return self._mark(question, numbers, names) if question else notes

    def _mark(self, question: Question, numbers: Sequence[int], names: dict[str, Any]) -> Mark:
        name = question.function
        if not callable(names.get(name)):
            near = get_close_matches(
                name, [each for each in names if callable(names[each])], 1, 0.8
            )
            hint = f" It has `{near[0]}`." if near else ""
            return Mark(0, f"The file defines no function called `{name}`.{hint}")
        try:
            return question.mark(names[name], numbers)
        except NotAllowed as error:
            return Mark(0, f"`{name}` is not marked: {error}.")
        except Exception as error:
            return Mark(0, f"The check of `{name}` {described(error, self._path.name)}")
