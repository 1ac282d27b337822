"""The lecturer's table of grades, which marking and the lecturer both write in.

A second file records what marking last put in each cell. A cell that holds anything else has been
corrected by hand, and stays as it is. So do all other rows and columns.
"""

import csv
import io
import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from ..engine.words import listed
from ..formats.files import write_file
from ..pictures.svg import printable, shortened
from .homework import Homework, Mark
from .marking import Grade
from .reports import losses
from .submissions import read_text

_OWN_COLUMNS = ("student", "file", "total", "notes")


class GradesFile:
    """It is read anew for each grade, since a spreadsheet may have saved it in between."""

    def __init__(self, path: Path, homework: Homework) -> None:
        self.record = path.with_name(f"{path.stem}-as-marked.json")
        self._path, self._homework = path, homework
        names = [question.name.lower() for question in homework.questions]
        self._questions = [f"{name} (points)" if name in _OWN_COLUMNS else name for name in names]
        self._read()  # find out now if it is another homework's

    def save(self, grade: Grade) -> tuple[Grade, str]:
        """Add or update the grade's row.

        Returns the grade with the lecturer's corrections, and sentences on what was replaced and
        what was kept.
        """
        (rows, top, delimiter), file = self._read(), _as_text(grade.file)
        header = [cell.strip().lower() for cell in rows[top]]
        files = [_file_in(cells, header) for cells in rows]
        if _key(file) in files[top + 1 :]:
            own = rows[files.index(_key(file), top + 1)]
        else:
            before = [n for n in range(top, len(rows)) if n == top or "" < files[n] < file]
            rows.insert(before[-1] + 1, own := [])
        record = json.loads(self.record.read_bytes()) if self.record.exists() else {}
        for cells in rows[top + 1 :]:
            if marked := record.get(_file_in(cells, header)):
                _Row(cells, header, marked, delimiter).add_up(self._questions)
        row = _Row(own, header, record.setdefault(_key(file), {}), delimiter)
        earlier = row.add_up(self._questions)
        for column, mark in zip(self._questions, grade.marks, strict=True):
            row.put(column, mark.points)
        notes = shortened(" ".join(" • ".join(losses(self._homework, grade)).split()), 2000)
        total = row.sum_of(self._questions)
        for column, value in zip(_OWN_COLUMNS, (grade.student, file, total, notes), strict=True):
            row.put(column, value)
        csv.writer(table := io.StringIO(), delimiter=delimiter).writerows(rows)
        write_file(self._path, table.getvalue().encode("utf-8-sig"))  # the mark is for Excel
        write_file(self.record, json.dumps(record, indent=1).encode())
        replaced = "" if earlier in (None, total) else f" It was {earlier:g}."
        kept = f" The table keeps your {listed([*row.corrections])}." if row.corrections else ""
        return self._corrected(grade, row.corrections), replaced + kept

    def _corrected(self, grade: Grade, corrections: dict[str, float | str]) -> Grade:
        numbers = {name: value for name, value in corrections.items() if isinstance(value, float)}
        marks = [
            Mark(numbers[name], f"{mark.message}\nThis mark was set by hand.".strip())
            if name in numbers
            else mark
            for name, mark in zip(self._questions, grade.marks, strict=True)
        ]
        return grade._replace(marks=marks, total_by_hand=numbers.get("total"))

    def _read(self) -> tuple[list[list[str]], int, str]:
        """The rows, the index of the header among them, and what separates the cells."""
        text = read_text(self._path) if self._path.exists() else ""
        if not text.strip():
            return [[*_OWN_COLUMNS[:2], *self._questions, *_OWN_COLUMNS[2:]]], 0, ","
        for delimiter in ",;\t":
            with suppress(csv.Error):
                rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
                for top, row in enumerate(rows):
                    if {"file", *self._questions} <= {cell.strip().lower() for cell in row}:
                        return rows, top, delimiter
        raise ValueError(
            f"{self._path} is not this homework's, which has the columns file, "
            f"{', '.join(self._questions)}. Add those that it lacks, or give another --output"
        )


class _Row:
    """A student's cells. `marked` has what marking last wrote in each."""

    def __init__(
        self, cells: list[str], header: list[str], marked: dict[str, str], delimiter: str
    ) -> None:
        cells += [""] * (len(header) - len(cells))
        self._cells, self._header, self._marked = cells, header, marked
        self._point = "," if delimiter == ";" else "."  # spreadsheets pair them so
        self.corrections: dict[str, float | str] = {}

    def put(self, column: str, value: str | float | None) -> None:
        """Write in a cell, unless the table has no such column or the cell has a correction."""
        if column not in self._header:
            return
        is_number, place = isinstance(value, int | float), self._header.index(column)
        text = f"{value:g}".replace(".", self._point) if is_number else _as_text(str(value or ""))
        if _is_ours(self._cells[place], self._marked.get(column, text)):
            self._cells[place] = self._marked[column] = text
        else:
            self.corrections[column] = _value(self._cells[place])

    def sum_of(self, columns: Iterable[str]) -> float | None:
        """None while any mark is missing."""
        marks = [_value(self._cells[self._header.index(column)]) for column in columns]
        with suppress(TypeError):
            return round(sum(marks), 2)  # type: ignore[arg-type]
        return None

    def add_up(self, questions: list[str]) -> float | None:
        """Let the total follow any marks that were corrected, and return their sum."""
        total = self.sum_of(questions)
        if "total" in self._header and total is not None and self.sum_of(["total"]) == total:
            self._marked["total"] = self._cells[self._header.index("total")]  # it is no correction
        self.put("total", total)
        self.corrections.clear()
        return total


def _file_in(cells: list[str], header: list[str]) -> str:
    return _key(dict(zip(header, cells, strict=False)).get("file", ""))


def _as_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    return printable(f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text)


def _key(text: str) -> str:
    """A Mac may spell the ë of a file's name as an e and an accent."""
    return normalize("NFC", text.strip())


def _is_ours(cell: str, marked: str) -> bool:
    """Whether a cell is empty, or is what marking wrote as a spreadsheet may have saved it."""
    return _value(cell) in ("", _value(marked), marked.encode("cp1252", "replace").decode("cp1252"))


def _value(cell: str) -> float | str:
    with suppress(ValueError):
        return float(cell.replace(",", "."))
    return _key(cell)
