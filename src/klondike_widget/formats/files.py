"""Reading a saved game's file, and replacing it so that no accident leaves half of one."""

import errno
import os
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TypeAlias

from ..engine import NotationError
from .pasted import MAX_LONG_TEXT, max_bytes

PathLike: TypeAlias = str | os.PathLike[str]

PATIENCE = 10.0  # seconds to wait for another writer


def full_path(path: PathLike) -> Path:
    """The file that `path` means now, even if the working folder changes later."""
    return Path(os.path.realpath(os.path.expanduser(os.fsdecode(path))))


def read_file(path: PathLike) -> bytes:
    """The file's bytes, or just enough of them to show that it is too long."""
    path = full_path(path)
    _check_ordinary(path)
    with path.open("rb") as file:
        return file.read(min(os.fstat(file.fileno()).st_size, max_bytes(MAX_LONG_TEXT)) + 1)


@contextmanager
def naming(path: PathLike) -> Iterator[None]:
    """Put the file's name in front of any refusal of its text."""
    try:
        yield
    except NotationError as error:
        raise NotationError(f"{os.fsdecode(path)}: {error}") from None


def write_file(path: PathLike, data: bytes, *, only_if: Callable[[], bool] = lambda: True) -> bool:
    """Replace the file, all at once and durably, and return whether `only_if` allowed it.

    Where the file system has locks, no other writer of saved games comes between the answer of
    `only_if` and the write.
    """
    path = full_path(path)
    try:
        _check_ordinary(path)
        path.parent.stat()  # or the lock would make a missing folder
        # A browser's Python is one process, and JupyterLite's drive cannot give a lock back.
        with nullcontext(True) if sys.platform == "emscripten" else _lock(path) as is_alone:
            if not only_if():
                return False
            # With one name for the draft, each save clears away what a killed one left.
            # Writers that cannot take turns need a draft each.
            draft = f".{path.name}.{'new' if is_alone else secrets.token_hex(4)}"
            _write_and_swap(path.with_name(draft), path, data)
    except OSError as error:  # name the user's file, not our lock or draft
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None
    return True


@contextmanager
def _lock(path: Path) -> Iterator[bool]:
    """Wait for a turn to write. Yields False if no lock can be had, which must not stop a save."""
    from filelock import FileLock, Timeout  # only now, as the static site lacks it

    lock_file = path.with_name(f".{path.name}.lock")
    # A soft lock is a file that outlives a killed writer, and would then block every save.
    lock = FileLock(lock_file, timeout=PATIENCE, fallback_to_soft=False)
    try:
        lock.acquire()
    except Timeout:
        raise TimeoutError(errno.ETIMEDOUT, "Another program keeps the file locked") from None
    except OSError:
        pass  # the file system has no locks, or a leftover lock file cannot be opened
    try:
        yield lock.is_locked
    finally:
        with suppress(OSError):
            lock_file.unlink()  # whoever waits on it sees that it is gone, and makes another
        lock.release()


def _check_ordinary(path: Path) -> None:
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "Is a folder, not a file", str(path))
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "Is not an ordinary file", str(path))


def _write_and_swap(draft: Path, path: Path, data: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _swap(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()
    _sync_folder(path.parent)


def _swap(draft: Path, path: Path) -> None:
    # Windows refuses while anybody has the file open, as a virus scanner often briefly does.
    for _ in range(20 if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return os.replace(draft, path)
        time.sleep(0.05)
    return os.replace(draft, path)


def _sync_folder(folder: Path) -> None:
    """Make the rename outlast a power cut, on systems that can be asked to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
