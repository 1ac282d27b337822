"""An autosave's text: the player's own game, as `Game.save` writes it, and six more lines.

`Games` has the record's rows. The others are JSON: `Attempt` (the game's clock and so on), `Aside`
(the other games), `Records` (what the rows leave out), `Help` and `Options`.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from ...engine import DECK, Card, NotationError, Position
from ...formats.json_text import read_json
from ...formats.own.rules import read_rules, write_rules
from ...formats.own.saved_game import FORMAT, SavedGame, read_game, write_game
from ...progress import Progress
from ..attempt import Attempt, Challenge, Options
from ..editor.draft import Draft
from ..editor.layout import Layout, names
from . import migration
from .checks import (
    NAME,
    Check,
    are_aids,
    checked,
    checked_row,
    each,
    is_count,
    is_day,
    is_instant,
    is_name,
    is_time,
    list_of,
    matching,
    number,
    of_type,
    optional,
)
from .legacy import read_legacy
from .records import Records, cards_name
from .rows import Row, read_row

_Value = TypeVar("_Value")


class Saved(NamedTuple):
    """All that outlives a session.

    `attempts` has the game on the board, and then the others, the latest first. `help` has the aids
    used on each of the latest deals.
    """

    attempts: tuple[Attempt, ...]
    records: Records
    help: Mapping[str, frozenset[str]]
    options: Options

    @property
    def attempt(self) -> Attempt:
        """The player's own game: the one on the board, or the one that it stands in for."""
        return on_the_table(self.attempts)[-1]


def on_the_table(attempts: tuple[Attempt, ...]) -> list[Attempt]:
    """The first attempt and, while the last only stands in for another, that one too."""
    table, others = [attempts[0]], {each.progress.key: each for each in attempts[1:]}
    while (table[-1].role or table[-1].draft) and table[-1].origin in others:
        table.append(others.pop(table[-1].origin))
    return table


def write_autosave(saved: Saved) -> str:
    """The text. Raises `NotationError` rather than write what `read_autosave` would refuse."""
    own, records, options = saved.attempt, saved.records, saved.options
    aside = [each for each in saved.attempts if each is not own]
    notes = {
        "Attempt": {**_attempt_fields(own), "board": saved.attempts[0].progress.key},
        "Aside": [{**_attempt_fields(a), "game": _game_text(a.progress)} for a in aside],
        "Records": {"reset_at": records.reset_at, "rules": records.rules, "legacy": records.legacy},
        "Help": {cards: sorted(aids) for cards, aids in saved.help.items()},
        "Options": {**options.choices, **options.unknown},
    }
    lines = [f"{label}: {json.dumps(fields)}" for label, fields in notes.items()]
    return f"{write_game(own.progress.saved(), [*lines, records.text], FORMAT)}\n"


def read_autosave(text: str | bytes, device: str | None = None) -> Saved:
    """Read an autosave in any format, or a plain saved game.

    `device` names the one that wrote it, if the caller knows. Formats 1 and 2 do not say.
    """
    game = read_game(text)
    records = _records(game, device) if game.notes else Records()
    if "attempt" in game.notes:
        attempt, board = _note(game, "attempt", lambda fields: _own_attempt(game, fields))
    else:  # `Game.save` has put this game in the file
        attempt, board = records.new_attempt(Progress.read(game)), None
    if game.format == 1 or not game.notes:
        used = {cards_name(game.start): attempt.progress.aids} if game.notes else {}
        return Saved((attempt,), records, used, Options())
    aside = _note(game, "aside", _games_aside) if game.format > 3 else []
    attempts = sorted([attempt, *aside], key=lambda each: each.progress.key != board)
    used = _note(game, "help", lambda fields: each(fields, _aids))
    return Saved(tuple(attempts), records, used, _note(game, "options", _options))


def _note(
    game: SavedGame, label: str, read: Callable[[Any], _Value], parse: Any = read_json
) -> _Value:
    if label not in game.notes:
        raise NotationError(f"the autosave has lost its {label.title()} line")
    try:
        return read(parse(game.notes[label].text))
    except ValueError as error:
        cause = str(error).removeprefix("line 1: ")
        raise game.notes[label].error(f"the {label} line is damaged: {cause}") from None


# The record


def _records(game: SavedGame, device: str | None) -> Records:
    def of_format_3(fields: Any, games: list[tuple[str, Row]]) -> Records:
        rows = [row for _, row in games]
        return _checked_records(migration.from_format_3(fields, games, device), rows)

    def of_formats_1_and_2(overall: Any) -> Records:
        overall = migration.read_old_record(overall)
        return of_format_3(*migration.as_format_3(overall, by_rules, game.start.rules))

    if game.format > 3:
        rows = _note(game, "games", _rows, parse=lambda text: text.split("; "))
        return _note(game, "records", lambda fields: _checked_records(fields, rows))
    if game.format == 3:
        games = _note(game, "games", migration.rows_of_format_3)
        return _note(game, "records", lambda fields: of_format_3(fields, games))
    by_rules = {}
    if game.format == 2:
        by_rules = _note(game, "records", lambda fields: each(fields, migration.read_old_record))
    return _note(game, "record", of_formats_1_and_2)


def _rows(words: list[str]) -> list[Row]:
    if words[0] != str(len(words) - 1):
        raise NotationError(f"it lists {len(words) - 1} games, which is not what its count says")
    return list(map(read_row, words[1:]))


