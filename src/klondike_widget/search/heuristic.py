"""The heuristic that a `Problem` starts with."""

from math import ceil

from ..engine import Position


def moves_needed(position: Position) -> int:
    """A lower bound on the moves to a win, under any rules."""
    # The finish is free, but it waits for these three jobs. One move does one step of one job at
    # most, so the sum never overestimates (admissible) and falls by at most 1 a move (consistent).
    draws = ceil(len(position.stock) / position.rules.draw_count)
    plays = len(position.stock) + len(position.waste)
    turns = sum(len(column.face_down) for column in position.columns)
    return draws + plays + turns
