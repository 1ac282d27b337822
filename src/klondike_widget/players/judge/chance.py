"""The judge's opinion of a view: its best plan, and the chance of winning by it."""

from ...bitboards.cards import BIT
from ...bitboards.moves import TO_FOUNDATION
from ...engine import DECK, Move, Rules
from ...engine.moves import FOUNDATION
from ...engine.rules import has_usual_columns
from ...formats.own.rules import rules_in_words
from ...slices import Sliced, finish
from ..baselines import is_stuck
from ..known_cards import KnownCards, face_down_under, known_in
from ..view import View, checked_view
from .network import estimate, trained_network
from .search import Breadth, Search, Way, best_way, extend, is_finished, new_search
from .steps import Layout, State, is_sure_win, state_after, state_of, turning

QUICK_SEARCH = Breadth(20)


def win_chance(view: View) -> float:
    """The chance, from 0 to 1, that good play wins from here without peeking.

    It is the estimate of a small network that has learned from its own games, and is the same on
    every machine. It is less accurate in positions unlike real games, such as made-up endgames.

    Args:
        view: What the player can see.

    Returns:
        1 only if the win is certain, and 0 if no useful move is left.

    Raises:
        ValueError: Unless this is Draw 1 or Draw 3 under the usual rules, with the stock's order
            known.

    Example:
        >>> 0 < players.win_chance(players.View(7, 3)) < 1
        True
    """
    return finish(chance_in_slices(checked_view(view), QUICK_SEARCH))


def chance_in_slices(view: View, breadth: Breadth) -> Sliced[float]:
    """`win_chance`, from a search of this size."""
    layout, state = read(view)
    end = yield from best_end(layout, state_of(layout, *state), breadth)
    if end.length and not turning(layout, end.state) and (yield from is_stuck(view)):
        return 0.0
    return end.chance


def chance_before_turning(view: View, move: Move) -> float | None:
    """The chance once a move is made but its face-down card is not yet seen, if it has one."""
    layout, state = read(view)
    card = BIT[move.card] & layout.buried if move.card else 0
    if not card:
        return None
    state = state_after(layout, state, card | TO_FOUNDATION if move.to == FOUNDATION else card)
    network = trained_network(layout.draw_count)
    return 1.0 if is_sure_win(layout, state) else estimate(network, layout, state)


def can_judge(view: View) -> bool:
    """Whether the judge knows the rules, and the order of the stock."""
    return covers(view.rules) and None not in view.stock + view.waste


def covers(rules: Rules) -> bool:
    """Whether the judge was trained under these rules."""
    is_usual = has_usual_columns(rules) and rules.take_back and not rules.passes
    return is_usual and rules.draw_count in (1, 3)


def read(view: View) -> tuple[Layout, State]:
    """A view in the judge's terms, with no safe card put up yet."""
    if not covers(view.rules):
        raise ValueError(
            "the judge knows only Draw 1 and Draw 3 with unlimited passes, take-backs and the "
            f"usual columns, not {rules_in_words(view.rules)}"
        )
    known = known_in(view)
    if not (can_judge(view) and isinstance(known, KnownCards)):
        raise ValueError("the judge needs the order of the stock, so look through it first")
    under = face_down_under(view)
    depth = tuple(under.get(1 << i, 0) for i in range(len(DECK)))
    layout = Layout(view.rules.draw_count, sum(under), depth, known.stock_order.cards)
    return layout, State(known.board, known.stock_order.waste_size)


def best_end(layout: Layout, start: State, breadth: Breadth) -> Sliced[Way]:
    """The way on that the network rates highest, from a state that has its safe cards up."""
    if is_sure_win(layout, start):
        return Way(start, 1.0)
    search = yield from search_in_slices(layout, start, breadth)
    return search.ways[best_way(search)]


def search_in_slices(layout: Layout, start: State, breadth: Breadth) -> Sliced[Search]:
    """A finished search from a state that has its safe cards up, and is no sure win."""
    search, network = new_search(layout, start), trained_network(layout.draw_count)
    while not is_finished(search, breadth):
        extend(search, network)
        yield
    return search
