"""Checking input: the two ways in which it can be wrong, and the words to say so."""

import operator
import reprlib
from typing import SupportsIndex, cast


class NotationError(ValueError):
    """Text that cannot be read as the card, move, deal, position or game that was asked for."""


class IllegalMoveError(ValueError):
    """A move that the rules do not allow. The message says which rule it breaks."""


def quoted(value: object) -> str:
    """Somebody's input, cut short enough to stand in an error message."""
    if isinstance(value, int) and abs(value) >= 10**40:
        return "a number of more than 40 digits"  # repr() itself refuses the largest
    try:
        if isinstance(value, list | tuple | set | dict):
            text = reprlib.repr(value)  # however long or deep it is
        else:
            text = repr(value[:41] if isinstance(value, str | bytes | bytearray) else value)
    except (ValueError, RecursionError):
        text = f"a {type(value).__name__}"
    return text if len(text) <= 42 else f"{text[:40]}…"


def whole_number(value: object) -> int | None:
    """The value as an `int`, or None. NumPy's integers count; `True` and `1.0` do not."""
    if isinstance(value, bool):
        return None
    try:
        return operator.index(cast(SupportsIndex, value))
    except TypeError:
        return None
