"""HTML that shows one of several frames at a time, with no kernel. Its script is js/src/search."""

import gzip
import json
import re
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from importlib.resources import files

from ...engine import Position
from ...pictures import position_picture

SCRIPT = (files("klondike_widget") / "static" / "search.js").read_text(encoding="utf-8")


def element(tag: str, svg: str, title: str, frames: Iterable[str]) -> str:
    """One of the script's elements. Where scripts do not run, it shows `svg`."""
    # Frames have most of their tags in common, but are too long for gzip alone to notice.
    pieces: dict[str, int] = {}
    numbered = [
        [pieces.setdefault(piece, len(pieces)) for piece in re.split("(?=<)", frame)]
        for frame in frames
    ]
    packed = gzip.compress(json.dumps([list(pieces), numbered]).encode(), mtime=0)
    return (
        f'<{tag} data-frames="{b64encode(packed).decode()}">{still(svg, title)}</{tag}>'
        f'<script type="module">{SCRIPT}</script>'
    )


def still(svg: str, title: str, name: str = "") -> str:
    """A picture as an image, which a notebook shows even if it is not trusted."""
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f'<img class="{name}" alt="{escape(title)}" src="{source}" style="max-width:100%">'


def table_of(position: Position) -> str:
    """The cards, small and bold, with the face-down ones dimmed."""
    return position_picture(position, show_hidden=True, width=480)
