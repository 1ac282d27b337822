"""A busy, restarted or shut-down kernel."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from klondike_widget import Game, Position
from tests.browser.lab import Server

OLDER_LAB = Path(__file__).parents[2] / ".venv-lab46"
BUSY_CELL = """import os, time
print("busy")
while not os.path.exists({flag!r}):
    {work}
    time.sleep(0.2)"""
DROP_WHAT_THREADS_SEND = """import threading
def as_on_colab(board):
    send, is_main = board.comm.send, lambda: threading.current_thread() is threading.main_thread()
    board.comm.send = lambda **message: is_main() and send(**message)
    return board"""


def keep_busy(notebook, flag, work="pass"):
    notebook.start_cell(1, BUSY_CELL.format(flag=str(flag), work=work))
    expect(notebook.page.locator(".jp-OutputArea").get_by_text("busy")).to_be_attached()


def test_moves_wait_for_a_running_cell_and_then_catch_up(lab, tmp_path):
    lab.page.emulate_media(reduced_motion="no-preference")
    board, game = lab.show("Klondike(1)"), Game(1)
    keep_busy(lab, tmp_path / "done")
    board.root.scroll_into_view_if_needed()
    try:
        board.tap("AS")
        expect(board.card("JS")).to_be_visible()  # turned up, with no word from Python
        board.tap("AH")
        board.tap("stock")
        board.drag("QH", "2")
        expect(board.toast).to_contain_text("Waiting for the kernel")
    finally:
        (tmp_path / "done").touch()
    game.play("AS>F", "AH>F", "draw")
    board.expect(game.position, 3)
    expect(board.toast).to_contain_text("Q♥ needs a black King")


def test_a_host_that_drops_what_threads_send_still_shows_everything(kernel):
    board = kernel.show("as_on_colab(Klondike(1))", DROP_WHAT_THREADS_SEND)
    board.press("Hint")
    expect(board.root.locator("[data-hint]").first).to_be_visible()
    kernel.run("board.coach = True")
    expect(board.root.locator(".kw-badge")).to_have_text("Can be won")
    kernel.run("board.deal = 42; board.play('draw'); board.play('draw')")
    game = Game(42)
    game.play("draw draw")
    board.expect(game.position, 2)
    kernel.run("board.replay(['draw'] * 3, pace=0.2)")
    game.play("draw draw draw")
    board.expect(game.position, 5)


def test_an_interrupt_ends_a_replay_if_a_cell_is_running(lab, tmp_path):
    interrupt = "jupyterapp.shell.currentWidget.sessionContext.session.kernel.interrupt()"
    lab.show("Klondike(1)")
    lab.run("board.replay(['draw'], pace=600)")
    lab.page.evaluate(interrupt)
    assert lab.value("board.is_replaying")  # as the manual says of an idle kernel
    keep_busy(lab, tmp_path / "never")
    lab.page.evaluate(interrupt)
    lab.page.evaluate("window.cellRun.catch(() => {}).then(() => {})")
    assert not lab.value("board.is_replaying")


def test_in_jupyterlab_4_6_a_hand_moves_while_a_cell_does(page, tmp_path):
    if not OLDER_LAB.exists():
        pytest.skip("needs JupyterLab 4.6 in an environment of its own: run `make .venv-lab46`")
    with Server(tmp_path, OLDER_LAB / "bin/python") as server:
        notebook = server.open(page)
        board = notebook.show("Klondike(1)")
        assert notebook.value("__import__('jupyterlab').__version__").startswith("4.6")
        keep_busy(notebook, tmp_path / "done", "board.play('draw')")
        board.root.scroll_into_view_if_needed()
        for card in ("AS", "AH"):
            board.tap(card)
            expect(board.root).not_to_have_attribute("data-pending", "")  # answered mid-cell
        (tmp_path / "done").touch()
        notebook.finish_cell()
        game = Game.parse(notebook.value("str(board.game)"))
        assert [str(move) for move in game.history if move.card] == ["AS>F", "AH>F"]
        board.expect(game.position, game.move_count)


def test_the_board_says_when_its_kernel_is_gone_and_autosave_resumes(server, page, tmp_path):
    notebook = server.open(page)
    cell = f"Klondike(1, autosave={str(tmp_path / 'game.klondike')!r})"
    session = "jupyterapp.shell.currentWidget.sessionContext"
    board = notebook.show(cell)
    board.tap("AS")
    board.settle()
    page.evaluate(f"{session}.restartKernel()")
    expect(board.toast).to_contain_text("The kernel is gone")
    board.tap("AH")
    board.expect(Position.deal(1).after("AS>F"), 1)

    notebook.wait_for_kernel()
    board = notebook.show(cell)
    expect(board.toast).to_be_hidden()
    board.button("Undo").click()
    board.expect(Position.deal(1), 0)
    page.evaluate(f"{session}.shutdown()")
    expect(board.toast).to_contain_text("The kernel is gone")
