"""The static site's Python: a session that js/site/worker.js drives, in Pyodide."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial
from time import monotonic

from ..engine import NotationError
from ..engine.deals import random_deal
from ..game import Game
from ..session.attempt import Options
from ..session.games.open_game import open_link
from ..session.jobs import take_turn
from ..session.notices import refusal
from ..session.protocol.intents import Page
from ..session.session import Session
from .browser_saves import THIS_TAB, Saves


class BrowserHost:
    """Takes the page's messages, and answers through `post`. Both are JSON text.

    The first has the stored `saves`, and two intents to carry out before any card shows: the last
    page's `clock`, and this page's `address`.
    """

    def __init__(self, post: Callable[[str], object], site: str | None = None) -> None:
        self._post = post
        self._session = Session(Session.fresh(Game(), Options()), site=site)
        self._page = Page(self._session, reads_address=True)
        self._saves = Saves(self._session)
        self._version: int | None = None

    def receive(self, text: str) -> None:
        """Carry out a message, and send the page whatever it changes."""
        match json.loads(text):
            case {"saves": saves, "clock": clock, "address": address}:
                self._session.change(partial(self._saves.restore, saves))
                if clock:
                    self._page.receive(clock)
                if address:
                    was_here = any(save["key"] == THIS_TAB for save in saves)
                    self._session.change(partial(self._open_link, address["fields"], was_here))
            case {"otherTab": save}:
                self._saves.absorb(save)
            case intent:
                self._page.receive(intent)
        self._publish()

    def work(self) -> float | None:
        """Do a slice of any long work. Returns the seconds until the next, if there is more."""
        rest = take_turn(self._session.jobs, self._session.deliver, monotonic())
        if self._session.version != self._version:
            self._publish()
        return rest

    def _open_link(self, fields: dict[str, str], was_here: bool) -> None:
        """Open the game that the address names. A draw with no deal keeps a game with that draw."""
        session, records = self._session, self._session.records
        try:
            if "deal" in fields or fields.get("draw") != str(session.rules.draw_count):
                open_link(session, {"deal": random_deal(), **fields}, asks_first=False)
        except ValueError as error:
            session.say(refusal(error))
        if not was_here:  # the game that has made way is on another tab's table, and is not lost
            session.games.records = records

    def _publish(self) -> None:
        session = self._session
        if session.version != self._version:
            self._version = session.version
            state = {**self._page.state(), "readsAddress": False}  # it has been read already
            self._post(json.dumps({"state": state, "options": session.options.choices}))
        self._save()  # second, so that no move waits for it

    def _save(self) -> None:
        try:
            if save := self._saves.unsaved():
                self._post(json.dumps({"save": save}))
        except NotationError as error:
            self._post(json.dumps({"saveError": f"Not saved: {error}."}))
