"""The bar, the menu, the coach and the win."""

import pytest
from playwright.sync_api import expect

from klondike_widget import Position, Rules
from tests.positions import ONE_FROM_WINNING, hopeless_deal, slip
from tests.waiting import wait_until

START = Position.deal(1)


def test_undo_and_redo(kernel):
    board = kernel.show("Klondike(1)")
    expect(board.button("Undo")).to_be_disabled()
    board.tap("AS")
    board.expect(START.after("AS>F"), 1)
    board.button("Undo").click()
    board.expect(START, 0)
    board.button("Redo").click()
    board.expect(START.after("AS>F"), 1)
    expect(board.button("Redo")).to_be_disabled()


@pytest.mark.parametrize("name", ["New game", "Restart deal", "Draw 3"])
def test_a_slip_offers_a_way_back(kernel, name):
    board = kernel.show("Klondike(1)")
    board.tap("AS")
    board.button(name).click()
    board.settle()
    deal = int(board.deal.input_value())
    assert (deal == 1) == (name != "New game")
    board.expect(Position.deal(deal, Rules(3 if name == "Draw 3" else 1)), 0)
    board.toast.get_by_role("button", name="Back to Game #1 (Draw 1), move 1").click()
    board.expect(START.after("AS>F"), 1)


def test_right_after_new_game_undo_brings_the_game_back(kernel):
    board = kernel.show("Klondike(1)")
    board.tap("AS")
    board.press("New game")
    expect(board.deal).not_to_have_value("1")
    board.press("Undo")
    expect(board.deal).to_have_value("1")
    board.expect(START.after("AS>F"), 1)


def test_two_goes_at_one_deal_can_be_told_apart(kernel):
    board = kernel.show("Klondike(1)")
    for card in ("AS", "AH"):
        board.tap(card)
        board.press("Restart deal")
        board.expect(START, 0)
    board.press("Options")
    rows = board.panel("Options").locator(".kw-set-aside button")
    expect(rows).to_have_count(2)
    assert len(set(rows.all_inner_texts())) == 2
    rows.last.click()
    board.expect(START.after("AS>F"), 1)


def test_a_position_with_no_number_is_named(kernel):
    board = kernel.show(f"Klondike({ONE_FROM_WINNING!r})")
    expect(board.root.locator(".kw-deal")).to_have_text("Game")
    expect(board.deal).to_have_attribute("placeholder", "Set position")


def test_the_menu_chooses_the_felt_and_the_back(kernel):
    board = kernel.show("Klondike(1)")
    for name in ("Red felt", "Green card back"):
        board.choose(name).click()
        expect(board.button(name)).to_have_attribute("aria-pressed", "true")
    assert kernel.value("[board.felt, board.card_back]") == ["red", "green"]


def test_a_typed_number_opens_that_deal_and_other_text_stays_text(kernel):
    board = kernel.show("Klondike(1)")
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
        ("Send safe cards up", "autoplay"),
        ("Show the clock", "show_clock"),
        ("Four-colour deck", "four_colour"),
        ("Sounds", "sound"),
        ("Show the chance of winning", "show_chance"),
        ("Classic layout on wide screens", "classic_layout"),
        ("Left-handed layout", "left_handed"),
        ("Show face-down cards", "show_hidden"),
    ],
)
def test_each_switch_is_a_trait(kernel, label, trait):
    board = kernel.show("Klondike(1)")
    was_on = kernel.value(f"board.{trait}")
    board.choose(label).click()
    assert kernel.value(f"board.{trait}") is not was_on
    kernel.run(f"board.{trait} = {was_on}")
    expect(board.choose(label)).to_be_checked(checked=was_on)


def test_the_options_change_the_table(kernel):
    board = kernel.show("Klondike(1, 3)")
    kernel.run("board.play('draw')")
    board.expect(Position.deal(1, Rules(3)).after("draw"), 1)
    assert len(board.inks()) == 2
    assert board.root.locator(".kw-front use[href]").count() == 10
    kernel.run("board.four_colour = board.left_handed = board.show_hidden = True")
    expect(board.root.locator(".kw-front use[href]")).to_have_count(52)
    board.expect(Position.deal(1, Rules(3)).after("draw"), 1)
    assert len(board.inks()) == 4
    assert board.point("stock") > board.point("7") > board.point("1") > board.point("foundation-S")
    assert board.point("4D") > board.point("4H") > board.point("7")


def test_scoring_and_passes(kernel):
    board = kernel.show("Klondike(1)")
    board.tap("AS")
    expect(board.figure("score")).to_have_text("15")
    board.choose("Scoring").select_option("Vegas")
    expect(board.figure("score")).to_have_text("−$47")
    board.choose("Scoring").select_option("None")
    expect(board.figure("score")).to_be_hidden()
    board.choose("Passes").select_option("3")
    board.choose("Take back from foundations").click()
    board.expect(START, 0)
    assert kernel.value("[board.scoring, board.passes, board.take_back]") == [None, 3, False]


