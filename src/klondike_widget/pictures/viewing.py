"""A line of moves that a reader can step through, as HTML that needs no kernel or network.

The HTML holds a still, the moves and the script of `js/src/viewer`, which replaces the still. The
moves and the script are compressed, since a notebook stores them again for every output.
"""

from __future__ import annotations

import json
import zlib
from base64 import b64encode
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from html import escape
from importlib.resources import files
from itertools import accumulate, chain
from typing import NamedTuple
from urllib.parse import quote

from ..engine import DRAW, Card, Move, Position
from ..engine.errors import quoted, whole_number
from ..engine.position import deal_of, position_of
from ..engine.words import counted
from ..formats.own.link import checked_site, link_query
from ..formats.own.rules import rules_in_words
from .piles import pile_of, piles_of
from .position import position_picture
from .svg import printable

MOST_MOVES = 2_000
_MOST_BYTES = 118_000  # of one output in a notebook, leaving room for its plain text
_LIGHT_PIXELS = 480  # a picture so narrow has simpler cards, and about half the bytes
# MathJax would take the part of a note between two dollar signs for a formula.
_ROOT = "<div class='klondike-viewer tex2jax_ignore mathjax_ignore'>"


class Stop(NamedTuple):
    """What to say of a move that went wrong, and the move to play instead."""

    text: str
    better_move: Move | None


@dataclass(frozen=True, repr=False)
class Viewer:
    """What `viewer` returns. A class shows itself as one by returning it from `_viewer_()`.

    Attributes:
        start: The position before the first move.
        moves: The line to step through.
        opens_at: How many moves have been played when the viewer opens.
        deal: The number of the deal, if `start` is its opening position.
        still: SVG text for where scripts do not run. By default, the table as it opens.
        summary: Words to show wherever there is no note and no stop.
        stops: The mistakes and the losing move, by their numbers. Play stops before each.
        mistakes: The numbers of those that were mistakes. By default, all of them.
        chances: The chance of winning after each number of moves, as a share of 1.
        luck: Likewise, what the card that the move turned up added to the chance.
        marks: Cards to mark and to show, under the names that `js/src/table/why.js` reads.
    """

    start: Position
    moves: Sequence[Move] = ()
    opens_at: int = 0
    deal: int | None = None
    still: str | None = None
    summary: str = ""
    stops: Mapping[int, Stop] = field(default_factory=dict)
    mistakes: Collection[int] | None = None
    chances: Sequence[float] = ()
    luck: Sequence[float] = ()
    marks: Mapping[str, Collection[Card]] = field(default_factory=dict)
    notes: Mapping[int, str] = field(default_factory=dict)
    show_hidden: bool = False
    site: str | None = None

    @cached_property
    def positions(self) -> list[Position]:
        """The start, and the position after each move."""
        return [*accumulate(self.moves, Position.after, initial=self.start)]

    @property
    def title(self) -> str:
        """For example `Game #7, Draw 3`."""
        name = "Klondike" if self.deal is None else f"Game #{self.deal}"
        return f"{name}, {rules_in_words(self.start.rules)}"

    @cached_property
    def remarks(self) -> dict[int, str]:
        """By the moves played: the author's note, and a word on the next move."""
        said = [*self.notes.items(), *((n - 1, stop.text) for n, stop in self.stops.items())]
        return {at: "\n".join(text for n, text in said if n == at and text) for at, _ in said}

    def __repr__(self) -> str:
        return f"<Viewer: {self.title}, {counted(len(self.moves), 'move')}>"

    def _viewer_(self) -> Viewer:
        return self

    def _repr_svg_(self) -> str:
        return self.still or self._table(self.opens_at)

    def _repr_html_(self) -> str | None:
        if len(self.moves) > MOST_MOVES:
            return None
        tag, script = _script()
        game = _packed(json.dumps(self._for_the_script(), separators=(",", ":")))
        lines = self.summary.splitlines() + [f"Move {n}: {note}" for n, note in self.notes.items()]
        words = "".join(f"<p>{escape(printable(line))}</p>" for line in lines)
        # The script comes first in the <picture>, so that it can keep the still from loading.
        before = f"{_ROOT}<picture><script>{script}</script>"
        after = f"{words}<{tag} data-game='{game}'></{tag}></div>"
        image = self._image(_MOST_BYTES - len(json.dumps(before + after)))
        caption = f"<p>{escape(printable(self.title))}: {counted(len(self.moves), 'move')}.</p>"
        return f"{before}{image}</picture>{'' if image else caption}{after}"

    def _table(self, moves: int, width: int | None = None) -> str:
        return position_picture(self.positions[moves], show_hidden=self.show_hidden, width=width)

    def _image(self, room: int) -> str:
        """The best still that fits in so many bytes, or "" if none does."""
        # The output also holds SVG, for a PDF's sake: this still or, for a Game, its last position.
        still, title = self._repr_svg_(), escape(printable(self.title))
        room -= max(len(json.dumps(svg)) for svg in (still, self.still or self._table(-1)))
        for picture in still, self._table(self.opens_at, _LIGHT_PIXELS):
            # An untrusted notebook strips <svg>, and keeps <img>. Base64 would be a fifth larger.
            source = "data:image/svg+xml," + quote(picture.replace('"', "'"), safe=" '/=:;,()")
            # Quarto's slides would move an image with no height out of the viewer, to stretch it.
            image = f'<img src="{source}" alt="{title}" style="max-width:100%;height:auto">'
            if len(image) <= room:
                return image
        return ""

    def _for_the_script(self) -> dict[str, object]:
        """`js/src/viewer/steps.js` describes each field."""
        site, rules = checked_site(self.site), self.start.rules
        mistakes = self.stops if self.mistakes is None else self.mistakes
        return {
            "title": self.title,
            "link": site and self.deal and f"{site}?{link_query(self.deal, rules)}",
            "rules": {"draw": rules.draw_count, "passes": rules.passes},
            "showsHidden": self.show_hidden,
            "opensAt": self.opens_at,
            "summary": self.summary,
            "remarks": self.remarks,
            "noted": [*self.notes],
            "better": {n - 1: move and _arrow(move) for n, (_, move) in self.stops.items()},
            "mistakes": [{"number": number} for number in mistakes],
            "chances": [percent(chance) for chance in self.chances],
            "luck": [round(100 * luck) for luck in self.luck],
            "marks": {mark: [*map(str, cards)] for mark, cards in self.marks.items()} or None,
            "steps": [*self._steps()],
        }

    def _steps(self) -> Iterator[dict[str, object]]:
        """The start, and then what each move changes."""
        names, before = self._names(), dict[str, tuple[Card, ...]]()
        for move, position in zip([None, *self.moves], self.positions, strict=True):
            piles = piles_of(position)
            changed = {name: pile for name, pile in piles.items() if pile != before.get(name)}
            yield {
                "faceDown": [len(column.face_down) for column in position.columns],
                "pass": position.pass_number,
                "canDraw": DRAW in position.legal_moves,
                "move": move and _arrow(move),
                "piles": {name: " ".join(names[c] for c in pile) for name, pile in changed.items()},
            }
            before = piles

    def _names(self) -> dict[Card, str]:
        """A card that the reader is never shown goes by a number, so the page cannot betray it."""
        shown = set(chain(*self.marks.values()))
        for now in self.positions:
            shown.update(now.waste, *now.foundations, *(column.face_up for column in now.columns))
        return {
            card: str(card) if self.show_hidden or card in shown else f"?{number}"
            for number, card in enumerate(chain(*piles_of(self.start).values()))
        }


