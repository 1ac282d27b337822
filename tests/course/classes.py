"""A small homework, and classes that hand it in."""

import csv
import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from klondike_widget.hosts.command.arguments import main

HOMEWORK = '''"""Sums <1>"""
from klondike_widget.course import question

@question(2, puzzles=2, seconds=0.5)
def double(answer, numbers):
    """Twice a number"""
    return all(answer(number) == 2 * number for number in numbers)

@question(3, puzzles=1)
def half(answer, numbers):
    return answer(8) / 4, f"Asked about {numbers[0]}."
'''
DOUBLE, HALF = "def double(n):\n    return 2 * n\n", "def half(n):\n    return n / 2\n"
RIGHT = DOUBLE + HALF


def notebook(*sources):
    cells = [{"cell_type": "code", "source": source.splitlines(True)} for source in sources]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "Hi!"}, *cells]})


def zipped(files):
    with ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def set_up(folder, files, homework=HOMEWORK, work="class"):
    (folder / "homework.py").write_text(homework)
    for name, data in files.items():
        (folder / work / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / work / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder


def mark(folder, *options, homework="homework.py", work="class"):
    """The command's exit code."""
    arguments = [folder / homework, folder / work, "--output", folder / "grades.csv", *options]
    with pytest.raises(SystemExit) as ended:
        main(["mark", *map(str, arguments)])
    return ended.value.code


def rows_in(folder, delimiter=","):
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file, delimiter=delimiter)}
