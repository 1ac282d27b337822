"""The viewer, on a page of its own."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from klondike_widget import Game, Klondike, Move, explain, pictures, solve
from klondike_widget.pictures.viewing import Stop, Viewer
from tests.browser.board import PILES_SEEN, piles_of
from tests.browser.frame import Frame
from tests.browser.viewer import NOTE, ViewerOnPage, short_game

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
PHONE = {"width": 375, "height": 667}

AT_EVERY_STEP = f"""root => {{
  const slider = root.querySelector("[role=slider]");
  return Array.from({{ length: Number(slider.max) + 1 }}, (_, moves) => {{
    slider.value = moves;
    slider.dispatchEvent(new Event("input"));
    const top = root.querySelector(".kw-controls").getBoundingClientRect().top;
    const cards = [...root.querySelectorAll(".kw-card")];
    const fits = cards.every(card => card.getBoundingClientRect().bottom <= top);
    return {{ piles: ({PILES_SEEN})(root), height: root.offsetHeight, fits }};
  }});
}}"""

COUNT_WAKINGS = """
window.wakings = new Set();
for (const name of ["setTimeout", "setInterval", "requestAnimationFrame"]) {
  const ask = window[name];
  window[name] = (task, delay) => {
    const id = ask(() => { if (name !== "setInterval") wakings.delete(id); task(); }, delay);
    wakings.add(id);
    return id;
  };
}
const clear = clearTimeout;
window.clearTimeout = id => { wakings.delete(id); clear(id); };
"""


@pytest.fixture
def show(page, tmp_path):
    """Saves a page and opens it with the network off."""
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("requestfailed", lambda request: errors.append(request.url))
    page.context.set_offline(True)
    page.emulate_media(reduced_motion="reduce")

    def opened(subject, **options):
        pictures.save(subject, tmp_path / "game.html", **options)
        page.goto((tmp_path / "game.html").as_uri())
        return ViewerOnPage(page)

    yield opened
    assert not errors


@pytest.mark.parametrize(("draw", "size"), [(1, {"width": 1366, "height": 657}), (3, PHONE)])
def test_every_step_of_a_win_has_the_engines_cards(page, show, draw, size):
    game = Game(1, draw)
    game.play(solve(game).moves)
    page.set_viewport_size(size)
    viewer = show(game)
    expect(viewer.slider).to_have_value("0")
    steps = viewer.root.evaluate(AT_EVERY_STEP)
    assert [step["piles"] for step in steps] == [piles_of(each) for each in game.positions]
    assert all(step["fits"] for step in steps)
    assert len({step["height"] for step in steps}) == 1
    assert steps[0]["height"] <= size["height"]
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
    expect(viewer.caption).to_contain_text("The game is won.")


def test_keys_touch_and_words(page, show):
    game = short_game()
    viewer = show(pictures.viewer(game, notes={2: NOTE}, site="https://example.org/k/"))
    viewer.step_through_the_short_game()
    viewer.press("End ArrowRight ArrowLeft ArrowLeft")
    expect(viewer.caption).to_have_text(
        "Move 3 of 5 Jack of spades to column 1. Turned up 9 of diamonds."
    )
    assert viewer.marked("data-moved") == {"JS"}
    viewer.button("Forward").tap()
    viewer.expect(game.positions[4], 4)
    viewer.slider.tap(position={"x": 2, "y": 20})
    viewer.expect(game.start, 0)
    viewer.press("ArrowRight")  # on the slider, which must not step a second time
    viewer.expect(game.positions[1], 1)
    expect(
        viewer.root.get_by_role("img", name="Column 2: 1 face down, 10 of spades")
    ).to_be_visible()
    link = viewer.root.get_by_role("link", name="Play this deal")
    expect(link).to_have_attribute("href", "https://example.org/k/?deal=1&draw=3")
    page.add_script_tag(path=AXE)
    assert viewer.root.evaluate("async root => (await axe.run(root)).violations") == []


def test_cards_glide_and_an_idle_viewer_runs_nothing(page, show):
    page.add_init_script(COUNT_WAKINGS)
    viewer = show(short_game())
    page.emulate_media(reduced_motion="no-preference")
    step = """root => {
      root.querySelector("[aria-label=Back]").click();
      return root.getAnimations({ subtree: true }).map(each => each.transitionProperty);
    }"""
    assert "transform" in viewer.root.evaluate(step)
    viewer.button("Play").click()
    viewer.expect(short_game().position, 5)
    assert page.evaluate("wakings.size") == 0
    play_and_remove = """async root => {
      root.querySelector("[aria-label=Play]").click();
      const playing = wakings.size;
      root.remove();
      return [playing, wakings.size];
    }"""
    assert viewer.root.evaluate(play_and_remove) == [1, 0]


def test_play_stops_before_a_mistake_and_arrows_the_better_move(page, show):
    game = short_game()
    stops = {2: Stop("Too soon.", Move.parse("JS>1")), 5: Stop("Too late.", None)}
    chances = {"chances": [0.6, 0.6, 0.4, 0.5, 0.5, 0], "luck": [0, 0, 0, 0.1, 0, 0]}
    page.clock.install()
    viewer = show(Viewer(game.start, game.history, stops=stops, **chances))
    expect(viewer.root.locator(".kw-graph svg")).to_be_visible()
    viewer.button("Play").click()
    page.clock.run_for(60_000)
    expect(viewer.slider).to_have_attribute("aria-valuetext", "Move 1 of 5, 60% to win")
    expect(viewer.caption).to_contain_text("Too soon.")
    assert viewer.marked("data-blunder") == {"AH", "foundation-H"}
    assert viewer.marked("data-better") == {"JS", "QH"}
    viewer.button("Play").click()
    expect(viewer.button("Pause")).to_be_visible()
    page.clock.run_for(60_000)
    expect(viewer.caption).to_contain_text("Too late.")
    viewer.button("Next mistake").click()
    expect(viewer.slider).to_have_value("1")


def test_an_explanation_opens_on_its_marked_cards_and_steps_along_its_line(show):
    why = explain(68, max_nodes=5_000)
    viewer = show(why)
    marked = {card for cards in why.marks.values() for card in cards}
    faces = viewer.root.locator("[data-marks] .kw-front use")
    shown = faces.evaluate_all("all => all.map(use => use.getAttribute('href').split('-').at(-1))")
    assert sorted(shown) == sorted(map(str, marked)) != []
    expect(viewer.caption).to_contain_text(why.sentences[0])
    viewer.slider.press("End")
    expect(viewer.slider).to_have_value(str(len(why.furthest)))
    end = pictures.viewer(why).positions[-1]
    assert viewer.marked("data-card") >= {str(c) for column in end.columns for c in column.face_up}


def test_face_down_cards_show_only_when_asked_for(show):
    def faces(viewer):
        return viewer.root.locator(".kw-front use[href]").count()

    assert faces(show(Game(1))) == 7
    assert faces(show(Game(1), show_hidden=True)) == 52


def test_twenty_viewers_and_a_board_share_a_page(page):
    page.emulate_media(reduced_motion="reduce")
    game = short_game()
    with Frame(page, Klondike(2)) as frame:
        add = "html => document.body.append(document.createRange().createContextualFragment(html))"
        frame.evaluate(add, f"<div hidden>{game._repr_html_()}</div>{game._repr_html_() * 19}")
        expect(frame.locator(".klondike-viewer [role=slider]")).to_have_count(20)
        cards = frame.locator(".klondike-viewer [data-card=QH]")
        expect(cards).to_have_count(20)  # with no scrolling, as for a printer
        assert cards.last.evaluate("card => card.checkVisibility({ contentVisibilityAuto: true })")
        first, last = ViewerOnPage(frame, 1), ViewerOnPage(frame, 19)
        last.button("Back").click()
        last.press("d d ArrowLeft")
        last.expect(game.positions[3], 3)
        assert frame.evaluate("keysThatEscaped") == []
        first.root.scroll_into_view_if_needed()
        first.expect(game.position, 5)
        frame.board.expect(Game(2).position, 0)


def test_the_still_shows_where_scripts_do_not_run(browser):
    with browser.new_page(java_script_enabled=False) as page:
        page.set_content(pictures.viewer(short_game(), notes={2: NOTE})._repr_html_())
        assert page.get_by_role("img", name="Game #1, Draw 3").bounding_box()["width"] >= 480
        expect(page.get_by_text(f"Move 2: {NOTE}")).to_be_visible()


@pytest.mark.parametrize("can_unpack", [True, False])
def test_a_page_loads_the_still_only_if_no_viewer_will_replace_it(browser, tmp_path, can_unpack):
    pictures.save(short_game(), tmp_path / "game.html")
    # It never finishes, so that the still stays to be looked at.
    stalled = "function () { return new TransformStream({ flush: () => new Promise(() => {}) }) }"
    with browser.new_page() as page:
        page.add_init_script(f"DecompressionStream = {stalled if can_unpack else 'undefined'}")
        page.goto((tmp_path / "game.html").as_uri())
        # `decode` fails for a broken image, which a reader would see for a moment.
        width = page.locator("img").evaluate("img => img.decode().then(() => img.naturalWidth)")
        assert width == 1 if can_unpack else width >= 480
