import sys
from functools import partial

import pytest

from klondike_widget import Position, Rules
from klondike_widget.players import View, compiled, greedy, planner, planning, trials
from klondike_widget.solver import Verdict, solve
from tests.players.layouts import EVERY_KIND_OF_RULES, follow, scattered

hasty = partial(planner, samples=1)


def wins(player, position):
    return follow(player, position)[0][-1].is_won


def test_the_planner_wins_more_than_greedy():
    starts = [Position.deal(number, Rules(draw_count=3)) for number in range(1, 21)]
    assert sum(wins(hasty, p) for p in starts) > sum(wins(greedy, p) for p in starts)


@pytest.mark.parametrize("rules", [Rules(3, None, False), Rules(3, 3, False)], ids=str)
def test_with_nothing_hidden_it_wins_whatever_the_solver_can(rules):
    starts = [scattered(seed, rules, range(7, 10)) for seed in range(600)]
    starts = [p for p in starts if len(View(p).unseen) < 2 and len(p.stock + p.waste) > 6]
    winnable = [solve(p, max_nodes=10**6).verdict is Verdict.WINNABLE for p in starts]
    assert [wins(planner, p) for p in starts] == winnable
    assert [wins(greedy, p) for p in starts] != winnable


@pytest.mark.parametrize("rules", EVERY_KIND_OF_RULES, ids=str)
def test_it_resigns_only_a_lost_game(rules):
    for seed in range(20, 28):
        end = follow(hasty, scattered(seed, rules, range(3, 9)))[0][-1]
        assert greedy(View(end)) is None


@pytest.mark.parametrize("rules", [Rules(1), Rules(3), Rules(3, passes=3)], ids=str)
def test_trials_end_the_same_compiled_or_not(rules, monkeypatch):
    fast, results = compiled.fastest_count_wins(), []

    def both_ways(*arguments):
        result = fast(*arguments)
        if len(results) < 8:
            results.append(trials.count_wins(*arguments))
            assert results[-1] == result
        return result

    monkeypatch.setattr(planning, "fastest_count_wins", lambda: both_ways)
    planning._best_step.cache_clear()
    planning._wins.cache_clear()
    follow(hasty, Position.deal(2, rules))
    assert len(set(results)) > 1


def test_without_numba_the_trials_run_as_plain_python(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    assert compiled._load.__wrapped__() is trials.count_wins


@pytest.mark.parametrize("samples", [0, -1, 1.5, True, "many", None])
def test_samples_is_a_whole_number(samples):
    with pytest.raises(ValueError, match="samples must be a whole number from 1"):
        planner(View(Position.deal(1)), samples=samples)
