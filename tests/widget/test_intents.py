"""What the page asks for, well formed or not."""

import contextlib

import pytest

from klondike_widget import Game, Position, Rules
from tests.positions import ONE_FROM_WINNING, laid_out


def test_taps_prefer_the_foundation_then_go_round_the_columns(open_board):
    board, page = open_board(laid_out("8S", "", "<2C> KH", "", "8C 7H", "", "AD"))
    for _ in range(4):
        page.send("tap", card="KH")
    page.send("tap", card="7H")
    page.send("tap", card="AD")
    assert " ".join(map(str, board.game.history)) == "KH>4 KH>6 KH>2 KH>4 7H>1 AD>F"
    page.send("tap", card="8C")
    assert (page.state["notice"]["card"], page.notice) == ("8C", "8♣ has nowhere to go.")


def test_a_late_intent_is_checked_against_the_present_position(open_board):
    board, page = open_board(1)
    board.play("AS>F")
    page.send("move", move="AS>F")
    assert page.notice == "A♠ is already on its foundation."
    assert page.state["answered"] == {"v": 1}


def test_a_late_draw_does_not_land_in_a_game_that_a_cell_opened(open_board):
    board, page = open_board(1)
    old = page.state["key"]
    page.send("new")
    page.send("move", move="draw", game=old)
    assert board.move_count == 1  # the player's own New game, then a quick click
    board.deal = 2
    page.send("move", move="draw", game=old)
    assert (board.move_count, "another game" in page.notice) == (0, True)


@pytest.mark.parametrize(
    "slip",
    [{"do": "new"}, {"do": "restart"}, {"do": "rules", "draw": "3"}, {"do": "open", "deal": "9"}],
)
def test_even_two_slips_leave_a_way_back(open_board, slip):
    board, page = open_board(1)
    board.play("AS>F", "AH>F", "draw")
    board.undo()
    saved = str(board.game)
    page.send(**slip)
    page.send("new")
    assert page.state["notice"]["button"] == "Back to Game #1 (Draw 1), move 2 of 3"
    page.press_notice()
    assert (str(board.game), page.state["setAside"]) == (saved, [])


def test_going_back_keeps_the_other_game_too(open_board):
    board, page = open_board(1)
    board.play("AS>F")
    board.deal = 2
    board.play("draw")
    page.send("back", key=page.state["setAside"][0]["key"])
    assert [each["label"] for each in page.state["setAside"]] == [
        "Back to Game #2 (Draw 1), move 1"
    ]


def test_rules_change_for_a_position_with_no_number(open_board):
    board, page = open_board(laid_out("KS", rules=Rules(passes=3), pass_number=3))
    page.send("rules", passes="")
    assert board.position == laid_out("KS")


def test_the_address_opens_its_deal_once(open_board):
    board, page = open_board()
    fields = {"deal": "5", "draw": "3", "passes": "3", "take_back": "0"}
    page.send("address", fields=fields)
    assert board.position == Position.deal(5, Rules(3, 3, False))
    assert page.state["query"] == "deal=5&draw=3&passes=3&take_back=0"
    board.deal = 6
    page.send("address", fields=fields)
    assert (board.deal, page.notice) == (6, None)


def test_the_address_is_only_offered_to_a_game_with_moves(open_board):
    board, page = open_board()
    board.play("draw")
    page.send("address", fields={"deal": "5"})
    assert (board.move_count, page.notice) == (1, "The page address names Game #5 (Draw 1).")
    page.press_notice()
    assert (board.deal, len(page.state["setAside"])) == (5, 1)


def test_the_address_gives_way_to_the_cell(open_board):
    board, page = open_board(1)
    page.send("address", fields={"deal": "5"})
    assert (board.deal, page.state["readsAddress"]) == (1, False)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"deal": "0"}, "deal number"),
        ({"deal": ""}, "deal number"),
        ({"deal": "1", "draw": "25"}, "1 to 24"),
    ],
)
def test_a_bad_address_gives_a_message(open_board, fields, words):
    board, page = open_board()
    position = board.position
    page.send("address", fields=fields)
    assert (board.position, words in page.notice) == (position, True)


@pytest.mark.parametrize(
    "game",
    [
        Game(7, Rules(3)),
        Game(7, Rules(1, 2, False, "same suit", "any")),
        Game(7, Rules(build=lambda card, under: card.rank == under.rank + 1)),
        Game(ONE_FROM_WINNING),
    ],
)
def test_the_shared_line_of_python_runs_as_it_is_and_opens_the_same_game(open_board, game):
    imports, call = open_board(game)[1].state["python"].split("; ", 1)
    exec(imports, names := {})
    with contextlib.closing(eval(call, names)) as board:
        assert (board.deal, board.position) == (game.deal, game.position)


def test_the_page_cannot_overwrite_the_truth(open_board):
    board, page = open_board(1)
    board.set_state({"is_won": True, "_board": {}, "draw_count": 25, "scoring": 5, "coach": False})
    assert (board.is_won, board.draw_count, page.traits["scoring"]) == (False, 1, "standard")
    assert page.state["piles"]["1"] == ["QH"]
    board.set_state({"deal": "42", "four_colour": True})
    assert (board.deal, board.four_colour) == (42, True)


def test_whatever_the_page_sends_the_answer_is_short_and_can_be_sent(open_board):
    board, page = open_board(1)
    board.set_state({"coach": "x" * 100_000})
    assert page.notice.startswith("The 'coach' trait")
    assert len(page.notice) < 300
    board.observe(lambda _: getattr(board, "x" * 100_000), names="four_colour")
    board.set_state({"four_colour": True})
    assert len(page.notice) == 301
    page.send("undo", view="\ud800")
    assert (page.state["answered"], "no view" in page.notice) == ({}, True)
    board.observe(lambda _: getattr(board, "\ud800"), names="position")
    page.send("move", move="draw")
    assert b"AttributeError" in page.notice.encode()


def test_an_observers_exception_shows_on_the_board(open_board):
    board, page = open_board(1)
    board.observe(lambda _: 1 / 0, names="position")
    page.send("move", move="AS>F")
    assert "ZeroDivisionError" in page.notice
    assert (page.state["moveCount"], page.state["answered"]) == (1, {"v": 1})
