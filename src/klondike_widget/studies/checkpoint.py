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
from ..formats.files import PathLike, full_path, naming, write_file
from ..formats.own.cards import typed_number
from ..formats.own.rules import read_rules, rules_in_words, write_rules
from ..formats.plain_text import content_lines, plain_text
from ..formats.tables import LINE_BREAK, find_table
from ..solver.solution import Verdict
from .deals import Deal
from .difficulty import Level
from .survey_rows import AnyRow, RatedRow, RowMaker, SurveyRow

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
            text = plain_text(data, "a checkpoint", len(data), tab=";")
            self._rows = {} if self._header.startswith(text) else self._read_whole_rows(text)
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
            [str(deal).replace("\n", LINE_BREAK), *figures, rules] for deal, *figures in rows
        )
        return text.getvalue()

    def _read_whole_rows(self, text: str) -> dict[Deal, AnyRow]:
        try:
            return {row.deal: row for row in self._read(text)}
        except NotationError:  # a killed survey may have left half of its last line
            return {row.deal: row for row in self._read(text.rpartition("\n")[0] or text)}

    def _read(self, text: str) -> Iterable[AnyRow]:
        table = find_table(text)
        # The file is written again without anything else that it holds, so that is refused.
        if not table or sorted(filter(_is_named, table.names)) != sorted(self._columns):
            raise NotationError(
                f"this survey's checkpoint has the columns {', '.join(self._columns)}, but this "
                f"file starts with {text.splitlines()[0][:100]!r}: name another file"
            )
        if (first := next(content_lines(text))) != table.header:
            raise first.error(f"{quoted(first.text)} would be lost: a checkpoint has no title")
        for line, cells in table.rows:
            with line.blamed():
                row = self._row(cells)
            yield row

    def _row(self, cells: dict[str, str]) -> AnyRow:
        if (rules := _read_rules(cells["rules"])[0]) != self._maker.rules:
            raise NotationError(
                f"the file was made under '{rules_in_words(rules)}', and this survey is under "
                f"other rules, '{rules_in_words(self._maker.rules)}': name another file"
            )
        deal = cells["deal"].replace(LINE_BREAK, "\n")
        verdict = _one_of([each.value for each in Verdict], "verdict", cells)
        row = SurveyRow(
            Position.parse(deal) if "\n" in deal else deal_number(deal),
            Verdict(verdict),
            _count("move_count", cells) if verdict == Verdict.WINNABLE else None,
            _count("nodes", cells),
            _seconds(cells["seconds"]),
        )
        if self._maker.is_rated:
            return RatedRow(*row, _one_of(get_args(Level), "difficulty", cells))
        return row


def _is_named(column: str) -> bool:
    """pandas writes its index with no name, and calls that `Unnamed: 0` when it reads it back."""
    return column not in ("", "unnamed:_0")


def _one_of(words: Iterable[str], column: str, cells: dict[str, str]) -> str:
    for word in words:
        if word == cells[column].lower():
            return word
    raise NotationError(f"{quoted(cells[column])} is not a {column}")


def _seconds(cell: str) -> float:
    if not re.fullmatch(r"[0-9]+(?:[.,][0-9]*)?(?:[eE][-+]?[0-9]{1,2})?", cell):
        raise NotationError(f"seconds is a number, not {quoted(cell)}")
    return float(cell.replace(",", "."))


def _count(column: str, cells: dict[str, str]) -> int:
    count = typed_number(cells[column])
    if count is None:
        raise NotationError(f"{column} is a whole number, not {quoted(cells[column])}")
    return count
