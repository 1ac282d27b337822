"""A share of deals won, the difference between two, and how far each can be trusted."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil, floor, nan, sqrt
from typing import TYPE_CHECKING, NamedTuple

from ..engine.limits import checked_count
from .report import marked

if TYPE_CHECKING:
    from ..pictures.rates import Bar

IS_WON = {"winnable": True, "unwinnable": False, "unknown": None}
"""Each verdict as `Difference` takes it."""
_Z = 1.9599639845400536  # 95% of a normal curve lies within this many deviations


@dataclass(frozen=True, repr=False)
class WinRate:
    """How many deals were won, and what that says of deals in general.

    It speaks for deals in general only if they were not picked by their outcome.

    Attributes:
        won: How many deals were won.
        lost: How many were lost.
        unknown: How many were left undecided.
        interrupted: Whether the study was cut short. Its text and chart then say so.

    Example:
        >>> print(WinRate(won=82, lost=18))
        82.0% (95% interval 73.3% to 88.3%)
    """

    won: int
    lost: int
    unknown: int = 0
    interrupted: bool = field(default=False, compare=False)

    def __post_init__(self) -> None:
        for name in "won", "lost", "unknown":
            vars(self)[name] = checked_count(name, getattr(self, name), least=0)

    @property
    def total(self) -> int:
        """The number of deals."""
        return self.won + self.lost + self.unknown

    @property
    def rate(self) -> float:
        """The share of all the deals that is known to be won. NaN if there are no deals."""
        return self.won / self.total if self.total else nan

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% interval for the true rate (Wilson's), whichever way the unknown deals fall.

        The low end counts them all as lost and the high end as won, because the deals that are
        hard to decide are not a fair sample. More deals narrow the part that is due to chance.
        Only a larger budget narrows the rest.
        """
        return _wilson_floor(self.won, self.total), 1 - _wilson_floor(self.lost, self.total)

    def __float__(self) -> float:
        return self.rate

    def __format__(self, spec: str) -> str:
        if not spec:
            return str(self)
        return f"{self.rate:{spec}} (cut short)" if self.interrupted else format(self.rate, spec)

    def __str__(self) -> str:
        interval = f" (95% interval {self._interval_in_words()})" if self.total else ""
        return self._qualified(self._share_in_words() + interval)

    def __repr__(self) -> str:
        counts = f"won={self.won}, lost={self.lost}, unknown={self.unknown}"
        return f"WinRate({counts}, interrupted=True)" if self.interrupted else f"WinRate({counts})"

    def _repr_svg_(self) -> str:
        return self._picture(marked("Win rate", self.interrupted))

    def _picture(self, title: str, won: str = "won", lost: str = "lost") -> str:
        from ..pictures.rates import rate_picture

        return rate_picture(self._bar(str(self)), title=title, won=won, lost=lost)

    def _bar(self, words: str) -> Bar:
        from ..pictures.rates import Bar

        return Bar((self.won, self.unknown, self.lost), self.interval, words)

    def _qualified(self, words: str) -> str:
        return f"{words}, cut short" if self.interrupted else words

    def _share_in_words(self) -> str:
        if not self.total:
            return "no deals"
        most = f" to {(self.won + self.unknown) / self.total:.1%}" if self.unknown else ""
        return f"{self.rate:.1%}{most}"

    def _interval_in_words(self) -> str:
        return "{:.1%} to {:.1%}".format(*_rounded_outwards(self.interval))


class Difference(NamedTuple):
    """How much higher one win rate is than another, measured on the same deals.

    `ends` are the least and the most that it can be on those deals, as the unknown ones fall.
    `interval` is a 95% interval for deals in general, whichever way they fall.
    """

    ends: tuple[float, float]
    interval: tuple[float, float]

    @staticmethod
    def between(pairs: Sequence[tuple[bool | None, bool | None]]) -> Difference | None:
        """From whether each deal was won by the one and by the other, with None for unknown.

        Only deals that the two sides end differently add to the doubt, so the interval is usually
        narrower than the two rates' own intervals suggest.
        """
        if not pairs:
            return None
        least, low = _paired_floor([(one is True, other is not False) for one, other in pairs])
        most, high = _paired_floor([(other is True, one is not False) for one, other in pairs])
        return Difference((least, 0 - most), (low, 0 - high))

    def in_words(self) -> tuple[str, str]:
        """The difference and its interval, in percentage points."""
        ends = dict.fromkeys(f"{100 * end:+.1f}" for end in self.ends)
        interval = (f"{100 * end:+.1f}" for end in _rounded_outwards(self.interval))
        return " to ".join(ends), " to ".join(interval)


def _rounded_outwards(interval: tuple[float, float]) -> tuple[float, float]:
    """So that text never claims more than the interval does."""
    return floor(interval[0] * 1000) / 1000, ceil(interval[1] * 1000) / 1000


def _paired_floor(pairs: Sequence[tuple[bool, bool]]) -> tuple[float, float]:
    """The difference of the two rates, and the low end of its interval.

    It is Wald's interval after adding one deal that each side alone wins (Bonett and Price's
    adjustment), which keeps it sound when the sides seldom differ.
    """
    gained, lost, total = pairs.count((True, False)), pairs.count((False, True)), len(pairs)
    up, down = (gained + 1) / (total + 2), (lost + 1) / (total + 2)
    spread = _Z * sqrt((up + down - (up - down) ** 2) / (total + 2))
    return (gained - lost) / total, max(-1.0, up - down - spread)


def _wilson_floor(count: int, total: int) -> float:
    """The low end of Wilson's score interval, which stays sound for few deals and rare wins."""
    if count == 0:
        return 0.0
    spread = _Z * sqrt(count * (total - count) / total + _Z**2 / 4)
    return (count + _Z**2 / 2 - spread) / (total + _Z**2)
