"""Autosave as a board uses it."""

import errno
import os
import threading

import pytest
from traitlets import TraitError

from klondike_widget import Game, Klondike, NotationError, Position, Rules
from klondike_widget.hosts.jupyter import autosave
from tests.formats.processes import names_in
from tests.positions import ONE_FROM_WINNING
from tests.waiting import wait_until


@pytest.fixture
def slow_writer(monkeypatch):
    """The background write is still to come, however long the test takes."""
    monkeypatch.setattr(autosave, "_SHORTEST_REST", 3600)


def saved_moves(path):
    return Game.load(path).move_count if path.exists() else None


def with_moves(*moves):
    game = Game(1)
    game.play(*moves)
    return game


@pytest.mark.parametrize("arguments", [{}, {"deal": 1}, {"draw_count": 1}])
def test_a_board_resumes_with_its_history_time_and_record(open_board, path, arguments):
    board, page = open_board(ONE_FROM_WINNING, autosave=path)
    board.play("KH>F")
    board.deal = 1
    board.play("AS>F", "AH>F")
    page.send("undo", seconds=29)
    page.send("clock", seconds=49)
    board.close()
    resumed, page = open_board(autosave=path, **arguments)
    assert (str(resumed.game), resumed.record) == (str(board.game), board.record)
    assert (page.state["seconds"], resumed.record.won) == (49, 1)
    assert page.state["aids"] == ["script", "undo"]
    page.send("address", fields={"deal": "5"})
    assert (resumed.deal, str(resumed.undo())) == (1, "AS>F")


def test_the_clock_reaches_the_file_between_moves(open_board, path):
    _, page = open_board(1, autosave=path)
    page.send("move", move="draw", seconds=29)
    wait_until(lambda: saved_moves(path))
    page.send("clock", seconds=49)
    assert wait_until(lambda: '"seconds": 49' in path.read_text())


def test_menu_choices_are_kept_unless_the_cell_names_others(open_board, path):
    open_board(1, autosave=path)[0].set_state({"scoring": "vegas", "four_colour": True})
    assert open_board(autosave=path)[0].scoring == "vegas"
    board, _ = open_board(autosave=path, scoring="standard")
    assert (board.scoring, board.four_colour) == ("standard", True)


@pytest.mark.parametrize(
    ("arguments", "asked"),
    [
        ({"deal": 2}, Position.deal(2)),
        ({"deal": 1, "draw_count": 3}, Position.deal(1, Rules(3))),
        ({"deal": 1, "rules": Rules(passes=1)}, Position.deal(1, Rules(passes=1))),
        ({"deal": Position.deal(1, Rules(3))}, Position.deal(1, Rules(3))),
        ({"deal": with_moves("draw")}, Position.deal(1).after("draw")),
    ],
)
def test_a_game_in_progress_resumes_and_the_cells_is_offered(open_board, path, arguments, asked):
    open_board(1, autosave=path)[0].play("AS>F")
    with pytest.warns(UserWarning, match=r"Game #1 \(Draw 1\) in progress"):
        board, page = open_board(autosave=path, **arguments)
    assert board.position == Position.deal(1).after("AS>F")
    page.press_notice()
    assert board.position == asked


def test_rules_without_a_deal_are_offered_too(open_board, path):
    open_board(1, autosave=path)[0].play("AS>F")
    with pytest.warns(UserWarning, match="Draw 3"):
        board, page = open_board(draw_count=3, autosave=path)
    page.press_notice()
    assert board.draw_count == 3


def test_a_cells_game_that_is_the_saved_one_stays_live(open_board, path):
    open_board(1, autosave=path)[1].send("move", move="AS>F", seconds=5)
    board, page = open_board(game := with_moves("AS>F"), autosave=path)
    assert (board.game is game, page.state["seconds"], board.record.played) == (True, 5, 0)


def test_an_untouched_saved_game_gives_way(open_board, path):
    Game(1).save(path)
    assert open_board(2, autosave=path)[0].deal == 2
    assert open_board(draw_count=3, autosave=path)[0].draw_count == 3


def test_a_won_game_stays_in_its_file_until_a_move_is_made(open_board, path):
    won = Game(ONE_FROM_WINNING)
    won.play("KH>F")
    won.save(path)
    open_board(2, autosave=path, four_colour=True)[0].close()
    assert Game.load(path).is_won
    board, _ = open_board(2, autosave=path)
    board.play("draw")
    board.close()
    assert Game.load(path).deal == 2


def test_a_game_saved_over_an_autosave_leaves_the_record_and_the_games_set_aside(open_board, path):
    board, _ = open_board(1, autosave=path)
    board.play("AS>F")
    board.deal = 2
    board.close()
    game = Game.load(path)
    game.play("draw")
    game.save(path)
    resumed, page = open_board(autosave=path)
    assert (resumed.position, resumed.record) == (game.position, board.record)
    assert (len(resumed.past_games), len(page.state["setAside"])) == (1, 1)


