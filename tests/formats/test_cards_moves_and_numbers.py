import itertools
import re

import numpy as np
import pytest

from klondike_widget import Card, Game, Move, NotationError, Position
from klondike_widget.engine import DECK
from klondike_widget.engine.deals import deal_number
from klondike_widget.engine.errors import quoted
from klondike_widget.formats.own.moves import MAX_MOVES
from klondike_widget.formats.paste.moves import read_moves
from tests.formats.samples import ARROWS, SAVED_AS, TYPED_AS, random_game

CHANGES = {**SAVED_AS, **TYPED_AS, **ARROWS}
LINE = [Move(Card(1, "S"), "F"), Move(None, None), Move(Card(10, "H"), 3)]


@pytest.mark.parametrize("text", ["10H", "th", "10♥", "T♥\ufe0f", "10♡", "\ufeff 10h\xa0", "'10H'"])
def test_a_card_in_any_spelling(text):
    assert Card.parse(text) is Card(10, "H")


@pytest.mark.parametrize("text", ["", "1H", "11H", "10", "H10", "10HH", "²H", "??", None, 7])
def test_what_is_no_card(text):
    with pytest.raises(NotationError, match="a card"):
        Card.parse(text)


def test_every_card_and_move_reads_back():
    for card, to in itertools.product(DECK, [*range(1, 8), "F"]):
        assert Card.parse(str(card)) is Card.parse(card.label) is card
        assert Move.parse(str(Move(card, to))) is Move(card, to)


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_pasted_moves_work_wherever_a_move_does(change):
    assert Move.parse(change("10H>3")) is LINE[2]
    assert Position.deal(1).after(change("AS>F")) == Position.deal(1).after(LINE[0])
    played = random_game(5)
    words = list(map(str, played.history))
    game = Game(played.start)
    game.play(change(" ".join(words[:20]) + "\n" + " ".join(words[20:])))
    assert game.history == played.history


@pytest.mark.parametrize(
    "moves",
    [
        "AS>F,draw;10H>3.",
        "1. AS>F 2. draw 3. 10H > 3",
        "1) AS>F\n2) draw\n3) 10H>3",
        "- AS>F\n- draw  # nothing better\n- 10H>3",
        "['AS>F', 'draw', '10H>3']",
        "Moves:\nAS>F draw 10H>3",
        "Solution\nAS>F draw 10H>3",
        "Game #1, Draw 3\nAS>F draw 10H>3",
        [["AS>F", ("draw",)], iter([LINE[2]])],
        np.array(["AS>F", "draw", "10H>3"]),
    ],
)
def test_several_moves(moves):
    assert list(read_moves(moves)) == LINE


@pytest.mark.parametrize("moves", ["", " \n", [], "[]"])
def test_no_moves(moves):
    assert list(read_moves(moves)) == []


@pytest.mark.parametrize(
    "first", ["drwa", "undo", "AH F", "ah to 3", "7H3 8C4", "then draw", "draw 3", "7X 3", "W3 DR2"]
)
def test_a_mistyped_first_move_is_not_skipped_as_a_title(first):
    with pytest.raises(NotationError, match=r"^line 1: move \d: "):
        Game(1).play(f"{first}\nAS>F")


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("7H>8", "'7H>8' is not a move: write 7H>3"),
        ("1H>3", "'1H>3' is not a move, as '1H' is not a card"),
        ("draw\ndraw 7H", "line 2: move 3: '7H' is not a move"),
        ("draw 3. draw", "line 1: move 2: '3' is not a move"),
        ("#42", "'#42' is not a move"),
        (["draw", None], "None is not a move"),
        (np.array(3), "array(3) is not a move"),
        pytest.param(
            itertools.repeat(LINE[1]),
            f"there are more than {MAX_MOVES:,} moves",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_nothing_is_played_if_a_move_is_unreadable(moves, message):
    game = Game(1)
    with pytest.raises(NotationError, match="^" + re.escape(message)):
        game.play(moves)
    assert game.history == ()


def test_a_list_that_holds_itself():
    moves = []
    moves.append(moves)
    with pytest.raises(NotationError, match="nested more than 20 deep"):
        Game(1).play(moves)


def test_one_move_means_one():
    with pytest.raises(NotationError, match="holds 2 moves, not one"):
        Position.deal(1).after("AS>F AH>F")
    with pytest.raises(NotationError, match="holds 0 moves"):
        Move.parse("")


@pytest.mark.parametrize(
    "value",
    [
        *(1234, np.int64(1234), np.uint16(1234), "1234", "001234", "'1234'", "\ufeff 1234\r\n"),
        *("#1,234", "# 1 234", "1\u202f234", "1_234", "1’234", "\uff11\uff12\uff13\uff14"),
        *("Game #1,234", "deal: 1234", "No. 1234", "Klondike game 1234"),
    ],
)
def test_a_deal_number_as_people_give_it(value):
    assert deal_number(value) == 1234
    assert type(Game(value).deal) is int


def test_the_largest_deal_number_stays_exact():
    assert deal_number("#99,999,999,999,999,999,999") == 10**20 - 1


@pytest.mark.parametrize(
    "value",
    [
        *(0, -1, 10**20, True, 1.0, np.float64(2), np.array([1, 2]), None, [1], b"1"),
        *("", "#", "0", "-1", "1e3", "1.5", "0x10", "10²", "1" * 21, "9" * 5000, "9" * 200_000),
        *("12,34", "0,123", "1,234 567", "1 2", "1234,", "12abc", "<b>1</b>"),
    ],
    ids=quoted,
)
def test_what_is_no_deal_number(value):
    with pytest.raises(NotationError, match="a deal number"):
        deal_number(value)


def test_a_full_stop_in_a_deal_number_is_ambiguous():
    with pytest.raises(NotationError, match="could be a fraction"):
        deal_number("#1.234")


def test_quoting_is_short_and_never_fails():
    deep = []
    for _ in range(5000):
        deep = [deep]
    for value in (10**5000, [10**5000], deep, "x" * 10**6, b"x" * 10**6, range(10**5000)):
        assert 0 < len(quoted(value)) <= 42