def viewer(
    subject: object,
    *,
    notes: Mapping[int, str] | None = None,
    show_hidden: bool = False,
    site: str | None = None,
) -> Viewer:
    """A small player for a game, in which a reader steps through the moves.

    It shows in a notebook, and goes on working with no kernel and no network: in an exported page,
    on a slide, or in a file from `save`. A `Game`, a winning `Solution`, a `Review` and an
    `Explanation` already show themselves like this, so call `viewer` to add notes or to show the
    face-down cards. Where scripts do not run, or above 2,000 moves, a still picture shows.

    Args:
        subject: A `Game`, a board, a winning `Solution`, a `Review` or an `Explanation`. A
            `Position` or a deal number gives a viewer with no moves.
        notes: Your own words, by the number of the move that they follow. The first move is 1, and
            0 is the start. They are shown as plain text.
        show_hidden: Whether the face-down cards show, dimmed. If not, a card that never turns up
            is named nowhere in the page. Only an explanation or a review may give one away, and an
            explanation's still picture shows them all.
        site: The address of the game's site, for a link to play the deal. By default it is the
            board's, or else the environment variable `KLONDIKE_SITE`.

    Returns:
        Something to leave as a cell's last line, or to give to `save`.

    Raises:
        ValueError: A note is for a move that the game does not have.

    Example:
        >>> game = Game(1)
        >>> game.play("AS>F AH>F draw")
        >>> pictures.viewer(game, notes={2: "Both Aces are up."})
        <Viewer: Game #1, Draw 1, 3 moves>
    """
    make = getattr(subject, "_viewer_", None)
    plain: Viewer = make() if make else Viewer(position_of(subject), deal=deal_of(subject))
    if not isinstance(notes := notes or plain.notes, Mapping):
        raise TypeError(f'notes is a dict, such as {{1: "A good start."}}, not {quoted(notes)}')
    for number in notes:
        if whole_number(number) not in range(len(plain.positions)):
            advice = "" if plain.moves else ". For a deal's moves, pass a Game or solve(deal)"
            raise ValueError(
                f"notes are for moves 0 to {len(plain.moves)}, not {quoted(number)}{advice}"
            )
    return replace(
        plain,
        notes={int(number): str(notes[number]) for number in sorted(notes)},
        show_hidden=bool(show_hidden) or plain.show_hidden,
        site=checked_site(site or plain.site),
    )


def percent(chance: float) -> int:
    """A share of 1 in per cent. Only what is certain is 0 or 100."""
    return round(100 * chance) if chance in (0, 1) else min(max(1, round(100 * chance)), 99)


def _arrow(move: Move) -> dict[str, object]:
    return {"card": move.card and str(move.card), "to": pile_of(move)}


def _packed(text: str) -> str:
    """Text as `js/src/viewer/unpack.js` reads it. No character of this means anything in HTML."""
    return b64encode(zlib.compress(text.encode(), 9)).decode()


@cache
def _script() -> tuple[str, str]:
    """The name of the element that starts a viewer, and the script that defines it.

    The name differs between versions of the script, whose viewers may meet in one notebook.
    """
    code, loader = (
        (files("klondike_widget") / "static" / name).read_text(encoding="utf-8")
        for name in ("viewer.js", "viewer-loader.js")
    )
    tag = f"klondike-viewer-{zlib.crc32(code.encode()):x}"
    return tag, loader.replace("@TAG", tag).replace("@CODE", _packed(code.replace("@TAG", tag)))
