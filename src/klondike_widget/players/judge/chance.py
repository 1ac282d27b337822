"""The judge's opinion of a view: its best plan, and the chance of winning by it."""

from __future__ import annotations

from typing import NamedTuple

from ...bitboards.cards import BIT
from ...bitboards.moves import TO_FOUNDATION, after
from ...engine import DECK, Move, Rules
from ...engine.moves import FOUNDATION
from ...engine.rules import has_usual_columns
from ...slices import Sliced, finish
from ..baselines import is_stuck
from ..known_cards import KnownCards, face_down_under, known_in
from ..view import View
from .network import trained_network
from .search import Breadth, Search, best_way, extend, is_finished, new_search, steps_of
from .steps import Layout, State, is_sure_win, state_of, turning

QUICK_SEARCH = Breadth(20)


class Plan(NamedTuple):
    """The best way on that a search found."""

    chance: float
    steps: tuple[int, ...]  # but for safe ones; none if the game is as good as won, or lost
    turning: int  # the base that the last step takes off a face-down card, if any


def win_chance(view: View) -> float:
    """The chance, from 0 to 1, that good play wins from here without peeking.

    It is a learned estimate, the same on every machine. Only a win that is certain is 1, and a
    game with no useful move is 0. It covers Draw 1 and Draw 3 under the usual rules, with the
    stock's order known, and raises `ValueError` for anything else.
    """
    return finish(chance_in_slices(view, QUICK_SEARCH))


def chance_in_slices(view: View, breadth: Breadth) -> Sliced[float]:
    """`win_chance`, from a search of this size."""
    plan = yield from best_plan(*read(view), breadth)
    if plan.steps and not plan.turning and (yield from is_stuck(view)):
        return 0.0
    return plan.chance


def covers(rules: Rules) -> bool:
    """Whether the judge was trained under these rules."""
    is_usual = has_usual_columns(rules) and rules.take_back and not rules.passes
    return is_usual and rules.draw_count in (1, 3)


def read(view: View) -> tuple[Layout, State]:
    """A view in the judge's terms, with no safe card put up yet."""
    known = known_in(view)
    if not (covers(view.rules) and isinstance(known, KnownCards)):
        raise ValueError(
            "the judge knows only Draw 1 and Draw 3 with unlimited passes, take-backs and the "
            f"usual columns, not {view.rules}"
        )
    if None in view.stock or None in view.waste:
        raise ValueError("the judge needs the order of the stock, so look through it first")
    under = face_down_under(view)
    depth = tuple(under.get(1 << i, 0) for i in range(len(DECK)))
    layout = Layout(view.rules.draw_count, sum(under), depth, known.stock_order.cards)
    return layout, State(known.board, known.stock_order.waste_size)


def read_after(view: View, move: Move) -> tuple[Layout, State]:
    """The same after a move, with the safe cards up, and any card that it turns yet to be seen."""
    layout, (board, waste_size) = read(view)
    if move.card and BIT[move.card] & layout.buried:
        board = after(board, BIT[move.card] | (TO_FOUNDATION if move.to == FOUNDATION else 0), 0)
    else:
        layout, (board, waste_size) = read(View(view.sample().after(move)))
    return layout, state_of(layout, board, waste_size)


def best_plan(layout: Layout, state: State, breadth: Breadth) -> Sliced[Plan]:
    """The way on from a state that the network rates highest."""
    start = state_of(layout, *state)
    if is_sure_win(layout, start):
        return Plan(1.0, (), 0)
    search = yield from search_in_slices(layout, start, breadth)
    end = search.ways[best_way(search)]
    return Plan(end.chance, tuple(steps_of(search, end)), turning(layout, end.state))


def search_in_slices(layout: Layout, start: State, breadth: Breadth) -> Sliced[Search]:
    """A finished search from a state that has its safe cards up, and is no sure win."""
    search, network = new_search(layout, start), trained_network(layout.draw_count)
    while not is_finished(search, breadth):
        extend(search, network)
        yield
    return search
