"""The record is its rows. Everything else is computed from them, and merging is a union."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from operator import attrgetter
from time import time_ns

from ...engine import NotationError, Position, Rules
from ...formats.own.rules import read_rules, write_rules
from ...progress import Progress
from ..attempt import Attempt, digest
from .legacy import ALL_RULES, Legacy
from .rows import LEFT, ON_A_TABLE, WON, Row, aid_letters, line_text, make_row, moves_in, start_text
from .totals import Record, record_after

LINES_KEPT = 100
_HOUR = 3600 * 10**6


@dataclass(frozen=True)
class Records:
    """The `rows` by name, oldest first. `rules` has the text for each short name of rules."""

    rows: dict[str, Row] = field(default_factory=dict)
    rules: Mapping[str, str] = field(default_factory=dict)
    legacy: Legacy = field(default_factory=Legacy)
    reset_at: int = 0
    # A cache, since every snapshot asks for a record.
    _named: dict[str, Record] = field(default_factory=dict, init=False, compare=False, repr=False)

    # Reading

    @cached_property
    def finished(self) -> list[Row]:
        """The rows of the games that were won or left."""
        return [row for row in self.rows.values() if row.state != ON_A_TABLE]

    @cached_property
    def days(self) -> list[str]:
        """The days whose deal was won, in order."""
        days = {row.day for row in self.finished if row.day and row.state == WON}
        return sorted(days.union(self.legacy.days))

    @cached_property
    def text(self) -> str:
        """The autosave's line: a count, and the rows."""
        return "; ".join([f"Games: {len(self.rows)}", *[row.text for row in self.rows.values()]])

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
            rows = self.finished
            if rules != ALL_RULES:
                rows = [row for row in rows if row.rules == rules]
            if in_totals := self._in_old_totals():
                rows = [row for row in rows if row.name not in in_totals]
            self._named[rules] = record_after(self.legacy.record(rules), rows)
        return self._named[rules]

    def win_of(self, name: str) -> Row | None:
        """A game's row, if it was won."""
        row = self.rows.get(name)
        return row if row and row.state == WON else None

    def goes_at(self, start: Position) -> list[Row]:
        """The rows of the games that began from a position."""
        prefix = digest(str(start))
        return [row for name, row in self.rows.items() if name.startswith(prefix)]

    def new_attempt(self, progress: Progress) -> Attempt:
        """The attempt at a game that comes to the board.

        One that comes with moves made, from a file perhaps, is taken for the last go that began
        with the same moves. So a game counts once, however it comes and goes.
        """
        names = [f"{digest(str(progress.start))}-{progress.key}"]
        if progress.end.count and names[0] not in self.rows:
            moves = progress.end.moves()
            for row in self.goes_at(progress.start):
                if all(one == other for one, other in zip(moves, moves_in(row), strict=False)):
                    names.append(row.name)
        return Attempt(progress, names[-1])

    def past_attempt(self, name: str) -> Attempt:
        """A past game as it ended, or at its start if its moves are no longer kept."""
        row = self.rows.get(name)
        if not (row and row.rules in self.rules and (row.deal or row.start)):
            raise ValueError("that game is no longer kept")
        if row.deal:
            start = Position.deal(row.deal, read_rules(self.rules[str(row.rules)])[0])
        else:
            start = Position.parse(str(row.start).replace("|", "\n"))
        progress = Progress.begin(row.deal, start).played(moves_in(row))
        progress = progress._replace(aids=frozenset(row.aids), is_by_hand=False)
        return Attempt(progress, name, row.seconds or 0, day=row.day)

    # Changing

    def with_game(self, attempt: Attempt, aids: Iterable[str]) -> Records:
        """With a game that has just been won, or is being left. A win is never changed."""
        if self.win_of(attempt.name):
            return self
        old, now, latest = self.rows.get(attempt.name), time_ns() // 1000, self._latest
        time = old.time if old else latest + 1 if 0 <= latest - now < _HOUR else now
        row = row_of(attempt, aids).but(time=time, delay=max(0, now - time) // 10**6)
        if old and row.state == LEFT and old.moves == row.moves and old.line in (row.line, None):
            row = old.but(state=LEFT, rules=row.rules)  # it was only looked at
        rules = {**self.rules, str(row.rules): write_rules(attempt.progress.start.rules)}
        records = replace(self, rules=rules)._with_revised(row)
        if not old and time > latest:  # the usual case, which needs no recount
            for name, record in self._named.items():
                records._named[name] = record_after(
                    record, [row] * (name in (ALL_RULES, row.rules))
                )
        return records

    def without_loss(self, name: str) -> Records:
        """With the news that a game is on a table, and so is not lost."""
        row = self.rows.get(name)
        return self._with_revised(row.but(state=ON_A_TABLE)) if row and row.state == LEFT else self

    def with_day(self, name: str, day: str) -> Records:
        """With the news that a game was a day's deal, which matters if it is won already."""
        row = self.win_of(name)
        return self._with_revised(row.but(day=day)) if row and not row.day else self

    def with_tab(self, other: Records) -> Records:
        """With the records of another tab in this browser. A reset outranks all before it."""
        if other.reset_at != self.reset_at or Records(reset_at=self.reset_at) in (self, other):
            return max(self, other, key=lambda each: (each.reset_at, len(each.rows)))
        rows = [max(self.rows.get(n, row), row, key=_authority) for n, row in other.rows.items()]
        return self._united(other, rows)

    def with_imported(self, other: Records) -> Records:
        """With the games in a file. Raises `ValueError` rather than lose or spoil anything."""
        rows = [
            row
            for row in other.finished
            if row.name not in self.rows or (row.state == WON and not self.win_of(row.name))
        ]
        records = self._united(other, rows)
        for row in (records.rows[each.name] for each in rows):
            progress = row.line and records.past_attempt(row.name).progress
            if progress and (progress.end.count, progress.is_won) != (row.moves, row.state == WON):
                raise NotationError("a game's result is not what its moves lead to")
        for rules in (ALL_RULES, *self.legacy.bests):
            before, after = self.named(rules), records.named(rules)
            if after.played < before.played or after.won < before.won:
                raise NotationError("its totals claim to hold games of yours, and do not")
        return records

    def reset(self) -> Records:
        """With no games and no days."""
        return Records(reset_at=max(time_ns() // 1000, self.reset_at + 1))

    @property
    def _latest(self) -> int:
        return next(reversed(self.rows.values())).time if self.rows else 0

    def _in_old_totals(self) -> set[str]:
        """The games that one old copy of the record listed, and a later one had added up."""
        return {
            name
            for device in self.legacy.devices
            for name in device.listed
            if name in self.rows and self.rows[name].time <= device.reach
        }

    def _with_revised(self, row: Row) -> Records:
        old = self.rows.get(row.name)
        return self._with_rows([row.but(revision=old.revision + 1 if old else 0)])

    def _united(self, other: Records, rows: list[Row]) -> Records:
        rules, legacy = {**other.rules, **self.rules}, self.legacy.united(other.legacy)
        return replace(self, rules=rules, legacy=legacy)._with_rows(rows)

    def _with_rows(self, new: list[Row]) -> Records:
        rows = {**self.rows, **{row.name: row for row in new}}
        with_moves = [row for row in rows.values() if row.line or row.start]
        for row in sorted(with_moves, key=attrgetter("ended", "time", "name"))[:-LINES_KEPT]:
            rows[row.name] = row.but(line=None, start=None)
        if len(new) > 1 or any(row.time <= self._latest for row in new):
            rows = {row.name: row for row in sorted(rows.values(), key=attrgetter("time", "name"))}
        return replace(self, rows=rows)


def row_of(attempt: Attempt, aids: Iterable[str]) -> Row:
    """How a game has gone so far, as a row with no place in the record yet."""
    progress = attempt.progress
    score = (progress.end if progress.is_won else progress.now).score
    may_set_best = progress.is_by_hand and is_whole_deal(progress.start)
    return make_row(
        name=attempt.name,
        time=0,
        revision=0,
        state=WON if progress.is_won else LEFT,
        rules=rules_name(progress.start.rules),
        deal=progress.deal,
        day=attempt.day,
        moves=progress.end.count,
        seconds=round(float(attempt.seconds), 1) or None,
        letters=aid_letters(aids),
        standard=score.standard if may_set_best else None,
        vegas=score.vegas if may_set_best else None,
        line=line_text(progress.end.moves()),
        start=None if progress.deal else start_text(progress.start),
    )


def is_whole_deal(start: Position) -> bool:
    """Whether the cards lie as they do after a deal, rather than in a puzzle or an endgame."""
    shape = [(len(column.face_down), len(column.face_up)) for column in start.columns]
    return shape == [(hidden, 1) for hidden in range(7)] and len(start.stock) == 24


@lru_cache(maxsize=32)
def cards_name(start: Position) -> str:
    """A name for the cards of a start, whatever its rules."""
    return digest(str((start.stock, start.waste, start.columns)))


def rules_name(rules: Rules) -> str:
    """A short name for a set of rules."""
    return digest(write_rules(rules))


def _authority(row: Row) -> tuple[object, ...]:
    """Of two tabs' reports of one game, the first win stands, or else the later report."""
    is_won = row.state == WON
    return is_won, -row.ended * is_won, row.revision, len(row.text), row.text
