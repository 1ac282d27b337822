"""Our own moves as people type them, such as `7H>3 draw` or `1. A♠ -> F, 2. draw`."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from ...engine import DRAW, Move
from ...engine.errors import quoted
from ...engine.moves import MOVES
from ..plain_text import Line
from .cards import CARD_SPELLINGS

Word: TypeAlias = tuple[Line, str]
MovesLike: TypeAlias = "Move | str | Iterable[MovesLike]"

MAX_MOVES = 2_000_000  # in a saved game, or played at once
TOO_MANY = f"there are more than {MAX_MOVES:,} moves, which is the limit"
MOVE_SPELLINGS = {
    f"{spelling}>{to}": move
    for spelling, card in CARD_SPELLINGS.items()
    for to, move in MOVES[card].items()
} | {"draw": DRAW, "DRAW": DRAW}

_ARROW = re.compile(r" ?[-=]{0,3}> ?")
_OPENING = re.compile(r"(?:[-*•] )?(?:moves|steps|solution): ?|[-*•] ", re.IGNORECASE)
_NUMBERING = re.compile(r"(?<![^ ,;])[0-9]{1,7}[.):] ?(?=\w)")
_SEPARATORS = re.compile(r"""[,;|"'`()\[\]]|\.(?!\S)""")


def words_in(lines: Iterable[Line]) -> Iterator[Word]:
    """Each word that should be a move, such as `A♠>F`, with the line that it is on."""
    for line in lines:
        text = _ARROW.sub(">", " ".join(line.text.partition(" #")[0].split()))
        if opening := _OPENING.match(text):
            text = text[opening.end() :]
        if _NUMBERING.match(text):  # only in a numbered line: elsewhere, "draw 3." is a mistake
            text = _NUMBERING.sub("", text)
        yield from ((line, word) for word in _SEPARATORS.sub(" ", text).split())


def moves_in(words: Iterable[Word], earlier: int = 0) -> Iterator[tuple[Line, Move]]:
    """Each word's move, with its line. An error numbers the move after the `earlier` ones."""
    for number, (line, word) in enumerate(words, start=earlier + 1):
        if number > MAX_MOVES:
            raise line.error(TOO_MANY)
        if (move := MOVE_SPELLINGS.get(word.upper())) is None:
            raise line.error(f"move {number}: {why_no_move(word)}")
        yield line, move


def why_no_move(word: str) -> str:
    """The cause to give for a word that is not a move."""
    card, arrow, _ = word.partition(">")
    is_bad_card = arrow and card.upper() not in CARD_SPELLINGS
    cause = f", as {quoted(card)} is not a card" if is_bad_card else ""
    return (
        f"{quoted(word)} is not a move{cause}: write 7H>3 (to a column from 1 to 7), "
        "AS>F (to the foundation) or draw"
    )
