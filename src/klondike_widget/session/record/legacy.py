"""What formats 1 to 3 knew of games that they no longer listed: totals, bests and the days won.

They listed only the latest 100 games, and added each older one to the totals of its device. Such
games can have no rows, so their totals are kept as they were, and nothing is ever added to them.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...engine import NotationError
from .checks import (
    Check,
    checked,
    checked_row,
    each,
    is_count,
    is_day,
    is_instant,
    is_name,
    is_time,
    list_of,
    number,
    of_type,
    optional,
)
from .totals import Record, better

ALL_RULES = "all"
"""Stands beside the names of sets of rules, for the record over all of them."""
_MOST_DEVICES = 1000


class Device(NamedTuple):
    """One device's old games: the names of those that were `listed`, and the others' `totals`.

    For each set of rules, the totals are `[time, played, won, streak, best streak]`, where `time`
    is that of the last game in them.
    """

    name: str
    listed: list[str]
    totals: Mapping[str, list[int]]

    @property
    def reach(self) -> int:
        """The time of the last game in the totals."""
        return self.totals.get(ALL_RULES, [0])[0]


class Legacy(NamedTuple):
    """`bests` are kept for each set of rules, and `days` are those whose deal was won."""

    devices: Sequence[Device] = ()
    bests: Mapping[str, Mapping[str, Any]] = {}
    days: Sequence[str] = ()

    def record(self, rules: str) -> Record:
        """The record of the games that have no rows."""
        totals = sorted(each.totals[rules] for each in self.devices if rules in each.totals)
        _, played, won, streaks, longest = zip([0] * 5, *totals, strict=True)
        return Record(sum(played), sum(won), streaks[-1], max(longest), **self.bests.get(rules, {}))

    def united(self, other: Legacy) -> Legacy:
        """With the other's too. Of two copies of one device's totals, the later holds the other."""
        devices: list[Device] = []
        for device in (*self.devices, *other.devices):
            names = set(device.listed)
            same = [d for d in devices if d.name == device.name or names.intersection(d.listed)]
            latest = max(device, *same, device, key=lambda each: (each.reach, each.name))
            devices = [each for each in devices if each not in same]
            devices.append(latest._replace(listed=sorted(names.union(*(d.listed for d in same)))))
        bests = {n: better(self.bests.get(n, {}), its) for n, its in other.bests.items()}
        days = tuple(sorted({*self.days, *other.days}))
        return Legacy(tuple(sorted(devices, key=lambda d: d.name)), {**self.bests, **bests}, days)


def read_legacy(fields: Any) -> Legacy:
    """Read a `Legacy` from JSON. Raises `NotationError` unless games could have led to it."""
    fields = checked_row(fields, _LEGACY)
    devices = [Device(**checked_row(each, _DEVICE)) for each in fields["devices"]]
    for device in devices:
        each(device.totals, lambda row: checked_row(row, _TOTALS))
    wins = sum(device.totals.get(ALL_RULES, [0] * 5)[2] for device in devices)
    for device in devices:
        _, all_played, all_won, *_ = device.totals.get(ALL_RULES, [0] * 5)
        for _, played, won, streak, longest in device.totals.values():
            if not (won <= played <= all_played and won <= all_won and streak <= longest <= wins):
                figures = f"{won} wins in {played} games, with streaks of {streak} and {longest}"
                raise NotationError(f"the totals cannot be {figures}")
    bests = each(fields["bests"], lambda bests: checked(bests, BEST_CHECKS))
    return Legacy().united(Legacy(devices, bests, fields["days"]))


BEST_CHECKS: dict[str, Check] = {
    "best_seconds": optional(lambda value: is_time(value) and value > 0),
    "fewest_moves": optional(number(1, 10**7)),
    "best_standard_score": optional(number(0, 9999)),
    "best_vegas_score": optional(number(-52, 208)),
}
_LEGACY: dict[str, Check] = {
    "devices": lambda devices: type(devices) is list and len(devices) <= _MOST_DEVICES,
    "bests": of_type(dict),
    "days": list_of(is_day),
}
_DEVICE = {"name": is_name, "listed": list_of(is_name), "totals": of_type(dict)}
_TOTALS = {"time": is_instant} | dict.fromkeys(("played", "won", "streak", "longest"), is_count)
