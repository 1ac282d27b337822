"""The planner, checked against the engine, the solver and a search of every legal move."""

from functools import partial
from itertools import cycle, islice
from random import Random

import pytest

from klondike_widget import Position, Rules
from klondike_widget.bitboards.cards import BIT, card_set
from klondike_widget.engine import DRAW
from klondike_widget.players import View, greedy, planner
from klondike_widget.players.planning import racing, trials
from klondike_widget.solver import Verdict, solve
from klondike_widget.studies.difficulty import true_cards
from tests.machine_code import compiled_and_plain
from tests.players.layouts import (
    EVERY_KIND_OF_RULES,
    can_progress,
    follow,
    forget_decisions,
    scattered,
    written,
)

STOCKS = [Rules(1), Rules(1, 2), Rules(2), Rules(3), Rules(3, 2, False), Rules(5, 3), Rules(24)]


def wins(player, position):
    return follow(player, position)[0][-1].is_won


def is_winnable(position):
    return solve(position, max_nodes=10**6).verdict is Verdict.WINNABLE


def trial_on_true_cards(position, max_nodes=2000):
    style = racing.style_for(position.rules, max_nodes)
    state, cards = true_cards(position, style)
    return state, style, cards


def waste_tops(position):
    """What draws bring up."""
    tops = set(position.waste[-1:])
    for _ in range(2 * len(position.stock + position.waste) + 2):
        if DRAW in position.legal_moves:
            position = position.after(DRAW)
            tops.update(position.waste[-1:])
    return card_set(tops)


@pytest.mark.slow
def test_the_planner_wins_more_than_greedy():
    starts = [Position.deal(number, Rules(draw_count=3)) for number in range(1, 21)]
    quick = partial(planner, samples=16)
    assert sum(wins(quick, p) for p in starts) > sum(wins(greedy, p) for p in starts)


@pytest.mark.slow
@pytest.mark.parametrize(("draw_count", "passes"), [(3, None), (3, 3), (2, None), (4, None)])
def test_with_nothing_hidden_and_no_take_backs_it_wins_whatever_the_solver_can(draw_count, passes):
    rules = Rules(draw_count, passes, take_back=False)
    starts = [scattered(seed, rules, range(7, 10)) for seed in range(600)]
    starts = [p for p in starts if len(View(p).unseen) < 2 and len(p.stock + p.waste) > 6]
    winnable = [*map(is_winnable, starts)]
    assert [wins(planner, p) for p in starts] == winnable
    assert [wins(greedy, p) for p in starts] != winnable


@pytest.mark.parametrize("rules", EVERY_KIND_OF_RULES, ids=str)
@pytest.mark.slow
def test_it_resigns_only_a_lost_game_however_its_effort_changes(rules):
    efforts = cycle([1, 200, 16])

    def fickle(view):
        return planner(view, samples=next(efforts))

    ends = (follow(fickle, scattered(seed, rules, range(6, 9)))[0][-1] for seed in range(20, 200))
    lost = list(islice((end for end in ends if not end.is_won), 3))
    assert [*map(can_progress, lost)] == [False] * 3


def test_it_takes_cards_back_before_a_stock_card_spoils_the_place():
    position = written("Foundations: 6S 3C 2D 2H\nStock: 6C\n1: ... 5H\n2: 7H")
    assert str(follow(planner, position)[1][1]) in ("6C>2", "5H>2")
    position = written("Foundations: 6S 2C 2D 2H\nStock: 6D\n1: ... 5H\n2: 7H\n3: 7C")
    assert [*map(str, follow(planner, position)[1][:2])] == ["6S>2", "5H>2"]


@pytest.mark.parametrize("better", ["5H", "5D"])
def test_it_chooses_the_plan_that_wins_more_guesses(better, monkeypatch):
    position = written("1: <2C> <9C> 5D\n2: 6S\n3: ... 5H")

    def rigged(end, last, setting, max_nodes, first, stop):
        chance = 0.6 if last == BIT[position.columns[0 if better == "5D" else 2][-1]] else 0.5
        return sum((Random(n).random() < chance) << n - first for n in range(first, stop))

    forget_decisions()
    with monkeypatch.context() as patched:
        patched.setattr(racing, "_cached_wins", rigged)
        move = planner(View(position))
    forget_decisions()
    assert str(move) == f"{better}>2"


@pytest.mark.parametrize("rules", STOCKS, ids=str)
@pytest.mark.slow
def test_a_trial_wins_only_what_the_solver_can_and_nearly_all_of_that(rules):
    racing.MACHINE_CODE.prepare()
    starts = [scattered(seed, rules, range(5, 9)) for seed in range(150)]
    winnable = {p for p in starts if is_winnable(p)}
    run = partial(racing.MACHINE_CODE.run, trials.count_wins)
    won = {p for p in starts if run(*trial_on_true_cards(p), 0, 0, 1)}
    assert won <= winnable
    assert 0.9 * len(winnable) < len(won) < len(starts) - 10


@pytest.mark.parametrize("rules", STOCKS, ids=str)
def test_a_trial_reaches_the_stock_cards_that_draws_do(rules):
    plays = 0
    for position in (scattered(seed, rules) for seed in range(60)):
        state, style, cards = trial_on_true_cards(position, max_nodes=1)
        stock, (_, _, waste_size, passes_left) = state.board[2], state
        reach = trials._within_reach(stock, waste_size, passes_left, style, cards)
        assert reach == waste_tops(position)
        for move in position.legal_moves:
            if move.card in position.waste:
                rest = stock ^ BIT[move.card]
                reach = trials._within_reach(rest, waste_size - 1, passes_left, style, cards)
                assert reach == waste_tops(position.after(move))
                plays += 1
    assert plays > 5


def test_guesses_are_even():
    cards = racing.cards_for(racing.style_for(Rules(), 1), [], [], [1, 2, 4])
    guesses = []
    for trial in range(3000):
        trials._shuffle(cards, trials._scrambled(trial))
        guesses.append(tuple(cards.guess))
    assert all(sorted(guess) == [1, 2, 4] for guess in guesses)
    assert [420 < guesses.count(guess) < 580 for guess in set(guesses)] == [True] * 6


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules(1), Rules(3), Rules(3, passes=3)], ids=str)
def test_it_plays_the_same_compiled_or_not(rules):
    def game():
        forget_decisions()
        return follow(partial(planner, samples=16), Position.deal(2, rules))[1]

    compiled, plain = compiled_and_plain(racing.MACHINE_CODE, game)
    assert compiled == plain


@pytest.mark.parametrize("samples", [0, -1, 1.5, True, "many", None])
def test_samples_is_a_whole_number(samples):
    with pytest.raises(ValueError, match="samples must be a whole number from 1"):
        planner(View(Position.deal(1)), samples=samples)
