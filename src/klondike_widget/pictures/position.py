"""A picture of a position. A card is 100 units wide."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ..engine import SUITS, Card, Move, Position, Rules
from ..engine.errors import quoted, whole_number
from ..engine.piles import Pile
from ..engine.position import position_of
from ..formats.own.rules import rules_in_words
from .card import (
    CARD_HEIGHT,
    CARD_WIDTH,
    CORNER,
    card_back,
    card_face,
    card_strip,
    spoken_name,
    symbol,
    with_art,
)
from .svg import document, label, size_to_fit

FELT, CHALK, YELLOW, SHADOW = "#17683f", "#d5eadd", "#ffd83d", "#06281a"

MARGIN, _GAP = 18, 14
WIDTH = 2 * MARGIN + 7 * CARD_WIDTH + 6 * _GAP
_DEFAULT_PIXELS = 600
_SMALL_BELOW_PIXELS = 490  # from here down, a card is under 60 pixels wide
_LARGEST_FAN = 3  # no more of the waste fits beside the foundations
_SPREAD_STEP = 80  # shows the rank and the suit of a small face


class Point(NamedTuple):
    """The top left corner of a card or a spot."""

    x: float
    y: float


def _spot(across: int, y: float) -> Point:
    return Point(MARGIN + across * (CARD_WIDTH + _GAP), y)


STOCK, _WASTE = _spot(0, MARGIN), _spot(1, MARGIN)
_FOUNDATIONS = {suit: _spot(3 + index, MARGIN) for index, suit in enumerate(SUITS)}
_COLUMNS = {index + 1: _spot(index, MARGIN + CARD_HEIGHT + 40) for index in range(7)}


def position_picture(
    position: object,
    *,
    show_hidden: bool = False,
    highlight: Move | str | None = None,
    width: int | None = None,
) -> str:
    """A picture of the cards on a felt table, as SVG text.

    Give it to `save`, or to `IPython.display.SVG` to see it in a notebook.

    Args:
        position: A `Position`, a `Game`, a board or a deal number.
        show_hidden: Whether to show the face-down cards, dimmed, and to spread out the stock and
            the waste below the columns. If not, the text names no face-down card.
        highlight: A legal move to outline in yellow, such as `"7H>3"`.
        width: In pixels, 600 by default. A narrow picture has bolder card faces.

    Raises:
        IllegalMoveError: The move to outline is not legal.

    Example:
        >>> svg = pictures.position_picture(1, highlight="AS>F")
        >>> "with the move AS>F outlined" in svg.replace("&gt;", ">")
        True
    """
    position = position_of(position)
    pixels = _DEFAULT_PIXELS if width is None else whole_number(width)
    if pixels is None or pixels < 1:
        raise ValueError(f"width is a whole number of pixels, 1 or more, not {quoted(width)}")

    felt = Felt(position, show_hidden=show_hidden, small=pixels < _SMALL_BELOW_PIXELS)
    if highlight is not None:
        move = Move.parse(highlight)
        position.after(move)  # refuses an illegal move, whose outline could give a card away
        felt.parts += _outlines(felt, move)
        felt.title += f", with the move {move} outlined"
    return felt.picture(pixels)


class Felt:
    """A position drawn on the felt, to which more can be added, on the cards or below them.

    `marks` has a drawing for some cards, in the card's own coordinates, which later cards cover.
    """

    def __init__(
        self,
        position: Position,
        *,
        show_hidden: bool = False,
        small: bool = False,
        marks: Mapping[Card, str] | None = None,
    ) -> None:
        marks = marks or {}
        self.position = position
        self.places = places = dict(_places(position, show_hidden, small))
        self.height = max(y for _, y in [*places.values(), *_COLUMNS.values()]) + CARD_HEIGHT
        self.height += MARGIN
        self.parts = [*spots(small), *_stock(position, small)]
        self.parts += _cards(position, places, show_hidden, small, marks)
        self.sentences = list(_sentences(position, places, show_hidden))

        rules = rules_in_words(position.rules)
        if position.rules.passes:
            rules += f" (this is pass {position.pass_number})"
        self.title = f"Klondike position, {rules}"
        if show_hidden:
            for drawing, depth in _spread_piles(position, small, marks):
                self.add_below(drawing, depth)
        if position.rules not in (Rules(1), Rules(3)):
            size = size_to_fit(rules, WIDTH - 2 * MARGIN, 26 if small else 17)
            self.add_below(_label(rules, 0, size - 4, size, anchor="start"), round(size) + 12)

    def add_below(self, drawing: str, depth: int) -> None:
        """Make the felt longer by `depth`, and draw there."""
        self.parts.append(f'<g transform="translate({MARGIN} {self.height:g})">{drawing}</g>')
        self.height += depth

    def landing(self, card: Card, to: object) -> Point:
        """The card or the empty spot on which a card that moves is put."""
        if not isinstance(to, int):
            return _FOUNDATIONS[card.suit]
        column = self.position.columns[to - 1]
        return self.places[column[-1]] if column else _COLUMNS[to]

    def picture(self, pixels: int = _DEFAULT_PIXELS) -> str:
        """The SVG text."""
        ground = f'<rect width="{WIDTH}" height="{self.height:g}" rx="14" fill="{FELT}"/>'
        return document(
            with_art(f"{ground}<g>{''.join(self.parts)}</g>"),
            size=(WIDTH, self.height),
            pixels=pixels,
            title=self.title,
            description=" ".join(self.sentences),
        )


def every_card(position: Position, show_hidden: bool) -> dict[Card, tuple[Point, str]]:
    """Each card's place and its drawing, lowest first. Those that others hide are there too."""
    places = dict.fromkeys(position.stock[::-1], STOCK) | dict.fromkeys(position.waste, _WASTE)
    places |= {card: _FOUNDATIONS[card.suit] for pile in position.foundations for card in pile}
    places |= _places(position, show_hidden, small=False)
    drawings = {card: card_face(card, 0, 0) for card in places}
    for card in position.stock + sum((column.face_down for column in position.columns), ()):
        drawings[card] = drawings[card] + _dimming(Point(0, 0)) if show_hidden else card_back(0, 0)
    return {card: (place, drawings[card]) for card, place in places.items()}


