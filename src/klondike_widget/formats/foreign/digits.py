"""Klondike-Solver's 156 digits: three for each card, in the order in which they are dealt."""

import re
from collections.abc import Sequence

from ...engine import DECK, SUITS, NotationError, Position
from ...engine.checks import COLUMN_NAMES, STOCK
from ...engine.errors import quoted
from ..own.position import Mention, Piles
from ..plain_text import Line

_CODES = {card: f"{card.rank:02}{SUITS.index(card.suit) + 1}" for card in DECK}
_CARDS = {code: card for card, code in _CODES.items()}
_DEALING_ORDER = [(row, column) for row in range(7) for column in range(row, 7)]
_LENGTH = 156
_LONGEST_NUMBER = 20  # digits in a deal number
_WRAPPING = re.compile(r"""[\s,;"'`()\[\]\\+]""")
_NAME = re.compile(r"[^0-9:=][^:=]*[:=](?=.{24})")  # as in: deal = "123073…
_WHOLE = re.compile(r"(?<![0-9])[0-9]{156}(?![0-9])")
_ARGUMENT = re.compile(r"\b[0-9]{24}\w*")
_COMMAND = re.compile(r"klondike\W?solver|klondike\.exe|(?<!\S)(?:/|--?)[a-z]+\b", re.IGNORECASE)
_FIRST_MOVES = re.compile(r"(?<!\S)-M(?!\S)")


def is_command(line: Line) -> bool:
    """Whether a line runs a solver: `KlondikeSolver /D 123073… /DC 3`."""
    return bool(_COMMAND.search(line.text))


def find_whole(line: Line) -> tuple[list[Line], list[Line]] | None:
    """Deals that stand unbroken in a line, and the rest of it."""
    pattern = _ARGUMENT if len(line.text) > 100 and is_command(line) else _WHOLE
    if not (deals := pattern.findall(line.text)):
        return None
    if _FIRST_MOVES.search(line.text):
        raise line.error("-M plays moves first: take it out, and give the moves to Game.play")
    rest = pattern.sub(" ", line.text).strip()
    return [Line(line.number, deal) for deal in deals], [Line(line.number, rest)]


def find_wrapped(lines: Sequence[Line], start: int) -> tuple[list[Line], list[Line]] | None:
    """The digits that begin at a line, however they are broken up, and any name before them."""
    name = _NAME.match(lines[start].text)
    body: list[Line] = []
    count = 0
    for index in range(start, len(lines)):
        line = lines[index]
        text = _WRAPPING.sub("", line.text[name.end() if name and not body else 0 :])
        # Nearly all digits, so that a slip is reported as a slip and a dated title is not.
        is_digits = sum(map(str.isdigit, text)) > 0.9 * len(text)
        if not is_digits or count >= _LENGTH or (body and _WHOLE.match(text)):
            break
        body.append(Line(line.number, text))
        count += len(text)
    if count <= _LONGEST_NUMBER:
        return None
    return body, [Line(lines[start].number, name[0])] if name else []


def read(lines: Sequence[Line]) -> Piles:
    """The piles that the digits deal."""
    for line in lines:
        if slip := re.search("[^0-9]", line.text):
            raise line.error(f"{quoted(slip[0])} is not a digit")
    digits = "".join(line.text for line in lines)
    if len(digits) != _LENGTH:
        raise lines[-1].error(f"a deal has 156 digits, three a card, not {len(digits)}")
    line_of_digit = [line for line in lines for _ in line.text]
    cards = list(zip(line_of_digit[::3], re.findall("...", digits), strict=True))
    for number, (line, code) in enumerate(cards, start=1):
        if code not in _CARDS:
            raise line.error(
                f"card {number} is {code}, which is not a rank from 01 to 13 and a suit from 1 to 4"
            )
    return dealt([Mention(line, _CARDS[code]) for line, code in cards])


def dealt(cards: Sequence[Mention]) -> Piles:
    """The piles of 52 cards that are dealt row by row, with the rest for the stock."""
    piles = Piles()
    for (row, column), (line, card, _) in zip(_DEALING_ORDER, cards, strict=False):
        piles.add(COLUMN_NAMES[column], [Mention(line, card, row < column)])
    piles.add(STOCK, cards[len(_DEALING_ORDER) :])
    return piles


def write(position: Position) -> str:
    """The 156 digits of an opening position."""
    shape = [(len(column.face_down), len(column.face_up)) for column in position.columns]
    if shape != [(hidden, 1) for hidden in range(7)] or len(position.stock) != 24:
        raise NotationError(
            "the 156 digits hold only a deal before its first move: "
            "write game.start, or use the solvitaire form or str(position)"
        )
    in_columns = [position.columns[column][row] for row, column in _DEALING_ORDER]
    return "".join(_CODES[card] for card in (*in_columns, *position.stock))
