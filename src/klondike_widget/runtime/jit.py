"""Hands ordinary Python functions to Numba, for `compiler`. It needs the extra `fast`."""

import hashlib
import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numba
from numba.core import event
from numba.extending import intrinsic, overload, register_jitable

from ..bitboards import cards, moves
from ..formats.files import write_file

UNDOCUMENTED_OPTIONS = {
    "_nrt": False,  # nothing is allocated, so counting references to arrays would only cost time
    "no_cfunc_wrapper": True,  # nothing is called from C, and a wrapper is slow to compile
}
"""Numba has no public way to ask for these. A test checks that each still has its effect."""

OPTIONS: Any = {"error_model": "numpy", **UNDOCUMENTED_OPTIONS}
INLINED: Any = {"forceinline": True, **OPTIONS}
_registered: set[object] = {cards.size, cards.number}  # these two are overloaded below


def load(
    examples: Mapping[Callable[..., Any], tuple[object, ...]],
    modules: Sequence[ModuleType],
    *,
    cached_only: bool,
) -> dict[Callable[..., Any], Any]:
    """The compiled form of each function.

    With `cached_only`, nothing if another process could do the work and leave it in the cache.
    """
    modules = [*modules, cards, moves]
    register(modules)
    sources = "".join(map(inspect.getsource, [*modules, sys.modules[__name__]]))
    functions = {}
    for function, example in examples.items():
        compiled, types = _entry_point(function, sources), tuple(map(numba.typeof, example))
        if not compiled.stats.cache_path:
            compiled.compile(types)
        elif not (_load_from_cache(compiled, types) or _load_from_install(compiled, types)):
            if cached_only:
                return {}
            _compile_into_cache(compiled, types)
        # Called directly, since working out the arguments' types took a tenth of an easy solve.
        functions[function] = compiled.get_overload(types)
    return functions


def register(modules: Sequence[ModuleType]) -> None:
    """Let compiled code call these modules' functions."""
    for module in modules:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function not in _registered:
                register_jitable(**INLINED)(function)
                _registered.add(function)


def _entry_point(function: Callable[..., Any], sources: str) -> Any:
    """A function that Python can call, and that releases the GIL."""
    entry = FunctionType(function.__code__, function.__globals__)
    # Numba's cache watches only the function's own file, so put a hash of the sources in its name.
    entry.__qualname__ = f"{function.__name__}_{hashlib.sha256(sources.encode()).hexdigest()[:12]}"
    try:
        return numba.njit(entry, cache=True, nogil=True, **OPTIONS)
    except RuntimeError:  # neither the package's folder nor the user's cache can be written to
        return numba.njit(entry, nogil=True, **OPTIONS)


def _load_from_cache(compiled: Any, types: tuple[Any, ...]) -> bool:
    # Numba would run damaged machine code as it finds it, and the process would crash.
    if not all(map(_is_intact, _cache_files(compiled))):
        return False
    try:
        with event.install_listener("numba:compile", _StopOnMiss(compiled)):
            compiled.compile(types)
    except _NotCachedError:
        return False
    return True


def _load_from_install(compiled: Any, types: tuple[Any, ...]) -> bool:
    """Numba ignores a cache that it cannot write to, such as an administrator's, so copy that."""
    own = Path(compiled.stats.cache_path)
    shared = Path(inspect.getfile(compiled.py_func)).with_name("__pycache__")
    with suppress(OSError):
        for file in shared.glob(f"*.{compiled.__qualname__}-*") if shared != own else ():
            write_file(own / file.name, file.read_bytes())
    return _load_from_cache(compiled, types)


def _compile_into_cache(compiled: Any, types: tuple[Any, ...]) -> None:
    for file in _cache_files(compiled):
        if not _is_intact(file):
            file.unlink(missing_ok=True)
    with suppress(OSError):  # the code is compiled, even if the disk has no room for it
        compiled.compile(types)
        for file in _cache_files(compiled):
            _digest_file(file).write_bytes(_digest(file))


def _cache_files(compiled: Any) -> list[Path]:
    return list(Path(compiled.stats.cache_path).glob(f"*.{compiled.__qualname__}-*.nb[ic]"))


def _is_intact(file: Path) -> bool:
    try:
        return _digest_file(file).read_bytes() == _digest(file)
    except OSError:
        return False


def _digest(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()


def _digest_file(file: Path) -> Path:
    return file.with_name(f"{file.name}.sha256")


class _NotCachedError(Exception):
    pass


class _StopOnMiss(event.Listener):
    """Stops Numba as it starts to compile a function, which it does on a miss in its cache."""

    def __init__(self, dispatcher: object) -> None:
        self.dispatcher = dispatcher

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"] is self.dispatcher:
            raise _NotCachedError

    def on_end(self, ended: Any) -> None:
        pass


def _count_bits(context: Any, bits: Any) -> Any:
    return numba.int64(numba.int64), lambda _, builder, __, values: builder.ctpop(values[0])


# Numba does not know the methods of `int`, so `size` and `number` use the CPU's count of bits.
_bit_count: Any = intrinsic(_count_bits)
overload(cards.size, INLINED)(lambda bits: lambda bits: _bit_count(bits))
overload(cards.number, INLINED)(lambda bits: lambda bits: _bit_count((bits & -bits) - 1))
