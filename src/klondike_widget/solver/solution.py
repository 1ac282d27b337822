"""What the solver answers."""

from dataclasses import dataclass, field
from enum import Enum
from html import escape
from textwrap import wrap
from typing import Any, Literal, NoReturn, TypeAlias

from ..engine import Card, Move
from ..engine.words import counted

Limit: TypeAlias = Literal["seconds", "max_nodes", "max_memory", "stop"]

_ENDINGS = {
    "seconds": "the time ran out",
    "max_nodes": "the nodes ran out",
    "max_memory": "the memory ran out",
    "stop": "the search was stopped",
}
_COMPILING = "It ran as plain Python while its fast form was made ready; prepare() waits for that."


class Verdict(str, Enum):
    """Whether a position can be won by a player who knows where every card lies.

    Each verdict equals its name as text: `Verdict.WINNABLE == "winnable"`.
    """

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return f"Verdict.{self.name}"


@dataclass(frozen=True, repr=False)
class Solution:
    """A verdict, and what stands behind it.

    `moves` wins a winnable position. `knot` holds the cards that lose an unwinnable one, if a few
    do. `limit` names the argument of `solve` that cut the search short. `nodes` counts the
    positions reached. `compiling` says that the search was slow because Numba was not yet ready.
    No win takes fewer moves than `lower_bound`, which is 0 unless the shortest was asked for.
    """

    verdict: Verdict
    moves: tuple[Move, ...] = ()
    nodes: int = 0
    knot: tuple[Card, ...] = ()
    limit: Limit | None = None
    compiling: bool = field(default=False, compare=False)
    lower_bound: int = 0

    @property
    def is_shortest(self) -> bool:
        """Whether it is proved that no win takes fewer moves."""
        return self.verdict is Verdict.WINNABLE and len(self.moves) == self.lower_bound

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a Solution is neither true nor false, since its verdict may be unknown: "
            "test `result.verdict is Verdict.WINNABLE`"
        )

    def __str__(self) -> str:
        return "\n".join([f"{self._headline()}. {self._remarks()}", *wrap(self._line(), 80)])

    def __repr__(self) -> str:
        return f"<Solution: {self._headline().lower()}, {counted(self.nodes, 'node')}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        html = f"<p><strong>{self._headline()}.</strong> {escape(self._remarks())}</p>"
        if self.moves:
            line = f'<code style="white-space: normal">{escape(self._line())}</code>'
            html += f"<details><summary>The moves</summary>{line}</details>"
        return html

    def _headline(self) -> str:
        if self.verdict is not Verdict.WINNABLE:
            return str(self.verdict).capitalize()
        return f"Winnable in {counted(len(self.moves), 'move')}" if self.moves else "Already won"

    def _remarks(self) -> str:
        remarks = []
        if self.knot:
            names = " ".join(card.label for card in self.knot)
            remarks.append(f"These cards lock each other in: {names}.")
        if self.moves and self.is_shortest:
            remarks.append("No win is shorter.")
        elif self.lower_bound:
            remarks.append(f"No win takes fewer than {counted(self.lower_bound, 'move')}.")
        if self.limit:
            remarks.append(f"{_ENDINGS[self.limit].capitalize()}.")
        remarks.append(
            f"The solver saw the face-down cards, and took {counted(self.nodes, 'node')}."
        )
        if self.compiling:
            remarks.append(_COMPILING)
        return " ".join(remarks)

    def _line(self) -> str:
        return " ".join(map(str, self.moves))
