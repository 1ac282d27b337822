"""The viewer in notebooks and their exports. The exporters get no options, and no network."""

import re
import sys
from pathlib import Path

import nbformat
import pytest
from nbconvert import HTMLExporter, SlidesExporter
from playwright.sync_api import expect

from tests.browser.lab import free_port, serving
from tests.browser.viewer import CELL, ViewerOnPage, short_output

MODULES = Path(__file__).parents[2] / "js/node_modules"

ANOTHER_MACHINE = re.compile(r"^https?://(?!127\.0\.0\.1[:/]|localhost[:/])")

OPEN_WITH_NO_KERNEL = """async path => {
  const kernelPreference = { shouldStart: false, canStart: false };
  const args = { path, factory: "Notebook", kernelPreference };
  window.reopened = await jupyterapp.commands.execute("docmanager:open", args);
  await reopened.context.ready;
  return reopened.id;
}"""

SAVE_A_COPY = """async path => {
  const content = jupyterapp.shell.currentWidget.context.model.toJSON();
  await jupyterapp.serviceManager.contents.save(path, { type: "notebook", content });
}"""


def notebook_of_two_slides():
    slide = {"slideshow": {"slide_type": "slide"}}
    cells = [
        nbformat.v4.new_markdown_cell("# A lecture", metadata=slide),
        nbformat.v4.new_code_cell("game", outputs=[short_output()], metadata=slide),
    ]
    return nbformat.v4.new_notebook(cells=cells)


def open_export(page, exporter, folder):
    (folder / "export.html").write_text(
        exporter().from_notebook_node(notebook_of_two_slides())[0], encoding="utf-8"
    )
    page.context.set_offline(True)
    page.emulate_media(reduced_motion="reduce")
    page.goto((folder / "export.html").as_uri())


def test_jupyterlab_live_and_reopened_with_no_kernel(lab, server, request):
    page = lab.page
    page.route(ANOTHER_MACHINE, lambda route: route.abort())
    request.addfinalizer(lambda: page.unroute(ANOTHER_MACHINE))  # other tests share the page
    page.emulate_media(reduced_motion="reduce")
    lab.run_cell(0, CELL)
    viewer = ViewerOnPage(page)
    viewer.step_through_the_short_game()
    cells = page.locator(".jp-Cell").count()
    viewer.press("d d")
    assert page.locator(".jp-Cell").count() == cells

    page.evaluate(SAVE_A_COPY, "reopened.ipynb")
    nbformat.write(notebook_of_two_slides(), server.folder / "stranger.ipynb")
    for name in "reopened.ipynb", "stranger.ipynb":
        shown = page.locator(f"[id='{page.evaluate(OPEN_WITH_NO_KERNEL, name)}']")
        try:
            assert page.evaluate("reopened.sessionContext.session") is None
            if name == "reopened.ipynb":
                ViewerOnPage(shown).step_through_the_short_game()
            else:  # a notebook from elsewhere is not trusted, and its scripts are stripped
                still = shown.get_by_role("img", name="Game #1, Draw 3")
                expect(still).to_have_js_property("complete", True)
                assert still.evaluate("image => image.naturalWidth") >= 480
                expect(shown.get_by_role("slider")).to_have_count(0)
        finally:
            page.evaluate("reopened.dispose()")


def test_nbconvert_to_html(page, tmp_path):
    open_export(page, HTMLExporter, tmp_path)
    ViewerOnPage(page).step_through_the_short_game()


def test_nbconvert_to_slides(page, tmp_path):
    if not (MODULES / "reveal.js").exists():
        pytest.skip("needs reveal.js: install Node.js, then run `npm ci` in js/")

    def from_npm(route):
        name = route.request.url.split("/reveal.js@")[-1].partition("/")[2]
        is_require = route.request.url.endswith("require.min.js")
        route.fulfill(
            path=MODULES / ("requirejs/require.js" if is_require else f"reveal.js/{name}")
        )

    page.route("https://*/reveal.js@*/**", from_npm)
    page.route("https://*/**/require.min.js", from_npm)
    open_export(page, SlidesExporter, tmp_path)
    expect(page.locator(".reveal.ready")).to_be_attached()
    page.keyboard.press("ArrowRight")
    page.wait_for_url("**#/1")
    viewer = ViewerOnPage(page)
    viewer.step_through_the_short_game()
    assert page.url.endswith("#/1")
    viewer.press("Escape ArrowLeft")  # gives the keys back to the slides
    expect(page.get_by_role("heading", name="A lecture")).to_be_in_viewport()


def test_marimo(page, tmp_path):
    cell = CELL.replace("\n", "\n    ")
    app = f"import marimo\napp = marimo.App()\n\n@app.cell\ndef _():\n    {cell}\n    return\n"
    (tmp_path / "game.py").write_text(app, encoding="utf-8")
    port = free_port()
    command = [sys.executable, "-m", "marimo", "run", "game.py", "--headless", f"--port={port}"]
    with serving([*command, "--host=127.0.0.1"], tmp_path, f"http://127.0.0.1:{port}/health"):
        page.emulate_media(reduced_motion="reduce")
        page.route(ANOTHER_MACHINE, lambda route: route.abort())
        page.goto(f"http://127.0.0.1:{port}/")
        viewer = ViewerOnPage(page.frame_locator("iframe"))
        viewer.step_through_the_short_game()
        expect(viewer.caption).to_be_in_viewport(ratio=1)
