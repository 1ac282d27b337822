"""Checking input: the two ways in which it can be wrong, and the words to say so."""

import operator
import reprlib

WHERE_TO_GO = (
    "For advice on a game with unknown cards, run `klondike-widget hint FILE`, "
    "or `analyse(players.View.parse(text))` in Python"
)
"""What to tell somebody who brings a game with unknown cards."""


class NotationError(ValueError):
    """A `ValueError` for text that cannot be read. The message names the cause.

    Example:
        >>> Card.parse("1H")
        Traceback (most recent call last):
        klondike_widget.engine.errors.NotationError: ...
    """


class IllegalMoveError(ValueError):
    """A `ValueError` for a move against the rules. The message says which rule it breaks.

    Example:
        >>> Game(1).play("4C>3")
        Traceback (most recent call last):
        klondike_widget.engine.errors.IllegalMoveError: 4♣ needs a red 5, and column 3 ends in 5♣
    """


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
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        return None
    try:
        return operator.index(value)
    except TypeError:  # an array of NumPy's
        return None
