"""Cards, drawn with the art in `static/deck.svg`. A picture carries just the parts that it uses.

The art has no gradient, pattern or clip path, which stop working when the picture that defines
them is hidden. An id always means the same drawing, so pictures in one page can share ids.
"""

from __future__ import annotations

import re
import zlib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ..engine import Card
from .svg import document

CARD_WIDTH, CARD_HEIGHT, CORNER = 100, 140, 7

_RANK_NAMES = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}
_SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_ID = re.compile(r' id="([^"]+)"')
_REFERENCE = re.compile(r'href="#([^"]+)"')


def card_picture(card: Card | str) -> str:
    """A picture of one card's face, as SVG text.

    Args:
        card: A `Card`, or its name, such as `"QH"`.

    Example:
        >>> "<title>Queen of hearts</title>" in pictures.card_picture("QH")
        True
    """
    card = Card.parse(card)
    face = with_art(card_face(card, 0, 0))
    return document(face, size=(CARD_WIDTH, CARD_HEIGHT), pixels=90, title=spoken_name(card))


def spoken_name(card: Card) -> str:
    """The card as a screen reader should say it: `Queen of hearts`."""
    return f"{_RANK_NAMES.get(card.rank, card.rank)} of {_SUIT_NAMES[card.suit]}"


class _Sheet(NamedTuple):
    definitions: dict[str, str]
    inks: dict[str, str]
    prefix: str  # differs between versions of the art, whose pictures may meet in one notebook


@cache
def _sheet() -> _Sheet:
    text = (files("klondike_widget") / "static" / "deck.svg").read_text(encoding="utf-8")
    return _Sheet(
        definitions={found[1]: line for line in text.splitlines() if (found := _ID.search(line))},
        inks=dict(re.findall(r'data-ink-(\w)="([^"]+)"', text)),
        prefix=f"k{zlib.crc32(text.encode()) % 0x10000:04x}-",
    )


def symbol(name: str, x: float, y: float, width: float, height: float, colour: str = "") -> str:
    """One of the deck's symbols, drawn in a box."""
    ink = f' color="{colour}"' if colour else ""
    return f'<use href="#{name}" x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"{ink}/>'


def card_face(card: Card, x: float, y: float, *, small: bool = False) -> str:
    """A card's face, or the bolder one that is meant for small sizes."""
    name = f"{'small' if small else 'face'}-{card}"
    return symbol(name, x, y, CARD_WIDTH, CARD_HEIGHT, _sheet().inks[card.suit])


def card_strip(card: Card, x: float, y: float) -> str:
    """A card of which only the top strip will show. It spares the picture the rest of the art."""
    return (
        f'<g transform="translate({x:g} {y:g})" color="{_sheet().inks[card.suit]}">'
        f'<use href="#paper"/><use href="#index-{card}"/></g>'
    )


def card_back(x: float, y: float) -> str:
    """A face-down card."""
    return symbol("back", x, y, CARD_WIDTH, CARD_HEIGHT)


def with_art(drawing: str) -> str:
    """A drawing, after the definitions that it refers to and those that they refer to in turn."""
    needed: dict[str, str] = {}
    wanted = _REFERENCE.findall(drawing)
    while wanted:
        name = wanted.pop()
        if name not in needed:
            needed[name] = _sheet().definitions[name]
            wanted += _REFERENCE.findall(needed[name])
    whole = _ID.sub(rf' id="{_sheet().prefix}\1"', f"<defs>{''.join(needed.values())}</defs>")
    return _REFERENCE.sub(rf'href="#{_sheet().prefix}\1"', whole + drawing)
