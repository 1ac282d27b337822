"""What holds for every player that is shipped."""

from functools import partial

import pytest

from klondike_widget import Position
from klondike_widget.players import View, baselines, greedy, planner, random
from tests.players.layouts import (
    EVERY_KIND_OF_RULES,
    OTHER_RULES,
    follow,
    forget_decisions,
    rearranged,
    scattered,
    written,
)

PLAYERS = {"random": random, "greedy": greedy, "planner": partial(planner, samples=50)}
every_player = pytest.mark.parametrize("player", PLAYERS.values(), ids=PLAYERS)


@every_player
@pytest.mark.parametrize("rules", EVERY_KIND_OF_RULES[::2], ids=str)
@pytest.mark.slow
def test_rearranging_hidden_cards_changes_no_decision(player, rules):
    positions, moves = follow(player, Position.deal(2, rules))
    assert len(moves) > 10
    assert rearranged(positions[0], 0) != positions[0]
    forget_decisions()
    for seed, (position, move) in enumerate(reversed(list(zip(positions, moves, strict=False)))):
        assert player(View(rearranged(position, seed))) == move


@every_player
@pytest.mark.parametrize("rules", EVERY_KIND_OF_RULES, ids=str)
def test_games_are_legal_and_end_from_any_position(player, rules):
    ends = [follow(player, scattered(seed, rules, range(3, 11)))[0][-1] for seed in range(8)]
    assert any(end.is_won for end in ends)


@every_player
@pytest.mark.parametrize("rules", OTHER_RULES.values(), ids=OTHER_RULES)
def test_games_are_legal_and_end_under_other_rules(player, rules, monkeypatch):
    monkeypatch.setattr(baselines, "_MOST_ARRANGEMENTS", 200)  # one search of 3,000 takes seconds
    games = [follow(player, scattered(seed, rules, range(7, 11))) for seed in range(8)]
    assert sum(len(moves) for _, moves in games) > 10


@every_player
@pytest.mark.parametrize("stock", ["? ? ?", "9D ? ?", "? ? AS"])
def test_a_stock_that_is_partly_unknown_is_drawn_from(player, stock):
    text = str(View(written("Stock: 9D 9C AS\n1: ... 5H", "draw 3")))
    view = View.parse(text.replace("9D 9C AS", stock))
    assert None in view.stock
    assert str(player(view)) == "draw"
