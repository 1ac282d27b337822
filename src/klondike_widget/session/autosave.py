"""An autosave's text: a saved game, with lines of JSON for the clock, the records and the menu."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypeVar

from ..engine import NotationError
from ..engine.errors import quoted
from ..formats.json_text import read_json
from ..formats.pasted import MAX_SHORT_TEXT, Line
from ..formats.saved_game import read_game, write_game
from ..game import Progress
from .attempt import AIDS, Attempt, Challenge, Options, Saved
from .record import BESTS, REMEMBERED_GAMES, Counts, Record, Records, cards_name

_Check: TypeAlias = Callable[[Any], bool]
_Value = TypeVar("_Value")


def write_autosave(saved: Saved) -> str:
    """The text. Raises `NotationError` rather than write what `read_autosave` would refuse."""
    (progress, name, _, seconds, challenge), records, options = saved
    attempt = {
        "key": progress.key,
        "name": name,
        "seconds": seconds,
        "aids": sorted(progress.aids),
        "by_hand": progress.is_by_hand,
        "joined": progress.end.joins(),
        "challenge": challenge and list(challenge),
    }
    notes = {
        "Attempt": _checked(attempt, _ATTEMPT),
        "Record": _record_fields(records.overall),
        "Records": {rules: _record_fields(each) for rules, each in records.by_rules.items()},
        "Help": {cards: sorted(aids) for cards, aids in records.aids.items()},
        "Options": {**options.choices, **options.unknown},
    }
    lines = [f"{label}: {json.dumps(fields)}" for label, fields in notes.items()]
    if max(map(len, lines)) > MAX_SHORT_TEXT:
        raise NotationError("the records have outgrown the file, so start another")
    return f"{write_game(progress.saved(), lines)}\n"


def read_autosave(text: str | bytes) -> Saved:
    """Read an autosave in any format, or a plain saved game."""
    game = read_game(text)
    if not game.notes:
        return Saved(Attempt.at(Progress.read(game), Records()), Records(), Options())

    def note(label: str, read: Callable[[Any], _Value]) -> _Value:
        return _read_note(game.notes, label, read)

    cards, overall = cards_name(game.start), note("record", _record)
    if game.format == 1:  # its record does not say under which rules the games were played
        attempt = note("attempt", _from_format_1)
        records, options = Records(overall).with_aids(cards, frozenset(attempt["aids"])), Options()
    else:
        attempt = note("attempt", lambda fields: _checked(fields, _ATTEMPT))
        by_rules = note("records", lambda fields: _each(fields, _record))
        records = Records(overall, by_rules, note("help", lambda fields: _each(fields, _aids)))
        options = note("options", _options)
    progress = Progress.read(game, attempt["joined"])._replace(
        key=attempt["key"], aids=frozenset(attempt["aids"]), is_by_hand=attempt["by_hand"]
    )
    challenge = attempt["challenge"] and Challenge(*attempt["challenge"])
    return Saved(
        Attempt(progress, attempt["name"], cards, attempt["seconds"], challenge), records, options
    )


def _read_note(notes: Mapping[str, Line], label: str, read: Callable[[Any], _Value]) -> _Value:
    if label not in notes:
        raise NotationError(f"the autosave has lost its {label.title()} line")
    try:
        return read(read_json(notes[label].text))
    except ValueError as error:
        cause = str(error).removeprefix("line 1: ")
        raise notes[label].error(f"the {label} line is damaged: {cause}") from None


def _from_format_1(fields: Any) -> dict[str, Any]:
    fields = _checked(fields, {name: _ATTEMPT[name] for name in ("key", "seconds", "aids")})
    by_hand = "script" not in fields["aids"]
    return {**fields, "name": fields["key"], "by_hand": by_hand, "joined": [], "challenge": None}


def _record_fields(record: Record) -> dict[str, object]:
    return {
        **{name: getattr(record, name) for name in BESTS},
        "older": record._older._asdict(),
        "latest": {name: "won" if is_won else "lost" for name, is_won in record._latest},
    }


def _record(fields: Any) -> Record:
    fields = _checked(fields, _RECORD)
    return Record(
        **{name: fields[name] for name in BESTS},
        _older=Counts(**fields["older"]),
        _latest=tuple((name, result == "won") for name, result in fields["latest"].items()),
    )


def _aids(value: Any) -> frozenset[str]:
    return frozenset(_checked({"aids": value}, {"aids": _ATTEMPT["aids"]})["aids"])


def _options(fields: Any) -> Options:
    saved, known = _each(fields, lambda value: value), Options().choices
    unknown = {name: value for name, value in saved.items() if name not in known}
    return Options(unknown=unknown).with_choices({n: saved[n] for n in saved if n in known})


def _each(fields: Any, read: Callable[[Any], _Value]) -> dict[str, _Value]:
    if not isinstance(fields, dict):
        raise NotationError(f"it should hold names and values, not {quoted(fields)}")
    return {name: read(value) for name, value in fields.items()}


def _checked(fields: Any, checks: Mapping[str, _Check]) -> dict[str, Any]:
    if not isinstance(fields, dict) or fields.keys() != checks.keys():
        raise NotationError(f"it should hold just {', '.join(checks)}")
    for name, is_valid in checks.items():
        if not is_valid(fields[name]):
            raise NotationError(f"{name} cannot be {quoted(fields[name])}")
    return fields


def _is_count(value: Any) -> bool:
    return type(value) is int and value >= 0


def _is_time(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value < float("inf")


def _is_list(value: Any, is_valid: _Check) -> bool:
    return isinstance(value, list) and all(map(is_valid, value))


def _are_counts(value: Any) -> bool:
    if not isinstance(value, dict) or value.keys() != set(Counts._fields):
        return False
    played, won, streak, best_streak = counts = Counts(**value)
    return all(map(_is_count, counts)) and played >= won >= best_streak >= streak


def _are_results(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and len(value) <= REMEMBERED_GAMES
        and all(result in ("won", "lost") for result in value.values())
    )


_ATTEMPT: dict[str, _Check] = {
    "key": lambda value: isinstance(value, str),
    "name": lambda value: isinstance(value, str),
    "seconds": _is_time,
    "aids": lambda value: _is_list(value, AIDS.__contains__),
    "by_hand": lambda value: isinstance(value, bool),
    "joined": lambda value: _is_list(value, _is_count),
    "challenge": lambda value: value is None or (_is_list(value, _is_count) and len(value) == 2),
}
_RECORD: dict[str, _Check] = {
    "best_seconds": lambda value: value is None or _is_time(value),
    "fewest_moves": lambda value: value is None or _is_count(value),
    "best_standard_score": lambda value: value is None or _is_count(value),
    "best_vegas_score": lambda value: value is None or type(value) is int,
    "older": _are_counts,
    "latest": _are_results,
}
