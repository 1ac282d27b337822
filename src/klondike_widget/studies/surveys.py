"""Solving many deals, to learn what share of them can be won."""

from __future__ import annotations

from collections import Counter
from contextlib import closing, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..engine import Rules
from ..engine.errors import quoted
from ..formats.files import PathLike
from ..solver.budget import DEFAULT_MEMORY
from ..solver.solution import Verdict
from .batches import run_batches
from .checkpoint import Checkpoint
from .deals import Deal, Deals, deals_and_rules
from .progress import ProgressBar
from .report import Report, sample_in_words
from .survey_rows import AnyRow, RowMaker, SurveyRow
from .win_rate import WinRate

if TYPE_CHECKING:
    from concurrent.futures import Executor


Row = SurveyRow  # as released pickles name it


@dataclass(frozen=True, repr=False)
class Survey(Report[AnyRow]):
    """A row for each deal solved, in the order asked. `pandas.DataFrame(survey)` is a table."""

    rules: Rules
    rows: tuple[AnyRow, ...]
    interrupted: bool = False

    @property
    def win_rate(self) -> WinRate:
        """The share of deals that can be won, with its 95% interval."""
        counts = Counter(row.verdict for row in self.rows)
        won, lost, unknown = counts["winnable"], counts["unwinnable"], counts["unknown"]
        return WinRate(won, lost, unknown, self.interrupted)

    @property
    def winnable(self) -> list[Deal]:
        """The deals that can be won."""
        return self._deals(Verdict.WINNABLE)

    @property
    def unwinnable(self) -> list[Deal]:
        """The deals proved lost."""
        return self._deals(Verdict.UNWINNABLE)

    @property
    def unknown(self) -> list[Deal]:
        """The deals that the budget left undecided. Survey them again with a larger one."""
        return self._deals(Verdict.UNKNOWN)

    def _deals(self, verdict: Verdict) -> list[Deal]:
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
    deals: Deals,
    rules: Rules | None = None,
    *,
    seconds: float | None = None,
    max_nodes: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    difficulty: bool = False,
    checkpoint: PathLike | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    keep_partial: bool = True,
) -> Survey:
    """Solve deals, such as `range(1, 1001)` or a list of positions, on all cores or on `executor`.

    `seconds`, `max_nodes` and `max_memory` are the budget of each deal, as in `solve`.
    `difficulty` adds each deal's level to its row. `checkpoint` names a CSV file that gets the
    rows as they come, and from which the same call goes on.

    An interrupt returns the deals that are done, or is raised if `keep_partial` is false.
    """
    checked, rules = deals_and_rules(deals, rules)
    if not isinstance(difficulty, bool):
        raise TypeError(f"difficulty must be True or False, not {quoted(difficulty)}")
    maker = RowMaker(rules, seconds, max_nodes, max_memory, is_rated=difficulty)
    bar = ProgressBar("Solving", show=progress, keep_partial=keep_partial)
    with nullcontext() if checkpoint is None else closing(Checkpoint(checkpoint, maker)) as store:
        bar.wait_for_the_solver([rules])
        rows = run_batches(maker, checked, bar, executor, store)
    return Survey(rules, tuple(rows), bar.interrupted)
