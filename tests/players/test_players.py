"""What holds for every player that is shipped."""

from functools import partial

import pytest

from klondike_widget import Game, Position
from klondike_widget.players import View, greedy, planner, planning, random
from tests.players.layouts import EVERY_KIND_OF_RULES, follow, rearranged, scattered

PLAYERS = {"random": random, "greedy": greedy, "planner": partial(planner, samples=1)}
every_player = pytest.mark.parametrize("player", PLAYERS.values(), ids=PLAYERS)


@every_player
@pytest.mark.parametrize("rules", EVERY_KIND_OF_RULES[::2], ids=str)
def test_rearranging_hidden_cards_changes_no_decision(player, rules):
    positions, moves = follow(player, Position.deal(2, rules))
    assert len(moves) > 10
    assert rearranged(positions[0], 0) != positions[0]
    planning._best_step.cache_clear()  # or the planner would only repeat itself
    planning._wins.cache_clear()
    for seed, (position, move) in enumerate(reversed(list(zip(positions, moves, strict=False)))):
        assert player(View(rearranged(position, seed))) == move


@every_player
@pytest.mark.parametrize("rules", EVERY_KIND_OF_RULES, ids=str)
def test_games_are_legal_and_end_from_any_position(player, rules):
    ends = [follow(player, scattered(seed, rules, range(3, 11)))[0][-1] for seed in range(8)]
    assert any(end.is_won for end in ends)


@every_player
def test_a_player_says_what_it_needs(player):
    for wrong in Position.deal(1), Game(1):
        with pytest.raises(TypeError, match=r"View\(position\)"):
            player(wrong)
