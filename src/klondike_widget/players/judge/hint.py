"""The judge as a player: the first move of its best plan.

Why its games end. A safe card's going up is never undone, nor is the move of a base or a stock
card, and a draw towards one changes the plan only when a card goes out of reach, which happens
only so often. It plays any other step only after following its own choices from there to such a
move. Otherwise it leaves the move to `greedy`, which ends by itself, and only in a lost game.
"""

from __future__ import annotations

from ...bitboards.cards import safe_cards
from ...engine import Move
from ...slices import Sliced
from ..baselines import greedy_in_slices
from ..known_cards import known_in, next_move
from ..view import View
from .chance import best_plan, read
from .steps import Layout, State, state_after, state_of

HINT_SEARCH = 200  # ways


def judged_move(view: View) -> Sliced[Move | None]:
    """The move that the judge likes best, under rules that it covers."""
    layout, state = read(view)
    step = yield from _step_to_progress(layout, state_of(layout, *state))
    return move_towards(view, step) if step else (yield from greedy_in_slices(view))


def move_towards(view: View, wanted: int) -> Move:
    """The next move on the way to a plan's first step, which takes the safe cards to be up."""
    known, (layout, _) = known_in(view), read(view)
    steps = sorted(known.steps(view.rules), key=lambda step: step.draws)
    safe = [
        step for step in steps if step.to_foundation and step.card & safe_cards(known.foundations)
    ]
    if layout.draw_count > 1:  # where a stock card's leaving puts others out of reach
        safe = [step for step in safe if step.card & known.shown]
    chosen = [step for step in steps if step.as_bits == wanted]
    if safe and safe[0].draws and wanted & layout.buried:
        return next_move(view, (chosen + safe)[0])  # drawing for a safe card can wait
    return next_move(view, (safe + chosen)[0])


def _step_to_progress(layout: Layout, state: State) -> Sliced[int]:
    """The best plan's first step, or 0 if a new plan after each step would go round in a circle."""
    steps: dict[State, int] = {}
    while state not in steps:
        plan = yield from best_plan(layout, state, HINT_SEARCH)
        if not plan.steps:
            break
        step = steps[state] = plan.steps[0]
        after = state_after(layout, state, step)
        if (after.board[0], after.board[2]) != (state.board[0], state.board[2]):
            return next(iter(steps.values()))
        state = after
    return 0
