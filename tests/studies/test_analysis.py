import pickle
import re
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import permutations
from random import Random
from xml.etree import ElementTree

import pandas
import pytest

from klondike_widget import Column, Game, IllegalMoveError, Position, Rules, Verdict, solve
from klondike_widget.engine.position import FULL_FOUNDATIONS
from klondike_widget.players import View, best, greedy, hint, win_chance
from klondike_widget.studies import analysis, verdicts
from tests.players.layouts import follow

analyse = partial(analysis.analyse, progress=False)
NODES = 20_000
ONE_THAT_MATTERS = Position.parse("""
Rules: draw 3
Stock: 4S 3S
Waste: AD 9C KD JS QD 6C 8H
Foundations: 7H
1: KH QC JH 10S 9D
2: QS JD 10C 9H 8C 7D 6S 5D 4C 3D 2S
3: KC QH JC 10D 9S 8D 7C 6D 5C 4D 3C 2D
4: 7S
5: 5S
6: 8S
7: <AS> <KS> <10H> <AC> 2C
""")


def wandered(deal, rules, moves):
    position, dice = Position.deal(deal, rules), Random(deal)
    for _ in range(moves):
        position = position.after(dice.choice(position.legal_moves or ["draw"]))
    return position


def texts(result):
    return [text.text for text in ElementTree.fromstring(result._repr_svg_()).findall(".//{*}text")]


@pytest.mark.parametrize("rules", [Rules(3), Rules(3, 2, take_back=False), Rules(2, passes=2)])
@pytest.mark.slow
def test_each_verdict_is_what_solve_says_and_each_line_wins(rules):
    mixed = unsearched = 0
    positions = [wandered(deal, rules, 10) for deal in range(1, 21)]
    for position in replace(ONE_THAT_MATTERS, rules=rules), *positions:
        result = analyse(position, max_nodes=10**7)
        assert result.verdict is solve(position, max_nodes=10**7).verdict
        assert sorted(row.move for row in result) == sorted(position.legal_moves)
        for row in result:
            assert row.verdict is solve(position.after(row.move), max_nodes=10**7).verdict
            if row.verdict is Verdict.WINNABLE:
                game = Game(position)
                game.play(result.moves(row.move))
                assert (game.is_won, game.history[0]) == (True, row.move)
                assert game.move_count == row.move_count >= result.rows[0].move_count
        assert (result.best is None) == (result.verdict is Verdict.UNWINNABLE)
        mixed += len({row.verdict for row in result}) > 1
        unsearched += sum(row.nodes == 0 for row in result) > 1
    assert mixed
    assert unsearched


def test_a_lost_position_takes_one_search():
    result = analyse(Game(68), max_nodes=10**6)
    assert {row[1:] for row in result} == {(Verdict.UNWINNABLE, None, 0)}
    assert result.best is None
    with pytest.raises(ValueError, match="no win was found after draw"):
        result.moves("draw")
    with pytest.raises(IllegalMoveError):
        result.moves("KS>F")


@pytest.mark.parametrize("budget", [{"max_nodes": 1}, {"seconds": 0}])
def test_what_the_budget_leaves_open_is_unknown(budget):
    result = analyse(Position.deal(1), **budget)
    assert {result.verdict, *(row.verdict for row in result)} == {Verdict.UNKNOWN}
    assert (result.best, result.interrupted) == (None, False)


def test_it_shows_as_text_a_table_and_a_picture_that_gives_no_card_away():
    position = Position.deal(1)
    result = analyse(position, max_nodes=NODES)
    table = pandas.DataFrame(result)
    assert list(table[table.verdict == "winnable"].move) == [row.move for row in result]
    assert str(result).startswith("Winnable. Of 3 legal moves: 3 winnable\n")
    assert {"AS>F", "AH>F", "draw"} <= set(texts(result))
    faces = set(re.findall(r'id="\w+-face-(\w+)"', result._repr_svg_()))
    assert faces == {str(column.face_up[0]) for column in position.columns}
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_won_game_has_nothing_to_judge():
    won = Position((), (), FULL_FOUNDATIONS, (Column(),) * 7)
    assert analyse(won).verdict is Verdict.WINNABLE
    for result in analyse(won), analyse(View(won)):
        assert (result.rows, result.best) == ((), None)
        assert "Already won" in texts(result)


def with_face_down(position, cards):
    supply = iter(cards)
    columns = [Column([next(supply) for _ in c.face_down], c.face_up) for c in position.columns]
    return replace(position, columns=columns)


def test_chances_are_those_of_all_the_ways_that_the_cards_can_lie():
    position = ONE_THAT_MATTERS
    layouts = [with_face_down(position, cards) for cards in permutations(View(position).unseen)]
    wins = Counter(
        move
        for layout in layouts
        for move in position.legal_moves
        if solve(layout.after(move)).verdict is Verdict.WINNABLE
    )
    result = analyse(View(position), guesses=1000)
    for row in result:
        low, high = row.interval
        assert low <= wins[row.move] / len(layouts) <= high < low + 0.07
        assert row.chance == row.won / 1000
        assert row.is_worse == (wins[row.move] < max(wins.values()))
    assert wins[result.best] == max(wins.values()) > wins[result.rows[-1].move]
    assert [row.chance for row in result] == sorted((row.chance for row in result), reverse=True)


