"""Lets `players.best` do its two searches as machine code, to play thousands of deals.

The source, the effort and the arithmetic are the same, so the moves are too.
"""

from math import fsum

import numba
import numpy as np

from klondike_widget.bitboards.cards import members
from klondike_widget.bitboards.moves import face_down
from klondike_widget.players.judge import player
from klondike_widget.players.judge.search import close_plans
from klondike_widget.players.judge.steps import turned
from training.compiled import searched, tables_for, with_arrays


@numba.njit(error_model="numpy")
def _plans(network, layout, start, breadth, most):
    return close_plans(searched(network, layout, start, breadth)[0], most)


@numba.njit(error_model="numpy")
def _chances(network, layout, end, cards, breadth):
    chances = []
    for card in cards:
        later, state = turned(layout, end, card)
        chances.append(searched(network, later, state, breadth)[1])
    return chances


def plans_from(layout, start):
    yield
    breadth, most, *_ = player.EFFORTS[layout.draw_count]
    return _plans(tables_for(layout.draw_count), with_arrays(layout), start, breadth, most)


def chance_ahead(layout, end):
    yield
    cards = np.array(members(face_down(end.board)), np.int64)
    breadth = player.EFFORTS[layout.draw_count].breadth_ahead
    chances = _chances(tables_for(layout.draw_count), with_arrays(layout), end, cards, breadth)
    return fsum(chances) / len(chances)


def install():
    """From now on, in this process."""
    player.plans_from, player.chance_ahead = plans_from, chance_ahead
