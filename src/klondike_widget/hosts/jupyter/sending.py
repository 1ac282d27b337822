"""When a board's traits go to the page. Hosts lose messages in two ways, and the last must arrive.

Jupyter drops a kernel's messages past 1,000 a second, so a burst of changes is sent as one.

Colab drops all that a thread sends. So what a thread has sent goes again with the next message from
a cell or a handler, and while work is pending such a message invites the page to poll. A thread's
own message withdraws the invitation, so where those do arrive the polling stops.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count
from threading import get_ident, main_thread
from time import monotonic
from typing import Any

from ipywidgets import Widget

from ...session.jobs import Job, Span, Work
from ...session.session import Session

_GAP_SECONDS = 1 / 30
_UNSEEN_JOBS = {"save", "send"}


class Sender:
    """Sends a board's traits, and those of widgets linked to it. Call it under the board's lock.

    `names` are the synced traits that follow the session.
    """

    def __init__(self, board: Any, session: Session, names: Iterable[str]) -> None:
        self._board, self._session = board, session
        self._version, self._values = session.version, board.get_state(list(names))
        self._unsent: set[tuple[Any, str]] = set()
        self._sent_by_thread: set[tuple[Any, str]] = set()
        self._next_send = 0.0
        self._handler_thread: int | None = None
        self._serials = count(1)

    def add(self, widget: Any, name: str) -> None:
        """Have a trait go with the next message, whether or not it has changed."""
        self._unsent.add((widget, name))

    def hear(self, traits: dict[str, Any]) -> None:
        """The page has spoken, perhaps to set these traits, and is waiting for the answer."""
        self._next_send, self._handler_thread = 0.0, get_ident()
        self._values.update({name: traits[name] for name in traits if name in self._values})

    def hurry(self) -> None:
        """Let the next `send_if_new` send at once, even if a thread has sent it all before."""
        self.hear({})
        self._unsent |= self._sent_by_thread

    def invitation(self) -> int:
        """A new number if the page should poll, or else 0."""
        is_working = self._session.jobs.keys() - _UNSEEN_JOBS
        return next(self._serials) if is_working and not self._is_on_thread() else 0

    def send_if_new(self) -> None:
        """Send at once or, in a burst, all together a moment later."""
        if self._unsent or self._version != self._session.version:
            if (delay := self._next_send - monotonic()) <= 0:
                self.send()
            elif "send" not in self._session.jobs:
                self._session.jobs["send"] = Job(_rest(delay), Span.BOARD)  # its end publishes

    def send(self) -> None:
        """Send all that is new."""
        board, version = self._board, self._session.version
        values, is_on_thread = board.get_state(self._values.keys()), self._is_on_thread()
        traits = {(board, name) for name in values if values[name] != self._values[name]}
        traits |= self._unsent if is_on_thread else self._unsent | self._sent_by_thread
        if version != self._version:
            traits.add((board, "_board"))
        Widget.send_state(board, {"_poll", *(name for owner, name in traits if owner is board)})
        for owner, name in traits:
            if owner is not board:
                owner.send_state(name)
        self._sent_by_thread = self._sent_by_thread | traits if is_on_thread else set()
        self._unsent -= traits
        self._version, self._values, self._next_send = version, values, monotonic() + _GAP_SECONDS

    def _is_on_thread(self) -> bool:
        return get_ident() not in (main_thread().ident, self._handler_thread)


def _rest(seconds: float) -> Work:
    yield seconds
    return None
