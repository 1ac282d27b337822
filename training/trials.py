"""What a move is worth by long trials: the package's judge plays on from it, on many guesses."""

import numba
import numpy as np

from klondike_widget import Move
from klondike_widget.bitboards.cards import members
from klondike_widget.bitboards.moves import face_down
from klondike_widget.players import View
from klondike_widget.players.judge.chance import read_after
from klondike_widget.players.judge.steps import Layout, State

from .games import Deck, Lesson, played_out
from .model import Model, trained_model


def trial_wins(view: View, move: Move, trials: int, seed: int) -> int:
    """How many trials are won after a move. One seed makes the same guesses for every move."""
    (draw_count, buried, depth, stock_order), state = read_after(view, move)
    arrays = np.array(depth), np.array(stock_order, np.int64)
    layout = Layout(draw_count, buried, *arrays)  # type: ignore[arg-type]
    unseen = np.array(members(face_down(state.board)), np.int64)
    return _wins(trained_model(draw_count), Lesson(draw_count), layout, state, unseen, trials, seed)


@numba.njit(error_model="numpy")
def _wins(
    model: Model, lesson: Lesson, layout: Layout, state: State, unseen: Deck, trials: int, seed: int
) -> int:
    np.random.seed(seed)
    wins = 0
    for _ in range(trials):
        np.random.shuffle(unseen)
        wins += played_out(model, lesson, layout, state, unseen)[-1][1] == 1
    return wins
