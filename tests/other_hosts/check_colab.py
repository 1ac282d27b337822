"""Colab's versions of the Jupyter libraries, with the notebook front end of their age.

Colab's own front end is not public, so this uses Notebook 6.
"""

import functools
import http.server
import json
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from klondike_widget import Position
from tests.browser.board import BoardOnPage
from tests.browser.lab import free_port, serving

ROOT = Path(__file__).parents[2]
COLAB = {
    "ipykernel==6.17.1",
    "ipython==7.34.0",
    "ipywidgets==7.7.1",
    "jupyter_client==7.4.9",
    "notebook==6.5.7",
    "traitlets==5.7.1",
}
PLAY = json.loads((ROOT / "notebooks/play.ipynb").read_text(encoding="utf-8"))
RUN_CELL = """([index, source]) => {
  const cell = Jupyter.notebook.get_cell(index);
  cell.set_text(source);
  cell.execute();
}"""
IS_READY = """() => window.Jupyter?.notebook?.kernel?.is_connected()
  && Jupyter.notebook.kernel.comm_manager.targets["jupyter.widget"]"""


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """An address that serves the wheel, as the course's site does."""
    folder = tmp_path_factory.mktemp("site")
    run(sys.executable, "-m", "build", "--no-isolation", "--wheel", f"--outdir={folder}", ROOT)
    files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def python(site, tmp_path_factory):
    """Colab's libraries, beside which play.ipynb's first cell has installed the package."""
    folder = tmp_path_factory.mktemp("colab")
    python = folder / "bin/python"
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        run(sys.executable, "-m", "venv", folder)
        run(python, "-m", "pip", "install", "--quiet", "--no-compile", *COLAB)
        before = set(run(python, "-m", "pip", "freeze").splitlines())
        cell = next(cell for cell in PLAY["cells"] if cell["cell_type"] == "code")
        source = "".join(cell["source"]).replace('SITE = ""', f"SITE = {site!r}")
        (folder / "cell.ipy").write_text(source)
        run(python, "-m", "IPython", f"--ipython-dir={folder}", folder / "cell.ipy")
        assert COLAB <= before < set(run(python, "-m", "pip", "freeze").splitlines())
        yield python


@pytest.fixture
def notebook(python, page, tmp_path):
    """play.ipynb, open in Notebook 6."""
    shutil.copy(ROOT / "notebooks/play.ipynb", tmp_path)
    origin = f"http://127.0.0.1:{(port := free_port())}"
    options = "--no-browser", "--allow-root", "--ip=127.0.0.1", "--NotebookApp.token=test"
    with serving([python, "-m", "notebook", *options, f"--port={port}"], tmp_path, f"{origin}/api"):
        page.goto(f"{origin}/notebooks/play.ipynb?token=test&deal=1")
        page.wait_for_function(IS_READY)
        # The widget manager starts by asking the kernel what widgets there are. Let it hear back.
        page.evaluate("new Promise(done => Jupyter.notebook.kernel.kernel_info(() => done()))")
        yield page
        assert page.locator(".output_error, .output_stderr").all_inner_texts() == []


def test_no_requirement_is_left_unmet(python):
    assert "No broken requirements" in run(python, "-m", "pip", "check")


def test_play_ipynb_runs_to_its_end_and_its_board_replays(notebook):
    notebook.evaluate("Jupyter.notebook.execute_all_cells()")
    board = BoardOnPage(notebook.locator(".klondike"))
    board.expect(Position.deal(1), 0)
    replay = "from klondike_widget import solve\nboard.replay(solve(board).moves)"
    notebook.evaluate("code => void Jupyter.notebook.kernel.execute(code)", replay)
    expect(board.figure("moves")).to_have_text(re.compile(r"\d\d"))  # the replay is under way


def test_a_board_is_played_by_hand_and_from_a_cell(notebook):
    def run_cell(index, source):
        notebook.evaluate(RUN_CELL, [index, source])
        return notebook.locator(".cell").nth(index).locator(".output")

    notebook.evaluate("void Jupyter.notebook.insert_cell_at_bottom('code')")
    run_cell(2, "from klondike_widget import Klondike\nboard = Klondike()\nboard")
    board = BoardOnPage(notebook.locator(".klondike"))
    expect(board.deal).to_have_value("1")
    cells = notebook.locator(".cell").count()
    board.settle()
    board.drag("AS", "foundation-C")
    board.settle()
    board.tap("AH")
    for key in "Escape", "d", "d":
        notebook.keyboard.press(key)
    position = Position.deal(1).after("AS>F").after("AH>F").after("draw").after("draw")
    board.expect(position, 4)
    assert notebook.locator(".cell").count() == cells

    board.root.get_by_role("switch", name="Coach").click()
    expect(board.root.locator(".kw-badge")).to_have_text("Can be won")
    expect(run_cell(3, "board.play('AC>F'); print(board.coach)")).to_have_text("True")
    board.expect(position.after("AC>F"), 5)
    saved = notebook.evaluate("Jupyter.notebook.get_cell(2).toJSON().outputs[0].data")
    assert "<svg" in saved["image/svg+xml"]

    notebook.evaluate("Jupyter.notebook.kernel.restart()")
    board.tap("stock")
    expect(board.toast).to_contain_text("kernel")
    notebook.wait_for_function(IS_READY)
    shown = run_cell(3, "import klondike_widget as k\nb = k.Klondike(1)\nb.close()\nb")
    expect(shown).to_contain_text("<Klondike")
