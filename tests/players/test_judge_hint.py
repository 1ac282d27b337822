from random import Random
from unittest.mock import patch

import pytest

from klondike_widget import Card, Position, Rules
from klondike_widget.bitboards.cards import BIT, members
from klondike_widget.bitboards.moves import face_down
from klondike_widget.players import View
from klondike_widget.players.advice import is_stuck
from klondike_widget.players.judge import hint, look_ahead, search
from klondike_widget.players.judge.chance import read
from klondike_widget.players.judge.hint import judged_move
from klondike_widget.players.judge.look_ahead import MACHINE_CODE, Effort, guesses, trial_player
from klondike_widget.players.judge.search import Breadth
from klondike_widget.slices import finish
from tests.machine_code import compiled_and_plain, require
from tests.players.layouts import (
    can_progress,
    follow,
    forget_decisions,
    rearranged,
    scattered,
    written,
)

in_both_draws = pytest.mark.parametrize("rules", [Rules(1), Rules(3)], ids=["draw 1", "draw 3"])


def judge(view):
    return finish(judged_move(view))


@pytest.fixture
def plain():
    forget_decisions()
    MACHINE_CODE.prepare()  # or it might arrive in the middle of a test
    with patch.dict(MACHINE_CODE.functions, clear=True):
        yield
    forget_decisions()


@pytest.fixture(params=["plain", "compiled"])
def either_way(request):
    request.getfixturevalue("plain") if request.param == "plain" else require(MACHINE_CODE)


def with_effort(effort):
    return patch.dict(hint.IN_PLAIN_PYTHON, {1: effort, 3: effort})


@in_both_draws
@pytest.mark.usefixtures("either_way")
def test_its_games_end_and_only_when_nothing_helps(rules):
    ends = [follow(judge, scattered(seed, rules, range(6, 10)))[0][-1] for seed in range(20)]
    assert {end.is_won for end in ends} == {True, False}
    for end in ends:
        assert not can_progress(end, most=2000), end
        assert finish(is_stuck(View(end))) != end.is_won


@in_both_draws
@pytest.mark.usefixtures("plain")
def test_its_games_end_whatever_the_network_thinks(rules, monkeypatch):
    monkeypatch.setattr(search, "estimate", lambda _, __, state: Random(hash(state)).random())
    monkeypatch.setattr(look_ahead, "_CLOSE", 1)
    with with_effort(Effort(Breadth(3), 3, 1, 2, Breadth(2))):
        for seed in range(40):
            end = follow(judge, scattered(seed, rules, range(2, 7)))[0][-1]
            assert end.is_won or finish(is_stuck(View(end))), end


@in_both_draws
@pytest.mark.usefixtures("either_way")
def test_it_does_not_peek(rules):
    positions, moves = follow(judge, Position.deal(2, rules))
    forget_decisions()
    assert len(moves) > 30
    for seed, (position, move) in enumerate(zip(positions, moves[:30], strict=False)):
        assert judge(View(rearranged(position, seed))) == move


def test_cards_are_taken_back_to_turn_one_up():
    moves = follow(judge, written("Foundations: 6S 5D\n1: ... 4C\n2: 7H"))[1]
    assert " ".join(map(str, moves)).startswith("6S>2 5D>2 4C>2")


# Either red 7 can have the 8♠.
TWO_PLANS = """
    Foundations: 5C 5D 5H 5S
    1: ... 7H
    2: <6D> 7D
    3: 8S
"""


@pytest.mark.usefixtures("plain")
@pytest.mark.parametrize("winner", ["7H", "7D"])
def test_trials_overrule_the_networks_own_opinion(winner, monkeypatch):
    view = View(written(TWO_PLANS))
    base = BIT[Card.parse(winner)]
    monkeypatch.setattr(search, "estimate", lambda _, __, s: 0.51 if s.board[0] & base else 0.5)
    monkeypatch.setattr(look_ahead, "trial", lambda _, __, s, *___: float(not s.board[0] & base))
    with with_effort(Effort(Breadth(20))):
        assert str(judge(view).card) != winner
    with with_effort(Effort(Breadth(20), 3, 1)):
        assert str(judge(view).card) == winner


@pytest.mark.usefixtures("plain")
def test_in_plain_python_it_waits_for_no_compiler_and_pauses_after_each_trial(monkeypatch):
    played = []
    monkeypatch.setattr(search, "estimate", lambda *_: 0.5)
    monkeypatch.setattr(look_ahead, "trial", lambda *_: played.append(1) or 0.5)
    monkeypatch.setattr(MACHINE_CODE, "prepare", pytest.fail)
    played_at_pauses = {len(played) for _ in judged_move(View(written(TWO_PLANS)))}
    assert len(played) > 10
    assert played_at_pauses >= set(range(1, len(played) + 1))


def test_each_unseen_card_turns_up_first_once_in_a_round_and_none_twice_in_a_trial():
    unseen = face_down(read(View(Position.deal(1)))[1].board)
    first, second = (guesses(unseen, number, 5) for number in (0, 1))
    assert sorted(cards[0] for cards in first) == members(unseen)
    assert {len({*cards}) for cards in first} == {5}
    assert first != second
    assert {len(cards) for cards in guesses(0b111, 0, 5)} == {3}


@in_both_draws
def test_machine_code_and_plain_python_agree_to_the_last_bit(rules):
    starts = [read(View(scattered(seed, rules))) for seed in range(60)]
    starts += [read(View(Position.deal(number, rules))) for number in range(1, 11)]

    def chances():
        return [
            trial_player(layout)(state, cards, Breadth(20))
            for layout, state in starts
            for cards in guesses(face_down(state.board), 0, 4)[:1]
        ]

    compiled, plain = compiled_and_plain(MACHINE_CODE, chances)
    assert compiled == plain
    assert len(set(plain)) > 20


@in_both_draws
def test_with_the_same_effort_machine_code_makes_the_same_moves(rules):
    def game():
        forget_decisions()
        return follow(judge, Position.deal(3, rules))[1]

    with patch.dict(hint.WITH_MACHINE_CODE, hint.IN_PLAIN_PYTHON):
        compiled, plain = compiled_and_plain(MACHINE_CODE, game)
    assert compiled == plain
