"""A chart with some sentences under it."""

from collections.abc import Sequence
from textwrap import wrap

from .svg import label, panel, printable

_MARGIN, _LINE, _LETTER = 24, 18, 7  # in pixels


def noted_panel(body: str, width: int, height: int, title: str, notes: Sequence[str]) -> str:
    """A complete SVG of a chart, made taller by the lines that its notes take."""
    letters = (width - 2 * _MARGIN) // _LETTER
    lines = [line for note in notes for line in wrap(printable(note), letters)]
    for index, line in enumerate(lines):
        body += label(line, _MARGIN, height + 10 + index * _LINE, size=12)
    extra = len(lines) * _LINE + 10 if lines else 0
    return panel(body, width, height + extra, " ".join([title, *notes]))
