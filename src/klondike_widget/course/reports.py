"""A table of grades for the lecturer, and a page of feedback for each student."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable
from html import escape
from pathlib import Path

from ..pictures import position_picture
from ..pictures.svg import printable
from .homework import Homework, Mark, Question
from .marking import Grade

_STYLE = """
:root{color-scheme:light dark}
body{font:16px/1.5 system-ui,sans-serif;max-width:44em;margin:2em auto;padding:0 1em}
h1{margin-bottom:0}
h2{display:flex;justify-content:space-between;gap:1em;font-size:1.1em;margin:0}
h2 span{white-space:nowrap}
section{border-left:5px solid #d55e00;padding:0 1em;margin:1.6em 0}
.full{border-color:#009e73}
.some{border-color:#e69f00}
p{margin:.4em 0;white-space:pre-wrap;overflow-wrap:anywhere}
code{background:#8882;padding:0 .2em}
"""


def write_grades(path: Path, homework: Homework, grades: Iterable[Grade]) -> None:
    """A row for each file. The byte-order mark tells Excel that names are in UTF-8."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        names = [question.name for question in homework.questions]
        table.writerow(["student", "file", *names, "total", "notes"])
        for grade in grades:
            who = _cell(grade.student), _cell(grade.file.as_posix())
            points = [mark.points for mark in grade.marks]
            table.writerow([*who, *points, grade.total, _cell(" ".join(grade.notes))])


def _cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    return printable(f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text)


def score(homework: Homework, grade: Grade) -> str:
    """For example `7.5 of 10`."""
    return f"{grade.total:g} of {sum(question.points for question in homework.questions):g}"


def feedback_page(homework: Homework, grade: Grade) -> str:
    """A complete HTML page, which needs no other file."""
    title, student = (escape(printable(text)) for text in (homework.title, grade.student))
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>{title}: {student}</title><style>{_STYLE}</style>",
        f"<h1>{title}</h1><p>{student}: <b>{score(homework, grade)}</b> points</p>",
    ]
    if grade.notes:
        notes = "".join(f"<p>{_prose(note)}</p>" for note in grade.notes)
        parts.append(f'<section class="some"><h2>Loading your file</h2>{notes}</section>')
    parts += map(_section, homework.questions, grade.marks)
    return "\n".join([*parts, "</html>"])


def _section(question: Question, mark: Mark) -> str:
    kind = "full" if mark.points >= question.points else "some" if mark.points else "none"
    points = f"{mark.points:g} of {question.points:g}"
    picture = position_picture(mark.position, show_hidden=True) if mark.position else ""
    heading = f"<h2><div>{_prose(question.title)}</div> <span>{points}</span></h2>"
    return f'<section class="{kind}">{heading}<p>{_prose(mark.message)}</p>{picture}</section>'


def _prose(text: str) -> str:
    lines = "\n".join(map(printable, text.splitlines()))
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(lines))
