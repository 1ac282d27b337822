"""Cards go where they are meant to, by mouse and by finger."""

import pytest
from playwright.sync_api import expect

from klondike_widget import Game, Position, Rules
from tests.browser.hands import Finger, Mouse
from tests.browser.window import Window
from tests.positions import laid_out

# The 9♦ in column 7 can go to column 2 alone.
NINE_TO_PLAY = Position.deal(1).after("AS>F").after("AH>F").after("JS>1")
NEIGHBOURS = laid_out("9H", "<2C> 8S", "9D", "8C", waste="3C 2S 7D", rules=Rules(3))
# The 3♥ can go up, but the game is lost unless it goes to the 4♠ and takes the 2♠.
NEEDED_BELOW = laid_out(
    "<3D> <AS> 2S", "4S", waste="3H", up="2H 2D KC", rules=Rules(take_back=False)
)
SHAPES = {"laptop": {"width": 1366, "height": 657}, "phone": {"width": 390, "height": 780}}
by_each_hand = pytest.mark.parametrize("hand", [Mouse, Finger])


def show(notebook, position, shape="laptop"):
    notebook.page.set_viewport_size(SHAPES[shape])
    board = notebook.show(f"Klondike({position!r})")
    board.root.evaluate("root => root.scrollIntoView({block: 'start'})")
    return board, board.pile("stock").bounding_box()["width"]


def shifted(point, across, down=0):
    return point[0] + across, point[1] + down


@pytest.mark.parametrize("shape", SHAPES)
@by_each_hand
def test_a_clear_aim_is_never_overruled_but_a_near_miss_is_forgiven(kernel, hand, shape):
    hand = hand(kernel.page)
    board, width = show(kernel, NINE_TO_PLAY, shape)
    nine, wrong = board.point("9D"), board.point("3")
    hand.stroke(nine, shifted(wrong, -0.3 * width, 20))
    expect(board.toast).to_contain_text("9♦ needs a black 10, and column 3 ends in")
    board.expect(NINE_TO_PLAY, 0)

    table = board.root.locator(".kw-table").bounding_box()
    hand.stroke(nine, (board.point("2")[0], table["y"] + table["height"] + 12))
    expect(board.toast).to_contain_text("A card goes to a column or a foundation.")
    board.expect(NINE_TO_PLAY, 0)

    hand.stroke(nine, shifted(wrong, -0.45 * width, 20))
    board.expect(NINE_TO_PLAY.after("9D>2"), 1)


@pytest.mark.parametrize("shape", SHAPES)
@by_each_hand
def test_a_card_that_is_put_back_stays_whatever_it_touches(kernel, hand, shape):
    hand = hand(kernel.page)
    board, width = show(kernel, NEIGHBOURS, shape)
    for card, across, down in ("8S", 0.42, 0), ("8S", -0.42, 0.2), ("8S", 0, 0), ("7D", 0.4, 0.4):
        start = board.point(card)
        hand.stroke(start, shifted(start, 0, width), shifted(start, across * width, down * width))
        board.expect(NEIGHBOURS, 0)
        expect(board.root).not_to_contain_text("A card goes to")


@by_each_hand
def test_a_tap_that_slips_is_a_tap(kernel, hand):
    hand = hand(kernel.page)
    board, _ = show(kernel, start := Position.deal(1))
    for target, across, down in ("AS", 1, 0), ("stock", 0, -1), ("AH", 0, 1):
        point = board.point(target)
        hand.stroke(point, shifted(point, across * hand.slip, down * hand.slip))
        board.settle()
    board.expect(start.after("AS>F").after("draw").after("AH>F"), 3)


@by_each_hand
def test_a_tap_on_the_hinted_card_plays_the_hint(kernel, hand):
    hand = hand(kernel.page)
    board, _ = show(kernel, NEEDED_BELOW)
    hand.stroke(board.point("3H"))
    board.expect(NEEDED_BELOW.after("3H>F"), 1)
    board.button("Undo").click()
    board.button("Hint").click()
    expect(board.root.locator("[data-hint]")).to_have_count(2)
    assert board.marked("data-hint") == {"3H", "4S"}
    hand.stroke(shifted(board.point("3H"), 0, 40))  # not where it would make a double tap
    board.expect(NEEDED_BELOW.after("3H>2"), 1)


def test_a_tap_on_reviews_better_card_plays_its_arrow(page):
    board = Window(page, Game(NEEDED_BELOW))
    board.tap("3H")
    board.expect(NEEDED_BELOW.after("3H>F"), 1)
    board.press("Review")
    board.press("Show the move")
    board.expect(NEEDED_BELOW, 0)
    assert board.marked("data-better") == {"3H", "4S"}
    board.tap("3H")
    board.expect(NEEDED_BELOW.after("3H>2"), 1)


@by_each_hand
def test_no_press_on_the_board_opens_jupyters_menu(lab, hand):
    hand = hand(lab.page)
    board, _ = show(lab, start := Position.deal(1))
    menu = lab.page.locator(".lm-Menu")
    table = board.root.locator(".kw-table").bounding_box()
    felt = table["x"] + table["width"] / 2, table["y"] + table["height"] - 30
    field = board.deal.bounding_box()
    for point in felt, board.point("1"):
        hand.ask_for_menu(point)
        expect(menu).to_have_count(0)
    hand.stroke(shifted((field["x"], field["y"]), 10, 10))
    expect(board.deal).to_be_focused()
    board.deal.click(button="right")
    board.expect(start, 0)
    expect(menu).to_have_count(0)

    Mouse(lab.page).ask_for_menu((table["x"] - 30, table["y"]))  # beside the board it does open
    expect(menu).to_contain_text("Delete Cell")
    lab.page.keyboard.press("Escape")
