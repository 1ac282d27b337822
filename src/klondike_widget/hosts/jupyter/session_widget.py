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
from typing import Any, TypeVar

from anywidget import AnyWidget
from ipywidgets import Layout
from traitlets import Dict, Int, TraitError, Unicode

from ...game import call_all, progress_of, watchers
from ...session.jobs import Job, Result, Span
from ...session.notices import failure, refusal
from ...session.protocol.intents import Page
from . import cells, schedulers
from .autosave import Autosave
from .sending import Sender
from .traits import Observers

_Answer = TypeVar("_Answer")


def _bundled(name: str) -> str:
    return (files("klondike_widget") / "static" / name).read_text(encoding="utf-8")


class SessionWidget(AnyWidget):
    """Keeps a session's views, observers and file in step with it."""

    _esm = Unicode(_bundled("board.js")).tag(sync=True)
    _css = Unicode(_bundled("board.css")).tag(sync=True)

    # Made as it is sent, so a burst of moves costs one snapshot for each message, not each move.
    _board = Dict().tag(sync=True, to_json=lambda _, board: board._page_state())
    _poll = Int().tag(sync=True, to_json=lambda _, board: board._sender.invitation())
    _moves_by_hand = Int().tag(sync=True)  # marimo re-runs cells only when the page sets a trait

    def __init__(self, page: Page, autosave: Autosave | None, **traits: Any) -> None:
        self._page, self._session, self._autosave = page, page.session, autosave
        self._lock = RLock()
        self._scheduler = schedulers.Scheduler(self._session.jobs, self._deliver, self._lock)
        self._observers = Observers(self, self._session, self._lock, self._send_soon)
        synced = self._observers.windows.keys() & self.trait_names(sync=True)
        self._sender = Sender(self, self._session, synced)
        self._sync_holds: set[object] = set()
        self._notification_holds: set[object] = set()
        self._is_open = False
        super().__init__(**traits)
        # A layout that was handed in may be other widgets' too.
        self._own_layout = None if isinstance(traits.get("layout"), Layout) else self.layout
        self._is_open = True
        self._session.games.watch(self._game_changed)
        self.on_msg(self._receive)
        cells.flush_after_each(self._session, self._flush)
        if autosave:
            autosave.take_over(self._retire)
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
        if message == {"do": "poll"}:
            self._flush("_poll")
            return
        with self._lock:
            self._sender.hear({})
        try:
            self._enter(partial(self._page.receive, message), by_cell=False)
        except Exception as error:  # most likely an observer's
            self._change(partial(self._session.say, failure(error)), by_cell=False)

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
            with self._lock:
                self._sender.hear({name: sync_data[name]})
            try:
                if name in ("_board", "_poll", "_esm", "_css"):
                    raise TraitError(f"{name} is not the page's to set")
                super().set_state({name: sync_data[name]})
            except Exception as error:
                is_refused = isinstance(error, TraitError | TypeError | ValueError)
                notice = refusal(error) if is_refused else failure(error)
                self._change(partial(self._session.say, notice))
                self._flush(name)

    # Publishing

    def _publish(self, *, tell: bool) -> None:
        """Update the page and the file, and then tell the observers, who may take their time."""
        with self._lock:
            if not self._is_open:
                self._session.jobs.clear()
                return
            self._save_if_new()
            if not (self._sync_holds or self._notification_holds):
                self._sender.send_if_new()
            self._scheduler.wake()
        if tell and not self._notification_holds:
            self._observers.tell()

    def _save_if_new(self) -> None:
        if autosave := self._autosave:
            autosave.latest = self._session.saved
            if autosave.is_due and "save" not in self._session.jobs:
                self._session.jobs["save"] = Job(
                    autosave.in_background(self._note_save_error), Span.BOARD
                )

    def _note_save_error(self) -> None:
        self._page.save_error = self._autosave.problem if self._autosave else None

    def _retire(self) -> None:
        """A newer board has the file. This one closes, unless another cell is still showing it."""
        self._change(self._note_save_error, by_cell=False)
        if not cells.is_in_another_cell(self._session):
            self.close()

    def _flush(self, *names: str) -> None:
        """Send these traits and all that waits. No host drops what a cell or a handler sends."""
        with self._lock:
            self._sender.hurry()
            for name in names:
                self._sender.add(self, name)
        self._publish(tell=False)

    def _send_soon(self, widget: Any, name: str) -> None:
        with self._lock:
            self._sender.add(widget, name)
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
            for name in names:
                self._sender.add(self, name)
            if key is None or self._sync_holds:
                self._sender.send()
        self._publish(tell=False)

    @contextmanager
    def hold_sync(self) -> Iterator[None]:
        """Send all changes to the page together, as the block ends."""
        with super().hold_sync(), _counted_in(self._sync_holds):
            yield

    @contextmanager
    def hold_trait_notifications(self) -> Iterator[None]:
        """Tell observers and the page of all changes together, as the block ends."""
        options = self._session.options
        try:
            with super().hold_trait_notifications(), _counted_in(self._notification_holds):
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
                self._sender.send()
            self._is_open = False
            self._session.games.watch(None)
            self._session.jobs.clear()
        cells.forget(self._session)
        if self._own_layout:
            self._own_layout.close()
        super().close()
        if self._autosave:
            self._autosave.close()

    def __del__(self) -> None:
        """Only a closed widget is ever collected, and a collector must not wait for the lock."""


@contextmanager
def _counted_in(holds: set[object]) -> Iterator[None]:
    """Keeps `holds` from being empty. Unlike with a flag, blocks may nest or overlap."""
    hold = object()
    try:
        holds.add(hold)
        yield
    finally:
        holds.discard(hold)
