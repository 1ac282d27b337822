"""Ways to try fewer moves. Switch them on and off with `Problem(position, reductions=[...])`.

A reduction is a function from a position and its moves to the moves worth trying. Those in
`DEFAULT` keep the shortest length, alone or together, under any rules; each says why.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import TypeAlias

from ..engine import DECK, SUITS, Card, Move, Position
from ..engine.moves import FOUNDATION

__all__ = [
    "DEFAULT",
    "first_empty_column",
    "no_idle_splits",
    "no_idle_take_backs",
    "no_king_hops",
    "safe_moves_first",
]

Reduction: TypeAlias = Callable[[Position, list[Move]], list[Move]]


def no_king_hops(position: Position, moves: list[Move]) -> list[Move]:
    """A card with nothing under it does not move to an empty column.

    That only renumbers the columns, so the win is as far off as before and a move is spent.
    """
    empty = _empty_columns(position)
    bottoms = {c.face_up[0] for c in position.columns if c.face_up and not c.face_down}
    return [move for move in moves if not (move.to in empty and move.card in bottoms)]


def first_empty_column(position: Position, moves: list[Move]) -> list[Move]:
    """Of several empty columns, a King tries only the first.

    The others lead to the same position with its columns renumbered.
    """
    others = _empty_columns(position)[1:]
    return [move for move in moves if move.to not in others]


def no_idle_take_backs(position: Position, moves: list[Move]) -> list[Move]:
    """A card stays on its foundation if all that could be built on it is on the foundations too.

    Such cards can only ever hold each other. Strike their moves out of a winning line, and what
    is left is legal, wins and is shorter.
    """
    tops = [pile[-1] for pile in position.foundations if pile]
    idle = {card for card in tops if _is_needless(position, card)}
    return [move for move in moves if move.card not in idle]


def no_idle_splits(position: Position, moves: list[Move]) -> list[Move]:
    """Part of a run changes column only if the card under it can then go to its foundation.

    It moves between twins, such as the two red 7s, and whatever builds on one builds on the
    other. Which is uncovered matters only when one is to go up, so the move can wait until then.
    """
    going_up = {
        (len(pile) + 1, suit) for suit, pile in zip(SUITS, position.foundations, strict=True)
    }
    idle = {
        card
        for column in position.columns
        for base, card in pairwise(column.face_up)
        if (base.rank, base.suit) not in going_up
    }
    return [move for move in moves if move.to == FOUNDATION or move.card not in idle]


def safe_moves_first(position: Position, moves: list[Move]) -> list[Move]:
    """If a column's card can go up and nothing could need it, that is the only move to try.

    This keeps a win but not the shortest one, since the finish might have sent the card up for
    free. So it is not in `DEFAULT`.
    """
    for move in moves:
        from_column = move.card not in position.waste[-1:]
        if (
            move.card
            and move.to == FOUNDATION
            and from_column
            and _is_needless(position, move.card)
        ):
            return [move]
    return moves


DEFAULT: tuple[Reduction, ...] = (
    no_king_hops,
    first_empty_column,
    no_idle_take_backs,
    no_idle_splits,
)


def _empty_columns(position: Position) -> list[int]:
    return [number for number, column in enumerate(position.columns, 1) if not column.face_up]


def _is_needless(position: Position, card: Card) -> bool:
    """Whether the cards that build on this one, and those that build on them, have all gone up."""
    return all(len(position.foundations[suit]) >= rank for suit, rank in _DEPENDANTS[card])


def _dependants(card: Card) -> list[tuple[int, int]]:
    children = [child for child in DECK if child.builds_on(card)]
    grandchildren = [other for other in DECK if children and other.builds_on(children[0])]
    return [(SUITS.index(other.suit), other.rank) for other in children + grandchildren]


_DEPENDANTS = {card: _dependants(card) for card in DECK}
