"""Small changes that make a lost position winnable. Each is checked by finding the win."""

from collections.abc import Iterator, Set
from dataclasses import replace
from itertools import combinations
from typing import TypeAlias

from ...engine import Card, NotationError, Position, Rules
from ...slices import Sliced
from ..solution import Limit, Verdict
from ..solving import solve_in_slices

Swap: TypeAlias = tuple[Card, Card]

_NODES = 3000, 300_000
"""Most wins are quick, so every swap has a short search before any has a long one."""
_MOST_SWAPS, _TRIES_FOR_MORE = 3, 20
_NODES_FOR_A_RULE = 100_000


class Remedies:
    """Two searches of one position. Either can be dropped at any pause, and its results stand.

    All the swaps together may take `max_nodes`, and so may each change of rule.
    """

    def __init__(self, position: Position, max_nodes: int) -> None:
        self._position, self._max_nodes = position, max_nodes
        self.swaps: list[Swap] = []
        self.rule_change: Rules | None = None
        self.limit: Limit | None = None

    def find_swaps(self, blamed: Set[Card]) -> Sliced[None]:
        """Find a few exchanges of two cards that make it winnable, first those of a blamed card."""
        swaps, left = sorted(_by_nearness(self._position), key=blamed.isdisjoint), self._max_nodes
        for nodes in _NODES:
            undecided, tries_left = [], _TRIES_FOR_MORE
            for swap in swaps:
                try:
                    changed = self._position.swapped(*swap)
                except NotationError:  # it breaks a run
                    continue
                solution = yield from solve_in_slices(changed, max_nodes=min(nodes, left))
                if solution.verdict is Verdict.WINNABLE:
                    self.swaps.append(swap)
                elif solution.verdict is Verdict.UNKNOWN:
                    undecided.append(swap)
                if (left := left - solution.nodes) <= 0:
                    self.limit = "max_nodes"
                tries_left -= bool(self.swaps)
                if len(self.swaps) == _MOST_SWAPS or not tries_left or left <= 0:
                    return
                yield
            swaps = [] if self.swaps else undecided

    def find_rule_change(self) -> Sliced[None]:
        """Find the mildest change of one rule that makes it winnable, if any does."""
        nodes = min(_NODES_FOR_A_RULE, self._max_nodes)
        for rules in _milder(self._position.rules):
            try:
                changed = under_rules(self._position, rules)
            except NotationError:  # a run that lies here would be illegal
                continue
            if (yield from solve_in_slices(changed, max_nodes=nodes)).verdict is Verdict.WINNABLE:
                self.rule_change = rules
                return


def _by_nearness(position: Position) -> list[Swap]:
    """Two cards of one pile, by how far apart they lie; then those of two piles."""
    piles = [*map(tuple, position.columns), position.waste + position.stock]
    places = {card: (x, y) for x, pile in enumerate(piles) for y, card in enumerate(pile)}
    # In Draw 1 with no limit on passes, the order of the stock decides nothing.
    is_stock_free = position.rules.draw_count == 1 and not position.rules.passes

    def distance(swap: Swap) -> tuple[int, int]:
        (x, y), (other_x, other_y) = places[swap[0]], places[swap[1]]
        return other_x - x, abs(other_y - y)

    swaps = combinations(places, 2)
    return sorted((s for s in swaps if not (is_stock_free and s[0] in piles[-1])), key=distance)


def under_rules(position: Position, rules: Rules) -> Position:
    """The same cards in the same places."""
    return replace(position, rules=rules, pass_number=position.pass_number if rules.passes else 1)


def _milder(rules: Rules) -> Iterator[Rules]:
    """Rules that people play by and that differ in one point, the smallest difference first."""
    if not rules.take_back:
        yield replace(rules, take_back=True)
    if rules.passes and rules.passes < 10:
        yield replace(rules, passes=rules.passes + 1)
    if rules.passes:
        yield replace(rules, passes=None)
    yield from (replace(rules, draw_count=count) for count in (3, 1) if count < rules.draw_count)
    if rules.spaces == "none":
        yield replace(rules, spaces="kings")
    if rules.spaces != "any":
        yield replace(rules, spaces="any")
    if rules.build == "alternating":
        yield replace(rules, build="other suit")
    if rules.build != "any suit":
        yield replace(rules, build="any suit")
