"""`Game.save` replaces an autosave's game, and keeps the player's record."""

import re
from pathlib import Path

import pytest

from klondike_widget import Game, Klondike, NotationError, Rules
from tests.formats.samples import random_game

RELEASED = sorted((Path(__file__).parents[1] / "released").glob("*/autosave.klondike"))


def record_in(path):
    """The header, and the record's lines, other than the attempt at the game that was there."""
    header, *lines = path.read_text().splitlines()
    return header, [line for line in lines if re.match(r"(?!Attempt)\w+: [{\[]|Games: ", line)]


@pytest.fixture(params=[*RELEASED, None], ids=lambda file: file.parent.name if file else "today's")
def path(request, tmp_path):
    path = tmp_path / "mine.klondike"
    if request.param:
        path.write_bytes(request.param.read_bytes())
    else:
        board = Klondike(1, autosave=path)
        board.play("AS>F")
        board.new_game()
        board.play("draw")
        board.close()
    return path


def on_a_board(path):
    """The game, the totals and the past games that a board finds, in a copy of the file."""
    copy = path.with_name("copy.klondike")
    copy.write_bytes(path.read_bytes())
    board = Klondike(autosave=copy)
    found = str(board.game), board.record, board.past_games
    board.close()
    return found


def the_same_game(path):
    game = Game.load(path)
    game.play("draw")
    return game


@pytest.mark.parametrize(
    "make",
    [the_same_game, lambda _: Game(9, Rules(2, spaces="any")), lambda _: Game(random_game(3))],
    ids=["the same game", "other rules", "a position"],
)
def test_the_record_stays(path, make):
    game, record, before = make(path), record_in(path), on_a_board(path)
    game.save(path)
    assert on_a_board(path) == (str(game), *before[1:])
    assert record[1]
    assert (record_in(path), str(Game.load(path))) == (record, str(game))


def test_also_in_a_file_that_notepad_saved_again(path):
    record = record_in(path)
    path.write_text(path.read_text(), encoding="utf-16", newline="\r\n")
    Game(9).save(path)
    assert (record_in(path), Game.load(path).deal) == (record, 9)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-20], "cut short"),
        (lambda text: re.sub("format .", "format 9", text), "a newer klondike-widget wrote it"),
    ],
    ids=["cut short", "newer"],
)
def test_a_record_that_cannot_be_read_is_not_replaced(path, damage, cause):
    path.write_text(text := damage(path.read_text()))
    with pytest.raises(NotationError, match=rf"mine\.klondike holds a player's record .*{cause}"):
        Game(9).save(path)
    assert [file.read_text() for file in path.parent.iterdir()] == [text]


@pytest.mark.parametrize("old", ["", "notes: [1, 2]", str(Game(1))[:-5], str(Game(1, Rules(2)))])
def test_any_other_file_is_replaced(tmp_path, old):
    (path := tmp_path / "file").write_text(old)
    Game(9).save(path)
    assert path.read_text() == f"{Game(9)}\n"
