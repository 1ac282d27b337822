"""A search's frontier as an HTML table, under the node that is being expanded."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from math import isnan
from typing import Protocol

_LAST_MOVES = 2
# Fixed columns, so that nothing shifts as the slider moves.
STYLE = """<style>
.klondike-frontier{width:100%;table-layout:fixed;border-collapse:collapse;line-height:1.7}
.klondike-frontier :is(th,td){padding:0 .4em;text-align:right;white-space:nowrap;overflow:hidden}
.klondike-frontier th{width:1.8em;border-bottom:1px solid #8888}
.klondike-frontier th:first-child{width:3.8em}
.klondike-frontier :is(th,td):nth-child(2){width:auto;text-align:left;text-overflow:ellipsis}
.klondike-frontier .now{font-weight:600;background:#d55e0030}
.klondike-frontier .goal{font-weight:600;background:#009e7330}
.klondike-frontier .never{opacity:.65}
</style>"""


class Entry(Protocol):
    """What is shown of a node. Steps are numbered from 0."""

    @property
    def step(self) -> int | None: ...
    @property
    def line(self) -> Sequence[object]: ...
    @property
    def g(self) -> float: ...
    @property
    def h(self) -> float: ...
    @property
    def is_goal(self) -> bool: ...


def frontier_table(now: Entry, waiting: Sequence[Entry]) -> str:
    """A row for each node, with the expansion at which it is taken, its last moves, g, h and f."""
    headings = "".join(f"<th>{each}</th>" for each in ("taken", "last moves", "g", "h", "f"))
    rows = [_row(now, "now", "now")]
    for entry in waiting:
        if entry.is_goal:
            rows.append(_row(entry, "wins", "goal"))
        elif entry.step is None:
            rows.append(_row(entry, "never", "never"))
        else:
            rows.append(_row(entry, f"{entry.step + 1:,}", "later"))
    return f'<table class="klondike-frontier"><tr>{headings}</tr>{"".join(rows)}</table>'


def _row(entry: Entry, when: str, kind: str) -> str:
    moves = " ".join(map(str, entry.line[-_LAST_MOVES:])) or "the start"
    way = f"… {moves}" if len(entry.line) > _LAST_MOVES else moves
    values = entry.g, entry.h, entry.g + entry.h
    numbers = ("?" if isnan(value) else f"{round(value, 2):g}" for value in values)
    cells = "".join(f"<td>{escape(cell)}</td>" for cell in (when, way, *numbers))
    return f'<tr class="{kind}">{cells}</tr>'
