"""Stepping through a search: the tree beside the board of the node being expanded."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING, Any

from ipywidgets import HTML, Button, HBox, IntSlider, Play, VBox, dlink

from ...engine.errors import quoted, whole_number
from ...pictures import position_picture
from ...pictures.search_tree import TreePicture

if TYPE_CHECKING:
    from ...engine import Position
    from ...search import Result

_PICTURE_WIDTH = 480
_PLAY_FRAMES, _FRAME_MILLISECONDS = 150, 200  # so that the longest run plays in half a minute
_LONGEST_LIST = 30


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
        picture_layout = {"flex": "1 1 300px", "max_width": f"{_PICTURE_WIDTH}px"}
        self._tree, self._board = HTML(layout=picture_layout), HTML(layout=picture_layout)
        self._caption = HTML()
        rows = [
            HBox([*self._buttons(), self._slider], layout={"flex_flow": "row wrap"}),
            self._caption,
            HBox([self._tree, self._board], layout={"flex_flow": "row wrap"}),
        ]
        super().__init__(rows, layout={"max_width": f"{2 * _PICTURE_WIDTH + 8}px"})
        self._slider.observe(self._draw, names="value")
        self._draw()

    @property
    def expansion(self) -> int:
        """Which expansion is on show, counting from 1."""
        return int(self._slider.value)

    @expansion.setter
    def expansion(self, number: int) -> None:
        if whole_number(number) not in range(1, self._result.expansions + 1):
            last = self._result.expansions
            raise ValueError(f"the expansions run from 1 to {last:,}, not {quoted(number)}")
        self._slider.value = int(number)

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

        def follow(_: object) -> None:
            if play.value != self._slider.value:  # a stride may fall short of the last expansion
                self._slider.value = play.value if play.value + play.step <= last else last

        play.observe(follow, names="value")
        dlink((self._slider, "value"), (play, "value"))
        return [play, self._step_button("Back", -1), self._step_button("Next", +1)]

    def _step_button(self, name: str, change: int) -> Any:
        def step(_: object) -> None:
            self._slider.value += change  # the slider stops at its ends

        button = Button(description=name, layout={"width": "auto"})
        button.on_click(step)
        return button

    def _draw(self, _: object = None) -> None:
        step = self.expansion - 1
        board = position_picture(self.position, show_hidden=True, width=_PICTURE_WIDTH)
        self._caption.value = _paragraph(self._counts(step))
        self._tree.value = self.tree
        self._board.value = board + _paragraph(self._tries(step))

    def _counts(self, step: int) -> str:
        trace = self._trace
        counts = [
            f"<b>{escape(self._result.name)}</b>",
            f"expansion <b>{step + 1:,}</b> of {self._result.expansions:,}",
            f"depth <b>{trace.depths[trace.expanded[step]]:,}</b>",
            f"frontier <b>{trace.frontier_sizes[step]:,}</b>",
            f"nodes <b>{trace.node_counts[step]:,}</b>",
        ]
        return " · ".join(counts)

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


def _paragraph(html: str) -> str:
    return f'<div style="font-size:1.15em;line-height:1.6">{html}</div>'
