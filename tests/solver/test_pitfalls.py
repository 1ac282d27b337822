"""Positions on which a tempting shortcut gives the wrong verdict."""

from dataclasses import replace
from math import inf

import pytest

from klondike_widget import Column, Position, Rules, Verdict, solve
from klondike_widget.engine import DECK
from tests.positions import fewest_moves, wins
from tests.solver.cases import (
    written,
)

pytestmark = pytest.mark.usefixtures("compiled")


def line_for(position):
    result = solve(position, max_nodes=10**6)
    assert result.verdict is Verdict.WINNABLE
    assert wins(position, result.moves)
    return [str(move) for move in result.moves]


def assert_lost(position):
    assert solve(position, max_nodes=10**6).verdict is Verdict.UNWINNABLE
    assert fewest_moves(position, 20_000) == inf


def without_take_back(position):
    return replace(position, rules=replace(position.rules, take_back=False))


def test_a_card_goes_up_and_comes_back_onto_the_card_that_it_uncovered():
    position = written("4C 3D 4H 2S", "<3S> <5C> <4S> <6C> 5H", "7D")
    assert line_for(position)[:4] == ["5H>F", "6C>2", "5H>2", "4S>2"]
    assert line_for(position.after("5H>F").after("5H>1"))
    assert_lost(without_take_back(position))


def test_a_run_does_not_take_along_the_face_down_card_that_it_fits():
    # Were 8S face up, it could carry 7H to 9D.
    assert_lost(written("", "<8S> 7H", "9D"))
    assert "8S>2" in line_for(written("", "8S 7H", "9D"))


def test_twins_change_places_between_a_foundation_and_a_column():
    position = written("6C 6D 7H 4S", "8D", "8C 7D 6S", "8S")
    assert line_for(position)[:4] == ["7H>3", "6S>3", "7D>F", "8D>F"]
    assert_lost(without_take_back(position))


def test_a_fetched_card_cannot_use_the_place_of_the_card_that_it_is_to_free():
    # 6S could go up if 5H moved to 6C, but 6C's only place is under 6S.
    assert_lost(written("6C 3D 3H 5S", "7S", "7D 6S 5H"))
    position = written("6C 3D 3H 5S", "7S", "7D 6S 5H", "8C", stock="7H")
    assert line_for(position)[:6] == ["draw", "7H>3", "6C>3", "5H>3", "6S>F", "7S>F"]
    # Game #321 could be won if that were allowed.
    assert solve(Position.deal(321), max_nodes=10**6).verdict is Verdict.UNWINNABLE


def test_a_card_stays_down_while_a_lower_one_of_its_colour_needs_the_chain():
    position = Position.parse("""
        Rules: draw 3
        Stock: JS KH
        Waste: 7C 6C
        Foundations: 4C 10D JH 8S
        1: <JC> <10S> <9C> <QD> 9S
        2: <JD> <5C> <10C> <QS> <KS> 8C
        3:
        4: KD QC
        5:
        6: KC QH
        7:
    """)
    assert line_for(position)


@pytest.mark.parametrize("draw_count", [1, 3])
def test_the_verdict_does_not_depend_on_the_way_to_a_position(draw_count):
    """A solver that prunes by the last move, and remembers positions, can fail this."""
    for deal in (2, 6):
        position = Position.deal(deal, Rules(draw_count))
        for move in line_for(position):
            position = position.after(move)
            assert solve(position, max_nodes=10**6).verdict is Verdict.WINNABLE, position


def test_a_safe_card_is_left_in_a_draw_3_stock_to_keep_another_within_reach():
    # 2D must wait for AD. If AC has gone by then, 2D is fifth, where no draw ever stops.
    stock = "KC KD AC KH KS 2D QC QD AD"
    position = written("", "3D", "6C", "6D", "6H", "6S", "9C", "9D", stock=stock, rules="draw 3")
    assert line_for(position)
    assert_lost(position.after("draw").after("AC>F"))


def test_passes_are_counted_from_the_one_in_play():
    rules = "draw 1, pass 3 of 3, no take-back"
    last_pass = written("KC KD KH 10S", "KS", waste="JS QS", rules=rules)
    assert_lost(last_pass)
    assert line_for(replace(last_pass, pass_number=2)) == ["draw", "draw", "JS>F", "draw", "QS>F"]


def test_without_take_backs_a_card_waits_for_the_one_that_needs_it():
    position = written("4C 3D 4H 2S", "<3S> <5C> 4S", "5H", rules="draw 1, no take-back")
    assert line_for(position)[0] == "4S>2"


def test_a_column_is_emptied_for_a_king_that_comes_back_from_its_foundation():
    position = written("KC 10D 4H 4S", "QD", "9H", "10S", "7S", "7H", "KD", "KH")
    assert line_for(position)[:3] == ["9H>3", "KC>2", "QD>2"]
    assert_lost(without_take_back(position))


@pytest.mark.parametrize("rules", [Rules(), Rules(3), Rules(1, passes=13)], ids=str)
@pytest.mark.parametrize("waste", [0, 1, 50, 52])
def test_all_52_cards_in_the_stock_and_waste(rules, waste):
    row = DECK[::-1] if waste > 1 else DECK
    assert line_for(Position(row[waste:], row[:waste], [()] * 4, [Column()] * 7, rules))


def test_all_52_cards_in_one_column():
    assert len(line_for(written("", "AC"))) == 51
    assert_lost(written("", "2C"))


def test_a_long_chain_of_cards_is_fetched_from_the_stock():
    stock = " ".join(str(card) for card in DECK if card.rank > 3)
    assert line_for(written("", "3C", stock=stock))
