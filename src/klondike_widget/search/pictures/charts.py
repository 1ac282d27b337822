"""Runs of a search: a table of their counts, over charts of how those grew."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from math import ceil, log10
from typing import TYPE_CHECKING

from ...pictures.notes import noted_panel
from ...pictures.svg import (
    COLOURS,
    FAINT_INK,
    RULE,
    label,
    round_ticks,
    short_number,
    shortened,
    stroke,
)

if TYPE_CHECKING:
    from ..result import Result

_WIDTH, _MARGIN, _ROW = 840, 20, 23
_PLOT_WIDTH, _PLOT_HEIGHT, _PLOT_LEFT, _PLOT_SPACING = 210, 160, 58, 272
_CELL_ENDS = (420, 510, 615, 725, 820)
_LONGEST_NAME = 28
_TITLES = {"nodes": "Nodes generated", "frontier": "Frontier size", "depth": "Depth"}


class _Scale:
    """An axis from 0, or a logarithmic one from 1, up to a round number."""

    def __init__(self, top: int, pixels: int, is_log: bool) -> None:
        self.pixels, self.is_log = pixels, is_log
        self.remark = " (log scale)" if is_log else ""
        powers = [10**power for power in range(ceil(log10(max(top, 10))) + 1)]
        self.ticks: Sequence[int] = powers if is_log else round_ticks(top, 5)

    def __call__(self, value: int) -> float:
        if self.is_log:
            return self.pixels * log10(max(value, 1)) / log10(self.ticks[-1])
        return self.pixels * value / self.ticks[-1]


def runs_picture(runs: Sequence[Result]) -> str:
    """The table and the charts, as SVG text."""
    lengths = [run.expansions for run in runs]
    is_log = max(lengths) > 10 * max(min(lengths), 1)  # or the short runs would vanish
    bottom = _ROW * (len(runs) + 1) + 62 + _PLOT_HEIGHT
    parts = list(_table(runs))
    for index, measure in enumerate(_TITLES):
        chart = "".join(_chart(runs, measure, is_log))
        left = _PLOT_LEFT + index * _PLOT_SPACING
        parts.append(f'<g transform="translate({left} {bottom})">{chart}</g>')
    title = "; ".join(
        f"{run.name}: " + ", ".join(f"{heading} {cell}" for heading, cell in run._cells().items())
        for run in runs
    )
    notes = [f"{shortened(run.name, _LONGEST_NAME)}: {run._note()}" for run in runs if run._note()]
    return noted_panel("".join(parts), _WIDTH, bottom + 50, title, notes)


def _table(runs: Sequence[Result]) -> Iterator[str]:
    for heading, x in zip(runs[0]._cells(), _CELL_ENDS, strict=True):
        yield label(heading, x, 26, anchor="end", ink=FAINT_INK)
    yield stroke(f"M{_MARGIN} 34H{_WIDTH - _MARGIN}", RULE)
    for index, run in enumerate(runs):
        y = 53 + index * _ROW
        yield _run_stroke(f"M{_MARGIN + 2} {y - 4}h20", index, 4)
        yield label(shortened(run.name, _LONGEST_NAME), _MARGIN + 32, y, bold=True)
        for cell, x in zip(run._cells().values(), _CELL_ENDS, strict=True):
            yield label(cell, x, y, anchor="end")


def _chart(runs: Sequence[Result], measure: str, is_log: bool) -> Iterator[str]:
    """One measure of every run, with the origin at the bottom left."""
    series = [run.progress[measure] for run in runs]
    x = _Scale(max(map(len, series)), _PLOT_WIDTH, is_log)
    highest = max(max(values, default=0) for values in series)
    y = _Scale(highest, _PLOT_HEIGHT, is_log and measure != "depth")
    yield label(_TITLES[measure] + y.remark, 0, -_PLOT_HEIGHT - 13, bold=True)
    for tick in y.ticks:
        yield stroke(f"M0 {-y(tick):.1f}H{_PLOT_WIDTH}", RULE)
        yield label(short_number(tick), -7, 4 - y(tick), anchor="end", ink=FAINT_INK)
    for tick in x.ticks:
        yield stroke(f"M{x(tick):.1f} 0v4", FAINT_INK)
        yield label(short_number(tick), x(tick), 18, anchor="middle", ink=FAINT_INK)
    yield label(f"expansions{x.remark}", _PLOT_WIDTH / 2, 37, anchor="middle", ink=FAINT_INK)
    lines = [[f"{a:.1f} {-y(value):.1f}" for a, value in _thinned(each, x)] for each in series]
    for index, points in enumerate(lines):
        if points:  # a little transparent, so that a busy line does not hide the others
            yield f'<g opacity=".75">{_run_stroke("M" + "L".join(points), index, 1.8)}</g>'
    for index, points in enumerate(lines):
        if points:
            yield _run_stroke(f"M{points[-1]}h0", index, 8)


def _thinned(values: Sequence[int], x: _Scale) -> Iterator[tuple[float, int]]:
    """For each pixel across, the lowest, the highest and the last of the values that fall on it."""
    steps, start = range(1, len(values) + 1), 0
    while start < len(values):
        end = bisect_right(steps, x(start + 1) + 1, lo=start + 1, key=x)
        span = values[start:end]
        for value in dict.fromkeys((min(span), max(span))):
            if value != span[-1]:
                yield x(end), value
        yield x(end), span[-1]
        start = end


def _run_stroke(path: str, index: int, width: float) -> str:
    """Once the colours run out they come round again, dashed."""
    dashes = "" if index < len(COLOURS) else "3 6"
    return stroke(path, COLOURS[index % len(COLOURS)], width, dashes=dashes)
