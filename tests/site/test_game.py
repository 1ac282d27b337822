"""The built site, in Chromium."""

import gzip
import json
import re
import shutil
import subprocess
from datetime import date
from urllib.parse import urljoin
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from klondike_widget import Game, Position, Rules, daily_deal, players
from tests.browser.board import BoardOnPage
from tests.browser.storage import saved_games, wait_for_save
from tests.positions import ONE_FROM_WINNING, winning_line
from tests.site.hosting import ROOT, open_game, wait_until_kept
from tests.waiting import wait_until

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("site")]

FILL_STORAGE = """() => {
  let filler = "";
  for (let size = 1 << 23; size; size >>= 1) {
    try {
      localStorage.filler = filler + "x".repeat(size);
      filler = localStorage.filler;
    } catch {}
  }
}"""
FORBID_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""
COUNT_REQUESTS = "asked = 0; if (navigator.storage) navigator.storage.persist = async () => ++asked"


def after_draws(deal, count, rules=None):
    game = Game(deal, rules)
    game.play(*["draw"] * count)
    return game.position, count


def test_a_linked_game_is_played_to_a_win_and_shared(visitor, host):
    page = visitor.new_page()
    board = open_game(page, f"{host.url}?deal=42&draw=3&moves=200&time=600")
    game = Game(42, Rules(3))
    board.expect(game.position, 0)
    expect(page).to_have_title("Game #42 · Klondike solitaire")
    board.press("Hint")
    expect(board.root.locator("[data-hint]").first).to_be_visible()
    board.root.get_by_label("Coach", exact=True).check()
    expect(board.root.locator(".kw-badge")).to_have_text("Can be won")

    for move in winning_line(42, 3):
        if not board.win.is_visible():
            board.play(move)
    expect(board.win).to_contain_text("Won 1 of 1")
    expect(board.win).to_contain_text("10:00")  # the friend's time
    board.win.get_by_role("button", name="Copy result").click()
    shared = wait_until(lambda: page.evaluate("navigator.clipboard.readText()"))
    assert f"{host.url}?deal=42&draw=3&moves={len(winning_line(42, 3))}&time=" in shared

    board.choose("Deal only winnable games").check()
    page.keyboard.press("Escape")
    board.press("New game")
    expect(board.deal).not_to_have_value("42")
    expect(board.root.locator(".kw-badge")).to_have_text("Can be won")
    assert page.url == f"{host.url}?deal={board.deal.input_value()}&draw=3"

    board.paste(str(ONE_FROM_WINNING).replace("KH", "K♥"))
    board.expect(ONE_FROM_WINNING, 0)
    assert page.url == host.url
    assert {status for _, status in host.requests} <= {200, 304}


def test_the_judge_why_edit_the_days_deal_and_the_record_work_in_the_browsers_python(visitor, host):
    board = open_game(visitor.new_page(), f"{host.url}?deal=7&draw=3")
    board.choose("Show the chance of winning").click()
    chance = players.win_chance(players.View(Position.deal(7, Rules(3))))
    expect(board.figure("chance")).to_have_text(f"{chance:.0%}")
    board.page.keyboard.press("Escape")
    board.tap("stock")
    board.press("Review")
    expect(board.root.locator(".kw-graph")).to_be_visible()
    board.press("Why?")
    board.toast.get_by_role("button", name="Swap").click()
    expect(board.root.locator(".kw-badge")).to_have_text("Can be won")
    board.press("Play from here")

    board.press("Daily deal")
    today = date.fromisoformat(board.page.evaluate("new Date().toLocaleDateString('sv')"))
    expect(board.deal).to_have_value(str(daily_deal(today, Rules(3))))
    board.press("Stats")
    expect(board.panel("Statistics").get_by_role("listitem")).to_contain_text(["Game #7"])
    with board.page.expect_download() as download:
        board.press("Export")
    with board.page.expect_file_chooser() as chooser:
        board.press("Import…")
    chooser.value.set_files(download.value.path())
    expect(board.panel("Statistics").locator(".kw-toast")).to_contain_text("already")


