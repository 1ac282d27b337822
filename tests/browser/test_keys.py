"""Which keys are the game's and which the notebook's, in JupyterLab."""

import pytest
from playwright.sync_api import expect

from klondike_widget import Position
from tests.browser.hands import Finger, Mouse
from tests.positions import laid_out

START = Position.deal(1)
CELLS = """jupyterapp.shell.currentWidget.content.widgets.map(
  ({ model }) => [model.id, model.type, model.sharedModel.source, model.executionCount])"""


def press(board, keys):
    for key in keys.split():
        board.page.keyboard.press(key)
    board.settle()


def centre(node):
    box = node.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_escape_never_hands_the_next_draws_to_the_notebook(lab):
    board = lab.show("Klondike(1)")
    cells = lab.page.evaluate(CELLS)
    board.tap("stock")
    press(board, "1 Enter 3 Enter Escape Escape d d")  # a refused drop has put the card down
    expect(board.figure("moves")).to_have_text("3")
    board.deal.click()
    press(board, "7 Escape d d")
    expect(board.figure("moves")).to_have_text("5")
    press(board, "Control+Enter Alt+Enter Control+Shift+ArrowDown Control+x Control+Shift+Minus")
    assert (lab.page.evaluate(CELLS), board.deal.input_value()) == (cells, "1")


def test_a_fingers_drag_gives_the_board_the_keys(lab):
    board = lab.show("Klondike(1)")
    lab.page.locator(".jp-Cell").first.focus()
    Finger(lab.page).stroke(board.point("AS"), board.point("foundation-S"))
    press(board, "d d")
    board.expect(START.after("AS>F").after("draw").after("draw"), 3)


@pytest.mark.parametrize("hand", [Mouse, Finger])
def test_after_a_press_on_a_control_space_plays(lab, hand):
    board, hand = lab.show("Klondike(1)"), hand(lab.page)
    hand.stroke(centre(board.button("New game")))
    expect(board.deal).not_to_have_value("1")
    deal = board.deal.input_value()
    press(board, "Space")
    board.expect(Position.deal(deal).after("draw"), 1)
    coach = board.root.get_by_role("switch", name="Coach")
    hand.stroke(centre(coach))
    expect(coach).to_be_checked()
    press(board, "Space d")
    expect(board.figure("moves")).to_have_text("3")
    assert lab.value("[board.coach, str(board.deal)]") == [True, deal]


def test_a_control_that_was_reached_by_tab_keeps_its_keys(kernel):
    board = kernel.show("Klondike(1)")
    board.button("Undo").focus()
    press(board, "d d d Space Enter")
    board.expect(START.after("draw"), 1)


def test_harmless_shortcuts_reach_jupyter(lab):
    board = lab.show("Klondike(1)")
    board.tap("stock")
    lab.page.keyboard.press("Control+Shift+C")
    expect(lab.page.locator(".jp-ModalCommandPalette")).to_be_visible()
    lab.page.keyboard.press("Escape")


@pytest.mark.parametrize("height", [657, 1000], ids=["piles beside", "piles above"])
@pytest.mark.parametrize("left_handed", [False, True])
def test_arrows_reach_every_pile(kernel, height, left_handed):
    kernel.page.set_viewport_size({"width": 1366, "height": height})
    board = kernel.show(f"Klondike({laid_out()!r}, left_handed={left_handed})")
    board.root.focus()
    reached = set()
    for steps in range(10):  # so far along the top, and then down
        for keys in "s" + " ArrowRight" * steps, "ArrowDown":
            press(board, keys)
            reached |= board.marked("data-cursor")
    for column in "1234567":
        press(board, "1" + " ArrowRight" * (int(column) - 1))
        assert board.marked("data-cursor") == {column}
        reached.add(column)
    assert reached == board.marked("data-pile")