def _checked_records(fields: Any, rows: list[Row]) -> Records:
    for text in checked(fields, _RECORDS)["rules"].values():
        read_rules(checked({"rules": text}, {"rules": of_type(str)})["rules"])
    by_name = {row.name: row for row in sorted(rows, key=lambda row: (row.time, row.name))}
    if len(by_name) < len(rows):
        raise NotationError("a game is listed twice")
    return Records(by_name, fields["rules"], read_legacy(fields["legacy"]), fields["reset_at"])


# The games


def _attempt_fields(attempt: Attempt) -> dict[str, Any]:
    progress, layout = attempt.progress, attempt.draft and attempt.draft.layout
    fields = {
        "key": progress.key,
        "name": attempt.name,
        "seconds": attempt.seconds,
        "aids": sorted(progress.aids),
        "by_hand": progress.is_by_hand,
        "joined": _joins(progress),
        "challenge": attempt.challenge and [*attempt.challenge[:2], *attempt.challenge.aids],
        "day": attempt.day,
        "edited": attempt.is_edited,
        "origin": attempt.origin,
        "role": attempt.role,
        "guarded": attempt.is_guarded,
        "layout": layout and [
            {pile: names(cards) for pile, cards in layout.piles.items()},
            layout.face_down,
            write_rules(layout.rules, layout.pass_number),
        ],
    }  # fmt: skip
    return checked(fields, _ATTEMPT)


# The games set aside are saved again with every move, and seldom change.


@lru_cache(maxsize=32)
def _game_text(progress: Progress) -> str:
    return write_game(progress.saved())


@lru_cache(maxsize=32)
def _joins(progress: Progress) -> list[int]:
    return progress.end.joins()


def _own_attempt(game: SavedGame, fields: Any) -> tuple[Attempt, str | None]:
    """With the key of the game that was on the board. Earlier formats have fewer fields."""
    checks = {**_ATTEMPT, "board": of_type(str)}
    fields = checked(fields, {name: checks[name] for name in _OLD_FIELDS.get(game.format, checks)})
    filled = {"name": fields["key"], "by_hand": "script" not in fields["aids"], "joined": []}
    return _attempt(game, dict.fromkeys(_ATTEMPT) | filled | fields), fields.get("board")


def _games_aside(games: Any) -> list[Attempt]:
    if not isinstance(games, list) or len(games) > _MOST_GAMES:
        raise NotationError(f"it should list at most {_MOST_GAMES} games")
    games = [checked(fields, {**_ATTEMPT, "game": of_type(str)}) for fields in games]
    return [_attempt(read_game(fields["game"]), fields) for fields in games]


def _attempt(game: SavedGame, fields: dict[str, Any]) -> Attempt:
    progress = Progress.read(game, fields["joined"])._replace(
        key=fields["key"], aids=frozenset(fields["aids"]), is_by_hand=fields["by_hand"]
    )
    friend = fields["challenge"]
    return Attempt(
        progress,
        fields["name"],
        fields["seconds"],
        friend and Challenge(friend[0], friend[1], tuple(friend[2:])),
        fields["day"],
        bool(fields["edited"]),
        fields["origin"],
        fields["role"],
        fields["layout"] and _draft(fields["layout"], game.start),
        bool(fields["guarded"]),
    )


def _draft(fields: Any, last_legal: Position) -> Draft:
    piles, face_down, rules = checked_row(fields, _LAYOUT).values()
    legal = Layout.of(last_legal)
    checked(piles, dict.fromkeys(legal.piles, list_of(of_type(str))))
    checked(face_down, {n: number(0, max(0, len(piles[n]) - 1)) for n in legal.face_down})
    if sorted(card for pile in piles.values() for card in pile) != sorted(names(DECK)):
        raise NotationError("the layout does not have each card once")
    piles = {name: tuple(map(Card.parse, piles[name])) for name in legal.piles}
    layout = Layout(piles, {n: face_down[n] for n in legal.face_down}, *read_rules(rules))
    return Draft((legal, layout), 1)


def _aids(aids: Any) -> frozenset[str]:
    return frozenset(checked({"aids": aids}, {"aids": are_aids})["aids"])


def _options(fields: Any) -> Options:
    saved, known = each(fields, lambda value: value), Options().choices
    unknown = {name: value for name, value in saved.items() if name not in known}
    return Options(unknown=unknown).with_choices({n: saved[n] for n in saved if n in known})


def _is_challenge(value: Any) -> bool:
    match value:
        case [moves, seconds, *aids]:
            return is_count(moves) and optional(is_count)(seconds) and are_aids(aids)
    return False


_MOST_GAMES = 100
_RECORDS: dict[str, Check] = {
    "reset_at": is_instant,
    "rules": of_type(dict),
    "legacy": of_type(list),
}
_LAYOUT = {"piles": of_type(dict), "face_down": of_type(dict), "rules": of_type(str)}
_ATTEMPT: dict[str, Check] = {
    "key": matching(f"{NAME}(/[ -~]{{1,200}})?"),
    "name": is_name,
    "seconds": is_time,
    "aids": are_aids,
    "by_hand": of_type(bool),
    "joined": list_of(is_count),
    "challenge": optional(_is_challenge),
    "day": optional(is_day),
    "edited": of_type(bool),
    "origin": optional(of_type(str)),
    "role": optional(matching("shown|copy")),
    "guarded": of_type(bool),
    "layout": optional(of_type(list)),
}
_OLD_FIELDS = {1: ["key", "seconds", "aids"], 2: [*_ATTEMPT][:7], 3: [*_ATTEMPT][:9]}