def test_everything_survives_a_reload_and_a_closed_tab(visitor, host):
    visitor.clock.install()
    page = visitor.new_page()
    board = open_game(page, f"{host.url}?deal=7&draw=1")
    board.choose("Four-colour deck").check()
    page.keyboard.press("Escape")
    for _ in range(3):
        board.tap("stock")
    wait_for_save(page, *after_draws(7, 3))
    board.press("Undo")
    wait_for_save(page, *after_draws(7, 2))
    visitor.clock.fast_forward("10:00")
    expect(board.figure("time")).to_contain_text("10:")

    board = open_game(page)
    board.expect(*after_draws(7, 2))
    page.close()
    board = open_game(visitor.new_page(), host.url)
    board.expect(*after_draws(7, 2))
    expect(board.figure("time")).to_contain_text("10:")
    board.press("Redo")
    board.expect(*after_draws(7, 3))
    expect(board.choose("Four-colour deck")).to_be_checked()
    assert board.page.url == f"{host.url}?deal=7&draw=1"
    wait_for_save(board.page, *after_draws(7, 3))
    assert len(saved_games(board.page)) == 1


def test_two_tabs_keep_their_own_games_and_share_a_record(visitor, host):
    one = open_game(visitor.new_page(), f"{host.url}?deal=1&draw=1")
    one.tap("stock")
    wait_for_save(one.page, *after_draws(1, 1))
    other = open_game(visitor.new_page(), f"{host.url}?deal=2&draw=1")
    other.expect(Position.deal(2), 0)
    other.paste(str(ONE_FROM_WINNING))
    other.expect(ONE_FROM_WINNING, 0)
    other.tap("KH")
    one.press("Stats")
    expect(one.panel("Statistics").get_by_role("row", name="Draw 1")).to_contain_text("1 of 1")

    open_game(one.page).expect(*after_draws(1, 1))


def test_a_closed_tabs_line_is_kept_though_another_played_a_different_one(visitor, host):
    first = open_game(visitor.new_page(), f"{host.url}?deal=1&draw=1")
    first.tap("AS")
    line = Position.deal(1).after("AS>F"), 1
    wait_for_save(first.page, *line)
    second = open_game(visitor.new_page(), host.url)
    second.expect(*line)
    second.press("Undo")
    second.tap("stock")
    wait_for_save(second.page, *after_draws(1, 1))
    first.page.close()

    board = open_game(second.page)
    board.expect(*after_draws(1, 1))
    board.press("Options")
    board.root.get_by_role("button", name="Back to Game #1").click()
    board.expect(*line)


def test_it_asks_once_for_persistent_storage_when_there_is_a_move_to_keep(visitor, host):
    visitor.add_init_script(COUNT_REQUESTS)
    page = visitor.new_page()
    board = open_game(page, f"{host.url}?deal=7&draw=1")
    for draws in range(3):
        wait_for_save(page, *after_draws(7, draws))
        assert page.evaluate("asked") == min(draws, 1)
        board.tap("stock")


def test_it_links_to_the_course_and_to_the_licence_of_all_that_it_ships(visitor, host, site):
    board = open_game(visitor.new_page(), host.url)
    board.page.keyboard.press("?")
    manual = board.root.get_by_role("link", name="The manual").get_attribute("href")
    assert manual == f"{host.url}manual/index.html"
    course = board.root.get_by_role("link", name="course").get_attribute("href")
    assert (
        "Klondike course" in board.page.request.get(urljoin(course, "../jupyter-lite.json")).text()
    )
    with visitor.expect_page() as opened:
        board.root.get_by_role("link", name="Licences").click()
    for work, words in [
        ("Pyodide", "Mozilla Public License Version 2.0"),
        ("CPython", "PYTHON SOFTWARE FOUNDATION LICENSE"),
        ("ftfy", "Robyn Speer"),
        ("@codemirror/view", "Marijn Haverbeke"),
    ]:
        summary = opened.value.locator("summary", has_text=re.compile(f"{work} "))
        expect(opened.value.locator("details", has=summary)).to_contain_text(words)
    named = " ".join(opened.value.locator("summary").all_inner_texts())
    for wheel in site.rglob("*.whl"):
        assert " ".join(wheel.name.split("-")[:2]) in named


def test_dark_reader_leaves_the_page_alone(visitor, host):
    page = visitor.new_page()
    open_game(page, f"{host.url}?deal=1&draw=1")
    page.add_script_tag(path=ROOT / "js/node_modules/darkreader/darkreader.js")
    restyles = "DarkReader.enable(); document.querySelectorAll('style.darkreader').length > 1"
    assert not page.evaluate(restyles)
    page.locator("meta[name=darkreader-lock]").evaluate("lock => lock.remove()")
    assert page.evaluate(f"DarkReader.disable(); {restyles}")


