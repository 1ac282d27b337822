"""The two ways in which input can be wrong."""


class NotationError(ValueError):
    """Text that cannot be read as the card, move, deal, position or game that was asked for."""


class IllegalMoveError(ValueError):
    """A move that the rules do not allow. The message says which rule it breaks."""


def quoted(value: object) -> str:
    """Somebody's input, cut short enough to stand in an error message."""
    if isinstance(value, int) and abs(value) >= 10**40:
        return "a number of more than 40 digits"  # repr() itself refuses the largest
    text = repr(value[:41] if isinstance(value, str) else value)
    return text if len(text) <= 42 else f"{text[:40]}…"
