from unittest.mock import patch

import pytest

from klondike_widget import Move, Position, Rules
from klondike_widget.engine import DRAW
from klondike_widget.players import View, baselines, greedy
from klondike_widget.players.advice import best_move, card_drawn_for, is_stuck, reason, safe_move
from klondike_widget.players.judge import look_ahead
from klondike_widget.players.judge.hint import judged_move
from klondike_widget.players.planning import racing
from klondike_widget.slices import finish
from klondike_widget.solver import Verdict, solve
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


def hint(view):
    return finish(best_move(view))


@under_all_rules
def test_the_hint_ends_and_the_game_is_stuck_just_when_nothing_helps(rules):
    stuck = 0
    for seed in range(12):
        positions, moves = follow(hint, scattered(seed, rules, range(6, 10)))
        end = positions[-1]
        progress = can_progress(end, most=2000)
        assert not progress, end
        if progress is False:  # the next test has the searches that are cut short
            assert finish(is_stuck(View(end))) != end.is_won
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


def test_neither_the_hint_nor_its_reason_peeks():
    positions, moves = follow(hint, scattered(7, Rules(3, passes=2), [2]))
    assert len(moves) > 10
    forget_decisions()
    for seed, (position, move) in enumerate(zip(positions, moves, strict=False)):
        view = View(rearranged(position, seed))
        assert hint(view) == move
        assert len({reason(view, move) for _ in range(5)}) == 1


@pytest.mark.parametrize("draw_count", [1, 3])
def test_under_the_usual_rules_the_hint_is_the_judges(draw_count):
    look_ahead.MACHINE_CODE.prepare()
    views = [View(Position.deal(number, Rules(draw_count))) for number in range(1, 9)]
    assert [hint(view) for view in views] == [finish(judged_move(view)) for view in views]
    assert [hint(view) for view in views] != [greedy(view) for view in views]


def test_without_machine_code_the_planner_waits_for_none_and_pauses_after_each_trial():
    racing.MACHINE_CODE.prepare()
    view, trials = View(written("1: <2C> <9C> 5D\n2: 6S\n3: ... 5H", "draw 1, no take-backs")), []
    forget_decisions()
    with (
        patch.dict(racing.MACHINE_CODE.functions, clear=True),
        patch.object(racing.MACHINE_CODE, "prepare", side_effect=AssertionError),
        patch.object(racing, "count_wins", lambda *args: trials.append(args[-1] - args[-2]) or 0),
    ):
        played_at_pauses = [sum(trials) for _ in best_move(view)]
    forget_decisions()
    assert 0 < sum(trials) <= 50
    assert set(played_at_pauses) >= set(range(1, sum(trials) + 1))


@pytest.mark.parametrize(
    ("text", "move", "why"),
    [
        ("1: 6S\n6: ... 5H", "5H>1", "turns up a card in column 6"),
        ("1: ... 5H\n2: AD", "AD>F", "puts up a card that nothing needs"),
        ("Waste: 6S\n1: ... 5H\n2: 7D", "6S>2", "makes a place for 5♥"),
        ("Foundations: 5S\n1: ... 7S\n2: 6S", "6S>F", "lets 7♠ go up"),
        ("1: ... 9H\n2: 6S\n3: 5H", "5H>2", "empties column 3"),
        ("Stock: 6S\n1: ... 5H\n2: 7D", "draw", "leads to a stock card that can be played"),
    ],
)
def test_reasons(text, move, why):
    assert reason(View(written(text)), Move.parse(move)) == why


@pytest.mark.parametrize("draw_count", [1, 3])
def test_a_hint_to_draw_names_the_card_that_is_played_next(draw_count):
    positions, moves = follow(hint, scattered(3, Rules(draw_count), [5]))
    assert DRAW in moves
    for index, move in enumerate(moves):
        if move.is_draw:
            view, played = View(positions[index]), next(m.card for m in moves[index:] if m.card)
            assert reason(view, move, finish(card_drawn_for(view))) == f"leads to {played.label}"


def test_a_hint_to_draw_names_no_card_of_an_unseen_stock():
    assert finish(card_drawn_for(View(Position.deal(1, Rules(1, passes=2))))) is None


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
