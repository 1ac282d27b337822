"""The players, given a view in which only the top of the waste is known."""

import re
from dataclasses import replace

import pytest

from klondike_widget import Game, Rules
from klondike_widget.engine import DRAW
from klondike_widget.players import View, greedy, planner, random
from klondike_widget.players.advice import reason


def with_waste_hidden(position):
    def hide(match):
        *covered, top = match[1].split()
        return "Waste: " + "? " * len(covered) + top

    return View.parse(re.sub("Waste: (.+)", hide, str(View(position))))


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(3), Rules(3, 2), Rules(build="any suit")], ids=str
)
def test_each_player_gives_a_legal_move(rules):
    game = Game(2, rules)
    while game.move_count < 45 and (move := game.hint()):
        game.play(move)
        view = with_waste_hidden(game.position)
        for choice in greedy(view), random(view), planner(view, samples=2):
            assert choice is None or (choice in view.legal_moves and reason(view, choice))


def test_a_player_with_no_other_move_turns_the_waste_over_to_see_it():
    game = Game(4, Rules(3))
    while move := game.hint():
        game.play(move)
    while game.position.stock:
        game.play(DRAW)
    assert greedy(View(game.position)) is None
    view = with_waste_hidden(game.position)
    assert greedy(view) is planner(view, samples=2) is DRAW
    assert greedy(with_waste_hidden(replace(game.position, rules=Rules(3, 1)))) is None
