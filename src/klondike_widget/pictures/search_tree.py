"""A search tree, as it stood after any one expansion."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import Protocol, TypeAlias

from .svg import (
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

Point: TypeAlias = tuple[int, int]

_WIDTH, _HEIGHT = 480, 400
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 408, 40, 358
_GRID = 3  # nodes closer than this many pixels are drawn as one
# By the most nodes that they suit. A browser paints thousands of squares sooner than circles.
_DOTS = {200: (8, "round"), 1000: (5.5, "round"), inf: (3, "square")}
_MOST_BRANCHES = 500
_BRANCH, _WAITING = "#c3cac4", "#9aa39c"


class Tree(Protocol):
    """What is drawn of a search's trace. Nodes and steps are numbered from 0."""

    @property
    def parents(self) -> Sequence[int]: ...
    @property
    def depths(self) -> Sequence[int]: ...
    @property
    def moves(self) -> Sequence[object]: ...
    @property
    def is_repeat(self) -> Sequence[int]: ...
    @property
    def expanded(self) -> Sequence[int]: ...
    @property
    def node_counts(self) -> Sequence[int]: ...
    @property
    def goal(self) -> int | None: ...
    def ancestry(self, node: int) -> Iterable[int]: ...
    def generated(self, step: int) -> Iterable[int]: ...
    def children(self, step: int) -> Iterable[int]: ...


class _Branches:
    """Lines in the order of the steps that add them, so that any step's are a slice."""

    def __init__(self, marks: Iterable[tuple[int, Point, Point]]) -> None:
        """Takes each line's step and ends, and keeps the first line to end at each point."""
        firsts: dict[Point, tuple[int, Point]] = {}
        for step, start, end in marks:
            if end not in firsts:
                firsts[end] = step, start
        if len(firsts) > _MOST_BRANCHES:  # amid nodes that touch, a few lines stand for all
            firsts = {end: firsts[end] for end in firsts if not _is_crowded_out(end, firsts)}
        self._steps = [step for step, _ in firsts.values()]
        self._paths = [_path([start, end]) for end, (_, start) in firsts.items()]

    def until(self, step: int) -> str:
        return "".join(self._paths[: bisect_right(self._steps, step)])


class _Dots:
    """Dots by the step that adds them. Those that touch are one line, which is quicker to paint."""

    def __init__(self, dots: Iterable[tuple[int, Point]]) -> None:
        firsts = {point: step for step, point in reversed(list(dots))}
        self._dots = sorted((y, x, step) for (x, y), step in firsts.items())

    def until(self, last: int) -> str:
        runs: list[list[int]] = []  # each has its row, its left end and its right end
        for y, x, step in self._dots:
            if step <= last:
                if runs and runs[-1][0] == y and x - runs[-1][2] <= _GRID:
                    runs[-1][2] = x
                else:
                    runs.append([y, x, x])
        return "".join(f"M{left} {y}h{right - left}" for y, left, right in runs)


class TreePicture:
    """Lays the whole tree out once, so that nodes keep their places and a step is quick to draw.

    A repeated position is left out, unless the search went on to expand it.
    """

    def __init__(self, trace: Tree) -> None:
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
        self._branches = _Branches(
            (step, points.get(trace.parents[node], points[node]), points[node])
            for step, node in born
        )
        self._reached = _Dots((step, points[node]) for step, node in born)
        self._expanded = _Dots((step, points[node]) for step, node in enumerate(trace.expanded))
        self._dot, self._ends = next(dot for most, dot in _DOTS.items() if len(points) <= most)

    def at(self, step: int) -> str:
        """The tree once this step's node is expanded, with the way to that node picked out."""
        trace, node = self._trace, self._trace.expanded[step]
        way = list(trace.ancestry(node))[::-1]
        children = trace.children(step)
        here = self._points[node]
        fan = "".join(_path([here, self._points[n]]) for n in children if n in self._points)
        parts = [
            *self._axis(),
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
        (48, "this node", RED),
        (146, "expanded", BLUE),
        (248, "not expanded", _WAITING),
        (372, "the win", GREEN),
    ]:
        yield stroke(_path([(x, y)]), colour, 9)
        yield label(words, x + 10, y + 4, ink=FAINT_INK)


def _is_crowded_out(point: Point, points: Container[Point]) -> bool:
    x, y = point
    return (x - _GRID, y) in points and (x + _GRID, y) in points and x % (5 * _GRID) != 0


def _snapped(pixels: float) -> int:
    return round(pixels / _GRID) * _GRID


def _path(points: Iterable[Point]) -> str:
    """A line through some points, or a dot if they are all one."""
    every = list(points)
    turns = "".join(f"L{x} {y}" for before, (x, y) in pairwise(every) if (x, y) != before)
    return f"M{every[0][0]} {every[0][1]}{turns or 'h0'}"
