"""What the results of all studies have in common."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from ..engine import Rules
from ..engine.words import counted
from ..formats.own.rules import rules_in_words

RowT = TypeVar("RowT")


class Report(Generic[RowT]):
    """Named tuples in `rows`, so that `pandas.DataFrame(report)` is a table."""

    rows: tuple[RowT, ...]

    def __init_subclass__(cls) -> None:
        # IPython would prefer a subclass's own `__repr__` to an inherited `_repr_pretty_`.
        cls._repr_pretty_ = Report._repr_pretty_  # type: ignore[method-assign]
        super().__init_subclass__()

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[RowT]:
        return iter(self.rows)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self) if len(printer.stack) > 1 else str(self))  # one line in a list


def sample_in_words(count: int, rules: Rules | None, interrupted: bool) -> str:
    """What a rate was measured on, such as `200 deals, Draw 3, 2 passes`."""
    under = f", {rules_in_words(rules)}" if rules else ""
    return marked(counted(count, "deal") + under, interrupted)


def marked(text: str, interrupted: bool) -> str:
    """A heading, which says so if its study was interrupted."""
    return f"{text} (interrupted)" if interrupted else text
