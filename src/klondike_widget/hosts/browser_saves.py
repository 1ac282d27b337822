"""Keeping a session in a browser's storage, which all of its tabs share.

Each save is a whole autosave under a key that is written once, so no tab can write over another's.
A save is removed only once a newer one holds all that it did. js/site/storage.js is the other half.
"""

from __future__ import annotations

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TypedDict

from ..engine import NotationError
from ..game import Entry, Progress
from ..session.attempt import Attempt, Options, Saved
from ..session.autosave import read_autosave, write_autosave
from ..session.history import Records
from ..session.notices import Notice
from ..session.session import Session


class Save(TypedDict):
    """An entry in the browser's storage."""

    key: str
    text: str


class NewSave(Save):
    """An entry to write, and the keys to remove once it is written."""

    replaces: list[str]


class Saves:
    """Brings saves into a session, and says what to store. Call `restore` before the rest."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._games: dict[str, str | None] = {}  # each save's game, unless another has more of it
        self._found: dict[str, Entry] = {}  # each game's line as it was restored
        self._written: Saved | None = None
        self._tab = os.urandom(4).hex()
        self._time = 0

    def restore(self, saves: Iterable[Save]) -> None:
        """Go on with the first save's game, and keep a way back to the others' unfinished ones."""
        readable: dict[str, Saved] = {}
        problem = None
        for save in saves:
            try:
                readable[save["key"]] = read_autosave(save["text"])
            except NotationError as error:
                if not readable:  # an older one was reported when it was the newest
                    problem = f"A saved game cannot be read, and is left as it is: {error}."
        if readable:
            self._session.change(lambda: self._resume(readable))
        if problem:
            notice = Notice(problem, is_refusal=True)
            self._session.change(lambda: setattr(self._session, "notice", notice))

    def absorb(self, save: Save) -> None:
        """Take in the record and the options that another tab has just saved."""
        session = self._session
        with suppress(NotationError):  # from a newer build: it stays stored for the next reload
            _, records, options = read_autosave(save["text"])
            records, options = session.records.with_tab(records), _shared(session.options, options)
            was_saved = session.saved == self._written
            if (records, options) != (session.records, session.options):
                session.change(lambda: vars(session).update(records=records, options=options))
            if was_saved:  # saving again would make this tab's game the newest
                self._written = session.saved

    def unsaved(self) -> NewSave | None:
        """What to store, if there is anything new. Raises `NotationError` if it cannot be saved."""
        saved = self._session.saved
        if saved == self._written:
            return None
        self._written = saved
        text = write_autosave(saved)
        set_aside = {attempt.progress.key for _, attempt in self._session.shelf}
        self._keep_if_parted(saved.attempt.progress)
        replaces = [key for key, game in self._games.items() if game not in set_aside]
        for key in replaces:
            del self._games[key]
        self._time = max(time.time_ns() // 10**6, self._time + 1)
        key = f"{self._time}-{self._tab}"
        self._games[key] = saved.attempt.progress.key
        return {"key": key, "text": text, "replaces": replaces}

    def _keep_if_parted(self, progress: Progress) -> None:
        """Leave a restored line's save alone once play turns off it: another tab may be on it."""
        found = self._found.get(progress.key)
        if found and not _goes_through(progress.end, found):
            del self._found[progress.key]
            self._games = {key: game for key, game in self._games.items() if game != progress.key}

    def _resume(self, saves: dict[str, Saved]) -> None:
        attempts = _longest_lines({key: saved.attempt for key, saved in saves.items()})
        self._games = dict.fromkeys(saves)
        self._games |= {key: attempt.progress.key for key, attempt in attempts.items()}
        self._found = {each.progress.key: each.progress.end for each in attempts.values()}
        records = Records()
        for saved in saves.values():
            records = records.with_tab(saved.records)
        # This tab's own copy has no time in its key, and other tabs may have saved since.
        newest = saves[max(saves, key=lambda key: (key[:1].isdigit(), key))]
        options = _shared(next(iter(saves.values())).options, newest.options)
        first, *others = attempts.values()
        self._session.resume(Saved(first, records, options))
        self._session.inherit(others, records)


def _longest_lines(attempts: dict[str, Attempt]) -> dict[str, Attempt]:
    """Tabs that opened one game: keep the furthest on, or both as two games if they parted ways."""
    kept: list[tuple[str, Attempt]] = []
    for key, attempt in attempts.items():
        progress = attempt.progress
        for place, (_, other) in enumerate(kept):
            if other.progress.key.partition("/")[0] != progress.key.partition("/")[0]:
                continue
            if _goes_through(other.progress.end, progress.end):
                break
            if _goes_through(progress.end, other.progress.end):
                progress = progress._replace(key=other.progress.key)
                kept[place] = key, attempt._replace(progress=progress)
                break
            if other.progress.key == progress.key:
                progress = progress._replace(key=f"{progress.key}/{key}")
        else:
            kept.append((key, attempt._replace(progress=progress)))
    return dict(kept)


def _goes_through(end: Entry, earlier: Entry) -> bool:
    return end.moves()[: earlier.count] == earlier.moves()


def _shared(ours: Options, theirs: Options) -> Options:
    """Tabs share their options, but for those that would count as help in the other's game."""
    return replace(
        theirs, coach=ours.coach, show_hidden=ours.show_hidden, show_chance=ours.show_chance
    )
