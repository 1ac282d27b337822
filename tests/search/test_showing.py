"""Charts, comparisons and the explorer."""

import re
from array import array
from html import unescape
from random import Random
from xml.etree import ElementTree

import pytest

from klondike_widget import Position, search
from klondike_widget.pictures import position_picture
from klondike_widget.pictures.svg import BLUE, GREEN
from tests.search.endgames import lay_out
from tests.search.students import best_first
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
    spike, result = [0] * 100_000, search.a_star(START)
    spike[54_321] = 50
    result._trace.expanded = spike  # node 0 is the root, and node 50 lies deeper
    result._trace.node_counts = result._trace.frontier_sizes = array("i", spike)
    svg = result._repr_svg_()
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
    assert position_picture(expanded[-1], show_hidden=True, width=480) in explorer._frame


def test_the_tree_grows_with_the_slider_and_ends_in_the_win():
    result = search.a_star(START)
    explorer = result.explore()
    assert paths(explorer._repr_svg_(), BLUE)[0].count("M") == 1
    assert len(paths(explorer._repr_svg_(), GREEN)) == 1  # the legend
    explorer.expansion = result.expansions
    assert paths(explorer._repr_svg_(), BLUE)[0].count("M") > result.expansions / 2
    assert len(paths(explorer._repr_svg_(), GREEN)) == 2
    assert set(map(str, result.moves[:-1])) <= set(texts(explorer._repr_svg_()))
    assert re.search(r"<b>\S+ \(wins\)", explorer._frame)
    assert explorer._repr_svg_() in explorer._frame


@pytest.mark.parametrize("number", [0, 10**6, 1.5, "2", None])
def test_an_expansion_that_never_was_is_refused(number):
    explorer = search.a_star(START).explore()
    with pytest.raises(ValueError, match="run from 1 to"):
        explorer.expansion = number
    assert explorer.expansion == 1


@pytest.mark.slow
def test_a_large_tree_is_drawn_no_finer_than_the_screen():
    result = search.breadth_first(Position.deal(1), max_nodes=30_000)
    explorer = result.explore()
    explorer.expansion = result.expansions
    assert len(explorer._repr_svg_()) < 150_000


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
        listed = unescape(explorer._frame.split("From here it tries")[1].split("</div>")[0])
        tried = search.Problem(START).actions(explorer.position)
        assert len(tried) > 1
        assert re.findall(r"draw|\w+>[1-7F]\b", listed) == list(map(str, tried))


def frontier(explorer, expansion):
    explorer.expansion = expansion
    table = ElementTree.fromstring(re.search("<table.*</table>", explorer._frame)[0])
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
    assert "did not use" not in explorer._frame


@pytest.mark.parametrize("algorithm", [search.breadth_first, search.depth_first])
def test_a_blind_search_shows_its_queue_or_its_stack(algorithm):
    start = search.puzzle(1, "tiny")
    explorer = algorithm(start).explore()
    moves = list(map(str, search.Problem(start).actions(start)))
    expected = moves if algorithm is search.breadth_first else moves[::-1]
    assert [row[1] for row in frontier(explorer, 1)] == ["the start", *expected]
    assert "This search did not use problem.h" in explorer._frame


def test_a_subclass_with_actions_of_its_own_and_a_static_h_can_be_explored():
    class Renamed(search.Problem):
        h = staticmethod(lambda node: 0)

        def actions(self, state):
            return [f"play {move}" for move in super().actions(state)]

        def result(self, state, action):
            return super().result(state, action.removeprefix("play "))

    for algorithm, h in (search.breadth_first, None), (search.a_star, "0"):
        explorer = algorithm(Renamed(START), max_nodes=30).explore()
        assert frontier(explorer, explorer._last)[-1][3] == h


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


def reasons(result):
    """For each expansion, the frontier's rows and the sentence under them."""
    explorer = result.explore()
    for expansion in range(1, min(result.expansions, 60) + 1):
        rows = frontier(explorer, expansion)[1:]
        yield rows, re.search('<p class="why">(.*?)</p>', explorer._frame)[1]


@pytest.mark.parametrize("number", [7, "cheaper path"])
def test_the_explorer_says_how_a_star_breaks_its_ties(number):
    *steps, (_, last) = reasons(search.a_star(search.puzzle(number)))
    for expansion, ((first, *others), why) in enumerate(steps, start=2):
        assert why.startswith(f"Node {expansion} is next: its f of {first[4]} is the least.")
        tied = [row for row in others if row[4] == first[4]]
        assert ("a tie goes to the deepest node" in why) == bool(tied)
        if len(others) < 7:  # all of them are listed
            assert ("any of them" in why) == any(row[2] == first[2] for row in tied)
    assert any("a tie" in why for _, why in steps)
    assert last == "The search ends here, with a win."


@pytest.mark.parametrize(
    ("algorithm", "words"),
    [
        (search.breadth_first, "it is the oldest, as in a queue|ends here"),
        (search.depth_first, "it is the newest, as in a stack|ends here"),
        (search.iterative_deepening, "as in a stack|starts again|ends here"),
        (search.greedy_best_first, r"its h of \d is the least|ends here"),
    ],
)
def test_the_explorer_says_why_other_searches_take_a_node(algorithm, words):
    assert all(re.search(words, why) for _, why in reasons(algorithm(START)))


@pytest.mark.parametrize("ties", ["oldest", "newest"])
def test_the_explorer_tells_a_students_own_way_of_breaking_ties(ties):
    result = search.algorithm(best_first)(START, ties=ties)
    named = {tie for _, why in reasons(result) for tie in re.findall(r"to the (\w+) node", why)}
    assert named == {ties}


def test_the_explorer_claims_no_order_that_a_search_does_not_keep():
    def at_random(problem):
        dice, waiting = Random(1), [problem.initial]
        while True:
            state = waiting.pop(dice.randrange(len(waiting)))
            waiting += [problem.result(state, move) for move in problem.actions(state)]

    whys = [why for _, why in reasons(search.algorithm(at_random)(START, max_nodes=150))]
    assert sum("this search's own" in why for why in whys) > len(whys) / 2
    assert whys[-1] == "The search ends here, without a win."


def test_an_explorer_is_followed_by_its_picture_for_pages_with_no_widgets(monkeypatch):
    shown, explorer = [], search.a_star(START).explore()
    monkeypatch.setattr("klondike_widget.search.explorer.display", lambda b, raw: shown.append(b))
    explorer.expansion = 5
    explorer._ipython_display_()
    widget, picture = shown
    assert widget["application/vnd.jupyter.widget-view+json"]["model_id"] == explorer.model_id
    assert "at expansion 5" in picture["image/svg+xml"]
    assert picture["text/html"].startswith(f'<img class="{explorer._still}"')
