"""Marking each student's work in its own process and folder, so an accident stays its own."""

import shutil
import sys
import traceback
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, suppress
from difflib import get_close_matches
from inspect import isfunction, ismodule
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ..engine import NotationError
from ..engine.deals import deal_number, secret_deal
from ..formats.files import naming
from ..runtime.processes import START_UP_SECONDS, Failure, Isolated, core_count
from .homework import Homework, Mark, NotAllowed, Question, described
from .scripts import Script
from .submissions import CODE_SUFFIX, Submission, cells

_Source = tuple[Path, dict[str, str]]  # a file, and its cells

_PATIENCE = 10  # limits are on CPU time, and the wall clock allows this many times as long
_SUSPICIOUS_CLASS = 3  # from this many students, an accident that befalls all may be the question's
_UNMARKED = Mark(None, "")  # for each question, where there was no work that could be run


class Grade(NamedTuple):
    """A mark for each question, and a sentence on each part of the work that did not run."""

    file: str
    marks: list[Mark]
    notes: list[str]
    total_by_hand: float | None = None

    @property
    def student(self) -> str:
        return CODE_SUFFIX.sub("", self.file)


def secret_numbers(homework: Homework, record: Path) -> list[int]:
    """The numbers in the record, which gets new ones if it has too few."""
    words = record.read_text(encoding="utf-8-sig").split() if record.exists() else []
    with naming(record):
        numbers = [deal_number(word) for word in words]
    missing = max(question.puzzles for question in homework.questions) - len(numbers)
    if missing > 0:
        numbers += [secret_deal() for _ in range(missing)]
        record.write_text("".join(f"{number}\n" for number in numbers), encoding="utf-8")
    return numbers


class Marker(NamedTuple):
    """A homework, its secret numbers, and the CPU time for each statement of a student's file."""

    homework: Homework
    numbers: list[int]
    load_seconds: float

    def grades(self, submissions: Sequence[Submission]) -> Generator[Grade, None, None]:
        """Mark on all cores, and yield each grade when it is done.

        Raises `ValueError` for a fault that is surely a question's.
        """
        with ThreadPoolExecutor(core_count()) as threads, ExitStack() as stack:
            stack.callback(threads.shutdown, wait=False, cancel_futures=True)
            # An interrupt closes the processes, which frees the threads that wait for them.
            processes = [stack.enter_context(Isolated(_Student(), _PATIENCE)) for _ in submissions]
            futures = map(threads.submit, [self._grade] * len(processes), submissions, processes)
            yield from (future.result() for future in as_completed(futures))

    def _grade(self, submission: Submission, process: Isolated[Any]) -> Grade:
        file, work, parts, notes = submission
        marks, stopped = [_UNMARKED] * len(self.homework.questions), dict[str, str]()
        if not work:
            return Grade(file, marks, notes)
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch, process:
            for part in parts:
                (shutil.copytree if part.is_dir() else shutil.copy)(part, Path(scratch, part.name))
            try:
                script = Path(scratch, work.relative_to(parts[0].parent)), cells(work)
                for number, question in enumerate(self.homework.questions):
                    notes = submission.notes + self._load(process, script, stopped)
                    marks[number] = self._mark(process, question, scratch)
            except (NotationError, Failure) as error:
                notes = [*notes, f"The file cannot be marked: it {error}."]
        return Grade(file, marks, list(dict.fromkeys(notes)))

    def _load(self, process: Isolated[Any], script: _Source, stopped: dict[str, str]) -> list[str]:
        """Run the file, unless this process has. Start again without a statement that hangs."""
        while True:
            step = process.call("start", *script, stopped, seconds=START_UP_SECONDS)
            try:
                while isinstance(step, str):
                    step = process.call("step", seconds=self.load_seconds)
                return list(step)
            except Failure as failure:
                stopped[step] = f"{step} {_ending(failure, self.load_seconds)}, and was skipped."

    def _mark(self, process: Isolated[Any], question: Question, scratch: str) -> Mark:
        try:
            mark = process.call("mark", question, self.numbers, scratch, seconds=question.seconds)
        except Failure as failure:
            message = f"`{question.function}` {_ending(failure, question.seconds)}."
            return Mark(None if failure.kind == "error" else 0, message, None, failure.kind)
        if isinstance(mark, ValueError):
            raise mark
        return mark  # type: ignore[no-any-return]


def leave_common_accidents(grades: Sequence[Grade]) -> list[Grade]:
    """Leave a question to the lecturer if it failed in the same way for every student.

    A misspelt name, or a wrong argument for the answer, looks like each student's own fault.
    Returns the grades that this changes.
    """
    marked, changed = [grade for grade in grades if grade.marks[0] != _UNMARKED], []
    for number, marks in enumerate(zip(*(grade.marks for grade in marked), strict=True)):
        accidents = {mark.accident for mark in marks}
        if len(marks) >= _SUSPICIOUS_CLASS and len(accidents) == 1 and all(accidents):
            for grade, mark in zip(changed := marked, marks, strict=True):
                grade.marks[number] = Mark(None, f"{mark.message} So it was for every student.")
    return changed


def _ending(failure: Failure, seconds: float) -> str:
    return f"{failure} ({seconds:g} seconds)" if failure.kind == "timeout" else str(failure)


class _Student:
    """The side in the student's process. A call names one of its methods."""

    def __call__(self, method: str, *args: object) -> object:
        return getattr(self, method)(*args)

    def start(self, path: Path, code: dict[str, str], stopped: dict[str, str]) -> object:
        if not hasattr(self, "_script"):
            self._script = Script(path)
            self._steps = self._script.steps(code, stopped)
        return self.step()

    def step(self) -> object:
        """Run a statement, and return the name of the next one or, at the end, the notes."""
        return next(self._steps, self._script.notes)

    def mark(self, question: Question, numbers: list[int], scratch: str) -> Mark | ValueError:
        name, names = question.function, self._script.names
        if name not in names:
            near = "".join(get_close_matches(name, names, 1, 0.8))
            hint = f" It has `{near}`." if near else ""
            return Mark(0, f"The file defines nothing called `{name}`.{hint}", None, near)
        try:
            return question.mark(names[name], numbers)
        except NotAllowed as error:
            return Mark(0, f"`{name}` is not marked: {error}.")
        except Exception as error:
            frames = (frame.f_globals for frame, _ in traceback.walk_tb(error.__traceback__))
            if any(str(each.get("__file__")).startswith(scratch) for each in frames):
                words = described(error, self._script.name)
                return Mark(0, f"`{name}` {words}", None, type(error).__name__)
            if isinstance(error, AssertionError):
                return Mark(0, str(error) or "The answer is wrong.")
            file = question.check.__code__.co_filename  # pickling may have changed the name
            words = described(error, file).replace(file, "the homework")
            if _is_a_typo(error) or (isfunction(names[name]) and _fails_alone(question, numbers)):
                return ValueError(f"the question {question.name} {words}")
            return Mark(None, f"With this answer, the question {words}")


def _is_a_typo(error: Exception) -> bool:
    return isinstance(error, NameError | ImportError) or ismodule(getattr(error, "obj", None))


def _fails_alone(question: Question, numbers: list[int]) -> bool:
    """Whether the question raises before it has even called the answer."""
    try:
        with suppress(SystemExit, AssertionError):
            question.check(lambda *_, **__: sys.exit(), numbers[: question.puzzles])
    except Exception:
        return True
    return False
