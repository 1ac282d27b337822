"""Hints, Finish, the news that no move is left, the timeline, Review, Why? and Edit."""

import re

import pytest
from playwright.sync_api import expect

from klondike_widget import Game, Rules
from tests.browser.window import Window
from tests.positions import ONE_FROM_WINNING, laid_out, slip, winning_line

NOTHING_HIDDEN = laid_out(
    "KS QH JS", "KH QS JH", "KD QC JD", "KC QD", waste="JC", up="10C 10D 10H 10S"
)
OUTLINE = """node => {
  const { outlineColor, outlineStyle } = getComputedStyle(node, "::after");
  return [outlineColor, outlineStyle];
}"""


def test_a_hint_tells_from_and_to_and_says_why(kernel, either_hand):
    board = kernel.show(f"Klondike({laid_out('<2C> 7H', '8C')!r})")
    board.press("Hint")
    expect(board.toast).to_have_text("7♥ to column 2: turns up a card in column 1.")
    assert board.marked("data-hint") == {"7H", "8C"}
    outlines = [board.card(card).evaluate(OUTLINE) for card in ("7H", "8C")]
    assert outlines == [["rgb(255, 224, 31)", "solid"], ["rgb(255, 224, 31)", "dashed"]]
    expect(board.root.get_by_role("log")).to_contain_text("7 of hearts to column 2, turns up")
    board.tap("7H")
    expect(board.root.locator("[data-hint], [data-to], .kw-arrows path")).to_have_count(0)


def test_a_hint_to_draw_outlines_the_stock(kernel):
    board = kernel.show(f"Klondike({laid_out('5H')!r})")
    board.press("Hint")
    expect(board.toast).to_contain_text("Draw")
    assert board.marked("data-hint") == {"stock"}


def test_no_useful_move_is_told_unasked_with_ways_on(kernel, either_hand):
    stuck = laid_out("3C", "3D", "3H", "3S", "5C", "<5D> AS", stock="")
    board = kernel.show(f"Klondike({stuck!r})")
    for way_on in ("Undo", "Restart deal", "New game"):
        expect(board.toast.get_by_text("No useful moves left")).to_be_hidden()
        board.settle()
        board.tap("AS")
        expect(board.toast).to_contain_text("No useful moves left")
        board.press(way_on, within=board.toast)
        expect(board.figure("moves")).to_have_text("0")
    expect(board.deal).not_to_have_value("")


def test_finish_is_offered_and_one_undo_takes_it_back(kernel, either_hand):
    board = kernel.show(f"Klondike({NOTHING_HIDDEN!r})")
    board.press("Finish")
    expect(board.win).to_contain_text("No undo, hints or coach")
    expect(board.win).not_to_contain_text("played")
    expect(board.button("Finish")).to_be_hidden()
    board.press("Undo")
    board.expect(NOTHING_HIDDEN, 0)


def test_safe_cards_go_up_only_if_asked(kernel):
    board, game = kernel.show("Klondike(1)"), Game(1)
    board.tap("AS")
    game.play("AS>F")
    board.expect(game.position, 1)
    board.press("Undo")
    board.choose("Send safe cards up").click()
    board.press("Options")
    board.settle()
    board.tap("AS")
    game.play("AH>F")
    board.expect(game.position, 2)


def test_the_timeline_steps_through_the_game(kernel, either_hand):
    game = Game(2)
    game.play(winning_line(2)[:20])
    board = kernel.show(f"Klondike(2); board.play({game.history!r})")
    timeline = board.root.get_by_role("slider", name="Timeline")
    timeline.tap() if board.by_touch else timeline.click()
    for _ in range(10):
        game.undo()
    board.expect(game.position, 10)
    expect(timeline).to_have_attribute("aria-valuetext", "Move 10 of 20")
    timeline.press("ArrowRight")
    game.redo()
    board.expect(game.position, 11)

    box, mouse = timeline.bounding_box(), kernel.page.mouse
    mouse.move(box["x"] + box["width"] - 5, box["y"] + box["height"] / 2)
    mouse.down()
    mouse.move(box["x"], box["y"], steps=30)
    mouse.up()
    board.expect(game.start, 0)
    expect(timeline).to_have_value("0")


def test_review_marks_the_losing_move_and_shows_a_better_one(kernel, either_hand):
    deal, sound, blunder = slip()
    board = kernel.show(f"Klondike({deal}, 3); board.play({sound!r}, {blunder!r}, 'draw', 'draw')")
    mark = board.root.locator(".kw-lost-at")
    expect(mark).to_be_hidden()
    board.press("Review")
    expect(board.toast).to_contain_text(f"Move {len(sound) + 1}, {blunder.card.label} to")
    track, at = board.root.get_by_role("slider").bounding_box(), mark.bounding_box()["x"]
    share = (at - track["x"]) / track["width"]
    assert share == pytest.approx(len(sound) / (len(sound) + 3), abs=0.03)

    board.press("Show the move")
    game = Game(deal, Rules(3))
    game.play(sound)
    board.expect(game.position, len(sound))
    assert str(blunder.card) in board.marked("data-blunder")
    assert board.marked("data-better")
    expect(board.toast).to_contain_text("lost the game")
    expect(mark).to_be_visible()


