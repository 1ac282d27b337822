"""What holds along any game, under any rules."""

import dataclasses
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from klondike_widget import Card, IllegalMoveError, Move, Position
from klondike_widget.engine import DECK, DRAW, SUITS
from tests.positions import EVERY_KIND_OF_RULES, random_walk

EVERY_MOVE = [DRAW, *(Move(card, to) for card in DECK for to in ("F", *range(1, 8)))]


@st.composite
def positions(draw):
    start = Position.deal(
        draw(st.integers(1, 10**20 - 1)), draw(st.sampled_from(EVERY_KIND_OF_RULES))
    )
    *_, (position, move) = random_walk(start, draw(st.integers(0, 999)), draw(st.integers(1, 200)))
    return position.after(move)


def is_allowed(position, move):
    """The rule book again, card by card, sharing no code with the engine."""
    card, rules = move.card, position.rules
    if card is None:
        has_a_pass = rules.passes is None or position.pass_number < rules.passes
        return bool(position.stock) or (bool(position.waste) and has_a_pass)
    foundation = position.foundations[SUITS.index(card.suit)]
    runs = [column.face_up for column in position.columns]
    if move.to == "F":
        is_uncovered = any(pile[-1:] == (card,) for pile in (position.waste, *runs))
        return is_uncovered and card.rank == len(foundation) + 1
    is_movable = (
        position.waste[-1:] == (card,)
        or any(card in run for run in runs)
        or (rules.take_back and foundation[-1:] == (card,))
    )
    run = runs[move.to - 1]
    if not run:
        return is_movable and card.rank == 13
    return is_movable and run[-1].rank == card.rank + 1 and (run[-1].suit in "DH") != card.is_red


@given(positions())
@settings(max_examples=60)
def test_exactly_the_allowed_moves_are_legal(position):
    allowed = [move for move in EVERY_MOVE if is_allowed(position, move)]
    assert sorted(position.legal_moves) == sorted(allowed)
    for move in set(EVERY_MOVE) - set(allowed):
        with pytest.raises(IllegalMoveError):
            position.after(move)


@given(positions())
def test_a_move_gives_a_sound_position_and_leaves_the_old_one_alone(position):
    text = str(position)
    for move in position.legal_moves:
        after = position.after(move)
        assert dataclasses.replace(after) == after != position  # the constructor checks every card
    assert str(position) == text


@given(positions(), positions())
def test_a_position_is_a_value(position, other):
    copies = [pickle.loads(pickle.dumps(position)), eval(repr(position))]
    assert {position, *copies} == {position}
    assert all(copy.legal_moves == position.legal_moves for copy in copies)
    assert [position < other, position == other, position > other].count(True) == 1
    with pytest.raises(AttributeError):
        position.stock = ()


def test_cards_and_moves_paste_back_and_pickle():
    for value in (*DECK, *EVERY_MOVE):
        assert eval(repr(value), {"Card": Card, "Move": Move}) is value
        assert pickle.loads(pickle.dumps(value)) is value
