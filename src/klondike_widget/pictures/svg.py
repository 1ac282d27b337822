"""What all pictures are made of: a document, text and lines, and the charts' colours."""

import re
from html import escape

# A chart paints its own ground, as it cannot know whether the page is light or dark.
GROUND, INK, FAINT_INK, RULE = "#fbfaf6", "#1d2621", "#56615a", "#dcdfd9"
# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = BLUE, RED, GREEN, *_ = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"

_WIDEST = 740  # JupyterLab shows an SVG output as an image, which it crops rather than shrinks
# Programs that make a PNG know no `system-ui`, so a font of each platform follows it.
_FONTS = "system-ui,Segoe UI,Helvetica,Arial,Liberation Sans,DejaVu Sans,Noto Sans,sans-serif"
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: object) -> str:
    """Somebody's text, with a mark in place of each character that XML or a terminal chokes on."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", str(text))


def shortened(text: str, length: int) -> str:
    """At most `length` characters."""
    return text if len(text) <= length else f"{text[: length - 1]}…"


def document(
    body: str, *, size: tuple[float, float], pixels: int, title: str, description: str = ""
) -> str:
    """A complete SVG of a drawing `size` units large, shown at most `pixels` wide."""
    width, height = size
    details = f"<desc>{_escaped(description)}</desc>" if description else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
        f'width="{pixels}" height="{max(1, round(pixels * height / width))}" '
        # To a browser `block-size` is the height. CairoSVG would take `height:auto` for 0.
        f'style="max-width:100%;block-size:auto" role="img" font-family="{_FONTS}" font-size="13">'
        f"<title>{_escaped(title)}</title>{details}{body}</svg>"
    )


def panel(body: str, width: int, height: int, title: str) -> str:
    """A complete SVG of a chart."""
    ground = (
        f'<rect x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="8" '
        f'fill="{GROUND}" stroke="{RULE}"/>'
    )
    return document(ground + body, size=(width, height), pixels=min(width, _WIDEST), title=title)


def label(
    text: object,
    x: float,
    y: float,
    *,
    anchor: str = "start",
    ink: str = INK,
    bold: bool = False,
    size: float = 13,
) -> str:
    """A line of text."""
    weight = ' font-weight="600"' if bold else ""
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size:.3g}" text-anchor="{anchor}" '
        f'fill="{ink}"{weight}>{_escaped(text)}</text>'
    )


def size_to_fit(text: str, room: float, largest: float) -> float:
    """The size at which a line of text is no wider than `room`, also in a wide font."""
    return min(largest, room / (0.58 * max(len(text), 1)))


def stroke(
    path: str, colour: str, width: float = 1, *, dashes: str = "", ends: str = "round"
) -> str:
    """Lines. One of no length is a dot, in the shape of its `ends`."""
    dashed = f' stroke-dasharray="{dashes}"' if dashes else ""
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:g}"{dashed} '
        f'stroke-linecap="{ends}" stroke-linejoin="round"/>'
    )


def xy(point: complex) -> str:
    """A point for a path. Arrows use `x + y * 1j`, which is easy to turn."""
    return f"{point.real:.1f} {point.imag:.1f}"


def along(start: complex, bend: complex, end: complex, share: float) -> complex:
    """A point on a quadratic Bézier curve."""
    return (1 - share) ** 2 * start + 2 * share * (1 - share) * bend + share**2 * end


def round_ticks(top: int, most: int) -> range:
    """At most `most` steps of 1, 2 or 5 times a power of ten, from 0 to `top` or just beyond."""
    steps = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    step = next(step for step in steps if step * most >= top)
    return range(0, max(top, 1) + step, step)


def short_number(number: int) -> str:
    """For example `500`, `20k` or `1.5M`."""
    if number >= 1_000_000:
        return f"{number / 1_000_000:g}M"
    return f"{number / 1000:g}k" if number >= 1000 else str(number)


def _escaped(text: object) -> str:
    return escape(printable(text))
