"""Calling somebody's function in a process of its own, with a limit in seconds.

This guards against accidents: an endless loop, a crash, a changed global. It is no sandbox, for
the function can do whatever its user can.
"""

from __future__ import annotations

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from queue import Empty, SimpleQueue
from types import FrameType
from typing import IO, TYPE_CHECKING, Any, Generic, Literal, TypeVar

from ..engine.errors import quoted
from .compiler import is_compiling

if TYPE_CHECKING:
    from subprocess import Popen

T = TypeVar("T")

WITHOUT_PROCESSES = (
    "There are no processes here, so the code runs in this one. A loop in Python is stopped on "
    "time. A sleep, a long built-in call, a loop that catches every exception and a crash cannot "
    "be stopped, and what the code changes stays changed."
)
_START_UP_SECONDS = 60.0  # for Python to start, and to import whatever the function needs
_GRACE_SECONDS = 0.25  # for an answer that was given in time to arrive
_TICK_SECONDS = 0.05
_LONGEST_REASON = 300
_SYNCHRONIZE, _WAIT_TIMEOUT = 0x100000, 0x102  # as Windows numbers them
_PACKAGE = __name__.partition(".")[0]


class Failure(Exception):
    """A call that gave no answer. Its text ends a sentence: "The player ..."."""

    def __init__(self, kind: Literal["error", "exit", "timeout"], reason: str) -> None:
        super().__init__(kind, reason)
        self.kind = kind

    def __str__(self) -> str:
        return str(self.args[1])


class Isolated(Generic[T]):
    """A function in a process of its own, which a `with` block or `close` ends.

    The process serves call after call. After a timeout or an exit, the next call gets a new one.
    What the function prints is discarded. Where there are no processes, see `WITHOUT_PROCESSES`.
    """

    def __init__(self, function: Callable[..., T]) -> None:
        self.seconds = 0.0
        """What the last call took. Starting the process and loading compiled code do not count."""
        self._function = function
        self._process: Popen[bytes] | None = None
        self._replies: SimpleQueue[tuple[bytes, float] | None] = SimpleQueue()
        self._unusable: Failure | None = None
        self._lock = threading.Lock()  # another thread may close it

    def call(self, *args: object, seconds: float) -> T:
        """The function's answer. Raises `Failure` if it raises, exits or runs out of time."""
        self.seconds = 0.0
        if not has_processes():
            began = time.perf_counter()
            answer = _answer(_call_in_place, self._function, args, began + seconds)
            self.seconds = time.perf_counter() - began
        else:
            if not self._process:
                self._start()
            answer, self.seconds = self._ask(_dumps(args), seconds)
        if self.seconds > seconds:
            raise Failure("timeout", "ran out of time")
        if isinstance(answer, Failure):
            raise answer
        return answer  # type: ignore[no-any-return]

    def close(self) -> None:
        """End the process, and any that it started."""
        self._unusable = Failure("exit", "was closed")
        self._end()

    def __enter__(self) -> Isolated[T]:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self) -> None:
        from subprocess import DEVNULL, PIPE, Popen

        # It is told our id, since in a virtual environment on Windows its parent is a launcher.
        serve = f"import {__name__} as m; m._serve({os.getpid()})"
        code = f"import sys; sys.path = sys.argv[1:]; {serve}"
        command = [sys.executable, "-c", code, *map(str, sys.path)]
        with self._lock:
            if self._unusable:
                raise Failure(*self._unusable.args)
            self._process = process = Popen(
                command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True
            )
        self._replies = SimpleQueue()
        threading.Thread(target=_read, args=(process.stdout, self._replies), daemon=True).start()
        function = _answer(_dumps, self._function)
        if isinstance(function, Failure):
            failure = function
        else:
            failure, _ = self._ask(function, _START_UP_SECONDS)
        if failure:  # it would fail again, and perhaps as slowly
            self._end()
            self._unusable = Failure("error", f"could not be moved to a process: that {failure}")
            raise self._unusable

    def _ask(self, question: bytes, seconds: float) -> tuple[Any, float]:
        """The answer or a `Failure`, and the time that it took."""
        began = time.perf_counter()
        try:
            with suppress(OSError, ValueError):  # it has ended, as the reader will say
                if (process := self._process) and process.stdin:
                    _write(process.stdin, question)
            while (waited := time.perf_counter() - began) < seconds + _GRACE_SECONDS:
                with suppress(Empty):
                    reply = self._replies.get(timeout=_TICK_SECONDS)
                    if reply is None:
                        return Failure("exit", f"exited with code {self._end()}"), 0.0
                    if reply[0]:
                        return _answer(pickle.loads, reply[0]), reply[1]
                    began = time.perf_counter()  # compiled code is loading
        except BaseException:
            self._end()  # or the next call would get this one's answer
            raise
        self._end()
        return Failure("timeout", "ran out of time"), waited

    def _end(self) -> int | None:
        with self._lock:
            process, self._process = self._process, None
            if not process:
                return None
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()
            with suppress(OSError):
                if process.stdin:
                    process.stdin.close()
            return process.wait()


