"""A survey's rows in a CSV file, appended as they come, so that a killed survey can go on."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import get_args

from ..engine import NotationError, Position
from ..engine.deals import deal_number
from ..engine.errors import quoted
from ..formats.cards import typed_number
from ..formats.files import PathLike, full_path, naming, write_file
from ..formats.grammar import read_rules
from ..formats.pasted import Line, plain_text
from ..formats.rules import write_rules
from ..solver.solution import Verdict
from .deals import Deal
from .difficulty import Level
from .survey_rows import AnyRow, RatedRow, RowMaker, SurveyRow

_LINE_BREAK = " / "  # in a position, so that every row is one line
_read_rules = lru_cache(read_rules)


class Checkpoint:
    """The file's columns are those of the rows, and then `rules`.

    A file that cannot be read whole is refused, and left as it is. One that can is put back in the
    form that we write, if it has been cut short or saved by a spreadsheet.
    """

    def __init__(self, path: PathLike, maker: RowMaker) -> None:
        self._path, self._maker = full_path(path), maker
        self._columns = [*(RatedRow if maker.is_rated else SurveyRow)._fields, "rules"]
        self._header = ",".join(self._columns) + "\n"
        self._has_replaced_rows = False
        data = self._path.read_bytes() if self._path.is_file() else b""
        with naming(path):
            text = plain_text(data.replace(b"\t", b";"), "a checkpoint", len(data))
            self._rows = {row.deal: row for row in self._read(text)}
        if data != (whole := self._whole()):
            write_file(self._path, whole)

    def find(self, deal: Deal) -> AnyRow | None:
        """The deal's row, unless the deal is still to be solved."""
        row = self._rows.get(deal)
        return None if row is None or self._maker.could_improve(row) else row

    def add(self, rows: Collection[AnyRow]) -> None:
        """Append rows to the file."""
        with self._path.open("ab") as file:
            file.write(self._lines(rows).encode())
        for row in rows:
            self._has_replaced_rows |= row.deal in self._rows
            self._rows[row.deal] = row

    def close(self) -> None:
        """Leave one row for each deal: its latest."""
        if self._has_replaced_rows:
            write_file(self._path, self._whole())

    def _whole(self) -> bytes:
        return (self._header + self._lines(self._rows.values())).encode()

    def _lines(self, rows: Iterable[AnyRow]) -> str:
        text, rules = io.StringIO(), write_rules(self._maker.rules)
        csv.writer(text, lineterminator="\n").writerows(
            [str(deal).replace("\n", _LINE_BREAK), *figures, rules] for deal, *figures in rows
        )
        return text.getvalue()

    def _read(self, text: str) -> Iterable[AnyRow]:
        if self._header.startswith(text):
            return
        header, *lines = re.split("\r\n|\r|\n", text)
        delimiter = ";" if ";" in header else ","  # a spreadsheet may save either, or tabs
        names = [name.lower() for name in _cells(header.rstrip(delimiter), delimiter)]
        if sorted(names) != sorted(self._columns):
            raise NotationError(
                f"this survey's checkpoint has the columns {', '.join(self._columns)}, but this "
                f"file starts with {header[:100]!r}: name another file"
            )
        for number, line in enumerate(lines[:-1], start=2):  # the last is empty or half written
            with Line(number, line).blamed():
                if not any(cells := _cells(line, delimiter)):
                    continue
                if len(cells) < len(names) or any(cells[len(names) :]):
                    raise NotationError(f"a row has {len(names)} values, not {len(cells)}")
                row = self._row(dict(zip(names, cells, strict=False)))
            yield row

    def _row(self, cells: dict[str, str]) -> AnyRow:
        if _read_rules(cells["rules"])[0] != self._maker.rules:
            raise NotationError(
                f"the file was made under '{cells['rules']}', and this survey is under "
                f"'{write_rules(self._maker.rules)}': name another file"
            )
        deal = cells["deal"].replace(_LINE_BREAK, "\n")
        verdict = _one_of([each.value for each in Verdict], "verdict", cells)
        row = SurveyRow(
            Position.parse(deal) if "\n" in deal else deal_number(deal),
            verdict,
            _count("move_count", cells) if verdict == Verdict.WINNABLE else None,
            _count("nodes", cells),
            _seconds(cells["seconds"]),
        )
        if self._maker.is_rated:
            return RatedRow(*row, _one_of(get_args(Level), "difficulty", cells))
        return row


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise NotationError(f"this is not a row of a table: {error}") from None
    return [cell.strip() for cell in cells]


def _one_of(words: Iterable[str], column: str, cells: dict[str, str]) -> str:
    for word in words:
        if word == cells[column].lower():
            return word
    raise NotationError(f"{quoted(cells[column])} is not a {column}")


def _seconds(cell: str) -> float:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        raise NotationError(f"seconds is a number, not {quoted(cell)}") from None


def _count(column: str, cells: dict[str, str]) -> int:
    count = typed_number(re.sub("[.,]0$", "", cells[column]))  # pandas may save 90 as 90.0
    if count is None:
        raise NotationError(f"{column} is a whole number, not {quoted(cells[column])}")
    return count