def test_full_storage_is_reported_until_there_is_room(visitor, host):
    page = visitor.new_page()
    board = open_game(page, f"{host.url}?deal=7&draw=1")
    wait_for_save(page, *after_draws(7, 0))
    page.evaluate(FILL_STORAGE)
    board.tap("stock")
    warning = page.get_by_text("storage is full").first
    expect(warning).to_be_visible()
    board.tap("stock")
    board.expect(*after_draws(7, 2))
    assert saved_games(page) == [after_draws(7, 0)]

    page.evaluate("delete localStorage.filler")
    board.tap("stock")
    expect(page.locator(".kw-toast", has_text="storage is full")).to_be_hidden()
    wait_for_save(page, *after_draws(7, 3))
    assert len(saved_games(page)) == 1


def test_a_phone_plays_with_no_storage_on_a_host_that_mislabels_webassembly(visitor, host):
    host.types[".wasm"] = "application/octet-stream"
    visitor.add_init_script(FORBID_STORAGE)
    page = visitor.new_page()
    page.set_viewport_size({"width": 390, "height": 750})
    board = open_game(page, f"{host.url}?deal=7&draw=1")
    board.by_touch = True
    expect(page.get_by_text("does not allow the page to store").first).to_be_visible()
    for draws, size in enumerate([(390, 750), (844, 370)], start=1):
        size = dict(zip(("width", "height"), size, strict=True))
        page.set_viewport_size(size)
        wait_until(lambda size=size: board.root.bounding_box() == {"x": 0, "y": 0, **size})
        board.settle()
        board.tap("stock")
        board.expect(*after_draws(7, draws))
        assert page.evaluate("document.documentElement.scrollHeight") == size["height"]

    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert not manifest["errors"]
    for icon in json.loads(manifest["data"])["icons"]:
        assert page.request.get(urljoin(manifest["url"], icon["src"])).body()[1:4] == b"PNG"


def test_the_table_shows_first_and_a_failed_download_can_be_tried_again(
    visitor, host, site, tmp_path
):
    host.folder = shutil.copytree(site, tmp_path / "site", ignore=lambda *_: ["course"])
    next(host.folder.glob("game/stdlib-*")).unlink()
    page = visitor.new_page()
    page.goto(host.url)
    expect(page.locator("#loading .spots")).to_be_visible()
    expect(page.get_by_role("status")).to_contain_text("could not start: stdlib-")
    host.folder = site
    page.get_by_role("button", name="Try again").click()
    BoardOnPage(page.locator(".klondike"))
    assert page.locator("progress").evaluate("bar => bar.value") == 1


def test_it_works_offline_and_a_new_build_keeps_the_game(visitor, host, site, tmp_path):
    for wheel in [*site.glob("*.whl"), *site.glob("course/static/pyodide/[fw][tc]*.whl")]:
        with ZipFile(wheel) as archive:
            archive.extractall(tmp_path / "packages")
    source = tmp_path / "packages/klondike_widget/session/notices.py"
    source.write_bytes(source.read_bytes().replace(b"Back to", b"Return to"))
    command = ["node", ROOT / "js/site/build.js", tmp_path / "packages", tmp_path / "new"]
    subprocess.run(command, check=True)

    page = visitor.new_page()
    open_game(page, f"{host.url}?deal=7&draw=1").tap("stock")
    wait_for_save(page, *after_draws(7, 1))
    wait_until_kept(page)
    assert len([path for path, _ in host.requests if path.endswith(".wasm")]) == 1
    host.is_up = False
    visitor.new_cdp_session(page).send("Network.clearBrowserCache")
    open_game(page).expect(*after_draws(7, 1))

    (old,) = page.evaluate("caches.keys()")
    host.folder, host.is_up, host.requests = tmp_path / "new", True, []
    open_game(page).expect(*after_draws(7, 1))
    wait_until(lambda: old not in page.evaluate("caches.keys()"))
    assert not [path for path, _ in host.requests if path.endswith(".wasm") or "stdlib" in path]
    host.is_up = False
    board = open_game(page, f"{host.url}index.html?deal=8&draw=1")
    board.toast.get_by_role("button", name="Return to Game #7").click()
    board.expect(*after_draws(7, 1))


def test_the_game_is_at_most_7_mb_gzipped(site):
    files = [*site.glob("*.*"), *site.glob("game/**/*.*")]
    sizes = [
        len(gzip.compress(path.read_bytes(), 6))
        for path in files
        if path.is_file() and path.suffix != ".whl"
    ]
    assert 3_000_000 < sum(sizes) <= 7_000_000
