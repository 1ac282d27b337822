"""All that the board needs of traitlets and ipywidgets and that they have no public way to do.

tests/widget/test_internals.py fails, and says why, if a new version changes one of these.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from traitlets import All, Bunch, EventHandler


def validated(trait: Any, widget: Any, value: object) -> Any:
    """The value as the trait, and then any `@validate` method of the widget, would have it."""
    return trait._validate(widget, value)


def observers_of(widget: Any, name: str) -> list[Callable[[Bunch], object]]:
    """What `notify_change` would call. It stops at the first that raises, and a board must not."""
    observers = [
        observer
        for names in (name, All)
        for kind in ("change", All)
        for observer in widget._trait_notifiers.get(names, {}).get(kind, ())
    ]
    return [
        getattr(widget, each.name) if isinstance(each, EventHandler) and each.name else each
        for each in observers
    ]


def without_sending(
    action: Callable[[], object], widget: Any, name: str, defer: Callable[[Any, str], None]
) -> None:
    """Call `action`. If that sets the trait, call `defer` in place of sending it to the page.

    The public `hold_sync` would send it as its block ends.
    """
    if widget._holding_sync:
        action()
        return
    try:
        widget._holding_sync = True
        action()
    finally:
        widget._holding_sync = False
        if name in widget._states_to_send:
            widget._states_to_send.discard(name)
            defer(widget, name)
