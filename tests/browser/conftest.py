from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.board import BoardOnPage
from tests.browser.lab import Server, find_chromium, launch_chromium

PATIENCE_MS = 60_000
LAPTOP = {"width": 1366, "height": 657}

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        pytest.skip("needs Chromium on PATH: apt install chromium, or brew install chromium")
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lab")) as running:
        yield running


def new_page(browser):
    permissions = ["clipboard-read", "clipboard-write"]
    page = browser.new_page(viewport=LAPTOP, has_touch=True, permissions=permissions)
    page.set_default_timeout(PATIENCE_MS)
    return page


@pytest.fixture
def page(browser):
    """A page of the test's own."""
    page = new_page(browser)
    yield page
    page.close()


@pytest.fixture(scope="package")
def shared_notebook(browser, server):
    return server.open(new_page(browser))


@pytest.fixture
def lab(shared_notebook):
    """A notebook in JupyterLab. Tests share it, since opening one takes seconds."""
    page, errors = shared_notebook.page, []

    def note(error):
        if "blob:" in (error.stack or ""):  # where anywidget loads the board from
            errors.append(error)

    page.on("pageerror", note)
    yield shared_notebook
    page.remove_listener("pageerror", note)
    page.mouse.up()
    page.evaluate("document.fullscreenElement && document.exitFullscreen()")
    page.set_viewport_size(LAPTOP)
    page.emulate_media(reduced_motion="no-preference", forced_colors="none")
    shared_notebook.run("if 'board' in dir(): board.close()")
    shared_notebook.command("notebook:clear-all-cell-outputs")
    assert not errors


@pytest.fixture(params=["mouse", "touch"])
def either_hand(request, monkeypatch):
    """Runs a test twice: its boards' taps and presses are made by mouse, and then by touch."""
    monkeypatch.setattr(BoardOnPage, "by_touch", request.param == "touch")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker runs all that share a notebook. The rest share another's server and browser."""
    for item in items:
        if Path(__file__).parent in item.path.parents:
            group = "notebook" if "shared_notebook" in item.fixturenames else "browser"
            item.add_marker(pytest.mark.xdist_group(group))
            item.add_marker(pytest.mark.browser)
