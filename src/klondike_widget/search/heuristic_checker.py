"""Marking a heuristic, on endgames and whole deals from which a win is known."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice
from random import Random
from typing import NamedTuple

from ..engine import Column, Move, Position, Rules
from ..engine.position import FULL_FOUNDATIONS
from ..engine.rules import checked_rules
from ..engine.words import counted
from ..formats.rules import rules_in_words
from ..runtime.processes import Failure
from ..solver import Verdict, solve
from .algorithms import a_star
from .checker import SECONDS, isolated
from .feedback import Shown
from .problem import Node, moves_needed
from .running import Heuristic, checked_heuristic

_ENDGAMES = 150
_MOST_CARDS = 20
_NODES = 600  # to find an endgame's shortest win. Without one it still tests consistency.
_DEALS, _WON_DEALS = range(1, 13), 2  # to try, and to keep
_SUSPECTS = 5
_SOLVER_NODES = 1000
_ROUNDING = 1e-9


@dataclass(frozen=True, repr=False)
class HeuristicCheck(Shown):
    """True if a heuristic was admissible and consistent wherever it was tried.

    Otherwise `position` is one where it fails. Passing is evidence, and no proof.
    """

    message: str
    is_admissible: bool = False
    is_consistent: bool = False
    position: Position | None = None

    def __bool__(self) -> bool:
        return self.is_admissible and self.is_consistent


class _Cases(NamedTuple):
    """Nodes to ask about and, for some, the length of a win: an upper bound on a good estimate."""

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

    steep = [n for n in nodes if n.parent and values[n.parent] > values[n] + 1 + _ROUNDING]
    too_high = _too_high(values, distances)
    if not too_high:
        distances = distances | _wins_from(_suspects(values, distances, steep))
        too_high = _too_high(values, distances)
    if too_high:
        node = min(too_high, key=lambda node: (node.state.is_won, distances[node]))
        truth = f"{counted(distances[node], 'move')} can win" if distances[node] else "it is won"
        message = f"Not admissible: in this position it says {values[node]:g}, but {truth}."
        return HeuristicCheck(message, position=node.state)
    for node in nodes:
        if node.state.is_won and abs(values[node]) > _ROUNDING:
            message = f"Not admissible: a won game needs 0 moves, and it says {values[node]:g}."
            return HeuristicCheck(message, position=node.state)
    for node in steep:
        if node.parent:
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


def _too_high(values: dict[Node, float], distances: dict[Node, int]) -> list[Node]:
    return [node for node in distances if values[node] > distances[node] + _ROUNDING]


def _suspects(values: dict[Node, float], known: dict[Node, int], steep: list[Node]) -> list[Node]:
    """Where a win is worth looking for: before the first steep fall, and at the boldest values."""
    excess = {n: values[n] - moves_needed(n.state) for n in values if n not in known}
    boldest = sorted((n for n in excess if excess[n] > 0), key=lambda node: -excess[node])
    return [node.parent for node in steep[:1] if node.parent] + boldest[:_SUSPECTS]


def _wins_from(nodes: list[Node]) -> dict[Node, int]:
    return {node: len(line) for node in nodes if (line := _any_win(node.state)) is not None}


def _any_win(position: Position) -> tuple[Move, ...] | None:
    solution = solve(position, max_nodes=_SOLVER_NODES)
    return solution.moves if solution.verdict is Verdict.WINNABLE else None


def _estimates(h: Heuristic, nodes: Sequence[Node]) -> list[float]:
    return list(map(float, map(checked_heuristic(h), nodes)))


@lru_cache(maxsize=4)
def _cases(rules: Rules) -> _Cases:
    """Each position on each winning line, and every position one move from those."""
    cases = _Cases([], {})
    for start, line in _lines(rules):
        node = Node(start)
        cases.nodes.append(node)
        for played in range(len(line or ()) + 1):
            children = {move: _child(node, move) for move in node.state.legal_moves}
            cases.nodes.extend(children.values())
            if line is not None:
                cases.distances[node] = len(line) - played
                node = children[line[played]] if played < len(line) else node
    return cases


def _lines(rules: Rules) -> Iterator[tuple[Position, tuple[Move, ...] | None]]:
    """Endgames with their shortest wins, if those are near, and then whole deals with any win."""
    for start in _endgames(rules):
        best = a_star(start, max_nodes=_NODES)
        yield start, best.moves if best.is_solved else None
    deals = (Position.deal(number, rules) for number in _DEALS)
    yield from islice(((deal, line) for deal in deals if (line := _any_win(deal))), _WON_DEALS)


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
