"""Keyboard, screen readers, small screens and system preferences."""

import itertools
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from klondike_widget import Rules
from tests.positions import ONE_FROM_WINNING, TALLEST, laid_out, slip

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
TABLE = laid_out("<2C> 8S 7H", "8C", "AD", waste="AS")
CELLS = (
    "jupyterapp.shell.currentWidget.content.widgets.map(cell => cell.model.id + cell.model.type)"
)


def press(board, keys):
    for key in keys.split():
        board.page.keyboard.press(key)
        board.settle()


def focused_label(board):
    return board.page.evaluate("document.activeElement.getAttribute('aria-label')")


@pytest.mark.parametrize(
    ("height", "to_waste", "to_column_1"),
    [(657, "ArrowDown", "ArrowRight"), (900, "ArrowRight", "ArrowDown ArrowLeft")],
    ids=["piles at the sides", "piles in a row"],
)
def test_the_keyboard_alone_plays(lab, height, to_waste, to_column_1):
    lab.page.set_viewport_size({"width": 1366, "height": height})
    board = lab.show(f"Klondike({TABLE!r})")
    board.button("Options").focus()
    press(board, "Tab")
    assert focused_label(board) == "Stock: 46 cards"
    ring = "getComputedStyle(document.activeElement, '::before').outlineStyle"
    assert lab.page.evaluate(ring) == "solid"
    press(board, f"{to_waste} f {to_column_1} ArrowUp")
    assert focused_label(board) == "8 of spades, column 1, under 1 card, on 1 face down"
    press(board, "ArrowDown Enter")
    assert (board.marked("data-held"), board.marked("data-legal")) == ({"7H"}, {"8C"})
    press(board, "ArrowRight Space 3 a s Enter d u u r h")
    assert lab.value("list(map(str, board.game.history))") == ["AS>F", "7H>2", "AD>F", "draw"]
    expect(board.root.locator("[data-hint]").first).to_be_attached()
    press(board, "?")
    expect(board.panel("How to play")).to_contain_text("Pick up")
    press(board, "Escape")
    expect(board.pile("stock")).to_be_focused()


def test_no_key_reaches_the_notebook_until_the_board_is_left(lab):
    board = lab.show(f"Klondike({ONE_FROM_WINNING!r})")
    cells = lab.page.evaluate(CELLS)
    board.tap("KH")
    board.button("Deal another").click()  # which hides the button that has the focus
    press(board, "d d b x m Shift+M 0 0 i i Enter Control+Enter")
    assert lab.page.evaluate(CELLS) == cells
    assert lab.value("board.move_count") >= 2
    press(board, "s Tab Tab Tab Tab Tab Tab")
    expect(board.button("Hint")).to_be_focused()
    press(board, "Tab")
    assert not board.root.evaluate("root => root.contains(document.activeElement)")


def test_shift_enter_runs_the_cell(lab):
    board = lab.show("Klondike(1)")
    board.tap("AS")
    expect(board.figure("moves")).to_have_text("1")
    lab.page.keyboard.press("Shift+Enter")
    expect(board.figure("moves")).to_have_text("0")


def test_moves_refusals_and_the_win_are_announced_and_no_hidden_card_is_named(kernel):
    board = kernel.show(f"Klondike({ONE_FROM_WINNING!r})")
    spoken = board.root.get_by_role("log")
    without_art = "root => [...root.children].slice(1).map(part => part.outerHTML).join()"
    assert "King of hearts" in board.root.aria_snapshot()
    assert not re.search(r"Queen of spades|\bQS\b", board.root.evaluate(without_art))
    board.drag("KS", "6")
    expect(spoken).to_contain_text("King of spades to column 6.")
    board.settle()
    board.drag("KS", "3")
    expect(spoken).to_contain_text("K♠ needs an empty column")
    board.card("KH").dispatch_event("click")  # as a screen reader presses it
    expect(spoken).to_contain_text("You won, in 2 moves!")


