import gc
import os
import pickle
import signal
import time
from functools import partial
from xml.etree import ElementTree

import pandas
import psutil
import pytest

from klondike_widget import Position, Rules, players
from klondike_widget.players import evaluate, greedy
from tests.formats.processes import posix_only

tournament = partial(players.tournament, progress=False)
RULES, DEALS = Rules(3), range(1, 9)


def resign(view):
    return None


def isolated_processes():
    return [p for p in psutil.Process().children() if "._serve(" in " ".join(p.cmdline())]


@pytest.mark.slow
def test_players_are_ranked_and_one_players_accident_is_no_others():
    def vandal(view):
        Position.is_won = True
        players.View.legal_moves = ()
        raise ValueError("<oops>\0")

    def dies_in_game_1(view):
        first = players.View(Position.deal(1, RULES))
        return os._exit(7) if view == first else greedy(view)

    entries = {"<van\0dal>": vandal, "dies": dies_in_game_1, "greedy": greedy}
    result = tournament(entries, DEALS, RULES, seconds_per_game=60)
    assert isolated_processes() == []

    alone = evaluate(greedy, DEALS, RULES, progress=False)
    won, games = len(alone.won), result.evaluations
    assert [row[:3] for row in games["greedy"]] == [row[:3] for row in alone]
    assert games["greedy"].moves(2) == alone.moves(2)
    assert games["dies"].faults == ["deal 1, move 1: the player exited with code 7"]
    assert games["dies"].won == [deal for deal in alone.won if deal != 1]
    assert result.rows[0].won == won > 0
    last = result.rows[-1]
    assert last[:5] == ("<van\0dal>", 0, 8, 8, 0)
    assert last.difference_low < last.difference == -won / 8 < last.difference_high
    assert (last.low, last.high) == games[last.name].win_rate.interval
    assert "8 faults, first in deal 1, move 1: the player raised ValueError: <oops>" in str(result)
    assert "<van\ufffddal> (8 faults)" in ElementTree.fromstring(result._repr_svg_()).itertext()
    assert list(pandas.DataFrame(result).name) == [row.name for row in result.rows]
    assert pickle.loads(pickle.dumps(result)).rows == result.rows


@pytest.mark.slow
def test_the_limit_is_on_a_whole_game():
    def dawdler(view):
        time.sleep(0.05)
        return "draw"

    (game,) = tournament({"slow": dawdler}, [1], seconds_per_game=0.3).evaluations["slow"]
    assert game.outcome == "timeout"
    assert game.move_count < 6
    assert game.fault.endswith("the player ran out of time")


@pytest.mark.slow
def test_deals_are_secret_and_recorded_and_never_reach_the_player():
    def looks_round(view):
        raise LookupError([*map(type, gc.get_objects())].count(Position))

    result = tournament({"curious": looks_round})
    assert {len(str(deal)) for deal in result.deals} == {20}
    assert len(set(result.deals)) == 100
    assert result.evaluations["curious"].lost == list(result.deals)
    assert all(fault.endswith("LookupError: 0") for fault in result.evaluations["curious"].faults)
    assert not set(tournament({"again": resign}, 1).deals) & set(result.deals)


@posix_only
@pytest.mark.slow
def test_one_interrupt_ends_it_and_keeps_the_players_that_are_done():
    this_process = os.getpid()

    def interrupts(view):
        os.kill(this_process, signal.SIGINT)
        time.sleep(600)

    entries = {"done": resign, "cut": interrupts, "never": greedy}
    result = tournament(entries, [1], seconds_per_game=600)
    assert [(row.name, row.played) for row in result] == [("done", 1), ("cut", 0), ("never", 0)]
    for shown in str(result), repr(result), result._repr_svg_():
        assert "(interrupted)" in shown
    assert str(result).count("cut short") == 2
    with pytest.raises(KeyboardInterrupt):
        tournament({"cut": interrupts}, [1], seconds_per_game=600, keep_partial=False)
    assert isolated_processes() == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": [greedy]}, "players must be like"),
        ({"players": {}}, "at least one player"),
        ({"players": {"Ann": None}}, "for 'Ann': a player is a function"),
        ({"deals": 0}, "a count from 1"),
        ({"deals": Rules(3)}, "deals must be deal numbers"),
        ({"deals": [0]}, "a deal number is"),
        ({"rules": "three"}, "rules must be like"),
        ({"seconds_per_game": 0}, "seconds_per_game must be a number above 0"),
        ({"seconds_per_game": float("nan")}, "seconds_per_game must be"),
    ],
)
def test_bad_input_is_named(options, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        tournament(**{"players": {"greedy": greedy}, **options})


@pytest.mark.slow
def test_the_chart_gives_each_kind_of_fault_and_among_equals_a_faulty_player_is_last():
    slips = iter([lambda: {}["key"], lambda: "KS>F", lambda: 1 / 0, lambda: {}["other"]])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("klondike_widget.studies.tournaments.core_count", lambda: 1)
        entries = {"faulty": lambda view: next(slips)(), "timid": resign}
        result = tournament(entries, range(1, 5), seconds_per_game=60)
    assert [row.name for row in result] == ["timid", "faulty"]
    chart = " ".join(e.text for e in ElementTree.fromstring(result._repr_svg_()).findall("{*}text"))
    for words in [
        "2 faults, first in deal 1, move 1: the player raised KeyError: 'key'",
        "1 fault, first in deal 2, move 1: KS>F is illegal",
        "1 fault, first in deal 3, move 1: the player raised ZeroDivisionError",
    ]:
        assert words in chart
        assert words in str(result)
