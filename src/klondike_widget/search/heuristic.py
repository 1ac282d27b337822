"""How far a position is from a win, at the least."""

from math import ceil

from ..engine import Position


def moves_needed(position: Position) -> int:
    """A lower bound on the moves to a win.

    The game finishes by itself, for free, once the stock and the waste are empty and every card
    is face up. Until then three jobs remain: to draw the stock, to play each card of the stock
    and the waste, and to turn up each face-down card. One move does one step of one job at most,
    so their sum never overestimates (it is admissible) and falls by at most 1 a move (consistent).
    """
    draws = ceil(len(position.stock) / position.rules.draw_count)
    plays = len(position.stock) + len(position.waste)
    turns = sum(len(column.face_down) for column in position.columns)
    return draws + plays + turns
