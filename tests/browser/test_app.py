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
import uuid
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from klondike_widget import Position, Rules, solve
from tests.browser.board import BoardOnPage
from tests.browser.conftest import PATIENCE_MS
from tests.browser.lab import free_port
from tests.waiting import wait_until

COMMAND = (sys.executable, "-m", "klondike_widget.app")
IMPATIENT = (
    sys.executable,
    "-c",
    "from klondike_widget.app import main, server; server._ABANDONED_SECONDS = 8; main()",
)


class App:
    def __init__(self, process, folder):
        self.process, self.folder = process, folder
        self.url = re.search(r"http://\S+", process.stdout.readline()).group()

    def open(self, page, query=""):
        page.goto(self.url + query)
        return BoardOnPage(page.locator(".klondike"))

    def kernels(self):
        return set(psutil.Process(self.process.pid).children())


@contextlib.contextmanager
def running(folder, *command):
    """The command, on a machine whose Jupyter settings are all wrong for it."""
    spec = {"argv": ["no-such-python"], "display_name": "Another Python", "language": "python"}
    (folder / "kernels/python3").mkdir(parents=True)
    (folder / "kernels/python3/kernel.json").write_text(json.dumps(spec))
    (folder / "voila.json").write_text(json.dumps({"Voila": {"token": "for-dashboards"}}))
    (folder / "temp").mkdir()
    # A "browser" that only notes the address it was given.
    (folder / "browser.py").write_text("import sys; open('opened', 'w').write(sys.argv[1])")
    env = {
        **os.environ,
        **dict.fromkeys(("JUPYTER_PATH", "JUPYTER_CONFIG_DIR", "IPYTHONDIR"), str(folder)),
        "TMPDIR": str(folder / "temp"),
        "BROWSER": f"{sys.executable} browser.py %s",
    }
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
    with running(tmp_path_factory.mktemp("app"), *COMMAND, *options) as started:
        assert started.url == f"http://127.0.0.1:{options[2].removeprefix('--port=')}/"
        yield started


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

    assert page.title() == "Klondike"
    outside_the_board = page.inner_text("body").replace(board.root.inner_text(), "")
    assert outside_the_board.strip() == "Klondike solitaire"
    expect(page.locator("body")).to_have_css("background-color", "rgb(12, 43, 28)")
    assert {urlsplit(url.removeprefix("blob:")).netloc for url in requests} - {""} == {
        urlsplit(app.url).netloc
    }
    assert errors == []
    assert not (app.folder / "opened").exists()
    assert (app.folder / "errors").read_text() == ""

    for width, height in (1366, 768), (1920, 1080), (360, 640):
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


def test_the_link_on_the_win_panel_opens_that_deal(app, page):
    page.emulate_media(reduced_motion="reduce")
    board = app.open(page, "?deal=3&draw=1")
    expect_deal(board, 3, Rules())
    for move in solve(Position.deal(3), max_nodes=100_000).moves:
        board.play(move)
    board.button("Copy result").click()
    copied = wait_until(lambda: page.evaluate("navigator.clipboard.readText()"))
    link = re.search(r"http://\S+", copied).group()
    assert link == f"{app.url}?deal=3&draw=1"
    page.goto(link)
    expect_deal(BoardOnPage(page.locator(".klondike")), 3, Rules())


def test_a_bad_address_says_why_and_still_deals(app, page):
    board = app.open(page, "?deal=seven")
    expect(board.root).to_contain_text("a deal number is a whole number")
    board.tap("stock")
    expect(board.figure("moves")).to_have_text("1")


def test_two_tabs_play_apart_and_each_ends_its_kernel(app, page, browser):
    start, before = Position.deal(42, Rules(draw_count=3)), app.kernels()
    first = app.open(page, "?deal=42")
    expect_deal(first, 42, start.rules)
    (first_kernel,) = app.kernels() - before
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE_MS)
        second = app.open(context.new_page(), "?deal=42")
        expect_deal(second, 42, start.rules)
        (second_kernel,) = app.kernels() - before - {first_kernel}
        first.tap("stock")
        first.expect(start.after("draw"), moves=1)
        second.expect(start, moves=0)
        second.page.close(run_before_unload=True)
        wait_until(lambda: not second_kernel.is_running(), "the closed tab's kernel to end")
    first.tap("stock")
    first.expect(start.after("draw").after("draw"), moves=2)


def test_it_answers_on_loopback_alone_and_only_to_a_local_name(app):
    sockets = psutil.Process(app.process.pid).net_connections()
    assert {one.laddr.ip for one in sockets if one.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
    request = urllib.request.Request(app.url, headers={"Host": "elsewhere.invalid"})
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(request, timeout=60)


@pytest.mark.parametrize("path", [f"api/kernels/{uuid.UUID(int=1)}/channels", "no-such-page"])
def test_a_tab_left_from_an_earlier_run_puts_no_traceback_in_the_terminal(app, path):
    with pytest.raises(urllib.error.HTTPError, match=r"40[34]"):
        urllib.request.urlopen(app.url + path, timeout=60)
    assert (app.folder / "errors").read_text() == ""


def test_it_opens_a_browser_reaps_a_lost_tabs_kernel_and_stops_cleanly(page, tmp_path):
    with running(tmp_path, *IMPATIENT) as app:
        opened = tmp_path / "opened"
        assert wait_until(lambda: opened.exists() and opened.read_text()) == app.url
        board = app.open(page)
        (kept,) = app.kernels()

        # A tab that loads the page and then crashes.
        with urllib.request.urlopen(app.url, timeout=120) as response:
            response.read()
        (lost,) = app.kernels() - {kept}
        wait_until(lambda: not lost.is_running(), "the lost tab's kernel to end")
        board.tap("stock")  # idle for longer than the lost one, but still open
        expect(board.figure("moves")).to_have_text("1")

        app.process.send_signal(signal.SIGINT)
        assert app.process.wait(60) == 0
        assert not kept.is_running()
        assert list((tmp_path / "temp").iterdir()) == []
