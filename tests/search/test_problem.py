"""Other people's algorithms run on a Problem, and are counted by it."""

import copy
import inspect
import pickle
from collections import deque

import pytest

from klondike_widget import Game, IllegalMoveError, Klondike, Move, Position, search
from tests.search.endgames import lay_out, stuck
from tests.search.textbook import FourthEdition, ThirdEdition


@pytest.fixture
def problem():
    return search.Problem(search.puzzle(7))


def counts(result):
    return result.nodes, result.expansions, result.moves, result.progress


@pytest.mark.parametrize(
    "algorithm", [ThirdEdition.a_star, FourthEdition.a_star, FourthEdition.breadth_first]
)
def test_the_books_algorithms_run_unchanged(problem, algorithm):
    goal = algorithm(problem)
    report = problem.report()
    assert search.check(problem, goal)
    assert goal.path_cost == len(report.moves)
    assert counts(search.algorithm(algorithm)(problem)) == counts(report)


def test_the_books_recursive_tree_search_runs_unchanged():
    problem = search.Problem(lay_out("KC KS 10H | JH", "KH", "QH", "KD"))
    assert search.check(problem, ThirdEdition.iterative_deepening(problem))
    report = problem.report()
    assert report.progress["depth"].count(0) == len(report.moves)  # once for each limit
    assert report.max_frontier < report.nodes / 5


def test_the_books_ways_of_failing_are_understood():
    assert search.algorithm(ThirdEdition.a_star)(stuck()).outcome == "no solution"
    assert search.algorithm(FourthEdition.a_star)(stuck()).outcome == "no solution"
    assert (
        search.algorithm(ThirdEdition.depth_limited)(search.puzzle(7), 1).outcome == "no solution"
    )
    assert search.algorithm(FourthEdition.a_star)(lay_out()).is_solved


def test_the_books_counting_wrapper_sees_the_same_nodes(problem):
    wrapped = ThirdEdition.Instrumented(problem)
    assert search.a_star(wrapped).nodes == wrapped.results + 1


def test_states_are_positions_and_every_move_costs_one(problem):
    start = problem.initial
    child = problem.result(start, "draw")
    assert type(child) is Position
    assert child == start.after("draw")
    assert problem.path_cost(4, start, Move.parse("draw"), child) == 5
    assert problem.h(start) == problem.h(search.Node(start)) == 6
    with pytest.raises(IllegalMoveError):
        problem.result(start, "AS>F")


def test_the_counts_are_those_that_the_algorithm_itself_would_take(problem):
    frontier, reached = deque([(problem.initial, 0)]), {problem.initial}
    nodes, expected = 1, {"nodes": [], "frontier": [], "depth": []}
    for _ in range(200):
        state, depth = frontier.popleft()
        for move in problem.actions(state):
            child, nodes = problem.result(state, move), nodes + 1
            if child not in reached:
                reached.add(child)
                frontier.append((child, depth + 1))
        for measure, value in zip(expected, (nodes, len(frontier), depth), strict=True):
            expected[measure].append(value)
    report = problem.report()
    assert (report.outcome, report.nodes, report.expansions) == ("stopped", nodes, 200)
    assert report.progress == expected
    assert report.max_frontier == max(expected["frontier"])


def test_ones_own_breadth_first_gets_the_same_counts_as_ours(problem):
    FourthEdition.breadth_first(problem)
    assert counts(problem.report()) == counts(search.breadth_first(problem))


def test_nodes_that_an_algorithm_throws_away_leave_the_frontier(problem):
    beam = [problem.initial]
    for _ in range(5):
        beam = [problem.result(state, move) for state in beam for move in problem.actions(state)]
        beam = sorted(set(beam))[:2]
    report = problem.report()
    assert report.max_frontier < 25 < report.nodes


def test_each_search_is_reported_apart(problem):
    alone = counts(search.algorithm(FourthEdition.a_star)(problem))
    FourthEdition.breadth_first(problem)
    problem.actions(problem.initial)
    FourthEdition.a_star(problem)
    search.depth_first(problem)
    assert counts(problem.report()) == alone
    assert counts(problem.report("again")) == alone
    assert problem.report("again").name == "again"


def test_a_report_before_any_search(problem):
    assert repr(problem.report()) == "<your search: stopped, 0 nodes>"


def test_a_subclass_with_its_own_actions_is_counted(problem):
    class Unreduced(search.Problem):
        def actions(self, state):
            return state.legal_moves

    expected = search.a_star(search.Problem(problem.initial, reductions=[]))
    assert counts(search.a_star(Unreduced(problem.initial))) == counts(expected)


