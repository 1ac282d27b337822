"""The layouts made so far in Edit, which has an undo of its own."""

from __future__ import annotations

from typing import NamedTuple

from ...engine import NotationError
from .layout import Layout


class Draft(NamedTuple):
    """`layouts[step]` is on show. It may be illegal, on the way to one that is legal."""

    layouts: tuple[Layout, ...]
    step: int = 0

    @property
    def layout(self) -> Layout:
        """The cards as they lie now."""
        return self.layouts[self.step]

    @property
    def problem(self) -> str | None:
        """Why the cards cannot lie like this, if they cannot."""
        try:
            self.layout.position()
        except NotationError as error:
            return str(error)
        return None

    def changed_to(self, layout: Layout) -> Draft:
        """After an edit."""
        step = self.step + 1
        return self if layout == self.layout else Draft((*self.layouts[:step], layout), step)

    def stepped(self, edits: int) -> Draft:
        """Further forward or back through the edits, as far as there are any."""
        return self._replace(step=min(max(0, self.step + edits), len(self.layouts) - 1))
