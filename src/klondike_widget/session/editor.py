"""Edit mode: layouts made by hand, with an undo of their own."""

from __future__ import annotations

from collections.abc import Callable

from ..engine import NotationError, Position
from ..game import Game, Progress, game_at
from .attempt import Attempt
from .layout import Layout
from .notices import sentence
from .shelf import Shelved


class Editor:
    """Edits the position of the game that has `left` the board for the while.

    A layout may be illegal on the way to a legal one. Then `problem` says why, and `position` is
    the last that was legal. After each change, `show` is given the `draft`.
    """

    def __init__(self, game: Game, attempt: Attempt, show: Callable[[Game], None]) -> None:
        self._show = show
        self.left: Shelved = game, attempt
        self.position: Position = game.position
        self.problem: str | None = None
        self._key = attempt.progress.restarted().key  # one for all drafts: it is one table
        self._layouts, self._index = [Layout.of(self.position)], 0

    @property
    def layout(self) -> Layout:
        """The cards as they lie now."""
        return self._layouts[self._index]

    @property
    def can_undo(self) -> bool:
        """Whether there is an edit to take back."""
        return self._index > 0

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone edit to make again."""
        return self._index < len(self._layouts) - 1

    def change_to(self, layout: Layout) -> None:
        """Make an edit."""
        if layout != self.layout:
            self._layouts[self._index + 1 :] = [layout]
            self.step(1)

    def step(self, edits: int) -> None:
        """Go forward or back through the edits, as far as there are any."""
        self._index = min(max(0, self._index + edits), len(self._layouts) - 1)
        try:
            self.position, self.problem = self.layout.position(), None
        except NotationError as error:
            self.problem = sentence(str(error))
        self._show(self.draft())

    def draft(self) -> Game:
        """A game that starts from `position`."""
        return game_at(Progress.begin(None, self.position)._replace(key=self._key))
