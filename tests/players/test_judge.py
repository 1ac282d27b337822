import bz2
import struct
from array import array
from importlib.resources import files
from math import exp
from random import Random
from statistics import fmean

import pytest

from klondike_widget import Position, Rules
from klondike_widget.formats.own.rules import rules_in_words
from klondike_widget.players import View, greedy, win_chance
from klondike_widget.players.judge import chance, network
from klondike_widget.players.judge.features import describe
from klondike_widget.solver import Verdict, solve
from tests.players.layouts import follow, scattered

in_both_draws = pytest.mark.parametrize("rules", [Rules(1), Rules(3)], ids=["draw 1", "draw 3"])


@in_both_draws
def test_a_won_game_is_1_and_one_with_no_useful_move_is_0(rules):
    ends = [follow(greedy, scattered(seed, rules, range(4, 10)))[0][-1] for seed in range(40)]
    assert {end.is_won for end in ends} == {True, False}
    for end in ends:
        assert win_chance(View(end)) == end.is_won, end


@in_both_draws
@pytest.mark.slow
def test_it_is_certain_only_where_the_solver_agrees(rules):
    verdicts = {0: Verdict.UNWINNABLE, 1: Verdict.WINNABLE}
    met = set()
    for seed in range(150):
        position = scattered(seed, rules, range(6, 11))
        said = win_chance(View(position))
        assert 0 <= said <= 1
        if said in verdicts:
            assert solve(position).verdict is verdicts[said], position
            met.add(said)
    assert met == {0, 1}


@in_both_draws
@pytest.mark.slow
def test_games_that_go_on_to_be_won_were_given_better_chances(rules):
    games = [follow(greedy, Position.deal(number, rules))[0] for number in range(1, 41)]
    cases = [(win_chance(View(game[30])), game[-1].is_won) for game in games if len(game) > 30]
    lost, won = (fmean(said for said, is_won in cases if is_won == end) for end in (False, True))
    assert won > lost + 0.1


@pytest.mark.parametrize(
    "rules",
    [
        Rules(2),
        Rules(passes=3),
        Rules(take_back=False),
        Rules(build="any suit"),
        Rules(spaces="any"),
    ],
    ids=str,
)
def test_other_rules_are_refused_by_name(rules):
    with pytest.raises(ValueError, match="only Draw 1 and Draw 3") as error:
        win_chance(View(Position.deal(1, rules)))
    assert str(error.value).endswith(rules_in_words(rules))


def test_an_unseen_stock_is_refused():
    lines = str(View(Position.deal(1))).splitlines()
    text = "\n".join("Stock: ?" if line.startswith("Stock") else line for line in lines)
    with pytest.raises(ValueError, match="order of the stock"):
        win_chance(View.parse(text))


@in_both_draws
def test_every_fact_is_in_range_however_the_cards_lie(rules):
    for seed in range(200):
        facts = []
        describe(facts, *chance.read(View(scattered(seed, rules))))
        for topic, first, *others in facts:
            assert (topic in range(14), first in range(32)) == (True, True)
            assert set(others) <= set(range(8))


def test_packed_rows_add_up_as_plain_ones_do():
    rng = Random(1)

    def row():
        return [rng.randint(-90, 90) for _ in range(network.WIDTH)]

    def leaky(total):
        return max(total, total / network.LEAK)

    dense, by_fact = [row() for _ in range(network.DENSE_ROWS)], {f: row() for f in (0, 7, 1 << 17)}
    units, one = range(network.WIDTH), network.ONE
    summed = [dense[network.FIRST_BIAS], by_fact[0], by_fact[1 << 17], by_fact[1 << 17]]
    first = [leaky(sum(row[i] for row in summed) / one) for i in units]
    second = [
        leaky((dense[network.SECOND_BIAS][j] + sum(first[i] * dense[i][j] for i in units)) / one)
        for j in units
    ]
    logit = sum(second[j] * dense[network.OUTPUT][j] / one for j in units)
    rows = array("h", [weight for row in [*dense, *by_fact.values()] for weight in row])
    read = network.Network(
        bz2.compress(struct.pack("<4I", 3, 0, 7, (1 << 17) - 7) + rows.tobytes())
    )
    assert read.chance([(0, 0), (1, 0), (0, 0, 0, 0, 0, 5), (1, 0)]) == pytest.approx(
        1 / (1 + exp(-logit)), abs=1e-4
    )


def test_the_weights_are_small():
    weights = [
        file for file in files(chance.__package__).iterdir() if file.name.endswith(".weights")
    ]
    assert 0 < sum(len(file.read_bytes()) for file in weights) <= 500_000
