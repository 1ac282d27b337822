import pytest

from klondike_widget import NotationError, search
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
        (None, (False, False, False), "no line"),
        (search.a_star(stuck()), (False, False, False), "no line"),
    ],
    ids=range(8),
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
