from itertools import pairwise
from random import Random
from unittest.mock import patch

import pytest

from klondike_widget import Card, Game, Position, Rules
from klondike_widget.bitboards.cards import BIT
from klondike_widget.players import View
from klondike_widget.players.baselines import is_stuck
from klondike_widget.players.judge import player, search
from klondike_widget.players.judge.chance import chance_in_slices, read
from klondike_widget.players.judge.player import Effort, judged_move
from klondike_widget.players.judge.search import Breadth
from klondike_widget.players.judge.steps import state_after, state_of
from klondike_widget.slices import finish
from tests.players.layouts import (
    can_progress,
    follow,
    forget_decisions,
    rearranged,
    scattered,
    written,
)

in_both_draws = pytest.mark.parametrize("rules", [Rules(1), Rules(3)], ids=["draw 1", "draw 3"])


def judge(view):
    return finish(judged_move(view))


@pytest.fixture
def own_decisions():
    """A test that rigs the network must neither meet nor leave a cached decision."""
    forget_decisions()
    yield
    forget_decisions()


def with_effort(effort):
    return patch.dict(player.EFFORTS, {1: effort, 3: effort})


@in_both_draws
@pytest.mark.usefixtures("own_decisions")
@pytest.mark.slow
def test_its_games_end_and_only_when_nothing_helps(rules):
    with with_effort(Effort(Breadth(30, 9.0), 2, Breadth(2))):  # test_hints.py has the full effort
        ends = [follow(judge, scattered(seed, rules, range(6, 10)))[0][-1] for seed in range(20)]
    assert {end.is_won for end in ends} == {True, False}
    for end in ends:
        assert not can_progress(end, most=2000), end
        assert finish(is_stuck(View(end))) != end.is_won


@in_both_draws
@pytest.mark.usefixtures("own_decisions")
@pytest.mark.slow
def test_its_games_end_whatever_the_network_thinks(rules, monkeypatch):
    monkeypatch.setattr(search, "estimate", lambda _, __, state: Random(hash(state)).random())
    monkeypatch.setattr(search, "_CLOSE", 1)
    with with_effort(Effort(Breadth(3), 3, Breadth(2))):
        for seed in range(40):
            end = follow(judge, scattered(seed, rules, range(2, 7)))[0][-1]
            assert end.is_won or finish(is_stuck(View(end))), end


@in_both_draws
@pytest.mark.slow
def test_it_does_not_peek(rules):
    game = Game(2, rules)
    while game.move_count < 30:
        game.play(judge(View(game)))
    forget_decisions()
    for seed, (position, move) in enumerate(zip(game.positions, game.history, strict=False)):
        assert judge(View(rearranged(position, seed))) == move


def test_cards_are_taken_back_to_turn_one_up():
    moves = follow(judge, written("Foundations: 6S 5D\n1: ... 4C\n2: 7H"))[1]
    assert " ".join(map(str, moves)).startswith("6S>2 5D>2 4C>2")


# Either red 7 can have the 8♠.
TWO_PLANS = """
    Foundations: 5C 5D 5H 5S
    1: ... 7H
    2: <6D> 7D
    3: 8S
"""


@pytest.mark.usefixtures("own_decisions")
@pytest.mark.parametrize("winner", ["7H", "7D"])
def test_the_look_ahead_overrules_the_networks_first_estimate(winner, monkeypatch):
    def only_the_winner_wins(_, end):
        yield
        return float(not end.board[0] & base)

    view, base = View(written(TWO_PLANS)), BIT[Card.parse(winner)]
    monkeypatch.setattr(search, "estimate", lambda _, __, s: 0.51 if s.board[0] & base else 0.5)
    monkeypatch.setattr(player, "chance_ahead", only_the_winner_wins)
    with with_effort(Effort(Breadth(20), 1, Breadth(1))):
        assert str(judge(view).card) != winner
    forget_decisions()
    with with_effort(Effort(Breadth(20), 3, Breadth(1))):
        assert str(judge(view).card) == winner


@pytest.mark.usefixtures("own_decisions")
def test_it_pauses_after_a_few_estimates(monkeypatch):
    asked = []
    monkeypatch.setattr(search, "estimate", lambda *_: asked.append(1) or 0.5)
    at_pauses = [0, *(len(asked) for _ in judged_move(View(written(TWO_PLANS)))), len(asked)]
    assert len(asked) > 10
    assert max(later - earlier for earlier, later in pairwise(at_pauses)) < 5


def test_the_look_ahead_is_the_mean_over_the_views_that_can_follow():
    view = View(Position.deal(7, Rules(3)))
    layout, start = read(view)
    end = state_after(layout, state_of(layout, *start), BIT[Card.parse("QD")])
    breadth = player.EFFORTS[3].breadth_ahead
    chances = [p * finish(chance_in_slices(after, breadth)) for after, p in view.outcomes("QD>7")]
    assert finish(player.chance_ahead(layout, end)) == pytest.approx(sum(chances))
