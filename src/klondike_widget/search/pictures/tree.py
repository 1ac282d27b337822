"""A search tree, as it stood after any one expansion."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import inf
from typing import TYPE_CHECKING, TypeAlias

from ...pictures.svg import (
    BLUE,
    FAINT_INK,
    GREEN,
    GROUND,
    INK,
    RED,
    RULE,
    label,
    panel,
    round_ticks,
    short_number,
    stroke,
)

if TYPE_CHECKING:
    from ..trace import Trace

Point: TypeAlias = tuple[int, int]

_WIDTH, _HEIGHT = 380, 400
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 308, 40, 358
_GRID = 3  # nodes closer than this many pixels are drawn as one
# By the most nodes that they suit. A browser paints thousands of squares sooner than circles.
_DOTS = {200: (8, "round"), 1000: (5.5, "round"), inf: (3, "square")}
_AHEAD, _BRANCH, _WAITING = "#e7e8e1", "#b4bcb5", "#9aa39c"


class _Marks:
    """Lines or dots in the order of the steps that add them, so that any step's are a slice."""

    def __init__(self, marks: Iterable[tuple[int, Point, Point]]) -> None:
        """Takes each mark's step and ends, and keeps the first mark to end at each point."""
        firsts: dict[Point, tuple[int, Point]] = {}
        for step, start, end in marks:
            firsts.setdefault(end, (step, start))
        self._steps = [step for step, _ in firsts.values()]
        self._paths = [_path([start, end]) for end, (_, start) in firsts.items()]

    def until(self, step: int) -> str:
        return "".join(self._paths[: bisect_right(self._steps, step)])


class TreePicture:
    """Lays the whole tree out once, so that nodes keep their places and a step is quick to draw.

    A repeated position is left out, unless the search went on to expand it.
    """

    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._deepest = max(max(trace.depths, default=0), 1)
        self._row = (_BOTTOM - _TOP) / self._deepest
        self._points = points = self._lay_out()
        born = [
            (step, node)
            for step in range(len(trace.expanded))
            for node in trace.generated(step)
            if node in points
        ]
        self._branches = _Marks(
            (step, points.get(trace.parents[node], points[node]), points[node])
            for step, node in born
        )
        self._reached = _Marks((step, points[node], points[node]) for step, node in born)
        self._expanded = _Marks((s, points[n], points[n]) for s, n in enumerate(trace.expanded))
        self._dot, self._ends = next(dot for most, dot in _DOTS.items() if len(points) <= most)

    def at(self, step: int) -> str:
        """The tree once this step's node is expanded, with the way to that node picked out.

        The branches that are still to come are faint.
        """
        trace, node = self._trace, self._trace.expanded[step]
        way = list(trace.ancestry(node))[::-1]
        children = trace.children(step)
        here = self._points[node]
        fan = "".join(_path([here, self._points[n]]) for n in children if n in self._points)
        parts = [
            *self._axis(),
            stroke(self._branches.until(len(trace.expanded)), _AHEAD, ends="butt"),
            stroke(self._branches.until(step), _BRANCH, ends="butt"),
            stroke(fan, RED),
            stroke(self._reached.until(step), _WAITING, self._dot - 1.5, ends=self._ends),
            stroke(self._expanded.until(step), BLUE, self._dot, ends=self._ends),
            stroke(_path(self._points[n] for n in way), RED, 2.5),
            *self._goal(step),
            stroke(_path([here]), GROUND, 15) + stroke(_path([here]), RED, 11),
            *self._moves(way),
            *_legend(),
        ]
        title = f"The search tree at expansion {step + 1:,}, whose node is at depth {len(way) - 1}"
        return panel("".join(parts), _WIDTH, _HEIGHT, title)

    def _lay_out(self) -> dict[int, Point]:
        """Each node is centred over its share of the width, which goes by its count of leaves."""
        trace = self._trace
        kept = {*trace.expanded, trace.goal}
        nodes = [n for n, is_repeat in enumerate(trace.is_repeat) if not is_repeat or n in kept]
        # The extra entry, which a root's parent (-1) points to, stands for the whole forest.
        leaves, next_free = [0] * (len(trace.parents) + 1), [0] * (len(trace.parents) + 1)
        for node in reversed(nodes):  # a child always comes after its parent
            leaves[node] = leaves[node] or 1
            leaves[trace.parents[node]] += leaves[node]
        points = {}
        for node in nodes:
            start = next_free[node] = next_free[trace.parents[node]]
            next_free[trace.parents[node]] += leaves[node]
            x = _LEFT + (_RIGHT - _LEFT) * (start + leaves[node] / 2) / leaves[-1]
            points[node] = _snapped(x), self._y(trace.depths[node])
        return points

    def _y(self, depth: int) -> int:
        y = _TOP + depth * self._row
        return round(y) if self._row >= _GRID else _snapped(y)

    def _axis(self) -> Iterator[str]:
        yield label("depth", 12, 22, ink=FAINT_INK)
        for depth in round_ticks(self._deepest, 18):
            if depth <= self._deepest:
                y = self._y(depth)
                yield stroke(f"M{_LEFT - 4} {y}H{_RIGHT + 4}", RULE, 0.6)
                yield label(short_number(depth), _LEFT - 10, y + 4, anchor="end", ink=FAINT_INK)

    def _moves(self, way: list[int]) -> Iterator[str]:
        """Each move of the way beside its row, or the last alone if the rows are too close."""
        yield label("move", _RIGHT + 12, 22, ink=FAINT_INK)
        for node in way[1:] if self._row >= 13 else way[1:][-1:]:
            y, is_last = self._points[node][1] + 4, node == way[-1]
            yield label(self._trace.moves[node], _RIGHT + 12, y, ink=INK, bold=is_last)

    def _goal(self, step: int) -> Iterator[str]:
        goal = self._trace.goal
        if goal is not None and goal < self._trace.node_counts[step]:
            spot = _path([self._points[goal]])
            yield stroke(spot, GROUND, 15) + stroke(spot, GREEN, 11)


def _legend() -> Iterator[str]:
    y = _HEIGHT - 18
    for x, words, colour in [
        (18, "this node", RED),
        (106, "expanded", BLUE),
        (198, "not expanded", _WAITING),
        (312, "the win", GREEN),
    ]:
        yield stroke(_path([(x, y)]), colour, 9)
        yield label(words, x + 10, y + 4, ink=FAINT_INK)


def _snapped(pixels: float) -> int:
    return round(pixels / _GRID) * _GRID


def _path(points: Iterable[Point]) -> str:
    """A line through some points, or a dot if they are all one."""
    every = list(points)
    turns = "".join(f"L{x} {y}" for before, (x, y) in pairwise(every) if (x, y) != before)
    return f"M{every[0][0]} {every[0][1]}{turns or 'h0'}"
