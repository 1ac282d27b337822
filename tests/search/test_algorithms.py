import inspect
import pickle
import re
import subprocess
import sys

import pytest

from klondike_widget import Game, Position, Rules, search
from klondike_widget.search import algorithms
from tests.search.endgames import lay_out, shortest_length, stuck

SHORTEST = [search.breadth_first, search.iterative_deepening, search.a_star]
EVERY = [*SHORTEST, search.depth_first, search.greedy_best_first]


def wins(position, moves):
    game = Game(position)
    game.play(moves)
    return game.is_won


@pytest.mark.parametrize("algorithm", EVERY)
@pytest.mark.parametrize("rules", [Rules(), Rules(3, passes=1, take_back=False)])
def test_the_line_wins_and_is_shortest_where_promised(algorithm, rules):
    start = search.puzzle(7, rules=rules)
    result = algorithm(search.Problem(start))
    assert (result.outcome, result.is_solved, result.start) == ("solved", True, start)
    assert wins(start, result.moves)
    if algorithm in SHORTEST:
        assert len(result.moves) == len(search.breadth_first(start).moves)


def test_breadth_first_agrees_with_a_plain_search():
    start = search.puzzle(5)
    assert len(search.breadth_first(start).moves) == shortest_length(start, 8)


@pytest.mark.parametrize("algorithm", EVERY)
def test_a_lost_position_has_no_solution(algorithm):
    result = algorithm(stuck())
    assert (result.outcome, result.is_solved, result.moves) == ("no solution", False, ())


@pytest.mark.parametrize("algorithm", EVERY)
def test_a_won_position_takes_no_moves(algorithm):
    result = algorithm(lay_out())
    assert (result.outcome, result.moves, result.expansions) == ("solved", (), 0)


@pytest.mark.parametrize("algorithm", EVERY)
@pytest.mark.parametrize("budget", [1, 50, 1e2])
def test_the_budget_is_kept_to_the_node(algorithm, budget):
    result = algorithm(Position.deal(1), max_nodes=budget)
    assert (result.outcome, result.moves, result.nodes) == ("out of nodes", (), budget)


@pytest.mark.parametrize("algorithm", EVERY)
def test_the_default_budget_is_a_million_and_the_source_fits_a_slide(algorithm):
    assert inspect.signature(algorithm).parameters["max_nodes"].default == 1_000_000
    code = re.sub('(?s)""".*?"""', '"""Its first line."""', inspect.getsource(algorithm))
    assert len(code.splitlines()) <= 18
    assert len(inspect.getsourcelines(algorithms.best_first)[0]) <= 18


@pytest.mark.parametrize("budget", [0, -1, 1.5, "9", None, True, float("inf"), float("nan")])
def test_a_bad_budget_is_refused(budget):
    with pytest.raises(ValueError, match="max_nodes must be a whole number"):
        search.a_star(stuck(), max_nodes=budget)


def test_a_number_is_a_deal_and_other_things_are_refused():
    assert search.a_star(7, max_nodes=5).start == Position.deal(7)
    with pytest.raises(TypeError, match=r"a deal number, not \[7\]"):
        search.a_star([7])


def test_a_result_is_neither_true_nor_false():
    with pytest.raises(TypeError, match="is_solved"):
        bool(search.a_star(stuck()))


def test_a_heuristic_of_ones_own_takes_a_node_that_reads_like_a_position():
    start = search.puzzle(5)
    default = search.a_star(start)
    by_state = search.a_star(start, h=lambda node: len(node.state.stock))
    by_position = search.a_star(start, lambda position: len(position.stock))
    assert by_state.nodes == by_position.nodes > default.nodes
    assert len(by_state.moves) == len(default.moves)


def test_a_star_stays_shortest_with_an_admissible_heuristic_that_is_not_consistent():
    problem = search.Problem(search.puzzle(5))

    def patchy(node):
        return problem.h(node) * (len(node.columns[0]) % 2)

    assert len(search.a_star(problem, patchy).moves) == len(search.a_star(problem).moves)


def test_a_star_minimises_the_cost_that_a_subclass_gives():
    class DearFoundations(search.Problem):
        def action_cost(self, s, a, s1):
            return 10 if a.to == "F" else 1

    start = lay_out("KS | QH", "KC", "KH")
    assert [move.to for move in search.a_star(start).moves] == ["F"]
    assert [move.to for move in search.a_star(DearFoundations(start)).moves] == [2]


@pytest.mark.slow
def test_a_line_deeper_than_the_recursion_limit():
    start = lay_out(stock="KC KD KH KS", rules=Rules(passes=1000))
    result = search.depth_first(start)  # draws for as long as it may
    assert len(result.moves) > 2 * sys.getrecursionlimit()
    assert wins(start, result.moves)
    assert pickle.loads(pickle.dumps(result)).moves == result.moves
    explorer = result.explore()
    explorer.expansion = result.expansions
    assert explorer.position.after(result.moves[-1]).is_won


def test_searching_imports_no_widget():
    code = (
        "import sys; from klondike_widget import search;"
        "search.a_star(search.puzzle(7))._repr_svg_();"
        "assert not {'ipywidgets', 'numba'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
