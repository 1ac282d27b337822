"""Mouse, pen and finger."""

import pytest
from playwright.sync_api import expect

from klondike_widget import Game, Position, Rules
from tests.browser.hands import Finger, Mouse
from tests.browser.window import Window
from tests.positions import laid_out, winning_line
from tests.waiting import wait_until

START = Position.deal(1)
CHOICES = laid_out("<2C> 8S 7H 6C", "8D", "8C", "9H", "9D", waste="3C 2S AS")

NOTE_THE_DROP = """card => addEventListener("pointerup", () => {
  const { x, y, width, height } = card.getBoundingClientRect();
  window.dropped = [{ x, y, width, height }, card.getAnimations().map(a => a.transitionProperty)];
}, { once: true })"""


def test_a_whole_game_is_won_by_pointer_alone(kernel):
    board, game = kernel.show("Klondike(2)"), Game(2)
    height = board.root.bounding_box()["height"]
    for move in winning_line(2):
        board.play(move)
        game.play(move)
    board.expect(game.position, game.move_count)
    assert kernel.value("[board.is_won, str(board.game)]") == [True, str(game)]
    assert board.root.bounding_box()["height"] == height


def test_legal_places_light_up_and_the_most_overlapped_takes_the_drop(kernel):
    board = kernel.show(f"Klondike({CHOICES!r})")
    (left, y), (right, _) = board.point("4"), board.point("5")
    board.hold_over("8S", (left + (right - left) * 0.6, y))
    expect(board.card("9D")).to_have_attribute("data-over", "")
    assert board.marked("data-legal") == {"9H", "9D"}
    kernel.page.mouse.up()
    board.expect(CHOICES.after("8S>5"), 1)
    assert not board.marked("data-legal")


def test_part_of_a_run_goes_to_a_legal_pile_that_it_only_grazes(kernel):
    board = kernel.show(f"Klondike({CHOICES!r})")
    (left, y), (right, _) = board.point("2"), board.point("3")
    board.hold_over("7H", (left + (right - left) * 0.35, y))
    kernel.page.mouse.up()
    board.expect(CHOICES.after("7H>3"), 1)


def test_any_foundation_means_the_right_one_and_the_waste_shows_beneath(kernel):
    board = kernel.show(f"Klondike({CHOICES!r})")
    x, y = board.point("AS")
    board.hold_over("AS", board.point("foundation-C"))
    expect(board.pile("foundation-S")).to_have_attribute("data-over", "")
    assert kernel.page.evaluate(f"document.elementFromPoint({x}, {y}).dataset.card") == "2S"
    kernel.page.mouse.up()
    board.expect(CHOICES.after("AS>F"), 1)


def test_an_illegal_drop_glides_back_with_the_reason(kernel):
    kernel.page.emulate_media(reduced_motion="no-preference")
    board = kernel.show(f"Klondike({CHOICES!r})")
    board.drag("7H", "2")
    expect(board.toast).to_have_text("7♥ needs a black 8, and column 2 ends in 8♦.")
    board.drag("7H", "waste")
    expect(board.toast).to_have_text("A card goes to a column or a foundation.")
    board.expect(CHOICES, 0)


def test_a_dragged_run_follows_the_pointer_and_glides_on_from_where_it_is_dropped(lab):
    lab.page.emulate_media(reduced_motion="no-preference")
    board = lab.show(f"Klondike({CHOICES!r})")
    (x, y), home = board.point("8S"), board.card("6C").bounding_box()
    board.hold_over("8S", (x + 40, y + 60))
    held = {**home, "x": home["x"] + 40, "y": home["y"] + 60}
    wait_until(lambda: board.card("6C").bounding_box() == pytest.approx(held, abs=1), "the run")
    board.card("6C").evaluate(NOTE_THE_DROP)
    lab.page.mouse.up()
    assert lab.page.evaluate("dropped") == [pytest.approx(held, abs=1), ["transform"]]
    board.expect(CHOICES, 0)


