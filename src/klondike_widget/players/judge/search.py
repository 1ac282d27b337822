"""A best-first search of the known cards, for the best way to turn the next card up.

The trainer compiles this module as it stands, so it learns from the search that will be used.
"""

from heapq import heappop, heappush
from math import sqrt
from typing import NamedTuple

from ...bitboards.moves import TO_FOUNDATION
from .network import Network, estimate
from .steps import Layout, State, is_sure_win, state_after, turning, useful_steps

# Each step gives up options, which the network tends to overlook.
_COST_PER_STEP = 0.002
# While there is no plan at all, the search may grow to this many times its size.
_INSISTENCE = 4
# A plan is close if it is within this of the best at an even chance, and less at other chances.
_CLOSE = 0.06
_SETTLED = 0.998  # beyond this chance, there is nothing to gain


class Breadth(NamedTuple):
    """How far a search goes."""

    most_ways: int
    # A way is followed up while it is within this share of the chance of losing of the best plan.
    margin: float = 0.06


class Way(NamedTuple):
    """Some steps from the start. A *plan* is a way that turns a card up or wins."""

    state: State
    chance: float
    first_step: int = 0
    step: int = 0  # the last one
    previous: int = 0  # the number of the way before that step
    length: int = 0
    passed_up: int = 0  # the buried bases that could have gone up on the way
    passed_down: int = 0  # or to another column


class Search(NamedTuple):
    """The two heaps hold minus a way's score, and its number.

    Way 0 is the start. It also stands in `plans`, with a score of 0, for having no plan.
    """

    layout: Layout
    ways: list[Way]
    frontier: list[tuple[float, int]]
    plans: list[tuple[float, int]]
    seen: set[tuple[int, int]]


def new_search(layout: Layout, start: State) -> Search:
    """A search that has yet to look at a step. `start` must not be a sure win."""
    return Search(
        layout, [Way(start, 0.0, 0, 0, 0, 0, 0, 0)], [(-1.0, 0)], [(0.0, 0)], {_key(start)}
    )


def is_finished(search: Search, breadth: Breadth) -> bool:
    """Whether the search is large enough, or has nothing left that may beat its best plan."""
    best, has_plan = -search.plans[0][0], len(search.plans) > 1
    most_ways = breadth.most_ways * (1 if has_plan else _INSISTENCE)
    if not search.frontier or len(search.ways) > most_ways:
        return True
    return has_plan and -search.frontier[0][0] < best - breadth.margin * (1 - best)


def best_way(search: Search) -> int:
    """The number of the best plan, or else of the most promising way. With neither, it is 0."""
    has_plan = len(search.plans) > 1
    return (search.plans if has_plan or not search.frontier else search.frontier)[0][1]


def close_plans(search: Search, most: int) -> list[Way]:
    """The best way, and then any plans that come so close that one of them may really be better."""
    best = search.ways[best_way(search)]
    if len(search.plans) == 1 or best.chance > _SETTLED:
        return [best]
    least = -search.plans[0][0] - _CLOSE * 2 * sqrt(best.chance * (1 - best.chance))
    return [search.ways[n] for score, n in sorted(search.plans)[:most] if n and -score >= least]


def extend(search: Search, network: Network) -> None:
    """Try each useful step after the most promising way."""
    layout, ways, frontier, plans, seen = search
    number = heappop(frontier)[1]
    before, _, first_step, _, _, length, passed_up, passed_down = ways[number]
    up, down = useful_steps(layout, before, passed_up, passed_down)
    now_up, now_down = passed_up | up & layout.buried, passed_down | down & layout.buried
    up, down = up & ~passed_up, down & ~passed_down
    while up or down:
        if up:
            step, up = up & -up | TO_FOUNDATION, up & up - 1
        else:
            step, down = down & -down, down & down - 1
        state = state_after(layout, before, step)
        if _key(state) in seen or (turning(layout, state) and _has_detour(search, step, state)):
            continue
        seen.add(_key(state))
        is_won = is_sure_win(layout, state)
        chance = 1.0 if is_won else estimate(network, layout, state)
        entry = -chance / (1 + _COST_PER_STEP * length), len(ways)
        heappush(plans if is_won or turning(layout, state) else frontier, entry)
        ways.append(
            Way(state, chance, first_step or step, step, number, length + 1, now_up, now_down)
        )


def _key(state: State) -> tuple[int, int]:
    """Bases and stock cards only ever leave, so these tell the states of one search apart."""
    return state.board[1], state.board[3] | state.waste_size << 52


def _has_detour(search: Search, step: int, end: State) -> bool:
    """Whether a known plan ends in the same step, and moves only some of the same cards."""
    _, start_built, _, start_foundations = search.ways[0].state.board
    _, end_built, end_stock, end_foundations = end.board
    for _, number in search.plans:
        plan = search.ways[number]
        (_, built, stock, foundations), waste_size = plan.state
        is_same_stock = stock == end_stock and waste_size == end.waste_size
        if plan.step == step and (is_same_stock or search.layout.draw_count == 1):
            own_moves = (built ^ start_built) & (built ^ end_built)
            own_moves |= (foundations ^ start_foundations) & (foundations ^ end_foundations)
            if not own_moves:
                return True
    return False
