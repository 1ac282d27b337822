"""The record, and autosave as a board uses it."""

import pytest

from klondike_widget import Game, Klondike, NotationError
from tests.positions import ONE_FROM_WINNING
from tests.waiting import wait_until


def test_a_game_counts_once_however_often_it_is_won(open_board):
    board, page = open_board(ONE_FROM_WINNING)
    page.send("move", move="KH>F", seconds=75.0)
    for _ in range(3):
        board.undo(), board.redo()
    board.new_game()
    board.new_game()  # an untouched deal is not a loss
    assert (board.record.played, board.record.won, board.record.best_seconds) == (1, 1, 75)
    board.play("draw")
    board.restart()
    assert (board.record.played, board.record.streak, board.record.best_streak) == (2, 0, 1)


def test_aids_and_time_belong_to_one_attempt(open_board):
    board, page = open_board(1)
    page.send("move", move="draw", seconds=9)
    board.hint(), board.undo()
    assert (page.state["aids"], page.state["seconds"]) == (["hints", "undo"], 9)
    board.restart()
    assert (page.state["aids"], page.state["seconds"]) == ([], 0)
    page.press_notice()
    board.show_hidden = True
    assert (page.state["aids"], page.state["seconds"]) == (["hints", "peeking", "undo"], 9)


@pytest.mark.parametrize("arguments", [{}, {"deal": 1}, {"draw_count": 1}])
def test_a_board_resumes_with_its_history_time_and_record(open_board, tmp_path, arguments):
    path = tmp_path / "mine.klondike"
    board, page = open_board(ONE_FROM_WINNING, autosave=path)
    board.play("KH>F")
    board.deal = 1
    board.play("AS>F", "AH>F")
    page.send("undo", seconds=30)
    board.close()
    resumed, page = open_board(autosave=path, **arguments)
    assert (str(resumed.game), resumed.record) == (str(board.game), board.record)
    assert (page.state["seconds"], resumed.record.won) == (30, 1)
    assert page.state["aids"] == ["script", "undo"]
    page.send("address", fields={"deal": "5"})
    assert (resumed.deal, str(resumed.undo())) == (1, "AS>F")


def test_a_saved_game_in_progress_outranks_another_deal(open_board, tmp_path):
    path = tmp_path / "mine.klondike"
    open_board(1, autosave=path)[0].play("AS>F")
    with pytest.warns(UserWarning, match="Game #1 in progress"):
        board, page = open_board(2, autosave=path)
    assert (board.deal, board.move_count) == (1, 1)
    page.press_notice()
    assert board.deal == 2


def test_an_untouched_saved_game_gives_way(open_board, tmp_path):
    path = tmp_path / "mine.klondike"
    Game(1).save(path)
    assert open_board(2, autosave=path)[0].deal == 2
    assert open_board(draw_count=3, autosave=path)[0].draw_count == 3


def test_a_damaged_save_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "mine.klondike"
    path.write_text("my shopping list")
    with pytest.raises(NotationError, match=r"mine\.klondike"):
        Klondike(autosave=path)
    assert path.read_text() == "my shopping list"


def test_the_board_says_when_saving_fails_and_plays_on(open_board, tmp_path):
    folder = tmp_path / "saves"
    folder.mkdir()
    board, page = open_board(1, autosave=folder / "mine.klondike")
    wait_until(lambda: [path.name for path in folder.iterdir()] == ["mine.klondike"])
    folder.rename(tmp_path / "moved")
    folder.write_text("a file where the folder was")
    board.play("AS>F")
    assert "mine.klondike" in wait_until(lambda: page.state["saveError"])
    folder.unlink()
    (tmp_path / "moved").rename(folder)
    board.play("AH>F")
    wait_until(lambda: page.state["saveError"] is None)
    assert Game.load(folder / "mine.klondike").move_count == 2


def test_nothing_is_written_without_a_path(open_board, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    board, _ = open_board(ONE_FROM_WINNING)
    board.play("KH>F")
    board.close()
    assert list(tmp_path.iterdir()) == []
