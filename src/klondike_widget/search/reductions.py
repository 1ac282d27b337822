"""Ways to try fewer moves. Switch them on and off with `Problem(position, reductions=[...])`.

A reduction is a function from a position and its moves to the moves worth trying. Those in
`DEFAULT` keep the shortest length, alone or together, under any rules; each says why.

Example:
    >>> start = search.puzzle(7)
    >>> len(start.legal_moves), len(search.reductions.no_king_hops(start, start.legal_moves))
    (14, 8)
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from ..engine import DECK, SUITS, Card, Move, Position, Rules
from ..engine.moves import FOUNDATION
from ..engine.rules import cards_taken

__all__ = [
    "DEFAULT",
    "first_empty_column",
    "no_idle_splits",
    "no_idle_take_backs",
    "no_king_hops",
    "safe_moves_first",
]

Reduction: TypeAlias = Callable[[Position, list[Move]], list[Move]]
_Heights: TypeAlias = tuple[tuple[int, int], ...]  # a foundation's index, and a rank

_BUILDS_WITH_TWINS = ("alternating", "any suit")


def no_king_hops(position: Position, moves: list[Move]) -> list[Move]:
    """A card with nothing under it does not move to an empty column.

    That only renumbers the columns, so the win is as far off as before and a move is spent.
    """
    empty = _empty_columns(position)
    bottoms = {c.face_up[0] for c in position.columns if c.face_up and not c.face_down}
    return [move for move in moves if not (move.to in empty and move.card in bottoms)]


def first_empty_column(position: Position, moves: list[Move]) -> list[Move]:
    """Of several empty columns, a card tries only the first.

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
    That holds for building in alternating colours or in any suit. Under other rules, and for a
    move to an empty column, there are no twins, and nothing is dropped.
    """
    if position.rules.build not in _BUILDS_WITH_TWINS:
        return moves
    going_up = {
        (len(pile) + 1, suit) for suit, pile in zip(SUITS, position.foundations, strict=True)
    }
    idle = {
        card
        for column in position.columns
        for base, card in pairwise(column.face_up)
        if (base.rank, base.suit) not in going_up
    }
    kept = (FOUNDATION, *_empty_columns(position))
    return [move for move in moves if move.card not in idle or move.to in kept]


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
    """Whether all the cards that could need this one in a column have gone up."""
    heights = _heights_needed(position.rules.build)[card]
    return all(len(position.foundations[suit]) >= rank for suit, rank in heights)


@lru_cache(maxsize=32)
def _heights_needed(build: str | Callable[[Card, Card], object]) -> dict[Card, _Heights]:
    """For each card, the highest of each suit that could need it, however indirectly.

    A card is needed by those that build on it, and by the one under it on its foundation, which
    can be taken back only after it.
    """
    taken = cards_taken(Rules(build=build))
    heights = {}
    for card in DECK:
        found, waiting = {card}, [card]
        while waiting:
            last = waiting.pop()
            under = [Card(last.rank - 1, last.suit)] if last.rank > 1 else []
            waiting += {*taken[last], *under} - found
            found.update(waiting)
        highest = {SUITS.index(other.suit): other.rank for other in sorted(found - {card})}
        heights[card] = tuple(highest.items())
    return heights
