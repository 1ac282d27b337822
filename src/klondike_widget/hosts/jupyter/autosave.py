"""The file that a board saves to, which other boards and other kernels may want too."""

from __future__ import annotations

import atexit
import errno
import os
import threading
import warnings
from collections.abc import Callable
from itertools import count
from pathlib import Path
from time import process_time

from ...formats.files import PathLike, full_path, naming, read_file, write_file
from ...session.jobs import Result, Work
from ...session.record.autosave import Saved, read_autosave, write_autosave

_SHORTEST_REST = 0.05  # seconds before a write, in which the move reaches the page
_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "your share of the disk is full",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "the file or its folder is read-only",
    errno.EPERM: "the file or its folder is read-only",
    errno.ENOENT: "its folder does not exist",
    errno.ENOTDIR: "its folder does not exist",
}

_owners: dict[Path, Autosave] = {}


class Autosave:
    """Writes `latest` to a file. It replaces only what it has read or written itself.

    Making one reads the file into `latest`, which is None if there is no file. A damaged or newer
    file raises `NotationError`. No other board is disturbed until `take_over`.
    """

    def __init__(self, path: PathLike) -> None:
        self._asked = self._path = full_path(path)
        self._lock = threading.Lock()
        self._rest = _SHORTEST_REST
        self._failed: Saved | None = None
        self._tried: bytes | None = None
        self._is_retired = False
        self._on_retire: Callable[[], object] = lambda: None
        self.problem: str | None = None
        """A sentence for the player, if saving fails or has moved to another file."""

        if earlier := _owners.get(self._asked):
            earlier.write()
        self._data = data = _read_if_there(self._path)
        # A board writes ASCII, and ftfy, which decodes the rest, takes a tenth of a second to load.
        text = data.decode() if data and data.isascii() else data
        with naming(self._path):
            self.latest: Saved | None = None if text is None else read_autosave(text)
        self._written = self.latest
        if earlier and earlier.is_behind:  # the disk is failing, so the latest is in memory
            self.latest, self._path, self._data = earlier.latest, earlier._path, earlier._data

    @property
    def is_behind(self) -> bool:
        """Whether there is something new to write."""
        return not self._is_retired and self.latest != self._written

    @property
    def is_due(self) -> bool:
        """The same, unless it was tried. After a failure, each change tries once more."""
        return self.is_behind and self.latest != self._failed

    def take_over(self, on_retire: Callable[[], object]) -> None:
        """Become the one board that saves here, until a newer one calls `on_retire`."""
        earlier, _owners[self._asked] = _owners.get(self._asked), self
        self._on_retire = on_retire
        if earlier:
            earlier._is_retired = True
            earlier.problem = (
                f"A newer board has {self._asked.name}, so this one is no longer saved."
            )
            earlier._on_retire()

    def in_background(self, report: Result) -> Work:
        """A job that writes what is waiting. A long game rests longer, to leave time for moves."""
        yield self._rest
        started, problem = process_time(), self.problem
        self.write()
        self._rest = min(max(_SHORTEST_REST, 3 * (process_time() - started)), 5)
        return report if self.problem != problem else None

    def write(self) -> None:
        """Write `latest` now. A new problem is also told to the script, as a warning."""
        with self._lock:
            saved, known = self.latest, self.problem
            if not (saved and self.is_behind):
                return
            try:
                self._replace(write_autosave(saved).encode())
                self._written, self.problem = saved, None
                if self._path != self._asked:
                    self.problem = (
                        f"Something else has written to {self._asked.name}, perhaps another "
                        f"notebook, so this game is saved in {self._path.name}."
                    )
            except (OSError, ValueError) as error:
                self._failed = saved
                self.problem = f"Not saved to {self._path.name}: {_cause(error)}."
        if self.problem and self.problem != known:
            warnings.warn(self.problem, stacklevel=2)

    def close(self) -> None:
        """Write whatever is waiting. If that fails, the next board or the exit tries again."""
        self._on_retire = lambda: None
        self.write()
        if not self.is_behind and _owners.get(self._asked) is self:
            del _owners[self._asked]

    def _replace(self, data: bytes) -> None:
        # An interrupt may have come between a write and the note of it, so both are ours.
        ours, self._tried = (None, self._data, self._tried), data
        if not write_file(self._path, data, only_if=lambda: _read_if_there(self._path) in ours):
            stem, suffix = self._asked.stem, self._asked.suffix
            names = (self._asked.with_name(f"{stem}-{number}{suffix}") for number in count(2))
            self._path = next(path for path in names if _write_if_free(path, data))
        self._data = data


def _read_if_there(path: Path) -> bytes | None:
    try:
        return read_file(path)
    except (FileNotFoundError, NotADirectoryError):
        return None


def _write_if_free(path: Path, data: bytes) -> bool:
    return not path.exists() and write_file(path, data, only_if=lambda: not path.exists())


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.errno and error.strerror:
        return _CAUSES.get(error.errno, error.strerror.lower())
    return str(error) or type(error).__name__


@atexit.register
def _write_all() -> None:
    for autosave in list(_owners.values()):
        autosave.write()


if hasattr(os, "register_at_fork"):  # a forked worker must not save its stale copy at exit
    os.register_at_fork(after_in_child=_owners.clear)