def _places(position: Position, show_hidden: bool, small: bool) -> Iterator[tuple[Card, Point]]:
    """Each card that shows, the stock aside, in the order in which they are laid down."""
    fan_step, face_up_step = (57, 41) if small else (48, 27)
    for index, card in enumerate(_fan(position)):
        yield card, Point(_WASTE.x + index * fan_step, _WASTE.y)
    for foundation in position.foundations:
        for card in foundation[-1:]:
            yield card, _FOUNDATIONS[card.suit]
    for column, (x, y) in zip(position.columns, _COLUMNS.values(), strict=True):
        for card in column:
            yield card, Point(x, y)
            y += 10 if card in column.face_down and not show_hidden else face_up_step


def _fan(position: Position) -> Pile:
    return position.waste[-min(position.rules.draw_count, _LARGEST_FAN) :]


def spots(small: bool) -> Iterator[str]:
    """What is printed on the felt."""
    for spot in (STOCK, _WASTE, *_FOUNDATIONS.values(), *_COLUMNS.values()):
        yield card_shape(spot, 'fill="#135a36" stroke="#458a66" stroke-width="2"', grow=-1)
    for suit, (x, y) in _FOUNDATIONS.items():
        yield symbol(f"suit-{suit}", x + 26, y + 46, 48, 48, "#458a66")
    for number, (x, y) in _COLUMNS.items():
        yield _label(number, x + CARD_WIDTH / 2, y - 9, 26 if small else 17)


def _stock(position: Position, small: bool) -> Iterator[str]:
    if position.stock:
        x, y = STOCK.x + CARD_WIDTH / 2, STOCK.y + CARD_HEIGHT / 2
        size = 34 if small else 24
        yield _shadow(STOCK) + card_back(*STOCK)
        yield f'<circle cx="{x:g}" cy="{y:g}" r="{size + 2}" fill="#172f66" stroke="#e9b53f"/>'
        yield _label(len(position.stock), x, y + 0.35 * size, size, ink="#fff")


def _cards(
    position: Position,
    places: dict[Card, Point],
    show_hidden: bool,
    small: bool,
    marks: Mapping[Card, str],
) -> Iterator[str]:
    face_down = {card for column in position.columns for card in column.face_down}
    covered = {card for column in position.columns for card in tuple(column)[:-1]}
    for card, place in places.items():
        yield _shadow(place)
        if card in face_down and not show_hidden:
            yield card_back(*place)
            continue
        if card in covered and not small:
            yield card_strip(card, *place)
        else:
            yield card_face(card, *place, small=small)
        if card in face_down:
            yield _dimming(place)
        if card in marks:
            yield _moved(marks[card], place)


