import subprocess
import sys
from unittest.mock import patch

import pytest

from klondike_widget import Game, Move, Position, Rules
from klondike_widget.engine import DRAW
from klondike_widget.players import View, baselines, best, greedy, hint, planner, random, win_chance
from klondike_widget.players.baselines import is_stuck
from klondike_widget.players.hints import STUCK, hint_for, hint_in_slices
from klondike_widget.players.judge.player import judged_move
from klondike_widget.players.known_cards import safe_move
from klondike_widget.players.planning import racing
from klondike_widget.slices import finish
from klondike_widget.solver import Verdict, solve
from tests.machine_code import compiled_and_plain
from tests.players.layouts import (
    OTHER_RULES,
    can_progress,
    follow,
    forget_decisions,
    rearranged,
    scattered,
    written,
)

RULES = {"draw 1": Rules(1), "draw 3": Rules(3), "one pass": Rules(1, 1), **OTHER_RULES}
under_all_rules = pytest.mark.parametrize("rules", RULES.values(), ids=RULES)


def reason(view, *line):
    return hint_for(view, line).reason


@under_all_rules
@pytest.mark.slow
def test_the_hint_ends_and_the_game_is_stuck_just_when_nothing_helps(rules):
    stuck = 0
    for seed in range(12):
        positions, moves = follow(best, scattered(seed, rules, range(6, 10)))
        end = positions[-1]
        progress = can_progress(end, most=2000)
        assert not progress, end
        if progress is False:  # the next test has the searches that are cut short
            assert finish(is_stuck(View(end))) != end.is_won
            assert hint(end).reason == ("The game is won" if end.is_won else STUCK)
            stuck += not end.is_won
        for position, move in zip(positions, moves, strict=False):
            assert not finish(is_stuck(View(position))), position
            assert reason(View(position), move)
    assert stuck


def test_a_search_that_was_cut_short_does_not_call_the_game_stuck(monkeypatch):
    text = "1: ... 2H\n2: 9S 8H 7C\n3: 9D 8C\n4: 9C"
    view = View(written(text, "draw 1, build any suit"))
    assert finish(is_stuck(view))
    monkeypatch.setattr(baselines, "_MOST_ARRANGEMENTS", 2)
    assert not finish(is_stuck(view))


@pytest.mark.parametrize("name", ["any suit, no space", "ring", "by lot"])
def test_games_end_though_searches_are_cut_short(name, monkeypatch):
    monkeypatch.setattr(baselines, "_MOST_ARRANGEMENTS", 4)
    games = [follow(greedy, scattered(seed, RULES[name], range(3, 9))) for seed in range(30)]
    assert sum(len(moves) for _, moves in games) > 100


@pytest.mark.slow
def test_neither_the_hint_nor_its_reason_peeks():
    positions, moves = follow(best, scattered(7, Rules(3, passes=2), [2]))
    assert len(moves) > 10
    forget_decisions()
    for seed, (position, move) in enumerate(zip(positions, moves, strict=False)):
        view = View(rearranged(position, seed))
        assert best(view) == move
        assert len({reason(view, move) for _ in range(5)}) == 1


@pytest.mark.parametrize("draw_count", [1, 3])
@pytest.mark.slow
def test_under_the_usual_rules_the_hint_is_the_judges(draw_count):
    views = [View(Position.deal(number, Rules(draw_count))) for number in range(1, 9)]
    assert [best(view) for view in views] == [finish(judged_move(view)) for view in views]
    assert [best(view) for view in views] != [greedy(view) for view in views]


def test_without_machine_code_the_planner_waits_for_none_and_pauses_after_each_trial():
    racing.MACHINE_CODE.prepare()
    view, trials = View(written("1: <2C> <9C> 5D\n2: 6S\n3: ... 5H", "draw 1, no take-backs")), []
    forget_decisions()
    with (
        patch.dict(racing.MACHINE_CODE.functions, clear=True),
        patch.object(racing.MACHINE_CODE, "prepare", side_effect=AssertionError),
        patch.object(racing, "count_wins", lambda *args: trials.append(args[-1] - args[-2]) or 0),
    ):
        played_at_pauses = [sum(trials) for _ in hint_in_slices(view)]
    forget_decisions()
    assert 0 < sum(trials) <= 50
    assert set(played_at_pauses) >= set(range(1, sum(trials) + 1))


