"""Checks on the JSON in an autosave. Each raises `NotationError`, or says if a value will do."""

import re
from calendar import monthrange
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypeVar

from ...engine import NotationError
from ...engine.errors import quoted
from ..attempt import AIDS

Check: TypeAlias = Callable[[Any], bool]
_Value = TypeVar("_Value")

MOST_SECONDS = 10**8 - 1
NAME = "[0-9A-Za-z_/-]{1,80}"


def checked(fields: Any, checks: Mapping[str, Check]) -> dict[str, Any]:
    """An object that has just the names in `checks`, each with a value that passes."""
    if not isinstance(fields, dict) or fields.keys() != checks.keys():
        raise NotationError(f"it should hold just {', '.join(checks)}")
    for name, is_valid in checks.items():
        if not is_valid(fields[name]):
            raise NotationError(f"{name} cannot be {quoted(fields[name])}")
    return fields


def checked_row(row: Any, checks: Mapping[str, Check]) -> dict[str, Any]:
    """The same for a list, which has the values alone."""
    if not isinstance(row, list) or len(row) != len(checks):
        raise NotationError(f"{quoted(row)} should list {', '.join(checks)}")
    return checked(dict(zip(checks, row, strict=True)), checks)


def each(fields: Any, read: Callable[[Any], _Value]) -> dict[str, _Value]:
    """An object with any names, and its values read."""
    if not isinstance(fields, dict):
        raise NotationError(f"it should hold names and values, not {quoted(fields)}")
    return {name: read(value) for name, value in fields.items()}


def of_type(kind: type) -> Check:
    """A check for exactly that type, so that true is no number."""
    return lambda value: type(value) is kind


def optional(is_valid: Check) -> Check:
    """A check that null passes too."""
    return lambda value: value is None or is_valid(value)


def list_of(is_valid: Check) -> Check:
    """A check on each item of a list."""
    return lambda value: isinstance(value, list) and all(map(is_valid, value))


def number(least: int, most: int) -> Check:
    """A check for a whole number within bounds."""
    return lambda value: type(value) is int and least <= value <= most


def matching(pattern: str) -> Check:
    """A check for text of some form."""
    return lambda value: isinstance(value, str) and bool(re.fullmatch(pattern, value))


def is_time(value: Any) -> bool:
    """A number of seconds that a game could take."""
    return type(value) in (int, float) and 0 <= value < MOST_SECONDS


def is_day(value: Any) -> bool:
    """A date such as 2027-01-05."""
    if not matching(r"[1-9][0-9]{3}-(0[1-9]|1[0-2])-[0-3][0-9]")(value):
        return False
    year, month, day = map(int, value.split("-"))
    return 1 <= day <= monthrange(year, month)[1]


is_count = number(0, 10**8)
is_instant = number(0, 10**16 - 1)  # microseconds since 1970
is_name = matching(NAME)
are_aids = list_of(AIDS.__contains__)
