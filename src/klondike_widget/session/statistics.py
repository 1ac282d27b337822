"""The records for people to read: the calendar, the Statistics panel and `board.past_games`."""

from __future__ import annotations

import re
from datetime import date, datetime, timezone

from ..engine import Position, Rules
from ..formats.grammar import read_rules
from ..formats.rules import rules_in_words
from ..game import Progress
from .attempt import Attempt
from .history import ALL_RULES, CODES, Details, PastGame, Records, cards_name, rules_name
from .record import Counts, Record

_TREND_POINTS, _GAMES_IN_A_POINT = 50, 10
_MOVES = {code: move for move, code in CODES.items()}


def calendar(records: Records, today: date) -> dict[str, object]:
    """The days won. A streak stands until a whole day has gone by without a win."""
    won = sorted(day for day in map(date.fromisoformat, records.days) if day <= today)
    counts, last = Counts(), date.min
    for day in won:
        counts = (counts if (day - last).days == 1 else counts.after(False)).after(True)
        last = day
    return {
        "today": today.isoformat(),
        "won": [day.isoformat() for day in won],
        "streak": counts.streak if (today - last).days <= 1 else 0,
        "bestStreak": counts.best_streak,
    }


def statistics(records: Records, present: Rules) -> dict[str, object]:
    """What the Statistics panel shows."""
    by_rules = {rules: records.named(rules) for rules in records.bests if rules != ALL_RULES}
    present_name = rules_name(present)
    return {
        "overall": record_fields(records.overall),
        "byRules": [
            {
                **record_fields(by_rules[rules]),
                "rulesName": _rules_words(records, rules),
                "isPresent": rules == present_name,
            }
            for rules in sorted(by_rules, key=lambda rules: -by_rules[rules].played)
        ],
        "trend": _trend([game.is_won for game in records.games]),
        "games": [
            {
                "id": game.name,
                "name": _game_words(details),
                "rulesName": _rules_words(records, game.rules),
                "ended": details.ended,
                "isWon": game.is_won,
                "moves": details.moves,
                "seconds": details.seconds,
                "aids": details.aids,
                "canReview": details.line is not None,
            }
            for game, details in reversed(_with_details(records))
        ],
    }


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
    """A row for each of the latest games, oldest first. `ended` is in UTC."""
    return [
        {
            "ended": datetime.fromtimestamp(details.ended, timezone.utc),
            "deal": details.start if isinstance(details.start, int) else None,
            "day": details.day and date.fromisoformat(details.day),
            "rules": _rules_words(records, game.rules),
            "won": game.is_won,
            "moves": details.moves,
            "seconds": details.seconds,
            "help": ", ".join(details.aids),
        }
        for game, details in _with_details(records)
    ]


def past_attempt(records: Records, name: str) -> Attempt:
    """One of the latest games as it ended, or at its start if its moves were too many to keep."""
    for game, details in _with_details(records):
        if game.name == name and game.rules in records.rules:
            rules, _ = read_rules(records.rules[game.rules])
            if isinstance(details.start, int):
                progress = Progress.begin(details.start, Position.deal(details.start, rules))
            else:
                progress = Progress.begin(None, Position.parse(details.start))
            line = [_MOVES[code] for code in re.findall(r"\.|..", details.line or "")]
            progress = progress.played(line)._replace(aids=frozenset(details.aids))
            progress, cards = progress._replace(is_by_hand=False), cards_name(progress.start)
            return Attempt(progress, name, cards, details.seconds or 0, day=details.day)
    raise ValueError("that game is no longer kept")


def _with_details(records: Records) -> list[tuple[PastGame, Details]]:
    games = [(game, game.details) for game in records.games if game.details]
    return sorted(games, key=lambda each: each[1].ended)


def _trend(results: list[bool]) -> list[float]:
    ends = range(1, len(results) + 1)[-_TREND_POINTS:] if len(results) > 1 else ()
    stretches = (results[:end][-_GAMES_IN_A_POINT:] for end in ends)
    return [round(sum(stretch) / len(stretch), 3) for stretch in stretches]


def _rules_words(records: Records, rules: str) -> str:
    text = records.rules.get(rules)
    return rules_in_words(read_rules(text)[0]) if text else "Other rules"


def _game_words(details: Details) -> str:
    if details.day:
        return f"Deal of {details.day}"
    return f"Game #{details.start}" if isinstance(details.start, int) else "A set position"
