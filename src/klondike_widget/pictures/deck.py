"""The card art in `static/deck.svg`, and SVG documents that carry just the parts they use.

The art has no gradient, pattern or clip path, which stop working when the picture that defines
them is hidden. An id always means the same drawing, so pictures in one page can share ids.
"""

from __future__ import annotations

import re
import zlib
from functools import cache
from html import escape
from importlib.resources import files
from typing import NamedTuple

from ..engine import Card

CARD_WIDTH, CARD_HEIGHT, CORNER = 100, 140, 7

_ID = re.compile(r' id="([^"]+)"')
_REFERENCE = re.compile(r'href="#([^"]+)"')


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


def document(
    body: str, *, size: tuple[float, float], pixels: int, title: str, description: str = ""
) -> str:
    """A complete SVG of a drawing `size` units large, shown at most `pixels` wide."""
    width, height = size
    drawing = f"<defs>{_definitions_for(body)}</defs>{body}"
    drawing = _ID.sub(rf' id="{_sheet().prefix}\1"', drawing)
    drawing = _REFERENCE.sub(rf'href="#{_sheet().prefix}\1"', drawing)
    details = f"<desc>{escape(description)}</desc>" if description else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
        f'width="{pixels}" height="{max(1, round(pixels * height / width))}" '
        'style="max-width:100%;height:auto" role="img">'
        f"<title>{escape(title)}</title>{details}{drawing}</svg>"
    )


def _definitions_for(body: str) -> str:
    """The definitions that a drawing refers to, and those that they refer to in turn."""
    needed: dict[str, str] = {}
    wanted = _REFERENCE.findall(body)
    while wanted:
        name = wanted.pop()
        if name not in needed:
            needed[name] = _sheet().definitions[name]
            wanted += _REFERENCE.findall(needed[name])
    return "".join(needed.values())
