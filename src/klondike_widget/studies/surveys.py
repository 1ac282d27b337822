"""Solving many deals, to learn what share of them can be won."""

from __future__ import annotations

from collections import Counter
from contextlib import closing, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..engine import Rules
from ..engine.errors import quoted
from ..engine.rules import RulesLike
from ..formats.files import PathLike
from ..solver.budget import DEFAULT_MEMORY
from ..solver.solution import Verdict
from .batches import run_batches
from .checkpoint import Checkpoint
from .deals import Deal, Deals, deals_and_rules
from .progress import ProgressBar
from .report import Report, sample_in_words
from .survey_rows import AnyRow, RowMaker
from .win_rate import WinRate

if TYPE_CHECKING:
    from concurrent.futures import Executor


@dataclass(frozen=True, repr=False)
class Survey(Report[AnyRow]):
    """What `survey` returns. In a notebook it is a chart, and `pandas.DataFrame(it)` is a table.

    Attributes:
        rules: The rules of all its deals.
        rows: A row for each deal, in the order asked, with `deal`, `verdict`, `move_count`,
            `nodes` and `seconds`, and the deal's `difficulty` if that was asked for.
        interrupted: Whether it was cut short. The missing deals then tend to be the hard ones.

    Example:
        >>> result = survey(range(66, 70), Rules(draw_count=3))
        >>> result.winnable, result.rows[0].verdict
        ([69], Verdict.UNWINNABLE)
    """

    rules: Rules
    rows: tuple[AnyRow, ...]
    interrupted: bool = False

    @property
    def win_rate(self) -> WinRate:
        """The share of deals that can be won, with its 95% interval."""
        counts = Counter(row.verdict for row in self.rows)
        won, lost = counts[Verdict.WINNABLE], counts[Verdict.UNWINNABLE]
        return WinRate(won, lost, counts[Verdict.UNKNOWN], self.interrupted)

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
        return [row.deal for row in self.rows if row.verdict == verdict]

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
    rules: RulesLike = None,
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
    """How often can it be won? Solve many deals, on all cores.

    Args:
        deals: Deal numbers or positions, as a range, a list or a generator, which may be endless.
        rules: `Rules`, or the number of cards to draw. By default, those of the first deal.
        seconds: The time for each deal, as in `solve`.
        max_nodes: How many positions may be searched for each deal.
        max_memory: How many bytes each worker may take.
        difficulty: Add each deal's level of `difficulty` to its row.
        checkpoint: A CSV file that gets the rows as they come. The same call goes on from it,
            and tries an unknown deal again if the budget now allows more. A file with other
            rules or columns is refused, and left as it is.
        executor: Any `concurrent.futures.Executor`, to use in place of this machine's cores.
            It is left open.
        progress: Show a progress bar.
        keep_partial: On an interrupt, return the deals that are done. If false, raise it.

    Returns:
        A `Survey`, with a row for each deal and the `win_rate`.

    Example:
        >>> print(survey(range(1, 11), Rules(draw_count=3)).win_rate)
        80.0% (95% interval 49.0% to 94.4%)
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
