"""Marking a heuristic, on endgames whose true distances from a win are known."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from html import escape
from random import Random
from typing import NamedTuple

from ..engine import Column, Move, Position, Rules
from ..engine.position import FULL_FOUNDATIONS
from ..engine.rules import checked_rules
from ..engine.words import counted
from ..formats.rules import rules_in_words
from ..pictures import position_picture
from ..runtime.processes import Failure
from .algorithms import a_star
from .checker import SECONDS, isolated
from .problem import Node
from .running import Heuristic, checked_heuristic

_ENDGAMES = 150
_MOST_CARDS = 20
_NODES = 600  # to find an endgame's shortest win. Without one it still tests consistency.
_ROUNDING = 1e-9


@dataclass(frozen=True, repr=False)
class HeuristicCheck:
    """True if a heuristic was admissible and consistent wherever it was tried.

    Otherwise `position` is one where it fails. Passing is evidence, and no proof.
    """

    message: str
    is_admissible: bool = False
    is_consistent: bool = False
    position: Position | None = None

    def __bool__(self) -> bool:
        return self.is_admissible and self.is_consistent

    def __repr__(self) -> str:
        return f"{self.message}\n{self.position}" if self.position else self.message

    def _repr_html_(self) -> str:
        picture = position_picture(self.position, show_hidden=True) if self.position else ""
        return f"<p>{escape(self.message)}</p>{picture}"


class _Cases(NamedTuple):
    """Nodes to ask about, and how many moves some of them are from a win."""

    nodes: list[Node]
    distances: dict[Node, int]


def check_heuristic(
    h: Heuristic, rules: Rules | None = None, *, seconds: float | None = SECONDS
) -> HeuristicCheck:
    """Test that `h` never overestimates, and never falls by more than 1 in a move.

    It runs in a process of its own, and fails if it raises, exits or needs more than `seconds` for
    all its estimates. With `seconds=None` it runs here, and its errors come through.
    """
    checked_heuristic(h)
    rules = checked_rules(rules)
    nodes, distances = _cases(rules)
    try:
        values = dict(zip(nodes, isolated(partial(_estimates, h, nodes), seconds), strict=True))
    except Failure as failure:
        return HeuristicCheck(f"The heuristic {failure}.")

    too_high = [node for node in distances if values[node] > distances[node] + _ROUNDING]
    if too_high:
        node = min(too_high, key=lambda node: (node.state.is_won, distances[node]))
        truth = f"{counted(distances[node], 'move')} can win" if distances[node] else "it is won"
        message = f"Not admissible: in this position it says {values[node]:g}, but {truth}."
        return HeuristicCheck(message, position=node.state)
    for node in nodes:
        if node.state.is_won and abs(values[node]) > _ROUNDING:
            message = f"Not admissible: a won game needs 0 moves, and it says {values[node]:g}."
            return HeuristicCheck(message, position=node.state)
    for node in nodes:
        if node.parent and values[node.parent] > values[node] + 1 + _ROUNDING:
            message = (
                f"It never overestimated, but it is not consistent: in this position it says "
                f"{values[node.parent]:g}, and one move later, after {node.action}, "
                f"{values[node]:g}."
            )
            return HeuristicCheck(message, is_admissible=True, position=node.parent.state)
    moves = sum(node.parent is not None for node in nodes)
    message = (
        f"Admissible in all {len(distances):,} positions tried, and consistent over all "
        f"{moves:,} moves ({rules_in_words(rules)}). That is evidence, not proof."
    )
    return HeuristicCheck(message, is_admissible=True, is_consistent=True)


def _estimates(h: Heuristic, nodes: Sequence[Node]) -> list[float]:
    return list(map(float, map(checked_heuristic(h), nodes)))


@lru_cache(maxsize=4)
def _cases(rules: Rules) -> _Cases:
    """Each position on each endgame's shortest win, and every position one move from those."""
    cases = _Cases([], {})
    for start in _endgames(rules):
        best, node = a_star(start, max_nodes=_NODES), Node(start)
        cases.nodes.append(node)
        for played in range(len(best.moves) + 1):
            if best.is_solved:
                cases.distances[node] = len(best.moves) - played
            children = {move: _child(node, move) for move in node.state.legal_moves}
            cases.nodes.extend(children.values())
            if played < len(best.moves):
                node = children[best.moves[played]]
    return cases


def _child(node: Node, move: Move) -> Node:
    return Node(node.state.after(move), node, move, node.depth + 1, node.depth + 1)


def _endgames(rules: Rules) -> Iterator[Position]:
    """Small ones first: the highest cards, shuffled and dealt, and then a few moves at random."""
    dice = Random(0)
    for number in range(_ENDGAMES):
        foundations = [list(pile) for pile in FULL_FOUNDATIONS]
        size = 2 + number * (_MOST_CARDS - 1) // _ENDGAMES
        cards = [dice.choice([pile for pile in foundations if pile]).pop() for _ in range(size)]
        dice.shuffle(cards)
        stock = tuple(cards.pop() for _ in range(dice.randint(0, size // 2)))
        width = dice.randint(1 + size // 4, 7)
        piles = [tuple(cards[index::width]) if index < width else () for index in range(7)]
        dice.shuffle(piles)
        columns = tuple(Column(pile[:-1], pile[-1:]) for pile in piles)
        position = Position(stock, (), tuple(map(tuple, foundations)), columns, rules)
        for _ in range(dice.randint(0, size)):
            later = [position.after(move) for move in position.legal_moves]
            position = dice.choice([each for each in later if not each.is_won] or [position])
        yield position