@pytest.mark.parametrize("ending", ["escape", "cancel", "cell"])
def test_an_interrupted_drag_strands_nothing(kernel, ending):
    kernel.page.emulate_media(reduced_motion="no-preference")
    board = kernel.show(f"Klondike({CHOICES!r})")
    board.hold_over("8S", board.point("4"))
    expect(board.card("9H")).to_have_attribute("data-over", "")
    if ending == "escape":
        kernel.page.keyboard.press("Escape")
    elif ending == "cancel":
        board.card("8S").dispatch_event("pointercancel", {"pointerId": 1})
    else:
        kernel.run("board.play('7H>3')")
    expect(board.root.locator("[data-carried], [data-legal], [data-over]")).to_have_count(0)
    kernel.page.mouse.up()
    board.expect(*((CHOICES.after("7H>3"), 1) if ending == "cell" else (CHOICES, 0)))


def test_taps_go_round_the_columns_and_a_stuck_card_shakes(kernel):
    kernel.page.emulate_media(reduced_motion="no-preference")
    board = kernel.show(f"Klondike({CHOICES!r})")
    for _ in range(3):
        board.tap("8S")
        board.settle()
    assert kernel.value("list(map(str, board.game.history))") == ["8S>4", "8S>5", "8S>4"]
    board.card("8D").evaluate("card => { card.animate = () => card.dataset.shaken = 'yes' }")
    board.tap("8D")
    expect(board.card("8D")).to_have_attribute("data-shaken", "yes")


@pytest.mark.parametrize("hand", [Mouse, Finger])
@pytest.mark.parametrize(
    ("card", "seconds_apart", "played"),
    [("AS", 0.2, ["AS>F"]), ("AS", 0.33, ["AS>F", "2S>F"]), ("AH", 0.33, ["AH>F"])],
    ids=["a double tap", "the next waste card", "a card that has only just turned up"],
)
def test_a_second_tap_plays_only_a_card_that_it_can_have_meant(
    page, hand, card, seconds_apart, played
):
    board = Window(page, game := Game(laid_out("<2H> AH", waste="3C 2S AS")))
    x, y = board.point(card)
    hand(page).tap_twice((x, y + 20), seconds_apart)
    board.settle()
    assert list(map(str, game.history)) == played


def test_fast_clicks_on_the_stock_all_count(kernel):
    kernel.page.emulate_media(reduced_motion="no-preference")
    board, game = kernel.show("Klondike(1, 3)"), Game(1, Rules(3))
    kernel.page.mouse.click(*board.point("stock"), click_count=30)
    game.play(["draw"] * 30)
    board.expect(game.position, 30)


def test_a_finger_drags_and_taps_cards_and_scrolls_from_the_felt(lab):
    board, page = lab.show(f"Klondike({CHOICES!r})"), lab.page
    finger = Finger(page)
    finger.stroke(board.point("8S"), board.point("4"), ending="touchCancel")
    board.expect(CHOICES, 0)
    finger.stroke(board.point("8S"), board.point("4"))
    board.expect(CHOICES.after("8S>4"), 1)
    finger.tap_twice(board.point("AS"), 0.1)
    board.expect(CHOICES.after("8S>4").after("AS>F"), 2)

    page.set_viewport_size({"width": 1366, "height": 420})
    page.wait_for_function("document.querySelector('.klondike').offsetHeight < 500")
    board.pile("7").evaluate("spot => spot.scrollIntoView({block: 'center'})")
    x, y = board.point("7")
    finger.stroke((x, y + 60), (x, y - 40))
    board.pile("7").evaluate(
        """(spot, top) => new Promise(function check(done) {
            spot.getBoundingClientRect().top < top - 30 ? done() : setTimeout(check, 20, done)
        })""",
        y,
    )


def test_a_pen_drags(kernel):
    board = kernel.show("Klondike(1)")
    pen = kernel.page.context.new_cdp_session(kernel.page)
    start, end = board.point("AS"), board.point("foundation-S")
    for kind, (x, y) in [("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end)]:
        event = {"type": kind, "x": x, "y": y, "button": "left", "pointerType": "pen"}
        pen.send("Input.dispatchMouseEvent", {**event, "buttons": int(kind != "mouseReleased")})
    board.expect(START.after("AS>F"), 1)
