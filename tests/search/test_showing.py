"""Charts, comparisons and the explorer."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from xml.etree import ElementTree

import pytest

from klondike_widget import Position, search
from klondike_widget.pictures import position_picture
from klondike_widget.pictures.search_charts import Run, runs_picture
from klondike_widget.pictures.svg import BLUE, GREEN
from tests.search.endgames import lay_out
from tests.search.textbook import FourthEdition

START = search.puzzle(7)


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


def paths(svg, colour):
    return [p.get("d") for p in ElementTree.fromstring(svg).findall(f".//*[@stroke='{colour}']")]


def test_a_run_draws_its_counts():
    result = search.breadth_first(START)
    expected = {"breadth_first", "solved in 7 moves", f"{result.nodes:,}", f"{result.expansions:,}"}
    assert expected | {"Nodes generated", "Frontier size", "Depth"} <= set(
        texts(result._repr_svg_())
    )


@pytest.mark.parametrize("start", [lay_out(), lay_out("KC | KS")], ids=["none", "one"])
def test_a_run_of_hardly_any_expansions_draws(start):
    assert "a_star" in texts(search.a_star(start)._repr_svg_())


def test_runs_of_very_different_sizes_share_logarithmic_axes():
    both = search.compare(
        search.breadth_first(START), **{"<A*>": search.a_star(lay_out("KC | KS"))}
    )
    assert {"breadth_first", "<A*>", "expansions (log scale)"} <= set(texts(both._repr_svg_()))
    heading, first, second = repr(both).splitlines()
    assert heading.split()[:2] == ["outcome", "nodes"]
    assert f"{both.results[0].nodes:,}" in first.split()
    assert second.startswith("<A*>")


def test_a_long_run_makes_a_small_chart_that_keeps_its_peak():
    spike = [0] * 100_000
    spike[54_321] = 50
    run = Run(
        "spike", dict.fromkeys("abcde", ""), dict.fromkeys(["nodes", "frontier", "depth"], spike)
    )
    svg = runs_picture([run])
    assert len(svg) < 30_000
    assert sum(" -160.0" in path for path in paths(svg, BLUE)) == 3


def test_compare_refuses_what_is_no_result():
    with pytest.raises(TypeError, match="compare takes results"):
        search.compare(search.a_star)
    with pytest.raises(ValueError, match="at least one"):
        search.compare()


@pytest.mark.parametrize(
    "algorithm",
    [search.a_star, search.depth_first, search.iterative_deepening, FourthEdition.a_star],
)
def test_the_explorer_shows_each_position_that_was_expanded(algorithm):
    expanded = []

    class Watched(search.Problem):
        def actions(self, state):
            expanded.append(state)
            return super().actions(state)

    problem = Watched(START)
    answer = algorithm(problem)
    explorer = (answer if isinstance(answer, search.Result) else problem.report()).explore()
    for index in [*range(0, len(expanded), 1 + len(expanded) // 25), len(expanded) - 1]:
        explorer.expansion = index + 1
        assert explorer.position == expanded[index]
    assert position_picture(expanded[-1], show_hidden=True, width=480) in explorer._board.value


def test_the_tree_grows_with_the_slider_and_ends_in_the_win():
    result = search.a_star(START)
    explorer = result.explore()
    assert paths(explorer.tree, BLUE)[0].count("M") == 1
    assert len(paths(explorer.tree, GREEN)) == 1  # the legend
    explorer._slider.value = result.expansions
    assert paths(explorer.tree, BLUE)[0].count("M") > result.expansions / 2
    assert len(paths(explorer.tree, GREEN)) == 2
    assert set(map(str, result.moves[:-1])) <= set(texts(explorer.tree))
    assert re.search(r"<b>\S+ \(wins\)", explorer._board.value)
    assert explorer.tree in explorer._view.value


def test_the_buttons_step_and_stop_at_the_ends():
    explorer = search.a_star(START).explore()
    play, back, forward, _ = explorer.children[0].children
    back.click()
    assert explorer.expansion == 1
    forward.click()
    assert explorer.expansion == 2
    play.value = 5
    assert "expansion <b>5</b>" in explorer._view.value
    explorer.expansion = 9
    play.playing = True
    assert play.value == 9
    with pytest.raises(ValueError, match="run from 1 to"):
        explorer.expansion = 0


def test_playing_ends_on_the_last_expansion():
    result = search.iterative_deepening(START)
    explorer = result.explore()
    play = explorer.children[0].children[0]
    assert (result.expansions - 1) % play.step
    while play.value + play.step <= play.max:
        play.value += play.step
    assert explorer.expansion == result.expansions


def test_a_large_tree_is_drawn_no_finer_than_the_screen():
    result = search.breadth_first(Position.deal(1), max_nodes=30_000)
    explorer = result.explore()
    explorer.expansion = result.expansions
    assert len(explorer.tree) < 150_000


def test_there_is_nothing_to_explore_without_an_expansion():
    with pytest.raises(ValueError, match="nothing to explore"):
        search.a_star(lay_out()).explore()


def test_the_explorer_lists_every_move_that_a_recursive_search_tried():
    def dive(problem, state, depth):
        for move in problem.actions(state) if depth else ():
            dive(problem, problem.result(state, move), depth - 1)

    problem = search.Problem(START)
    dive(problem, START, 3)
    explorer = problem.report().explore()
    for expansion in 1, 2:
        explorer.expansion = expansion
        listed = unescape(explorer._board.value.split("From here it tries")[1].split("</div>")[0])
        tried = search.Problem(START).actions(explorer.position)
        assert len(tried) > 1
        assert re.findall(r"draw|\w+>[1-7F]\b", listed) == list(map(str, tried))


def frontier(explorer, expansion):
    explorer.expansion = expansion
    table = ElementTree.fromstring(re.search("<table.*</table>", explorer._view.value)[0])
    return [[cell.text for cell in row] for row in table[1:]]


def doubled(node):
    return 2 * search.Problem(START).h(node)


class Doubled(search.Problem):
    def h(self, node):
        return 2 * super().h(node)


@pytest.mark.parametrize(
    "run",
    [
        lambda: search.a_star(START, doubled),
        lambda: search.algorithm(FourthEdition.a_star)(Doubled(START)),
    ],
    ids=["ours", "a student's"],
)
def test_the_frontier_says_why_a_star_takes_each_node(run):
    result = run()
    explorer = result.explore()
    for expansion in range(1, result.expansions + 1):
        now, *waiting = frontier(explorer, expansion)
        g, h, f = map(float, now[2:])
        assert (g, h) == (result.progress["depth"][expansion - 1], doubled(explorer.position))
        assert f == g + h
        costs = [float(row[4]) for row in waiting]
        assert costs == sorted(costs)
        if expansion < result.expansions:
            assert waiting[0] == [str(expansion + 1), *frontier(explorer, expansion + 1)[0][1:]]
    assert waiting[0][0] == "wins"
    assert "did not use" not in explorer._view.value


@pytest.mark.parametrize("algorithm", [search.breadth_first, search.depth_first])
def test_a_blind_search_shows_its_queue_or_its_stack(algorithm):
    start = search.puzzle(1, "tiny")
    explorer = algorithm(start).explore()
    moves = list(map(str, search.Problem(start).actions(start)))
    expected = moves if algorithm is search.breadth_first else moves[::-1]
    assert [row[1] for row in frontier(explorer, 1)] == ["the start", *expected]
    assert "This search did not use h" in explorer._view.value


def test_a_subclass_with_actions_of_its_own_and_a_static_h_can_be_explored():
    class Renamed(search.Problem):
        h = staticmethod(lambda node: 0)

        def actions(self, state):
            return [f"play {move}" for move in super().actions(state)]

        def result(self, state, action):
            return super().result(state, action.removeprefix("play "))

    for algorithm, h in (search.breadth_first, "?"), (search.a_star, "0"):
        explorer = algorithm(Renamed(START), max_nodes=30).explore()
        assert frontier(explorer, explorer.children[0].children[3].max)[-1][3] == h


def test_the_frontier_leaves_out_what_an_earlier_round_let_go():
    result = search.iterative_deepening(START)
    depths = result.progress["depth"]
    last_round = max(n for n, depth in enumerate(depths, 1) if not depth)
    assert {row[2] for row in frontier(result.explore(), last_round)[1:]} == {"1"}


def test_a_search_that_makes_its_own_children_is_told_why_its_counts_are_empty():
    problem = search.Problem(search.puzzle(1, "tiny"))
    problem.result = Position.after
    line = FourthEdition.breadth_first(problem)
    for result in problem.report(), search.algorithm(lambda _: line)(problem):
        assert result.max_depth == 0
        assert "not state.after(move)" in repr(result)
        assert "not state.after(move)" in repr(search.compare(result))
        assert "not state.after(move)" in " ".join(texts(result._repr_svg_()))
    assert "state.after" not in repr(search.a_star(lay_out()))


def test_the_board_catches_up_when_a_drag_rests_and_a_button_does_not_wait():
    async def drag():
        explorer = search.a_star(START).explore()

        def is_current():
            picture = position_picture(explorer.position, show_hidden=True, width=480)
            assert ("stale" in explorer._board._dom_classes) != (picture in explorer._board.value)
            return picture in explorer._board.value

        explorer._slider.value = 5
        assert "expansion <b>5</b>" in explorer._view.value
        assert not is_current()
        while not is_current():
            await asyncio.sleep(0.01)
        explorer.children[0].children[2].click()
        assert (explorer.expansion, is_current()) == (6, True)

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running on this one
        thread.submit(asyncio.run, drag()).result()
