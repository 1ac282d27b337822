"""An autosave's text: a saved game, with lines of JSON for the clock, the records and the menu."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from ..engine import NotationError
from ..formats.json_text import read_json
from ..formats.saved_game import SavedGame, read_game, write_game
from ..game import Progress
from .attempt import Attempt, Challenge, Options, Saved
from .fields import (
    Check,
    are_aids,
    checked,
    each,
    is_count,
    is_day,
    is_time,
    list_of,
    of_type,
    optional,
)
from .history import Records, cards_name
from .history_text import (
    migrated,
    read_aids,
    read_games,
    read_old_record,
    read_records,
    records_fields,
)

_Value = TypeVar("_Value")


def write_autosave(saved: Saved) -> str:
    """The text. Raises `NotationError` rather than write what `read_autosave` would refuse."""
    attempt, records, options = saved
    progress = attempt.progress
    fields = {
        "key": progress.key,
        "name": attempt.name,
        "seconds": attempt.seconds,
        "aids": sorted(progress.aids),
        "by_hand": progress.is_by_hand,
        "joined": progress.end.joins(),
        "challenge": attempt.challenge and list(attempt.challenge),
        "day": attempt.day,
        "edited": attempt.is_edited,
    }
    notes = {
        "Attempt": checked(fields, _ATTEMPT),
        "Records": records_fields(records),
        "Games": records.games,
        "Help": {cards: sorted(aids) for cards, aids in records.aids.items()},
        "Options": {**options.choices, **options.unknown},
    }
    lines = [f"{label}: {json.dumps(fields)}" for label, fields in notes.items()]
    return f"{write_game(progress.saved(), lines)}\n"


def read_autosave(text: str | bytes) -> Saved:
    """Read an autosave in any format, or a plain saved game."""
    game = read_game(text)
    if not game.notes:
        return Saved(Attempt.at(Progress.read(game), Records()), Records(), Options())
    fields = _note(game, "attempt", lambda fields: _attempt_fields(fields, game.format))
    progress = Progress.read(game, fields["joined"])._replace(
        key=fields["key"], aids=frozenset(fields["aids"]), is_by_hand=fields["by_hand"]
    )
    attempt = Attempt(
        progress,
        fields["name"],
        cards_name(game.start),
        fields["seconds"],
        fields["challenge"] and Challenge(*fields["challenge"]),
        fields["day"],
        fields["edited"],
    )
    if game.format == 1:  # its record does not say under which rules the games were played
        records = migrated(_note(game, "record", read_old_record), {}, game.start.rules)
        return Saved(attempt, records.with_aids(attempt.cards, progress.aids), Options())
    if game.format == 2:
        by_rules = _note(game, "records", lambda fields: each(fields, read_old_record))
        records = migrated(_note(game, "record", read_old_record), by_rules, game.start.rules)
    else:
        games = _note(game, "games", read_games)
        records = replace(_note(game, "records", read_records), games=games)
    records = replace(records, aids=_note(game, "help", read_aids))
    return Saved(attempt, records, _note(game, "options", _options))


def _note(game: SavedGame, label: str, read: Callable[[Any], _Value]) -> _Value:
    if label not in game.notes:
        raise NotationError(f"the autosave has lost its {label.title()} line")
    try:
        return read(read_json(game.notes[label].text))
    except ValueError as error:
        cause = str(error).removeprefix("line 1: ")
        raise game.notes[label].error(f"the {label} line is damaged: {cause}") from None


def _attempt_fields(fields: Any, version: int) -> dict[str, Any]:
    """The fields of format 3, with those that an earlier format lacks filled in."""
    fields = checked(fields, {name: _ATTEMPT[name] for name in _ATTEMPT_NAMES[version]})
    by_hand = "script" not in fields["aids"]
    filled = {"name": fields["key"], "by_hand": by_hand, "joined": [], "edited": False}
    return {**filled, "challenge": None, "day": None, **fields}


def _options(fields: Any) -> Options:
    saved, known = each(fields, lambda value: value), Options().choices
    unknown = {name: value for name, value in saved.items() if name not in known}
    return Options(unknown=unknown).with_choices({n: saved[n] for n in saved if n in known})


def _is_challenge(value: Any) -> bool:
    match value:
        case [moves, seconds]:
            return is_count(moves) and (seconds is None or is_count(seconds))
    return False


_ATTEMPT: dict[str, Check] = {
    "key": of_type(str),
    "name": of_type(str),
    "seconds": is_time,
    "aids": are_aids,
    "by_hand": of_type(bool),
    "joined": list_of(is_count),
    "challenge": optional(_is_challenge),
    "day": optional(is_day),
    "edited": of_type(bool),
}
_ATTEMPT_NAMES = {
    1: ["key", "seconds", "aids"],
    2: ["key", "name", "seconds", "aids", "by_hand", "joined", "challenge"],
    3: list(_ATTEMPT),
}