def test_the_clock_starts_with_a_move_and_rests_in_a_hidden_tab(kernel):
    board = kernel.show("Klondike(1)")
    show_tab = """state => {
      Object.defineProperty(document, "visibilityState", { value: state, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""

    def seconds():
        board.button("Hint").click()  # any intent carries the time
        board.settle()
        return kernel.value("board._session.attempt.seconds")

    assert seconds() == 0
    board.tap("AS")
    expect(board.figure("time")).not_to_have_text("0:00")
    kernel.page.evaluate(show_tab, "hidden")
    resting = [seconds(), seconds()]
    kernel.page.evaluate(show_tab, "visible")
    assert 1 <= resting[0] == resting[1] < seconds()
    kernel.run("board.show_clock = False")
    expect(board.figure("time")).to_be_hidden()


def test_the_finish_flies_card_by_card_and_can_be_undone(kernel):
    kernel.page.emulate_media(reduced_motion="no-preference")
    board = kernel.show(f"Klondike({ONE_FROM_WINNING!r})")
    board.tap("KH")
    board.expect(ONE_FROM_WINNING.after("KH>F"), 1)
    delays = [board.card(c).evaluate("c => c.style.transitionDelay") for c in ("QS", "KS", "KD")]
    assert (delays[0], len(set(delays))) == ("0ms", 3)
    expect(board.win).to_contain_text("No undo, hints or coach")
    board.button("Undo").click()
    board.expect(ONE_FROM_WINNING, 0)
    expect(board.win).to_be_hidden()


def test_the_menu_sets_any_rule_and_a_line_names_unusual_ones(kernel):
    board = kernel.show("Klondike(1)")
    line, height = board.root.locator(".kw-rules"), board.root.bounding_box()["height"]
    expect(line).to_be_hidden()
    board.choose("Cards drawn").select_option("24")
    board.choose("Build in").select_option("The same suit")
    board.choose("Spaces take").select_option("Any card")
    expect(line).to_have_text("Draw 24, build in the same suit, any card to a space")
    assert board.root.bounding_box()["height"] == pytest.approx(height, abs=1)
    assert board.root.locator('.kw-draw [aria-pressed="true"]').count() == 0
    board.press("Options")
    board.tap("stock")
    board.expect(Position.deal(1, Rules(24, build="same suit", spaces="any")).after("draw"), 1)


def test_a_students_own_rule_is_named_and_played(kernel):
    rules = "Rules(build=lambda card, under: card.rank == under.rank + 1)"
    board = kernel.show(f"Klondike(1, rules={rules})")
    board.drag("5C", "4")  # onto the 4 of clubs
    expect(board.figure("moves")).to_have_text("1")
    chosen = board.choose("Build in").locator("option:checked")
    expect(chosen).to_have_text("Your own rule")
    board.choose("Build in").select_option("Alternating colours")
    board.expect(START, 0)
    board.choose("Build in").select_option("Your own rule")
    expect(board.root.locator(".kw-rules")).to_be_visible()
    assert kernel.value("isinstance(board.rules.build, str)") is False


def test_a_difficulty_asks_for_winnable_games_of_that_level(kernel):
    board = kernel.show("Klondike(1)")
    board.choose("Difficulty").select_option("Easy")
    expect(board.choose("Deal only winnable games")).to_be_checked()
    board.press("New game")
    expect(board.deal).not_to_have_value("1")
    assert kernel.value("[board.level, difficulty(board).level]") == ["easy", "easy"]


def test_not_saved_stands_beside_a_way_back(kernel, tmp_path):
    path = tmp_path / "game.klondike"
    board = kernel.show(f"Klondike(1, autosave={str(path)!r})")
    board.tap("AS")
    wait_until(path.exists, "the first save")
    path.unlink()
    path.mkdir()
    board.tap("AH")
    expect(board.toast).to_contain_text("Not saved")
    board.press("New game")
    expect(board.toast).to_contain_text("Back to Game #1")
    expect(board.toast.get_by_text("Not saved")).to_be_in_viewport(ratio=1)


def test_the_coach_warns_goes_back_and_shows_the_win(kernel):
    deal, sound, blunder = slip()
    board = kernel.show(f"Klondike({deal}, 3)")
    badge = board.root.locator(".kw-badge")
    expect(badge).to_be_hidden()
    board.root.get_by_role("switch", name="Coach").click()
    expect(badge).to_have_text("Can be won")
    kernel.run(f"board.play({sound!r}, {blunder!r}, 'draw')")
    expect(badge).to_have_text("Can no longer be won")
    board.button("Back to the last winnable position").click()
    expect(board.card(str(blunder.card))).to_have_attribute("data-blunder", "")
    expect(board.figure("moves")).to_have_text(str(len(sound)))

    board.button("Show me").click()
    expect(board.figure("moves")).not_to_have_text(str(len(sound)))
    board.tap("7")
    expect(board.button("Show me")).to_be_visible()
    assert kernel.value("[board.is_replaying, board.is_won]") == [False, False]
    kernel.run(f"board.deal = {hopeless_deal()}")
    expect(badge).to_have_text("Could never be won")
