"""Whether cards laid out by hand make a position at all."""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise
from typing import TYPE_CHECKING

from .cards import DECK, SUIT_SYMBOLS, SUITS, Card
from .errors import NotationError, quoted

if TYPE_CHECKING:
    from .position import Position


def check_position(position: Position) -> None:
    """Raise `NotationError`, with the cause, unless the cards can lie like this."""
    if len(position.columns) != 7 or len(position.foundations) != 4:
        raise NotationError("a position has 7 columns and 4 foundations")
    _check_each_card_once(position)
    _check_foundations(position)
    _check_columns(position)
    if position.pass_number not in range(1, (position.rules.passes or 1) + 1):
        raise NotationError(f"these rules have no pass {quoted(position.pass_number)}")


def _check_each_card_once(position: Position) -> None:
    piles = {
        "the stock": position.stock,
        "the waste": position.waste,
        "the foundations": sum(position.foundations, ()),
        **{f"column {n}": tuple(column) for n, column in enumerate(position.columns, start=1)},
    }
    places: defaultdict[Card, list[str]] = defaultdict(list)
    for name, cards in piles.items():
        for card in cards:
            if not isinstance(card, Card):
                raise NotationError(f"{name} holds {quoted(card)}, which is not a Card")
            places[card].append(name)
    faults = [
        f"{card.label} appears more than once ({' and '.join(names)})"
        for card, names in places.items()
        if len(names) > 1
    ]
    faults += [f"{card.label} is missing" for card in DECK if card not in places]
    if faults:
        raise NotationError(" and ".join(faults))


def _check_foundations(position: Position) -> None:
    for suit, cards in zip(SUITS, position.foundations, strict=True):
        if any((card.rank, card.suit) != (rank, suit) for rank, card in enumerate(cards, start=1)):
            raise NotationError(f"the {SUIT_SYMBOLS[suit]} foundation must rise from its own Ace")


def _check_columns(position: Position) -> None:
    for number, column in enumerate(position.columns, start=1):
        if column.face_down and not column.face_up:
            raise NotationError(f"column {number} ends in a face-down card")
        for base, card in pairwise(column.face_up):
            if not card.builds_on(base):
                raise NotationError(
                    f"column {number} is not built down in alternating colours: "
                    f"{card.label} lies on {base.label}"
                )
