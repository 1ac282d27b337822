"""The explorer and a game's graph: in JupyterLab, and on pages that have no kernel or network."""

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from klondike_widget import pictures, search

MICRO = search.puzzle(4, "micro")
BOTH = """from klondike_widget import search
explorer = search.a_star(search.puzzle(7)).explore()
display(explorer, search.graph(search.puzzle(4, "micro")))"""


@pytest.fixture
def offline(page, tmp_path):
    """Opens a saved page, with the network off."""
    errors = []
    page.context.set_offline(True)
    page.on("pageerror", lambda error: errors.append(error))

    def opened(thing):
        pictures.save(thing, tmp_path / "page.html")
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield opened
    assert not errors


def expect_cards(table, position):
    picture = pictures.position_picture(position, show_hidden=True, width=480)
    expect(table.locator("desc")).to_have_text(picture.split("<desc>")[1].split("</desc>")[0])


def test_a_saved_explorer_steps_through_its_first_100_expansions(offline):
    explorer = search.breadth_first(search.puzzle(7)).explore()
    page = offline(explorer)
    slider = page.get_by_role("slider", name="Expansion")
    for press, expansion in (
        ("Back", 1),
        ("Next", 2),
        ("ArrowRight", 3),
        ("End", 100),
        ("Next", 100),
    ):
        if press in ("Back", "Next"):
            page.get_by_role("button", name=press).click()
        else:
            slider.press(press)
        explorer.expansion = expansion
        expect(page.locator(".counts")).to_contain_text(f"expansion {expansion} of")
        expect(page.get_by_role("img", name=f"tree at expansion {expansion},")).to_be_visible()
        expect(page.locator(".why")).to_contain_text(f"Node {expansion + 1} is next")
        expect_cards(page.locator(".frame"), explorer.position)


def test_during_a_drag_the_cards_catch_up_when_the_slider_rests(offline, page):
    explorer = search.a_star(search.puzzle(7)).explore()
    page.clock.install(time=0)
    box = offline(explorer).get_by_role("slider").bounding_box()
    page.clock.pause_at(3600)
    page.mouse.move(box["x"] + 5, y := box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], y, steps=3)
    expect(page.locator(".counts")).to_contain_text("expansion 25 of 25")
    expect_cards(page.locator(".cards.faint"), explorer.position)
    page.clock.run_for(200)
    explorer.expansion = 25
    expect_cards(page.locator(".cards:not(.faint)"), explorer.position)


def test_playing_goes_to_the_last_expansion_and_stops(offline, page):
    page.clock.install()
    offline(search.a_star(search.puzzle(7)).explore()).get_by_role("button", name="Play").click()
    page.clock.run_for(30_000)
    expect(page.locator(".counts")).to_contain_text("expansion 25 of 25")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_choosing_a_node_shows_its_table(offline):
    graph = search.graph(MICRO)
    page, positions = offline(graph), list(graph.positions)
    chosen = page.locator(".chosen")
    expect(chosen).to_contain_text("The start: 9 moves from a win")
    expect_cards(chosen, MICRO)
    for number, position in enumerate(positions):
        page.locator(f'[data-node="{number}"]').tap()
        expect_cards(chosen, position)
    page.get_by_role("radio", name="Position 1: lost").click()
    page.keyboard.press("ArrowRight")
    expect_cards(chosen, positions[2])
    expect(page.get_by_role("radio", checked=True)).to_be_focused()


def test_in_lab_all_of_the_explorer_is_in_sight_and_follows_the_kernel(lab):
    page = lab.page
    page.set_viewport_size({"width": 1280, "height": 720})
    lab.command("filebrowser:activate")
    lab.run_cell(0, BOTH)
    button, counts = page.get_by_role("button", name="Next", exact=True), page.locator(".counts")
    button.click()
    expect(counts).to_contain_text("expansion 2 of 25")
    assert lab.value("explorer.expansion") == 2
    expect(page.get_by_alt_text("Explorer of a_star")).to_be_hidden()
    for part in page.locator(".frame > div").all():
        assert part.bounding_box()["y"] - button.bounding_box()["y"] < 100
    lab.run("explorer.expansion = 9")
    expect(page.get_by_role("slider", name="Expansion")).to_have_value("9")
    expect(counts).to_contain_text("expansion 9 of 25")

    page.get_by_role("radio", name="Position 1: lost").click()
    page.keyboard.press("ArrowDown")
    expect_cards(page.locator(".chosen"), list(search.graph(MICRO).positions)[2])
    assert page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex") == 0


def test_an_exported_notebook_shows_the_explorers_picture_and_a_working_graph(page, tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(BOTH)])
    NotebookClient(notebook).execute()
    assert notebook.metadata.widgets  # with which an exporter prefers the widget to any picture
    (tmp_path / "notes.html").write_text(HTMLExporter().from_notebook_node(notebook)[0], "utf-8")
    page.context.set_offline(True)
    page.goto((tmp_path / "notes.html").as_uri())
    expect(page.get_by_alt_text("Explorer of a_star")).to_be_visible()
    page.get_by_role("radio", name="Position 1: lost").click()
    expect_cards(page.locator(".chosen"), list(search.graph(MICRO).positions)[1])
