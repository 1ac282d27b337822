"""What a move is worth by long trials: the judge plays the game out from it, on many guesses."""

import numba
import numpy as np

from klondike_widget.bitboards.cards import BIT, members, size
from klondike_widget.bitboards.moves import TO_FOUNDATION, face_down
from klondike_widget.players.judge.chance import read
from klondike_widget.players.judge.search import Breadth, best_way
from klondike_widget.players.judge.steps import state_after, state_of, turned
from training.compiled import searched, tables_for, with_arrays

MOST_PLANS = 40  # in one game


def read_after(view, move):
    """The judge's layout and state after a move, with any card that it turns yet to be seen."""
    layout, state = read(view)
    if card := move.card and BIT[move.card] & layout.buried:
        return layout, state_after(layout, state, card | TO_FOUNDATION if move.to == "F" else card)
    layout, state = read(view.after(move))
    return layout, state_of(layout, *state)


def trial_wins(view, move, trials, seed):
    """How many trials are won after a move. One seed makes the same guesses for every move."""
    layout, state = read_after(view, move)
    unseen = np.array(members(face_down(state.board)) or [0], np.int64)
    return wins(tables_for(layout.draw_count), with_arrays(layout), state, unseen, trials, seed)


@numba.njit
def wins(network, first_layout, first_state, unseen, trials, seed):
    np.random.seed(seed)
    won = 0
    for _ in range(trials):
        np.random.shuffle(unseen)
        layout, state = first_layout, first_state
        for _ in range(MOST_PLANS):
            layout, state = turned(layout, state, unseen[size(face_down(state.board)) - 1])
            search, chance = searched(network, layout, state, Breadth(50, 0.06))
            if not best_way(search):
                won += chance == 1
                break
            state = search.ways[best_way(search)].state
    return won
