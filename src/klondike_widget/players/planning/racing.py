"""Choosing among plans, by trying each on the same guesses at the unseen cards.

The trials come in rounds, and a plan that falls clearly behind gets no more ("racing").
"""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from ...bitboards.cards import members
from ...bitboards.moves import zeros
from ...engine import DECK, Rules
from ...runtime.compiler import Examples, MachineCode
from ...slices import Sliced
from ..known_cards import KnownCards, Step
from . import heuristic, trials, weights
from .trials import UNKNOWN, Cards, Style, TrialState, count_wins, steps_by_worth
from .weights import FREE_STOCK, ORDERED_STOCK

_TRIAL_NODES, _MOST_TRIAL_NODES = 200, 5000
# A trial that may often undo turning a card up learns more than a player can. One that never may
# is fair, but too weak to tell plans apart unless the stock is free.
_PEEKS, _PEEKS_WITH_FREE_STOCK = 3, 0
_GUESSES_PER_ROUND, _FEWEST_GUESSES = 32, 8
# A long plan gives up options. That costs a player more than a trial, which can backtrack, so each
# step discounts a plan's wins. Trials with a free stock seldom backtrack, and need less correction.
_DISCOUNT_PER_STEP, _DISCOUNT_WITH_FREE_STOCK = 0.985, 0.996
# Wins that the rule of thumb's own choice starts with. They matter when there are few guesses.
_HEAD_START = 1.5
# A plan is dropped when, at this many standard deviations, it would add only this to the win rate.
_DEVIATIONS, _NEGLIGIBLE = 2.0, 0.005


class Setting(NamedTuple):
    """What stays the same until the next unseen card appears."""

    rules: Rules
    piles: tuple[tuple[int, int], ...]  # each base with cards under it, and how many
    unseen: int
    unknown_stock: int
    passes_left: int  # after an unknown stock

    @property
    def buried(self) -> int:
        """The bases that have face-down cards under them."""
        return sum(base for base, _ in self.piles)

    @property
    def has_guesses(self) -> bool:
        """Whether the unseen cards can lie in more than one way."""
        return self.unseen.bit_count() > 1


class Plan(NamedTuple):
    """Some steps, of which only the last may turn a card up, and what is known after them."""

    steps: tuple[Step, ...]
    end: KnownCards


def has_free_stock(rules: Rules) -> bool:
    """Whether any stock card can be had at any time."""
    return rules.draw_count == 1 and not rules.passes


def style_for(rules: Rules, max_nodes: int, peeks: int = len(DECK), noise: int = 0) -> Style:
    """How to play trials under these rules."""
    points = FREE_STOCK if has_free_stock(rules) else ORDERED_STOCK
    return Style(rules.draw_count, rules.take_back, points, max_nodes, peeks, noise)


def cards_for(
    style: Style, stock_order: Sequence[int], piles: Sequence[int], unseen: Sequence[int]
) -> Cards:
    """The first three fields of `Cards`, with room for the rest."""
    given = [array("q", cards) for cards in (stock_order, piles, unseen, unseen, stock_order)]
    sizes = *[len(DECK)] * 3, trials.SEEN_SIZE, trials.LEVEL_SIZE * style.max_nodes
    return Cards(*given, *map(zeros, sizes))


def _examples() -> Examples:
    style = style_for(Rules(), 1)
    return {
        count_wins: (
            TrialState((0, 0, 0, 0), 0, 0, 0),
            style,
            cards_for(style, [], [], []),
            0,
            0,
            0,
        )
    }


MACHINE_CODE = MachineCode("the planner", _examples, [trials, heuristic, weights])


def best_plan(start: KnownCards, plans: list[Plan], setting: Setting, samples: int) -> Sliced[Plan]:
    """Play about `samples` trials in all, and drop each plan once it is unlikely to be the best."""
    if _start_alike(plans):
        return plans[0]
    preferred = steps_by_worth(*_trial(start, 0, setting, 1))

    def place_in_order(plan: Plan) -> int:
        step = plan.steps[0].as_bits
        return preferred.index(step) if step in preferred else len(preferred)

    plans = sorted(plans, key=place_in_order)
    if not setting.has_guesses:  # one long trial of each plan then beats many short ones
        max_nodes = min(max(samples, _TRIAL_NODES), _MOST_TRIAL_NODES)
        for plan in plans:
            if (yield from _wins(plan, setting, max_nodes, range(1))):
                return plan
        return plans[0]

    plans, favourite = plans[: max(2, samples // _FEWEST_GUESSES)], plans[0]
    per_round = min(max(samples // len(plans), _FEWEST_GUESSES), _GUESSES_PER_ROUND)
    wins = dict.fromkeys(plans, 0)  # a bit for each guess
    guesses = 0
    discount = _DISCOUNT_WITH_FREE_STOCK if has_free_stock(setting.rules) else _DISCOUNT_PER_STEP

    def score(plan: Plan) -> float:
        head_start = _HEAD_START if plan is favourite else 0
        return wins[plan].bit_count() * discount ** len(plan.steps) + head_start

    def may_beat(plan: Plan, leader: Plan) -> bool:
        doubt = _DEVIATIONS * sqrt(1 + (wins[plan] ^ wins[leader]).bit_count())
        return score(plan) + doubt > score(leader) + guesses * _NEGLIGIBLE

    while samples > 0 and not _start_alike(plans):
        numbers = range(guesses, guesses + per_round)
        for plan in plans:
            wins[plan] |= (yield from _wins(plan, setting, _TRIAL_NODES, numbers)) << guesses
        guesses += per_round
        samples -= per_round * len(plans)
        leader, *others = sorted(plans, key=score, reverse=True)
        plans = [leader, *(plan for plan in others if may_beat(plan, leader))]
    return plans[0]


def _start_alike(plans: list[Plan]) -> bool:
    """Whether all plans have the same first step, so that there is nothing to decide yet."""
    return all(plan.steps[0] == plans[0].steps[0] for plan in plans)


def _wins(plan: Plan, setting: Setting, max_nodes: int, guesses: range) -> Sliced[int]:
    wins, per_slice = 0, len(guesses) if MACHINE_CODE.is_ready else 1
    for first in guesses[::per_slice]:
        won = _cached_wins(
            plan.end, plan.steps[-1].card, setting, max_nodes, first, first + per_slice
        )
        wins |= won << first - guesses.start
        yield
    return wins


@lru_cache(maxsize=4096)  # the next step of a plan meets the same ends and the same guesses
def _cached_wins(
    end: KnownCards, last: int, setting: Setting, max_nodes: int, first: int, stop: int
) -> int:
    return MACHINE_CODE.run(
        count_wins, *_trial(end, last, setting, max_nodes), setting.unseen, first, stop
    )


def _trial(
    known: KnownCards, last: int, setting: Setting, max_nodes: int
) -> tuple[TrialState, Style, Cards]:
    """What `trials` needs to play on from `known`, where the card `last` has just moved."""
    cards, waste_size, passes_left = known.stock_order
    state = TrialState(
        known.board, setting.buried & ~last, waste_size, setting.passes_left or passes_left
    )
    peeks = _PEEKS_WITH_FREE_STOCK if has_free_stock(setting.rules) else _PEEKS
    style = style_for(setting.rules, max_nodes, peeks if setting.has_guesses else len(DECK))
    stock_order = [*cards, *[UNKNOWN] * setting.unknown_stock]
    piles = [card for base, count in setting.piles for card in [base, *[UNKNOWN] * count]]
    return state, style, cards_for(style, stock_order, piles, members(setting.unseen))
