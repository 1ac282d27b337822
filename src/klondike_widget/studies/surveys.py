"""Solving many deals, to learn what share of them can be won."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ..engine import Position, Rules
from ..engine.deals import DealLike
from ..engine.rules import checked_rules
from ..solver.budget import DEFAULT_MEMORY, Budget
from ..solver.solution import Verdict
from ..solver.solving import prepare, solve
from .batches import run_batches
from .progress import ProgressBar
from .report import Report, sample_in_words
from .win_rate import WinRate

if TYPE_CHECKING:
    from concurrent.futures import Executor


class SurveyRow(NamedTuple):
    """One deal of a survey, in plain values that pandas, CSV and JSON all take."""

    deal: int
    verdict: str
    """A `Verdict` as text: "winnable", "unwinnable" or "unknown"."""
    move_count: int | None
    """The length of the winning line that was found, which need not be the shortest."""
    nodes: int
    seconds: float


Row = SurveyRow  # as released pickles name it


@dataclass(frozen=True, repr=False)
class Survey(Report[SurveyRow]):
    """A row for each deal solved, in the order asked. `pandas.DataFrame(survey)` is a table."""

    rules: Rules
    rows: tuple[SurveyRow, ...]
    interrupted: bool = False

    @property
    def win_rate(self) -> WinRate:
        """The share of deals that can be won, with its 95% interval."""
        counts = Counter(row.verdict for row in self.rows)
        won, lost, unknown = counts["winnable"], counts["unwinnable"], counts["unknown"]
        return WinRate(won, lost, unknown, self.interrupted)

    @property
    def winnable(self) -> list[int]:
        """The deals that can be won."""
        return self._deals(Verdict.WINNABLE)

    @property
    def unwinnable(self) -> list[int]:
        """The deals proved lost."""
        return self._deals(Verdict.UNWINNABLE)

    @property
    def unknown(self) -> list[int]:
        """The deals that the budget left undecided. Survey them again with a larger one."""
        return self._deals(Verdict.UNKNOWN)

    def _deals(self, verdict: Verdict) -> list[int]:
        return [row.deal for row in self.rows if row.verdict == verdict.value]

    def __str__(self) -> str:
        rate = self.win_rate
        return (
            f"{self._subject()}\n"
            f"Winnable, seeing the face-down cards: {rate}\n"
            f"{rate.won:,} winnable, {rate.lost:,} unwinnable, {rate.unknown:,} unknown"
        )

    def __repr__(self) -> str:
        return f"<Survey of {self._subject()}: {self.win_rate}>"

    def _repr_svg_(self) -> str:
        title = f"Winnable, seeing all cards: {self._subject()}"
        return self.win_rate._picture(title, "winnable", "unwinnable")

    def _subject(self) -> str:
        return sample_in_words(len(self), self.rules, self.interrupted)


def survey(
    deals: Iterable[DealLike],
    rules: Rules | None = None,
    *,
    seconds: float | None = None,
    max_nodes: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    executor: Executor | None = None,
    progress: bool = True,
    keep_partial: bool = True,
) -> Survey:
    """Solve numbered deals, such as `range(1, 1001)`, on all cores or on the `executor` given.

    `seconds`, `max_nodes` and `max_memory` are the budget of each deal, as in `solve`.
    An interrupt returns the deals that are done, or is raised if `keep_partial` is false.
    """
    rules = checked_rules(rules)
    Budget(seconds, max_nodes, max_memory, None)  # refuses a bad budget before any work starts
    bar = ProgressBar("Solving", show=progress, keep_partial=keep_partial)
    bar.wait_for_the_solver([rules])
    row = partial(solved, rules=rules, seconds=seconds, max_nodes=max_nodes, max_memory=max_memory)
    rows = run_batches(row, deals, bar, executor)
    return Survey(rules, tuple(rows), bar.interrupted)


def solved(
    deal: int, *, rules: Rules, seconds: float | None, max_nodes: int | None, max_memory: int
) -> SurveyRow:
    """One deal's row."""
    prepare(rules)  # in a new worker, loading the compiled code must not use up a deal's seconds
    began = time.perf_counter()
    start = Position.deal(deal, rules)
    solution = solve(start, seconds=seconds, max_nodes=max_nodes, max_memory=max_memory)
    move_count = len(solution.moves) if solution.verdict is Verdict.WINNABLE else None
    took = time.perf_counter() - began
    return SurveyRow(deal, solution.verdict.value, move_count, solution.nodes, took)
