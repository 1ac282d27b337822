"""A position with the cards that lose it marked, and some sentences below."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from textwrap import wrap

from ..engine import Card, Position
from .position import CHALK, Felt, Point, card_shape
from .svg import label

_CORNER = Point(0, 0)
_LINE, _LETTERS_IN_A_LINE = 27, 78


def _edge(colour: str, dashes: str = "none") -> str:
    look = f'fill="none" stroke="{colour}" stroke-width="7" stroke-dasharray="{dashes}"'
    return card_shape(_CORNER, look, grow=-2)


# Each has a pattern of its own, since not everybody tells these colours apart.
_MARKS = {
    "stuck": ("can never move", _edge("#f08a00")),
    "rival": ("block each other", _edge("#f08a00", "4 6")),
    "needed": ("needed, or in the way", _edge("#1668e3", "13 6")),
    "swap": ("swap to win", card_shape(_CORNER, 'fill="#2bd46b" fill-opacity=".4"', grow=-5)),
}


def explanation_picture(
    position: Position, marks: Mapping[str, Collection[Card]], sentences: Sequence[str]
) -> str:
    """The picture, as SVG text. It shows every card. `marks` is that of an `Explanation`."""
    drawings: dict[Card, str] = {}
    for kind, cards in marks.items():
        drawings |= {card: drawings.get(card, "") + _MARKS[kind][1] for card in cards}
    felt = Felt(position, show_hidden=True, small=True, marks=drawings)
    if marks:
        felt.add_below("".join(_key(marks)), 56)
    for sentence in sentences:
        lines = wrap(sentence, _LETTERS_IN_A_LINE)
        texts = (
            label(line, 0, 16 + i * _LINE, ink="#fff", size=19) for i, line in enumerate(lines)
        )
        felt.add_below("".join(texts), len(lines) * _LINE + 12)
    felt.sentences[:0] = sentences
    return felt.picture()


def _key(kinds: Collection[str]) -> Iterator[str]:
    blank = card_shape(_CORNER, 'fill="#fff"')
    for index, (meaning, drawing) in enumerate(map(_MARKS.__getitem__, kinds)):
        x = index * 270
        yield f'<g transform="translate({x + 2}) scale(.3)">{blank}{drawing}</g>'
        yield label(meaning, x + 44, 27, ink=CHALK, size=18)
