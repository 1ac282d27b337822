"""Pickles a function by value, since no other process can import a notebook's cell."""

import io
import sys
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

_CACHED_FUNCTION = type(cache(len))


def pickled(value: object) -> bytes:
    """What `pickle.loads` makes the value from, in any process."""
    file = io.BytesIO()
    _Pickler(file).dump(value)
    return file.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """cloudpickle leaves a function with `@cache` to be imported. This sends it by value too."""

    def reducer_override(self, value: Any) -> Any:
        if type(value) is _CACHED_FUNCTION and not _can_be_imported(value):
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _can_be_imported(function: Any) -> bool:
    by_value = {"__main__", *cloudpickle.list_registry_pickle_by_value()}
    found = getattr(sys.modules.get(function.__module__), function.__name__, None)
    return found is function and function.__module__ not in by_value


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)
