"""Long work, done a slice at a time by whatever scheduler the host has.

A job is a generator. It reads only values that never change, so it needs no lock. It yields None
to pause, a number to rest for that many seconds, or a function that changes the session. Such a
function is its *result*, and it may also return one as it ends. Each job says what it `lasts` for,
and the session forgets it once that is over, so a result that comes too late is never used.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping
from enum import IntEnum, auto
from math import inf
from typing import TypeAlias

Result: TypeAlias = Callable[[], object]
Work: TypeAlias = Generator[float | Result | None, None, Result | None]


class Span(IntEnum):
    """How long a job lasts. The end of one span is the end of all that are shorter."""

    REQUEST = auto()
    """Until the player asks for other help."""
    POSITION = auto()
    LINE = auto()
    """Through undo and redo, until a new move is played."""
    GAME = auto()
    BOARD = auto()


class Job:
    """Some work, and when its next slice is due."""

    def __init__(self, work: Work, lasts: Span) -> None:
        self._work, self.lasts = work, lasts
        self.due = -inf
        self.is_done = False

    def step(self, now: float) -> Result | None:
        """Do one slice. An error in it is raised by the result, where the session can report it."""
        try:
            outcome = next(self._work)
        except StopIteration as end:
            self.is_done, outcome = True, end.value
        except Exception as error:
            self.is_done, outcome = True, _raising(error)
        except SystemExit:
            self.is_done, outcome = True, _raising(RuntimeError("exit() was called"))
        if isinstance(outcome, int | float):
            self.due = now + outcome
            return None
        self.due = now
        return outcome


class Jobs(dict[str, Job]):
    """The work under way, by name."""

    delivering: Job | None = None
    """The job whose result is being used. A replay is not ended by its own move."""

    def end(self, span: Span) -> None:
        """Drop the jobs that last for just this span."""
        for name, job in list(self.items()):
            if job.lasts is span and job is not self.delivering:
                del self[name]


def take_turn(
    jobs: Mapping[str, Job], deliver: Callable[[str, Job, Result | None], object], now: float
) -> float | None:
    """A scheduler for one thread: do a slice of the job that has waited longest, if one is due.

    Returns the seconds until the next turn, or None if there is nothing left to do.
    """
    if jobs:
        name, job = min(jobs.items(), key=lambda item: item[1].due)
        if job.due <= now:
            deliver(name, job, job.step(now))
    return max(0, min(job.due for job in jobs.values()) - now) if jobs else None


def _raising(error: Exception) -> Result:
    def result() -> None:
        raise error

    return result