def test_chances_come_from_the_view_alone_and_say_which_chance_they_are():
    view = View(Position.deal(1))
    result = analyse(view, guesses=3, max_nodes=500)
    assert result == analyse(View(view.sample(Random(5))), guesses=3, max_nodes=500)
    assert list(pandas.DataFrame(result).columns[:3]) == ["move", "chance", "interval"]
    assert [row.move.is_draw for row in result if row.is_reversible] == [True]
    assert result.best is best(view)
    assert str(hint(view))[:-1] in repr(result)
    for shown in str(result), result._repr_svg_():
        assert shown.rindex(str(hint(view))) < shown.rindex("With hindsight")


def test_the_fair_chance_stands_beside_the_one_with_hindsight():
    view = View(Position.deal(1))
    result = analyse(view, guesses=1, max_nodes=1)
    fair = dict(zip((str(row.move) for row in result), result.fair_chances, strict=True))
    assert (result.fair_chance, result.is_lost) == (win_chance(view), False)
    assert fair["draw"] == win_chance(View(Position.deal(1).after("draw")))
    assert 0 < fair["AS>F"] < 1
    assert result == analyse(view, guesses=1, max_nodes=1)  # whatever card A♠ turns up
    for shown in str(result), result._repr_svg_():
        assert f"wins about {result.fair_chance:.0%}" in shown
    other = analyse(View(Position.deal(1, Rules(2))), guesses=1, max_nodes=1)
    assert (other.fair_chance, other.fair_chances, "peeking" in str(other)) == (
        None,
        (),
        False,
    )


def test_a_lost_game_is_called_lost_and_no_move_is_green():
    green, start = "#6cf09a", Position.deal(7, Rules(3))
    assert green in analyse(View(ONE_THAT_MATTERS), guesses=5)._repr_svg_()
    stuck = analyse(View(follow(greedy, start)[0][-1]), guesses=2, max_nodes=500)
    assert (stuck.is_lost, stuck.fair_chance) == (True, 0)
    for shown in str(stuck), repr(stuck), stuck._repr_svg_():
        assert "Already lost" in shown
        assert green not in shown
    unproved = analyse(View(start.after("QD>7")), guesses=2, max_nodes=500)
    assert str(unproved).splitlines()[1].startswith("Probably lost: no move wins in 2 guesses")
    assert green not in unproved._repr_svg_()


def test_an_undecided_guess_widens_the_interval_and_seconds_end_the_guessing():
    result = analyse(View(Position.deal(1)), max_nodes=0, seconds=0)
    assert result.guesses == 1
    assert {row[1:6] for row in result} == {(0, (0, 1), 0, 0, 1)}


@pytest.mark.parametrize("searches", [0, 2])
@pytest.mark.parametrize("seen", [lambda position: position, View], ids=["position", "view"])
def test_an_interrupt_keeps_what_is_known_and_says_so(seen, searches, monkeypatch):
    calls = []

    def until_interrupted(position, **options):
        calls.append(position)
        if len(calls) > searches:
            raise KeyboardInterrupt
        return solve_in_slices(position, **options)

    solve_in_slices = verdicts.solve_in_slices
    monkeypatch.setattr(verdicts, "solve_in_slices", until_interrupted)
    result = analyse(seen(Position.deal(1)), max_nodes=1)
    assert (result.interrupted, len(result)) == (True, 3)
    assert result.best is (best(Position.deal(1)) if seen is View else None)
    for shown in str(result), repr(result), result._repr_svg_():
        assert "(interrupted)" in shown
    with pytest.raises(KeyboardInterrupt):
        analyse(seen(Position.deal(1)), keep_partial=False)


def test_there_is_a_progress_bar(capsys):
    analyse(Position.deal(1), max_nodes=1, progress=True)
    analyse(View(Position.deal(1)), max_nodes=1, guesses=2, progress=True)
    assert {"Analysing:", "Guessing:"} <= set(capsys.readouterr().err.split())


@pytest.mark.parametrize(
    ("subject", "options", "cause"),
    [
        (1.5, {}, "needs a Position"),
        (Position.deal(1), {"guesses": 5}, "only for a view"),
        (Position.deal(1), {"seconds": -1}, "seconds must be"),
        (View(Position.deal(1)), {"guesses": 0}, "guesses must be"),
    ],
)
def test_bad_input_is_named(subject, options, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        analyse(subject, **options)


def test_a_deal_number_is_analysed_under_the_rules_given():
    options = {"max_nodes": 50, "progress": False}
    assert analyse(7, Rules(3), **options) == analyse(Position.deal(7, Rules(3)), **options)
    for subject in Position.deal(7), View(Position.deal(7)):
        with pytest.raises(ValueError, match="is played under"):
            analyse(subject, Rules(3))
