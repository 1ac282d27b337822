"""The subcommand `mark`: which files it reads and writes, and what it prints."""

from __future__ import annotations

import sys
from argparse import Namespace
from pathlib import Path

from ...course.homework import read_homework
from ...course.marking import grade, secret_numbers
from ...course.reports import feedback_page, score, write_grades
from ...course.scripts import SUFFIXES
from ...engine.limits import checked_seconds
from ...engine.words import counted
from ...pictures.svg import printable

_NOT_WORK = (".", "__MACOSX", "__pycache__")  # what editors and archives leave in a folder


def run(options: Namespace) -> None:
    """Mark every file in the folder, and write the grades once all are done."""
    source, folder, output = Path(options.homework), Path(options.folder), Path(options.grades)
    seconds = checked_seconds("--load-seconds", options.load_seconds)
    if output.suffix.lower() != ".csv":
        raise ValueError(f"--output names a .csv file, not {output}")
    homework = read_homework(source)
    record = output.with_name(f"{output.stem}-puzzles.txt")
    pages = output.with_name(f"{output.stem}-feedback")
    files = _submissions(folder, {path.resolve() for path in (source, output, record, pages)})
    output.open("a").close()  # find out now if it cannot be written
    was_recorded = record.exists()
    numbers, grades = secret_numbers(homework, record), []
    for file in files:
        grades.append(result := grade(homework, folder, file, numbers, seconds))
        page = pages / f"{file}.html"
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(feedback_page(homework, result), encoding="utf-8")
        print(printable(" ".join([f"{file}: {score(homework, result)}.", *result.notes[:1]])))
        sys.stdout.flush()
    write_grades(output, homework, grades)
    print(f"Marked {counted(len(grades), 'file')}: grades in {output}, feedback in {pages}.")
    if numbers:
        print(f"The secret puzzles {'are those' if was_recorded else 'are now'} in {record}.")


def _submissions(folder: Path, own: set[Path]) -> list[Path]:
    """The files at any depth, as paths within the folder. `own` are the lecturer's."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder")
    files = []
    for path in sorted(folder.rglob("*")):
        file, whole = path.relative_to(folder), path.resolve()
        is_clutter = any(part.startswith(_NOT_WORK) for part in file.parts)
        if path.is_dir() or is_clutter or own & {whole, *whole.parents}:
            continue
        if path.suffix.lower() in SUFFIXES:
            files.append(file)
        else:
            print(f"{printable(file)} is skipped: it is no .py or .ipynb file.", file=sys.stderr)
    if not files:
        raise ValueError(f"{folder} has no .py or .ipynb file to mark")
    return files
