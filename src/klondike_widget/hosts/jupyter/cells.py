"""What boards do as a cell starts and ends: for when it is run again or interrupted."""

from __future__ import annotations

from asyncio import CancelledError
from collections.abc import Callable
from typing import Any, Protocol
from weakref import WeakKeyDictionary

from IPython.core.getipython import get_ipython

from ...session.session import Session


class Replayer(Protocol):
    """A board."""

    def stop_replay(self) -> None: ...


_RUNNING = object()  # stands for a cell's name, which is not known for sure until it ends

_made_in: dict[Session, object] = {}
_replayed_in: WeakKeyDictionary[Replayer, object] = WeakKeyDictionary()
_replaced: list[Session] = []
_flushes: dict[Session, Callable[[], None]] = {}


def note_board(session: Session) -> Session | None:
    """Note a new board. Returns the session of the one that this cell made last time, if any."""
    if not _listen():
        return None
    earlier = _replaced.pop(0) if _replaced else None
    if earlier:
        _made_in.pop(earlier, None)
    _made_in[session] = _RUNNING
    return earlier


def is_in_another_cell(session: Session) -> bool:
    """Whether a cell other than the running one made this board."""
    return _made_in.get(session, _RUNNING) is not _RUNNING and session not in _replaced


def note_replay(board: Replayer) -> None:
    """Note that the running cell has started a replay."""
    if _listen():
        _replayed_in[board] = _RUNNING


def flush_after_each(session: Session, flush: Callable[[], None]) -> None:
    """Call `flush` as each cell ends, and each handler of any widget, such as a button's."""
    if _listen():
        _flushes[session] = flush


def forget(session: Session) -> None:
    """Let go of a board that was closed on purpose."""
    _made_in.pop(session, None)
    _flushes.pop(session, None)


def _listen() -> bool:
    shell = get_ipython()
    if shell and _before not in shell.events.callbacks["pre_run_cell"]:
        shell.events.register("pre_run_cell", _before)
        shell.events.register("post_run_cell", _after)
        shell.events.register("post_execute", _flush_all)
    return shell is not None


def _before(info: Any) -> None:
    cell = _name(info)
    _replaced[:] = [session for session, its in _made_in.items() if its == cell]
    for board, its in list(_replayed_in.items()):
        if its == cell:
            _stop(board)


def _after(result: Any) -> None:
    _replaced.clear()
    if result is None:
        return
    cells: Any
    for cells in (_made_in, _replayed_in):
        cells.update({each: _name(result.info) for each, its in cells.items() if its is _RUNNING})
    if isinstance(result.error_in_exec, KeyboardInterrupt | CancelledError):
        for board in list(_replayed_in):
            _stop(board)
        _flush_all()


def _flush_all() -> None:
    for flush in list(_flushes.values()):
        flush()


def _stop(board: Replayer) -> None:
    del _replayed_in[board]
    board.stop_replay()


def _name(info: Any) -> object:
    """Older front ends give a cell no id, and then its code has to do."""
    return getattr(info, "cell_id", None) or info.raw_cell