def test_a_damaged_save_is_refused_and_left_alone(path):
    path.write_text("my shopping list")
    with pytest.raises(NotationError, match=r"mine\.klondike"):
        Klondike(autosave=path)
    assert (path.read_text(), names_in(path.parent)) == ("my shopping list", [path.name])


def test_a_failure_is_told_once_to_the_board_and_the_script(open_board, tmp_path):
    path = tmp_path / "saves" / "mine.klondike"
    with pytest.warns(UserWarning, match="its folder does not exist") as told:  # noqa: PT031
        board, page = open_board(1, autosave=path)
        for move in ("AS>F", "AH>F"):
            board.play(move)
            wait_until(lambda: "save" not in board._session.jobs)
    assert [str(each.message) for each in told] == [wait_until(lambda: page.state["saveError"])]
    path.parent.mkdir()
    board.play("draw")
    wait_until(lambda: page.state["saveError"] is None)
    assert saved_moves(path) == 3


def test_nothing_is_written_without_a_path(open_board, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    board, _ = open_board(ONE_FROM_WINNING)
    board.play("KH>F")
    board.close()
    assert list(tmp_path.iterdir()) == []


def test_moves_do_not_wait_for_the_disk(open_board, path, monkeypatch):
    writing, may_finish, renames = threading.Event(), threading.Event(), []

    def slow_replace(*paths, replace=os.replace):
        renames.append(threading.current_thread().name)
        writing.set()
        wait_until(may_finish.is_set)
        replace(*paths)

    monkeypatch.setattr(os, "replace", slow_replace)
    board, _ = open_board(1, autosave=path)
    wait_until(writing.is_set)
    for _ in range(500):
        board.play("draw")
    assert not path.exists()
    may_finish.set()
    wait_until(lambda: saved_moves(path) == 500)
    assert renames == ["klondike-save"] * 2


def test_closing_writes_what_is_waiting_and_then_nothing(
    slow_writer, open_board, path, monkeypatch
):
    monkeypatch.chdir(path.parent)
    board, _ = open_board(7, autosave=path.name)
    monkeypatch.chdir(path.parent.parent)
    board.close()
    board.deal = 8
    board.close()
    assert Game.load(path).deal == 7


class TestRunningTheCellAgain:
    def test_the_new_board_takes_over_a_pending_write(self, slow_writer, open_board, path):
        old, _ = open_board(1, autosave=path)
        old.play("AS>F")
        new, _ = open_board(autosave=path)
        new.play("AH>F")
        old.deal = 3
        new.close(), old.close()
        assert (saved_moves(path), names_in(path.parent)) == (2, [path.name])

    @pytest.mark.slow
    def test_sixty_times_with_writes_under_way(self, open_board, path, monkeypatch):
        monkeypatch.setattr(autosave, "_SHORTEST_REST", 0)
        for moves in range(60):
            board, _ = open_board(1, autosave=path)
            assert board.move_count == moves
            board.play("draw")
        board.close()
        assert (saved_moves(path), names_in(path.parent)) == (60, [path.name])

    def test_what_a_full_disk_refused_is_handed_over(self, open_board, path, monkeypatch):
        def fail(_):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        Game(1).save(path)
        old, _ = open_board(autosave=path)
        with monkeypatch.context() as patch, pytest.warns(UserWarning, match="is full"):  # noqa: PT031
            patch.setattr(os, "fsync", fail)
            old.play("AS>F")
            new, page = open_board(autosave=path)
            assert "the disk is full" in wait_until(lambda: page.state["saveError"])
        old.play("AH>F")
        new.close()
        assert (new.move_count, saved_moves(path), names_in(path.parent)) == (1, 1, [path.name])

    @pytest.mark.parametrize("arguments", [{"scoring": "Vegas"}, {"deal": 0}, {"site": 5}])
    def test_a_board_that_is_refused_retires_nobody(self, open_board, path, arguments):
        old, _ = open_board(1, autosave=path)
        with pytest.raises((TraitError, ValueError)):
            Klondike(autosave=path, **arguments)
        old.play("AS>F")
        assert wait_until(lambda: saved_moves(path))

    @pytest.mark.filterwarnings("ignore:Something else has written")
    def test_a_board_that_cannot_load_retires_nobody(self, slow_writer, open_board, path):
        old, _ = open_board(5, autosave=path)
        path.write_text("my thesis")
        with pytest.raises(NotationError):
            Klondike(autosave=path)
        old.play("draw")
        old.close()
        assert (path.read_text(), saved_moves(path.with_name("mine-2.klondike"))) == (
            "my thesis",
            1,
        )
