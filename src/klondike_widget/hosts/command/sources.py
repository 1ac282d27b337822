"""The deals that a command line names: numbers, ranges, files, standard input and other text."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, BinaryIO, NamedTuple, TypeAlias

from ...engine import NotationError, Position, Rules
from ...engine.deals import deal_number
from ...engine.errors import quoted
from ...formats.cards import typed_number
from ...formats.digits import find_whole
from ...formats.files import naming
from ...formats.pasted import MAX_LONG_TEXT, Line, content_lines, max_bytes, plain_text
from ...formats.pasted_game import PastedGame, read_pasted
from ...formats.rules import rules_in_words
from ...formats.titles import contradicts, skipped_warning
from ...game import Progress

_NUMBER = "[0-9](?:[0-9,_]{0,26}[0-9])?"
_RANGE = re.compile(rf"({_NUMBER})(?: ?(?:-|\.\.) ?({_NUMBER}|$))?")
_RANGES = re.compile(rf"(?:{_RANGE.pattern}(?:[,;]? +|;|,?$))+")
_FILE_NAME = re.compile(r"[^?]*\.[A-Za-z]\w*")  # `7.klondike` must not be read as Game #7
_LINES_TRIED = 10  # to tell a list of deals from one deal


class Opened(NamedTuple):
    """A position, and where it comes from."""

    position: Position
    name: str
    """`Game #7`, `Green Felt #815` or `A set position`."""
    deal: int | None
    """The number of our own deal, if it is one."""
    moves_played: int = 0
    source: str | None = None
    """The file that it was read from."""


Part: TypeAlias = range | Opened


def read_deals(arguments: Sequence[str], flags: Mapping[str, Any]) -> list[Part]:
    """`flags` are the fields of `Rules` that the command line sets."""
    if not arguments and (sys.stdin is None or sys.stdin.isatty()):
        raise NotationError("name a deal number, a range such as 1-100, or a file")
    return [part for argument in arguments or "-" for part in _named_by(argument, flags)]


def _named_by(argument: str, flags: Mapping[str, Any]) -> list[Part]:
    if numbers := _RANGE.fullmatch(argument):
        return [_range(numbers)]
    if argument == "-":
        return _Reader(flags, "standard input").deals_in_file(sys.stdin.buffer)
    if os.path.exists(argument) or _FILE_NAME.fullmatch(argument):
        with open(argument, "rb") as file:
            return _Reader(flags, argument).deals_in_file(file)
    with naming(f"{quoted(argument)} is no file, so it was read as text"):
        return _Reader(flags, None).deals_in(argument)


class _Reader:
    """Reads one text, which holds either one game or a deal on each line."""

    def __init__(self, flags: Mapping[str, Any], source: str | None) -> None:
        self._flags, self._rules, self._source = flags, Rules(**flags), source

    def deals_in_file(self, file: BinaryIO) -> list[Part]:
        with naming(str(self._source)):
            return self.deals_in(file.read(max_bytes(MAX_LONG_TEXT) + 1))

    def deals_in(self, given: str | bytes) -> list[Part]:
        text = plain_text(given, "a list of deals", MAX_LONG_TEXT)
        lines = list(content_lines(text))
        start = next((n for n, line in enumerate(lines) if re.search("[0-9]", line.text)), 0)
        titles, listed = lines[:start], lines[start:]
        first = [line.text for line in listed[:_LINES_TRIED]]
        try:
            whole = read_pasted(text, self._rules)
        except NotationError:
            if not _mostly([self._is_deal(line) for line in first]):
                raise
        else:
            # The list `7`, `37` also reads as Game #7 and a move in Klondike-Solver's notation,
            # and numbers above a line of 156 digits also read as its labels.
            is_one_number = len(first) == 1 and first[0].isdecimal()
            is_numbers = _mostly([bool(_RANGES.fullmatch(line)) for line in first])
            has_labels = not whole.game.moves and any(map(find_whole, listed))
            if is_one_number or not is_numbers or not (whole.game.deal or has_labels):
                self._warn_of(whole.skipped)
                return [self._opened(whole)]
        self._warn_of(titles)
        return [part for line in listed for part in self._deals_on(line)]

    def _is_deal(self, line: str) -> bool:
        with suppress(NotationError):
            return bool(_RANGES.fullmatch(line) or read_pasted(line, self._rules))
        return False

    def _deals_on(self, line: Line) -> list[Part]:
        with line.blamed():
            if not _RANGES.fullmatch(line.text):
                pasted = read_pasted(line.text, self._rules)
                self._warn_of([Line(line.number, title.text) for title in pasted.skipped])
                return [self._opened(pasted)]
            if " " in line.text and (number := typed_number(line.text)):
                raise NotationError(
                    f"{quoted(line.text)} could be one deal or several: write {number}, or put "
                    "each on a line of its own"
                )
            return [_range(numbers) for numbers in _RANGE.finditer(line.text)]

    def _opened(self, pasted: PastedGame) -> Opened:
        position = Progress.read(pasted.game).now.position
        if contradicts(dict(self._flags), position.rules):
            asked = replace(position.rules, **self._flags)
            raise NotationError(
                f"the text is played under '{rules_in_words(position.rules)}', but the options "
                f"ask for '{rules_in_words(asked)}'"
            )
        return Opened(position, pasted.name, pasted.game.deal, len(pasted.game.moves), self._source)

    def _warn_of(self, titles: Sequence[Line]) -> None:
        if titles:
            where = f"{self._source}: " if self._source else ""
            print(f"klondike-widget: {where}{skipped_warning(titles)}", file=sys.stderr)


def _mostly(answers: Sequence[bool]) -> bool:
    return 2 * sum(answers) > len(answers)


def _range(numbers: re.Match[str]) -> range:
    if numbers[2] == "":
        raise NotationError(f"the range {quoted(numbers[0])} has no end")
    first, last = deal_number(numbers[1]), deal_number(numbers[2] or numbers[1])
    if last < first:
        raise NotationError(f"the range {quoted(numbers[0])} runs backwards")
    return range(first, last + 1)
