"""The limits on one call of `solve`."""

from __future__ import annotations

import math
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from ..engine.errors import quoted
from ..engine.limits import checked_count, checked_seconds
from ..slices import Sliced
from .solution import Limit

if TYPE_CHECKING:
    import threading

_Result = TypeVar("_Result")

DEFAULT_SECONDS = 10.0
DEFAULT_MEMORY = 800_000_000
_ENDLESS = 1 << 61


class Budget:
    """Checks the limits that a caller gave, and starts the clock."""

    def __init__(
        self,
        seconds: float | None,
        max_nodes: int | None,
        max_memory: int,
        stop: threading.Event | None,
    ) -> None:
        seconds = seconds_allowed(seconds, max_nodes)
        if stop is not None and not callable(getattr(stop, "is_set", None)):
            raise TypeError(f"stop must be a threading.Event, not {quoted(stop)}")
        self.nodes = _ENDLESS if max_nodes is None else _amount("max_nodes", max_nodes)
        self.memory = _amount("max_memory", max_memory)
        self._deadline = monotonic() + seconds
        self._stop = stop

    def interruption(self) -> Limit | None:
        """What, if anything, ends the search from outside."""
        if self._stop is not None and self._stop.is_set():
            return "stop"
        return "seconds" if monotonic() >= self._deadline else None

    def timing(self, work: Sliced[_Result]) -> Sliced[_Result]:
        """The same work, with the clock stopped between its slices."""
        while True:
            try:
                next(work)
            except StopIteration as end:
                result: _Result = end.value
                return result
            paused = monotonic()
            yield
            self._deadline += monotonic() - paused


def seconds_allowed(seconds: float | None, max_nodes: int | None) -> float:
    """The time limit that two arguments mean. `max_nodes` alone leaves the clock out of it."""
    usual = DEFAULT_SECONDS if max_nodes is None else math.inf
    return usual if seconds is None else checked_seconds("seconds", seconds, may_be_zero=True)


def _amount(name: str, value: object) -> int:
    return min(checked_count(name, value, least=0), _ENDLESS)
