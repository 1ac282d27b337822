"""Calling somebody's function in a process of its own, with a limit in seconds.

This guards against accidents: an endless loop, a crash, a changed global. It is no sandbox, for
the function can do whatever its user can.

A pool such as loky's or Pebble's cannot do this job: it times a call by the wall clock alone, and
Pebble's leaves behind the processes that the function started.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from queue import Empty, SimpleQueue
from types import FrameType
from typing import IO, Any, Generic, Literal, TypeVar

from ..engine.errors import quoted
from .compiler import is_compiling

T = TypeVar("T")

WITHOUT_PROCESSES = (
    "There are no processes here, so the code runs in this one. A loop in Python is stopped on "
    "time. A sleep, a long built-in call, a loop that catches every exception and a crash cannot "
    "be stopped, and what the code changes stays changed."
)
START_UP_SECONDS = 60.0  # for Python to start, and to import whatever the function needs
_GRACE_SECONDS = 0.25  # for an answer that was given in time to arrive
_TICK_SECONDS = 0.05
_LONGEST_REASON = 300
_PACKAGE = __name__.partition(".")[0]

_inherited = {"patience": 1.0}  # a process that a patient one starts is just as patient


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

    A call is timed by the wall clock. With a `patience` of 10, say, it is timed by the CPU, so that
    a busy machine costs it nothing, and a call that sleeps gets 10 times its limit.
    """

    def __init__(self, function: Callable[..., T], patience: float | None = None) -> None:
        self.seconds = 0.0
        """What the last call took. Starting the process and loading compiled code do not count."""
        self._function, self._patience = function, patience or _inherited["patience"]
        self._process: subprocess.Popen[bytes] | None = None
        self._unusable: Failure | None = None
        self._lock = threading.Lock()  # another thread may close it

    def call(self, *args: object, seconds: float) -> T:
        """The function's answer. Raises `Failure` if it raises, exits or runs out of time."""
        self.seconds = 0.0
        if has_processes():
            if not self._process:
                self._start()
            answer, self.seconds = self._ask(_dumps(args), seconds)
        else:
            began = time.perf_counter()
            answer = _answer(_call_in_place, self._function, args, began + seconds)
            self.seconds = time.perf_counter() - began
        if self.seconds > seconds:
            raise Failure("timeout", "ran out of time")
        if isinstance(answer, Failure):
            raise answer
        return answer  # type: ignore[no-any-return]

    def close(self) -> None:
        """End the process, and any that it started."""
        self._unusable = Failure("exit", "was closed")
        self._end()

    def __enter__(self) -> "Isolated[T]":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self) -> None:
        # It imports this module and not `__main__`, so a script needs no main guard.
        serve = f"import {__name__} as m; m._serve({self._patience})"
        code = f"import sys; sys.path = sys.argv[1:]; {serve}"
        with self._lock:
            if self._unusable:
                raise Failure(*self._unusable.args)
            self._process = process = subprocess.Popen(
                [sys.executable, "-c", code, *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        self._replies: SimpleQueue[tuple[bytes, float] | None] = SimpleQueue()
        threading.Thread(target=_read, args=(process.stdout, self._replies), daemon=True).start()
        sent = _answer(_dumps, self._function)
        if failure := sent if isinstance(sent, Failure) else self._ask(sent, START_UP_SECONDS)[0]:
            self._end()  # for good: it would fail again, and perhaps as slowly
            self._unusable = Failure("error", f"could not be moved to a process: that {failure}")
            raise self._unusable

    def _ask(self, question: bytes, seconds: float) -> tuple[Any, float]:
        """The answer or a `Failure`, and the time that it took."""
        reported, heard = 0.0, time.perf_counter()
        try:
            with suppress(OSError, ValueError):  # it has ended, as the reader will say
                if (process := self._process) and process.stdin:
                    _write(process.stdin, question)
            # In a long built-in call the process cannot report, and the wall clock goes on for it.
            while (
                used := reported + (time.perf_counter() - heard) / self._patience
            ) < seconds + _GRACE_SECONDS:
                with suppress(Empty):
                    if (reply := self._replies.get(timeout=_TICK_SECONDS)) is None:
                        return Failure("exit", f"exited with code {self._end()}"), 0.0
                    (answer, reported), heard = reply, time.perf_counter()
                    if answer:
                        return _answer(pickle.loads, answer), reported
        except BaseException:
            self._end()  # or the next call would get this one's answer
            raise
        self._end()
        return Failure("timeout", "ran out of time"), used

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


def depend_on(parent: int) -> None:
    """In a worker of loky's: leave interrupts to the parent, and do not outlive it."""
    from multiprocessing import parent_process

    def watch() -> None:
        if sys.platform == "win32":  # an orphan keeps its parent's id there, but loky has a handle
            parent_process().join()
        else:
            while os.getppid() == parent:
                time.sleep(_TICK_SECONDS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _serve(patience: float) -> None:
    """The other end: reads the function, and then answers one call after another."""
    questions, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in 0, 1:  # so that `input` and `print` cannot get between
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _inherited["patience"], replying = patience, threading.Lock()
    began: tuple[float, float] | None = _clocks()  # None between calls

    def reply(answer: bytes) -> None:
        """An empty answer only reports the time so far."""
        nonlocal began
        with replying:
            if began:
                wall, cpu = (now - then for now, then in zip(_clocks(), began, strict=True))
                began = None if answer else _clocks() if is_compiling() else began
                _write(replies, (answer, max(min(cpu, wall), wall / patience)))

    def report() -> None:
        while True:
            time.sleep(_TICK_SECONDS)
            reply(b"")

    def answer_calls() -> None:
        nonlocal began
        function = _answer(pickle.loads, pickle.load(questions))
        reply(_dumps(function if isinstance(function, Failure) else None))
        while True:
            args = pickle.loads(pickle.load(questions))
            began = _clocks()
            answer = _answer(function, *args)
            if isinstance(sent := _answer(_dumps, answer), Failure):
                reason = f"returned {quoted(answer)}, which cannot be sent back"
                sent = _dumps(Failure("error", reason))
            reply(sent)

    threading.Thread(target=_until_orphaned, args=[report], daemon=True).start()
    _until_orphaned(answer_calls)


def _until_orphaned(talk: Callable[[], None]) -> None:
    """On any system, a parent that dies breaks its pipes. Then end, with all that we started."""
    with suppress(EOFError, OSError):
        talk()
    os.killpg(os.getpid(), signal.SIGKILL) if os.name == "posix" else os._exit(1)


def _clocks() -> tuple[float, float]:
    return time.perf_counter(), time.process_time()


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
