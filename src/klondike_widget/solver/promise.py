"""How promising a position looks. This orders the search, and can never change a verdict."""

from .card_sets import size
from .layout import Layout, Setup, face_down

GRADES = 128


def grade(setup: Setup, layout: Layout, reach: int, turns: int) -> int:
    """From 0, the most promising, up to `GRADES`."""
    return min(GRADES - 1, 3 * size(face_down(layout)) + size(layout[1]))
