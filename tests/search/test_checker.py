import os
import sys
import time

import psutil
import pytest

from klondike_widget import NotationError, Position, search
from klondike_widget.runtime import processes
from klondike_widget.search import checker
from tests.search.endgames import lay_out, stuck

START = lay_out("KC KS 10H | JH", "KH", "QH", "KD")
BEST = "QC>2 JH>2 10H>F KS>F"


@pytest.mark.parametrize(
    ("line", "marks", "words"),
    [
        (BEST, (True, True, True), "wins in 4 moves, and none is shorter"),
        (f"KH>5 KH>2 {BEST}", (True, True, False), "wins in 6 moves, but the shortest takes 4"),
        ("QC>2 JH>2", (True, False, False), "does not win: that takes at least 2 more moves"),
        ([], (True, False, False), "does not win"),
        (["QC>2", "JH>4"], (False, False, False), "Move 2 (JH>4) is illegal: J♥ needs a black"),
        (f"{BEST} KC>F", (False, False, False), "already won"),
        (None, (False, False, False), "no line, but the position can be won"),
        (search.a_star(stuck()), (False, False, False), "no line, but the position can be won"),
        (search.a_star(START, max_nodes=2), (False, False, False), "ran out of nodes"),
        (search.algorithm(lambda _: "KS>F")(START), (False, False, False), "KS>F) is illegal"),
    ],
    ids=range(10),
)
def test_a_line_is_marked(line, marks, words):
    check = search.check(START, line)
    assert (check.is_legal, check.wins, check.is_shortest) == marks
    assert bool(check) == all(marks)
    assert words in repr(check)


def test_shortest_is_unknown_when_the_budget_runs_out():
    check = search.check(START, BEST, max_nodes=2)
    assert (check.wins, check.is_shortest, bool(check)) == (True, None, False)
    assert "could not tell" in check.message


def test_the_problems_own_heuristic_and_reductions_do_not_fool_the_checker():
    problem = search.Problem(search.puzzle(1), reductions=[search.reductions.safe_moves_first])
    assert search.check(problem, search.a_star(problem)).is_shortest is False


def test_an_answer_that_is_no_line_is_refused():
    with pytest.raises(NotationError, match="not a move"):
        search.check(START, 4)


@pytest.mark.parametrize("answer", [None, "failure", search.a_star(stuck())], ids=repr)
def test_a_true_no_solution_is_accepted(answer):
    check = search.check(stuck(), answer)
    assert (bool(check), check.is_shortest, check.wins) == (True, False, False)


def test_no_solution_is_accepted_for_a_whole_lost_deal_but_a_spent_budget_is_not():
    lost = Position.deal(68)
    assert search.check(lost, None)
    assert not search.check(lost, search.a_star(lost, max_nodes=10))
    assert not search.check(lost, [])


def test_no_solution_is_not_accepted_on_trust():
    check = search.check(Position.deal(1), None, max_nodes=1)
    assert (bool(check), check.is_shortest) == (False, None)
    assert "could not tell" in check.message


def test_a_line_is_judged_from_the_position_that_was_set():
    problem = search.Problem(START)
    problem.initial = START.after("QC>2").after("JH>2")
    check = search.check(problem, "10H>F KS>F")
    assert not check.is_legal
    assert "`problem.initial` was changed" in check.message
    assert search.check(problem, BEST)


@pytest.mark.slow
def test_a_function_is_marked_in_a_process_of_its_own():
    marker = os.getpid()

    def mine(problem):
        assert os.getpid() != marker
        return search.breadth_first(problem).moves

    for function in mine, search.algorithm(mine), search.a_star:
        assert search.check(START, function).is_shortest
    assert search.check(START, search.greedy_best_first).is_shortest is False
    with pytest.raises(AssertionError):
        search.check(START, mine, seconds=None)


def loops(_):
    while True:
        pass


@pytest.mark.slow
@pytest.mark.parametrize(
    ("function", "seconds", "words"),
    [
        (lambda _: [0 for _ in iter(int, 1) if _], 0.2, "The search ran out of time."),
        (lambda _: time.sleep(600), 0.2, "The search ran out of time."),
        (lambda _: 1 / 0, 60, "The search raised ZeroDivisionError"),
        (lambda _: sys.exit(3), 60, "The search exited with code 3."),
        (lambda _: os._exit(4), 60, "The search exited with code 4."),
        (lambda _: 4, 60, "not a move"),
        (search.breadth_first, 60, "the search ran out of nodes"),
    ],
    ids=["loops", "sleeps", "raises", "exits", "crashes", "nonsense", "spends"],
)
def test_an_accident_fails_that_search_alone(function, seconds, words):
    check = search.check(START, function, seconds=seconds, max_nodes=5)
    assert not check
    assert words in check.message


@pytest.mark.slow
def test_a_search_that_ran_out_of_time_leaves_no_process(tmp_path):
    note = tmp_path / "pid"

    def sleeper(_):
        note.write_text(str(os.getpid()))
        time.sleep(600)

    assert not search.check(START, sleeper, seconds=1)
    assert not psutil.pid_exists(int(note.read_text()))


def test_without_processes_a_loop_is_stopped_and_a_warning_says_what_is_not(monkeypatch):
    for module in processes, checker:
        monkeypatch.setattr(module, "has_processes", lambda: False)
    with pytest.warns(RuntimeWarning, match="no processes here") as caught:
        assert "ran out of time" in search.check(START, loops, seconds=0.1).message
    assert caught[0].filename == __file__


@pytest.mark.parametrize("seconds", [0, -1, "2", True, float("nan")])
def test_a_bad_limit_is_refused(seconds):
    with pytest.raises(ValueError, match="seconds must be"):
        search.check(START, search.a_star, seconds=seconds)
