"""The deals that a command line names: numbers, lists, tables, files and standard input."""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from typing import Any, NamedTuple

from ...engine import NotationError, Position, Rules
from ...engine.deals import deal_number
from ...engine.errors import quoted
from ...formats.files import naming
from ...formats.foreign.digits import find_whole
from ...formats.own.rules import RULE_FIELDS
from ...formats.paste.game import PastedGame, read_pasted
from ...formats.paste.titles import rules_in_force, skipped_warning, understood
from ...formats.plain_text import MAX_LONG_TEXT, Line, content_lines, max_bytes, plain_text
from ...formats.tables import LINE_BREAK, find_table

_FILE_NAME = re.compile(r"[^?]*\.[A-Za-z]\w*")  # `7.klondike` must not be read as Game #7
_LINES_TRIED = 10  # to tell a list of deals from one deal

_NUMBER = "(?<![0-9_])[0-9](?:_?[0-9]){0,40}(?![0-9_])"
_RANGE = re.compile(rf"({_NUMBER})(?: ?(?:-|\.\.) ?({_NUMBER}|(?![0-9])))?")
_GAME = re.compile(r"^(?:game|deal)\W*", re.IGNORECASE)
_RULE_COLUMN = re.compile("rules|draw(?:.?count)?|passes|take.?back|build|spaces")
# Digits in threes, such as 1,234. Spaces count only where the line has nothing else.
_IN_THREES = re.compile(
    r"""(?<![0-9])(?<![0-9],) [1-9][0-9]{0,2} (?:,[0-9]{3})+ (?!,?[0-9])
      | ^ [1-9][0-9]{0,2} (?:\ [0-9]{3})+ $""",
    re.VERBOSE,
)


class Part(NamedTuple):
    """Some of the deals: a range of numbers, or one position.

    Attributes:
        source: The file that it was read from.
        name: A position's name: `Game #7`, `Green Felt #815` or `A set position`.
        number: That of our own deal, if the position comes from one.
    """

    deals: range | tuple[Position]
    rules: Rules
    source: str | None
    name: str = ""
    number: int | None = None
    moves_played: int = 0


def read_deals(arguments: Sequence[str], flags: Mapping[str, Any]) -> list[Part]:
    """`flags` are the fields of `Rules` that the command line sets."""
    parts = []
    for argument in arguments or (None,):
        with opened(argument) as (text, source):
            parts += _Reader(flags, source).parts_in(text)
    return parts


@contextmanager
def opened(argument: str | None) -> Iterator[tuple[str | bytes, str | None]]:
    """The text that an argument stands for, and its file. A refusal inside the block names it."""
    if argument is None and (sys.stdin is None or sys.stdin.isatty()):
        raise NotationError("name a deal number or a file, or - to type into standard input")
    if argument is None or argument == "-":
        with naming("standard input"):
            yield sys.stdin.buffer.read(max_bytes(MAX_LONG_TEXT) + 1), "standard input"
    elif _is_list(argument):
        yield argument, None
    elif os.path.exists(argument) or _FILE_NAME.fullmatch(argument):
        with open(argument, "rb") as file, naming(argument):
            yield file.read(max_bytes(MAX_LONG_TEXT) + 1), argument
    else:
        with naming(f"{quoted(argument)} is no file, so it was read as text"):
            yield argument, None


def report_skipped(titles: Sequence[Line], source: str | None) -> None:
    """Name the titles that set nothing, on standard error."""
    if titles:
        where = f"{source}: " if source else ""
        print(f"klondike-widget: {where}{skipped_warning(titles)}", file=sys.stderr)


