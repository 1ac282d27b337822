"""Win rates on the same deals, side by side: of sets of rules here, and of players elsewhere."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ..engine import Rules
from ..engine.errors import quoted, whole_number
from ..engine.rules import checked_rules
from ..formats.own.rules import rules_in_words
from ..pictures.table import aligned
from ..solver.budget import DEFAULT_MEMORY
from .batches import run_batches
from .deals import Deal, Deals, checked_deals
from .progress import ProgressBar
from .report import Report, sample_in_words
from .survey_rows import AnyRow, RowMaker
from .surveys import Survey
from .win_rate import IS_WON, Difference, WinRate

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Side(NamedTuple):
    """One of the things compared. Its `difference` is from the first, if they share a deal."""

    name: str
    win_rate: WinRate
    difference: Difference | None

    def figures(self, difference: float) -> tuple[float, float, float, float, float, float]:
        """The end of its row: the rate and its interval, the difference and its interval."""
        interval = self.difference.interval if self.difference else (difference, difference)
        return self.win_rate.rate, *self.win_rate.interval, difference, *interval


def sides_table(sides: Sequence[Side], won: str) -> list[str]:
    """The lines of a table of the sides."""
    rows = [["", won, "95% interval", "difference, in points", "its interval"]]
    for name, rate, difference in sides:
        words = difference.in_words() if difference else ("", "")
        rows.append([name, _share(rate), rate._interval_in_words(), *words])
    return aligned(rows)


def sides_picture(
    sides: Sequence[Side], title: str, won: str, lost: str, notes: Sequence[str] = ()
) -> str:
    """A chart of the sides, as SVG text."""
    from ..pictures.rates import Entry, Span, comparison_picture

    entries = []
    for name, rate, difference in sides:
        span = Span(*difference, difference.in_words()[0]) if difference else None
        entries.append(Entry(name, rate._bar(_share(rate)), span))
    return comparison_picture(entries, title=title, won=won, lost=lost, notes=notes)


def _share(rate: WinRate) -> str:
    return rate._qualified(rate._share_in_words())


class RulesRow(NamedTuple):
    """One set of rules, in plain values. Rates and differences are shares, from 0 to 1."""

    name: str
    winnable: int
    unwinnable: int
    unknown: int
    rate: float
    """The share known to be winnable. `low` to `high` is its 95% interval."""
    low: float
    high: float
    difference: float
    """This rate less the first row's. Its 95% interval allows for the unknown deals of both."""
    difference_low: float
    difference_high: float


@dataclass(frozen=True, repr=False)
class RulesComparison(Report[RulesRow]):
    """What `compare_rules` returns. It is a chart, and `pandas.DataFrame(it)` is a table.

    Attributes:
        rows: A row for each set of rules. It has the `name`, the counts `winnable`, `unwinnable`
            and `unknown`, and the win `rate` with its 95% interval from `low` to `high`.
            `difference` is that rate less the first row's, with its interval from
            `difference_low` to `difference_high`.
        surveys: Each set's own `Survey`, by name.
        interrupted: Whether it was cut short.

    Example:
        >>> result = compare_rules([1, 3], range(66, 70))
        >>> result.surveys["Draw 3"].winnable
        [69]
    """

    surveys: dict[str, Survey]
    interrupted: bool = False

    def __post_init__(self) -> None:
        rows, sides = [], self._sides()
        for side in sides:
            rate = side.win_rate
            figures = side.figures(rate.rate - sides[0].win_rate.rate)
            rows.append(RulesRow(side.name, rate.won, rate.lost, rate.unknown, *figures))
        vars(self)["rows"] = tuple(rows)

    def __str__(self) -> str:
        lines = [self._title(), *sides_table(self._sides(), "winnable")]
        if any(row.unknown for row in self.rows):
            lines.append("A rate is a range where deals are undecided. Raise max_nodes or seconds.")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Comparison of {len(self)} sets of rules on {self._subject()}>"

    def _repr_svg_(self) -> str:
        return sides_picture(self._sides(), self._title(), "winnable", "unwinnable")

    def _sides(self) -> list[Side]:
        first = next(iter(self.surveys.values()))
        sides: list[Side] = []
        for name, survey in self.surveys.items():
            both = zip(survey, first, strict=True)
            pairs = [(IS_WON[row.verdict], IS_WON[other.verdict]) for row, other in both]
            difference = Difference.between(pairs) if sides else None
            sides.append(Side(name, survey.win_rate, difference))
        return sides

    def _title(self) -> str:
        return f"Winnable, seeing all cards: the same {self._subject()}"

    def _subject(self) -> str:
        return sample_in_words(len(next(iter(self.surveys.values()))), None, self.interrupted)


def compare_rules(
    rules: Mapping[str, Rules | int] | Iterable[Rules | int],
    deals: Deals,
    *,
    seconds: float | None = None,
    max_nodes: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    executor: Executor | None = None,
    progress: bool = True,
    keep_partial: bool = True,
) -> RulesComparison:
    """Survey the same deals under several sets of rules, and measure each against the first.

    Comparing deal by deal gives a narrower interval than two separate surveys would. The other
    arguments are as in `survey`.

    Args:
        rules: A list of `Rules`, or a dict of them by name.
        deals: Deal numbers or positions. A position's own rules give way to each set.

    Returns:
        A `RulesComparison`. After an interrupt, it has the deals solved under every set.

    Example:
        >>> rules = {"usual": Rules(3), "no take-backs": Rules(3, take_back=False)}
        >>> [row.name for row in compare_rules(rules, range(1, 4))]
        ['usual', 'no take-backs']
    """
    named = _named(rules)
    makers = [RowMaker(each, seconds, max_nodes, max_memory) for each in named.values()]
    bar = ProgressBar("Solving", show=progress, keep_partial=keep_partial)
    bar.wait_for_the_solver(named.values())
    done = run_batches(partial(_rows_of, makers), checked_deals(deals), bar, executor)
    surveys = {
        name: Survey(named[name], tuple(rows[index] for rows in done), bar.interrupted)
        for index, name in enumerate(named)
    }
    return RulesComparison(surveys, bar.interrupted)


def _rows_of(makers: Sequence[RowMaker], deal: Deal) -> list[AnyRow]:
    if isinstance(deal, int):
        return [maker(deal) for maker in makers]
    return [maker(replace(deal, rules=maker.rules)) for maker in makers]


def _named(rules: Mapping[str, Rules | int] | Iterable[Rules | int]) -> dict[str, Rules]:
    expected = 'compare_rules needs rules like [Rules(1), Rules(3)] or {"name": Rules(3), ...}'
    if isinstance(rules, str | range) or not isinstance(rules, Iterable):  # a range is of deals
        raise TypeError(f"{expected}, not {quoted(rules)}")
    named: dict[str, Rules] = {}
    for key, given in rules.items() if isinstance(rules, Mapping) else enumerate(rules):
        if not isinstance(given, Rules) and whole_number(given) is None:
            raise TypeError(f"{expected}, and {quoted(given)} is not a Rules")
        each = checked_rules(given)
        name = str(key) if isinstance(rules, Mapping) else rules_in_words(each)
        named[unused_name(name, named)] = each  # two rules of one's own read alike
    if not named:
        raise ValueError(f"{expected}, and got none")
    return named


def unused_name(name: str, used: Mapping[str, object]) -> str:
    """The name, with a number after it if it is taken."""
    names = (name, *(f"{name} ({number})" for number in range(2, len(used) + 2)))
    return next(each for each in names if each not in used)
