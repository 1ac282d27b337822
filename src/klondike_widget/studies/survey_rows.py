"""One deal of a survey: how it is solved, and its row."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ..engine import Rules
from ..engine.position import position_of
from ..solver.budget import Budget, seconds_allowed
from ..solver.solution import Verdict
from ..solver.solving import prepare, solve
from .deals import Deal
from .difficulty import difficulty

_NEARLY_ALL = 0.9  # a search may stop a little short of its limit


class SurveyRow(NamedTuple):
    """One deal of a survey. For a numbered deal, pandas, CSV and JSON all take its values."""

    deal: Deal
    """The deal's number, or the position that was given."""
    verdict: Verdict
    """The solver's `Verdict`, which equals its text, such as `"winnable"`."""
    move_count: int | None
    """The length of the winning line that was found, which need not be the shortest."""
    nodes: int
    """How many positions the solver searched."""
    seconds: float
    """How long that took."""


class RatedRow(NamedTuple):
    """A `SurveyRow` with one more column: the level that `difficulty` gives the deal."""

    deal: Deal
    verdict: Verdict
    move_count: int | None
    nodes: int
    seconds: float
    difficulty: str


AnyRow: TypeAlias = SurveyRow | RatedRow


@dataclass(frozen=True)
class RowMaker:
    """Solves a deal under these rules and within this budget."""

    rules: Rules
    seconds: float | None
    max_nodes: int | None
    max_memory: int
    is_rated: bool = False

    def __post_init__(self) -> None:
        Budget(self.seconds, self.max_nodes, self.max_memory, None)  # refuses a bad budget

    def __call__(self, deal: Deal) -> AnyRow:
        prepare(self.rules)  # in a new worker, loading compiled code must not use a deal's seconds
        began = time.perf_counter()
        start = position_of(deal, self.rules)
        solution = solve(
            start, seconds=self.seconds, max_nodes=self.max_nodes, max_memory=self.max_memory
        )
        move_count = len(solution.moves) if solution.verdict is Verdict.WINNABLE else None
        took = round(time.perf_counter() - began, 6)
        row = SurveyRow(deal, solution.verdict, move_count, solution.nodes, took)
        return RatedRow(*row, difficulty(start).level) if self.is_rated else row

    def could_improve(self, row: AnyRow) -> bool:
        """Whether a row was left unknown by a search that this budget would have let go on."""
        nodes = math.inf if self.max_nodes is None else self.max_nodes
        seconds = seconds_allowed(self.seconds, self.max_nodes)
        has_more = row.nodes < _NEARLY_ALL * nodes and row.seconds < _NEARLY_ALL * seconds
        return row.verdict == Verdict.UNKNOWN and has_more
