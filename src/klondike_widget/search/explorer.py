"""Stepping through a search: the tree, the table of the node being expanded, and the frontier."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING, Any

import traitlets
from anywidget import AnyWidget
from IPython.display import display

from ..engine import Position
from ..engine.errors import quoted, whole_number
from .frontier import Frontier
from .pictures.frames import SCRIPT, element, still, table_of
from .pictures.frontier import frontier_table, moves_tried
from .pictures.tree import TreePicture

if TYPE_CHECKING:
    from .result import Result

_SAVED_EXPANSIONS = 100


class Explorer(AnyWidget):
    """A slider that steps through a search. `Result.explore` makes one.

    It shows the tree, the cards of the node being expanded, and the frontier in the order that it
    will be taken. Under the frontier it says why the next node is next. The tree leaves out
    repeats that were never expanded, and merges crowded nodes.

    In an exported notebook it is a picture of the tree. `pictures.save(explorer, "a-star.html")`
    writes a page that steps through the first 100 expansions, with no kernel or network.

    Attributes:
        expansion: Which expansion is on show, counting from 1. Set it to move the slider.

    Example:
        >>> explorer = search.a_star(search.puzzle(7)).explore()
        >>> explorer.expansion = 2
        >>> explorer.position == search.puzzle(7)
        False
    """

    _esm = SCRIPT
    expansion = traitlets.TraitType[int, int](1).tag(sync=True)
    _last = traitlets.Int().tag(sync=True)
    _frame = traitlets.Unicode().tag(sync=True)
    _still = traitlets.Unicode().tag(sync=True)  # the class of the picture that the widget hides

    def __init__(self, result: Result) -> None:
        if not result.expansions:
            raise ValueError(f"there is nothing to explore: {result.name} expanded no node")
        self._result, self._trace = result, result._trace
        self._tree, self._frontier = TreePicture(self._trace), Frontier(self._trace)
        super().__init__(_last=result.expansions, _frame=self._drawn(0))
        self._still = f"klondike-{self.model_id}"

    @property
    def position(self) -> Position:
        """The position that is being expanded."""
        return self._trace.position(self._trace.expanded[self.expansion - 1])

    @traitlets.validate("expansion")
    def _checked(self, proposal: Any) -> int:
        if whole_number(number := proposal.value) not in range(1, self._last + 1):
            raise ValueError(f"the expansions run from 1 to {self._last:,}, not {quoted(number)}")
        return int(number)

    @traitlets.observe("expansion")
    def _follow(self, _: object) -> None:
        self._frame = self._drawn(self.expansion - 1)

    def _drawn(self, step: int) -> str:
        trace, node = self._trace, self._trace.expanded[step]
        counts = [
            f"<b>{escape(self._result.name)}</b>",
            f"expansion <b>{step + 1:,}</b> of {len(trace.expanded):,}",
            f"depth <b>{trace.depths[node]:,}</b>",
            f"frontier <b>{trace.frontier_sizes[step]:,}</b>",
            f"nodes <b>{trace.node_counts[step]:,}</b>",
            self._result._note(),
        ]
        return (
            f'<p class="counts">{" · ".join(filter(None, counts))}</p>'
            f"<div>{self._tree.at(step)}</div>"
            f'<div class="cards">{table_of(trace.position(node))}{moves_tried(trace, step)}</div>'
            f"<div>{frontier_table(self._frontier, step)}</div>"
        )

    def __repr__(self) -> str:
        return f"<Explorer of {self._result.name}, expansion {self.expansion:,} of {self._last:,}>"

    def _repr_svg_(self) -> str:
        return self._tree.at(self.expansion - 1)

    def _page_(self) -> str:
        frames = map(self._drawn, range(min(self._last, _SAVED_EXPANSIONS)))
        return element("klondike-explorer", self._repr_svg_(), repr(self), frames)

    def _ipython_display_(self) -> None:
        """The picture is an output of its own, since an exporter may prefer a blank widget."""
        display(self._repr_mimebundle_()[0], raw=True)  # type: ignore[index,no-untyped-call]
        picture = still(svg := self._repr_svg_(), repr(self), self._still)
        display({"text/html": picture, "image/svg+xml": svg}, raw=True)  # type: ignore[no-untyped-call]
