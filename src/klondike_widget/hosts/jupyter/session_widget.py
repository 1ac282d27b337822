"""A widget that hosts a session: it lets one change in at a time, and then publishes it.

Publishing compares the session with what the page, the file and the observers last had. So an
update that an interrupt cut short is made good by the next one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.resources import files
from threading import RLock
from time import monotonic
from typing import Any, TypeVar

from anywidget import AnyWidget
from traitlets import Dict, Int, TraitError, Unicode

from ...game import call_all, progress_of, watchers
from ...session.jobs import Job, Result, Work
from ...session.notices import failure, refusal
from ...session.page import Page
from . import schedulers
from .autosave import Autosave
from .traits import Observers

# Jupyter drops a kernel's messages past 1,000 a second, and the page would keep a stale board.
_GAP_SECONDS = 1 / 30

_Answer = TypeVar("_Answer")


def _bundled(name: str) -> str:
    return (files("klondike_widget") / "static" / name).read_text(encoding="utf-8")


class SessionWidget(AnyWidget):
    """Keeps a session's views, observers and file in step with it."""

    _esm = Unicode(_bundled("board.js")).tag(sync=True)
    _css = Unicode(_bundled("board.css")).tag(sync=True)

    # Made as it is sent, so a burst of moves costs one snapshot for each message, not each move.
    _board = Dict().tag(sync=True, to_json=lambda _, board: board._page_state())
    _moves_by_hand = Int().tag(sync=True)  # marimo re-runs cells only when the page sets a trait

    def __init__(self, page: Page, autosave: Autosave | None) -> None:
        self._page, self._session, self._autosave = page, page.session, autosave
        self._lock = RLock()
        self._scheduler = schedulers.Scheduler(self._session.jobs, self._deliver, self._lock)
        self._observers = Observers(self, self._session, self._lock, self._send_soon)
        self._is_open = False
        self._unsent: set[tuple[Any, str]] = set()  # traits, of this widget or of linked ones
        self._next_send = 0.0
        super().__init__()
        self._synced: dict[str, Any] = {
            name: window.metadata.get("to_json", self._trait_to_json)
            for name, window in self._observers.windows.items()
            if name in self.keys
        }
        self._sent_version, self._sent = self._session.version, self._synced_values()
        self._is_open = True
        self._session.watch(self._game_changed)
        self.on_msg(self._receive)
        if autosave:
            autosave.take_over(partial(self._change, self._note_save_error, by_cell=False))
        self._publish(tell=False)

    # Letting changes in

    def _change(self, action: Callable[[], _Answer], *, by_cell: bool = True) -> _Answer:
        """Do something to the session, and publish it."""
        return self._enter(partial(self._session.change, action), by_cell=by_cell)

    def _enter(self, change: Callable[[], _Answer], *, by_cell: bool) -> _Answer:
        # Observers run on the thread that made the move, so others leave its changes to it.
        game = self._session.game
        progress, tell = progress_of(game), True
        try:
            with self._lock:
                if by_cell:
                    return change()
                self._session.catch_up()
                before = self._observers.values()
                answer = change()
                tell = before != self._observers.values()
                return answer
        finally:
            has_moved = tell and progress_of(game) is not progress
            others = [each for each in watchers(game) if has_moved and each != self._game_changed]
            call_all([partial(self._publish, tell=tell), *others])

    def _game_changed(self) -> None:
        with self._lock:
            self._session.catch_up()
        self._publish(tell=True)

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        self._next_send = 0.0  # the player is waiting for the answer
        try:
            self._enter(partial(self._page.receive, message), by_cell=False)
        except Exception as error:  # most likely an observer's
            self._change(partial(setattr, self._session, "notice", failure(error)), by_cell=False)

    def _deliver(self, name: str, job: Job, result: Result | None) -> None:
        if result:
            try:
                self._enter(partial(self._session.deliver, name, job, result), by_cell=False)
            except Exception as error:  # an observer's
                with suppress(Exception):  # the notice is for the first that raised
                    self._enter(partial(self._session.fail, name, error), by_cell=False)
        elif job.is_done:
            with self._lock:
                self._session.deliver(name, job, None)
            self._publish(tell=False)  # more may have come to send or to save meanwhile

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take traits that the page set. A value that Python refuses is put right there."""
        for name in [name for name in sync_data if name in self.keys]:
            self._next_send = 0.0
            try:
                if name in ("_board", "_esm", "_css"):
                    raise TraitError(f"{name} is not the page's to set")
                if name in self._sent:
                    self._sent[name] = sync_data[name]
                super().set_state({name: sync_data[name]})
            except Exception as error:
                self._next_send = 0.0
                self._unsent.add((self, name))
                is_refused = isinstance(error, TraitError | TypeError | ValueError)
                notice = refusal(error) if is_refused else failure(error)
                self._change(partial(setattr, self._session, "notice", notice))

    # Publishing

    def _publish(self, *, tell: bool) -> None:
        """Update the page and the file, and then tell the observers, who may take their time."""
        with self._lock:
            if not self._is_open:
                self._session.jobs.clear()
                return
            self._save_if_new()
            self._send_if_new()
            self._scheduler.wake()
        if tell and not self._cross_validation_lock:
            self._observers.tell()

    def _save_if_new(self) -> None:
        if autosave := self._autosave:
            autosave.latest = self._session.saved
            if autosave.is_due and "save" not in self._session.jobs:
                self._session.jobs["save"] = Job(autosave.in_background(self._note_save_error))

    def _note_save_error(self) -> None:
        self._session.save_error = self._autosave.problem if self._autosave else None

    def _send_if_new(self) -> None:
        """Send at once or, in a burst, all together a moment later."""
        if self._cross_validation_lock or self._holding_sync:
            return
        if self._unsent or self._sent_version != self._session.version:
            if (delay := self._next_send - monotonic()) <= 0:
                self._send_now()
            elif "send" not in self._session.jobs:
                self._session.jobs["send"] = Job(_rest(delay))  # its end publishes again

    def _synced_values(self) -> dict[str, object]:
        return {name: as_json(getattr(self, name), self) for name, as_json in self._synced.items()}

    def _send_now(self) -> None:
        version, state, unsent = self._session.version, self._synced_values(), set(self._unsent)
        names = {name for name in state if state[name] != self._sent[name]}
        names |= {name for widget, name in unsent if widget is self}
        super().send_state(names | {"_board"} if version != self._sent_version else names)
        for widget, name in unsent:
            if widget is not self:
                widget.send_state(name)
        self._unsent -= unsent
        self._sent_version, self._sent, self._next_send = version, state, monotonic() + _GAP_SECONDS

    def _send_soon(self, widget: Any, name: str) -> None:
        with self._lock:
            self._unsent.add((widget, name))
        self._publish(tell=False)

    def _page_state(self) -> dict[str, object]:
        with self._lock:
            return self._page.state()

    # What ipywidgets expects of any widget

    def send_state(self, key: str | Iterable[str] | None = None) -> None:
        """Send traits to the page, with whatever else has changed."""
        with self._lock:
            if not self._is_open:
                super().send_state(key)
                return
            names = self.keys if key is None else [key] if isinstance(key, str) else key
            self._unsent.update((self, name) for name in tuple(names))
            if key is None or self._holding_sync:
                self._send_now()
        self._publish(tell=False)

    @contextmanager
    def hold_trait_notifications(self) -> Iterator[None]:
        """Tell observers and the page of all changes together, as the block ends."""
        options = self._session.options
        try:
            with super().hold_trait_notifications():
                try:
                    yield
                except TraitError:
                    for name, value in options.choices.items():
                        setattr(self, name, value)
                    raise
        finally:
            self._publish(tell=True)

    def close(self) -> None:
        """Finish saving, end all background work and remove the views."""
        with self._lock:
            if self._is_open:
                self._session.catch_up()
                self._save_if_new()
                self._send_now()
            self._is_open = False
            self._session.watch(None)
            self._session.jobs.clear()
        if self.comm is not None:
            self.layout.close()
        super().close()
        if self._autosave:
            self._autosave.close()

    def __del__(self) -> None:
        """Only a closed widget is ever collected, and a collector must not wait for the lock."""


def _rest(seconds: float) -> Work:
    yield seconds
    return None
