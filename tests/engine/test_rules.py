"""The rule book, by example."""

import pytest

from klondike_widget import IllegalMoveError, Move, NotationError, Position, Rules
from tests.positions import ONE_FROM_WINNING, cards, laid_out


def test_the_opening_layout():
    start = Position.deal(7)
    assert [(len(c.face_down), len(c.face_up)) for c in start.columns] == [(n, 1) for n in range(7)]
    assert (len(start.stock), start.waste, start.foundations) == (24, (), ((), (), (), ()))


def test_a_run_moves_whole_or_in_part_and_uncovers_a_card():
    position = laid_out("<2C> 9S 8H 7C", "10D", "9C")
    whole, part = position.after("9S>2"), position.after("8H>3")
    assert [str(column) for column in whole.columns[:2]] == ["2C", "10D 9S 8H 7C"]
    assert [str(column) for column in part.columns[:3]] == ["<2C> 9S", "10D", "9C 8H 7C"]


def test_a_king_takes_its_run_to_an_empty_column():
    assert str(laid_out("<2C> KS QH").after("KS>5").columns[4]) == "KS QH"


def test_foundations_rise_in_suit_and_give_back_their_top_card():
    position = laid_out("3S", waste="2H", up="AH").after("2H>F")
    assert position.foundations[2] == cards("AH 2H")
    back = position.after("2H>1")
    assert (back.foundations[2], back.columns[0].face_up) == (cards("AH"), cards("3S 2H"))


@pytest.mark.parametrize(
    ("draw_count", "wastes"),
    [
        (1, ["2C", "2C 3C", "2C 3C 4C", "2C 3C 4C 5C", "", "2C"]),
        (3, ["2C 3C 4C", "2C 3C 4C 5C", "", "2C 3C 4C"]),
    ],
)
def test_the_stock_turns_to_the_waste_and_back(draw_count, wastes):
    position = laid_out(stock="2C 3C 4C 5C", rules=Rules(draw_count))
    for waste in wastes:
        position = position.after("draw")
        assert position.waste == cards(waste)


def test_limited_passes_run_out():
    position = laid_out(stock="2C", rules=Rules(passes=2))
    for pass_number in (1, 2, 2):
        position = position.after("draw")
        assert position.pass_number == pass_number
    with pytest.raises(IllegalMoveError, match="only 2 passes"):
        position.after("draw")


def test_unlimited_passes_lead_back_to_the_same_position():
    start = laid_out(stock="2C")
    assert start.after("draw").after("draw") == start


def test_the_rest_go_up_once_all_is_face_up_and_the_stock_is_gone():
    won = ONE_FROM_WINNING.after("KH>5")
    assert won.is_won
    assert (won.legal_moves, sum(map(len, won.columns))) == ((), 0)
    assert not laid_out("KH", "KS", "KD", up="KC QD QH JS", waste="QS").is_won
    assert laid_out("KH QS", "KS", "KD", up="KC QD QH JS").is_won


TABLE = {"waste": "4S 5S", "up": "2C", "stock": ""}
COLUMNS = ("<9C> 8S 7H", "QS", "8D", "", "3D", "KH")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("7H>3", "7♥ needs a black 8, and column 3 ends in 8♦"),
        ("QS>3", "Q♠ needs a red King, and column 3 ends in 8♦"),
        ("KH>3", "K♥ needs an empty column, and column 3 ends in 8♦"),
        ("QS>4", "only a King goes to an empty column, and Q♠ is not one"),
        ("7H>1", "7♥ is already in column 1"),
        ("9C>2", "9♣ is still face down"),
        ("4S>2", "only the waste's top card plays, and that is 5♠"),
        ("AC>2", "A♣ is on its foundation, under 2♣"),
        ("2C>F", "2♣ is already on its foundation"),
        ("8S>F", "cards go to a foundation one at a time, and 8♠ is under 7♥"),
        ("3D>F", "3♦ cannot go up yet: its foundation needs A♦ next"),
        ("2C>5", "these rules do not let 2♣ come back from its foundation"),
        ("draw", "the stock is empty, and the rules allow only 1 pass"),
    ],
)
def test_a_refusal_names_the_rule(move, reason):
    position = laid_out(*COLUMNS, **TABLE, rules=Rules(passes=1, take_back=False))
    with pytest.raises(IllegalMoveError) as refusal:
        position.after(Move.parse(move))
    assert str(refusal.value) == reason


def test_there_is_no_draw_without_cards_and_no_move_after_the_win():
    with pytest.raises(IllegalMoveError, match="both empty"):
        ONE_FROM_WINNING.after("draw")
    with pytest.raises(IllegalMoveError, match="already won"):
        ONE_FROM_WINNING.after("KH>F").after("KH>1")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("draw_count", value) for value in (25, 0, True, 1.0, "3", None)),
        *(("passes", value) for value in (0, -1, True, 1.5, "2", 10**6)),
        *(("take_back", value) for value in (0, None, "no")),
        *(("build", value) for value in ("kings", "Same Suit", None, 1, ["any suit"])),
        *(("spaces", value) for value in ("alternating", True, {13})),
    ],
)
def test_bad_rules_are_refused_by_name(name, value):
    with pytest.raises(ValueError, match=name):
        Rules(**{name: value})


def test_two_cards_can_be_swapped_wherever_they_lie():
    start = Position.deal(7, Rules(3))
    hidden, drawn = start.columns[6].face_down[0], start.stock[2]
    swapped = start.swapped(hidden, str(drawn))
    assert (swapped.columns[6].face_down[0], swapped.stock[2]) == (drawn, hidden)
    assert swapped.swapped(hidden, drawn) == start


def test_a_swap_that_breaks_a_foundation_says_so():
    with pytest.raises(NotationError, match="foundation must rise from its own Ace"):
        Position.deal(1).after("AS>F").swapped("AS", "2S")
