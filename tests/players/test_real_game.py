"""Help with a game on another table, of which only what has been seen is typed in."""

import pytest

from klondike_widget import Card, IllegalMoveError, NotationError, Position, Rules, analyse
from klondike_widget.players import View, best, greedy, hint

STUCK_ON_A_PHONE = View.parse("""
    Rules: draw 3
    Stock: <14>
    Waste: <1> 4C 7H 9H
    Foundations: AH AS
    1: KC QH JS 10H 9S 8H
    2: KH
    3: 6H 5C 4H 3C 2D
    4: <3> 8D
    5: <3> QS JD
    6: <3> QD
    7: <5> 3H 2C
""")


def test_the_analysis_leads_with_the_hint_and_names_hindsight():
    result = analyse(STUCK_ON_A_PHONE, guesses=2, max_nodes=100, progress=False)
    first, caption, *_ = str(result).splitlines()
    assert first == str(hint(STUCK_ON_A_PHONE)) == "Q♠ to column 2: turns up a card in column 5."
    assert caption.startswith("With hindsight")
    assert result.best is result.rows[0].move is best(STUCK_ON_A_PHONE)


def test_no_picture_shows_a_guess_and_an_analysis_is_neither_true_nor_false():
    view = View.parse(str(STUCK_ON_A_PHONE).replace("4C 7H 9H", "? ? 9H"))
    result = analyse(view, guesses=1, max_nodes=1, progress=False)
    assert result._repr_svg_() is None
    for each in result, analyse(7, max_nodes=1, progress=False):
        with pytest.raises(TypeError, match="neither true nor false"):
            bool(each)


def test_with_no_guess_settled_it_says_how_to_allow_more_and_gives_no_table():
    lines = str(analyse(STUCK_ON_A_PHONE, guesses=1, max_nodes=0, progress=False)).splitlines()
    assert lines[1].endswith("allow more seconds or max_nodes.")
    assert lines[2:] == ["QS>2  the Hint's move"]


def test_a_hint_stands_for_its_move():
    view = STUCK_ON_A_PHONE
    assert view.after(hint(view), "7C") == view.after("QS>2", "7C")


def in_sight(position):
    return [*position.waste, *(card for column in position.columns for card in column.face_up)]


@pytest.mark.parametrize("rules", [Rules(1), Rules(3), Rules(3, 3)], ids=str)
@pytest.mark.slow
def test_a_whole_game_can_be_followed(rules):
    table = Position.deal(3, rules)
    lines = str(View(table)).splitlines()
    view = View.parse("\n".join("Stock: ?" if "Stock" in line else line for line in lines))
    while move := greedy(view):
        table = table.after(move)
        shown = view.unseen if table.is_won else [c for c in in_sight(table) if c in view.unseen]
        view = view.after(move, *shown)
        assert (view.legal_moves, in_sight(view)) == (table.legal_moves, in_sight(table))
    assert view == View(table)
    assert len(view.unseen) < 15


def test_cards_are_taken_as_people_write_them():
    cards = [Card.parse(name) for name in ("10C", "AD", "7S")]
    view = STUCK_ON_A_PHONE.after("draw", *cards)
    assert view.waste[-3:] == tuple(cards)
    for written in ["10C AD 7S"], ["tc, ad, 7s"], ["10♣", "A♦", "7♠"], [cards]:
        assert STUCK_ON_A_PHONE.after("draw", *written) == view


def test_playing_from_the_waste_can_show_the_card_beneath():
    view = View.parse(str(STUCK_ON_A_PHONE).replace("4C 7H 9H", "? ? AC"))
    assert [card and str(card) for card in view.after("AC>F", "7C").waste] == [None, None, "7C"]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (["QS>2"], ValueError, r'shows 1 new card, not 0: write after\("QS>2", card\)'),
        (["QS>2", "7C", "8C"], ValueError, "shows 1 new card, not 2"),
        (["AS>3", "7C"], ValueError, r'shows 0 new cards, not 1: write after\("AS>3"\)'),
        (["draw", "7C"], ValueError, "shows 3 new cards, not 1.*top of the waste last"),
        (["QS>2", "KC"], ValueError, "KC is already in sight: a new card must be one of AC, AD, "),
        (["draw", "7C 8C 7C"], ValueError, "7C is given twice"),
        (["QS>2", "7X"], NotationError, "'7X' is not a card"),
        (["QS>2", None], NotationError, "a card is read from text"),
        (["QS>1", "7C"], IllegalMoveError, "column 1 ends in 8♥"),
    ],
)
def test_an_error_says_what_is_needed(call, error, words):
    with pytest.raises(error, match=words):
        STUCK_ON_A_PHONE.after(*call)
