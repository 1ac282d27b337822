import time
from functools import partial

import pytest

from klondike_widget import Position, search, solve
from klondike_widget.search.orders import ORDERS
from tests.search.students import TIES, best_first, deepening, recursive
from tests.search.textbook import FourthEdition, ThirdEdition

check = partial(search.check_algorithm, seconds=None)
breadth_first = partial(best_first, f=lambda g, h: g)
greedy = partial(best_first, f=lambda g, h: h)
depth_first = partial(best_first, f=lambda g, h: -g)


@pytest.mark.parametrize("name", ORDERS)
def test_each_of_the_five_passes_as_itself_and_as_no_other(name):
    passed = [other for other in ORDERS if check(getattr(search, other), name)]
    assert passed == [name]


@pytest.mark.slow
@pytest.mark.parametrize("ties", TIES)
def test_ties_may_be_broken_in_any_way(ties):
    for name, function, versions in [
        ("a_star", best_first, ["cheapest", "expanded"]),
        ("greedy_best_first", greedy, ["cheapest", "first", "expanded"]),
        ("breadth_first", breadth_first, ["first", "expanded"]),
        ("depth_first", depth_first, ["first", "expanded"]),
    ]:
        for reached in versions:
            verdict = check(partial(function, ties=ties, reached=reached), name)
            assert verdict, (name, reached, verdict)


@pytest.mark.parametrize(
    ("function", "name"),
    [
        (ThirdEdition.a_star, "a_star"),
        (ThirdEdition.iterative_deepening, "iterative_deepening"),
        (FourthEdition.a_star, "a_star"),
        (FourthEdition.breadth_first, "breadth_first"),
        (recursive, "depth_first"),
        (partial(recursive, order=reversed), "depth_first"),
        (partial(recursive, skips="path"), "depth_first"),
        (deepening, "iterative_deepening"),
        (partial(deepening, limits=range(1, 99)), "iterative_deepening"),
        (partial(greedy, early=True), "greedy_best_first"),
    ],
)
def test_the_textbooks_versions_pass(function, name):
    verdict = check(function, name, [search.puzzle(4, "tiny")])
    assert verdict, verdict
    assert verdict.position is None


def replays_the_solver(problem):
    state, line = problem.initial, solve(problem.initial).moves
    for move in line:
        state = problem.result(state, move)
    return line


def hides_its_errors(problem):
    try:
        return breadth_first(problem)
    except BaseException:
        return search.a_star(problem.initial)


def goes_round_the_problem(problem):
    problem.result = lambda state, move: state.after(move)
    return best_first(problem)


@pytest.mark.parametrize(
    ("function", "name", "words"),
    [
        (breadth_first, "a_star", "A* always takes the least g + h"),
        (partial(best_first, f=lambda g, h: g + 2 * h), "a_star", "A* always takes the least"),
        *((partial(best_first, reached="first", ties=t), "a_star", "cheaper path t") for t in TIES),
        *((partial(best_first, early=True, ties=t), "a_star", "goal too early") for t in TIES),
        (partial(best_first, reached=None), "a_star", "which it has expanded before"),
        (partial(breadth_first, reached=None), "breadth_first", "which it has expanded before"),
        (partial(greedy, reached=None), "greedy_best_first", "which it has expanded before"),
        (partial(recursive, skips=None), "depth_first", "which it has expanded before"),
        (partial(recursive, limit=2), "depth_first", "is waiting"),
        (partial(deepening, skips="expanded"), "iterative_deepening", "in fewer moves"),
        (partial(deepening, limits=range(0, 99, 3)), "iterative_deepening", "its limit by 1"),
        (lambda problem: solve(problem.initial).moves, "a_star", "not found through the problem"),
        (replays_the_solver, "depth_first", "not found through the problem"),
        (lambda problem: search.a_star(problem), "a_star", "the library's own"),
        (lambda problem: search.a_star(problem.initial), "a_star", "not found through"),
        (goes_round_the_problem, "a_star", "`state.after`"),
        (hides_its_errors, "a_star", "A* always takes the least"),
        (lambda problem: None, "a_star", "expands no node"),
        (lambda problem: problem.actions(problem.initial) and None, "a_star", "it gives up"),
        (lambda problem: best_first(problem)[:-1], "a_star", "does not win"),
        (lambda problem: best_first(problem) or [], "a_star", "cannot be won"),
        (lambda problem: True, "a_star", "True"),
        (lambda problem: (best_first(problem), 3), "a_star", "3"),
        (lambda problem: problem.initial, "a_star", "Return the list of moves"),
        (lambda problem: [problem.initial], "a_star", "Return the list of moves"),
    ],
)
def test_a_mistake_is_named_and_shown(function, name, words):
    verdict = check(function, name)
    assert not verdict
    assert words in verdict.message
    assert str(verdict.position) in repr(verdict)
    assert "<svg" in verdict._repr_html_()


def test_the_position_shown_is_the_one_that_should_have_waited():
    verdict = check(breadth_first, "a_star")
    position = search.puzzle(1, "tiny")
    assert 'puzzle(1, "tiny")' in verdict.message
    for move in verdict.message.split("position after ")[1].split(" (")[0].split():
        position = position.after(move)
    assert verdict.position == position


@pytest.mark.slow
def test_extra_puzzles_are_tried_within_the_budget():
    verdict = check(best_first, "a_star", [Position.deal(1)], max_nodes=2000)
    assert verdict.message == "In extra puzzle 1, it has not ended after 2,000 nodes."


@pytest.mark.slow
def test_a_search_is_marked_in_a_process_of_its_own():
    assert search.check_algorithm(best_first, "a_star", seconds=120)
    slow = search.check_algorithm(lambda problem: time.sleep(600), "a_star", seconds=0.2)
    assert (bool(slow), slow.message) == (False, "The search ran out of time.")


def test_bad_arguments_are_refused():
    with pytest.raises(ValueError, match=r"'greedy_best_first' or 'a_star', not 'A\*'"):
        check(best_first, "A*")
    with pytest.raises(TypeError, match="takes a search function"):
        check("a_star", best_first)
    with pytest.raises(TypeError, match=r"a deal number, not 7\.5"):
        check(best_first, "a_star", [7.5])


def test_a_students_error_names_no_class_of_the_checker():
    with pytest.raises(AttributeError, match=r"^'Problem' object has no attribute 'start'"):
        check(lambda problem: problem.start, "a_star")
