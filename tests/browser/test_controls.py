"""The bar, the menu, the coach and the win, in JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from klondike_widget import Position, Rules
from tests.positions import ONE_FROM_WINNING, hopeless_deal, laid_out, slip

START = Position.deal(1)


def test_undo_redo_and_hint(lab):
    board = lab.show("Klondike(1)")
    expect(board.button("Undo")).to_be_disabled()
    board.tap("AS")
    board.expect(START.after("AS>F"), 1)
    board.button("Undo").click()
    board.expect(START, 0)
    board.button("Redo").click()
    board.expect(START.after("AS>F"), 1)
    expect(board.button("Redo")).to_be_disabled()
    board.button("Hint").click()
    board.settle()
    assert board.marked("data-hint") == {"AH", "foundation-H"}
    outline = board.card("AH").evaluate("card => getComputedStyle(card, '::after').outlineColor")
    assert outline == "rgb(255, 224, 31)"


def test_a_hint_is_the_stock_or_that_no_move_is_left(lab):
    board = lab.show(f"Klondike({laid_out('5H')!r})")
    board.button("Hint").click()
    board.settle()
    assert board.marked("data-hint") == {"stock"}
    lab.run(f"board.position = {laid_out(*['2C', '2D', '2H', '2S', '4C', '4D'], stock='')!r}")
    board.button("Hint").click()
    expect(board.toast).to_contain_text("No useful moves left")


@pytest.mark.parametrize("name", ["New game", "Restart deal", "Draw 3"])
def test_a_slip_offers_a_way_back(lab, name):
    board = lab.show("Klondike(1)")
    board.tap("AS")
    board.button(name).click()
    board.settle()
    deal = int(board.deal.input_value())
    assert (deal == 1) == (name != "New game")
    board.expect(Position.deal(deal, Rules(3 if name == "Draw 3" else 1)), 0)
    board.toast.get_by_role("button", name="Back to Game #1, move 1").click()
    board.expect(START.after("AS>F"), 1)


def test_a_typed_number_opens_that_deal_and_other_text_stays_text(lab):
    board = lab.show("Klondike(1)")
    board.deal.fill("9" * 20)
    board.deal.press("Enter")
    board.expect(Position.deal(10**20 - 1), 0)
    board.deal.fill("<img src=x>")
    board.deal.press("Enter")
    expect(board.toast).to_contain_text("<img src=x>")
    expect(board.deal).to_have_value("9" * 20)
    assert board.root.locator("img").count() == 0


@pytest.mark.parametrize(
    ("label", "trait"),
    [
        ("Deal only winnable games", "winnable"),
        ("Show the clock", "show_clock"),
        ("Four-colour deck", "four_colour"),
        ("Left-handed layout", "left_handed"),
        ("Show face-down cards", "show_hidden"),
    ],
)
def test_each_switch_is_a_trait(lab, label, trait):
    board = lab.show("Klondike(1)")
    was_on = lab.value(f"board.{trait}")
    board.choose(label).click()
    assert lab.value(f"board.{trait}") is not was_on
    lab.run(f"board.{trait} = {was_on}")
    expect(board.choose(label)).to_be_checked(checked=was_on)


def test_the_options_change_the_table(lab):
    board = lab.show("Klondike(1, 3)")
    inks = "all => new Set(all.map(card => getComputedStyle(card).color)).size"
    lab.run("board.play('draw')")
    board.expect(Position.deal(1, Rules(3)).after("draw"), 1)
    assert board.root.locator("[data-card]").evaluate_all(inks) == 2
    assert board.root.locator(".kw-front use[href]").count() == 10
    lab.run("board.four_colour = board.left_handed = board.show_hidden = True")
    expect(board.root.locator(".kw-front use[href]")).to_have_count(52)
    board.expect(Position.deal(1, Rules(3)).after("draw"), 1)
    assert board.root.locator("[data-card]").evaluate_all(inks) == 4
    assert (
        board.point("stock") > board.point("4D") > board.point("4H") > board.point("foundation-S")
    )


def test_scoring_passes_and_the_deal_of_the_day(lab):
    board = lab.show("Klondike(1)")
    board.tap("AS")
    expect(board.figure("score")).to_have_text("15")
    board.choose("Scoring").select_option("Vegas")
    expect(board.figure("score")).to_have_text("−$47")
    board.choose("Scoring").select_option("None")
    expect(board.figure("score")).to_be_hidden()
    board.choose("Passes").select_option("3")
    board.choose("Take back from foundations").click()
    board.expect(START, 0)
    assert lab.value("[board.scoring, board.passes, board.take_back]") == [None, 3, False]
    today = "new Date().toLocaleDateString('sv').replaceAll('-', '')"
    before = lab.page.evaluate(today)
    board.button("Deal of the day").click()
    board.settle()
    assert board.deal.input_value() in (before, lab.page.evaluate(today))


def test_the_clock_starts_with_a_move_and_rests_in_a_hidden_tab(lab):
    board = lab.show("Klondike(1)")
    show_tab = """state => {
      Object.defineProperty(document, "visibilityState", { value: state, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""

    def seconds():
        board.button("Hint").click()  # any intent carries the time
        board.settle()
        return lab.value("board._table.attempt.seconds")

    assert seconds() == 0
    board.tap("AS")
    expect(board.figure("time")).not_to_have_text("0:00")
    lab.page.evaluate(show_tab, "hidden")
    resting = [seconds(), seconds()]
    lab.page.evaluate(show_tab, "visible")
    assert 1 <= resting[0] == resting[1] < seconds()
    lab.run("board.show_clock = False")
    expect(board.figure("time")).to_be_hidden()


def test_the_finish_flies_card_by_card_and_can_be_undone(lab):
    board = lab.show(f"Klondike({ONE_FROM_WINNING!r})")
    board.tap("KH")
    board.expect(ONE_FROM_WINNING.after("KH>F"), 1)
    delays = [board.card(c).evaluate("c => c.style.transitionDelay") for c in ("QS", "KS", "KD")]
    assert (delays[0], len(set(delays))) == ("0ms", 3)
    expect(board.win).to_contain_text("No undo, hints or coach")
    board.button("Undo").click()
    board.expect(ONE_FROM_WINNING, 0)
    expect(board.win).to_be_hidden()


def test_a_win_is_copied_with_a_link_and_no_token(lab, server):
    lab.page.emulate_media(reduced_motion="reduce")
    board = lab.show("Klondike(rules=Rules(3, passes=50))")
    lab.page.evaluate("token => history.replaceState(null, '', `?token=${token}`)", server.token)
    moves, score = lab.run(
        "board.deal = 2; board.hint(); board.play(solve(board.position).moves)",
        "[board.move_count, board.score]",
    )
    figures = f"Moves {moves}Time 0:00Score {score}"
    expect(board.win).to_contain_text(
        re.compile(f"Game #2 · Draw 3.*{figures}With hints · moves played by PythonWon 1 of 1")
    )
    board.button("Copy result").click()
    expect(board.button("Copied")).to_be_visible()
    *result, link = lab.page.evaluate("navigator.clipboard.readText()").splitlines()
    assert result[1] == f"Won in {moves} moves and 0:00, standard score {score}"
    assert re.fullmatch(rf"{server.origin}/lab/tree/[\w.-]+\?deal=2&draw=3&passes=50", link)
    board.button("Deal another").click()
    expect(board.win).to_be_hidden()


def test_the_coach_warns_goes_back_and_shows_the_win(lab):
    deal, sound, blunder = slip()
    board = lab.show(f"Klondike({deal}, 3)")
    badge = board.root.locator(".kw-badge")
    expect(badge).to_be_hidden()
    board.root.get_by_role("switch", name="Coach").click()
    expect(badge).to_have_text("Can be won")
    lab.run(f"board.play({sound!r}, {blunder!r}, 'draw')")
    expect(badge).to_have_text("Can no longer be won")
    board.button("Back to the last winnable position").click()
    expect(board.card(str(blunder.card))).to_have_attribute("data-blunder", "")
    expect(board.figure("moves")).to_have_text(str(len(sound)))

    board.button("Show me").click()
    expect(board.figure("moves")).not_to_have_text(str(len(sound)))
    board.tap("7")
    expect(board.button("Show me")).to_be_visible()
    assert lab.value("[board.is_replaying, board.is_won]") == [False, False]
    lab.run(f"board.deal = {hopeless_deal()}")
    expect(badge).to_have_text("Could never be won")
