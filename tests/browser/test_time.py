"""The clock and the day, with the page's time under the test's control."""

import datetime
import re

import pytest
from playwright.sync_api import expect

from klondike_widget import Game, daily_deal
from tests.browser.test_help import NOTHING_HIDDEN
from tests.browser.window import HOST, Window


@pytest.fixture
def clock(page):
    page.clock.install(time=datetime.datetime(2027, 1, 1, 12))
    return page.clock


def test_a_win_has_one_time_which_stands_while_it_is_looked_through(page, clock):
    board = Window(page, Game(NOTHING_HIDDEN))
    board.tap("stock")
    board.settle()
    clock.fast_forward(49_000)
    board.press("Finish")
    expect(board.win).to_be_visible()
    seconds = int(board.session.records.finished[0].seconds)
    time = f"{seconds // 60}:{seconds % 60:02}"
    board.press("Close", within=board.win)
    board.press("Undo")
    board.settle()
    clock.fast_forward(20_000)
    board.press("Redo")
    expect(board.win.locator("[data-figure=time] b")).to_have_text(time)
    expect(board.figure("time")).to_have_text(time)
    expect(board.win).to_contain_text("No undo, hints or coach")
    assert seconds >= 49


def test_a_new_board_for_the_same_game_has_the_time_that_python_never_heard(page, clock):
    board = Window(page, Game(1))
    board.tap("stock")
    board.settle()
    saved = board.state
    clock.fast_forward(20_000)
    expect(board.figure("time")).to_contain_text(re.compile(r"0:[2-5]"))
    page.reload()
    page.evaluate(HOST, [saved, board.session.options.choices])
    minutes, seconds = map(int, board.figure("time").inner_text().split(":"))
    assert saved["seconds"] < 20 <= 60 * minutes + seconds


def test_at_midnight_todays_deal_becomes_yesterdays(page, clock):
    board = Window(page, Game(daily_deal(datetime.date(2027, 1, 1))))
    caption = board.root.locator(".kw-deal")
    expect(caption).to_have_text("Today’s deal")
    clock.fast_forward("24:00:00")
    expect(caption).to_have_text("Deal of 1 Jan")
