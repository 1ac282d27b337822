"""Which games to search for a position: the real one, and easier ones that are quicker to lose.

In Draw 3, or with few passes, every stock card played changes which others can be reached, and a
proof must go through all those orders. Yet most such games are lost in the columns, or by the first
few cards of the stock, which are the hardest to reach. An easier game keeps the clicks for those
few and lets the player have the others at any time. A line that wins the real game wins it too,
since whether a card is within reach never depends on the cards after it, except for the last one,
which always is.
"""

from collections.abc import Iterator

from ..engine import Position
from .layout import NO_LIMIT, Setup, read_position, turns_left

_ORDERED = 0, 3, 6, 9, 12, 15


def real_game(position: Position) -> Setup:
    """The game itself. In Draw 1 with passes to spare, all of its stock is free."""
    is_free = position.rules.draw_count == 1 and turns_left(position) == NO_LIMIT
    return read_position(position, ordered=0 if is_free else None)


def easier_games(position: Position) -> Iterator[Setup]:
    """Games that are lost only if the real one is, easiest first."""
    length = len(position.waste + position.stock)
    is_limited = turns_left(position) != NO_LIMIT
    if position.rules.draw_count == 3:
        yield from (read_position(position, count) for count in _ORDERED if count < length)
    if is_limited:
        yield read_position(position, length if position.rules.draw_count == 3 else 0)
