"""What came of a search, and of several side by side."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal

from ..engine import IllegalMoveError, Move, Position
from ..engine.errors import quoted
from ..engine.words import counted
from ..pictures.table import aligned
from .pictures.charts import runs_picture
from .trace import Trace

if TYPE_CHECKING:
    from .explorer import Explorer

_UNSEEN = (
    "The counts miss most of this search: find each child with problem.result(state, move), "
    "not state.after(move)."
)


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """One run of a search. In a notebook it draws its nodes, frontier and depth over time.

    `bool(result)` raises, so that a spent budget cannot read as a loss: use `is_solved`.

    Attributes:
        name: The algorithm's name.
        outcome: "solved", "no solution" or "out of nodes". From the library's own algorithms and
            reductions, "no solution" proves that the position is lost. A line that is illegal or
            does not win is a "wrong answer". A `Problem.report` that saw no win says "stopped".
        moves: The winning line, which is empty unless the outcome is "solved".
        start: The position that the search began from.
        fault: Why the answer is wrong, if it is.

    Example:
        >>> result = search.a_star(search.puzzle(7))
        >>> result.outcome, len(result.moves), result.nodes
        ('solved', 7, 151)
    """

    name: str
    outcome: Literal["solved", "no solution", "out of nodes", "stopped", "wrong answer"]
    moves: tuple[Move, ...]
    start: Position
    _trace: Trace = field(repr=False)
    fault: str | None = None
    _wrong_line: tuple[Move, ...] = ()

    @property
    def is_solved(self) -> bool:
        """Whether the search found a line."""
        return self.outcome == "solved"

    @property
    def nodes(self) -> int:
        """The nodes generated, the root and repeats included. `max_nodes` counts these."""
        return len(self._trace.parents)

    @property
    def expansions(self) -> int:
        """How many times a node was expanded."""
        return len(self._trace.expanded)

    @property
    def max_frontier(self) -> int:
        """The most distinct positions that were waiting to be expanded at one time."""
        return max(self._trace.frontier_sizes, default=0)

    @property
    def max_depth(self) -> int:
        """The depth of the deepest node."""
        return max(self._trace.depths, default=0)

    @property
    def progress(self) -> dict[str, list[int]]:
        """The "nodes", "frontier" and "depth" at each expansion, ready for a DataFrame."""
        trace = self._trace
        return {
            "nodes": trace.node_counts.tolist(),
            "frontier": trace.frontier_sizes.tolist(),
            "depth": [trace.depths[node] for node in trace.expanded],
        }

    def explore(self) -> Explorer:
        """An `Explorer`, which steps through the expansions with the tree, cards and frontier."""
        from .explorer import Explorer  # only now, since ipywidgets is slow to import

        return Explorer(self)

    def __bool__(self) -> bool:
        raise TypeError("a search may end without an answer: test result.is_solved or .outcome")

    def __repr__(self) -> str:
        remarks = " ".join(filter(None, [self.fault, self._note()]))
        why = f". {remarks}" if remarks else ""
        return f"<{self.name}: {self._summary()}, {counted(self.nodes, 'node')}{why}>"

    def _repr_svg_(self) -> str:
        return runs_picture([self])

    def _note(self) -> str:
        """Why the counts are wrong, if the search went on from positions that it made itself."""
        went_on = self.moves or any(root != self.start for root in self._trace.landmarks.values())
        return _UNSEEN if went_on and not self.max_depth else ""

    def _summary(self) -> str:
        return f"solved in {counted(len(self.moves), 'move')}" if self.is_solved else self.outcome

    def _cells(self) -> dict[str, str]:
        """This run's row in a table."""
        return {
            "outcome": self._summary(),
            "nodes": f"{self.nodes:,}",
            "expansions": f"{self.expansions:,}",
            "max frontier": f"{self.max_frontier:,}",
            "max depth": f"{self.max_depth:,}",
        }


@dataclass(frozen=True, repr=False)
class Comparison:
    """A table of runs. In a notebook it has their charts too."""

    results: tuple[Result, ...]

    def __repr__(self) -> str:
        rows = [["", *self.results[0]._cells()]]
        rows += [[result.name, *result._cells().values()] for result in self.results]
        notes = [f"{result.name}: {note}" for result in self.results if (note := result._note())]
        return "\n".join([*aligned(rows, to_right=True), *notes])

    def _repr_svg_(self) -> str:
        return runs_picture(self.results)


def compare(*results: Result, **named: Result) -> Comparison:
    """Set runs side by side, as a table. In a notebook it has their charts too.

    Args:
        *results: Runs to show under their algorithms' names.
        **named: Runs to show under their keywords.

    Example:
        >>> start = search.puzzle(7)
        >>> search.compare(search.a_star(start), blind=search.a_star(start, lambda node: 0))
                          outcome  nodes  expansions  max frontier  max depth
        a_star  solved in 7 moves    151          25            90          7
        blind   solved in 7 moves  4,712         863           594          8
    """
    if not results and not named:
        raise ValueError("compare needs at least one result")
    for result in (*results, *named.values()):
        if not isinstance(result, Result):
            raise TypeError(
                "compare takes results, such as a_star(problem) or problem.report(), "
                f"one to an argument, not {quoted(result)}"
            )
    return Comparison((*results, *(replace(result, name=name) for name, result in named.items())))


def judged(
    start: Position, line: tuple[Move, ...], trace: Trace, is_goal: Callable[[Position], bool]
) -> Result:
    """The result of a run that offers a line. It is played, and not taken on trust."""
    try:
        if is_goal(played(start, line)):
            return Result("", "solved", line, start, trace)
        fault = "The line is legal but does not win."
    except IllegalMoveError as error:
        fault = str(error)
    return Result("", "wrong answer", (), start, trace, fault, line)


def played(position: Position, line: tuple[Move, ...]) -> Position:
    """Where a line leads. An `IllegalMoveError` says which of its moves is refused."""
    for number, move in enumerate(line, start=1):
        try:
            position = position.after(move)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"Move {number} ({move}) is illegal: {error}.") from None
    return position
