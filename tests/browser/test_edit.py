"""Edit, on the cards: by mouse, by finger, by keyboard and through a screen reader."""

import pytest
from playwright.sync_api import expect

from klondike_widget import Game, Position, Rules
from tests.browser.hands import Finger, Mouse
from tests.browser.window import LAPTOP, SIDEWAYS, UPRIGHT, Window

START = Position.deal(1, Rules(3)).after("draw")

# Whether the middle of each card's rank is on top, and on the screen.
RANKS_SHOW = """all => all.filter(card => {
  const { x, y, width } = card.getBoundingClientRect();
  return document.elementFromPoint(x + 0.15 * width, y + 0.15 * width) === card;
}).length"""


def editing(page, size=LAPTOP):
    board = Window(page, Game(START), size)
    board.press("Options")
    board.press("Edit the layout")
    board.settle()
    return board


def plus_of(board, pile):
    box = board.pile(pile).get_by_text("+").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def press(board, keys):
    for key in keys.split():
        board.page.keyboard.press(key)
        board.settle()


@pytest.mark.parametrize(
    ("hand", "size"), [(Finger, UPRIGHT), (Finger, SIDEWAYS), (Mouse, LAPTOP)], ids=str
)
def test_any_card_can_be_seen_swapped_moved_and_turned(page, hand, size):
    board, hand = editing(page, size), hand(page)
    assert board.root.locator("[data-card]").evaluate_all(RANKS_SHOW) == 52
    assert board.marked("data-down") == {str(c) for each in START.columns for c in each.face_down}

    def stroke(card, *path):
        hand.stroke(board.point(card), *path)
        board.settle()

    stroke("10D", board.point("KD"))  # from deep in the stock to a face-down card
    assert board.session.position == START.swapped("10D", "KD")
    stroke("AC", plus_of(board, "stock"))  # from under the waste's top
    assert str(board.session.position.stock[0]) == "AC"
    stroke("AS", board.point("foundation-C"))
    stroke("JH", plus_of(board, "waste"))
    stroke("9S", plus_of(board, "1"))
    expect(board.button("Play from here")).to_have_attribute("aria-disabled", "true")
    piles = board.state["piles"]
    assert (piles["foundation-S"], piles["waste"][-1], piles["1"]) == (["AS"], "JH", ["QH", "9S"])
    stroke("QH")
    assert "QH" in board.marked("data-down")

    asked, (x, y) = len(board.intents), board.point("KC")
    stroke("KC", (x + 60, y + 40), (x, y))
    assert len(board.intents) == asked, "a card that is put back stays"


def test_a_drag_shows_what_it_would_be_dropped_on(page):
    board = editing(page)
    for point, target in (board.point("KD"), "KD"), (plus_of(board, "3"), "3"):
        board.hold_over("10D", point)
        expect(board.root.locator("[data-over]")).to_have_count(1)
        assert board.marked("data-over") == {target}
        page.keyboard.press("Escape")
        page.mouse.up()
    assert board.state["editing"]
    assert board.session.position == START


@pytest.mark.parametrize("size", [UPRIGHT, LAPTOP], ids=str)
def test_the_keyboard_edits_and_a_screen_reader_hears_it(page, size):
    board = editing(page, size)
    spoken, focused = board.root.get_by_role("log"), board.root.locator(":focus")
    press(board, "s ArrowDown ArrowDown")
    expect(focused).to_have_attribute("aria-label", "10 of diamonds, stock, card 3 to be drawn")
    press(board, "Enter 2 ArrowUp")
    expect(spoken).to_contain_text("Drop it on a card to swap them")
    expect(focused).to_have_attribute(
        "aria-label", "7 of hearts, column 2, face down, under 1 card"
    )
    press(board, "Enter")
    expect(spoken).to_contain_text("Swapped 7 of hearts and 10 of diamonds.")
    assert board.session.position == START.swapped("10D", "7H")
    assert board.marked("data-cursor") == {"10D"}

    press(board, "Enter w ArrowDown")
    expect(focused).to_have_attribute("aria-label", "Waste: 3 cards")
    press(board, "Enter")
    expect(spoken).to_contain_text("10 of diamonds to waste.")
    press(board, "7 f 3 ArrowUp a")
    expect(spoken).to_contain_text("Ace of spades to spades foundation.")
    expect(spoken).to_contain_text("Column 3 has 1 face down.")


def test_a_screen_readers_clicks_pick_up_and_drop(page):
    board = editing(page)
    for node in board.card("10D"), board.card("KD"), board.card("AS"), board.pile("waste"):
        node.dispatch_event("click")
        board.settle()
    piles = board.state["piles"]
    assert ("10D" in piles["5"], piles["waste"][-1]) == (True, "AS")


def test_an_edited_layout_is_played_with_its_cards_face_down_again(page):
    board = editing(page, UPRIGHT)
    board.drag("10D", "KD")
    board.press("Play from here")
    board.settle()
    board.tap("AS")
    board.expect(START.swapped("10D", "KD").after("AS>F"), 1)
