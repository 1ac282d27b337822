"""A trial: the judge plays on, with a guess at the cards that will turn up.

Numba compiles this module as it stands, for the Hint and for the trainer.
"""

from collections.abc import Sequence

from ...bitboards.cards import KINGS, number
from .network import Network
from .search import Breadth, Search, best_way, extend, is_finished, new_search
from .steps import Layout, State, is_sure_win, state_of, turning

SETTLED = 0.998  # beyond this chance, there is no need to look further
# Each later search of a trial counts for less, as it holds more of the luck of the guess.
_FADING = 0.8


def trial(
    network: Network, layout: Layout, state: State, cards: Sequence[int], breadth: Breadth
) -> float:
    """The chance of winning from the end of a plan, if these are the next cards to turn up."""
    mean, weight, chance = 0.0, 1.0, 0.0
    for card in cards:
        layout, state = turned(layout, state, card)
        search, chance = searched(network, layout, state, breadth)
        state = search.ways[best_way(search)].state
        if chance > SETTLED or not turning(layout, state):
            break
        mean += weight * (1 - _FADING) * chance
        weight *= _FADING
    return mean + weight * chance


def searched(
    network: Network, layout: Layout, state: State, breadth: Breadth
) -> tuple[Search, float]:
    """A finished search, and the chance that it finds. A sure win needs no way."""
    search = new_search(layout, state)
    if is_sure_win(layout, state):
        return search, 1.0
    while not is_finished(search, breadth):
        extend(search, network)
    return search, search.ways[best_way(search)].chance


def turned(layout: Layout, state: State, card: int) -> tuple[Layout, State]:
    """What a player sees once the card that is turning up, if any, proves to be this one."""
    left = turning(layout, state)
    if not left:
        return layout, state
    bases, built, stock, foundations = state.board
    under = layout.depth[number(left)] - 1
    if card & KINGS and not under:
        built |= card
    else:
        bases |= card
    buried = layout.buried ^ left | (card if under else 0)
    depth = replaced(layout.depth, number(card), under)
    layout = Layout(layout.draw_count, buried, depth, layout.stock_order)
    return layout, state_of(layout, (bases, built, stock, foundations), state.waste_size)


def replaced(numbers: Sequence[int], index: int, value: int) -> Sequence[int]:
    """A copy with one number changed."""
    return (*numbers[:index], value, *numbers[index + 1 :])
