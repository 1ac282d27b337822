"""What a player can do: send a card somewhere, or click the stock."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import total_ordering
from itertools import islice
from typing import Final, Literal, TypeAlias

from .cards import CARD_SPELLINGS, DECK, Card
from .errors import NotationError, quoted
from .move_text import lines_of_moves, move_words
from .numbers import whole_number
from .pasted import MAX_LONG_TEXT, Line, plain_text

COLUMNS = range(1, 8)
FOUNDATION: Final = "F"
MAX_MOVES = 2_000_000  # in a saved game, or played at once
_MAX_NESTING = 20

Destination: TypeAlias = int | Literal["F"]
MovesLike: TypeAlias = "Move | str | Iterable[MovesLike]"


@total_ordering
@dataclass(frozen=True, eq=False, init=False, repr=False)
class Move:
    """`card`, with any cards on it, goes `to` a column (1 to 7) or to its foundation ("F").

    A draw, the click on the stock, has neither. Like cards, each move exists once.
    """

    card: Card | None
    to: Destination | None

    def __new__(cls, card: Card | None, to: Destination | None) -> Move:
        if card is None and to is None:
            return DRAW
        if not isinstance(card, Card):
            raise ValueError(f"a move needs a Card, not {quoted(card)}; Move.parse reads text")
        if (whole_number(to) not in COLUMNS and to != FOUNDATION) or to is None:
            raise ValueError(f"a card goes to a column from 1 to 7 or to 'F', not {quoted(to)}")
        return MOVES[card][to]

    @staticmethod
    def parse(text: str) -> Move:
        """Read a move: `7H>3`, `AS>F` or `draw`."""
        if isinstance(text, str) and text in _SPELLINGS:
            return _SPELLINGS[text]
        moves = list(_moves_in_text(plain_text(text, "a move")))
        if len(moves) != 1:
            raise NotationError(
                f"{quoted(text)} holds {len(moves)} moves, not one; Game.play takes any number"
            )
        return moves[0]

    @property
    def is_draw(self) -> bool:
        """Whether this is the click on the stock."""
        return self.card is None

    def __str__(self) -> str:
        return "draw" if self.is_draw else f"{self.card}>{self.to}"

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"

    def __lt__(self, other: Move) -> bool:
        return str(self) < str(other) if isinstance(other, Move) else NotImplemented

    def __reduce__(self) -> tuple[type[Move], tuple[Card | None, Destination | None]]:
        return Move, (self.card, self.to)


def read_moves(moves: MovesLike) -> Iterator[Move]:
    """The moves in a Move, a text, or any nesting of lists of them."""
    for count, move in enumerate(_flattened(moves, _MAX_NESTING), start=1):
        if count > MAX_MOVES:
            raise NotationError(_TOO_MANY)
        yield move


def moves_in_lines(lines: Iterable[Line], earlier: int = 0) -> Iterator[tuple[Line, Move]]:
    """Each move with its line. A refusal counts on from the `earlier` moves."""
    for number, (line, word) in enumerate(move_words(lines), start=earlier + 1):
        if number > MAX_MOVES:
            raise line.error(_TOO_MANY)
        if (move := _SPELLINGS.get(word.upper())) is None:
            raise line.error(f"move {number}: {_why_unreadable(word)}")
        yield line, move


def _flattened(moves: object, depth: int) -> Iterator[Move]:
    if isinstance(moves, Move):
        yield moves
    elif isinstance(moves, str) and moves in _SPELLINGS:
        yield _SPELLINGS[moves]
    elif isinstance(moves, str | bytes | bytearray):
        yield from _moves_in_text(plain_text(moves, "a list of moves", MAX_LONG_TEXT))
    elif not isinstance(moves, Iterable) or getattr(moves, "ndim", None) == 0:
        raise NotationError(f"{quoted(moves)} is not a move: give a Move or text such as '7H>3'")
    elif not depth:
        raise NotationError(f"the lists of moves are nested more than {_MAX_NESTING} deep")
    else:
        for item in moves:
            yield from _flattened(item, depth - 1)


def _moves_in_text(text: str) -> Iterator[Move]:
    lines = lines_of_moves(text)
    words = [word for _, word in islice(move_words(lines), 2)]
    if len(words) == 1 and words[0].upper() not in _SPELLINGS:
        raise NotationError(_why_unreadable(words[0]))  # no need to say where
    if not words and text.strip().strip("[]()"):
        raise NotationError(_why_unreadable(text))
    return (move for _, move in moves_in_lines(lines))


def _why_unreadable(word: str) -> str:
    card, arrow, _ = word.partition(">")
    cause = f", as {quoted(card)} is not a card" * bool(
        arrow and card.upper() not in CARD_SPELLINGS
    )
    return (
        f"{quoted(word)} is not a move{cause}: write 7H>3 (to a column from 1 to 7), "
        "AS>F (to the foundation) or draw"
    )


def _make_move(card: Card | None, to: Destination | None) -> Move:
    move = object.__new__(Move)
    vars(move).update(card=card, to=to)
    return move


_DESTINATIONS: dict[str, Destination] = {"F": FOUNDATION, **{str(n): n for n in COLUMNS}}

DRAW = _make_move(None, None)
MOVES = {card: {to: _make_move(card, to) for to in _DESTINATIONS.values()} for card in DECK}
"""Every card's moves, by destination."""

_SPELLINGS = {
    f"{spelling}>{to}": move
    for spelling, card in CARD_SPELLINGS.items()
    for to, move in MOVES[card].items()
} | {"draw": DRAW, "DRAW": DRAW}
_TOO_MANY = f"there are more than {MAX_MOVES:,} moves, which is the limit"
