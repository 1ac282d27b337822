"""Stepping through a search: the tree, the board of the node being expanded, and the frontier."""

from __future__ import annotations

import asyncio
from html import escape
from typing import TYPE_CHECKING, Any

from ipywidgets import HTML, Button, HBox, IntSlider, Play, VBox

from ...engine.errors import quoted, whole_number
from ...pictures import position_picture
from ...pictures.search_frontier import STYLE, frontier_table
from ...pictures.search_tree import TreePicture
from ...search.frontier import Frontier

if TYPE_CHECKING:
    from ...engine import Position
    from ...search import Result

_PICTURE_WIDTH = 480
_PLAY_FRAMES, _FRAME_MILLISECONDS = 150, 200  # so that the longest run plays in half a minute
_LONGEST_LIST = 30
_FRONTIER_ROWS = 12
_REST_SECONDS = 0.15
# The parts of two widgets are laid out together, with the board between the other's two.
_LAYOUT = """<style>
.klondike-explorer{flex-wrap:wrap;gap:4px 12px;align-items:flex-start}
.klondike-explorer :is(.widget-html,.widget-html>.widget-html-content){display:contents}
.klondike-explorer .part{flex:4 1 280px;min-width:0;line-height:1.6}
.klondike-explorer .counts{flex-basis:100%;font-size:1.15em}
.klondike-explorer .board{text-align:center}
.klondike-explorer .frontier{flex-grow:2;order:1}
.klondike-explorer svg{display:block;width:100%;max-height:62vh}
.klondike-explorer .stale .part{opacity:.3;transition:opacity 0s .3s}
</style>"""


class Explorer(VBox):  # type: ignore[misc]  # ipywidgets has no type annotations
    """Made by `Result.explore`. Drag the slider, press its arrow keys, or set `expansion`."""

    def __init__(self, result: Result) -> None:
        if not result.expansions:
            raise ValueError(f"there is nothing to explore: {result.name} expanded no node")
        self._result, self._trace = result, result._trace
        self._tree_picture = TreePicture(self._trace)
        self._slider = IntSlider(
            1,
            min=1,
            max=result.expansions,
            description="Expansion",
            layout={"flex": "1 1 260px", "width": "auto"},
        )
        self._frontier = Frontier(self._trace)
        self._view, self._board = HTML(), HTML()
        self._timer: asyncio.TimerHandle | None = None
        controls = HBox([*self._buttons(), self._slider], layout={"flex_flow": "row wrap"})
        parts = HBox([self._view, self._board, HTML(_LAYOUT + STYLE)])
        super().__init__([controls, parts.add_class("klondike-explorer")])
        self._slider.observe(self._follow_slider, names="value")
        self._draw_search()
        self._draw_board()

    @property
    def expansion(self) -> int:
        """Which expansion is on show, counting from 1."""
        return int(self._slider.value)

    @expansion.setter
    def expansion(self, number: int) -> None:
        if whole_number(number) not in range(1, self._result.expansions + 1):
            last = self._result.expansions
            raise ValueError(f"the expansions run from 1 to {last:,}, not {quoted(number)}")
        self._go_to(int(number))

    @property
    def position(self) -> Position:
        """The position on show."""
        return self._trace.position(self._trace.expanded[self.expansion - 1])

    @property
    def tree(self) -> str:
        """The tree on show, as SVG text for `pictures.save`."""
        return self._tree_picture.at(self.expansion - 1)

    def _buttons(self) -> list[Any]:
        last = self._result.expansions
        play = Play(
            min=1,
            max=last,
            step=max(1, last // _PLAY_FRAMES),
            interval=_FRAME_MILLISECONDS,
            show_repeat=False,
        )

        playing = "playing" if play.has_trait("playing") else "_playing"  # ipywidgets 8, or 7

        def follow(_: object) -> None:
            if play.value != self._slider.value:  # a stride may fall short of the last expansion
                self._go_to(play.value if play.value + play.step <= last else last)

        def catch_up(_: object) -> None:
            if getattr(play, playing):  # at other times it would slow a drag down
                play.value = self._slider.value

        play.observe(follow, names="value")
        play.observe(catch_up, names=playing)
        self._slider.observe(catch_up, names="value")
        return [play, self._step_button("Back", -1), self._step_button("Next", +1)]

    def _step_button(self, name: str, change: int) -> Any:
        def step(_: object) -> None:
            self._go_to(self.expansion + change)  # the slider stops at its ends

        button = Button(description=name, layout={"width": "auto"})
        button.on_click(step)
        return button

    def _go_to(self, expansion: int) -> None:
        self._slider.value = expansion
        if self._timer:
            self._draw_board()

    def _follow_slider(self, _: object) -> None:
        """The board takes longest to paint, so during a drag it waits for the slider to rest."""
        self._draw_search()
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # no kernel, and so no drag
            self._draw_board()
            return
        if self._timer:
            self._timer.cancel()
        self._timer = loop.call_later(_REST_SECONDS, self._draw_board)
        self._board.add_class("stale")

    def _draw_search(self) -> None:
        step = self.expansion - 1
        self._view.value = (
            f'<div class="part counts">{self._counts(step)}</div>'
            f'<div class="part">{self.tree}</div>'
            f'<div class="part frontier">{self._waiting(step)}</div>'
        )

    def _draw_board(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        board = position_picture(self.position, show_hidden=True, width=_PICTURE_WIDTH)
        tries = self._tries(self.expansion - 1)
        with self._board.hold_sync():
            self._board.value = f'<div class="part board">{board}{tries}</div>'
            self._board.remove_class("stale")

    def _waiting(self, step: int) -> str:
        waiting = self._frontier.waiting(step, _FRONTIER_ROWS)
        more = self._trace.frontier_sizes[step] - len(waiting)
        remarks = [
            f"And {more:,} more." if more > 0 else "",
            "f = g (cost so far) + h.",
        ]
        if not self._trace.estimates:
            remarks.append("This search did not use h.")
        table = frontier_table(self._frontier.expanding(step), waiting)
        return f'{table}<span style="opacity:.65">{" ".join(remarks)}</span>'

    def _counts(self, step: int) -> str:
        trace = self._trace
        counts = [
            f"<b>{escape(self._result.name)}</b>",
            f"expansion <b>{step + 1:,}</b> of {self._result.expansions:,}",
            f"depth <b>{trace.depths[trace.expanded[step]]:,}</b>",
            f"frontier <b>{trace.frontier_sizes[step]:,}</b>",
            f"nodes <b>{trace.node_counts[step]:,}</b>",
        ]
        return " · ".join(filter(None, [*counts, self._result._note()]))

    def _tries(self, step: int) -> str:
        children = self._trace.children(step)
        moves = [self._move_words(child) for child in children[:_LONGEST_LIST]]
        if len(children) > _LONGEST_LIST:
            moves.append("…")
        return f"From here it tries {', '.join(moves) or 'nothing'}."

    def _move_words(self, node: int) -> str:
        move = escape(str(self._trace.moves[node]))
        if node == self._trace.goal:
            return f"<b>{move} (wins)</b>"
        return (
            f'<span style="opacity:.65">{move} (repeat)</span>'
            if self._trace.is_repeat[node]
            else move
        )

    def __repr__(self) -> str:
        last = self._result.expansions
        return f"<Explorer of {self._result.name}, at expansion {self.expansion:,} of {last:,}>"
