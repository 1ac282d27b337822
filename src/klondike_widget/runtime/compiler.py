"""Runs ordinary functions as machine code where Numba is installed and ready, and plain otherwise.

Compiling takes some seconds, once for each installation. It happens in another process, which
leaves the result in Numba's cache on disk; a thread then loads it. Nobody waits but `prepare`.
"""

import _thread
import atexit
import math
import os
import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from time import monotonic, sleep
from types import ModuleType
from typing import Any, ClassVar, ParamSpec, TypeAlias, TypeVar

Examples: TypeAlias = Mapping[Callable[..., Any], tuple[object, ...]]
"""Each function that Python calls, with arguments of the very types that it must be given."""

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_inside_numba = _thread.RLock()


class MachineCode:
    """Some functions that are compiled together. Make it as its module is imported.

    `examples` is a function of that module. `modules` hold every function and constant that the
    compiled code uses, apart from those of `bitboards`. The code cannot make lists or arrays.
    """

    declared: ClassVar[dict[str, "MachineCode"]] = {}

    def __init__(
        self, title: str, examples: Callable[[], Examples], modules: Sequence[ModuleType]
    ) -> None:
        self.title, self.examples, self.modules = title, examples, modules
        self.functions: dict[Callable[..., Any], Any] = {}
        self._has_started = self._has_ended = False
        self._loading = _thread.allocate_lock()
        self.declared[title] = self

    @property
    def is_ready(self) -> bool:
        """Whether `run` runs machine code now."""
        return bool(self.functions)

    @property
    def is_compiling(self) -> bool:
        """Whether machine code is on its way."""
        return self._has_started and not self._has_ended and not self.functions

    def run(
        self,
        function: Callable[_Arguments, _Result],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Result:
        """Call one of the examples' functions, in the fastest form that is ready."""
        fastest: Callable[_Arguments, _Result] = self.functions.get(function, function)
        return fastest(*args, **kwargs)

    def start_compiling(self) -> None:
        """Get the machine code in the background, if there is a Numba to make it."""
        if not self._has_started and not self.functions and has_numba():
            from threading import Thread

            _guard_exit_and_fork()
            # `Thread.start` waits on an Event, which an interrupt could leave locked. An interrupt
            # between these two lines only costs a second thread, which finds nothing to do.
            _thread.start_new_thread(Thread(target=self._load, daemon=True).start, ())
            self._has_started = True

    def prepare(self, seconds: float = math.inf) -> bool:
        """Wait for the machine code, for `seconds` at most, and return whether it is ready."""
        self.start_compiling()
        deadline = monotonic() + seconds
        while self.is_compiling and monotonic() < deadline:
            sleep(0.01)
        return self.is_ready

    def _load(self) -> None:
        with self._loading:
            try:
                if not self._has_ended:
                    self.functions = self._from_numba(cached_only=True) or self._compiled_afresh()
            except Exception as error:
                message = f"{self.title} runs as plain Python, as Numba failed: {error}"
                warnings.warn(message, stacklevel=1)
            finally:
                self._has_ended = True

    def _from_numba(self, *, cached_only: bool) -> dict[Callable[..., Any], Any]:
        with _inside_numba:
            from .jit import load

            return load(self.examples(), self.modules, cached_only=cached_only)

    def _compiled_afresh(self) -> dict[Callable[..., Any], Any]:
        import subprocess

        if sys.executable and not getattr(sys, "frozen", False):
            # The process is short-lived, and compiles sooner without the garbage collector.
            code = (
                "import gc, sys; gc.disable(); sys.path = sys.argv[1:]; "
                f"import {self.examples.__module__}; "
                f"from {__name__} import MachineCode; "
                f"MachineCode.declared[{self.title!r}]._from_numba(cached_only=False)"
            )
            subprocess.run(
                [sys.executable, "-c", code, *map(str, sys.path)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # Interrupt Kernel is not meant for it
                check=False,
            )
        return self._from_numba(cached_only=False)  # compiles here if nothing was saved


def is_compiling() -> bool:
    """Whether any machine code is on its way."""
    return any(code.is_compiling for code in list(MachineCode.declared.values()))


@cache
def has_numba() -> bool:
    """Whether Numba is installed and switched on."""
    return os.environ.get("NUMBA_DISABLE_JIT", "0") in ("", "0") and find_spec("numba") is not None


def _forget_threads() -> None:
    """A forked process has none of its parent's threads."""
    for code in MachineCode.declared.values():
        code._has_started = code._has_ended = False
        code._loading = _thread.allocate_lock()
    _inside_numba.release()


@cache
def _guard_exit_and_fork() -> None:
    """Python must neither exit nor fork while a thread is halfway through loading machine code."""
    # A fork takes the lock of `logging` too, which Numba needs. The later hook, ours, runs first.
    import_module("logging")
    import_module("subprocess")  # a child cannot finish an import that a thread has begun
    atexit.register(_inside_numba.acquire)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(
            before=_inside_numba.acquire,
            after_in_parent=_inside_numba.release,
            after_in_child=_forget_threads,
        )
