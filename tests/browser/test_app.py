"""The command `klondike-widget`, run for real and played in Chromium."""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import urllib.error
import urllib.request
from urllib.parse import urlsplit

import psutil
import pytest
import websocket
from playwright.sync_api import expect

from klondike_widget import Game, Position, Rules, solve
from klondike_widget.hosts.command.tab import MOST_TABS
from tests.browser.board import BoardOnPage
from tests.browser.conftest import PATIENCE_MS, new_page
from tests.browser.lab import free_port, serving
from tests.browser.storage import wait_for_save
from tests.waiting import wait_until

FIRST_MESSAGE = json.dumps({"saves": [], "clock": None, "address": None})


class App:
    def __init__(self, process, folder):
        self.process, self.folder = process, folder
        self.url = re.search(r"http://\S+", process.stdout.readline()).group()

    def open(self, page, query=""):
        page.goto(self.url + query)
        return BoardOnPage(page.locator(".klondike"))

    def connect(self, **options):
        """A websocket such as a tab opens."""
        address = f"{self.url.replace('http', 'ws')}tab"
        return contextlib.closing(websocket.create_connection(address, 60, **options))

    @property
    def errors(self):
        return (self.folder / "errors").read_text()


@contextlib.contextmanager
def running(folder, *options):
    (folder / "temp").mkdir()
    # A "browser" that only notes the address it was given.
    (folder / "browser.py").write_text("import sys; open('opened', 'w').write(sys.argv[1])")
    env = {
        **os.environ,
        "TMPDIR": str(folder / "temp"),
        "BROWSER": f"{sys.executable} browser.py %s",
    }
    command = sys.executable, "-m", "klondike_widget", *options
    with (folder / "errors").open("w") as errors:
        process = subprocess.Popen(
            command, cwd=folder, env=env, stdout=subprocess.PIPE, stderr=errors, text=True
        )
    try:
        yield App(process, folder)
    finally:
        process.terminate()
        process.communicate(timeout=60)


@pytest.fixture(scope="module")
def app(browser, tmp_path_factory):
    options = "--deal=7", "--draw=3", f"--port={free_port()}", "--no-browser"
    with running(tmp_path_factory.mktemp("app"), *options) as started:
        assert started.url == f"http://127.0.0.1:{options[2].removeprefix('--port=')}/"
        yield started


def fetch(url, headers=()):
    """The status and the text of a page."""
    try:
        response = urllib.request.urlopen(
            urllib.request.Request(url, None, dict(headers)), None, 120
        )
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, response.read().decode()


def expect_deal(board, number, rules):
    expect(board.deal).to_have_value(str(number))
    board.expect(Position.deal(number, rules), moves=0)


def test_the_page_is_just_the_game_that_the_options_name(app, page):
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    board = app.open(page)
    expect_deal(board, 7, Rules(draw_count=3))
    board.tap("stock")
    board.expect(Position.deal(7, Rules(draw_count=3)).after("draw"), moves=1)

    assert page.title() == "Game #7 · Klondike solitaire"
    outside_the_board = page.inner_text("body").replace(board.root.inner_text(), "")
    assert outside_the_board.strip() == "Klondike solitaire"
    expect(page.locator("body")).to_have_css("background-color", "rgb(12, 43, 28)")
    assert {urlsplit(url.removeprefix("blob:")).netloc for url in requests} - {""} == {
        urlsplit(app.url).netloc
    }
    assert errors == []
    assert not (app.folder / "opened").exists()
    assert app.errors == ""

    for width, height in (1366, 657), (1920, 1080), (360, 640):
        page.set_viewport_size({"width": width, "height": height})
        board.settle()
        box = board.root.bounding_box()
        assert box["x"] + box["width"] / 2 == pytest.approx(width / 2, abs=1)
        overflow = "e => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
        assert page.locator("html").evaluate(overflow) == [0, 0]
        card_width = board.pile("stock").bounding_box()["width"]
        assert card_width >= {1366: 96, 1920: 129, 360: 40}[width]


@pytest.mark.parametrize(
    ("query", "number", "rules"),
    [
        ("?deal=99999999999999999999&draw=1&passes=2", 10**20 - 1, Rules(passes=2)),
        ("?draw=1", 7, Rules()),
    ],
)
def test_the_address_wins_over_the_options(app, page, query, number, rules):
    board = app.open(page, query)
    expect_deal(board, number, rules)
    board.tap("stock")
    board.expect(Position.deal(number, rules).after("draw"), moves=1)