class _Reader:
    """Reads one text: a table, a list of deals, or one game."""

    def __init__(self, flags: Mapping[str, Any], source: str | None) -> None:
        self._flags, self._rules, self._source = flags, Rules(**flags), source
        self._rules_in = cache(self._read_rule_cells)  # a table's rows repeat their rules

    def parts_in(self, given: str | bytes) -> list[Part]:
        text = plain_text(given, "a list of deals", MAX_LONG_TEXT, tab="\t")
        table, text = find_table(text.replace("\t", ";")), text.replace("\t", " ")
        if table:
            self._read_title(text, table.header)
            return [part for line, cells in table.rows for part in self._row(line, cells)]
        lines = list(content_lines(text))
        start = next((n for n, line in enumerate(lines[:100]) if self._is_listed(line.text)), 0)
        listed = lines[start:]
        first = [line.text for line in listed[:_LINES_TRIED]]
        try:
            whole = read_pasted(text, self._rules, self._flags)
        except NotationError:
            if not _mostly([self._is_listed(line) for line in first]):
                raise
        else:
            # The list `7`, `37` also reads as Game #7 and a move in Klondike-Solver's notation,
            # and numbers above a line of 156 digits also read as its labels.
            is_numbers = _mostly([_is_like_numbers(line) for line in first])
            has_labels = not whole.game.moves and any(map(find_whole, listed))
            if not is_numbers or not (whole.game.deal or has_labels):
                return [self._game(whole)]
        self._read_title(text, listed[0])
        rows = [self._parts_on(line) for line in listed]
        # In a table, rows of several values are as long as each other, or as the line above them.
        widths = [*map(len, rows), *(len(re.split("[,;]", t.text)) for t in lines[:start][-1:])]
        if any(count > 1 for width, count in Counter(widths).items() if width > 1):
            raise listed[0].error(
                "these rows could be a list, or a table with no header: put each deal on a line "
                "of its own, or add a header that names the deal column"
            )
        return [part for row in rows for part in row]

    def _is_listed(self, line: str) -> bool:
        """Whether a line is meant as deals, though perhaps with a slip in it."""
        with suppress(NotationError):
            return bool(
                _is_like_numbers(_GAME.sub("", line)) or read_pasted(line, self._rules, RULE_FIELDS)
            )
        return False

    def _read_title(self, text: str, first: Line) -> None:
        """The lines above a list or a table bear on its deals as they would on a single one."""
        above = "\n".join([*text.splitlines()[: first.number - 1], "Game #1"])
        self._rules = self._game(read_pasted(above, self._rules, self._flags)).rules

    def _row(self, line: Line, cells: Mapping[str, str]) -> list[Part]:
        if not (deal := cells["deal"]):
            print(f"klondike-widget: line {line.number} has no deal", file=sys.stderr)
            return []
        columns = filter(_RULE_COLUMN.fullmatch, cells)
        with line.blamed():
            rules = self._rules_in(", ".join(f"{c}={cells[c]}" for c in columns if cells[c]))
            if numbers := _RANGE.fullmatch(deal):
                return [Part(_range(numbers), rules, self._source)]
            text = deal.replace(LINE_BREAK, "\n").lstrip("#")  # or it would be a comment
            return [self._game(read_pasted(text, rules, self._flags), line)]

    def _read_rule_cells(self, text: str) -> Rules:
        if (said := understood(Line(1, text))) is None:
            raise NotationError(f"{quoted(text)} is not a rule, such as 'draw 3' or '2 passes'")
        return rules_in_force([(Line(1, text), said)], [], self._rules, self._flags)[0]

    def _parts_on(self, line: Line) -> list[Part]:
        with line.blamed() if self._source else nullcontext():
            if not _is_list(line.text):
                return [self._game(read_pasted(line.text, self._rules, self._flags), line)]
            found = _RANGE.finditer(_IN_THREES.sub(_without_doubt, line.text))
            return [Part(_range(numbers), self._rules, self._source) for numbers in found]

    def _game(self, pasted: PastedGame, line: Line | None = None) -> Part:
        report_skipped([Line((line or t).number, t.text) for t in pasted.skipped], self._source)
        game, position = pasted.game, pasted.game.position()
        deals = range(game.deal, game.deal + 1) if game.deal and not game.moves else (position,)
        return Part(deals, position.rules, self._source, pasted.name, game.deal, len(game.moves))


def _is_list(text: str) -> bool:
    """Such as `7`, `1-100, 200` or `[3, 5]`."""
    rest, count = _RANGE.subn("", text)
    return bool(count) and not rest.strip(' ,;"[]()')


def _is_like_numbers(line: str) -> bool:
    """A list, or a word such as `3x` that must not be skipped as a title."""
    return _is_list(line) or bool(re.fullmatch(r"[0-9][^\s:>]*", line))


def _mostly(answers: Sequence[bool]) -> bool:
    return 2 * sum(answers) > len(answers)


def _without_doubt(digits: re.Match[str]) -> str:
    """`1,000` is one number, and `101,102,103` is a list. `1,234` and `123,456` could be either."""
    groups = re.split("[, ]", digits[0])
    if any(group.startswith("0") for group in groups):
        return "".join(groups)
    if len(groups[0]) < 3 or (len(groups) == 2 and digits[0] == digits.string):
        raise NotationError(
            f"{quoted(digits[0])} could be one deal or several: write {''.join(groups)} for one, "
            f"or '{', '.join(groups)}' for several"
        )
    return digits[0]


def _range(numbers: re.Match[str]) -> range:
    if numbers[2] == "":
        raise NotationError(f"the range {quoted(numbers[0])} has no end")
    first, last = deal_number(numbers[1]), deal_number(numbers[2] or numbers[1])
    if last < first:
        raise NotationError(f"the range {quoted(numbers[0])} runs backwards")
    return range(first, last + 1)
