"""A row of the record: how one go at a deal went.

A row is stored as a few words, with `-` for what is not known. It is only ever made by reading
those words, and it keeps them. So what is written can be read back, and saving 10,000 rows is one
`join`.
"""

from __future__ import annotations

import re
import string
from collections.abc import Iterable
from typing import Any, NamedTuple

from ...engine import DECK, DRAW, Move, NotationError, Position
from ...engine.errors import quoted
from ...engine.moves import MOVES
from ..attempt import AIDS
from .checks import NAME, is_day

WON, LEFT, ON_A_TABLE = "W", "L", "T"

_LONGEST_LINE_KEPT = 1000
_VEGAS_WIN, _STOCK_CARDS = 208, 24
_CODES = {DRAW: "."} | {
    move: f"{letter}{move.to}"
    for letter, card in zip(string.ascii_letters, DECK, strict=True)
    for move in MOVES[card].values()
}
_MOVES = {code: move for move, code in _CODES.items()}
_AID_LETTERS = dict(zip(AIDS, "uhcksdpne", strict=True))
_WORDS = {
    "name": NAME,
    "time": "[0-9]{1,16}",
    "revision": "[0-9]{1,9}",
    "state": "[WLT]",
    "rules": "-|[0-9a-f]{10}",
    "deal": "-|[1-9][0-9]{0,19}",
    "day": "-|[0-9-]{10}",
    "delay": "-|[0-9]{1,10}",
    "moves": "-|[0-9]{1,7}",
    "seconds": r"-|[0-9]{1,8}\.[0-9]",
    "letters": f"-|[{''.join(_AID_LETTERS.values())}]{{1,9}}",
    "standard": "-|[0-9]{1,4}",
    "vegas": "-?[0-9]{0,3}",
    "line": rf"-|(?:\.|[a-zA-Z][1-7F]){{1,{_LONGEST_LINE_KEPT}}}",
    "start": "[-0-9A-Za-z<>:,| ]{1,4000}",
}
_ROW = re.compile(" ".join(f"({pattern})" for pattern in _WORDS.values()))


class Row(NamedTuple):
    """One go at a deal. Formats 1 and 2 kept only its `name`, `state` and `rules`.

    Attributes:
        time: When it was first won or left, in microseconds. This is its place in a streak.
        revision: Rises with each change, so that of two reports the later is known.
        state: `WON`, `LEFT`, or `ON_A_TABLE` again, and then it is not counted.
        rules: The short name of its rules.
        delay: The seconds from `time` until it was last won or left.
        letters: A letter for each of its `aids`.
        standard: Its score, like `vegas`, but only if it may set a best.
        line: Its moves in short codes, if it is one of the latest games.
        start: Likewise, the position that it began from, if it has no `deal`.
    """

    name: str
    time: int
    revision: int
    state: str
    rules: str | None
    deal: int | None
    day: str | None
    delay: int | None
    moves: int | None
    seconds: float | None
    letters: str | None
    standard: int | None
    vegas: int | None
    line: str | None
    start: str | None
    text: str

    @property
    def aids(self) -> list[str]:
        """The help that the player had."""
        return sorted(aid for aid, letter in _AID_LETTERS.items() if letter in (self.letters or ""))

    @property
    def ended(self) -> int:
        """When it was last won or left, in seconds since 1970."""
        return self.time // 10**6 + (self.delay or 0)

    def but(self, **fields: object) -> Row:
        """The row with some fields changed."""
        return make_row(**self._asdict() | fields)


def make_row(**fields: object) -> Row:
    """A row with these fields. Raises `NotationError` unless they could be a game's."""
    return read_row(" ".join("-" if fields.get(n) is None else str(fields[n]) for n in _WORDS))


def read_row(text: str) -> Row:
    """Raises `NotationError`, naming the value that is wrong."""
    if not (match := _ROW.fullmatch(text)):
        words = [*text.split(" ", len(_WORDS) - 1), *[""] * len(_WORDS)]
        pairs = zip(_WORDS.items(), words, strict=False)
        name, word = next((n, word) for (n, form), word in pairs if not re.fullmatch(form, word))
        raise NotationError(f"a game's {name} cannot be {quoted(word)}")
    w: list[Any] = [None if word == "-" else word for word in match.groups()]
    row = Row._make([
        w[0], int(w[1]), int(w[2]), w[3], w[4], w[5] and int(w[5]), w[6], w[7] and int(w[7]),
        w[8] and int(w[8]), w[9] and float(w[9]), w[10], w[11] and int(w[11]),
        w[12] and int(w[12]), w[13], w[14], text,
    ])  # fmt: skip
    if fault := _fault_in(row):
        raise NotationError(f"a game cannot have {fault}")
    return row


def _fault_in(row: Row) -> str | None:
    is_won, may_set_best = row.state == WON, (row.standard, row.vegas) != (None, None)
    if row.day and not is_day(row.day):
        return f"the day {row.day}"
    if row.seconds == 0 or (row.moves == 0 and row.deal):
        return "taken no time, or no moves"
    if may_set_best and (row.standard is None or row.vegas not in range(-52, _VEGAS_WIN + 1, 5)):
        return f"the scores {row.standard} and {row.vegas}"
    if may_set_best and is_won and (row.moves or 0) < _STOCK_CARDS:
        return f"been won from a whole deal in {row.moves} moves"
    return None


def aid_letters(aids: Iterable[str]) -> str | None:
    """A row's `letters`."""
    return "".join(sorted({_AID_LETTERS[aid] for aid in aids})) or None


def line_text(moves: list[Move]) -> str | None:
    """A row's `line`. A very long one is not kept."""
    return "".join(map(_CODES.__getitem__, moves)) if 0 < len(moves) <= _LONGEST_LINE_KEPT else None


def moves_in(row: Row) -> list[Move]:
    """The moves that a row has kept."""
    return [_MOVES[code] for code in re.findall(r"\.|..", row.line or "")]


def start_text(start: Position | str) -> str:
    """A row's `start`."""
    return str(start).replace("\n", "|")
