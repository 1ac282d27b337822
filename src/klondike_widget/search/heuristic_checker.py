"""Marking a heuristic, on endgames and whole deals from which a win is known."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from random import Random

from ..engine import Column, Move, Position, Rules
from ..engine.position import FULL_FOUNDATIONS
from ..engine.rules import RulesLike, checked_rules
from ..engine.words import counted
from ..formats.own.rules import rules_in_words
from ..runtime.processes import Failure
from ..solver import Verdict, solve
from .algorithms import a_star
from .checker import SECONDS, isolated
from .feedback import Feedback
from .heuristic import moves_needed
from .problem import Node, Problem
from .running import Heuristic, checked_heuristic

_ENDGAMES = 150
_MOST_CARDS = 20
_NODES = 600  # to find an endgame's shortest win. Without one it still tests consistency.
_DEALS, _WON_DEALS = range(1, 13), 2  # to try, and to keep
_SUSPECTS = 5
_SOLVER_NODES = 1000
_ROUNDING = 1e-9


@dataclass(frozen=True, repr=False)
class HeuristicCheck(Feedback):
    """True if a heuristic was admissible and consistent wherever it was tried."""

    is_admissible: bool = False
    is_consistent: bool = False


def check_heuristic(
    h: Heuristic, rules: RulesLike = None, *, seconds: float | None = SECONDS
) -> HeuristicCheck:
    """Test that a heuristic never overestimates, and never falls by more than 1 in a move.

    It is tried along wins of 150 endgames and some whole deals. A pass is evidence, and no proof.

    Args:
        h: A function from a `Node` to a number.
        rules: `Rules`, or the number of cards to draw.
        seconds: The time for all its estimates, as in `check`.

    Returns:
        A result with `is_admissible`, `is_consistent` and a `message`. It is true if both hold.
        Otherwise its `position` is one where the heuristic fails.

    Example:
        >>> search.check_heuristic(lambda node: 3 * len(node.stock), seconds=None).is_admissible
        False
    """
    estimate = checked_heuristic(h)
    rules = checked_rules(rules)
    nodes, distances = _cases(rules)
    try:
        estimates = isolated(lambda: [float(estimate(node)) for node in nodes], seconds)
    except Failure as failure:
        return HeuristicCheck(False, f"The heuristic {failure}.")

    values = dict(zip(nodes, estimates, strict=True))
    steep = [n for n in nodes if n.parent and values[n.parent] > values[n] + 1 + _ROUNDING]
    too_high = _too_high(values, distances)
    if not too_high:
        wins = {node: _any_win(node.state) for node in _suspects(values, distances, steep)}
        distances = distances | {node: len(win) for node, win in wins.items() if win is not None}
        too_high = _too_high(values, distances)
    if too_high:
        node = min(too_high, key=lambda node: (node.state.is_won, distances[node]))
        truth = f"{counted(distances[node], 'move')} can win" if distances[node] else "it is won"
        message = f"Not admissible: in this position it says {values[node]:g}, but {truth}."
        return HeuristicCheck(False, message, position=node.state)
    for node in nodes:
        if node.state.is_won and abs(values[node]) > _ROUNDING:
            message = f"Not admissible: a won game needs 0 moves, and it says {values[node]:g}."
            return HeuristicCheck(False, message, position=node.state)
    for node in steep:
        if node.parent:
            message = (
                f"It never overestimated, but it is not consistent: in this position it says "
                f"{values[node.parent]:g}, and one move later, after {node.action}, "
                f"{values[node]:g}."
            )
            return HeuristicCheck(False, message, is_admissible=True, position=node.parent.state)
    moves = sum(node.parent is not None for node in nodes)
    message = (
        f"Admissible in all {len(distances):,} positions tried, and consistent over all "
        f"{moves:,} moves ({rules_in_words(rules)}). That is evidence, not proof."
    )
    return HeuristicCheck(True, message, is_admissible=True, is_consistent=True)


def _too_high(values: dict[Node, float], distances: dict[Node, int]) -> list[Node]:
    return [node for node in distances if values[node] > distances[node] + _ROUNDING]


def _suspects(values: dict[Node, float], known: dict[Node, int], steep: list[Node]) -> list[Node]:
    """Where a win is worth looking for: before the first steep fall, and at the boldest values."""
    excess = {n: values[n] - moves_needed(n.state) for n in values if n not in known}
    boldest = sorted((n for n in excess if excess[n] > 0), key=lambda node: -excess[node])
    return [node.parent for node in steep[:1] if node.parent] + boldest[:_SUSPECTS]


def _any_win(position: Position) -> tuple[Move, ...] | None:
    solution = solve(position, max_nodes=_SOLVER_NODES)
    return solution.moves if solution.verdict is Verdict.WINNABLE else None


@lru_cache(maxsize=4)
def _cases(rules: Rules) -> tuple[list[Node], dict[Node, int]]:
    """Each position on each winning line, and every position one move from those.

    Those on a line come with the moves left on it, which no admissible estimate exceeds.
    """
    nodes, distances = list[Node](), dict[Node, int]()
    for start, line in _lines(rules):
        node, problem = Node(start), Problem(start, reductions=[])
        nodes.append(node)
        for played in range(len(line or ()) + 1):
            children = {child.action: child for child in node.expand(problem)}
            nodes.extend(children.values())
            if line is not None:
                distances[node] = len(line) - played
                node = children[line[played]] if played < len(line) else node
    return nodes, distances


def _lines(rules: Rules) -> Iterator[tuple[Position, tuple[Move, ...] | None]]:
    """Endgames with their shortest wins, if those are near, and then whole deals with any win."""
    for start in _endgames(rules):
        best = a_star(start, max_nodes=_NODES)
        yield start, best.moves if best.is_solved else None
    deals = (Position.deal(number, rules) for number in _DEALS)
    yield from islice(((deal, line) for deal in deals if (line := _any_win(deal))), _WON_DEALS)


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