def test_axe_finds_no_violation(kernel):
    if not AXE.exists():
        pytest.skip("needs axe-core: install Node.js, then run `npm ci` in js/")
    kernel.page.add_script_tag(path=AXE)
    board = kernel.show("Klondike(2, rules=Rules(3, passes=3), coach=True)")

    def violations():
        board.settle()
        board.root.evaluate(
            "r => Promise.all(r.getAnimations({subtree: true}).map(a => a.finished))"
        )
        found = board.root.evaluate("async root => (await axe.run(root)).violations")
        return [(each["id"], [node["html"] for node in each["nodes"]]) for each in found]

    board.tap("stock")
    for label in ("Felt", "Passes", "Sounds"):  # one on each of the menu's pages
        board.choose(label)
        assert violations() == []
    board.press("Open pasted text…")
    board.root.get_by_label("Text", exact=True).fill("Won in 2 passes\nGame #7")
    expect(board.panel("Open pasted text").locator("[data-refusal]")).to_contain_text("passes")
    assert violations() == []
    board.root.get_by_label("Text", exact=True).fill("From Tuesday\nGame #7")
    expect(board.button("Open")).to_be_enabled()
    assert violations() == []
    kernel.run("board.deal = 3; board.play('draw'); board.deal = 7; board.play('draw')")
    for names in ("Help", "Stats", "Reset…", "Options,Calendar", "Review", "Why?"):
        for name in names.split(","):
            board.press(name)
        expect(board.root.locator("[data-tone=wait]")).to_have_count(0)
        assert violations() == [], names
    deal, sound, blunder = slip()
    kernel.run(f"board.passes = None; board.deal = {deal}; board.play({sound!r}, {blunder!r})")
    board.press("Review")
    board.toast.get_by_role("button", name="mistake").click()
    assert violations() == []
    board.press("Options")
    board.press("Edit the layout")
    expect(board.button("Leave Edit")).to_be_visible()
    assert violations() == []
    kernel.run(f"board.position = {ONE_FROM_WINNING!r}; board.play('KH>F')")
    expect(board.win).to_be_visible()
    assert violations() == []
    board.press("Close")
    expect(board.toast).to_contain_text("Copy result")
    assert violations() == []


def test_reduced_motion_and_forced_colours_are_respected(kernel):
    kernel.page.emulate_media(reduced_motion="reduce", forced_colors="active")
    board = kernel.show(f"Klondike({ONE_FROM_WINNING!r})")
    assert len(board.inks()) == 2
    board.root.evaluate("root => root.ontransitionrun = () => root.dataset.moved = ''")
    board.tap("KH")
    expect(board.win).to_be_visible()
    assert board.root.evaluate("root => root.getAnimations({subtree: true}).length") == 0
    assert board.root.get_attribute("data-moved") is None


@pytest.mark.parametrize("width", [320, 360, 540, 790, 880, None])
def test_the_tallest_column_and_every_control_fit(lab, width):
    setup = f"Klondike({TALLEST!r}); board.layout.width = {width and f'{width}px'!r}"
    board = lab.show(setup)
    if width:
        expect(board.root).to_have_css("width", f"{width}px")
    board.expect(TALLEST, 0)
    root, table = board.root.bounding_box(), board.root.locator(".kw-table").bounding_box()
    run = [board.card(str(card)).bounding_box() for card in TALLEST.columns[6].face_up]
    card_width = run[0]["width"]
    is_small = "small" in board.card("KS").locator(".kw-front use").get_attribute("href")
    assert (card_width >= 40, is_small) == (True, root["width"] < 400)
    strips = [below["y"] - above["y"] for above, below in itertools.pairwise(run)]
    assert min(strips) >= int(card_width * (0.37 if is_small else 0.23))
    assert run[-1]["y"] + run[-1]["height"] <= table["y"] + table["height"] + 1
    pane = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert root["height"] <= pane["height"]

    lab.run("board.deal = 8888888")
    expect(board.deal).to_have_value("8888888")
    assert board.root.bounding_box()["height"] == root["height"]
    assert board.deal.evaluate("field => field.scrollWidth <= field.clientWidth")
    parts = board.root.locator(".kw-bar :is(button, input, [data-figure]):visible").all()
    boxes = sorted(
        (round(b["y"] + b["height"] / 2, -1), b["x"], b["width"])
        for b in (p.bounding_box() for p in parts)
    )
    assert all(root["x"] <= x and x + w <= root["x"] + root["width"] for _, x, w in boxes)
    assert all(a[0] != b[0] or a[1] + a[2] <= b[1] + 1 for a, b in itertools.pairwise(boxes))


def test_draw_3_fans_the_top_three_through_plays_and_undo(kernel):
    start = laid_out(waste="5C 2S AS", rules=Rules(3))
    board = kernel.show(f"Klondike({start!r})")

    def fanned():
        board.settle()
        return len({board.point(card) for card in board.piles()["waste"]})

    seen = [fanned()]
    for step in ("AS", "2S", "stock", "Undo", "Undo"):
        board.button(step).click() if step == "Undo" else board.tap(step)
        seen.append(fanned())
    assert seen == [3, 2, 1, 3, 1, 2]
