"""Pictures, animations and viewers as files, for slides, papers and web pages."""

import os
from collections.abc import Mapping
from importlib import import_module
from typing import Any

from ..engine import Move
from ..engine.errors import quoted, whole_number
from ..formats.files import write_file
from .position import position_picture
from .viewing import MOST_MOVES, viewer

_PIXELS_PER_PIXEL = 3  # a chart then fills a slide sharply
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Klondike</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,">
<style>
body {{ margin: 8px; font-family: system-ui, sans-serif; --klondike-viewer-width: 1100px }}
main > .klondike-viewer {{ margin-inline: auto !important }}
</style>
<main>{body}</main>
</html>
"""


def save(
    picture: object,
    path: str | os.PathLike[str],
    *,
    notes: Mapping[int, str] | None = None,
    show_hidden: bool = False,
    highlight: Move | str | None = None,
) -> None:
    """Write a picture, an animation or a web page. The end of the file's name says which.

    `.svg` and `.png` are still pictures. `.html` is one page that needs no other file and no
    network: a game in it is a `viewer`. `.gif` is an animation of a game's moves, with its notes.
    `.png` and `.gif` need the `png` extra. If anything fails, an older file stays as it was.

    Args:
        picture: A `Game`, a board, a deal number, a `viewer`, SVG text, or anything that draws
            itself in a notebook, such as a `Position`, a `Solution` or a survey.
        path: The file to write.
        notes: For a page or an animation, your own words on some moves, as in `viewer`.
        show_hidden: Whether the face-down cards show, dimmed.
        highlight: A legal move to outline, such as `"7H>3"`. The file is then a still picture of
            the present position.

    Raises:
        ValueError: The name has another ending, or a GIF would have no moves or over 2,000.

    Example:
        >>> import tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     pictures.save(1, f"{folder}/first-move.svg", highlight="AS>F")
        ...     pictures.save(solve(1), f"{folder}/win.html")
    """
    name = os.fspath(path)
    writers = {".svg": _svg, ".png": png, ".html": _page, ".gif": _gif}
    if not (write := writers.get(os.path.splitext(name)[1].lower())):
        raise ValueError(f"the file's name must end in .svg, .png, .html or .gif, unlike {name!r}")
    can_move = write in (_page, _gif)
    if notes and (highlight is not None or not can_move):
        raise ValueError("a still picture has no notes: save a .html or a .gif, with no highlight")
    if highlight is not None or (show_hidden and not can_move and hasattr(picture, "position")):
        picture = position_picture(picture, show_hidden=show_hidden, highlight=highlight)
    elif notes or show_hidden or (can_move and hasattr(picture, "_viewer_")):
        picture = viewer(picture, notes=notes, show_hidden=show_hidden)
    write_file(path, write(picture))


def png(picture: object) -> bytes:
    """A still picture, as the bytes of a PNG file. It needs the `png` extra.

    Args:
        picture: Anything that `save` takes.

    Example:
        >>> pictures.png(Card.parse("QH"))[1:4]
        b'PNG'
    """
    svg = _svg(picture).decode()
    return bytes(_from_extra("resvg_py").svg_to_bytes(svg_string=svg, zoom=_PIXELS_PER_PIXEL))


def _gif(picture: object) -> bytes:
    if isinstance(picture, str) or not 0 < len((line := viewer(picture)).moves) <= MOST_MOVES:
        raise ValueError(
            f"a GIF shows a game of 1 to {MOST_MOVES:,} moves, not {quoted(picture)}; "
            "save a still picture as .png"
        )
    return bytes(_from_extra(".animation").animation(line))


def _page(picture: object) -> bytes:
    body = _call(picture, "_page_") or _call(picture, "_repr_html_") or _svg(picture).decode()
    return _PAGE.format(body=body).encode()


def _svg(picture: object) -> bytes:
    if isinstance(picture, str) and "<svg" in picture:
        return picture.encode()
    if svg := _call(picture, "_repr_svg_") or _call(_call(picture, "_viewer_"), "_repr_svg_"):
        return str(svg).encode()
    if hasattr(picture, "position") or whole_number(picture) is not None:
        return position_picture(picture).encode()
    raise TypeError(
        "a picture is SVG text, or something that draws itself, such as a position or a survey, "
        f"not {quoted(picture)}"
    )


def _call(thing: object, method: str) -> Any:
    """What the thing's method returns, or None if it has no such method."""
    return getattr(thing, method, lambda: None)()


def _from_extra(module: str) -> Any:
    try:
        return import_module(module, __package__)
    except ImportError as error:
        raise ImportError('a PNG or a GIF needs: pip install "klondike-widget[png]"') from error
