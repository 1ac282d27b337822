"""New games that can be won, or are of a chosen level."""

import pytest

from klondike_widget import Position, Rules, Verdict, difficulty, solve
from klondike_widget.session.attempt import Options
from klondike_widget.session.games import dealing
from tests.positions import hopeless_deal, winning_line


@pytest.mark.parametrize("draw_count", [1, 3])
def test_new_games_can_be_limited_to_winnable_deals(seat, monkeypatch, draw_count):
    starts = ((n, Position.deal(n, Rules(draw_count))) for n in range(1, 2000))
    lost = next(n for n, p in starts if solve(p, max_nodes=1).verdict is Verdict.UNWINNABLE)
    monkeypatch.setattr(dealing, "random_deal", iter([lost, 2]).__next__)
    player = seat(3, Rules(draw_count), winnable=True)
    player.send("new")
    assert (player.state["isDealing"], player.settle()["deal"]) == (True, "2")


def test_new_games_can_be_limited_to_a_level_which_a_win_shows(seat, monkeypatch):
    levels = {deal: difficulty(Position.deal(deal)).level for deal in range(1, 7)}
    wanted = next(deal for deal in levels if levels[deal] in ("easy", "medium") and deal > 1)
    others = [deal for deal in levels if levels[deal] != levels[wanted]]
    monkeypatch.setattr(dealing, "random_deal", iter([*others[:2], wanted]).__next__)
    monkeypatch.setattr(dealing, "_QUICK_NODES", 100_000)
    player = seat(9, winnable=True, level=levels[wanted])
    player.send("new")
    assert (player.settle()["deal"], player.state["level"]) == (str(wanted), None)
    player.play(winning_line(wanted))
    assert player.settle()["level"] == levels[wanted]


def test_a_level_asks_for_winnable_games_and_goes_when_they_are_turned_off(seat):
    player = seat(1)
    player.send("option", name="level", value="hard")
    options = player.session.options
    assert (options.winnable, options.level) == (True, "hard")
    assert options.with_choice("level", None).winnable
    for choices in ({"winnable": False}, {"winnable": False, "level": "easy"}):
        assert options.with_choices(choices) == Options()


def test_the_search_for_a_winnable_deal_gives_up_with_a_message(seat, monkeypatch):
    monkeypatch.setattr(dealing, "_MOST_DEALS", 5)
    player = seat(1, Rules(24, 1, build=lambda card, under: False), winnable=True)
    player.send("new")
    assert player.settle()["deal"] == "1"
    assert player.notice.startswith("No winnable deal turned up in 5 tries")


def test_a_change_of_rules_that_loses_a_winnable_deal_is_told(seat):
    player = seat(hopeless_deal(), winnable=True)
    player.send("rules", draw="3")
    player.settle()
    assert player.notice == "This deal cannot be won under these rules."
    player.press_notice()
    player.settle()
    assert solve(player.game).verdict is Verdict.WINNABLE
