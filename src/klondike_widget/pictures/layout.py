"""Where a position's cards lie in its picture. A card is 100 units wide."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..engine import SUITS, Card, Position
from .deck import CARD_HEIGHT, CARD_WIDTH

MARGIN, GAP = 18, 14
TABLE_WIDTH = 2 * MARGIN + 7 * CARD_WIDTH + 6 * GAP
COLUMNS_TOP = MARGIN + CARD_HEIGHT + 40


class Point(NamedTuple):
    """The top left corner of a card or a spot."""

    x: float
    y: float


def _spot(place: int, y: float) -> Point:
    return Point(MARGIN + place * (CARD_WIDTH + GAP), y)


STOCK = _spot(0, MARGIN)
WASTE = _spot(1, MARGIN)
FOUNDATIONS = {suit: _spot(3 + index, MARGIN) for index, suit in enumerate(SUITS)}
COLUMNS = {index + 1: _spot(index, COLUMNS_TOP) for index in range(7)}


@dataclass(frozen=True)
class Spacing:
    """How much of a covered card shows: face up or face down in a column, and in the waste."""

    face_up: int
    face_down: int
    fan: int


def lay_out(position: Position, spacing: Spacing) -> dict[Card, Point]:
    """Each card that shows, the stock aside, in the order in which they are laid down."""
    return dict(_places(position, spacing))


def _places(position: Position, spacing: Spacing) -> Iterator[tuple[Card, Point]]:
    for index, card in enumerate(position.waste[-position.rules.draw_count :]):
        yield card, Point(WASTE.x + index * spacing.fan, WASTE.y)
    for foundation in position.foundations:
        for card in foundation[-1:]:
            yield card, FOUNDATIONS[card.suit]
    for column, (x, y) in zip(position.columns, COLUMNS.values(), strict=True):
        for card in column:
            yield card, Point(x, y)
            y += spacing.face_down if card in column.face_down else spacing.face_up
