"""One writer of a file at a time, across processes.

The lock is the operating system's, so it ends with its process, however that ends. It is held on
a file of its own, because Windows cannot replace a file that is open.
"""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PATIENCE = 10.0  # seconds

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

    def _release(descriptor: int, path: Path) -> None:
        with suppress(OSError):
            msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)
        os.close(descriptor)
        with suppress(OSError):  # refused while the next writer has it open, who then removes it
            path.unlink()

else:

    def _lock(descriptor: int) -> None:
        import fcntl  # only now, as a Python that runs in a browser may have none

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _release(descriptor: int, path: Path) -> None:
        with suppress(OSError):
            path.unlink()  # while still locked, so that it is nobody else's
        os.close(descriptor)


@contextmanager
def locked(path: Path) -> Iterator[bool]:
    """Wait for a turn to write `path`. Yields False where the file system has no locks."""
    lock_path = path.with_name(f".{path.name}.lock")
    descriptor, is_locked = _acquire(lock_path)
    try:
        yield is_locked
    finally:
        _release(descriptor, lock_path)


def _acquire(path: Path) -> tuple[int, bool]:
    deadline = time.monotonic() + PATIENCE
    while True:
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
        try:
            _lock(descriptor)
            # The last holder may have removed the file between our opening and locking it.
            if os.path.samestat(os.fstat(descriptor), path.stat()):
                return descriptor, True
        except (BlockingIOError, PermissionError, FileNotFoundError):
            pass
        except (OSError, ImportError):
            return descriptor, False
        os.close(descriptor)
        if time.monotonic() > deadline:
            raise TimeoutError(errno.ETIMEDOUT, "Another program keeps the file locked")
        time.sleep(0.005)
