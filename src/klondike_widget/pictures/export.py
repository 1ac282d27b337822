"""Pictures as files, for slides and papers."""

from __future__ import annotations

import os
from pathlib import Path

from ..engine.errors import quoted
from ..formats.files import full_path

_PIXELS_PER_PIXEL = 3  # a chart then fills a slide sharply


def save(picture: object, path: str | os.PathLike[str]) -> None:
    """Write SVG text, or anything that draws itself in a notebook, to a `.svg` or `.png` file."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".svg", ".png"):
        raise ValueError(f"a picture's file name ends in .svg or .png, unlike {os.fspath(path)!r}")
    full_path(path).write_bytes(png(picture) if suffix == ".png" else _svg(picture).encode())


def png(picture: object) -> bytes:
    """SVG text, or anything that draws itself in a notebook, as a PNG. Needs the extra `png`."""
    svg = _svg(picture)
    try:
        from resvg_py import svg_to_bytes
    except ImportError as error:
        raise ImportError('a PNG needs resvg-py: pip install "klondike-widget[png]"') from error
    return bytes(svg_to_bytes(svg_string=svg, zoom=_PIXELS_PER_PIXEL))


def _svg(picture: object) -> str:
    if isinstance(picture, str) and "<svg" in picture:
        return picture
    for thing in picture, getattr(picture, "position", None):  # a board is drawn as its position
        if (draw := getattr(thing, "_repr_svg_", None)) and (svg := draw()):
            return str(svg)
    raise TypeError(
        "a picture is SVG text, or something that draws itself, such as a position or a survey, "
        f"not {quoted(picture)}"
    )
