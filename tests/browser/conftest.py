import contextlib
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.board import BoardOnPage
from tests.browser.kernel import Kernel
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


@pytest.fixture(scope="package")
def shared_kernel(browser, server):
    return Kernel(new_page(browser), server)


@contextlib.contextmanager
def lent(notebook):
    """One test's turn at a page that many share. Cards do not glide unless it asks for that."""
    page, errors = notebook.page, []

    def note(error):
        if "blob:" in (error.stack or ""):  # where the board's script is loaded from
            errors.append(error)

    page.emulate_media(reduced_motion="reduce", forced_colors="none")
    page.on("pageerror", note)
    yield notebook
    page.remove_listener("pageerror", note)
    page.mouse.up()
    page.evaluate("document.fullscreenElement && document.exitFullscreen()")
    notebook.run("if 'board' in dir(): board.close()")
    if page.viewport_size != LAPTOP:
        page.set_viewport_size(LAPTOP)
    assert not errors


@pytest.fixture
def lab(shared_notebook):
    """A notebook in JupyterLab, for tests of how the board gets on with its host."""
    with lent(shared_notebook):
        yield shared_notebook
    shared_notebook.command("notebook:clear-all-cell-outputs")


@pytest.fixture
def kernel(shared_kernel):
    """The same `show`, `run` and `value` on a bare page, for all other tests that need cells."""
    with lent(shared_kernel):
        yield shared_kernel


@pytest.fixture(params=["mouse", "touch"])
def either_hand(request, monkeypatch):
    """Runs a test twice: its boards' taps and presses are made by mouse, and then by touch."""
    monkeypatch.setattr(BoardOnPage, "by_touch", request.param == "touch")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker runs all that share a page. The rest share another's server and browser."""
    for item in items:
        if Path(__file__).parent in item.path.parents:
            shared = {"shared_notebook", "shared_kernel"}.intersection(item.fixturenames)
            item.add_marker(pytest.mark.xdist_group(min(shared, default="browser")))
            item.add_marker(pytest.mark.browser)
