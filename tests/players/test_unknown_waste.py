"""The players, given a view in which only the top of the waste is known."""

import re
from dataclasses import replace

import pytest

from klondike_widget import Game, Rules
from klondike_widget.engine import DRAW
from klondike_widget.players import View, best, greedy, hint, planner, random
from klondike_widget.players.hints import hint_for
from klondike_widget.players.view import can_draw_unseen


def with_waste_hidden(position):
    def hide(match):
        *covered, top = match[1].split()
        return "Waste: " + "? " * len(covered) + top

    return View.parse(re.sub("Waste: (.+)", hide, str(View(position))))


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(3), Rules(3, 2), Rules(build="any suit")], ids=str
)
@pytest.mark.slow
def test_each_player_gives_a_legal_move_and_none_resigns(rules):
    game, hidden = Game(2, rules), 0
    while game.move_count < 45 and (move := game.hint(greedy)):
        view = with_waste_hidden(game.position)
        hidden += None in view.waste
        for choice in greedy(view), random(view), planner(view, samples=2), hint(view).move:
            if can_draw_unseen(view) or None not in view.waste:
                assert choice in view.legal_moves, view
                assert hint_for(view, [choice]).reason
            else:  # in the last pass, the covered cards may be out of reach for good
                assert choice is None or choice in view.legal_moves
        game.play(move)
    assert hidden > 10


def test_a_player_with_no_other_move_turns_the_waste_over_to_see_it():
    game = Game(4, Rules(3))
    while move := game.hint(greedy):
        game.play(move)
    while game.position.stock:
        game.play(DRAW)
    assert greedy(View(game.position)) is None
    view = with_waste_hidden(game.position)
    assert greedy(view) is planner(view, samples=2) is best(view) is DRAW
    assert greedy(with_waste_hidden(replace(game.position, rules=Rules(3, 1)))) is None
