"""A game's graph, against a plain search that tries every move, and its picture."""

import re
from dataclasses import replace
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import networkx
import pytest

from klondike_widget import Game, Position, Rules, search
from klondike_widget.pictures.svg import BLUE, RED
from tests.search.endgames import OTHER_RULES, lay_out, stuck

START = search.puzzle(4, "micro")


def in_order(position):
    return replace(position, columns=sorted(position.columns))


def by_brute_force(start):
    network, waiting = networkx.DiGraph(), [in_order(start)]
    network.add_nodes_from(waiting)
    for position in waiting:
        for child in (in_order(position.after(move)) for move in position.legal_moves):
            if child not in network:
                waiting.append(child)
            if child != position:
                network.add_edge(position, child)
    return network


def under(rules):
    small = lay_out("KS QH | QS", "KH", stock="JH")
    return replace(small, rules=replace(rules, take_back=False))


@pytest.mark.parametrize(
    "start",
    [
        START,
        replace(START, rules=Rules(3, passes=2, take_back=False)),
        lay_out("KS | QS", "KH", stock="QH", rules=Rules(passes=1, spaces="none")),
        *map(under, OTHER_RULES),
        stuck(),
        lay_out(),
    ],
    ids=lambda start: str(start.rules),
)
def test_a_graph_has_every_position_and_its_true_distance(start):
    graph, truth = search.graph(start), by_brute_force(start)
    wins = [position for position in truth if position.is_won]
    distances = networkx.multi_source_dijkstra_path_length(truth.reverse(), wins) if wins else {}
    assert sorted(map(in_order, graph.positions)) == sorted(truth)
    assert len(graph.lost) == len(truth) - len(distances)
    for position in truth:  # whose columns are in another order than the graph's
        assert position in graph.positions
        assert graph.distance(position) == distances.get(position)
        assert (position in graph.lost) == (position not in distances)

    network = graph.to_networkx()
    assert {(in_order(a), in_order(b)) for a, b in network.edges} == set(truth.edges)
    assert dict(network.nodes(data="distance")) == {p: graph.distance(p) for p in graph.positions}
    assert all(in_order(a.after(m)) == in_order(b) for a, b, m in network.edges(data="move"))
    assert ElementTree.fromstring(graph._repr_svg_()).findall(".//*[@data-node]")


def test_a_game_stands_for_its_position_and_a_stranger_has_no_distance():
    game = Game(START)
    graph = search.graph(game)
    game.play("JH>2")
    assert (graph.distance(START), graph.distance(game)) == (9, 8)
    assert "JH>2" not in graph.positions
    for stranger in search.puzzle(7), replace(START, rules=Rules()):
        assert stranger not in graph.positions
        with pytest.raises(ValueError, match="cannot be reached"):
            graph.distance(stranger)


def test_a_game_that_is_too_large_is_refused():
    assert len(search.graph(START, max_nodes=25).positions) == 25
    with pytest.raises(ValueError, match="too large for a graph of 24 positions"):
        search.graph(START, max_nodes=24)
    with pytest.raises(ValueError, match="too large"):
        search.graph(1, 3, max_nodes=100)
    with pytest.raises(ValueError, match="max_nodes must be"):
        search.graph(Position.deal(1), max_nodes=0)


def drawn(graph):
    """The picture's root, and the centre of each node."""
    root = ElementTree.fromstring(graph._repr_svg_())
    circles = {g.get("data-node"): g.find("{*}circle") for g in root.findall(".//*[@data-node]")}
    return root, {int(n): (float(c.get("cx")), float(c.get("cy"))) for n, c in circles.items()}


@pytest.mark.parametrize("number", range(1, 5))
def test_the_picture_tells_the_truth_about_each_move(number):
    start = search.puzzle(number, "micro")
    graph = search.graph(start)
    network, positions = graph.to_networkx(), list(graph.positions)
    root, centres = drawn(graph)
    assert len(centres) == len(positions)
    assert min(dist(*pair) for pair in combinations(centres.values(), 2)) > 28

    colours = {}
    for edge in root.findall(".//*[@data-from]"):
        tip = tuple(map(float, edge[1].get("d").split("L")[1].split()))
        end = min(centres, key=lambda node: dist(centres[node], tip))
        colours[positions[int(edge.get("data-from"))], positions[end]] = edge[1].get("stroke")
    assert colours.keys() == set(network.edges)
    for (a, b), colour in colours.items():
        assert (colour == RED) == (a not in graph.lost and b in graph.lost)
        assert (colour == BLUE) == networkx.has_path(network, b, a)

    is_lost = [positions[n] in graph.lost for n in sorted(centres, key=lambda n: centres[n][1])]
    assert is_lost == sorted(is_lost)  # the lost region lies below the rest
    words = [text.text for text in root.findall("{*}text")]
    assert search.check(start, [word for word in words if re.fullmatch(r"draw|\w+>\w", word)])


def test_a_large_graph_is_summarised_by_distance():
    graph = search.graph(replace(START, rules=Rules(take_back=False, build="any suit")))
    root, centres = drawn(graph)
    distances = list(map(graph.distance, graph.positions))
    counts = {n: int(root.find(f".//*[@data-node='{n}']/{{*}}text").text) for n in centres}
    assert len(distances) > 60
    assert {distances[n]: count for n, count in counts.items()} == {
        distance: distances.count(distance) for distance in distances
    }
