"""The one rule for panels, the help, and the controls on a phone."""

import pytest
from playwright.sync_api import expect

from klondike_widget import Game, Rules
from tests.browser.window import SIDEWAYS, UPRIGHT, Window
from tests.positions import ONE_FROM_WINNING, laid_out

PANELS = {"Options": "Options", "Help": "How to play", "Stats": "Statistics"}
on_phones = pytest.mark.parametrize("screen", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])

IS_ON_TOP = """node => {
  const { x, y, width, height } = node.getBoundingClientRect();
  return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""

TOO_SMALL = """root => [...root.querySelectorAll("button, input, select, textarea, summary, a")]
  .filter(node => node.checkVisibility())
  .filter(node => {
    const { width, height } = node.getBoundingClientRect();
    const isField = node.matches("[type=text], select, textarea");
    const zooms = isField && parseFloat(getComputedStyle(node).fontSize) < 16;
    return Math.min(width, height) < 43.9 || zooms;
  })
  .map(node => node.outerHTML)"""


def test_one_panel_is_open_at_a_time(kernel):
    board = kernel.show("Klondike(1)")
    for button, name in PANELS.items():
        board.press(button)
        expect(board.root.get_by_role("dialog")).to_have_accessible_name(name)
        assert board.panel(name).evaluate(IS_ON_TOP)
    kernel.run(f"board.position = {ONE_FROM_WINNING!r}; board.play('KH>F')")
    expect(board.root.get_by_role("dialog")).to_have_accessible_name("You won!")
    board.press("Options")
    expect(board.root.get_by_role("dialog")).to_have_accessible_name("Options")
    board.press("Close")
    board.press("Result")
    expect(board.win).to_be_visible()


def test_every_panel_closes_the_same_ways_and_gives_the_focus_back(page):
    board, keys = Window(page, Game(1)), page.keyboard
    for button, name in PANELS.items():
        for closing in (["Escape"], ["Tab", "Enter"]):
            board.button(button).press("Enter")
            expect(board.panel(name)).to_be_focused()
            for key in closing:
                keys.press(key)
            expect(board.panel(name)).to_be_hidden()
            expect(board.button(button)).to_be_focused()
        board.press(button)
        board.tap("stock")
        expect(board.panel(name)).to_be_hidden()
    board.settle()
    expect(board.figure("moves")).to_have_text("0")


def test_a_win_that_a_cell_played_leaves_the_focus_alone(lab):
    board = lab.show(f"Klondike({ONE_FROM_WINNING!r})")
    lab.run("board.play('KH>F')")
    expect(board.win).to_be_visible()
    assert not board.root.evaluate("root => root.contains(document.activeElement)")


def test_a_menu_that_is_opened_while_the_last_cards_fly_stays_open(page):
    page.clock.install()
    board = Window(page, Game(ONE_FROM_WINNING))
    page.emulate_media(reduced_motion="no-preference")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 600)
    board.tap("KH")
    expect(board.root).not_to_have_attribute("data-pending", "")
    page.clock.run_for(100)
    expect(board.win).to_be_hidden()
    board.button("Options").dispatch_event("click")
    page.clock.run_for(10_000)
    expect(board.root.get_by_role("dialog")).to_have_accessible_name("Options")
    page.clock.resume()
    board.press("Close")
    board.press("Result")
    expect(board.win).to_be_visible()


def test_a_refused_rule_is_explained_in_the_menu(page):
    board = Window(page, Game(laid_out("8S 7H")))
    board.choose("Build in").select_option("The same suit")
    reason = board.panel("Options").locator("[data-tone=refusal]")
    expect(reason).to_contain_text("7♥")
    assert reason.evaluate(IS_ON_TOP)
    expect(board.choose("Build in")).to_have_value("alternating")


def test_help_follows_the_rules_in_force(kernel):
    board = kernel.show("Klondike(1)")
    board.press("Help")
    panel = board.panel("How to play")
    for words in ("alternating colours", "Only a King", "turn 1 card", "−100", "Coach", "Review"):
        expect(panel).to_contain_text(words)
    kernel.run("board.rules = Rules(3, passes=2, build='same suit', spaces='any', take_back=False)")
    for words in (
        "down in suit",
        "Any card goes",
        "turn 3 cards",
        "2 passes in all",
        "stays there",
    ):
        expect(panel).to_contain_text(words)
    for words in ("alternating", "−100", "−15"):
        expect(panel).not_to_contain_text(words)


@on_phones
def test_on_a_phone_everything_suits_a_finger(page, screen):
    board = Window(page, Game(7, Rules(3)), screen, coach=True)
    board.by_touch = True
    board.tap("stock")
    undo, hint, new, restart = (
        board.button(name).bounding_box() for name in ("Undo", "Hint", "New game", "Restart deal")
    )
    along, length = ("y", 720) if screen is UPRIGHT else ("x", 844)
    assert min(undo[along], hint[along]) > 0.9 * length
    assert max(new[along], restart[along]) < 0.1 * length

    for names in ("Why?", "New game", "Stats", "Help", "Options,Calendar", "Options"):
        for name in names.split(","):
            board.press(name)
        board.settle()
        assert board.root.evaluate(TOO_SMALL) == [], names
    for label in ("Felt", "Passes", "Sounds"):
        board.choose(label)
        assert board.root.evaluate(TOO_SMALL) == []
    board.press("Open pasted text…")
    assert board.root.evaluate(TOO_SMALL) == []
