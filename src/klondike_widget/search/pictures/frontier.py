"""One expansion in HTML: the moves that it tries, and the frontier that it leaves."""

from __future__ import annotations

from html import escape
from math import isnan
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..frontier import Frontier
    from ..trace import Trace

_ROWS, _LAST_MOVES = 8, 2


def frontier_table(frontier: Frontier, step: int) -> str:
    """The node being expanded and the next ones to be taken, over the reason for the first."""
    trace, waiting = frontier.trace, frontier.waiting(step, _ROWS)
    rows = [_row(frontier, trace.expanded[step], "now", "now")]
    for node, taken in waiting.items():
        if node == trace.goal:
            rows.append(_row(frontier, node, "wins", "goal"))
        elif taken is None:
            rows.append(_row(frontier, node, "never", "never"))
        else:
            rows.append(_row(frontier, node, f"{taken + 1:,}", "later"))
    headings = "".join(f"<th>{each}</th>" for each in ("taken", "last moves", "g", "h", "f"))
    more = trace.frontier_sizes[step] - len(waiting)
    remarks = [
        f"And {more:,} more." if more > 0 else "",
        "f = g (cost so far) + h." if trace.estimates else "This search did not use problem.h.",
    ]
    return (
        f"<table><tr>{headings}</tr>{''.join(rows)}</table>"
        f'<p class="faint">{" ".join(remarks)}</p><p class="why">{frontier.why_next(step)}</p>'
    )


def _row(frontier: Frontier, node: int, when: str, kind: str) -> str:
    line, g, h = frontier.trace.line(node), frontier.g(node), frontier.h(node)
    moves = " ".join(map(str, line[-_LAST_MOVES:])) or "the start"
    way = f"… {moves}" if len(line) > _LAST_MOVES else moves
    numbers = ("" if isnan(value) else f"{round(value, 2):g}" for value in (g, h, g + h))
    cells = "".join(f"<td>{escape(cell)}</td>" for cell in (when, way, *numbers))
    return f'<tr class="{kind}">{cells}</tr>'


def moves_tried(trace: Trace, step: int) -> str:
    """A sentence with the move to each child."""

    def words(node: int) -> str:
        move = escape(str(trace.moves[node]))
        if node == trace.goal:
            return f"<b>{move} (wins)</b>"
        return f'<span class="faint">{move} (repeat)</span>' if trace.is_repeat[node] else move

    moves = ", ".join(map(words, trace.children(step)))
    return f"<p>From here it tries {moves or 'nothing'}.</p>"
