"""Cells and views working on one board, in JupyterLab."""

import re

from playwright.sync_api import expect

from klondike_widget import Game, Position
from tests.browser.board import BoardOnPage
from tests.browser.lab import Notebook
from tests.positions import winning_line

START = Position.deal(1)


def test_scripted_moves_glide_and_observers_see_both_kinds(lab):
    lab.page.emulate_media(reduced_motion="no-preference")
    board = lab.show("Klondike(1)")
    board.card("AS").evaluate("card => card.ontransitionrun = () => card.dataset.glided = 'yes'")
    lab.run(
        "seen = []; board.observe(lambda c: seen.append(c.new), 'move_count'); board.play('AS>F')"
    )
    expect(board.card("AS")).to_have_attribute("data-glided", "yes")
    board.tap("AH")
    assert lab.value("seen") == [1, 2]


def test_a_loop_of_5000_moves_leaves_the_true_board(lab):
    board, game = lab.show("Klondike(1)"), Game(1)
    lab.run_cell(1, "for _ in range(5001):\n    board.play('draw')")
    game.play(["draw"] * 5001)
    board.expect(game.position, 5001)


def test_fifty_fast_undos_and_redos_leave_every_card_in_place(lab):
    lab.page.emulate_media(reduced_motion="no-preference")
    board, game = lab.show("Klondike(2)"), Game(2)
    game.play(winning_line(2)[:50])
    lab.run(f"board.play({game.history!r})")
    fifty = "button => { for (let i = 0; i < 50; i++) button.click() }"
    board.button("Undo").evaluate(fifty)
    board.expect(game.start, 0)
    for name in ("Redo", "Undo", "Redo"):
        board.button(name).evaluate(fifty)
    board.expect(game.position, 50)


def test_with_two_views_one_click_is_one_move(lab):
    first = lab.show("Klondike(1)")
    lab.run_cell(1, "board")
    second = BoardOnPage(lab.page.locator(".klondike").nth(1))
    second.tap("stock")
    for view in (second, first):
        view.root.scroll_into_view_if_needed()
        view.expect(START.after("draw"), 1)
    ids = lab.page.locator(".klondike [id]").evaluate_all("all => all.map(node => node.id)")
    assert len(ids) == len(set(ids)) > 100


def test_a_position_is_a_picture_and_the_board_asks_the_network_for_nothing(lab):
    lab.show("Klondike(1)")  # by now JupyterLab has loaded its own widget code
    requests = []
    note = lambda request: requests.append(request.url)  # noqa: E731
    lab.page.on("request", note)
    board = lab.show("Klondike(2)")
    board.tap("stock")
    board.settle()
    lab.page.remove_listener("request", note)
    jupyterlabs_own = re.compile(r"/api/|/favicons/")
    assert [url for url in requests if url[:4] == "http" and not jupyterlabs_own.search(url)] == []
    lab.run_cell(1, "board.position")
    expect(lab.page.locator(".jp-RenderedSVG img")).to_be_attached()


def test_a_link_opens_its_deal_each_time_and_a_reload_keeps_the_game(server, page):
    name = server.new_notebook("")
    notebook = server.open(page, name, "&deal=77&draw=3")
    board = notebook.show("Klondike()")
    expect(board.deal).to_have_value("77")
    board.tap("stock")
    position = Position.parse(notebook.value("str(board.position)"))
    assert (position.rules.draw_count, len(position.waste)) == (3, 3)
    notebook.run("board.deal = 6")
    notebook.command("docmanager:save")
    page.reload()
    notebook = Notebook(page)
    BoardOnPage(page.locator(".klondike")).expect(Position.deal(6, position.rules), 0)
    notebook = server.open(page, name, "&deal=77&draw=3")
    expect(BoardOnPage(page.locator(".klondike")).deal).to_have_value("77")

    board = notebook.show("Klondike(); board.deal = 5; board.play('draw')")
    expect(board.toast).to_contain_text("The page address names Game #77")
    board.button("Open it").click()
    expect(board.deal).to_have_value("77")
    page.evaluate("history.replaceState(null, '', '?deal=<b>7')")
    expect(notebook.show("Klondike()").toast).to_contain_text("<b>7")