def has_processes() -> bool:
    """Whether Python can start processes and threads here. In a browser it cannot."""
    return sys.platform not in ("emscripten", "wasi") and bool(find_spec("_multiprocessing"))


def core_count() -> int:
    """How many processes can run at once. Unlike `os.cpu_count`, it knows a container's limit."""
    if not has_processes():
        return 1
    from loky import cpu_count  # type: ignore[import-untyped]

    return int(cpu_count())


def depend_on(parent: int, each_tick: Callable[[], object] | None = None) -> None:
    """In a worker: leave interrupts to the parent, which ends its workers; do not outlive it."""

    def watch() -> None:
        for _ in _ticks_while_alive(parent):
            if each_tick:
                with suppress(OSError):
                    each_tick()
        if sys.platform != "win32" and os.getpgrp() == os.getpid():
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _ticks_while_alive(parent: int) -> Iterator[None]:
    if sys.platform == "win32":  # there an orphan keeps its parent's id, so wait on a handle
        from ctypes import c_void_p, windll

        windll.kernel32.OpenProcess.restype = c_void_p
        handle = c_void_p(windll.kernel32.OpenProcess(_SYNCHRONIZE, False, parent))
        milliseconds = round(1000 * _TICK_SECONDS)
        while windll.kernel32.WaitForSingleObject(handle, milliseconds) == _WAIT_TIMEOUT:
            yield
    else:
        while os.getppid() == parent:
            time.sleep(_TICK_SECONDS)
            yield


def _serve(parent: int) -> None:
    """The other end: reads the function, and then answers one call after another."""
    questions, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in 0, 1:  # so that `input` and `print` cannot get between
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    began, replying = 0.0, threading.Lock()

    def reply(answer: bytes) -> None:
        with replying:
            _write(replies, (answer, time.perf_counter() - began))

    def restart_the_clock_while_compiling() -> None:
        nonlocal began
        if is_compiling():
            began = time.perf_counter()
            reply(b"")

    depend_on(parent, restart_the_clock_while_compiling)
    function = _answer(pickle.loads, pickle.load(questions))
    reply(_dumps(function if isinstance(function, Failure) else None))
    while True:
        args = pickle.loads(pickle.load(questions))
        began = time.perf_counter()
        answer = _answer(function, *args)
        if isinstance(sent := _answer(_dumps, answer), Failure):
            sent = _dumps(Failure("error", f"returned {quoted(answer)}, which cannot be sent back"))
        reply(sent)


def _answer(function: Callable[..., Any], *args: object) -> Any:
    """What the function returns, or a `Failure`."""
    try:
        return function(*args)
    except SystemExit as error:
        return Failure("exit", f"exited with code {quoted(error.code or 0)}")
    except BaseException as error:
        if (
            isinstance(error, KeyboardInterrupt)
            and signal.getsignal(signal.SIGINT) != signal.SIG_IGN
        ):
            raise  # it came from the keyboard
        reason = f"raised {type(error).__name__}: {error}".removesuffix(": ")
        return Failure("error", reason[:_LONGEST_REASON])


class _OutOfTime(BaseException):
    """Is not an `Exception`, which the function might catch."""


def _call_in_place(function: Callable[..., T], args: tuple[object, ...], deadline: float) -> T:
    def check(frame: FrameType, *_: object) -> Any:
        if str(frame.f_globals.get("__name__")).partition(".")[0] == _PACKAGE:
            return None  # our own code ends, and should neither slow down nor stop halfway
        if time.perf_counter() > deadline:
            raise _OutOfTime
        frame.f_trace_opcodes = sys.version_info < (3, 12)  # or `while True: pass` is not seen
        return check

    before = sys.gettrace()
    sys.settrace(check)
    try:
        return function(*args)
    finally:
        sys.settrace(before)


def _dumps(value: object) -> bytes:
    from .pickling import pickled

    return pickled(value)


def _write(stream: IO[bytes], message: object) -> None:
    pickle.dump(message, stream)
    stream.flush()


def _read(stream: IO[bytes], replies: SimpleQueue[tuple[bytes, float] | None]) -> None:
    with stream, suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            replies.put(pickle.load(stream))
    replies.put(None)
