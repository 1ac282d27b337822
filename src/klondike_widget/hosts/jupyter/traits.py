"""Traits that are windows on the session, so that no copy falls out of step, and observers."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from functools import partial
from threading import RLock, get_ident
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ipywidgets import Widget
from traitlets import Bunch, TraitError, TraitType, directional_link, link

from ...game import call_all
from ...session.attempt import Options
from ...session.notices import refusal
from ...session.session import Session
from .internals import observers_of, validated, without_sending

T = TypeVar("T")

if TYPE_CHECKING:
    _Trait = TraitType[T, Any]
else:

    class _Trait(TraitType, Generic[T]):
        """Colab's traitlets has no generic traits."""


class Window(_Trait[T]):
    """Reads from its board's session, and writes to it unless `write` is None."""

    def __init__(
        self, read: Callable[[Session], T], write: Callable[[Session, Any], None] | None = None
    ) -> None:
        super().__init__(read_only=write is None)
        self.read, self._write = read, write

    def get(self, obj: Any, cls: type[Any] | None = None) -> T:
        if self.name == "is_replaying":
            obj._scheduler.give_turn()
        return self.read(obj._session)

    def set(self, obj: Any, value: Any) -> None:
        value, present = validated(self, obj, value), self.read(obj._session)
        # A link echoes each value back, which must not start the deal again. True is not 1.
        if type(value) is type(present) and value == present:
            return
        if self._write is None:
            raise TraitError(f"{self.name} follows the game, and cannot be set")
        obj._change(partial(self._write_or_refuse, self._write, obj._session, value))

    @staticmethod
    def _write_or_refuse(
        write: Callable[[Session, Any], None], session: Session, value: Any
    ) -> None:
        try:
            write(session, value)
        except (TypeError, ValueError) as error:
            session.say(refusal(error))  # if a linked field set it, no cell shows the error
            raise


class Option(Window[T]):
    """A choice in the menu."""

    def __init__(self, name: str) -> None:
        super().__init__(
            lambda session: getattr(session.options, name),
            lambda session, value: session.set_option(name, value),
        )
        self.default_value = getattr(Options, name)
        self.tag(sync=True)

    def validate(self, obj: Any, value: Any) -> Any:
        if isinstance(self.default_value, bool) and type(value) is int and value in (0, 1):
            return bool(value)
        try:
            Options().with_choice(str(self.name), value)
        except ValueError as error:
            raise TraitError(f"The '{self.name}' trait cannot be set: {error}") from None
        return value


class Observers:
    """Tells a board's observers of each window that differs from what they were last told.

    They are called outside the lock, and each is called even if another raises an error.
    `defer(widget, name)` is to send a linked widget's trait to the page, with the board's own.
    """

    def __init__(
        self, board: Any, session: Session, lock: RLock, defer: Callable[[Any, str], None]
    ) -> None:
        self._board, self._session, self._lock, self._defer = board, session, lock, defer
        self.windows = {
            n: t for n, t in type(board).class_traits().items() if isinstance(t, Window)
        }
        self._told = self.values()
        self._teller = get_ident()
        self._cut_short: set[str] = set()

    def values(self) -> dict[str, Any]:
        """What the windows show now."""
        return {name: window.read(self._session) for name, window in self.windows.items()}

    def tell(self) -> None:
        """If an interrupt cuts this short, the next call tells the same traits again."""
        changes: list[Bunch] = []
        try:
            with self._lock:
                told, values = self._told, self.values()
                changes = [
                    Bunch(name=name, old=told[name], new=new, owner=self._board, type="change")
                    for name, new in values.items()
                    if (new is not told[name] and new != told[name]) or name in self._cut_short
                ]
                if changes:
                    self._told, self._teller, self._cut_short = values, get_ident(), set()
            call_all(
                [
                    partial(self._call, observer, change)
                    for change in changes
                    for observer in observers_of(self._board, change.name)
                ]
            )
        except (KeyboardInterrupt, SystemExit):
            self._cut_short.update(change.name for change in changes)
            raise

    def _call(self, observer: Callable[[Bunch], object], change: Bunch) -> None:
        if self._told[change.name] != change.new:
            return  # an earlier observer has moved, and this one has heard of that already
        self._call_now(observer, change)
        latest = self._told[change.name]
        if self._teller != get_ident() and latest != change.new:  # another thread overtook this
            self._call_now(observer, Bunch(change, old=change.new, new=latest))

    def _call_now(self, observer: Callable[[Bunch], object], change: Bunch) -> None:
        its_link = getattr(observer, "__self__", None)
        if not isinstance(its_link, link | directional_link):
            observer(change)
            return
        ends = its_link.source, its_link.target
        other, name = ends[1] if ends[0][0] is self._board else ends[0]
        try:
            # A linked widget would send a message for each move of a loop, and flood the page.
            if isinstance(other, Widget):
                without_sending(partial(observer, change), other, name, self._defer)
            else:
                observer(change)
        except TraitError as error:  # such as a number field, when the game has no number
            cause = f"a {type(other).__name__} linked to {change.name} keeps its old value: {error}"
            warnings.warn(cause, stacklevel=2)
