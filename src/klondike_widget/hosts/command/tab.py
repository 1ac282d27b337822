"""One tab's Python: the static site's host, on a websocket. js/src/host/command.js is its page."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ..browser import BrowserHost

MOST_TABS = 8
_TRY_AGAIN_LATER = 1013  # a websocket's close code


class Tab(WebSocketHandler):
    """Carries a tab's messages. Tornado refuses a socket that another site's page opens."""

    _playing: ClassVar[set[Tab]] = set()
    _turn: asyncio.Handle | None = None

    def open(self, *_: str, **__: str) -> None:
        """Give the tab a session, if there is room for one more."""
        if len(self._playing) >= MOST_TABS:
            reason = f"The game is open in {MOST_TABS} tabs. Close one, then reload this page."
            self.close(_TRY_AGAIN_LATER, reason)
            return
        flags, site = self.settings["flags"], self.settings["site"]
        if (draw := self.get_query_argument("draw", "")) in ("1", "3"):
            flags = flags | {"draw": draw}  # the page reads an address only if it names a deal
        is_reload = self.get_query_argument("reload", "") == "true"
        self._host = FlaggedHost(self._post, flags, site, is_reload=is_reload)
        self._playing.add(self)
        self.set_nodelay(True)

    def on_message(self, message: Any) -> None:
        """Carry out a message, and start on any long work that it asks for."""
        if self in self._playing:
            self._host.receive(message)
            self._work()

    def on_close(self) -> None:
        """The browser has the saves, so the session and its work just end."""
        self._playing.discard(self)

    def _work(self) -> None:
        """Long work takes turns with every tab's messages, on the event loop."""
        if self._turn:
            self._turn.cancel()
        if self in self._playing and (rest := self._host.work()) is not None:
            self._turn = asyncio.get_running_loop().call_later(rest, self._work)

    def _post(self, text: str) -> None:
        """A tab may close before a write or during it, and neither is an error."""
        with suppress(WebSocketClosedError):
            asyncio.gather(self.write_message(text), return_exceptions=True)


class FlaggedHost(BrowserHost):
    """Except on a reload, the command line fills in what the address leaves out."""

    def __init__(
        self,
        post: Callable[[str], object],
        flags: dict[str, str],
        site: str | None,
        *,
        is_reload: bool,
    ) -> None:
        super().__init__(post, site)
        self._flags, self._is_reload = flags, is_reload

    def receive(self, text: str) -> None:
        """Carry out a message. The first has the browser's saves and the page's address."""
        match message := json.loads(text):
            case {"saves": saves, "address": address} if not (self._is_reload and saves):
                address = address or {"do": "address", "fields": {}, "view": "page", "serial": 0}
                if fields := self._flags | address["fields"]:
                    text = json.dumps(message | {"address": address | {"fields": fields}})
        super().receive(text)
