"""Telling whole numbers from things that only look like them."""

import operator
from typing import SupportsIndex


def whole_number(value: object) -> int | None:
    """The value as an `int`, or None. NumPy's integers count; `True` and `1.0` do not."""
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        return None
    try:
        return operator.index(value)
    except TypeError:  # an array has the method, but is no number
        return None