def test_the_link_on_the_win_panel_opens_that_deal(app, page, browser):
    page.emulate_media(reduced_motion="reduce")
    board = app.open(page, "?deal=3&draw=1")
    expect_deal(board, 3, Rules())
    *moves, last = solve(Position.deal(3), max_nodes=100_000).moves
    game = Game(3)
    game.play(moves)
    board.paste(str(game))
    board.expect(game.position, len(moves))
    board.play(last)
    board.button("Copy result").click()
    copied = wait_until(lambda: page.evaluate("navigator.clipboard.readText()"))
    link = re.search(r"http://\S+", copied).group()
    assert link == f"{app.url}?deal=3&draw=1&moves={len(moves) + 1}&help=pasted"  # and no time
    with browser.new_page() as friend:
        friend.goto(link)
        expect_deal(BoardOnPage(friend.locator(".klondike")), 3, Rules())


def test_a_reload_and_a_new_tab_keep_the_game_the_options_and_the_record(app, browser):
    start = Position.deal(1)
    with browser.new_context(reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        board = app.open(page := context.new_page(), "?deal=2&draw=1")
        board.tap("stock")
        board.deal.fill("1")  # which gives that game up
        board.deal.press("Enter")
        expect_deal(board, 1, Rules())
        board.choose("Four-colour deck").check()
        record = board.record()
        assert (record["played"], record["won"]) == ("1", "0%")
        board.tap("AS")
        board.settle()
        board.tap("stock")
        wait_for_save(page, start.after("AS>F").after("draw"), 2)

        page.reload()
        board = BoardOnPage(page.locator(".klondike"))
        board.expect(start.after("AS>F").after("draw"), 2)
        page.keyboard.press("u")  # the board has the keys from the start
        board.expect(start.after("AS>F"), 1)
        expect(board.choose("Four-colour deck")).to_be_checked()
        assert board.record() == record
        wait_for_save(page, start.after("AS>F"), 1)
        page.close(run_before_unload=True)

        board = app.open(context.new_page())  # the options name another game, but this one is kept
        expect_deal(board, 7, Rules(3))
        board.root.get_by_role("button", name="Back to Game #1").first.click()
        board.expect(start.after("AS>F"), 1)


def test_long_work_is_answered_and_a_lost_socket_is_reported(app, page):
    page.add_init_script(
        "WebSocket = class extends WebSocket { constructor(to) { window.socket = super(to) } }"
    )
    board = app.open(page, "?deal=1&draw=1")
    board.button("Hint").click()
    expect(board.root.locator("[data-hint]")).to_have_count(2)
    board.root.get_by_role("switch", name="Coach").click()
    expect(board.root.locator(".kw-badge")).to_have_text("Can be won")
    page.evaluate("socket.close()")
    expect(board.toast).to_contain_text("Reload the page to play on.")


def test_a_bad_address_says_why_and_still_deals(app, page):
    board = app.open(page, "?deal=seven")
    expect(board.root).to_contain_text("a deal number is a whole number")
    board.tap("stock")
    expect(board.figure("moves")).to_have_text("1")


def test_two_tabs_play_apart_and_one_outlives_the_other(app, page, browser):
    start = Position.deal(42, Rules(draw_count=3))
    first = app.open(page, "?deal=42")
    expect_deal(first, 42, start.rules)
    with new_page(browser) as other:
        second = app.open(other, "?deal=42")
        expect_deal(second, 42, start.rules)
        first.tap("stock")
        first.expect(start.after("draw"), moves=1)
        second.expect(start, moves=0)
        second.press("Hint")  # so that it closes with work under way
    first.tap("stock")
    first.expect(start.after("draw").after("draw"), moves=2)
    assert app.errors == ""


def test_it_answers_on_loopback_alone_and_only_to_a_local_name(app):
    sockets = psutil.Process(app.process.pid).net_connections()
    assert {one.laddr.ip for one in sockets if one.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
    assert fetch(app.url, {"Host": "elsewhere.invalid"})[0] == 403
    assert fetch(app.url, {"Host": "localhost.invalid"})[0] == 403
    assert fetch(app.url, {"Host": "localhost"})[0] == 200


@pytest.mark.parametrize(
    "options",
    [
        {"origin": "http://elsewhere.invalid"},
        {"origin": "http://127.0.0.1"},  # another port is another site
        {"origin": "null"},
        {"origin": "http://elsewhere.invalid", "host": "elsewhere.invalid"},
    ],
)
def test_only_the_games_own_page_may_open_a_socket(app, options):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        app.connect(**options)


def test_a_tab_with_a_full_storage_is_answered(app):
    saves = [{"key": str(key), "text": "♠" * 2_500_000} for key in range(2)]
    with app.connect() as tab:
        tab.send(json.dumps(json.loads(FIRST_MESSAGE) | {"saves": saves}, ensure_ascii=False))
        assert json.loads(tab.recv())["state"]["deal"] == "7"


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe", "Sec-Fetch-User": "?1"},
        {"Sec-Fetch-Site": "none", "Sec-Purpose": "prefetch"},
        {"Referer": "http://elsewhere.invalid/"},  # all that an old browser says
        {"Origin": "null"},
    ],
)
def test_a_request_that_is_not_the_players_is_refused_and_its_query_stays_text(app, headers):
    status, text = fetch(app.url + '?deal="><b>', headers)
    assert (status, "<b>" in text, "&lt;b&gt;" in text) == (403, False, True)
    assert "<script" not in text