def test_review_draws_the_chances_and_a_mistake_can_be_tried_again(page):
    deal, sound, blunder = slip()
    game = Game(deal, Rules(3))
    game.play(sound, blunder, "draw")
    board = Window(page, game)
    board.press("Review")
    board.settle()
    fair = board.state["review"]["fair"]
    expect(board.toast).to_contain_text(fair["summary"])
    expect(board.root.locator(".kw-graph .kw-decisions")).to_be_visible()
    expect(board.root.locator(".kw-graph-key b")).to_have_text(f"{fair['chances'][-1]}% to win")
    board.toast.get_by_role("button", name="mistake").click()
    rows = board.panel("Mistakes").get_by_role("listitem")
    expect(rows).to_contain_text([mistake["text"] for mistake in fair["mistakes"]])
    board.press("Try again")
    expect(board.figure("moves")).to_have_text(str(fair["mistakes"][0]["number"] - 1))
    assert board.marked("data-hint")
    expect(board.root.locator(".kw-graph")).to_be_visible()


def test_the_chance_shows_during_play_only_if_asked_and_known(page):
    board = Window(page, Game(1))
    expect(board.figure("chance")).to_be_hidden()
    board.choose("Show the chance of winning").click()
    board.settle()
    expect(board.figure("chance")).to_have_text(re.compile(r"\d+%"))
    board.choose("Spaces take").select_option("Any card")
    expect(board.figure("chance")).to_be_hidden()
    board.choose("Show the chance of winning")
    expect(board.root.get_by_text("Only in Draw 1 or Draw 3")).to_be_visible()


def test_the_newest_request_wins(kernel):
    board = kernel.show("Klondike(2); board.play('draw')")
    board.press("Hint")
    expect(board.root.locator("[data-hint]").first).to_be_attached()
    board.press("Review")
    expect(board.toast).to_contain_text("This game can be won")
    assert board.marked("data-hint") == set()
    board.press("Dismiss")
    expect(board.toast).to_be_hidden()


def test_a_hint_says_when_to_turn_the_waste_over(kernel):
    start = laid_out("3C", "3D", "3H", "3S", "5C", "5D", waste="AS 9C", stock="")
    board = kernel.show(f"Klondike({start!r})")
    board.press("Hint")
    expect(board.toast).to_contain_text("Turn the waste over")
    expect(board.toast).to_contain_text("A♠")


def test_a_replay_has_a_stop_button(kernel):
    board = kernel.show(f"Klondike(2); board.replay({winning_line(2)!r}, pace=30)")
    expect(board.button("Stop")).to_be_in_viewport(ratio=1)
    board.press("Stop")
    expect(board.button("Stop")).to_be_hidden()
    assert kernel.value("board.is_replaying") is False


def test_why_explains_a_lost_deal_and_its_swap_can_be_tried_and_played(kernel):
    board = kernel.show("Klondike(7, 3, coach=True)")
    badge = board.root.locator(".kw-badge")
    expect(badge).to_have_text("Could never be won")
    board.press("Why?")
    expect(board.toast.get_by_role("list", name="Marks")).to_contain_text("can never move")
    board.toast.get_by_role("button", name="Swap").click()
    expect(badge).to_have_text("Can be won")
    board.press("Undo")
    expect(badge).to_have_text("Cannot be won")
    board.press("Redo")
    board.press("Play from here")
    expect(board.button("Hint")).to_be_visible()
    assert kernel.value("[solve(board).verdict.name, board.deal]") == ["WINNABLE", None]


def test_review_offers_why_and_why_shows_how_far_one_can_get(kernel):
    board = kernel.show("Klondike(7, 3); board.play('draw')")
    board.press("Review")
    board.press("Why?")
    board.press("Show how far it goes")
    expect(board.toast).to_contain_text("That is as far as it goes")
    expect(board.figure("moves")).not_to_have_text("0")
    board.press("Back to your game")
    board.expect(Game(7, Rules(3)).start.after("draw"), 1)
    assert kernel.value("board.record.played") == 0


def test_edit_says_why_a_layout_is_illegal_copies_it_and_is_left_with_no_trace(kernel):
    board, game = kernel.show("Klondike(1); board.play('AS>F')"), Game(1)
    game.play("AS>F")
    board.press("Options")
    board.press("Edit the layout")
    expect(board.toast).to_contain_text("Drag a card onto another")
    board.press("Copy the layout")
    expect(board.toast).to_contain_text("The position is copied")
    assert kernel.page.evaluate("navigator.clipboard.readText()") == str(game.position)
    board.settle()
    board.drag("AS", "QH")  # which puts a Queen on a foundation
    expect(board.toast.locator("[data-tone=refusal]")).to_contain_text("foundation")
    expect(board.button("Play from here")).to_be_disabled()
    expect(board.root.locator(".kw-badge")).to_be_hidden()
    board.press("Leave Edit")
    board.expect(game.position, 1)
    assert kernel.value("board.record.played") == 0


def test_show_me_is_not_blamed_on_python(kernel):
    board = kernel.show(f"Klondike({ONE_FROM_WINNING!r}, coach=True)")
    board.press("Show me")
    panel = board.panel("Won, on a copy")
    expect(panel).to_contain_text("With the coach · the coach played moves")
    expect(panel).not_to_contain_text("Python")
    board.press("Back to your game", within=panel)
    board.expect(ONE_FROM_WINNING, 0)
