"""Hosts other than JupyterLab: Notebook 7, marimo, Voilà, a frame like VS Code's, and none."""

import json
import re
import sys
from contextlib import closing
from pathlib import Path

import nbformat
import pytest
from ipywidgets.embed import dependency_state
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from klondike_widget import Klondike, Position
from tests.browser.board import BoardOnPage
from tests.browser.frame import Frame, sandboxed_frame
from tests.browser.lab import free_port, serving
from tests.positions import ONE_FROM_WINNING

START = Position.deal(1)
SAVED = "This is a saved view of the game. It can be played when its notebook is run."
NODE_MODULES = Path(__file__).parents[2] / "js/node_modules"
CDN_FILES = {
    r"/require\.min\.js$": "requirejs/require.js",
    r"/html-manager@.*/embed-amd\.js$": "@jupyter-widgets/html-manager/dist/embed-amd.js",
    r"/anywidget@.*/index\.js$": "anywidget/dist/index.js",
}
IS_DIMMED = """root => {
  for (let node = root.querySelector("[data-card]"); node; node = node.parentElement) {
    const { opacity, filter } = getComputedStyle(node);
    if (opacity !== "1" || filter !== "none") return true;
  }
  return false;
}"""

MARIMO_APP = """
import marimo
app = marimo.App()

@app.cell
def _():
    import marimo as mo
    from klondike_widget import Klondike
    board = mo.ui.anywidget(Klondike())
    board
    return board, mo

@app.cell
def _(board, mo):
    mo.md(f"Python sees deal {board.deal} at move {board.move_count}")
"""


def drag_and_tap(board):
    expect(board.deal).to_have_value("1")
    board.settle()
    board.drag("AS", "foundation-C")
    board.settle()
    board.tap("AH")
    board.expect(START.after("AS>F").after("AH>F"), 2)


def test_notebook_7(server, page):
    notebook = server.open(page, query="&deal=1", app="notebooks")
    board = notebook.show("Klondike()")
    drag_and_tap(board)
    page.keyboard.type("dd")
    expect(board.figure("moves")).to_have_text("4")
    assert notebook.value("board.move_count") == 4


def test_marimo_reruns_dependent_cells(page, tmp_path):
    (tmp_path / "game.py").write_text(MARIMO_APP)
    port = free_port()
    command = [sys.executable, "-m", "marimo", "run", "game.py", "--headless", f"--port={port}"]
    with serving([*command, "--host=127.0.0.1"], tmp_path, f"http://127.0.0.1:{port}/health"):
        page.goto(f"http://127.0.0.1:{port}/?deal=1")
        board = BoardOnPage(page.locator(".klondike"))
        assert board.root.evaluate("root => root.getRootNode() instanceof ShadowRoot")
        drag_and_tap(board)
        expect(page.get_by_text("Python sees deal 1 at move 2")).to_be_visible()
        page.keyboard.press("u")
        expect(page.get_by_text("Python sees deal 1 at move 1")).to_be_visible()
        board.root.get_by_role("switch", name="Coach").click()
        expect(board.root.locator(".kw-badge")).to_have_text("Can be won")


def test_voila(page, tmp_path):
    cell = nbformat.v4.new_code_cell("from klondike_widget import Klondike\nKlondike()")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "game.ipynb")
    origin = f"http://127.0.0.1:{(port := free_port())}"
    command = [sys.executable, "-m", "voila", "game.ipynb", "--no-browser", f"--port={port}"]
    with serving([*command, "--Voila.ip=127.0.0.1"], tmp_path, f"{origin}/voila/static/voila.js"):
        page.route(re.compile("^https://"), lambda route: route.abort())  # its fonts' CDN
        page.goto(f"{origin}/?deal=1")
        drag_and_tap(BoardOnPage(page.locator(".klondike")))


def test_a_sandboxed_frame_like_vs_codes(page):
    with Frame(page, Klondike()) as frame:
        board = frame.board
        board.deal.fill("1")
        board.deal.press("Enter")
        frame.deliver()
        board.drag("AS", "foundation-C")
        page.keyboard.press("d")
        frame.deliver()
        board.expect(START.after("AS>F").after("draw"), 2)
        for key in "Escape", "x", "Delete", "Alt+ArrowUp", "Control+x", "F1", "Control+s":
            page.keyboard.press(key)
        assert frame.evaluate("keysThatEscaped") == ["Control", "F1", "Control", "s"]
        expect(frame.locator(".cell-output-ipywidget-background")).to_have_css(
            "background-color", "rgba(0, 0, 0, 0)"
        )
        frame.evaluate("restartKernel()")
        expect(board.toast).to_contain_text("The kernel is gone")


