"""What the pictures of a search share."""

from html import escape

# A panel paints its own ground, as it cannot know whether the page is light or dark.
GROUND, INK, FAINT_INK, RULE = "#fbfaf6", "#1d2621", "#56615a", "#dcdfd9"
# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = BLUE, RED, GREEN, *_ = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"
_WIDEST = 740  # JupyterLab shows an SVG output as an image, which it crops rather than shrinks


def panel(body: str, width: int, height: int, title: str) -> str:
    """A complete SVG, which shrinks to fit a narrow page."""
    scale = min(1, _WIDEST / width)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(title)}" '
        f'width="{width * scale:.0f}" height="{height * scale:.0f}" '
        f'viewBox="0 0 {width} {height}" '
        'style="max-width:100%;height:auto" font-family="system-ui, sans-serif" font-size="13">'
        f'<rect x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="8" '
        f'fill="{GROUND}" stroke="{RULE}"/>{body}</svg>'
    )


def label(
    text: object, x: float, y: float, *, anchor: str = "start", ink: str = INK, bold: bool = False
) -> str:
    """A line of text."""
    weight = ' font-weight="600"' if bold else ""
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{ink}"{weight}>'
        f"{escape(str(text))}</text>"
    )


def stroke(
    path: str, colour: str, width: float = 1, *, dashes: str = "none", ends: str = "round"
) -> str:
    """Lines. One of no length is a dot, in the shape of its `ends`."""
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:g}" '
        f'stroke-dasharray="{dashes}" stroke-linecap="{ends}" stroke-linejoin="round"/>'
    )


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
