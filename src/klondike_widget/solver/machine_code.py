"""Hands the search's own source to Numba. This is the only module that imports it."""

import hashlib
import inspect
import sys
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numba
from numba.core import event
from numba.extending import intrinsic, overload, register_jitable

from ..engine import Position
from . import card_sets, layout, memory, moves, promise, search, stock, tidy

_MODULES = card_sets, layout, memory, moves, promise, search, stock, tidy
# Nothing here allocates, so counting references to the arrays would only cost time.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}


def load(*, cached_only: bool = False) -> dict[Callable[..., None], Any]:
    """The compiled form of each entry point. With `cached_only`, nothing if that means work."""
    setup, arrays = layout.read_position(Position.deal(1)), memory.new_memory()
    examples: dict[Callable[..., None], tuple[object, ...]] = {
        search.advance: (setup, arrays, 0),
        memory.reindex: (arrays, 0),
        tidy.tidy: (setup, layout.zeros(1)),
    }
    functions = {}
    for function, arguments in examples.items():
        compiled = functions[function] = _dispatcher(function)
        try:
            with event.install_listener("numba:compile", _Veto(compiled if cached_only else None)):
                compiled.compile(tuple(map(numba.typeof, arguments)))
        except _NotCachedError:
            return {}
    return functions


def _dispatcher(function: Callable[..., None]) -> Any:
    # Numba's cache watches only the entry point's own file, so its name is made to vouch for all.
    entry = FunctionType(function.__code__, function.__globals__)
    entry.__qualname__ = f"{function.__name__}_{_fingerprint()}"
    try:
        return numba.njit(entry, cache=True, nogil=True, **_OPTIONS)
    except RuntimeError:  # neither the package's folder nor the user's cache can be written to
        return numba.njit(entry, nogil=True, **_OPTIONS)


def _fingerprint() -> str:
    sources = "".join(map(inspect.getsource, [*_MODULES, sys.modules[__name__]]))
    return hashlib.sha256(sources.encode()).hexdigest()[:12]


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


def _teach_numba() -> None:
    count_bits: Any = intrinsic(_count_bits)
    overload(card_sets.size)(lambda cards: lambda cards: count_bits(cards))
    for module in _MODULES:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function is not card_sets.size:
                register_jitable(**_OPTIONS)(function)


_teach_numba()
