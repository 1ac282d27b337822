"""Whatever the board says, the controls and the piles stay where they are."""

import pytest
from playwright.sync_api import expect

from klondike_widget import Game, Rules
from tests.browser.hands import Finger
from tests.browser.window import LAPTOP, SIDEWAYS, UPRIGHT, Window
from tests.positions import TALLEST, laid_out, slip, winning_line

SMALL_PHONE = {"width": 375, "height": 600}
ONE_FROM_STUCK = laid_out("3C", "3D", "3H", "3S", "5C", "<5D> AS", stock="")

# Where each control and pile is, and whether a message lies on it.
PLACES = """root => {
  const said = [...root.querySelectorAll(".kw-message")].map(node => node.getBoundingClientRect());
  const parts = ".kw-bar :is(button, input), .kw-commands > *, .kw-timeline input, [data-pile]";
  return [...root.querySelectorAll(parts)].map(node => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const isCovered = said.some(
      box => box.left < right && box.right > left && box.top < bottom && box.bottom > top);
    return [node.ariaLabel?.split(":")[0], left, right, top, bottom, isCovered];
  });
}"""

BROKEN_WORDS = """root => {
  const [texts, broken] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), []];
  for (let text; (text = texts.nextNode()); ) {
    if (text.parentElement.closest(".kw-spoken")) continue;
    for (const { 0: word, index } of text.data.matchAll(/\\p{L}+/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (range.getClientRects().length > 1) broken.push(word);
    }
  }
  return broken;
}"""


def places(board):
    board.settle()
    return board.root.evaluate(PLACES)


@pytest.mark.parametrize(
    ("screen", "coach"),
    [(SMALL_PHONE, False), (SMALL_PHONE, True), (SIDEWAYS, False), (LAPTOP, True)],
    ids=["upright", "upright with the coach", "sideways", "laptop"],
)
def test_no_message_moves_or_covers_a_control_or_a_pile(page, screen, coach):
    board = Window(page, Game(ONE_FROM_STUCK), screen, coach=coach)
    before = places(board)
    assert not any(is_covered for *_, is_covered in before)
    for act, words in [
        (lambda: board.drag("3C", "2"), "needs a red 4"),
        (lambda: board.press("Hint"), "A♠"),
        (lambda: board.tap("AS"), "No useful moves left"),
        (lambda: board.tap("3C"), "nowhere to go"),  # which makes two messages
    ]:
        act()
        expect(board.toast).to_contain_text(words)
        assert places(board) == before, words
        expect(board.toast).to_be_in_viewport(ratio=1)
        assert board.root.evaluate(BROKEN_WORDS) == []


@pytest.mark.parametrize("screen", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_the_tallest_column_closes_up_to_keep_clear_of_a_message(page, screen):
    board = Window(page, Game(TALLEST), screen)
    table = board.root.locator(".kw-table")
    before = table.bounding_box()
    board.press("Hint")
    expect(board.toast).to_be_in_viewport(ratio=1)
    board.expect(TALLEST, 0)
    said, lowest = board.toast.bounding_box(), board.card("AS").bounding_box()
    assert table.bounding_box() == before
    assert said["y"] >= lowest["y"] + lowest["height"]


@pytest.mark.parametrize("screen", [SMALL_PHONE, LAPTOP], ids=["upright", "laptop"])
def test_a_review_moves_no_control_and_shrinks_the_cards_only_where_it_must(page, screen):
    deal, sound, blunder = slip()
    game = Game(deal, Rules(3))
    game.play(sound, blunder, "draw")
    board = Window(page, game, screen)
    before = places(board)
    board.press("Review")
    expect(board.root.locator(".kw-graph svg")).to_be_visible()
    after = places(board)
    moved = {now[0] for now in after if now not in before}
    assert {"Stock", "Timeline", "Undo", "Options"} & moved == (
        {"Stock"} if screen is SMALL_PHONE else set()
    )
    assert not any(is_covered for *_, is_covered in after)
    assert board.root.evaluate(BROKEN_WORDS) == []


@pytest.mark.parametrize("screen", [SMALL_PHONE, LAPTOP], ids=["by finger", "by mouse"])
def test_the_timeline_is_dragged_through_a_whole_win_and_back(page, screen):
    game = Game(2)
    game.play(line := winning_line(2))
    won = game.position
    board = Window(page, game, screen)
    board.press("Close", within=board.win)
    timeline = board.root.get_by_role("slider", name="Timeline")
    box, finger, said = timeline.bounding_box(), Finger(page), set()

    def point(move):
        return box["x"] + 8 + (box["width"] - 16) * move / len(line), box["y"] + box["height"] / 2

    if screen is LAPTOP:
        page.mouse.move(*point(len(line)))
        page.mouse.down()
    else:
        finger.touch("touchStart", point(len(line)))
    for move in len(line) - 10, len(line) // 2, 0, len(line) // 3, len(line) - 1:
        page.mouse.move(*point(move)) if screen is LAPTOP else finger.touch(
            "touchMove", point(move)
        )
        expect(board.figure("moves")).to_have_text(str(move))
        board.settle()
        assert timeline.bounding_box() == box
        said.update(board.toast.locator("p").all_inner_texts())
    assert "The win is certain." in said
    end = point(len(line))
    page.mouse.move(*end) if screen is LAPTOP else finger.touch("touchMove", end)
    page.mouse.up() if screen is LAPTOP else finger.touch("touchEnd")
    expect(board.figure("moves")).to_have_text(str(len(line)))
    board.settle()
    assert board.session.position == won


def test_a_hint_asked_for_on_the_timeline_leaves_it_the_focus(page):
    game = Game(1)
    game.play("draw", "draw")
    board = Window(page, game)
    timeline = board.root.get_by_role("slider", name="Timeline")
    timeline.press("h")
    expect(board.root.locator("[data-hint]").first).to_be_attached()
    expect(timeline).to_be_focused()
    page.keyboard.press("ArrowLeft")
    board.expect(game.start.after("draw"), 1)


def test_on_a_phone_a_thumb_that_slips_onto_the_timeline_winds_nothing_back(page):
    game = Game(1)
    game.play(["draw"] * 10)
    board, finger = Window(page, game, SMALL_PHONE), Finger(page)
    box = board.root.get_by_role("slider", name="Timeline").bounding_box()
    middle, handle = ((box["x"] + x, box["y"] + 22) for x in (box["width"] / 2, box["width"] - 8))
    finger.stroke(middle)
    board.settle()
    assert game.move_count == 10
    finger.stroke(handle, middle)
    expect(board.figure("moves")).to_have_text("5")


def test_no_word_of_a_panel_is_broken_on_a_narrow_phone(page):
    board = Window(page, Game(7, Rules(3)), {"width": 320, "height": 600}, coach=True)
    board.tap("stock")
    for names in ("Why?", "New game", "Stats", "Help", "Options,Calendar", "Options"):
        for name in names.split(","):
            board.press(name)
        board.settle()
        assert board.root.evaluate(BROKEN_WORDS) == [], names
