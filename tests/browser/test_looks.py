"""What the felt and the cards look and sound like."""

import io
from itertools import pairwise
from pathlib import Path

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from klondike_widget import Game, Rules
from tests.browser.window import LAPTOP, SIDEWAYS, UPRIGHT, Window
from tests.positions import TALLEST, laid_out

DARK_READER = Path(__file__).parents[2] / "js/node_modules/darkreader/darkreader.js"
FOURS = laid_out(waste="2C 4H 4D 4S", rules=Rules(3))

NOTE_SOUNDS = """() => {
  window.heard = [];
  for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
    const { start } = prototype;
    prototype.start = function (when) {
      window.audio = this.context;
      heard.push(this instanceof OscillatorNode ? "note" : "noise");
      start.call(this, when);
    };
  }
}"""


def pixels(page, box):
    return Image.open(io.BytesIO(page.screenshot(clip=box))).convert("RGB")


def ink(image):
    """White where a card has ink."""
    return image.convert("L").point(lambda lightness: 255 * (lightness < 140))


def test_an_upright_phone_is_not_half_empty_and_has_the_stock_under_the_thumb(page):
    board = Window(page, Game(1), UPRIGHT)
    table = board.root.locator(".kw-table").bounding_box()
    boxes = [node.bounding_box() for node in board.root.locator("[data-card], [data-pile]").all()]
    rows = range(int(table["y"]), int(table["y"] + table["height"]))
    in_use = [y for y in rows if any(0 <= y - box["y"] <= box["height"] for box in boxes)]
    widest_gap = max(below - above for above, below in pairwise([rows[0], *in_use, rows[-1]]))
    assert widest_gap < table["height"] / 3
    assert board.pile("stock").bounding_box()["y"] > UPRIGHT["height"] * 0.6


@pytest.mark.parametrize("classic_layout", [False, True])
@pytest.mark.parametrize("left_handed", [False, True])
def test_a_phones_fan_shows_whole_suits_and_keeps_clear(page, classic_layout, left_handed):
    board = Window(
        page, Game(FOURS), UPRIGHT, classic_layout=classic_layout, left_handed=left_handed
    )
    board.expect(FOURS, 0)
    fan = [board.card(card).bounding_box() for card in ("4H", "4D", "4S")]
    corner = {"y": fan[0]["y"] + 2, "width": fan[1]["x"] - fan[0]["x"] - 2, "height": 36}
    hearts, diamonds = (ink(pixels(page, {**corner, "x": box["x"] + 1})) for box in fan[:2])
    assert ImageChops.difference(hearts, diamonds).getbbox(), "no suit shows"
    assert hearts.getbbox()[2] < hearts.width, "the suit is cut"

    clearance = fan[0]["width"] / 5
    left, right = fan[0]["x"] - clearance, fan[2]["x"] + fan[2]["width"] + clearance
    for suit in "CDHS":
        box = board.pile(f"foundation-{suit}").bounding_box()
        assert box["y"] < fan[0]["y"] - 100 or box["x"] >= right or box["x"] + box["width"] <= left


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS, LAPTOP], ids=str)
def test_squeezed_face_down_cards_can_be_counted(page, size):
    board = Window(page, Game(TALLEST), size)
    count = board.root.locator(".kw-count:not(:empty)")
    expect(count).to_have_text("×6")
    expect(count).to_be_in_viewport(ratio=1)
    column, badge = board.pile("7").bounding_box(), count.bounding_box()
    assert column["x"] < badge["x"] < column["x"] + column["width"]
    board.deal.fill("1")
    board.deal.press("Enter")
    expect(count).to_have_count(0)


def test_the_classic_layout_has_the_stock_and_foundations_above_the_columns(page):
    board = Window(page, game := Game(1, Rules(3)), classic_layout=True)
    for pile in "stock", "waste", "foundation-C", "foundation-S":
        box = board.pile(pile).bounding_box()
        assert box["y"] + box["height"] < board.pile("1").bounding_box()["y"]
    board.tap("stock")
    board.drag("AS", "foundation-C")
    board.expect(game.start.after("draw").after("AS>F"), 2)


@pytest.mark.parametrize(("option", "seen_on"), [("card_back", "stock"), ("felt", "waste")])
def test_each_back_and_felt_has_the_colour_of_its_name(browser, option, seen_on):
    for channel, name in enumerate(["red", "green", "blue"]):
        with browser.new_page() as page:
            board = Window(page, Game(1), **{option: name})
            colour = (
                pixels(page, board.pile(seen_on).bounding_box()).resize((1, 1)).getpixel((0, 0))
            )
            assert max(colour) == colour[channel]


@pytest.mark.parametrize("sound", [False, True])
def test_sounds_play_only_when_asked_for_and_then_let_the_device_rest(page, sound):
    start = laid_out("<QS> KH", "KS", "KD", up="QC QD QH JS", stock="KC")
    board = Window(page, Game(start), **{"sound": True} if sound else {})
    page.evaluate(NOTE_SOUNDS)
    for target in "stock", "KC", "KH":
        page.mouse.click(*board.point(target), delay=80)  # sounds any closer are run together
        board.settle()
    expect(board.win).to_be_visible()
    heard = page.evaluate("heard")
    if sound:
        assert (heard[:2], heard[-4:]) == (["noise"] * 2, ["note"] * 4)
        page.wait_for_function("audio.state === 'suspended'")
    else:
        assert heard == []


def test_a_running_clock_seldom_disturbs_python(page):
    """Each message to a kernel has JupyterLab repaint its indicators."""
    page.clock.install()
    board = Window(page, Game(1))
    board.tap("AS")
    board.settle()
    page.clock.run_for(10_000)
    assert [intent["do"] for intent in board.intents] == ["move"]
    page.clock.run_for(21_000)
    board.settle()
    assert [intent["do"] for intent in board.intents] == ["move", "clock"]
    assert board.session.attempt.seconds >= 30


def test_dark_reader_darkens_jupyterlab_but_leaves_the_cards_alone(lab):
    if not DARK_READER.exists():
        pytest.skip("needs Dark Reader: install Node.js, then run `npm ci` in js/")
    page = lab.page
    board = lab.show("Klondike(1)")

    def art():
        boxes = [node.bounding_box() for node in map(board.card, ("AS", "QH", "4C"))]
        inner = [{"x": b["x"] + 6, "y": b["y"] + 6, "width": 60, "height": 90} for b in boxes]
        return [pixels(page, box) for box in inner]

    before = art()
    page.evaluate(DARK_READER.read_text())
    page.evaluate("DarkReader.enable({})")
    try:
        page.wait_for_function("document.querySelector('.kw-defs [data-darkreader-inline-fill]')")
        expect(page.locator(".jp-Notebook")).not_to_have_css(
            "background-color", "rgb(255, 255, 255)"
        )
        for own, darkened in zip(before, art(), strict=True):
            assert ImageChops.difference(own, darkened).convert("L").getextrema()[1] < 8
    finally:
        page.evaluate("DarkReader.disable()")
