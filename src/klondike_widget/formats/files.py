"""Reading a saved game's file, and replacing it so that no accident leaves half of one."""

import errno
import glob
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
from .plain_text import MAX_LONG_TEXT, max_bytes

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


def write_file(
    path: PathLike,
    data: bytes | Callable[[bytes], bytes],
    *,
    only_if: Callable[[], bool] = lambda: True,
) -> bool:
    """Replace the file, all at once and durably, and return whether `only_if` allowed it.

    `data` may be a function from the file's old bytes to its new ones. Where the file system has
    locks, no other writer comes between that function, or `only_if`, and the write.
    """
    path = full_path(path)
    try:
        _check_ordinary(path)
        path.parent.stat()  # or the lock would make a missing folder
        # A browser's Python is one process, and JupyterLite's drive cannot give a lock back.
        with nullcontext() if sys.platform == "emscripten" else _lock(path):
            if not only_if():
                return False
            if callable(data):
                data = data(read_file(path) if path.exists() else b"")
            _write_and_swap(path, data)
    except OSError as error:  # name the user's file, not our lock or draft
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None
    return True


@contextmanager
def _lock(path: Path) -> Iterator[None]:
    """Wait for a turn to write. If no lock can be had, the save goes on without one."""
    from filelock import FileLock, Timeout  # only now, as the static site lacks it

    lock_file = path.with_name(f".{path.name}.lock")
    # A soft lock is a file that outlives a killed writer, and would then block every save.
    lock = FileLock(lock_file, timeout=PATIENCE, fallback_to_soft=False)
    try:
        lock.acquire()
        # No other writer is at work now, so any draft was left by one that was killed.
        for draft in path.parent.glob(f".{glob.escape(path.name)}.{'?' * 8}.draft"):
            draft.unlink()
    except Timeout:
        raise TimeoutError(errno.ETIMEDOUT, "Another program keeps the file locked") from None
    except OSError:
        pass  # the file system has no locks, or something left over cannot be opened
    try:
        yield
    finally:
        with suppress(OSError):
            lock_file.unlink()  # whoever waits on it sees that it is gone, and makes another
        lock.release()


def _check_ordinary(path: Path) -> None:
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "Is a folder, not a file", str(path))
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "Is not an ordinary file", str(path))


def _write_and_swap(path: Path, data: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    # Each write has a draft of its own, as writers without a lock cannot take turns.
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.draft")
    try:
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
