"""A position with the cards that lose it marked, and some sentences below."""

from collections.abc import Collection, Iterator, Sequence
from textwrap import wrap

from ..engine import Card, Position
from .position import CHALK, YELLOW, Felt, Point, card_shape
from .svg import label, stroke

_RED, _BLUE = "#c8321f", "#1668e3"
_CORNER = Point(0, 0)
_LINE, _LETTERS_IN_A_LINE = 27, 78
# Each has a shape of its own, since not everybody tells these colours apart.
_MARKS = {
    "never turns up": card_shape(_CORNER, 'fill="#7a1408" fill-opacity=".22"')
    + stroke("M76 8l11 11m0-11-11 11", "#fff", 6)
    + stroke("M76 8l11 11m0-11-11 11", _RED, 3),
    "can never move": card_shape(_CORNER, f'fill="none" stroke="{YELLOW}" stroke-width="7"'),
    "is waited for": card_shape(
        _CORNER, f'fill="none" stroke="{_BLUE}" stroke-width="6" stroke-dasharray="13 6"', grow=-2
    ),
}


def explanation_picture(
    position: Position,
    never_turned: Collection[Card],
    pins: Collection[Card],
    waited_for: Collection[Card],
    sentences: Sequence[str],
) -> str:
    """The picture, as SVG text. It shows every card."""
    marked = dict(zip(_MARKS, (never_turned, pins, waited_for), strict=True))
    marks: dict[Card, str] = {}
    for meaning, cards in marked.items():
        marks |= {card: marks.get(card, "") + _MARKS[meaning] for card in cards}
    felt = Felt(position, show_hidden=True, marks=marks)
    if meanings := [meaning for meaning, cards in marked.items() if cards]:
        felt.add_below("".join(_key(meanings)), 56)
    for sentence in sentences:
        clauses = sentence.replace("; ", ";\n").splitlines()
        lines = [line for clause in clauses for line in wrap(clause, _LETTERS_IN_A_LINE)]
        texts = (
            label(line, 0, 16 + i * _LINE, ink="#fff", size=19) for i, line in enumerate(lines)
        )
        felt.add_below("".join(texts), len(lines) * _LINE + 12)
    felt.sentences[:0] = sentences
    return felt.picture()


def _key(meanings: Sequence[str]) -> Iterator[str]:
    blank = card_shape(_CORNER, 'fill="#fff"')
    for index, meaning in enumerate(meanings):
        x = index * 220
        yield f'<g transform="translate({x + 2}) scale(.3)">{blank}{_MARKS[meaning]}</g>'
        yield label(meaning, x + 44, 27, ink=CHALK, size=18)
