"""Charts of win rates: a bar of the deals, and the 95% interval beneath it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from .notes import noted_panel
from .svg import (
    BLUE,
    FAINT_INK,
    INK,
    RULE,
    label,
    panel,
    round_ticks,
    shortened,
    size_to_fit,
    stroke,
)

_MARGIN = 24
_COLOURS = "#1f7a4d", "#f0b53c", "#c4c8cc"  # won, unknown, lost
_WIDTH, _BAR_WIDTH = 840, 510
_DIFFERENCES_LEFT, _DIFFERENCES_WIDTH = 584, 224
_TOP, _ROW = 72, 54


class Bar(NamedTuple):
    """How many deals were won, unknown and lost; the rate's interval; and the rate in words."""

    counts: tuple[int, int, int]
    interval: tuple[float, float]
    words: str


class Span(NamedTuple):
    """The least and the most that a difference of rates can be, its interval, and its words."""

    ends: tuple[float, float]
    interval: tuple[float, float]
    words: str


class Entry(NamedTuple):
    """A row of a comparison. The row that the others are measured from has no `difference`."""

    name: str
    bar: Bar
    difference: Span | None


def rate_picture(bar: Bar, *, title: str, won: str = "won", lost: str = "lost") -> str:
    """One rate, as SVG text. `won` and `lost` are the legend's words for the two outcomes."""
    width, span = 520, 520 - 2 * _MARGIN
    outcomes = zip(bar.counts, (won, "unknown", lost), strict=True)
    legend = [f"{count:,} {word}" if count else "" for count, word in outcomes]
    parts = [
        label(title, _MARGIN, 24, ink=FAINT_INK, size=size_to_fit(title, span, 13)),
        label(bar.words, _MARGIN, 45, bold=True, size=size_to_fit(bar.words, span, 16)),
        stroke(f"M{_MARGIN} 89h{span}", RULE),
        *_percent_axis(span, 89, 95),
        *_bar(bar, span, top=57, height=20, whisker=89),
        *_legend(legend, 133, step=span / 3),
    ]
    counts = ", ".join(filter(None, legend))
    return panel("".join(parts), width, 150, f"{title}: {bar.words}. {counts}")


def comparison_picture(
    entries: Sequence[Entry],
    *,
    title: str,
    won: str = "won",
    lost: str = "lost",
    notes: Sequence[str] = (),
) -> str:
    """Several rates, each beside its difference from the first one's, as SVG text."""
    bottom = _TOP + _ROW * len(entries)
    parts = [
        label(title, _MARGIN, 30, bold=True, size=size_to_fit(title, _WIDTH - 2 * _MARGIN, 15)),
        label("Share of the deals", _MARGIN, 56, ink=FAINT_INK),
        *_percent_axis(_BAR_WIDTH, bottom, bottom + 5),
        stroke(f"M{_MARGIN} {bottom}h{_BAR_WIDTH}", RULE),
        *_differences(entries, bottom),
    ]
    for index, (name, bar, _) in enumerate(entries):
        y = _TOP + index * _ROW
        name = shortened(name, 70)
        room = _BAR_WIDTH - 12 - 8 * len(bar.words)
        parts += [
            label(name, _MARGIN, y + 12, bold=True, size=size_to_fit(name, room, 13)),
            label(bar.words, _MARGIN + _BAR_WIDTH, y + 12, anchor="end"),
            *_bar(bar, _BAR_WIDTH, top=y + 18, height=14, whisker=y + 39),
        ]
    unknown = "unknown" if any(entry.bar.counts[1] for entry in entries) else ""
    y = bottom + 46
    parts += _legend([won, unknown, lost], y, step=120)
    parts += [_whisker(_DIFFERENCES_LEFT, _DIFFERENCES_LEFT + 26, y - 4)]
    parts += [label("95% interval", _DIFFERENCES_LEFT + 34, y, size=12)]
    rates = "; ".join(f"{entry.name}: {entry.bar.words}" for entry in entries)
    return noted_panel("".join(parts), _WIDTH, y + 18, f"{title}. {rates}", notes)


def _differences(entries: Sequence[Entry], bottom: int) -> Iterator[str]:
    """On an axis of percentage points that reaches as far each way as it needs to."""
    ends = [100 * end for *_, span in entries if span for end in span.interval]
    if not ends:
        return
    below, above = max(0, -min(ends)), max(0, *ends)
    step = round_ticks(ceil(below + above), 4).step
    first, last = -step * ceil(below / step), step * max(ceil(above / step), not below)

    def x(share: float) -> float:
        return _DIFFERENCES_LEFT + _DIFFERENCES_WIDTH * (100 * share - first) / (last - first)

    yield label("Difference from the first, in points", _DIFFERENCES_LEFT, 56, ink=FAINT_INK)
    yield stroke(f"M{_DIFFERENCES_LEFT} {bottom}h{_DIFFERENCES_WIDTH}", RULE)
    for tick in range(first, last + 1, step):
        yield stroke(f"M{x(tick / 100):.1f} {bottom}v5", RULE)
        words = f"{tick:+}".replace("-", "−") if tick else "0"
        yield label(words, x(tick / 100), bottom + 18, anchor="middle", ink=FAINT_INK, size=11)
    for index, (*_, span) in enumerate(entries):
        y = _TOP + index * _ROW
        yield stroke(f"M{x(0):.1f} {y + 17}v{_ROW - 24}", FAINT_INK, dashes="2 3")
        if span:
            least, most = map(x, span.ends)
            middle = min(max((least + most) / 2, _DIFFERENCES_LEFT + 34), _WIDTH - 66)
            yield label(span.words, middle, y + 12, anchor="middle")
            yield _whisker(x(span.interval[0]), x(span.interval[1]), y + 28)
            yield stroke(f"M{least:.1f} {y + 28}H{most + 0.1:.1f}", BLUE, 9)


def _bar(bar: Bar, width: int, *, top: int, height: int, whisker: int) -> Iterator[str]:
    total, x = sum(bar.counts), float(_MARGIN)
    for count, colour in zip(bar.counts, _COLOURS, strict=True):
        if count:
            part = width * count / total
            box = f'x="{x:.1f}" y="{top}" width="{part:.1f}" height="{height}"'
            yield f'<rect {box} fill="{colour}"/>'
            x += part
    low, high = (_MARGIN + width * end for end in bar.interval)
    yield _whisker(low, high, whisker)


def _whisker(low: float, high: float, y: float) -> str:
    return stroke(f"M{low:.1f} {y - 4}v8m0-4H{high:.1f}m0-4v8", INK, 1.8, ends="butt")


def _percent_axis(width: int, top: int, bottom: int) -> Iterator[str]:
    for share in (0, 0.25, 0.5, 0.75, 1):
        x = _MARGIN + share * width
        yield stroke(f"M{x:.1f} {top}V{bottom}", RULE)
        yield label(f"{share:.0%}", x, bottom + 13, anchor="middle", ink=FAINT_INK, size=11)


def _legend(words: Sequence[str], y: int, *, step: float) -> Iterator[str]:
    """The colours that have words."""
    shown = [entry for entry in zip(words, _COLOURS, strict=True) if entry[0]]
    for place, (text, colour) in enumerate(shown):
        x = _MARGIN + place * step
        yield f'<rect x="{x:.1f}" y="{y - 9}" width="10" height="10" rx="2" fill="{colour}"/>'
        yield label(text, x + 15, y, size=12)
