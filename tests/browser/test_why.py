"""Why? and Review, on the cards."""

from playwright.sync_api import expect

from klondike_widget import Game, Rules
from tests.browser.window import LAPTOP, SIDEWAYS, UPRIGHT, Window
from tests.positions import slip

LOST = Game(7, Rules(3)).start

# Each marked card, by the face that it shows: its marks, its sign, and how it looks without colour.
MARKS_SEEN = """all => Object.fromEntries(all.map(card => {
  const front = card.querySelector(".kw-front");
  const name = front.firstChild.getAttribute("href").split("-").at(-1);
  return [name, {
    marks: card.dataset.marks.split(" "),
    sign: card.querySelector(".kw-sign path").getAttribute("d"),
    edge: getComputedStyle(front).outlineStyle,
    box: card.getBoundingClientRect().toJSON(),
  }];
}))"""


def marks_seen(board):
    board.settle()
    return board.root.locator("[data-marks]").evaluate_all(MARKS_SEEN)


def with_mark(seen, mark):
    return {card for card, looks in seen.items() if mark in looks["marks"]}


def signs_in_the_key(board):
    return {path.get_attribute("d") for path in board.root.locator(".kw-legend path").all()}


def test_the_key_has_only_signs_that_a_card_carries(page):
    """The one stuck card is also one of the two to swap, and has room for only one sign."""
    board = Window(page, Game(68), coach=True)
    board.press("Why?")
    seen = marks_seen(board)
    assert seen["QS"]["marks"] == ["swap", "stuck"]
    assert {looks["sign"] for looks in seen.values()} == signs_in_the_key(board)
    expect(board.root.locator(".kw-legend li").first).to_have_text("can never move")


def test_why_shows_and_marks_its_cards_at_every_size_and_then_hides_them_again(page):
    board = Window(page, Game(LOST), coach=True)
    board.press("Why?")
    board.settle()
    why = board.state["why"]
    marks = why["marks"]
    assert set(marks["needed"]) & set(map(str, LOST.stock)), "this deal waits for the stock"
    expect(board.root.locator(".kw-story li")).to_have_text(why["lines"])

    for size in LAPTOP, SIDEWAYS, UPRIGHT:
        page.set_viewport_size(size)
        expect(board.root.locator(".kw-legend li")).to_have_count(3)
        page.wait_for_function(
            """() => [...document.querySelectorAll(".kw-card")].every(card => {
              const [box, table] = [card, card.closest(".kw-stage")].map(
                node => node.getBoundingClientRect());
              return box.bottom <= table.bottom && box.right <= table.right;
            })"""
        )
        seen = marks_seen(board)
        assert {mark: with_mark(seen, mark) for mark in marks} == {
            mark: set(cards) for mark, cards in marks.items()
        }
        assert {seen[card]["edge"] for card in marks["stuck"]} == {"solid"}
        assert {seen[card]["edge"] for card in {*marks["needed"]} - {*marks["swap"]}} == {"dashed"}
        assert {looks["sign"] for looks in seen.values()} == signs_in_the_key(board)
        boxes = board.root.locator(".kw-card").evaluate_all(
            "all => all.map(card => card.getBoundingClientRect().toJSON())"
        )
        for card, looks in seen.items():
            x, y, width = (looks["box"][side] for side in ("x", "y", "width"))
            in_the_way = [b for b in boxes if b["x"] == x and 0 <= b["y"] - y < 0.2 * width]
            assert len(in_the_way) == 1, f"the rank of {card} is covered"

    assert board.root.get_by_role("img", name="can never move").count() >= 1
    board.tap("stock")
    board.expect(LOST.after("draw"), 1)
    assert marks_seen(board) == {}
    assert board.root.locator("[data-down][data-suit]").count() == 0


def test_the_swap_that_why_marks_opens_in_edit(page):
    board = Window(page, Game(LOST), UPRIGHT, coach=True)
    board.press("Why?")
    swap = with_mark(marks_seen(board), "swap")
    board.toast.get_by_role("button", name="Swap").click()
    expect(board.root.locator("[data-card]")).to_have_count(52)
    assert board.session.position == LOST.swapped(*swap)
    assert marks_seen(board) == {}


def test_review_marks_what_a_move_left_stuck_and_keys_only_the_marks_that_show(page):
    deal, sound, blunder = slip()
    game = Game(deal, Rules(3))
    game.play([*sound, blunder])
    board = Window(page, game)
    board.press("Review")
    board.press("Show the move")
    seen, told = marks_seen(board), board.state["blunder"]
    assert with_mark(seen, "stuck") == set(told["marks"]["stuck"]) != set()
    (goal,) = told["marks"]["goal"]
    assert goal in map(str, game.position.stock)
    assert goal not in seen
    expect(board.root.locator(".kw-legend")).to_have_text("can never move")