def test_an_endless_algorithm_is_stopped_even_if_it_catches_errors(problem):
    @search.algorithm
    def endless(problem):
        while True:
            try:  # noqa: SIM105
                problem.result(problem.initial, "draw")
            except Exception:
                pass

    @search.algorithm
    def dithering(problem):
        while True:
            problem.actions(problem.initial)

    assert repr(endless(problem, max_nodes=1000)) == "<endless: out of nodes, 1,000 nodes>"
    assert dithering(problem, max_nodes=1000).outcome == "out of nodes"


def test_an_algorithm_built_on_another_keeps_its_name_and_its_budget(problem):
    @search.algorithm
    def weighted(problem, weight):
        return search.a_star(problem, lambda node: weight * problem.h(node))

    assert (weighted(problem, 2).name, weighted(problem, 2).is_solved) == ("weighted", True)
    assert weighted(problem, weight=0, max_nodes=30).nodes == 30


def test_an_error_in_an_algorithm_comes_through_and_spoils_nothing(problem):
    with pytest.raises(ZeroDivisionError):
        search.a_star(problem, lambda node: 1 / (node.depth - 2), max_nodes=50)
    assert search.check(problem, FourthEdition.a_star(problem))


def test_a_problem_in_use_can_be_copied_and_pickled(problem):
    problem.result(problem.initial, "draw")
    for other in (copy.deepcopy(problem), pickle.loads(pickle.dumps(problem))):
        assert search.a_star(other).moves == search.a_star(problem).moves


@pytest.mark.parametrize(
    ("line", "fault"),
    [([], "does not win"), (["draw"], "does not win"), (["KS>F"], "Move 1 (KS>F) is illegal")],
)
def test_a_line_is_played_before_it_counts_as_solved(problem, line, fault):
    result = search.algorithm(lambda _: line)(problem)
    assert (result.outcome, result.is_solved, result.moves) == ("wrong answer", False, ())
    assert fault in result.fault
    assert fault in repr(result)


def test_an_algorithm_cannot_move_the_start_or_the_goal(problem):
    start = problem.initial

    def walks(problem):
        problem.initial = lay_out()
        return []

    def hands_on(problem):
        problem.initial = search.puzzle(1)
        return search.a_star(problem)

    def lowers_the_bar(problem):
        problem.goal_test = lambda state: True
        return []

    for function in walks, hands_on, lowers_the_bar:
        result = search.algorithm(function)(problem)
        assert (result.outcome, result.start, problem.initial) == ("wrong answer", start, start)


def test_a_win_from_another_position_is_not_reported_as_solved(problem):
    problem.initial = search.puzzle(1)
    FourthEdition.a_star(problem)
    assert problem.report().outcome == "stopped"


def test_a_subclass_may_set_another_goal():
    class EmptyStock(search.Problem):
        def goal_test(self, state):
            return not state.stock

    result = search.breadth_first(EmptyStock(search.puzzle(7)))
    assert (result.outcome, *map(str, result.moves)) == ("solved", "draw", "draw")


def test_a_look_at_the_first_moves_does_not_replace_a_report(problem):
    FourthEdition.breadth_first(problem)
    run = counts(problem.report())
    for move in problem.actions(problem.initial):
        problem.result(problem.initial, move)
    assert counts(problem.report()) == run


class Own(search.Problem):
    def actions(self, state):
        return state.legal_moves

    def result(self, state, action):
        return state.after(action)


class LookingAhead(Own):
    def actions(self, state):
        return [move for move in super().actions(state) if self.result(state, move)]


@pytest.mark.parametrize("kind", [Own, LookingAhead])
def test_a_subclass_with_its_own_actions_and_results_is_counted_limited_and_explored(kind):
    start = search.puzzle(7)
    expected = search.a_star(search.Problem(start, reductions=[]))
    result = search.a_star(kind(start))
    assert counts(result) == counts(expected)
    assert search.breadth_first(kind(start), max_nodes=50).nodes == 50
    explorer = result.explore()
    explorer.expansion = result.expansions
    assert explorer.position.after(result.moves[-1]).is_won


def test_a_subclass_with_states_of_its_own_still_has_a_budget():
    class Counting(search.Problem):
        def actions(self, state):
            return ["draw"]

        def result(self, state, action):
            return 0 if isinstance(state, Position) else state + 1

        def goal_test(self, state):
            return False

    assert search.breadth_first(Counting(stuck()), max_nodes=50).outcome == "out of nodes"


def test_a_game_or_a_board_stands_for_its_position():
    start = search.puzzle(7)
    shortest = search.a_star(start).moves
    for subject in Game(start), Klondike(start):
        subject.play(shortest[0])
        assert search.Problem(subject).initial == start.after(shortest[0])
        assert len(search.a_star(subject).moves) == len(shortest) - 1
        assert search.check(subject, shortest[1:])


def test_help_shows_the_arguments():
    assert list(inspect.signature(search.Problem).parameters) == ["position", "reductions"]
    assert "max_nodes: The search stops" in search.a_star.__doc__
