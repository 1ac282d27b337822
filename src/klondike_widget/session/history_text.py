"""The records as an autosave's JSON: format 3, and the migration from formats 1 and 2."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from ..engine import NotationError, Rules
from ..engine.errors import quoted
from ..formats.grammar import read_rules
from ..formats.rules import write_rules
from .fields import (
    Check,
    are_aids,
    checked,
    checked_row,
    each,
    is_count,
    is_day,
    is_time,
    list_of,
    of_type,
    optional,
)
from .history import ALL_RULES, REMEMBERED_GAMES, Details, PastGame, Records, Totals, rules_name
from .record import BESTS, Counts, Record

_LAST_SECOND = 10**11  # in the year 5138, which every platform can still turn into a date


def records_fields(records: Records) -> dict[str, object]:
    """All but the games and the aids, which have lines of their own."""
    return {
        "device": records.device,
        "reset_at": records.reset_at,
        "rules": records.rules,
        "bests": records.bests,
        "older": {
            device: {rules: [its.time, *its.counts] for rules, its in totals.items()}
            for device, totals in records.older.items()
        },
        "days": sorted(records.days),
    }


def read_records(fields: Any) -> Records:
    """Read `records_fields`."""
    fields = checked(fields, _RECORDS)
    older = each(fields["older"], _device_totals)
    if not fields["device"] and older.keys() - {""}:
        raise NotationError("the device has lost its name")
    return Records(
        device=fields["device"],
        reset_at=fields["reset_at"],
        older=older,
        bests=each(fields["bests"], lambda bests: checked(bests, _BESTS)),
        rules=each(fields["rules"], _rules_text),
        days=frozenset(fields["days"]),
    )


def read_games(rows: Any) -> tuple[PastGame, ...]:
    """Read a list of `PastGame`."""
    if not isinstance(rows, list) or len(rows) > REMEMBERED_GAMES:
        raise NotationError(f"it should list at most {REMEMBERED_GAMES} games")
    return tuple(map(_game, rows))


def read_aids(fields: Any) -> dict[str, frozenset[str]]:
    """Read the aids used on each deal."""
    return each(fields, lambda aids: frozenset(checked({"aids": aids}, {"aids": are_aids})["aids"]))


def _game(row: Any) -> PastGame:
    game = checked_row(row, _GAME)
    if game["details"] is not None:
        details = checked_row(game["details"], _DETAILS)
        game["details"] = Details(**{**details, "aids": tuple(details["aids"])})
    return PastGame(**game)


def _device_totals(fields: Any) -> dict[str, Totals]:
    checks = dict.fromkeys(("time", *Counts._fields), is_count)
    rows = each(fields, lambda row: list(checked_row(row, checks).values()))
    if ALL_RULES not in rows:
        raise NotationError("a device has lost its totals for all rules")
    return {rules: Totals(time, Counts(*counts)) for rules, (time, *counts) in rows.items()}


def _rules_text(text: Any) -> str:
    if not isinstance(text, str):
        raise NotationError(f"rules cannot be {quoted(text)}")
    read_rules(text)
    return text


# Formats 1 and 2


def read_old_record(fields: Any) -> Record:
    """Read one record as they wrote it."""
    fields = checked(fields, _OLD_RECORD)
    return Record(
        **{name: fields[name] for name in BESTS},
        _older=Counts(**fields["older"]),
        _latest=tuple((name, result == "won") for name, result in fields["latest"].items()),
    )


def migrated(overall: Record, by_rules: Mapping[str, Record], present: Rules) -> Records:
    """The same counts and bests, with each game's number standing for its time.

    Format 2 has only the short name of each set of rules, so the likely sets are tried against it.
    """
    rules_of = {name: rules for rules, its in by_rules.items() for name, _ in its._latest}
    reach, remembered = overall._older.played, dict(overall._latest)
    games = tuple(
        PastGame(name, "", rules_of.get(name, ""), number, is_won)
        for number, (name, is_won) in enumerate(overall._latest, start=reach + 1)
    )
    records, totals = {**by_rules, ALL_RULES: overall}, {}
    for rules, its in records.items():
        older = replace(its, _latest=tuple(g for g in its._latest if g[0] not in remembered))
        totals[rules] = Totals(reach, older._counts)
    likely = [Rules(*each) for each in product(range(1, 6), (None, 1, 2, 3), (True, False))]
    texts = {rules_name(rules): write_rules(rules) for rules in (*likely, present)}
    return Records(
        games=games,
        older={"": totals} if reach else {},
        bests={rules: {n: getattr(its, n) for n in BESTS} for rules, its in records.items()},
        rules={rules: texts[rules] for rules in by_rules if rules in texts},
    )


def _are_counts(value: Any) -> bool:
    if not isinstance(value, dict) or value.keys() != set(Counts._fields):
        return False
    played, won, streak, best_streak = counts = Counts(**value)
    return all(map(is_count, counts)) and played >= won >= best_streak >= streak


def _are_results(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and len(value) <= REMEMBERED_GAMES
        and all(result in ("won", "lost") for result in value.values())
    )


def _is_line(value: Any) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(r"(?:\.|[a-zA-Z][1-7F])*", value))


_BESTS: dict[str, Check] = {
    "best_seconds": optional(is_time),
    "fewest_moves": optional(is_count),
    "best_standard_score": optional(is_count),
    "best_vegas_score": optional(of_type(int)),
}
_OLD_RECORD: dict[str, Check] = {**_BESTS, "older": _are_counts, "latest": _are_results}
_RECORDS: dict[str, Check] = {
    "device": of_type(str),
    "reset_at": is_count,
    "rules": of_type(dict),
    "bests": of_type(dict),
    "older": of_type(dict),
    "days": list_of(is_day),
}
_GAME: dict[str, Check] = {
    "name": of_type(str),
    "device": of_type(str),
    "rules": of_type(str),
    "time": is_count,
    "is_won": of_type(bool),
    "details": optional(of_type(list)),
}
_DETAILS: dict[str, Check] = {
    "start": lambda value: is_count(value) or isinstance(value, str),
    "day": optional(is_day),
    "ended": lambda value: is_count(value) and value < _LAST_SECOND,
    "moves": is_count,
    "seconds": optional(is_time),
    "aids": are_aids,
    "line": optional(_is_line),
}