def _outlines(felt: Felt, move: Move) -> list[str]:
    """Round the run that moves and round where it goes, or round the stock for a draw."""
    if move.card is None:
        return [_outline(STOCK, STOCK)]
    runs = (column.face_up for column in felt.position.columns if move.card in column.face_up)
    first, last = felt.places[move.card], felt.places[next(runs, (move.card,))[-1]]
    landing = felt.landing(move.card, move.to)
    return [_outline(first, last), _outline(landing, landing)]


def _spread_piles(
    position: Position, small: bool, marks: Mapping[Card, str]
) -> Iterator[tuple[str, int]]:
    """The stock and the waste, spread out if they hold cards that do not show."""
    if position.stock:
        yield _spread("Stock, next card first", position.stock, small, marks, dimmed=True)
    if len(position.waste) > len(_fan(position)):
        yield _spread("Waste, top card last", position.waste, small, marks, dimmed=False)


def _spread(
    caption: str, cards: Pile, small: bool, marks: Mapping[Card, str], *, dimmed: bool
) -> tuple[str, int]:
    """Overlapping cards under a caption, and the height that they take."""
    per_row, size = (12, 26) if small else (24, 17)
    scale = (WIDTH - 2 * MARGIN) / ((per_row - 1) * _SPREAD_STEP + CARD_WIDTH)
    faces, bottom = [], 0.0
    for index, card in enumerate(cards):
        row, place_in_row = divmod(index, per_row)
        place = Point(place_in_row * _SPREAD_STEP, row * (CARD_HEIGHT + _GAP))
        faces += [_shadow(place), card_face(card, *place, small=True)]
        if card in marks:
            faces.append(_moved(marks[card], place))
        elif dimmed:
            faces.append(_dimming(place))
        bottom = place.y + CARD_HEIGHT
    heading = _label(caption, 0, size - 6, size, anchor="start")
    rows = f'<g transform="translate(0 {size + 4}) scale({scale:.3f})">{"".join(faces)}</g>'
    return heading + rows, round(size + 4 + scale * bottom) + MARGIN


def _sentences(position: Position, places: dict[Card, Point], show_hidden: bool) -> Iterator[str]:
    """What the picture shows, for those who cannot see it."""

    def names(cards: Iterable[Card]) -> str:
        return ", ".join(map(spoken_name, cards)) or "empty"

    def unseen(cards: Pile) -> str:
        return f"{len(cards)} face down" + (f" ({names(cards)})" if show_hidden else "")

    yield f"Stock: {unseen(position.stock) if position.stock else 'empty'}."
    yield f"Waste: {names(card for card in position.waste if show_hidden or card in places)}."
    yield f"Foundations: {names(cards[-1] for cards in position.foundations if cards)}."
    for number, column in enumerate(position.columns, start=1):
        below = f"{unseen(column.face_down)}, " if column.face_down else ""
        yield f"Column {number}: {below}{names(column.face_up)}."


def _label(
    text: object, x: float, y: float, size: float, *, ink: str = CHALK, anchor: str = "middle"
) -> str:
    return label(text, x, y, anchor=anchor, ink=ink, bold=True, size=size)


def _moved(drawing: str, place: Point) -> str:
    return f'<g transform="translate({place.x:g} {place.y:g})">{drawing}</g>'


def _shadow(place: Point) -> str:
    return f'<use href="#shadow" x="{place.x:g}" y="{place.y:g}"/>'


def _dimming(place: Point) -> str:
    return card_shape(place, 'class="dimmed" fill="#1c2030" fill-opacity=".3"')


def _outline(first: Point, last: Point) -> str:
    paint = f'class="highlight" fill="none" stroke="{YELLOW}" stroke-width="6"'
    return card_shape(first, paint, grow=1, height=last.y - first.y + CARD_HEIGHT)


def card_shape(place: Point, paint: str, *, grow: int = 0, height: float = CARD_HEIGHT) -> str:
    return (
        f'<rect x="{place.x - grow:g}" y="{place.y - grow:g}" width="{CARD_WIDTH + 2 * grow}" '
        f'height="{height + 2 * grow:g}" rx="{CORNER + grow}" {paint}/>'
    )
