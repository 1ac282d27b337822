"""Keeping a session in a browser's storage, which all of its tabs share.

Each entry is an autosave under a key that is written once, so no tab can write over another's. It
is removed only once a newer one holds all that it did. The record is large and changes only as a
game ends, so it has entries of its own, whose game is a blank, and a move's save leaves it out.
js/site/storage.js is the other half.
"""

from __future__ import annotations

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from ..engine import NotationError
from ..game import Game
from ..session.attempt import Options
from ..session.notices import Notice
from ..session.record.autosave import Saved, read_autosave, write_autosave
from ..session.record.records import Records
from ..session.session import Session

THIS_TAB = "this tab"
"""The key of what a tab held before it was reloaded. Every other key starts with a time."""
_RECORD = "-record"

Save: TypeAlias = dict[str, str]
"""An entry in the browser's storage: its `key` and its `text`."""


class Saves:
    """Brings saves into a session, and says what to store. Call `restore` before the rest."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._keys: set[str] = set()  # of the entries whose contents the session has
        self._written: Saved | None = None
        self._stored = Records()  # the last record that is known to have an entry
        self._tab = os.urandom(4).hex()
        self._time = 0

    def restore(self, saves: Iterable[Save]) -> None:
        """Go on with this tab's game, or else the newest, and keep a way back to the others."""
        session, problem = self._session, None
        games: dict[str, Saved] = {}
        # Newest first, and this tab's last, since other tabs may have saved since.
        for save in sorted(saves, key=lambda s: (s["key"] != THIS_TAB, s["key"]), reverse=True):
            is_record = save["key"].endswith(_RECORD)
            try:
                saved = self._take_record(save)
            except NotationError as error:
                # An older one of its kind was reported when it was the newest.
                if not any(key.endswith(_RECORD) == is_record for key in self._keys):
                    what = "The record" if is_record else "A saved game"
                    problem = f"{what} cannot be read, and is left as it is: {error}."
            else:
                self._keys.add(save["key"])
                games |= {} if is_record else {save["key"]: saved}
        if newest := next(iter(games.values()), None):
            own = games.get(THIS_TAB, newest)
            options = _shared(own.options, newest.options)
            session.resume(own._replace(records=session.records, options=options))
            session.games.note(is_guarded=own.attempts[0].is_guarded or THIS_TAB not in games)
        for saved in games.values():
            session.inherit(saved)
        if problem:
            session.say(Notice(problem, is_refusal=True))

    def absorb(self, save: Save) -> None:
        """Take in the record, the help and the options that another tab has just saved."""
        session = self._session
        before, was_saved = session.saved, session.saved == self._written
        with suppress(NotationError):  # from a newer build: it stays stored for the next reload
            saved = self._take_record(save)
            session.games.add_help(saved.help)
            session.options = _shared(session.options, saved.options)
        if session.saved != before:
            session.change(session.catch_up)
        if was_saved and session.records == self._stored:
            self._written = session.saved  # saving again would make this tab's game the newest

    def unsaved(self) -> dict[str, object] | None:
        """The entry to write, after the `record` if that has changed, and the keys to remove then.

        It is None if nothing is new. Raises `NotationError` if the game cannot be saved.
        """
        saved = self._session.saved
        is_record_new = saved.records is not self._stored and saved.records != self._stored
        if saved == self._written and not is_record_new:
            return None
        self._written, self._time = saved, max(time.time_ns() // 10**6, self._time + 1)
        key, text = f"{self._time}-{self._tab}", write_autosave(saved._replace(records=Records()))
        record = None
        if is_record_new:
            blank = Session.fresh(Game(1), saved.options)._replace(records=saved.records)
            record = {"key": key + _RECORD, "text": write_autosave(blank)}
        kept = {record["key"]} if record else {k for k in self._keys if k.endswith(_RECORD)}
        replaces = sorted(self._keys - kept)
        self._keys, self._stored = {key, *kept}, saved.records
        return {"key": key, "text": text, "record": record, "replaces": replaces}

    def _take_record(self, save: Save) -> Saved:
        """Read an entry, and unite its record with ours. Before format 4, every entry had one."""
        ours = self._session.records
        device = next((each.name for each in ours.legacy.devices), None)
        saved = read_autosave(save["text"], device)
        united = self._session.games.records = ours.with_tab(saved.records)
        if save["key"].endswith(_RECORD):
            self._keys.add(save["key"])
            self._stored = united if united == saved.records else saved.records
        return saved


def _shared(ours: Options, theirs: Options) -> Options:
    """Tabs share their options, but for those that would count as help in the other's game."""
    return replace(
        theirs, coach=ours.coach, show_hidden=ours.show_hidden, show_chance=ours.show_chance
    )
