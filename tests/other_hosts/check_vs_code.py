"""The board and the viewer in real VS Code (code-server): its frame, shortcuts and themes.

Microsoft's Jupyter extension is not to be had for code-server, so `Frame` stands in for it.
"""

import json
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from klondike_widget import Klondike, Position
from tests.browser.conftest import new_page
from tests.browser.frame import OUTPUT, Frame
from tests.browser.lab import free_port, serving
from tests.browser.viewer import ViewerOnPage, short_output
from tests.positions import ONE_FROM_WINNING
from tests.waiting import wait_until

CONDA = Path(__file__).parents[2] / ".venv-code-server"
# Its own script would leave the server running after it.
CODE_SERVER = CONDA / "bin/node", CONDA / "share/code-server/out/node/entry.js"
SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.colorTheme": "Abyss",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "files.autoSave": "off",
}
START = Position.deal(1)


@pytest.fixture(scope="module")
def editor(browser, tmp_path_factory):
    """A page with a notebook of two cells open, whose outputs are a widget and a viewer."""
    folder = tmp_path_factory.mktemp("code")
    (folder / "data/User").mkdir(parents=True)
    (folder / "data/User/settings.json").write_text(json.dumps(SETTINGS))
    (folder / "work").mkdir()
    outputs = {"board": nbformat.v4.new_output("display_data", {"text/html": OUTPUT})}
    outputs["game"] = short_output()
    cells = [nbformat.v4.new_code_cell(code, outputs=[shown]) for code, shown in outputs.items()]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "work/game.ipynb")

    address = f"127.0.0.1:{free_port()}"
    command = [*CODE_SERVER, "--auth=none", f"--bind-addr={address}"]
    command += [f"--user-data-dir={folder}/data", f"--extensions-dir={folder}/extensions"]
    command += ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EXTENSIONS_GALLERY", "{}")  # so that it asks no marketplace for anything
        patch.setenv("XDG_DATA_HOME", str(folder))
        with serving(command, folder, f"http://{address}/healthz"), new_page(browser) as page:
            page.set_viewport_size({"width": 1366, "height": 900})
            page.goto(f"http://{address}/?folder={folder}/work")
            wait_until(lambda: opens_as_a_notebook(page), "the notebook editor")
            yield page


def opens_as_a_notebook(page):
    """Until VS Code's own extensions have loaded, it opens as JSON."""
    page.get_by_role("treeitem", name="game.ipynb").dblclick()
    editors = page.locator(".editor-instance > :is(.notebook-editor, .monaco-editor)")
    editors.first.wait_for(state="attached")
    if page.locator(".notebook-editor").count():
        return True
    page.locator(".tab .codicon-close").click()
    return False


@pytest.fixture
def outputs(editor):
    def found():
        return next((each for each in editor.frames if each.locator("#el").count()), None)

    return wait_until(found, "the notebook's outputs")


@pytest.fixture
def frame(editor, outputs):
    with Frame(editor, Klondike(1), outputs) as shown:
        yield shown
        shown.evaluate("showAndRemove(0)")


@pytest.fixture
def viewer(editor, outputs):
    yield ViewerOnPage(outputs)
    # VS Code holds the chosen cell still, so a board that grew above it would leave the screen.
    editor.locator(".cell-editor-part").get_by_text("board", exact=True).click()
    press(editor, "Escape")


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def click_into(frame):
    """VS Code focuses an output once more just after the first click, so see that move out."""
    frame.board.tap("stock")
    frame.deliver()
    assert frame.board.root.evaluate("root => root.contains(document.activeElement)")


def run_command(page, name):
    page.get_by_role("treeitem", name="game.ipynb").click()
    page.keyboard.press("F1")
    page.locator(".quick-input-box input").fill(f">{name}")
    page.locator(".quick-input-list").get_by_text(name, exact=True).first.click()


def test_a_viewer_is_stepped_through_and_no_key_harms_a_cell(editor, viewer):
    viewer.step_through_the_short_game()
    viewer.press("d d x m Delete")
    expect(editor.locator(".tab.dirty")).to_have_count(0)


def test_cards_are_played_and_no_key_harms_a_cell(editor, frame):
    board = frame.board
    board.drag("AS", "foundation-C")
    frame.deliver()
    board.tap("AH")
    press(editor, "Escape d d x m y b Delete Alt+ArrowDown Control+x Control+Shift+v Control+z")
    frame.deliver()
    board.expect(START.after("AS>F").after("AH>F").after("draw"), 3)
    assert set(frame.evaluate("keysThatEscaped")) == {"Control"}
    expect(editor.locator(".tab.dirty")).to_have_count(0)


@pytest.mark.parametrize("keys", ["F1", "Control+Shift+P"])
def test_the_command_palette_opens_from_the_board(editor, frame, keys):
    click_into(frame)
    press(editor, keys)
    expect(editor.locator(".quick-input-box input")).to_be_focused()
    press(editor, "Escape")


def test_ctrl_s_saves_from_the_board(editor, frame):
    run_command(editor, "Notebook: Insert Code Cell Below")
    expect(editor.locator(".tab.dirty")).to_have_count(1)
    click_into(frame)
    press(editor, "Control+s")
    expect(editor.locator(".tab.dirty")).to_have_count(0)


def test_a_right_click_opens_no_menu_over_the_cards(editor, frame):
    editor.mouse.click(*frame.board.point("1"), button="right")
    frame.board.tap("AS")  # which would only close a menu
    frame.deliver()
    frame.board.expect(START.after("AS>F"), 1)
    expect(editor.get_by_role("menu")).to_have_count(0)


def test_the_clipboard_works_both_ways(editor, frame):
    editor.evaluate("text => navigator.clipboard.writeText(text)", str(ONE_FROM_WINNING))
    frame.board.button("Options").click()
    frame.board.root.get_by_role("button", name="Open pasted text").click()
    press(editor, "Control+v")
    expect(frame.board.root.locator("textarea")).to_have_value(str(ONE_FROM_WINNING))
    frame.deliver()
    frame.board.button("Open").click()
    frame.deliver()
    frame.board.tap("KH")
    frame.deliver()
    frame.board.button("Copy result").click()
    expect(frame.board.root.get_by_role("log")).to_contain_text("opied")
    copied = editor.evaluate("navigator.clipboard.readText()")
    assert f"Klondike(Position.parse({str(ONE_FROM_WINNING)!r}))" in copied
    assert "http" not in copied


def test_the_board_looks_the_same_in_every_kind_of_theme(editor, frame):
    looks = """root => [root, ...root.querySelectorAll("*")].map(node => {
      const { color, backgroundColor, font, borderTopWidth } = getComputedStyle(node);
      return [color, backgroundColor, font, borderTopWidth].join();
    })"""
    dark = frame.board.root.evaluate(looks)
    for theme, kind in ("Quiet Light", "light"), ("Dark High Contrast", "high-contrast"):
        run_command(editor, "Preferences: Color Theme")
        editor.get_by_placeholder("Select Color Theme").fill(theme)
        editor.locator(".quick-input-list").get_by_text(theme, exact=True).first.click()
        expect(frame.locator(f"body.vscode-{kind}")).to_be_attached()
        assert frame.board.root.evaluate(looks) == dark
        behind = frame.locator(".cell-output-ipywidget-background")
        expect(behind).to_have_css("background-color", "rgba(0, 0, 0, 0)")
