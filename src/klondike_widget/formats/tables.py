"""Tables with a `deal` column, as surveys, spreadsheets and pandas write them."""

import csv
import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from .plain_text import Line, content_lines

LINE_BREAK = " / "  # in a cell that holds a position, so that every row is one line

_MAX_TITLE_LINES = 20
_DEAL_COLUMN = re.compile(
    r"""(?:^|([,;|])) [ "]* deal(?:[ _]?(?:number|no\.?|id|\#))? [ "]* (?:([,;|])|$)""",
    re.IGNORECASE | re.VERBOSE,
)
_NO_TABLE = re.compile(
    r"\{|(?!.* / )(?:rules|stock|talon|waste|foundations|[01]) ?:(?![0-9]{2}\b)", re.IGNORECASE
)
_NO_ROW = re.compile(r"[-\s,;|:=]*|\s*(?:#\s(?![0-9])|```).*")
_ZERO_DECIMALS = re.compile(r"(?<=[0-9])[.,]00?$|^'")  # pandas may save 90 as 90.0


class Table(NamedTuple):
    """The header, its columns' names like `move_count`, and each row's line and cells by name."""

    header: Line
    names: list[str]
    rows: Iterator[tuple[Line, dict[str, str]]]


def find_table(text: str) -> Table | None:
    """None if no line near the top names a `deal` column. Tabs must have been made semicolons."""
    top = list(islice(content_lines(text), _MAX_TITLE_LINES + 2))
    for header, below in zip_longest(top, top[1:], fillvalue=Line(0, "")):
        # Above a line such as `Stock: 4H` or `{"stock":`, the word `Deal` is only a title.
        if (column := _DEAL_COLUMN.search(header.text)) and not _NO_TABLE.match(below.text):
            rows = _rows(text, header.number, column[1] or column[2] or ",")
            names = [
                "deal" if _DEAL_COLUMN.fullmatch(n) else n.lower().replace(" ", "_")
                for n in next(rows)[1]
            ]
            if names.count("deal") != 1:
                raise header.error("a table has one deal column")
            return Table(header, names, (_by_name(names, *row) for row in rows))
    return None


def _rows(text: str, first: int, delimiter: str) -> Iterator[tuple[Line, list[str]]]:
    """The rows from a line on, without empty ones and comments. A quoted cell may span lines."""
    lines = (f"{line.strip()}\n" for line in text.splitlines()[first - 1 :])
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            line = Line(first + reader.line_num - 1, delimiter.join(row))
            if line.number == first or not _NO_ROW.fullmatch(line.text):
                yield line, [_ZERO_DECIMALS.sub("", cell.strip()) for cell in row]
    except csv.Error as error:
        raise Line(first + reader.line_num - 1, "").error(
            f"the table is damaged: {error}"
        ) from None


def _by_name(names: list[str], line: Line, cells: list[str]) -> tuple[Line, dict[str, str]]:
    # A comma too many or too few, as in an unquoted 1,234, would shift the columns.
    if any(names[len(cells) :]) or any(cells[len(names) :]):
        raise line.error(f"a row has {len(names)} values, not {len(cells)}")
    return line, dict(zip(names, cells, strict=False))
