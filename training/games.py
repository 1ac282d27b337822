"""The judge plays its own games, and learns from each turned card to the next.

A plan's chance is taught by TD(λ). Who won says little about two plans that differ by a point, so
a rival plan is also tried on the same next card, where most of the luck cancels.
"""

from typing import NamedTuple

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from klondike_widget.bitboards.cards import KINGS, due_cards, number, placeable, size, uncovered
from klondike_widget.bitboards.moves import TO_FOUNDATION, face_down
from klondike_widget.players.judge.search import Breadth, Search, best_way
from klondike_widget.players.judge.steps import (
    Layout,
    State,
    state_after,
    state_of,
    turned,
    within_reach,
)

from .compiled import WITH_LISTS, searched
from .model import Model, teach, teach_gap

_compiled = register_jitable(**WITH_LISTS)

Deck = NDArray[np.int64]
"""The 21 face-down cards, last to turn up first; the 7 face-up cards; and the stock."""

_MOST_PLANS = 40  # in one game
_MOST_CARELESS_STEPS = 60
_RIVALS = 6  # the rival is one of about this many best plans
_SETTLED = 0.99  # beyond this chance, no rival is worth trying


class Lesson(NamedTuple):
    """How to play and learn."""

    draw_count: int
    breadth: Breadth = Breadth(50)
    rate: float = 0.0  # 0 is only to play
    trace: float = 0.5  # λ
    contrast: float = 3.0  # the rate for the gap to a rival, as a multiple of `rate`
    rival_share: float = 0.5  # of the decisions
    careless_share: float = 0.15  # of the games


@_compiled
def _dealt(draw_count: int, deck: Deck) -> tuple[Layout, State]:
    depth = np.zeros(52, np.int64)
    for column in range(7):
        depth[number(deck[21 + column])] = column
    buried, built = deck[22:28].sum(), deck[21] & KINGS
    layout = Layout(draw_count, buried, depth, deck[28:])  # type: ignore[arg-type]
    return layout, state_of(layout, (buried | deck[21] ^ built, built, deck[28:].sum(), 0), 0)


@_compiled
def _next_card(state: State, deck: Deck) -> int:
    """It is the same whichever column it is in, which is as fair as any shuffle."""
    return deck[size(face_down(state.board)) - 1]  # type: ignore[no-any-return]


@_compiled
def _played_carelessly(layout: Layout, state: State, deck: Deck) -> tuple[Layout, State]:
    """Some steps by lot. People reach positions that the judge never would, and ask about them."""
    for _ in range(np.random.randint(_MOST_CARELESS_STEPS)):
        bases, built, _, foundations = state.board
        reach = within_reach(layout, state)
        up = due_cards(foundations) & ((bases | built) & uncovered(bases, built) | reach)
        down = placeable(bases, built) & (bases | reach)
        cards = (up | down) & layout.buried or up | down
        if not cards:
            break
        for _ in range(np.random.randint(size(cards))):
            cards &= cards - 1
        card = cards & -cards
        state = state_after(layout, state, card | TO_FOUNDATION if card & up else card)
        layout, state = turned(layout, state, _next_card(state, deck))
    return layout, state


@_compiled
def _search_after(
    model: Model, lesson: Lesson, layout: Layout, state: State, deck: Deck
) -> tuple[Search, float]:
    layout, state = turned(layout, state, _next_card(state, deck))
    return searched(model, layout, state, lesson.breadth)


@_compiled
def _learn_from(
    model: Model, lesson: Lesson, search: Search, deck: Deck, next_chance: float, target: float
) -> None:
    layout, best = search.layout, best_way(search)
    plan = on_the_way = search.ways[best]
    if best and plan.chance < 1:
        teach(model, layout, plan.state, target, lesson.rate)
    # The states before a plan's end steer the search, so one of them is taught too.
    for _ in range(np.random.randint(max(plan.length, 1)) + 1):
        on_the_way = search.ways[on_the_way.previous]
    teach(model, layout, on_the_way.state, (target + plan.chance) / 2, lesson.rate / 2)

    others = min(len(search.plans) - 1, _RIVALS)
    if others > 1 and plan.chance < _SETTLED and np.random.random() < lesson.rival_share:
        rival = search.ways[search.plans[1 + np.random.randint(others)][1]]
        if rival.length:
            gap = _search_after(model, lesson, layout, rival.state, deck)[1] - next_chance
            teach_gap(model, layout, plan.state, rival.state, gap, lesson.rate * lesson.contrast)


@_compiled
def _played_out(
    model: Model, lesson: Lesson, layout: Layout, state: State, deck: Deck
) -> list[tuple[Search, float]]:
    """Each search of a game from here on, with its chance. The last is 1 if the game is won."""
    turns = [_search_after(model, lesson, layout, state, deck)]
    while best_way(turns[-1][0]) and len(turns) < _MOST_PLANS:
        search = turns[-1][0]
        end = search.ways[best_way(search)].state
        turns.append(_search_after(model, lesson, search.layout, end, deck))
    return turns


@numba.njit(error_model="numpy")
def play(model: Model, lesson: Lesson, games: int, seed: int) -> int:
    """Play random deals, learn from each, and return how many were won."""
    np.random.seed(seed)
    deck, wins = 1 << np.arange(52), 0
    for _ in range(games):
        np.random.shuffle(deck)
        layout, state = _dealt(lesson.draw_count, deck)
        if lesson.rate and np.random.random() < lesson.careless_share:
            layout, state = _played_carelessly(layout, state, deck)
        turns = _played_out(model, lesson, layout, state, deck)
        target = next_chance = turns[-1][1]
        if target == 1:
            wins += 1
            turns.pop()
        while turns and lesson.rate:
            search, chance = turns.pop()
            _learn_from(model, lesson, search, deck, next_chance, target)
            target, next_chance = lesson.trace * target + (1 - lesson.trace) * chance, chance
    return wins