@pytest.mark.parametrize(
    ("text", "move", "why"),
    [
        ("1: 6S\n6: ... 5H", "5H>1", "turns up a card in column 6"),
        ("1: ... 5H\n2: AD", "AD>F", "an Ace can always go up"),
        ("Foundations: AD\n1: ... 5H\n2: 2D", "2D>F", "no card needs to be built on it"),
        ("Waste: 6S\n1: ... 5H\n2: 7D", "6S>2", "makes a place for 5♥"),
        ("Foundations: 5S\n1: ... 7S\n2: 6S", "6S>F", "lets 7♠ go up"),
        ("1: ... 9H\n2: 6S\n3: 5H", "5H>2", "empties column 3"),
        ("Stock: 6S\n1: ... 5H\n2: 7D", "draw", "leads to a stock card that can be played"),
    ],
)
def test_reasons(text, move, why):
    assert reason(View(written(text)), Move.parse(move)) == why


@pytest.mark.parametrize("draw_count", [1, 3])
def test_a_hint_to_draw_counts_down_to_the_card_that_is_played_next(draw_count):
    positions, moves = follow(best, scattered(3, Rules(draw_count), [5]))
    counts = set()
    for index, move in enumerate(moves):
        if move.is_draw:
            draws, played = next((n, m.card) for n, m in enumerate(moves[index:]) if m.card)
            action = "Draw" if positions[index].stock else "Turn the waste over"
            when = "next" if draws == 1 else f"in {draws} draws"
            assert str(hint(positions[index])) == f"{action}: {played.label} comes up {when}."
            counts.add(draws)
    assert {1, 2} <= counts


def test_a_hint_to_draw_names_no_card_of_an_unseen_stock():
    position = written("Stock: 6S\n1: ... 5H\n2: 7D", "draw 1, 2 passes")
    assert str(hint(position)) == "Draw: shows more of the stock."
    line = DRAW, Move.parse("6S>2")  # as the coach, which sees every card, has it
    assert reason(View(position), *line) == "shows more of the stock"


@pytest.mark.parametrize("player", [random, greedy, planner, best, hint, win_chance])
def test_a_game_a_position_and_a_deal_number_stand_for_their_view(player):
    assert player(Game(7)) == player(Position.deal(7)) == player(7) == player(View(7))
    with pytest.raises(TypeError, match="needs a Position"):
        player(1.5)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules(3, 3), Rules(1, take_back=False)], ids=str)
def test_machine_code_changes_no_move(rules):
    def game():
        forget_decisions()
        return follow(best, scattered(1, rules, [3]))[1]

    compiled, plain = compiled_and_plain(racing.MACHINE_CODE, game)
    assert compiled == plain


FRESH_PROCESS = """
import sys
from klondike_widget import Game, players, solver

before = players.best(Game(26, 3))
assert "numba" not in sys.modules
assert solver.prepare()
players.planner(Game(26, 3), samples=16)
assert players.best(Game(26, 3)) is before is Game(26, 3).hint()

import numba, numpy

try:
    numba.njit(lambda a: a.append(7))(numpy.zeros(3, numpy.int32))
except numba.TypingError as error:
    assert "Unknown attribute 'append'" in str(error)
else:
    sys.exit("Numba's arrays have gained a method")
"""


@pytest.mark.slow
def test_numba_changes_no_hint_and_no_hint_changes_numba():
    subprocess.run([sys.executable, "-c", FRESH_PROCESS], check=True)


@under_all_rules
def test_a_safe_move_keeps_the_win(rules):
    checked = 0
    for position in (scattered(seed, rules, range(7, 11)) for seed in range(120)):
        if move := safe_move(position):
            before, after = (solve(p, max_nodes=2000) for p in (position, position.after(move)))
            assert not (before.moves and after.verdict is Verdict.UNWINNABLE), position
            checked += 1
    assert checked or rules.build not in ("alternating", "same suit")


def test_a_card_that_may_be_needed_is_not_safe():
    assert safe_move(written("Foundations: 2H\n1: ... 9S\n2: 3H")) is None
    assert (
        str(safe_move(written("Foundations: 2H\n1: ... 9S\n2: 3H", "draw 1, build same suit")))
        == "3H>F"
    )
    assert str(safe_move(written("Waste: AS\n1: ... 9S"))) == "AS>F"
    assert safe_move(written("Waste: AS\n1: ... 9S", "draw 3")) is None
    building_up = Position.deal(1, OTHER_RULES["up"])
    assert Move.parse("AS>F") in building_up.legal_moves
    assert safe_move(building_up) is None
