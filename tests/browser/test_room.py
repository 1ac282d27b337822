"""The board on a laptop and a phone: how it uses the room, and what it keeps in view."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from klondike_widget import Position, Rules
from tests.browser.board import BoardOnPage
from tests.positions import ONE_FROM_WINNING, TALLEST
from tests.waiting import wait_until

UPRIGHT, SIDEWAYS = {"width": 360, "height": 640}, {"width": 780, "height": 340}

SCROLL_TO = """(root, top) => {
  const pane = root.closest(".jp-WindowedPanel-outer");
  pane.scrollTop += root.getBoundingClientRect().top - pane.getBoundingClientRect().top - top;
}"""

SMALLEST_TEXT = """root => Math.min(...[...root.querySelectorAll(":not(svg *, .kw-spoken *)")]
  .filter(node => node.checkVisibility() && [...node.childNodes].some(n => n.data?.trim()))
  .map(node => parseFloat(getComputedStyle(node).fontSize)))"""


@pytest.fixture
def no_file_list(lab):
    lab.page.evaluate("jupyterapp.shell.collapseLeft()")
    yield
    lab.page.evaluate("jupyterapp.shell.expandLeft()")


def card_width(board):
    return board.pile("stock").bounding_box()["width"]


def fill_the_screen(board):
    board.press("Full screen")
    expect(board.root).to_have_css("height", f"{board.page.viewport_size['height']}px")
    board.settle()


def test_messages_and_the_coach_are_in_view_whenever_the_cards_are(lab):
    lab.run_cell(1, "print('room to scroll\\n' * 40)")
    board = lab.show("Klondike(1, coach=True)", setup="print('room to scroll\\n' * 20)")
    board.tap("QH")
    expect(board.toast).to_contain_text("nowhere to go")
    for top in (300, 90, 0, -120):
        board.root.evaluate(SCROLL_TO, top)
        assert board.root.bounding_box()["y"] == pytest.approx(91 + top, abs=2)
        expect(board.card("AS")).to_be_in_viewport()
        expect(board.toast).to_be_in_viewport(ratio=1)
        expect(board.root.locator(".kw-badge")).to_be_in_viewport(ratio=1)


def test_on_a_laptop_the_cards_span_the_board(lab):
    board = lab.show("Klondike(1)")
    root = board.root.bounding_box()
    left, right = (board.pile(name).bounding_box()["x"] for name in ("stock", "foundation-S"))
    assert card_width(board) >= 84
    assert right + card_width(board) - left > 0.95 * root["width"]
    expect(board.root).to_be_in_viewport(ratio=0.99)


def test_full_screen_plays_with_larger_cards_and_comes_back(lab, either_hand):
    board = lab.show("Klondike(1)")
    usual = board.root.bounding_box()["height"]
    fill_the_screen(board)
    assert card_width(board) >= 118
    board.tap("AS")
    board.expect(Position.deal(1).after("AS>F"), 1)
    board.press("Full screen")
    expect(board.root).to_have_css("height", f"{usual:.0f}px")
    expect(board.root).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(("screen", "least_card"), [(UPRIGHT, 48), (SIDEWAYS, 60)])
def test_a_phone_shows_everything_at_a_size_that_can_be_read(lab, no_file_list, screen, least_card):
    board = lab.show(f"Klondike({TALLEST!r})")
    lab.page.set_viewport_size(screen)
    board.by_touch = True
    fill_the_screen(board)
    board.expect(TALLEST, 0)
    assert card_width(board) >= least_card
    lowest, table = (n.bounding_box() for n in (board.card("AS"), board.root.locator(".kw-table")))
    assert lowest["y"] + lowest["height"] <= table["y"] + table["height"]

    lab.run("board.deal = 8888888; board.passes = 3")
    expect(board.root.locator(".kw-rules")).to_be_visible()
    board.settle()
    board.tap("stock")
    board.expect(Position.deal(8888888, Rules(passes=3)).after("draw"), 1)
    assert board.deal.evaluate("field => field.scrollWidth <= field.clientWidth")
    assert board.root.evaluate(SMALLEST_TEXT) >= 11
    for control in board.root.locator(":is(button, input):visible").all():
        expect(control).to_be_in_viewport(ratio=1)

    lab.run(f"board.position = {ONE_FROM_WINNING!r}; board.play('KH>F')")
    expect(board.button("Copy result")).to_be_in_viewport(ratio=1)


def test_in_the_notebook_a_phone_on_its_side_sees_the_whole_board(lab, no_file_list):
    board = lab.show(f"Klondike({TALLEST!r})")
    lab.page.set_viewport_size(SIDEWAYS)
    expect(board.root).to_have_attribute("data-rail", "")
    board.root.evaluate(SCROLL_TO, 0)
    board.expect(TALLEST, 0)
    for part in [board.card("AS"), *board.root.locator(":is(button, input):visible").all()]:
        expect(part).to_be_in_viewport(ratio=1)
    board.by_touch = True
    board.tap("AS")
    board.expect(TALLEST.after("AS>F"), 1)


def test_run_all_on_play_ipynb_ends_with_the_players_board_on_the_screen(lab, server):
    page = lab.page
    shutil.copy(Path(__file__).parents[2] / "notebooks/play.ipynb", server.folder)
    open_it = "jupyterapp.commands.execute('docmanager:open', { path: 'play.ipynb' })"
    panel = page.evaluate_handle(open_it)
    try:
        lab.wait_for_kernel()
        lab.command("notebook:run-all-cells")
        expect(page.locator(".klondike")).to_be_in_viewport(ratio=0.95)
        BoardOnPage(page.locator(".klondike")).tap("stock")
        wait_until((server.folder / "play.klondike").exists, "the autosave")
    finally:
        panel.evaluate("panel => panel.sessionContext.shutdown().then(() => panel.dispose())")
