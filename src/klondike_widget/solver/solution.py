"""What the solver answers."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from html import escape
from textwrap import wrap
from typing import TYPE_CHECKING, Any, Literal, NoReturn, TypeAlias

from ..engine import Card, Move, Position
from ..engine.words import counted, listed
from ..slices import finish

if TYPE_CHECKING:
    from ..pictures.viewing import Viewer

Limit: TypeAlias = Literal["seconds", "max_nodes", "max_memory", "stop"]

ENDINGS = {
    "seconds": "The time ran out",
    "max_nodes": "The search reached max_nodes",
    "max_memory": "The memory ran out",
    "stop": "The search was stopped",
}


class Verdict(str, Enum):
    """Whether a position can be won by a player who knows where every card lies.

    A verdict is also its plain word, in a comparison, a table or a file.

    Attributes:
        WINNABLE: A winning line was found.
        UNWINNABLE: It is proved that no line wins.
        UNKNOWN: The search reached a limit first.

    Example:
        >>> solve(68).verdict
        Verdict.UNWINNABLE
        >>> solve(68).verdict == "unwinnable"
        True
    """

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return f"Verdict.{self.name}"


def neither_true_nor_false(result: str) -> TypeError:
    """The error for `bool()` of a result that has a verdict, such as "a Solution"."""
    return TypeError(
        f"{result} is neither true nor false, since its verdict may be unknown: "
        "test `result.verdict is Verdict.WINNABLE`"
    )


@dataclass(frozen=True, repr=False)
class Solution:
    """What `solve` returns: a verdict, and what stands behind it.

    It is neither true nor false, so test its `verdict`. A notebook steps through a win.

    Attributes:
        verdict: Whether the position can be won.
        moves: A line that wins it, or () if none was found.
        nodes: How many positions the search reached.
        limit: The argument of `solve` that cut the search short, such as `"seconds"`, or None.
        compiling: Whether the search was slow because its compiled form was not yet ready.
        lower_bound: No win takes fewer moves. It is 0 unless the shortest win was asked for.
        start: The position that was solved.
        deal: The deal's number, if `start` is the opening position of one that was named.

    Example:
        >>> result = solve(1)
        >>> game = Game(result.start)
        >>> game.play(result.moves)
        >>> game.is_won
        True
    """

    verdict: Verdict
    moves: tuple[Move, ...] = ()
    nodes: int = 0
    limit: Limit | None = None
    compiling: bool = field(default=False, compare=False)
    lower_bound: int = 0
    start: Position | None = field(default=None, compare=False)
    deal: int | None = field(default=None, compare=False)

    @property
    def is_shortest(self) -> bool:
        """Whether it is proved that no win takes fewer moves."""
        return self.verdict is Verdict.WINNABLE and len(self.moves) == self.lower_bound

    @cached_property
    def knot(self) -> tuple[Card, ...]:
        """The cards that lose the game by locking each other in, if that shows without a search.

        They are the `pins` of `explain`, which also finds the cause where this is ().
        """
        from .explain.story import story_of

        if self.verdict is Verdict.UNWINNABLE and self.start and self.nodes == 1:
            return finish(story_of(self.start)).stuck
        return ()

    def __bool__(self) -> NoReturn:
        raise neither_true_nor_false("a Solution")

    def __str__(self) -> str:
        return "\n".join([f"{self._headline()}. {self._remarks()}", *wrap(self._line(), 80)])

    def __repr__(self) -> str:
        return f"<Solution: {self._headline().lower()}, {counted(self.nodes, 'node')}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        html = self._viewer_()._repr_html_() if self.start and self.moves else None
        html = html or f"<p><strong>{self._headline()}.</strong> {escape(self._remarks())}</p>"
        if self.moves:
            line = f'<code style="white-space: normal">{escape(self._line())}</code>'
            html += f"<details><summary>The moves</summary>{line}</details>"
        return html

    def _viewer_(self) -> Viewer:
        from ..pictures.viewing import Viewer

        if not (self.start and self.verdict is Verdict.WINNABLE):
            raise ValueError(f"{self!r} holds no game to step through: it needs a start and a win")
        summary = f"{self._headline()}. {self._remarks()}"
        return Viewer(self.start, self.moves, deal=self.deal, summary=summary)

    def _headline(self) -> str:
        if self.verdict is not Verdict.WINNABLE:
            return str(self.verdict).capitalize()
        return f"Winnable in {counted(len(self.moves), 'move')}" if self.moves else "Already won"

    def _remarks(self) -> str:
        remarks = []
        if self.knot:
            names = listed([card.label for card in self.knot], at_most=52)
            # A pickle from before `start` was kept also lists the cards under the stuck ones.
            remarks.append(f"{names} {'can never move' if self.start else 'lock each other in'}.")
        if self.moves and self.is_shortest:
            remarks.append("No win is shorter.")
        elif self.lower_bound:
            remarks.append(f"No win takes fewer than {counted(self.lower_bound, 'move')}.")
        if self.limit:
            remarks.append(f"{ENDINGS[self.limit]}.")
        remarks.append(
            f"The solver saw the face-down cards, and searched {counted(self.nodes, 'position')}."
        )
        return " ".join(remarks)

    def _line(self) -> str:
        return " ".join(map(str, self.moves))
