"""A game's graph as a picture for a slide, and as a page on which a node shows its cards."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import pairwise

from ...engine import Move, Position
from ...engine.words import counted
from ...formats.own.rules import rules_in_words
from ...pictures.svg import (
    BLUE,
    FAINT_INK,
    GREEN,
    INK,
    RED,
    along,
    label,
    panel,
    size_to_fit,
    stroke,
    xy,
)
from .frames import element, table_of
from .graph_layout import Layout

_MOST_DRAWN = 60
_WIDTH, _HEIGHT, _MARGIN, _TOP, _BOTTOM = 960, 540, 16, 104, 496
_RADIUS, _LARGEST_ROW, _NARROWEST_COLUMN = 13, 78, 58
_BENDS = 0, 0.1, -0.1, 0.2, -0.2, 0.32, -0.32, 0.5, -0.5  # of an edge's length, by preference
_SHADE, _LOST_GROUND, _LOST_NODE = "#f0efe8", "#fbe6d8", "#f6c4a0"
_LINE = "#8fdcc0", 14
# Each kind of move has a colour, a width and dashes. Later ones are drawn on top.
_KINDS = {
    "a move": ("#6f7a73", 1.2, ""),
    "can be undone": (BLUE, 1.3, "4 3"),
    "loses the game": (RED, 2.4, ""),
}


class GraphPicture:
    """Positions are numbered in breadth-first order, and `moves[a][b]` leads from a to b.

    In a summary, one position stands for all that are as far from a win as it is.
    """

    def __init__(
        self,
        positions: Sequence[Position],
        moves: Sequence[Mapping[int, Move]],
        distances: Sequence[int | None],
        title: str,
    ) -> None:
        self._positions, self._moves, self._title = positions, moves, title
        self._is_summary = len(positions) > _MOST_DRAWN
        # The first such child was first reached by this move, so the line can be played as it is.
        self._line = line = [] if distances[0] is None else [0]
        while distance := line and distances[line[-1]]:
            line.append(next(n for n in moves[line[-1]] if distances[n] == distance - 1))
        examples = {distances[n]: n for n in [*reversed(range(len(positions))), *line]}
        nodes = [examples[d] if self._is_summary else n for n, d in enumerate(distances)]
        self._sizes = Counter(nodes)
        self._distances = {node: distances[node] for node in sorted(self._sizes)}
        pairs = {(nodes[a], nodes[b]) for a, children in enumerate(moves) for b in children}
        self._edges = {(a, b): self._kind(a, b) for a, b in sorted(pairs) if a != b}

        self._layout = layout = Layout(self._distances, self._edges, line)
        self._width = max(_WIDTH, 2 * _MARGIN + layout.columns * _NARROWEST_COLUMN)
        self._across = (self._width - 2 * _MARGIN) / layout.columns
        self._down = min((_BOTTOM - _TOP) / (layout.rows + layout.lost_rows), _LARGEST_ROW)
        self._points = {node: self._point(layout.places[node]) for node in self._distances}
        self._radius = 24 if self._is_summary else _RADIUS

    def svg(self) -> str:
        """The picture."""
        bottom = round(_TOP + self._down * (self._layout.rows + self._layout.lost_rows))
        remarks = f"{rules_in_words(self._positions[0].rules)}."
        remarks += " Each band is one distance from a win." if self._line else ""
        remarks += " A circle counts the positions in it." if self._is_summary else ""
        parts = [
            label(self._title, _MARGIN, 30, bold=True, size=19),
            label(remarks, _MARGIN, 52, ink=FAINT_INK, size=size_to_fit(remarks, 1100, 15)),
            *self._regions(bottom),
            *(self._line_step(a, b) for a, b in pairwise(self._line)),
            *(self._edge(*e) for kind in _KINDS for e in self._edges if self._edges[e] == kind),
            *map(self._node, self._points),
            *self._legend(bottom + 29),
        ]
        return panel("".join(parts), self._width, bottom + _HEIGHT - _BOTTOM, self._title)

    def html(self) -> str:
        """The picture, beside the table of the chosen node."""
        frames = [self.svg(), *map(self._chosen, self._points)]
        return element("klondike-graph", frames[0], self._title, frames)

    def _kind(self, a: int, b: int) -> str:
        if self._distances[a] and self._distances[b] is None:
            return "loses the game"
        return "can be undone" if not self._is_summary and a in self._reached_from(b) else "a move"

    def _reached_from(self, node: int) -> list[int]:
        reached = [node]
        for each in reached:
            reached += [child for child in self._moves[each] if child not in reached]
        return reached

    def _point(self, place: complex) -> complex:
        x, y = place.real + 0.5, place.imag + 0.5
        return complex(_MARGIN + x * self._across, _TOP + y * self._down)

    def _regions(self, bottom: int) -> Iterator[str]:
        """A band for each distance from a win, over the lost region."""
        layout, edge = self._layout, _TOP + self._layout.rows * self._down
        for index, (distance, band) in enumerate(layout.bands.items()):
            left, right = (_MARGIN + self._across * end for end in (band.start, band.stop))
            if index % 2 == 0:
                yield _box(left, 64, right, edge, _SHADE)
            words = counted(distance, "move") if distance else "won"
            yield label(words, (left + right) / 2, 82, anchor="middle", ink=FAINT_INK, size=14)
        if layout.lost_rows:
            yield _box(_MARGIN, edge, self._width - _MARGIN, bottom, _LOST_GROUND)
            yield label("lost", self._width - 24, bottom - 8, anchor="end", ink=RED, bold=True)

    def _line_step(self, a: int, b: int) -> str:
        start, end = self._points[a], self._points[b]
        x, y = (start + end).real / 2, start.imag - self._radius - 2
        move = label(self._moves[a][b], x, y, anchor="middle", bold=True, size=14)
        return stroke(f"M{xy(start)}L{xy(end)}", *_LINE) + move

    def _edge(self, a: int, b: int) -> str:
        """An arrow, bent as little as will keep it off the other nodes."""
        start, end = self._points[a], self._points[b]
        others = [point for point in self._points.values() if point not in (start, end)]

        def room(bend: complex) -> float:
            spots = (along(start, bend, end, step / 16) for step in range(2, 15))
            return min([self._radius + 5, *(abs(s - point) for s in spots for point in others)])

        left, right = sorted([start, end], key=lambda point: (point.real, point.imag))
        bend = max(((start + end) / 2 + (right - left) * by * 1j for by in _BENDS), key=room)
        back = (bend - end) / abs(bend - end)
        tip = end + back * (self._radius + 2)
        colour, width, dashes = _KINDS[self._edges[a, b]]
        barbs = (xy(tip + back * (5 + width) * (1 + side * 0.5j)) for side in (1, -1))
        shaft = "" if dashes and a > b and (b, a) in self._edges else f"Q{xy(bend)} {xy(tip)}"
        parts = stroke(f"M{xy(start)}{shaft}", colour, width, dashes=dashes)
        parts += stroke(f"M{f'L{xy(tip)}L'.join(barbs)}", colour, width)
        return f'<g data-from="{a}">{parts}</g>'

    def _node(self, node: int) -> str:
        point, distance = self._points[node], self._distances[node]
        fill = INK if node == 0 else {None: _LOST_NODE, 0: GREEN}.get(distance, "#fff")
        text = f"{self._sizes[node]:,}" if self._is_summary else str(node)
        ink, size = INK if node and distance != 0 else "#fff", size_to_fit(text, 44, 14)
        return (
            f'<g data-node="{node}"><title>{self._standing(node)}</title>'
            f'<circle cx="{point.real:.0f}" cy="{point.imag:.0f}" r="{self._radius}" '
            f'fill="{fill}" stroke="{INK}"/>'
            f"{label(text, point.real, point.imag + 5, anchor='middle', ink=ink, size=size)}</g>"
        )

    def _legend(self, y: int) -> Iterator[str]:
        x = _MARGIN
        keys = [("start", 0, INK, 16.0, "")]
        keys += [("win", 0, GREEN, 16, ""), ("shortest line", 24, *_LINE, "")] if self._line else []
        keys += [(kind, 24, *_KINDS[kind]) for kind in _KINDS if kind in self._edges.values()]
        for words, length, colour, width, dashes in keys:
            yield stroke(f"M{x + 8} {y - 5}h{length}", colour, width, dashes=dashes)
            yield label(words, x + length + 22, y, size=15)
            x += length + 44 + 8 * len(words)

    def _standing(self, node: int) -> str:
        many = f"One of {counted(self._sizes[node], 'position')}"
        name = many if self._is_summary else f"Position {node}" if node else "The start"
        distance = self._distances[node]
        if distance is None:
            return f"{name}: lost"
        return f"{name}: {counted(distance, 'move')} from a win" if distance else f"{name}: won"

    def _chosen(self, node: int) -> str:
        moves = [f"{escape(str(move))}&nbsp;→&nbsp;{to}" for to, move in self._moves[node].items()]
        listed = "" if self._is_summary else f"<p>Moves: {', '.join(moves) or 'none'}</p>"
        return f"<p><b>{self._standing(node)}</b></p>{table_of(self._positions[node])}{listed}"


def _box(left: float, top: float, right: float, bottom: float, colour: str) -> str:
    return f'<path d="M{left:.0f} {top:.0f}H{right:.0f}V{bottom:.0f}H{left:.0f}z" fill="{colour}"/>'
