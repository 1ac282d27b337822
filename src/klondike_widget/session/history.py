"""All that is remembered of the games played, in a form that tabs and devices can merge.

The latest games are known by name, so each counts once and a loss can still become a win. An older
game is only counted, in the totals of the device that it was played on. Those totals say up to what
time they reach, so a merge can tell whether they hold a game already.
"""

from __future__ import annotations

import string
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from time import time_ns
from typing import Any, NamedTuple, TypeAlias

from ..engine import DECK, DRAW, Move, Position, Rules
from ..engine.moves import MOVES
from ..formats.rules import write_rules
from ..game import Progress
from .record import BESTS, Counts, Record

REMEMBERED_GAMES = 100
ALL_RULES = "all"
"""Stands beside the names of sets of rules, for the record over all of them."""

_LONGEST_LINE_KEPT = 1000
CODES: Mapping[Move, str] = {
    DRAW: ".",
    **{
        move: f"{letter}{move.to}"
        for letter, card in zip(string.ascii_letters, DECK, strict=True)
        for move in MOVES[card].values()
    },
}
"""Short names for the moves of past games, since they are all saved again after every move."""


class Details(NamedTuple):
    """How a game went. `start` is a deal number or a position's text, and `line` has `CODES`."""

    start: int | str
    day: str | None
    ended: int
    moves: int
    seconds: float | None
    aids: tuple[str, ...]
    line: str | None


class PastGame(NamedTuple):
    """A game that was won or left, and first counted at `time`, in microseconds.

    One from format 1 or 2 has no `details`, and its `time` is its number in the record.
    """

    name: str
    device: str
    rules: str
    time: int
    is_won: bool
    details: Details | None = None


class Totals(NamedTuple):
    """The counts of a device's games up to `time`. The streaks take in all devices' games."""

    time: int
    counts: Counts


