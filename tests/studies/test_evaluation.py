import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import pandas
import pytest

from klondike_widget import Game, Position, Rules, search
from klondike_widget.players import evaluate, greedy, random
from klondike_widget.studies import referee
from tests.players.layouts import follow


@pytest.fixture
def run():
    """`evaluate` in this process, so that a test's player can keep state."""
    with ThreadPoolExecutor(1) as executor:
        yield partial(evaluate, executor=executor, progress=False)


@pytest.mark.slow
def test_the_result_is_that_of_playing_each_deal():
    rules, deals = Rules(draw_count=3), range(1, 13)
    result = evaluate(greedy, deals=deals, rules=rules, progress=False)
    games = {deal: follow(greedy, Position.deal(deal, rules)) for deal in deals}
    won = [deal for deal, (positions, _) in games.items() if positions[-1].is_won]
    assert 0 < len(won) < 12
    assert (result.won, result.lost) == (won, [deal for deal in deals if deal not in won])
    assert (result.win_rate.won, result.win_rate.total, result.faults) == (len(won), 12, [])
    assert all(list(result.moves(deal)) == moves for deal, (_, moves) in games.items())
    assert list(pandas.DataFrame(result).move_count) == [len(games[deal][1]) for deal in deals]
    assert pickle.loads(pickle.dumps(result)) == result
    for shown in str(result), repr(result), result._repr_svg_():
        assert "greedy on 12 deals, Draw 3" in shown
        assert str(result.win_rate) in shown


def test_a_position_is_played_from_where_it_stands(run):
    start = search.puzzle(7, rules=Rules(3))
    result = run(greedy, [Game(start)])
    assert (result.rules, result.rows[0].deal) == (Rules(3), start)
    assert list(result.moves(start)) == follow(greedy, start)[1]
    with pytest.warns(UserWarning, match="the position that shows QH 10S 5C 4C 3C AH AS, move 1"):
        run(lambda view: "jump", [Position.deal(1)])


@pytest.mark.slow
def test_greedy_beats_random(run):
    assert run(greedy, range(1, 11)).win_rate.won > run(random, range(1, 11)).win_rate.won


@pytest.mark.slow
def test_a_player_from_a_cell_runs_in_spawned_processes(run):
    cell = {"__name__": "__main__"}
    exec(
        "from klondike_widget import players\n"
        "def helper(view): return players.greedy(view)\n"
        "def mine(view): return helper(view)",
        cell,
    )
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        result = evaluate(cell["mine"], range(1, 6), executor=executor, progress=False)
    assert result.name == "mine"
    assert [row[:3] for row in result] == [row[:3] for row in run(greedy, range(1, 6))]


@pytest.mark.parametrize(
    ("answer", "report"),
    [
        ("QH>F", "QH>F is illegal: Q♥ cannot go up yet"),
        ("jump", "'jump' is not a move"),
        (["draw"], "['draw'] is not a Move"),
        (False, "False is not a Move"),
    ],
)
def test_an_illegal_move_is_reported_with_the_deal_and_move(run, answer, report):
    with pytest.warns(UserWarning, match="1 of 1 deals .* deal 1, move 2"):
        result = run(lambda view: answer if view.waste else "draw", [1])
    assert result.faults[0].startswith(f"deal 1, move 2: {report}")
    assert (result.lost, result.rows[0].outcome) == ([1], "illegal move")


def test_a_loop_is_reported_with_the_deal_and_move(run):
    with pytest.warns(UserWarning, match="5 of 5 deals"):
        result = run(lambda view: "draw", range(7, 12), Rules(draw_count=3))
    assert result.faults[0].startswith("deal 7, move 216: draw loops")
    assert {row.outcome for row in result} == {"loop"}
    assert result.faults[0] in str(result)
    assert "2 more" in str(result)


def test_a_player_that_wanders_is_stopped(run, monkeypatch):
    monkeypatch.setattr(referee, "MOST_MOVES", 100)
    with pytest.warns(UserWarning, match="deal 1, move 100: draw is the last move allowed"):
        run(lambda view: "draw", [1], Rules(passes=1000))


def test_a_player_that_returns_to_a_position_may_still_win(run):
    deal = run(greedy, range(1, 6)).won[0]
    detour = ["draw"] * 50  # twice round the stock

    def dawdler(view):
        return detour.pop() if detour else greedy(view)

    result = run(dawdler, [deal])
    game = Game(deal)
    game.play(result.moves(deal))
    assert game.is_won


def test_an_exception_in_the_player_names_the_deal_and_keeps_its_cause(run):
    with pytest.raises(RuntimeError, match="deal 3, move 1: the player raised IndexError") as error:
        run(lambda view: view.waste[-1], [3])
    assert isinstance(error.value.__cause__, IndexError)


def test_an_interrupt_keeps_the_deals_that_are_done():
    def impatient(view):
        if str(view.columns[0][0]) != "QH":  # only Game #1 starts so
            raise KeyboardInterrupt

    result = evaluate(impatient, [1, 2], progress=False)
    assert (result.lost, result.interrupted) == ([1], True)
    assert "cut short" in str(result.win_rate)
    with pytest.raises(KeyboardInterrupt):
        evaluate(impatient, [1, 2], progress=False, keep_partial=False)


def test_there_is_a_progress_bar(capsys):
    evaluate(random, [1])
    assert "random" in capsys.readouterr().err


def test_bad_input_is_named(run):
    with pytest.raises(TypeError, match="a player is a function"):
        run("greedy", [1])
    with pytest.raises(TypeError, match="rules must be"):
        run(greedy, [1], "three")
    assert run(greedy, [1], 3).rules == Rules(3)
    with pytest.raises(ValueError, match="deal number"):
        run(greedy, range(5))
    with pytest.raises(ValueError, match="deal 2 was not played"):
        run(greedy, [1]).moves(2)
