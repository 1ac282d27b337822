"""Checks of the limits that a caller gives: how many, and for how long."""

from numbers import Real

from .errors import quoted, whole_number


def checked_count(name: str, value: object, least: int = 1) -> int:
    """A whole number. A round float will do, since a million is easier to read as 1e6."""
    count = int(value) if isinstance(value, float) and value.is_integer() else whole_number(value)
    if count is None or count < least:
        raise ValueError(f"{name} must be a whole number from {least} up, not {quoted(value)}")
    return count


def checked_seconds(name: str, value: object, *, may_be_zero: bool = False) -> float:
    """A length of time, which may be infinite."""
    if isinstance(value, Real) and not isinstance(value, bool):
        seconds = float(value)
        if seconds > 0 or (seconds == 0 and may_be_zero):
            return seconds
    least = "from 0 up" if may_be_zero else "above 0"
    raise ValueError(f"{name} must be a number {least}, not {quoted(value)}")
