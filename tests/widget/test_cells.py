"""The end of a cell, an interrupt and a second run, in a real IPython shell."""

import json
import threading

import ipywidgets
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from klondike_widget import Klondike
from tests.waiting import wait_until
from tests.widget.conftest import Page

ENDLESS = "board = Klondike(1); boards.append(board); board.replay(lambda view: 'draw', pace=0.01)"


@pytest.fixture
def shell(tmp_path):
    config = Config(HistoryManager={"enabled": False})
    names = {"Klondike": Klondike, "boards": []}
    shell = InteractiveShell.instance(config=config, ipython_dir=str(tmp_path), user_ns=names)
    yield shell
    for board in names["boards"]:
        board.close()
    InteractiveShell.clear_instance()


def test_an_interrupt_stops_a_replay_and_another_error_does_not(shell):
    shell.run_cell(ENDLESS, cell_id="a")
    shell.run_cell("1 / 0", cell_id="b")
    assert shell.user_ns["board"].is_replaying
    shell.run_cell("while board.is_replaying: raise KeyboardInterrupt", cell_id="c")
    assert not shell.user_ns["board"].is_replaying


@pytest.mark.parametrize("cell_id", ["a", None])
def test_running_a_replays_cell_again_stops_the_old_one(shell, cell_id):
    shell.run_cell(ENDLESS + "  # another cell", cell_id="other")
    shell.run_cell(ENDLESS, cell_id=cell_id)
    shell.run_cell(ENDLESS, cell_id=cell_id)
    assert [board.is_replaying for board in shell.user_ns["boards"]] == [True, False, True]


def test_running_a_boards_cell_again_leaves_a_way_back(shell):
    cell, boards = "boards.append(Klondike({}))", shell.user_ns["boards"]
    shell.run_cell(cell.format(1), cell_id="a")
    Page(boards[0]).send("move", move="AS>F", seconds=12)
    shell.run_cell(cell.format(5), cell_id="other")
    assert Page(boards[1]).state["setAside"] == []
    for code in (cell.format(2), "a slip", cell.format(3)):
        shell.run_cell(code, cell_id="a")
    page = Page(boards[-1])
    assert page.state["notice"]["button"] == "Back to Game #1 (Draw 1), move 1"
    page.press_notice()
    assert (str(boards[-1].game), page.state["seconds"]) == (str(boards[0].game), 12)


def test_a_board_closes_when_its_own_cell_takes_the_autosave_and_not_another_cell(shell, path):
    cell, boards = f"boards.append(Klondike(1, autosave={str(path)!r}))", shell.user_ns["boards"]
    for _ in range(3):
        shell.run_cell(cell, cell_id="a")
        boards[-1].play("draw")
    page = Page(boards[-1])
    shell.run_cell(cell, cell_id="b")
    assert [board.comm is None for board in boards] == [True, True, False, False]
    told = "A newer board has mine.klondike, so this one is no longer saved."
    assert (page.state["saveError"], boards[-1].move_count) == (told, 3)
    assert Page(boards[-1]).state["setAside"] == []


class ColabPage(Page):
    """It never hears what a thread sends."""

    def _receive(self, data, **_):
        if threading.current_thread() is threading.main_thread():
            super()._receive(data)

    def poll_while_invited(self):
        def poll():
            if self.traits["_poll"]:
                self.post({"do": "poll"})
            return not self.traits["_poll"]

        wait_until(poll, "the work to end")
        return self.traits["_board"]


@pytest.fixture
def on_colab(shell):
    shell.run_cell("board = Klondike(1); boards.append(board)")
    return shell.user_ns["board"], ColabPage(shell.user_ns["board"])


@pytest.mark.parametrize("ending", ["pass", "import time; time.sleep(0.1)", "1 / 0"])
def test_on_colab_a_cells_last_state_arrives(shell, on_colab, ending):
    board, page = on_colab
    field = ipywidgets.IntText()
    ipywidgets.dlink((board, "move_count"), (field, "value"))
    fields_page = ColabPage(field)
    shell.run_cell(f"board.deal = 42; board.play('draw'); board.play('draw'); {ending}")
    assert (page.traits["deal"], page.traits["_board"]["moveCount"]) == ("42", 2)
    assert fields_page.traits["value"] == 2


def test_on_colab_what_a_button_does_to_the_board_arrives(on_colab):
    board, page = on_colab
    button = ipywidgets.Button()
    button.on_click(lambda _: [board.play("draw") for _ in range(5)])
    click = {"method": "custom", "content": {"event": "click"}}
    button.comm.handle_msg({"content": {"data": click}, "buffers": []})
    assert page.traits["_board"]["moveCount"] == 5


def test_on_colab_the_page_polls_for_a_hint_a_verdict_and_a_replay(shell, on_colab):
    board, page = on_colab
    page.send("hint")
    assert page.poll_while_invited()["hint"]
    board.set_state({"coach": True})
    assert page.poll_while_invited()["coach"] == "winnable"
    shell.run_cell("board.replay('AS>F AH>F', pace=0.01)")
    state = page.poll_while_invited()
    assert (state["moveCount"], state["isReplaying"], page.traits["move_count"]) == (2, False, 2)


def test_on_colab_an_interrupted_replay_is_seen_to_end(shell, on_colab):
    _, page = on_colab
    shell.run_cell("board.replay('AS>F', pace=600); raise KeyboardInterrupt")
    assert not page.traits["_board"]["isReplaying"]


def test_where_a_threads_messages_arrive_the_page_stops_polling(open_board):
    board, page = open_board(1)
    board.replay(lambda view: "draw", pace=0.01)
    wait_until(lambda: page.traits["move_count"] > 2)
    polls = [json.loads(each)["state"]["_poll"] for each in page.updates]
    assert (board.is_replaying, bool(polls[0]), polls[-1]) == (True, True, 0)