def test_another_page_starts_no_game_unless_the_player_follows_its_link(app, page, tmp_path):
    target, sockets = f"{app.url}?deal=5", []
    page.on("websocket", lambda socket: sockets.append(socket))
    (tmp_path / "leads.html").write_text(f'<script>location = "{target}"</script>')
    (tmp_path / "loads.html").write_text(
        f'<img src="{target}"><iframe src="{target}"></iframe><script src="{target}"></script>'
        f'<script>fetch("{target}", {{mode: "no-cors"}})</script><a href="{target}">Play</a>'
    )
    port = free_port()
    other, command = f"http://127.0.0.1:{port}", [sys.executable, "-m", "http.server", str(port)]
    with serving([*command, "--bind=127.0.0.1"], tmp_path, other):
        page.goto(f"{other}/leads.html", wait_until="commit")
        page.wait_for_url(target)
        expect(page.locator("main")).to_contain_text("Another page asked for the game.")
        expect(page.get_by_role("link")).to_have_attribute("href", "/?deal=5")
        page.goto(f"{other}/loads.html", wait_until="networkidle")
        assert sockets == []
        page.get_by_role("link").click()
        expect_deal(BoardOnPage(page.locator(".klondike")), 5, Rules(3))
        assert len(sockets) == 1
        page.reload()
        expect_deal(BoardOnPage(page.locator(".klondike")), 5, Rules(3))


@pytest.mark.parametrize("path", ["api/kernels/1/channels", "deck.svg", "no-such-page"])
def test_a_tab_left_from_an_earlier_run_puts_no_traceback_in_the_terminal(app, path):
    with pytest.raises(urllib.error.HTTPError, match=r"40[34]"):
        urllib.request.urlopen(app.url + path, timeout=60)
    assert app.errors == ""


def test_it_opens_a_browser_caps_its_tabs_and_says_when_it_has_stopped(page, tmp_path):
    with running(tmp_path) as app, contextlib.ExitStack() as tabs:
        opened = tmp_path / "opened"
        assert wait_until(lambda: opened.exists() and opened.read_text()) == app.url
        others = [tabs.enter_context(app.connect()) for _ in range(MOST_TABS)]
        page.goto(app.url)
        expect(page.get_by_role("status")).to_contain_text("open in 8 tabs. Close one")
        for tab in others:
            tab.send(FIRST_MESSAGE)
            assert "state" in json.loads(tab.recv())

        others[0].shutdown()  # as in a crash, with no goodbye
        app.open(page)
        page.reload()  # the last tab that there is room for
        board = BoardOnPage(page.locator(".klondike"))
        board.tap("stock")
        board.settle()
        expect(board.figure("moves")).to_have_text("1")

        app.process.send_signal(signal.SIGINT)
        assert (app.process.wait(60), app.errors) == (0, "")
        assert list((tmp_path / "temp").iterdir()) == []
        expect(board.toast).to_contain_text("The game's server has stopped")