Bests: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True)
class Records:
    """The latest `games`, oldest first, and for each device the totals of its `older` ones.

    Totals and `bests` are kept under each name in `rules`, and under `ALL_RULES`. `aids` has the
    help used on each of the latest deals, and `days` those days whose deal was won. This `device`
    is named after its first game, and has no name until one is counted or imported.
    """

    device: str = ""
    reset_at: int = 0
    games: tuple[PastGame, ...] = ()
    older: Mapping[str, Mapping[str, Totals]] = field(default_factory=dict)
    bests: Mapping[str, Bests] = field(default_factory=dict)
    rules: Mapping[str, str] = field(default_factory=dict)
    aids: Mapping[str, frozenset[str]] = field(default_factory=dict)
    days: frozenset[str] = frozenset()
    # A cache, since every snapshot asks for a record.
    _named: dict[str, Record] = field(default_factory=dict, init=False, compare=False, repr=False)

    # Reading

    @property
    def overall(self) -> Record:
        """The record of all games."""
        return self.named(ALL_RULES)

    def under(self, rules: Rules) -> Record:
        """The record of the games played under these rules."""
        return self.named(rules_name(rules))

    def named(self, rules: str) -> Record:
        """The record under the rules of that name."""
        if rules not in self._named:
            latest = [(g.name, g.is_won) for g in self.games if rules in _kept_under(g)]
            older, bests = _summed(self.older, rules), self.bests.get(rules, {})
            self._named[rules] = Record(**bests, _older=older, _latest=tuple(latest))
        return self._named[rules]

    @cached_property
    def last_day(self) -> str | None:
        """The latest day whose deal was won."""
        return max(self.days, default=None)

    def name_for(self, progress: Progress) -> str:
        """The name under which a game that comes to the board is counted.

        One that comes with moves made, from a file perhaps, is taken for the last game that was
        played from its start. So a game counts once, however it comes and goes.
        """
        start = _digest(str(progress.start))
        name = f"{start}-{progress.key}"
        earlier = [each.name for each in self.games if each.name.startswith(start)]
        return earlier[-1] if earlier and progress.end.count and name not in earlier else name

    # Adding

    def with_game(
        self, name: str, progress: Progress, seconds: float, day: str | None = None
    ) -> Records:
        """With a game that has just been won, or is being left. Once won, it stays won."""
        ours, is_won = self._with_name(name), progress.now.position.is_won
        rules, now = rules_name(progress.start.rules), time_ns() // 1000
        games = {each.name: each for each in ours.games}
        game = games.get(name) or PastGame(name, ours.device, rules, ours._next_time(now), False)
        aids = progress.aids | self.aids.get(cards_name(progress.start), frozenset())
        details = _details(progress, day, now, seconds, aids)
        was_only_looked_at = game.details and details.line and game.details.line == details.line
        if not (game.is_won or (was_only_looked_at and not is_won)):
            games[name] = game._replace(is_won=is_won, details=details)
        news = Records(
            bests=dict.fromkeys((ALL_RULES, rules), _bests_of(progress, seconds)),
            rules={rules: write_rules(progress.start.rules)},
            days=frozenset([day] if day and is_won else []),
        )
        return replace(ours, games=tuple(games.values()))._united(news)

    def with_day(self, name: str, day: str) -> Records:
        """With the news that a game was a day's deal, which matters if it is won already."""
        is_won = any(each.name == name and each.is_won for each in self.games)
        return replace(self, days=self.days | {day}) if is_won else self

    def with_aids(self, cards: str, aids: frozenset[str]) -> Records:
        """With help used on some cards."""
        if aids <= (known := self.aids.get(cards, frozenset())):
            return self
        others = [item for item in self.aids.items() if item[0] != cards][1 - REMEMBERED_GAMES :]
        return replace(self, aids=dict([*others, (cards, known | aids)]))

    def with_tab(self, other: Records) -> Records:
        """With the records of another tab in this browser. A reset outranks all before it."""
        if other.reset_at != self.reset_at:
            return max(self, other, key=lambda records: records.reset_at)
        device = self.device or other.device
        return self._on_device(device)._united(other._on_device(device))

    def with_imported(self, other: Records) -> Records:
        """With the records in a file, which may be from this device or from another."""
        if not other.games:
            return self
        ours = self._with_name(f"import of {other.games[-1].name} at {time_ns()}")
        names = {each.name for each in other.games}
        shared = (each.device for each in ours.games if each.name in names)
        return ours._united(other._on_device(next(shared, _digest(other.games[0].name))))

    def reset(self) -> Records:
        """With no games and no days."""
        return Records(reset_at=max(time_ns() // 1000, self.reset_at + 1), aids=self.aids)

    def _next_time(self, now: int) -> int:
        """Later than all of this device's games, even if its clock was set back."""
        times = [each.time for each in self.games if each.device == self.device]
        return max(now - 1, _reach(self.older.get(self.device, {})), *times) + 1

    def _with_name(self, first_game: str) -> Records:
        return self._on_device(_digest(self.games[0].name if self.games else first_game))

    def _on_device(self, device: str) -> Records:
        """With a name for the device, unless it has one."""
        if self.device:
            return self
        games = tuple(each._replace(device=device) for each in self.games)
        older = dict.fromkeys([device], self.older[""]) if self.older else {}
        return replace(self, device=device, games=games, older=older)

    def _united(self, other: Records) -> Records:
        """With each game of both, counted once."""
        older = dict(self.older)
        for device, totals in other.older.items():
            older[device] = max(older.get(device, {}), totals, key=_reach)
        games = {each.name: each for each in self.games}
        for game in other.games:
            games[game.name] = max(games.get(game.name, game), game, key=_how_far)
        latest = [each for each in games.values() if each.time > _reach(older.get(each.device, {}))]
        latest.sort(key=lambda game: game.time)
        for game in latest[:-REMEMBERED_GAMES]:
            older[game.device] = _counted_in(older, game)
        bests = {
            rules: _better(self.bests.get(rules, {}), its) for rules, its in other.bests.items()
        }
        records = replace(
            self,
            games=tuple(latest[-REMEMBERED_GAMES:]),
            older=older,
            bests={**self.bests, **bests},
            rules={**self.rules, **other.rules},
            days=self.days | other.days,
        )
        for cards, aids in other.aids.items():
            records = records.with_aids(cards, aids)
        return records


def is_whole_deal(start: Position) -> bool:
    """Whether the cards lie as they do after a deal, rather than in a puzzle or an endgame."""
    shape = [(len(column.face_down), len(column.face_up)) for column in start.columns]
    return shape == [(hidden, 1) for hidden in range(7)] and len(start.stock) == 24


def cards_name(start: Position) -> str:
    """A name for the cards of a start, whatever its rules."""
    return _digest(str((start.stock, start.waste, start.columns)))


def rules_name(rules: Rules) -> str:
    """A short name for a set of rules."""
    return _digest(write_rules(rules))


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:10]


def _details(
    progress: Progress, day: str | None, now: int, seconds: float, aids: Iterable[str]
) -> Details:
    start, end = progress.deal or str(progress.start), progress.end
    line = "".join(map(CODES.__getitem__, end.moves())) if end.count <= _LONGEST_LINE_KEPT else None
    time_taken = round(seconds, 1) or None
    return Details(start, day, now // 10**6, end.count, time_taken, tuple(sorted(aids)), line)


def _bests_of(progress: Progress, seconds: float) -> Bests:
    if not (progress.is_by_hand and is_whole_deal(progress.start)):
        return {}
    now = progress.now
    # Lost games set scores too: every win scores the same in Vegas.
    scores = {"best_standard_score": now.score.standard, "best_vegas_score": now.score.vegas}
    if not now.position.is_won:
        return scores
    return {**scores, "fewest_moves": now.count, "best_seconds": seconds or None}


def _better(one: Bests, other: Bests) -> Bests:
    return {
        name: better({one.get(name), other.get(name)} - {None}, default=None)
        for name, better in BESTS.items()
    }


def _how_far(game: PastGame) -> tuple[bool, int]:
    """Of two reports of one game, a win stands, or else the later."""
    return game.is_won, game.details.ended if game.details else 0


def _kept_under(game: PastGame) -> list[str]:
    return [ALL_RULES, game.rules] if game.rules else [ALL_RULES]  # format 1 names no rules


def _reach(totals: Mapping[str, Totals]) -> int:
    return totals[ALL_RULES].time if totals else 0


def _summed(older: Mapping[str, Mapping[str, Totals]], rules: str) -> Counts:
    counts = [its for _, its in sorted(each[rules] for each in older.values() if rules in each)]
    if not counts:
        return Counts()
    played, won, streaks, best_streaks = zip(*counts, strict=True)
    return Counts(sum(played), sum(won), streaks[-1], max(best_streaks))


def _counted_in(older: Mapping[str, Mapping[str, Totals]], game: PastGame) -> dict[str, Totals]:
    """The totals of a game's device, with that game."""
    totals = dict(older.get(game.device, {}))
    for rules in _kept_under(game):
        own = totals[rules].counts if rules in totals else Counts()
        counts = _summed(older, rules)._replace(played=own.played, won=own.won)
        totals[rules] = Totals(game.time, counts.after(game.is_won))
    return totals
