"""The planner's trials as machine code, where Numba is installed."""

import hashlib
import inspect
import threading
import warnings
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from types import FunctionType

from . import card_sets, trials

_MODULES = card_sets, trials
_loading = threading.Lock()


def fastest_count_wins() -> Callable[..., int]:
    """`trials.count_wins`, compiled if that is possible. The results are the same either way."""
    with _loading:
        return _load()


@cache
def _load() -> Callable[..., int]:
    if find_spec("numba") is None:
        return trials.count_wins
    try:
        from numba import njit
        from numba.extending import register_jitable
    except ImportError as error:
        warnings.warn(f"the planner runs as plain Python, as Numba failed: {error}", stacklevel=1)
        return trials.count_wins

    for module in _MODULES:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                register_jitable(error_model="numpy", forceinline=True)(function)
    # Numba's cache on disk watches one file only, so the function's name vouches for the rest.
    sources = "".join(map(inspect.getsource, _MODULES))
    entry = FunctionType(trials.count_wins.__code__, vars(trials))
    entry.__qualname__ += "_" + hashlib.sha256(sources.encode()).hexdigest()[:12]
    compiled: Callable[..., int]
    try:
        compiled = njit(cache=True, nogil=True)(entry)
    except RuntimeError:  # there is no folder that the cache may be written to
        compiled = njit(nogil=True)(entry)
    return compiled
