"""Choosing among the judge's best plans, by trying each on the same guesses at the next cards.

In a round of trials, each unseen card turns up first once. A plan that falls clearly behind gets
no more rounds.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from math import fsum, sqrt
from random import Random
from typing import Any, NamedTuple

from ...bitboards.cards import members
from ...bitboards.moves import face_down
from ...runtime.compiler import Examples, MachineCode
from ...slices import Sliced, cached
from . import features, network, search, steps, trials
from .chance import search_in_slices
from .search import Breadth, Search, Way, best_way, steps_of
from .steps import Layout, State, turning, without_played_cards
from .trials import SETTLED, searched, trial

# Plans are tried if they are within this of the best at an even chance, and less at other chances.
_CLOSE = 0.06
_COST_PER_STEP = 0.0004  # less than in the search, since trials show most of what a step gives up
_OWN_OPINION = 0.5  # counts for as much as this many rounds
_DEVIATIONS, _NEGLIGIBLE = 1.5, 0.001  # a plan is dropped when it can add no more than this
_LEAST_SCATTER = 0.01  # a few trials that agree prove little
_MOST_ROUNDS_KEPT = 2000


class Effort(NamedTuple):
    """How much work a Hint gets."""

    breadth: Breadth  # of the search for plans
    most_plans: int = 1  # that get trials
    most_trials: int = 0  # the last round may go beyond this
    turns: int = 1  # how many cards turn up in a trial
    trial_breadth: Breadth = Breadth(30)


_rounds: dict[tuple[Layout, State, int, Effort], list[float]] = {}


def _examples() -> Examples:
    start = *_for_machine_code(Layout(1, 0, (), ())), State((0, 0, 0, 0), 0)
    return {trial: (*start, array("q"), Breadth(0)), searched: (*start, Breadth(0))}


def _for_machine_code(layout: Layout) -> tuple[Any, Layout]:
    from .machine_code import tables_for, with_arrays

    return tables_for(layout.draw_count), with_arrays(layout)


MACHINE_CODE = MachineCode(
    "the judge",
    _examples,
    [trials, search, steps, features, network, f"{__package__}.machine_code"],
)


def best_steps(layout: Layout, start: State, effort: Effort) -> Sliced[list[int]]:
    """The best way on from a state that has its safe cards up, and is no sure win."""
    if searched in MACHINE_CODE.functions:
        found, _ = MACHINE_CODE.run(searched, *_for_machine_code(layout), start, effort.breadth)
        found = found._replace(layout=layout)
    else:
        found = yield from search_in_slices(layout, start, effort.breadth)
    way = found.ways[best_way(found)]
    if turning(layout, way.state):
        way = yield from _best_by_trials(found, effort)
    return steps_of(found, way)


def _best_by_trials(found: Search, effort: Effort) -> Sliced[Way]:
    results: dict[Way, list[float]] = {plan: [] for plan in _close_plans(found, effort)}
    plans, rounds, played = list(results), 0, 0

    def score(plan: Way) -> float:
        mean = fsum(results[plan]) / len(results[plan])
        chance = (rounds * mean + _OWN_OPINION * plan.chance) / (rounds + _OWN_OPINION)
        return chance * (1 - _COST_PER_STEP * plan.length)

    def may_beat(plan: Way, leader: Way) -> bool:
        gaps = [a - b for a, b in zip(results[plan], results[leader], strict=True)]
        mean = fsum(gaps) / len(gaps)
        scatter = _LEAST_SCATTER + fsum((gap - mean) * (gap - mean) for gap in gaps)
        return score(plan) + _DEVIATIONS * sqrt(scatter) / len(gaps) > score(leader) + _NEGLIGIBLE

    while played < effort.most_trials and len({steps_of(found, plan)[0] for plan in plans}) > 1:
        for plan in plans:
            # The next step of a plan meets the same ends and guesses.
            asked = without_played_cards(found.layout, plan.state), plan.state, rounds, effort
            results[plan] += yield from cached(_rounds, _MOST_ROUNDS_KEPT, asked, _round(*asked))
        rounds += 1
        played += len(plans) * len(results[plans[0]]) // rounds
        leader, *others = sorted(plans, key=score, reverse=True)
        plans = [leader, *(plan for plan in others if may_beat(plan, leader))]
    return plans[0]


def _close_plans(found: Search, effort: Effort) -> list[Way]:
    ranked = [(-score, found.ways[number]) for score, number in sorted(found.plans) if number]
    top, best = ranked[0]
    if best.chance > SETTLED:
        return [best]
    least = top - _CLOSE * 2 * sqrt(best.chance * (1 - best.chance))
    return [plan for score, plan in ranked[: effort.most_plans] if score >= least]


def _round(layout: Layout, end: State, number: int, effort: Effort) -> Sliced[list[float]]:
    chances, play, is_slow = [], trial_player(layout), not MACHINE_CODE.is_ready
    for cards in guesses(face_down(end.board), number, effort.turns):
        chances.append(play(end, cards, effort.trial_breadth))
        if is_slow:
            yield
    yield
    return chances


def trial_player(layout: Layout) -> Callable[[State, Sequence[int], Breadth], float]:
    """`trial` for this layout, in the fastest form that is ready."""
    if trial in MACHINE_CODE.functions:
        fixed = _for_machine_code(layout)
        return lambda end, cards, breadth: MACHINE_CODE.run(trial, *fixed, end, cards, breadth)
    return partial(trial, network.trained_network(layout.draw_count), layout)


@lru_cache(maxsize=256)
def guesses(unseen: int, round_number: int, turns: int) -> tuple[Sequence[int], ...]:
    """The next cards for each trial of a round: one shuffle, read from each of its places."""
    lots = Random(unseen + round_number)  # whose `random`, unlike its `shuffle`, never changes
    cards = sorted(members(unseen), key=lambda _: lots.random())
    twice, length = array("q", cards * 2), min(turns, len(cards))
    return tuple(twice[first : first + length] for first in range(len(cards)))
