"""Every position of a small game, and the moves between them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Set
from typing import Any

from ..engine import Move, Position
from ..engine.limits import checked_count
from ..engine.position import position_of
from ..engine.rules import RulesLike
from ..engine.words import counted
from .pictures.graph import GraphPicture
from .reductions import first_empty_column, no_king_hops


def graph(position: object, rules: RulesLike = None, *, max_nodes: int = 20_000) -> Graph:
    """Find every position that can be reached, and how far each is from a win.

    Every card is known, face down or not. Positions that differ only in the order of the columns
    count as one. A whole deal has far too many: start from a "micro" `puzzle`, or from
    the last few moves of a game.

    Args:
        position: A `Position`, a `Game`, a board or a deal number.
        rules: The rules for a deal number. Anything else has its own.
        max_nodes: The most positions that the graph may have.

    Returns:
        A `Graph`, which draws itself in a notebook.

    Raises:
        ValueError: More than `max_nodes` positions can be reached.

    Example:
        >>> search.graph(search.puzzle(1, "micro"))
        <Graph of 23 positions, 4 of them lost. The shortest win takes 9 moves.>
    """
    start, most = position_of(position, rules), checked_count("max_nodes", max_nodes)
    if found := graph_within(start, most):
        return found
    raise ValueError(
        f"this game is too large for a graph of {counted(most, 'position')}: raise max_nodes, or "
        'start from an endgame, such as search.puzzle(1, "micro")'
    )


def graph_within(start: Position, most: int) -> Graph | None:
    """Breadth-first search with no goal. None as soon as there are over `most` positions."""
    positions, numbers = [start], {_key(start): 0}
    moves: list[dict[int, Move]] = []
    for position in positions:
        moves.append({})
        # The moves that these two drop only put the columns in another order.
        for move in no_king_hops(position, first_empty_column(position, [*position.legal_moves])):
            child = position.after(move)
            number = numbers.setdefault(_key(child), len(positions))
            moves[-1].setdefault(number, move)
            if number == len(positions):
                positions.append(child)
        if len(positions) > most:
            return None
    return Graph(positions, moves)


def _key(position: Position) -> Hashable:
    """What positions share if they differ only in the order of their columns."""
    columns = frozenset(position.columns)
    return position.stock, position.waste, columns, position.pass_number, position.rules


class Positions(Set[Position]):
    """A set of positions, in which the order of the columns does not matter."""

    def __init__(self, positions: Iterable[Position]) -> None:
        self._by_key = {_key(position): position for position in positions}

    def __contains__(self, position: object) -> bool:
        return isinstance(position, Position) and _key(position) in self._by_key

    def __iter__(self) -> Iterator[Position]:
        return iter(self._by_key.values())

    def __len__(self) -> int:
        return len(self._by_key)

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'position')}>"


class Graph:
    """A whole game at once, as `graph` makes it.

    In a notebook it draws the start, the win, the shortest line, the lost positions, the moves
    that lose the game, and which moves can be undone by later moves. Choose a node to see its
    cards; that needs no kernel. Over 60 positions are summarised, with one node for each distance
    from a win. `pictures.save` writes the picture as SVG, PNG or HTML.

    Attributes:
        positions: The set of all positions that can be reached. A loop over it begins with the
            start, and follows the numbers in the picture. `in` ignores the order of the columns.
        lost: The set of those from which no line wins.

    Example:
        >>> start = search.puzzle(1, "micro")
        >>> graph = search.graph(start)
        >>> len(graph.positions), len(graph.lost), start in graph.lost
        (23, 4, False)
    """

    def __init__(self, positions: list[Position], moves: list[dict[int, Move]]) -> None:
        """`moves[a][b]` is the move from `positions[a]` to `positions[b]`."""
        self._positions, self._moves = positions, moves
        self._distances = _distances(positions, moves)
        self._distance_by_key = dict(zip(map(_key, positions), self._distances, strict=True))
        self.positions = Positions(positions)
        self.lost = Positions(p for n, p in enumerate(positions) if self._distances[n] is None)

    def distance(self, position: object) -> int | None:
        """The fewest moves that win from a position, or None if it is lost.

        Raises:
            ValueError: The position is not in the graph.

        Example:
            >>> start = search.puzzle(1, "micro")
            >>> search.graph(start).distance(start)
            9
        """
        if (key := _key(position_of(position))) not in self._distance_by_key:
            raise ValueError("that position cannot be reached from the start of this graph")
        return self._distance_by_key[key]

    def to_networkx(self) -> Any:
        """The graph as a `networkx.DiGraph`. It needs `pip install networkx`.

        Each node is a `Position`, with its `distance`, and each edge has its `move`. A move that
        only puts the columns in another order is no edge.

        Example:
            >>> network = search.graph(search.puzzle(1, "micro")).to_networkx()
            >>> network.number_of_nodes(), network.number_of_edges()
            (23, 46)
        """
        import networkx

        network = networkx.DiGraph()
        for number, position in enumerate(self._positions):
            network.add_node(position, distance=self._distances[number])
            for child, move in self._moves[number].items():
                network.add_edge(position, self._positions[child], move=move)
        return network

    def __repr__(self) -> str:
        return f"<Graph of {self._summary()}>"

    def _summary(self) -> str:
        lost = f"{len(self.lost):,}" if self.lost else "none"
        counts = f"{counted(len(self.positions), 'position')}, {lost} of them lost."
        if (distance := self._distances[0]) is None:
            return f"{counts} No line wins."
        return f"{counts} The shortest win takes {counted(distance, 'move')}."

    def _repr_svg_(self) -> str:
        return GraphPicture(self._positions, self._moves, self._distances, self._summary()).svg()

    def _repr_html_(self) -> str:
        return GraphPicture(self._positions, self._moves, self._distances, self._summary()).html()


def _distances(positions: list[Position], moves: list[dict[int, Move]]) -> list[int | None]:
    """Breadth-first search again, backwards from the win. What it never reaches is lost."""
    parents: list[list[int]] = [[] for _ in positions]
    for number, children in enumerate(moves):
        for child in children:
            parents[child].append(number)
    distances = {number: 0 for number, position in enumerate(positions) if position.is_won}
    frontier = list(distances)
    for number in frontier:
        for parent in parents[number]:
            if parent not in distances:
                distances[parent] = distances[number] + 1
                frontier.append(parent)
    return [distances.get(number) for number in range(len(positions))]
