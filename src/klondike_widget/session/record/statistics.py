"""The record for people to read: the calendar, the Statistics panel and `board.past_games`."""

from __future__ import annotations

from datetime import date, datetime, timezone
from functools import lru_cache

from ...formats.own.rules import read_rules, rules_in_words
from .legacy import ALL_RULES
from .records import LINES_KEPT, Records
from .rows import WON, Row
from .totals import Record

_TREND_POINTS, _GAMES_IN_A_POINT = 50, 10


def calendar(records: Records, today: date) -> dict[str, object]:
    """The days won. A streak stands until a whole day has gone by without a win."""
    won = [day for day in map(date.fromisoformat, records.days) if day <= today]
    streak, longest, last = 0, 0, date.min
    for day in won:
        streak = streak + 1 if (day - last).days == 1 else 1
        longest, last = max(longest, streak), day
    return {
        "today": today.isoformat(),
        "won": [day.isoformat() for day in won],
        "streak": streak if (today - last).days <= 1 else 0,
        "bestStreak": longest,
    }


def statistics(records: Records) -> dict[str, object]:
    """What the Statistics panel shows."""
    names = sorted({*records.rules, *records.legacy.bests} - {ALL_RULES})
    played = [rules for rules in names if records.named(rules).played]
    described = [row for row in records.finished if row.moves is not None]
    return {
        "overall": record_fields(records.overall),
        "byRules": [
            {
                **record_fields(records.named(rules)),
                "rulesName": _rules_words(records.rules.get(rules)),
            }
            for rules in sorted(played, key=lambda rules: -records.named(rules).played)
        ],
        "trend": _trend([row.state == WON for row in records.finished]),
        "games": [
            {
                **result_fields(row),
                "id": row.name,
                "name": _game_words(row),
                "rulesName": _rules_words(records.rules.get(str(row.rules))),
                "ended": row.ended,
                "isWon": row.state == WON,
                "canReview": row.line is not None,
            }
            for row in sorted(described, key=lambda row: row.ended)[: -LINES_KEPT - 1 : -1]
        ],
    }


def result_fields(row: Row) -> dict[str, object]:
    """How a game went, as the page reads it wherever it shows that."""
    return {"moves": row.moves, "seconds": row.seconds, "aids": row.aids}


def record_fields(record: Record) -> dict[str, object]:
    """A record as the page reads it."""
    return {
        "played": record.played,
        "won": record.won,
        "streak": record.streak,
        "bestStreak": record.best_streak,
        "bestSeconds": record.best_seconds,
        "fewestMoves": record.fewest_moves,
    }


def past_games(records: Records) -> list[dict[str, object]]:
    """A dict for each game, oldest first."""
    return [
        {
            "ended": None if row.delay is None else datetime.fromtimestamp(row.ended, timezone.utc),
            "deal": row.deal,
            "day": row.day and date.fromisoformat(row.day),
            "rules": row.rules and _rules_words(records.rules.get(row.rules)),
            "won": row.state == WON,
            "moves": row.moves,
            "seconds": row.seconds,
            "help": None if row.delay is None else ", ".join(row.aids),
        }
        for row in sorted(records.finished, key=lambda row: row.ended)
    ]


def _trend(results: list[bool]) -> list[float]:
    ends = range(1, len(results) + 1)[-_TREND_POINTS:] if len(results) > 1 else ()
    stretches = (results[max(0, end - _GAMES_IN_A_POINT) : end] for end in ends)
    return [round(sum(stretch) / len(stretch), 3) for stretch in stretches]


@lru_cache
def _rules_words(text: str | None) -> str:
    return rules_in_words(read_rules(text)[0]) if text else "Other rules"


def _game_words(row: Row) -> str:
    if row.day:
        return f"Deal of {row.day}"
    return f"Game #{row.deal}" if row.deal else "A set position"
