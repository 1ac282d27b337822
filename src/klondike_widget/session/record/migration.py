"""The records of formats 1 to 3, turned into the fields of format 4, which are then checked."""

from __future__ import annotations

from itertools import product
from typing import Any

from ...engine import NotationError, Rules
from ...formats.own.rules import write_rules
from ..attempt import digest
from .checks import (
    Check,
    are_aids,
    checked,
    checked_row,
    each,
    is_count,
    is_instant,
    is_name,
    is_time,
    list_of,
    of_type,
    optional,
)
from .legacy import ALL_RULES, BEST_CHECKS
from .records import rules_name
from .rows import LEFT, WON, Row, aid_letters, make_row, start_text

_COUNTS = ("played", "won", "streak", "best_streak")


def rows_of_format_3(games: Any) -> list[tuple[str, Row]]:
    """Each game's device and row, from the Games line."""
    rows = []
    for listed in checked({"games": games}, {"games": of_type(list)})["games"]:
        game = checked_row(listed, _GAME)
        row = _bare_row(game["name"], game["time"], game["is_won"], game["rules"])
        if game["details"] is not None:
            start, day, ended, moves, seconds, aids, line = checked_row(
                game["details"], _DETAILS
            ).values()
            row = row.but(
                **{"start": start_text(start)} if isinstance(start, str) else {"deal": start},
                day=day,
                delay=max(0, ended - row.ended),
                moves=moves,
                seconds=round(float(seconds or 0), 1) or None,
                letters=aid_letters(aids),
                line=line or None,
            )
        rows.append((game["device"], row))
    return rows


def from_format_3(fields: Any, games: list[tuple[str, Row]], device: str | None) -> dict[str, Any]:
    """The Records line. A device had no name until it had counted a game in format 3."""
    older = each(checked(fields, _RECORDS)["older"], lambda totals: totals)
    unnamed = device or digest(games[0][1].name if games else "")
    devices = [
        [name or unnamed, [row.name for its, row in games if its == name], older.get(name, {})]
        for name in sorted({*older, *(name for name, _ in games)})
    ]
    legacy = [devices, fields["bests"], fields["days"]]
    return {"reset_at": fields["reset_at"], "rules": fields["rules"], "legacy": legacy}


def read_old_record(fields: Any) -> dict[str, Any]:
    """One record as formats 1 and 2 wrote it."""
    checked(checked(fields, _OLD_RECORD)["older"], dict.fromkeys(_COUNTS, is_count))
    if not all(result in ("won", "lost") for result in fields["latest"].values()):
        raise NotationError("each of the latest games is either won or lost")
    return dict(fields)


def as_format_3(
    overall: dict[str, Any], by_rules: dict[str, Any], present: Rules
) -> tuple[dict[str, Any], list[tuple[str, Row]]]:
    """The same counts and bests, with each game's number standing for its time.

    Format 2 has only the short name of each set of rules, so the likely sets are tried against it.
    """
    rules_of = {name: rules for rules, its in by_rules.items() for name in its["latest"]}
    reach, records = overall["older"]["played"], {**by_rules, ALL_RULES: overall}
    games = [
        ("", _bare_row(name, number, result == "won", rules_of.get(name, "")))
        for number, (name, result) in enumerate(overall["latest"].items(), start=reach + 1)
    ]
    totals = {}
    for rules, its in records.items():
        played, won, streak, longest = (its["older"][name] for name in _COUNTS)
        for result in (r for name, r in its["latest"].items() if name not in overall["latest"]):
            streak = streak + 1 if result == "won" else 0
            played, won, longest = played + 1, won + (result == "won"), max(longest, streak)
        totals[rules] = [reach, played, won, streak, longest]
    likely = [Rules(*each) for each in product(range(1, 6), (None, 1, 2, 3), (True, False))]
    texts = {rules_name(rules): write_rules(rules) for rules in (*likely, present)}
    fields = {
        "device": "",
        "reset_at": 0,
        "rules": {rules: texts[rules] for rules in by_rules if rules in texts},
        "bests": {rules: {n: its[n] for n in BEST_CHECKS} for rules, its in records.items()},
        "older": {"": totals},
        "days": [],
    }
    return fields, games


def _bare_row(name: str, time: int, is_won: bool, rules: str) -> Row:
    checked({"name": name, "rules": rules or "-"}, {"name": is_name, "rules": is_name})
    state = WON if is_won else LEFT
    return make_row(name=name, time=time, revision=0, state=state, rules=rules or None)


_OLD_RECORD: dict[str, Check] = {**BEST_CHECKS, "older": of_type(dict), "latest": of_type(dict)}
_RECORDS: dict[str, Check] = {
    "device": of_type(str),
    "reset_at": is_instant,
    **dict.fromkeys(("rules", "bests", "older"), of_type(dict)),
    "days": list_of(of_type(str)),
}
_GAME: dict[str, Check] = {
    **dict.fromkeys(("name", "device", "rules"), of_type(str)),
    "time": is_instant,
    "is_won": of_type(bool),
    "details": optional(of_type(list)),
}
_DETAILS: dict[str, Check] = {
    "start": lambda value: type(value) in (int, str),
    "day": optional(is_name),
    "ended": is_instant,
    "moves": is_count,
    "seconds": optional(is_time),
    "aids": are_aids,
    "line": optional(lambda value: isinstance(value, str) and " " not in value),
}
