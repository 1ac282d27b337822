"""A position with its moves judged: an arrow for each on the cards, and a list below them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import dist
from typing import Literal, NamedTuple

from ..engine import Move, Position
from .card import CARD_HEIGHT, CARD_WIDTH
from .position import CHALK, MARGIN, SHADOW, STOCK, WIDTH, Felt
from .svg import INK, along, label, size_to_fit, stroke, xy

Tone = Literal["good", "plain", "unsure", "bad"]

_COLOURS = {"good": "#6cf09a", "plain": "#cfe3ff", "unsure": "#ffd83d", "bad": "#ff8f7d"}
# Drawn, since not every font has them; and there at all, since not everybody tells red from green.
_SIGNS = {"good": "m-8 1 5 6 11-13", "bad": "m-6-6 12 12m0-12-12 12"}
_ROW, _BEND, _BADGE_ROOM = 36, 0.16, 27
_ALONG = 0, 0.15, 0.3, 0.45, 0.6, 0.75  # where on its arrow a badge may sit, by preference


class Mark(NamedTuple):
    """What to say of a move. With no `badge` text, its tone's sign stands there."""

    move: Move
    tone: Tone
    badge: str
    words: str


def moves_picture(position: Position, marks: Sequence[Mark], captions: Sequence[str]) -> str:
    """The picture, as SVG text. It shows no face-down card. Earlier marks lie on top."""
    felt = Felt(position)
    arrows, badges, taken = [], [], list[complex]()
    for mark in marks:
        arrow, spots = _arrow(felt, mark)
        spot = max(spots, key=lambda spot: min([_BADGE_ROOM, *(_apart(spot, s) for s in taken)]))
        taken.append(spot)
        arrows.append(arrow)
        badges.append(_badge(mark, spot))
    felt.parts += [*reversed(arrows), *reversed(badges)]

    room = WIDTH - 2 * MARGIN
    for index, caption in enumerate(captions):
        size = size_to_fit(caption, room, 17 if index else 21)
        felt.add_below(label(caption, 0, 16, ink=CHALK, bold=not index, size=size), 28)
    felt.add_below("".join(_listed(marks)), _ROW * len(marks) + 12)
    felt.sentences += [*captions, *(f"{mark.move}: {mark.words}." for mark in marks)]
    return felt.picture()


def _arrow(felt: Felt, mark: Mark) -> tuple[str, list[complex]]:
    """An arrow, and the spots on it for its badge."""
    card = mark.move.card
    if card is None:
        return "", [complex(*STOCK) + complex(CARD_WIDTH / 2, CARD_HEIGHT - 20)]
    start = complex(*felt.places[card]) + complex(0.76 * CARD_WIDTH, 14)  # beside its rank
    end = complex(*felt.landing(card, mark.move.to)) + complex(CARD_WIDTH / 2, 0.62 * CARD_HEIGHT)
    # It bends downwards, so that it stays on the felt and off the other cards' ranks.
    bend = (start + end) / 2 + (end - start) * _BEND * (1j if end.real > start.real else -1j)
    back = (bend - end) / abs(bend - end) * 17
    path = (
        f"M{xy(start)}Q{xy(bend)} {xy(end)}"
        f"M{xy(end + back * (1 + 0.6j))}L{xy(end)}L{xy(end + back * (1 - 0.6j))}"
    )
    spots = [along(start, bend, end, share) for share in _ALONG]
    return stroke(path, SHADOW, 9) + stroke(path, _COLOURS[mark.tone], 5), spots


def _badge(mark: Mark, spot: complex) -> str:
    width = 62 if mark.badge else 30
    shape = (
        f'<rect x="{spot.real - width / 2:.1f}" y="{spot.imag - 15:.1f}" width="{width}" '
        f'height="30" rx="15" fill="{_COLOURS[mark.tone]}" stroke="{SHADOW}" stroke-width="2"/>'
    )
    if not mark.badge and mark.tone in _SIGNS:
        return shape + stroke(f"M{xy(spot)}{_SIGNS[mark.tone]}", INK, 3.5)
    text = mark.badge or "?"
    return shape + label(text, spot.real, spot.imag + 6.5, anchor="middle", bold=True, size=18)


def _listed(marks: Sequence[Mark]) -> Iterator[str]:
    indent = 76 if any(mark.badge for mark in marks) else 44
    for index, mark in enumerate(marks):
        y = index * _ROW + 20
        yield _badge(mark, complex(indent / 2 - 6, y))
        yield label(mark.move, indent, y + 6.5, ink="#fff", bold=True, size=19)
        yield label(mark.words, indent + 92, y + 6.5, ink=CHALK, size=18)


def _apart(one: complex, other: complex) -> float:
    """How far apart two badges are. They are wider than they are tall."""
    return dist((one.real / 2.3, one.imag), (other.real / 2.3, other.imag))
