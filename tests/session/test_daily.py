"""The deal of the day, and the calendar."""

import sys
from datetime import date, timedelta

import pytest

from klondike_widget import Game, Position, Rules, Verdict, solve
from klondike_widget.session.games import daily, open_game
from klondike_widget.session.games.daily import daily_deal
from klondike_widget.session.record.autosave import read_autosave, write_autosave
from klondike_widget.session.record.legacy import Legacy
from klondike_widget.session.record.records import Records
from klondike_widget.session.record.statistics import calendar

# The digits after the date, from 1 January 2027 on. These must never change.
PINNED = {
    Rules(1): ["", "1", "", "1", "", "1", "", "", "2", "1"],
    Rules(3): ["", "2", "5", "1", "", "1", "7", "", "3", "4"],
    Rules(3, passes=3): ["1"],
    Rules(1, passes=1): ["6"],
    Rules(2, None, False, "any suit", "any"): ["", "", "", ""],
    Rules(3, build="same suit"): ["20", "9"],
}


def win(player):
    player.play(solve(player.game, max_nodes=100_000).moves)


@pytest.mark.slow
@pytest.mark.parametrize("rules", PINNED, ids=repr)
def test_the_deals_of_the_day_are_pinned_and_can_be_won(rules):
    for index, more in enumerate(PINNED[rules]):
        day = date(2027, 1, 1) + timedelta(index)
        deal = daily_deal(day, rules)
        assert str(deal) == f"{day:%Y%m%d}{more}"
        assert solve(Position.deal(deal, rules), max_nodes=100_000).verdict is Verdict.WINNABLE


def test_a_day_must_be_a_date_and_the_rules_must_allow_a_win(monkeypatch):
    with pytest.raises(TypeError, match=r"datetime\.date"):
        daily_deal("2027-01-05")
    monkeypatch.setattr(daily, "_NUMBERS_A_DAY", 3)
    with pytest.raises(ValueError, match="too hard to have a deal of the day"):
        daily_deal(date(2027, 1, 5), Rules(24, 1, build=lambda card, under: False))


def test_the_days_deal_is_opened_resumed_and_ticked(seat):
    player = seat(1)
    player.send("daily", day="2027-01-02")
    assert player.state["isDealing"]
    assert (player.settle()["day"], player.game.deal) == (
        "2027-01-02",
        daily_deal(date(2027, 1, 2)),
    )
    player.play("draw")
    player.send("new")
    assert player.state["day"] is None
    player.send("daily", day="2027-01-02")
    assert player.settle()["moveCount"] == 1
    player.send("restart")
    player = seat(saved=read_autosave(write_autosave(player.session.saved)))
    assert (player.state["day"], player.state["latestDaysWon"]) == ("2027-01-02", [])
    win(player)
    player = seat(saved=read_autosave(write_autosave(player.session.saved)))
    player.send("calendar", today="2027-01-03")
    assert (player.state["calendar"]["won"], player.state["calendar"]["streak"]) == (
        ["2027-01-02"],
        1,
    )
    player.send("daily", day="2027-02-30")
    assert player.state["notice"]["isRefusal"]


def test_winning_tomorrows_deal_leaves_todays_tick(seat):
    player = seat(1)
    for day in (1, 3):
        player.open(Game(daily_deal(date(2027, 1, day))))
        player.settle(), win(player)
    assert player.state["latestDaysWon"] == ["2027-01-01", "2027-01-03"]


def test_a_long_search_can_be_cancelled_and_pauses_to_ask(seat, monkeypatch):
    player = seat(1, Rules(3, build="same suit"))
    player.send("daily", day="2027-01-02"), player.step()
    player.send("stop")
    assert (player.state["isDealing"], player.settle()["deal"]) == (False, "1")
    with monkeypatch.context() as hurried:
        hurried.setattr(open_game, "MOST_SECONDS", 0)
        player.send("daily", day="2027-01-02")
        assert player.settle()["notice"]["button"] == "Keep looking"
    player.press_notice()
    assert player.settle()["deal"] == "202701029"


def test_other_rules_bring_that_days_deal_for_them(seat):
    player = seat(1)
    player.send("daily", day="2027-01-03"), player.settle()
    player.send("rules", draw="3")
    assert player.settle()["day"] == "2027-01-03"
    assert (
        player.game.deal == daily_deal(date(2027, 1, 3), Rules(3)) != daily_deal(date(2027, 1, 3))
    )


def test_the_days_deal_is_known_by_its_number_and_no_other_is(seat):
    player = seat(daily_deal(date(2027, 1, 2)))
    win(player)  # before the number has been checked
    assert player.settle()["latestDaysWon"] == ["2027-01-02"]
    for other in (20270102, 202701011, 20271301):
        player.open(Game(other))
        assert player.settle()["day"] is None


@pytest.mark.parametrize(("today", "streak", "best"), [(1, 1, 3), (2, 2, 3), (3, 2, 3), (4, 0, 3)])
def test_a_streak_stands_until_a_whole_day_is_missed(today, streak, best):
    days = frozenset(["2027-02-24", "2027-02-25", "2027-02-26", "2027-03-01", "2027-03-02"])
    shown = calendar(Records(legacy=Legacy(days=days)), date(2027, 3, today))
    assert (shown["streak"], shown["bestStreak"]) == (streak, best)
    caught_up = Records(legacy=Legacy(days=days | {"2027-02-27", "2027-02-28"}))
    assert calendar(caught_up, date(2027, 3, today))["streak"] == (streak and streak + 5)


@pytest.mark.parametrize("deal", [1, 68, 20270230, 20271301, 99991231, 10**20 - 1])
def test_opening_and_playing_a_deal_raises_nothing_that_an_interrupt_could_hide_in(seat, deal):
    raised = []

    def trace(frame, event, details):
        if event == "exception" and details[0] not in (StopIteration, GeneratorExit):
            raised.append((frame.f_code.co_name, details[0]))
        return trace

    player, game = seat(2), Game(deal)
    player.play("draw")
    sys.settrace(trace)
    try:
        player.open(game)
        game.play("draw")
        player.play("draw"), player.send("undo")
    finally:
        sys.settrace(None)
    assert raised == []
