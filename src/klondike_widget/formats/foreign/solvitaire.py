"""The JSON of Solvitaire and lonelybot. In a column, a lower-case suit is a face-down card."""

import json
import re
from collections.abc import Sequence
from itertools import chain
from typing import Any

from ...engine import NotationError, Position
from ...engine.checks import COLUMN_NAMES, FOUNDATIONS, STOCK, WASTE
from ...engine.errors import quoted
from ..json_text import STRING, read_json
from ..own.position import Mention, Piles, read_card
from ..plain_text import Line

_COLUMNS = "tableau piles"
_PILES = {"stock": STOCK, "waste": WASTE, "foundation": FOUNDATIONS, "foundations": FOUNDATIONS}
_STRING_OR_BRACE = re.compile(STRING.pattern + "|[{}]")
_TRAILING_COMMA = re.compile(r",(?=\s*[\]}])")
_NUMBERED_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K"}


def find(line: Line, all_lines: Sequence[str]) -> tuple[list[Line], list[Line]] | None:
    """The JSON object that opens in a line of a text, if any, and what stands on either side."""
    before, brace, rest = line.text.partition("{")
    if not brace:
        return None
    later = (Line(at + 1, all_lines[at].strip()) for at in range(line.number, len(all_lines)))
    body: list[Line] = []
    around, depth, is_json = [Line(line.number, before)], 0, False
    for number, whole in chain([Line(line.number, brace + rest)], later):
        text = "" if whole.startswith(("#", "//", "```")) else whole
        inside = (text if body else rest).strip()
        if inside and not is_json and inside[0] not in "\"'":
            return None
        is_json = is_json or bool(inside)
        for token in _STRING_OR_BRACE.finditer(text):
            depth += {"{": 1, "}": -1}.get(token[0], 0)
            if not depth:
                if "{" in (after := text[token.end() :]):
                    raise Line(number, text).error("there are two deals: give one at a time")
                return [*body, Line(number, text[: token.end()])], [*around, Line(number, after)]
        body.append(Line(number, text))
    return body, around


def read(body: Sequence[Line]) -> Piles:
    """The piles in the JSON. Python's way of printing a dict reads the same."""
    if "".join(line.text for line in body)[1:].lstrip().startswith("'"):
        body = [Line(number, text.replace("'", '"')) for number, text in body]
    text = _TRAILING_COMMA.sub("", "\n".join(map(_numbered, body)).rstrip())
    piles = Piles()
    for numbered, value in read_json(text, body[0].number).items():
        line = _line_of(numbered)
        name, key = line.text, re.sub("[ _]+", " ", line.text.lower())
        pile = _PILES.get(key, key)
        if pile in piles:
            raise line.error(f"the JSON has {quoted(name)} twice")
        piles.add(pile, [])  # any other key makes an empty pile, which nothing reads
        if key == _COLUMNS:
            if not isinstance(value, list) or len(value) != 7:
                raise line.error(f"{quoted(name)} must be a list of 7 columns")
            for column, cards in zip(COLUMN_NAMES, _read_columns(value, line), strict=True):
                piles.add(column, cards)
        elif pile == FOUNDATIONS and isinstance(value, list):
            for cards in value:
                piles.add(pile, _read_pile([cards] if isinstance(cards, str) else cards, line))
        elif key in _PILES:
            cards = _read_pile(value, line)
            piles.add(pile, reversed(cards) if pile == STOCK else cards)
        elif re.search("draw|rule|pass|redeal", key):
            raise line.error(f"{quoted(name)} is no part of this form: give the rules with rules=")
    if _COLUMNS not in piles:
        raise NotationError(f'the JSON has no "{_COLUMNS}"')
    return piles


def write(position: Position) -> str:
    """The JSON, with a line for each column."""
    columns = [
        [*(str(card).capitalize() for card in column.face_down), *map(str, column.face_up)]
        for column in position.columns
    ]
    piles: dict[str, object] = {"stock": position.stock[::-1]}
    if position.waste:
        piles["waste"] = position.waste
    if any(position.foundations):
        piles["foundations"] = [card for cards in position.foundations for card in cards]
    rows = ",\n".join(f"    {json.dumps(column)}" for column in columns)
    fields = [f'  "{_COLUMNS}": [\n{rows}\n  ]']
    fields += [f'  "{key}": {json.dumps(cards, default=str)}' for key, cards in piles.items()]
    return "{\n" + ",\n".join(fields) + "\n}\n"


def _numbered(line: Line) -> str:
    """Put the line's number into each of its strings, since the `json` module keeps none."""
    return STRING.sub(lambda string: f'"{line.number}:{string[0][1:]}', line.text)


def _line_of(string: str) -> Line:
    number, _, text = string.partition(":")
    return Line(int(number), text.strip())


def _read_columns(value: list[Any], key: Line) -> list[list[Mention]]:
    columns = [_read_pile(cards, key, case_matters=True) for cards in value]
    is_opening = list(map(len, columns)) == [1, 2, 3, 4, 5, 6, 7]
    if is_opening and not any(card.is_face_down for cards in columns for card in cards):
        # Solvitaire prints a deal all in upper case, and leaves it to the rules to hide cards.
        return [
            [*(m._replace(is_face_down=True) for m in cards[:-1]), cards[-1]] for cards in columns
        ]
    return columns


def _read_pile(cards: Any, key: Line, *, case_matters: bool = False) -> list[Mention]:
    if not isinstance(cards, list) or not all(isinstance(card, str) for card in cards):
        raise key.error(f'a pile in {quoted(key.text)} must be a list of cards, as in ["7H"]')
    mentions = []
    for line in map(_line_of, cards):
        rank, suit = line.text[:-1], line.text[-1:]
        is_face_down = case_matters and suit.islower()
        mentions.append(read_card(_NUMBERED_RANKS.get(rank, rank) + suit, line, is_face_down))
    return mentions