@pytest.mark.parametrize(("host", "has_api"), [("localhost", True), ("hub.invalid", False)])
def test_a_frame_copies_the_result_with_the_clipboard_api_or_without(page, host, has_api):
    page.emulate_media(reduced_motion="reduce")
    with Frame(page, Klondike(ONE_FROM_WINNING), sandboxed_frame(page, f"http://{host}/")) as frame:
        assert frame.evaluate("'clipboard' in navigator") is has_api
        frame.board.tap("KH")
        frame.deliver()
        frame.board.button("Copy result").click()
        expect(frame.board.button("Copied")).to_be_visible()
        assert f"Klondike(Position.parse({str(ONE_FROM_WINNING)!r}))" in frame.paste()


@pytest.mark.parametrize(("was_played", "words"), [(False, SAVED), (True, "The kernel is gone")])
def test_a_board_that_its_host_has_unlinked_says_so(page, was_played, words):
    with Frame(page, Klondike(1)) as frame:
        if was_played:
            frame.board.tap("AS")
            frame.deliver()
        frame.evaluate("el.classList.add('jupyter-widgets-disconnected')")
        expect(frame.board.toast).to_contain_text(words)
        assert frame.board.root.evaluate(IS_DIMMED) is was_played


def test_many_views_leave_no_listener_timer_or_node_behind(page):
    page.emulate_media(reduced_motion="reduce")
    with Frame(page, Klondike(1)) as frame:
        frame.widget.play("draw")  # which starts the clock
        frame.deliver()
        tools = page.context.new_cdp_session(page)

        def leavings(views):
            frame.evaluate(f"showAndRemove({views})")
            for _ in range(2):
                tools.send("HeapProfiler.collectGarbage")
            counters = tools.send("Memory.getDOMCounters")
            return counters["nodes"], counters["jsEventListeners"]

        nodes, listeners = leavings(1)
        more_nodes, more_listeners = leavings(25)
        assert more_nodes <= nodes
        assert more_listeners <= listeners
        assert frame.evaluate("[timers.size, modelListeners.length]") == [0, 0]


def test_an_embedded_board_has_all_that_it_needs_only_with_its_defaults():
    with closing(Klondike(1)) as board:
        for drop_defaults in False, True:
            state = dependency_state([board], drop_defaults)[board.model_id]["state"]
            assert ({"_esm", "_css", "_board"} <= set(state)) is not drop_defaults


@pytest.fixture(scope="module")
def executed():
    """A notebook as `nbconvert --execute` leaves it, with the widgets' state."""
    source = "from klondike_widget import Klondike\nboard = Klondike(1)\nboard.play('AS>F')\nboard"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    return NotebookClient(notebook, kernel_name="python3").execute()


def test_an_export_with_widget_state_shows_the_board_as_it_was_saved(executed, page):
    if not NODE_MODULES.exists():
        pytest.skip("needs the widget manager: install Node.js, then run `npm ci` in js/")
    html, _ = HTMLExporter().from_notebook_node(executed)

    def answer(route):
        """No request leaves the browser: the CDNs' files come from their packages on npm."""
        url = route.request.url
        if url == "http://localhost/?deal=5":
            return route.fulfill(body=html, content_type="text/html; charset=utf-8")
        files = [file for address, file in CDN_FILES.items() if re.search(address, url)]
        return route.fulfill(path=NODE_MODULES / files[0]) if files else route.abort()

    page.route(re.compile("^http"), answer)
    page.goto("http://localhost/?deal=5")
    board = BoardOnPage(page.locator(".klondike"))
    expect(board.toast).to_have_text(SAVED)
    assert not board.root.evaluate(IS_DIMMED)
    board.tap("AH")
    page.keyboard.press("d")
    board.expect(START.after("AS>F"), 1)
    expect(board.toast).to_have_text(SAVED)


def test_an_export_without_it_and_an_untrusted_notebook_show_the_position(executed, server, page):
    notebook = nbformat.v4.new_notebook(cells=executed.cells)
    html, _ = HTMLExporter(template_name="basic").from_notebook_node(notebook)
    page.set_content(html)
    expect(page.locator(".output_svg :is(img, svg)").first).to_be_visible()

    (server.folder / "untrusted.ipynb").write_text(json.dumps(notebook))
    page.goto(server.url("untrusted.ipynb"))
    expect(page.locator(".jp-OutputArea-output")).to_contain_text("2: <7H> 10S")
