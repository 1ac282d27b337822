"""Long work as its user meets it: a bar that shows how far it is, and an interrupt that ends it."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from ..engine import Rules
from ..pictures.svg import printable
from ..runtime.compiler import is_compiling
from ..solver.solving import prepare

LOADING_SECONDS = 3.0  # enough to load compiled code from the cache, but not to compile


class ProgressBar:
    """With `keep_partial`, an interrupt only ends the counted work, and sets `interrupted`."""

    def __init__(
        self, description: str, *, show: bool = True, keep_partial: bool = True, unit: str = "deal"
    ) -> None:
        self._description, self._show, self._unit = description, show, unit
        self.keep_partial, self.interrupted = keep_partial, False
        self._bar: Any = None

    def advance(self, count: int) -> None:
        """Move the bar on, if one shows."""
        if self._bar is not None:
            self._bar.update(count)

    def wait_for_the_solver(self, variants: Iterable[Rules]) -> None:
        """Compile here, once, so that each worker finds the result in the cache."""
        for rules in variants:
            if not prepare(rules, seconds=LOADING_SECONDS) and is_compiling():
                if self._show:
                    message = "Compiling the solver. Next time, this will start sooner."
                    print(message, file=sys.stderr, flush=True)
                prepare(rules)

    @contextmanager
    def counting(self, total: int | None) -> Iterator[None]:
        """Show the bar, which `advance` moves, for the length of a `with` block."""
        try:
            if self._show:
                self._bar = _bar_class()(total=total, unit=self._unit, leave=False, miniters=1)
                # Only a description that is set later is escaped in a notebook's HTML.
                self._bar.set_description(printable(self._description))
            yield
        except KeyboardInterrupt:
            if not self.keep_partial:
                raise
            self.interrupted = True
        finally:
            if self._bar is not None:
                self._bar.close()


@cache
def _bar_class() -> Any:
    """tqdm's bar, without the thread and the lock between processes that a browser lacks."""
    from tqdm.auto import tqdm

    return type("Bar", (tqdm,), {"monitor_interval": 0, "_lock": threading.RLock()})
