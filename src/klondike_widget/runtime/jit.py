"""Hands ordinary Python functions to Numba, for `compiler`. It needs the extra `fast`."""

import hashlib
import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import Any

import numba
from numba.core import event
from numba.extending import intrinsic, overload, register_jitable

from ..bitboards import cards, moves

_SHARED = cards, moves
# For code that allocates nothing, where counting references to its arrays would only cost time.
_NO_ALLOCATION: dict[str, Any] = {"_nrt": False}
_registered: set[object] = {cards.size}


def load(
    examples: Mapping[Callable[..., Any], tuple[object, ...]],
    modules: Sequence[ModuleType],
    allocates: bool,
    inline: bool,
    *,
    cached_only: bool,
) -> dict[Callable[..., Any], Any]:
    """The compiled form of each function.

    With `cached_only`, nothing if another process could do the work and leave it in the cache.
    """
    options = {} if allocates else _NO_ALLOCATION
    register(modules, forceinline=inline, **options)
    functions = {function: entry_point(function, modules, **options) for function in examples}
    for function, compiled in functions.items():
        types = tuple(map(numba.typeof, examples[function]))
        if compiled.stats.cache_path and not _load_from_cache(compiled, types) and cached_only:
            return {}
        with suppress(OSError):  # the code is there, though the disk had no room for it
            compiled.compile(types)
        compiled.disable_compile()
    return functions


def register(modules: Sequence[ModuleType], **options: Any) -> None:
    """Let compiled code call the functions of these modules."""
    for module in modules:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function not in _registered:
                register_jitable(error_model="numpy", **options)(function)
                _registered.add(function)


def entry_point(function: Callable[..., Any], modules: Sequence[ModuleType], **options: Any) -> Any:
    """A function that Python can call, and that releases the GIL."""
    # Numba's cache watches only the function's own file, so its name is made to vouch for all.
    sources = "".join(map(inspect.getsource, [*modules, *_SHARED, sys.modules[__name__]]))
    digest = hashlib.sha256(f"{sources}{options}".encode()).hexdigest()
    entry = FunctionType(function.__code__, function.__globals__)
    entry.__qualname__ = f"{function.__name__}_{digest[:12]}"
    try:
        return numba.njit(entry, cache=True, nogil=True, error_model="numpy", **options)
    except RuntimeError:  # neither the package's folder nor the user's cache can be written to
        return numba.njit(entry, nogil=True, error_model="numpy", **options)


def _load_from_cache(compiled: Any, types: tuple[Any, ...]) -> bool:
    try:
        with event.install_listener("numba:compile", _Veto(compiled)):
            compiled.compile(types)
    except _NotCachedError:
        return False
    except Exception:  # unpickling a damaged file can raise anything
        compiled.recompile()  # with nothing compiled yet, this only empties the cache
        return False
    return True


class _NotCachedError(Exception):
    pass


class _Veto(event.Listener):
    """Stops Numba as it starts to compile a function, which it does on a miss in its cache."""

    def __init__(self, dispatcher: object) -> None:
        self.dispatcher = dispatcher

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"] is self.dispatcher:
            raise _NotCachedError

    def on_end(self, ended: Any) -> None:
        pass


def _count_bits(context: Any, cards: Any) -> Any:
    return numba.int64(numba.int64), lambda _, builder, __, values: builder.ctpop(values[0])


_compiled_count_bits: Any = intrinsic(_count_bits)
overload(cards.size)(lambda cards: lambda cards: _compiled_count_bits(cards))
register(_SHARED, forceinline=True, **_NO_ALLOCATION)
