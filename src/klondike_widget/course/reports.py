"""A grade in words: a line for the lecturer, and a page of feedback for the student."""

import re
from html import escape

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


def score(homework: Homework, grade: Grade) -> str:
    """For example `7.5 of 10`, or `5 of 10 so far` while a mark is left to the lecturer."""
    points = [mark.points for mark in grade.marks]
    most = sum(question.points for question in homework.questions)
    if grade.total_by_hand is not None:
        return f"{grade.total_by_hand:g} of {most:g}, set by hand"
    if all(each is None for each in points):
        return "not marked"
    return f"{sum(filter(None, points)):g} of {most:g}{' so far' if None in points else ''}"


def losses(homework: Homework, grade: Grade) -> list[str]:
    """Why each question earned less than its points, and then what did not run."""
    return [
        f"{question.name}{' (to check)' if mark.points is None else ''}: {mark.message}"
        for question, mark in zip(homework.questions, grade.marks, strict=True)
        if mark.points != question.points and mark.message
    ] + grade.notes


def feedback_page(homework: Homework, grade: Grade) -> str:
    """A complete HTML page, which needs no other file."""
    title, student = (escape(printable(text)) for text in (homework.title, grade.student))
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>{title}: {student}</title><style>{_STYLE}</style>",
        f"<h1>{title}</h1><p>{student}: <b>{score(homework, grade)}</b></p>",
    ]
    if grade.notes:
        notes = "".join(f"<p>{_prose(note)}</p>" for note in grade.notes)
        parts.append(f'<section class="some"><h2>Loading your file</h2>{notes}</section>')
    parts += map(_section, homework.questions, grade.marks)
    return "\n".join([*parts, "</html>"])


def _section(question: Question, mark: Mark) -> str:
    kind = "full" if mark.points == question.points else "none" if mark.points == 0 else "some"
    points = "not marked yet" if mark.points is None else f"{mark.points:g} of {question.points:g}"
    picture = position_picture(mark.position, show_hidden=True) if mark.position else ""
    heading = f"<h2><div>{_prose(question.title)}</div> <span>{points}</span></h2>"
    return f'<section class="{kind}">{heading}<p>{_prose(mark.message)}</p>{picture}</section>'


def _prose(text: str) -> str:
    lines = "\n".join(map(printable, text.splitlines()))
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(lines))
