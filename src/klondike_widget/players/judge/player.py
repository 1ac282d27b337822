"""The judge as a player: it searches for plans, looks one card ahead, and starts on the best.

Why its games end. A safe card's going up is never undone, nor is the move of a base or a stock
card, and a draw towards one changes the plan only when a card goes out of reach, which happens
only so often. It plays any other step only after following its own choices from there to such a
move. Otherwise it leaves the move to `greedy`, which ends by itself, and only in a lost game.
"""

from math import fsum
from typing import NamedTuple

from ...bitboards.cards import ALL, members, safe_cards
from ...bitboards.moves import face_down
from ...engine import Move
from ...slices import Sliced, cached
from ..baselines import greedy_in_slices
from ..known_cards import face_down_under, known_in, next_move
from ..view import View
from .chance import best_end, read, search_in_slices
from .search import Breadth, Way, close_plans
from .steps import Layout, State, is_sure_win, state_after, state_of, turned, without_played_cards


class Effort(NamedTuple):
    """How much work a move gets. It is counted in positions, so every machine does the same."""

    breadth: Breadth  # of the search for plans
    most_plans: int  # that get a look ahead
    breadth_ahead: Breadth  # of the search after each card that may turn up
    own_opinion: float = 0.5  # the weight of a plan's first estimate, where the look ahead has 1
    cost_per_step: float = 0.0004  # as a share of a plan's chance: each step gives up options


EFFORTS = {
    1: Effort(Breadth(200, margin=0.2), 3, Breadth(30)),
    # In Draw 3 a good plan often starts with steps that look bad, so hardly any way is left out.
    3: Effort(Breadth(300, margin=9.0), 4, Breadth(4, margin=0.03), 0.2, 0.0015),
}
"""By draw count."""

# Each draw towards a step asks for that step again, and each step of a plan meets the same ends.
_MOST_CACHED = 256
_steps: dict[tuple[Layout, State], int] = {}
_chances_ahead: dict[tuple[Layout, State], float] = {}


def judged_move(view: View) -> Sliced[Move | None]:
    """The move that the judge likes best, in a view that it `can_judge`."""
    layout, state = read(view)
    step = yield from _step_to_progress(layout, state_of(layout, *state))
    return _move_towards(view, step) if step else (yield from greedy_in_slices(view))


def _move_towards(view: View, wanted: int) -> Move:
    """The next move on the way to a plan's first step, which takes the safe cards to be up."""
    known = known_in(view)
    steps = sorted(known.steps(view.rules), key=lambda step: step.draws)
    # In Draw 3 no stock card is safe, since its leaving puts others out of reach.
    may_rise = safe_cards(known.foundations) & (known.shown if view.rules.draw_count > 1 else ALL)
    safe = [step for step in steps if step.to_foundation and step.card & may_rise]
    chosen = [step for step in steps if step.as_bits == wanted]
    can_wait = safe and safe[0].draws and wanted & ALL in face_down_under(view)
    return next_move(view, (chosen + safe if can_wait else safe + chosen)[0])


def _step_to_progress(layout: Layout, state: State) -> Sliced[int]:
    """The best plan's first step, or 0 if a new plan after each step would go round in a circle."""
    steps: dict[State, int] = {}
    while state not in steps and not is_sure_win(layout, state):
        question = layout, state
        step = steps[state] = yield from cached(_steps, _MOST_CACHED, question, _step(*question))
        if not step:
            break
        after = state_after(layout, state, step)
        if (after.board[0], after.board[2]) != (state.board[0], state.board[2]):
            return next(iter(steps.values()))
        state = after
    return 0


def _step(layout: Layout, start: State) -> Sliced[int]:
    """Of plans that the network cannot tell apart, take the one that does best a card later."""
    plans, scores = (yield from plans_from(layout, start)), {}
    if len({plan.first_step for plan in plans}) == 1:
        return plans[0].first_step
    *_, own_opinion, cost_per_step = EFFORTS[layout.draw_count]
    for plan in plans:
        end = without_played_cards(layout, plan.state), plan.state
        ahead = yield from cached(_chances_ahead, _MOST_CACHED, end, chance_ahead(*end))
        scores[plan] = (ahead + own_opinion * plan.chance) * (1 - cost_per_step * plan.length)
    return max(plans, key=scores.__getitem__).first_step


def plans_from(layout: Layout, start: State) -> Sliced[list[Way]]:
    """The best way on, and its close rivals."""
    breadth, most_plans, *_ = EFFORTS[layout.draw_count]
    return close_plans((yield from search_in_slices(layout, start, breadth)), most_plans)


def chance_ahead(layout: Layout, end: State) -> Sliced[float]:
    """The chance at the end of a plan: the mean of a search after each card that may turn up."""
    breadth, chances = EFFORTS[layout.draw_count].breadth_ahead, []
    for card in members(face_down(end.board)):
        chances.append((yield from best_end(*turned(layout, end, card), breadth)).chance)
    return fsum(chances) / len(chances)
