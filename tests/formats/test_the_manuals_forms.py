"""`Position.parse` reads every form that the manual's page of formats shows."""

import re
from pathlib import Path

import pytest

from klondike_widget import Card, Game, Move, NotationError, Position, Rules, formats
from klondike_widget.players import View

pytestmark = pytest.mark.filterwarnings("error")

PAGE = (Path(__file__).parents[2] / "docs/reference/formats.md").read_text(encoding="utf-8")
CARDS = formats.write(7, "pysol")


def examples(header, column=0):
    """The code in one column of the table that starts with `header`."""
    rows = PAGE[PAGE.index(f"| {header} |") :].partition("\n\n")[0].splitlines()[2:]
    return [re.findall("`(.*?)`", row.split(" | ")[column]) for row in rows]


def test_the_names_of_deals():
    shown = [
        [" ".join(str(column[-1]) for column in Position.parse(text).columns) for text in row]
        for row in examples("deal")
    ]
    assert shown[4:] == [
        ["JD 8D 3H 8H 6S KD 9H"] * 2,
        ["4C 7S JS 6H 6S AC 5C"],
        ["6S QC 6H 3C 10D AD 7S"],
    ]
    ours = [Position.parse(text) for row in examples("deal")[:4] for text in row]
    assert ours == [Position.deal(1234)] * 2 + [Position.deal(12, 3)] * 2 + [Position.deal(7)]


def test_cards_and_moves():
    cards, *moves = examples("card or move")
    assert set(map(Card.parse, cards)) == {Card(10, "H")}
    assert [{str(Move.parse(text)) for text in row} for row in moves] == [
        {"7H>3"},
        {"AS>F"},
        {"draw"},
    ]


def test_the_blocks_are_all_one_game():
    game = Game(1, 3)
    game.play("AS>F AH>F draw draw")
    game.undo()
    with_moves, position, view, saved = re.findall("```text\n(.*?)\n```", PAGE, re.DOTALL)
    assert (position, saved) == (str(game.position), str(game))
    for text in (with_moves, position, saved):
        assert Position.parse(text) == Position.parse(text, 3) == game.position
        assert View.parse(text) == View(game)
        with pytest.raises(NotationError, match="under 'Draw 3', but you asked for 'Draw 1'"):
            Position.parse(text, 1)
    assert View.parse(view).columns == View(game).columns


def test_other_programs_forms():
    names = [row[0].strip('"') for row in examples("form") if row]
    assert [Position.parse(formats.write(7, name)) for name in names] == [Position.deal(7)] * 3


def test_the_lines_that_set_rules():
    said, _, commands = examples("a line may hold", 1)
    assert [Position.parse(f"{line}\n{CARDS}").rules for line in said + commands] == [
        *[Rules(3)] * 3,
        *(Rules(1, 2), Rules(1, 1), Rules(build="same suit")),
        *[Rules(3)] * 2,
    ]


def test_each_kind_of_title():
    (rule,), (number,), (bad_move, slip), (other,) = examples("the title", 1)
    with pytest.raises(NotationError, match="names a rule"):
        Position.parse(f"{rule}\n{CARDS}")
    with pytest.warns(UserWarning, match=number):
        assert Position.parse(f"{number}\n{CARDS}") == Position.deal(7)
    with pytest.raises(NotationError, match=f"'{slip}' is not a move"):
        Position.parse(f"Game #7\n{slip}\nQD>7")
    assert Position.parse(f"{other}\n{CARDS}") == Position.deal(7)
    with pytest.raises(NotationError, match="is not a move"):
        Position.parse(f"Game #1\n{bad_move}")
