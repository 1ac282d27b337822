"""A line of moves as an animated GIF.

Drawing SVG is slow, so the felt, each card and each caption are drawn once, on one tall sheet.
Every frame is pasted together from pieces of that sheet.
"""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from itertools import accumulate, pairwise
from textwrap import wrap

from PIL import GifImagePlugin, Image, ImageChops, ImageDraw
from resvg_py import svg_to_bytes

from ..engine import Card
from .card import CARD_HEIGHT, CARD_WIDTH, CORNER, with_art
from .position import CHALK, FELT, MARGIN, WIDTH, Point, every_card, spots
from .svg import document, label
from .viewing import Viewer

Layout = dict[Card, tuple[Point, str]]  # each card's place and drawing, lowest first

_SCALE = 0.75  # pixels to a unit
_COLOURS = 63
_UNCHANGED = _COLOURS  # the next colour is transparent, and lets the frame before show through
# How far a card has come in each frame of its flight. The smoothest that fits the size is used.
_GLIDES, _MOST_BYTES = [(0.35, 0.75, 0.93), (0.6,), ()], 3_000_000
_FLYING_MS, _RESTING_MS, _ENDS_MS, _LETTER_MS = 40, 360, 1500, 45
_LINE, _LETTERS_IN_A_LINE, _MOST_LINES = 28, 72, 8


def animation(viewer: Viewer) -> bytes:
    """The GIF. It has the cards and the words, and leaves out a viewer's marks and graph."""
    layouts = [every_card(position, viewer.show_hidden) for position in viewer.positions]
    captions = [_caption(viewer, number) for number in range(len(layouts))]
    floor = max(place.y for layout in layouts for place, _ in layout.values()) + CARD_HEIGHT + 8
    depth = _LINE * max(text.count("<text") for text in captions) + 12
    faces = list(dict.fromkeys(face for layout in layouts for _, face in layout.values()))
    felt, *pieces = _drawn(
        [("".join(spots(small=False)), WIDTH, floor + depth)]
        + [(face, CARD_WIDTH, CARD_HEIGHT) for face in faces]
        + [(text, WIDTH, _LINE * text.count("<text") + 4) for text in captions]
    )
    sprites, outline = dict(zip(faces, pieces, strict=False)), Image.new("1", pieces[0].size)
    corners = 0, 0, outline.width - 1, outline.height - 1
    ImageDraw.Draw(outline).rounded_rectangle(corners, _pixels(CORNER), fill=1)

    def frame(layout: Layout, number: int) -> Image.Image:
        image = felt.copy()
        image.paste(pieces[len(faces) + number], (0, _pixels(floor)))
        for (x, y), face in layout.values():
            image.paste(sprites[face], (_pixels(x), _pixels(y)), outline)
        return image

    for glide in _GLIDES:
        gif = b"".join(
            _gif((frame(cards, n), ms) for cards, n, ms in _timed(viewer, layouts, glide))
        )
        if len(gif) < _MOST_BYTES:
            break
    return gif


def _caption(viewer: Viewer, number: int) -> str:
    move = f"Move {number} of {len(viewer.moves)}: {viewer.moves[number - 1]}"
    lines = [move if number else viewer.title]
    lines += wrap(viewer.remarks.get(number, ""), _LETTERS_IN_A_LINE, max_lines=_MOST_LINES)
    return "".join(
        label(line, MARGIN, 22 + _LINE * row, ink="#fff" if row else CHALK, size=19)
        for row, line in enumerate(lines)
    )


def _timed(
    viewer: Viewer, layouts: Sequence[Layout], glide: Sequence[float]
) -> Iterator[tuple[Layout, int, int]]:
    """Each frame's cards, the number of its move, and its milliseconds."""
    for number, after in enumerate(layouts):
        before, is_last = layouts[max(number - 1, 0)], number == len(viewer.moves)
        stages = _finish(before, after) if is_last and viewer.positions[-1].is_won else [after]
        for start, end in pairwise([before, *stages] if number else []):
            yield from ((_between(start, end, far), number, _FLYING_MS) for far in glide)
        rest = _ENDS_MS if is_last or not number else _RESTING_MS
        yield after, number, rest + _LETTER_MS * len(viewer.remarks.get(number, "")[:400])


def _finish(before: Layout, won: Layout) -> list[Layout]:
    """The last cards go up a rank at a time."""
    return [
        {card: lies for card, lies in before.items() if card.rank > rank and lies != won[card]}
        | {card: lies for card, lies in won.items() if card.rank <= rank or lies == before[card]}
        for rank in sorted({card.rank for card in won if won[card] != before[card]})
    ]


def _between(before: Layout, after: Layout, far: float) -> Layout:
    """The cards that move lie on top, part of the way there. The rest have yet to turn over."""
    flying = {
        card: (Point(*(a + far * (b - a) for a, b in zip(before[card][0], to, strict=True))), face)
        for card, (to, face) in after.items()
        if to != before[card][0]
    }
    return {card: lies for card, lies in before.items() if card not in flying} | flying


def _drawn(drawings: Sequence[tuple[str, float, float]]) -> list[Image.Image]:
    """Drawings, each with its width and height, as images on the felt that share a palette."""
    *tops, bottom = accumulate((4 * (height // 4 + 1) for *_, height in drawings), initial=0.0)
    placed = [*zip(tops, drawings, strict=True)]  # at whole pixels, so that no piece is blurred
    body = "".join(f'<g transform="translate(0 {top})">{svg}</g>' for top, (svg, *_) in placed)
    sheet = document(with_art(body), size=(WIDTH, bottom), pixels=_pixels(WIDTH), title="")
    png = BytesIO(bytes(svg_to_bytes(svg_string=sheet, background=FELT)))
    image = Image.open(png).convert("RGB").quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    return [
        image.crop((0, _pixels(top), _pixels(width), _pixels(top + height)))
        for top, (_, width, height) in placed
    ]


def _gif(frames: Iterable[tuple[Image.Image, int]]) -> Iterator[bytes]:
    """A frame holds only what changed. Pillow's own `save` would keep every frame in memory."""
    before = None
    for image, ms in frames:
        patch, box = image.copy(), (0, 0, *image.size)
        if before is None:
            yield from GifImagePlugin.getheader(patch, info={"loop": 0, "optimize": False})[0]
        else:
            change = ImageChops.difference(image, before)
            box = change.getbbox() or (0, 0, 1, 1)
            patch.paste(_UNCHANGED, mask=change.point([255] + [0] * 255, "1"))
        keep = {"duration": ms, "transparency": _UNCHANGED, "disposal": 1}
        yield from GifImagePlugin.getdata(patch.crop(box), box[:2], **keep)
        before = image
    yield b";"  # the format's end


def _pixels(units: float) -> int:
    return round(_SCALE * units)
