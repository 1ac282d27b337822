"""Finish: the moves that end a game in which no card is hidden. They count, so they must be few."""

from __future__ import annotations

from collections.abc import Sequence

from ...engine import DRAW, Move, Position
from ...engine.moves import FOUNDATION
from ...players import View
from ...slices import Sliced
from ...solver.solving import solve_in_slices

_NODES = 4000
_LONGEST_PLAIN_LINE = 200


def is_open(position: Position) -> bool:
    """Whether the game goes on with every card known to the player."""
    has_face_down = any(column.face_down for column in position.columns)
    return not (has_face_down or position.is_won or View(position).unseen)


def short_finish(position: Position, known: Sequence[Move]) -> Sliced[Sequence[Move]]:
    """The shortest of a known win, the plain way by hand, and the best of a brief search."""
    searched = yield from solve_in_slices(position, max_nodes=_NODES, shortest=True)
    return min(filter(None, (searched.moves, plain_finish(position), known)), key=len)


def plain_finish(position: Position) -> list[Move]:
    """As a person ends a game, or nothing if that fails.

    Play each waste card that will go anywhere, since the rest go up by themselves once the stock
    and waste are empty. Send up a column's card only when a whole pass has played nothing.
    """
    line: list[Move] = []
    while not position.is_won:
        moves = (
            _to_a_waste_card(position)
            or [m for m in position.legal_moves if m.to == FOUNDATION][:1]
        )
        if not moves or len(line) > _LONGEST_PLAIN_LINE:
            return []
        for move in moves:
            position = position.after(move)
        line += moves
    return line


def _to_a_waste_card(position: Position) -> list[Move]:
    draws: list[Move] = []
    waste_sizes = set()
    while len(position.waste) not in waste_sizes:
        waste_sizes.add(len(position.waste))
        for move in position.legal_moves:
            if move.card in position.waste[-1:]:
                return [*draws, move]
        if DRAW not in position.legal_moves:
            break
        position = position.after(DRAW)
        draws.append(DRAW)
    return []
