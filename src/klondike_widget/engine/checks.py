"""Whether cards laid out by hand make a position at all."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise
from typing import TypeAlias

from .cards import DECK, SUIT_SYMBOLS, SUITS, Card
from .errors import NotationError, quoted
from .piles import Column, Pile
from .rules import Rules
from .words import listed

STOCK, WASTE, FOUNDATIONS = "the stock", "the waste", "the foundations"
COLUMN_NAMES = tuple(f"column {number}" for number in range(1, 8))

_Place: TypeAlias = tuple[str, Card]  # a pile's name, and a card in it


def check_piles(
    stock: Pile,
    waste: Pile,
    foundations: Sequence[Pile],
    columns: Sequence[Column],
    rules: Rules,
    lines: Mapping[_Place, int],
) -> None:
    """Raise `NotationError`, with the cause, unless the cards can lie like this.

    `lines` says where in a text each card was read.
    """
    if len(columns) != 7 or len(foundations) != 4:
        raise NotationError("a position has 7 columns and 4 foundations")
    named_columns = dict(zip(COLUMN_NAMES, columns, strict=True))
    piles = {STOCK: stock, WASTE: waste, FOUNDATIONS: chain(*foundations), **named_columns}
    _check_each_card_once(piles, lines)
    for suit, cards in zip(SUITS, foundations, strict=True):
        for rank, card in enumerate(cards, start=1):
            if (card.rank, card.suit) != (rank, suit):
                cause = f"the {SUIT_SYMBOLS[suit]} foundation must rise from its own Ace"
                raise _refusal(cause, [(FOUNDATIONS, card)], lines)
    for name, column in named_columns.items():
        _check_column(name, column, rules, lines)


def _check_each_card_once(piles: Mapping[str, Iterable[Card]], lines: Mapping[_Place, int]) -> None:
    places: defaultdict[Card, list[str]] = defaultdict(list)
    for name, cards in piles.items():
        for card in cards:
            if not isinstance(card, Card):
                raise NotationError(f"{name} holds {quoted(card)}, which is not a Card")
            places[card].append(name)
    repeated = [(card, names) for card, names in places.items() if len(names) > 1]
    faults = [_repetition(card, names) for card, names in repeated[:3]]
    if len(repeated) > 3:
        faults.append(f"{len(repeated) - 3} more repeated")
    if missing := [card.label for card in DECK if card not in places]:
        faults.append(f"{listed(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    if faults:
        culprits = [(name, card) for card, names in repeated[:3] for name in names]
        raise _refusal(listed(faults), culprits, lines)


def _repetition(card: Card, names: list[str]) -> str:
    times = "twice" if len(names) == 2 else f"{len(names)} times"
    names = list(dict.fromkeys(names))
    if len(names) > 1 and all(name in COLUMN_NAMES for name in names):
        names = [names[0].replace("column", "columns"), *(name[-1] for name in names[1:])]
    return f"{card.label} appears {times} ({listed(names)})"


def _check_column(name: str, column: Column, rules: Rules, lines: Mapping[_Place, int]) -> None:
    if column.face_down and not column.face_up:
        last = column.face_down[-1]
        raise _refusal(f"{name} ends in a face-down card, {last.label}", [(name, last)], lines)
    for base, card in pairwise(column.face_up):
        if not rules.allows(card, base):
            how = "down in alternating colours" if rules.build == Rules.build else "by these rules"
            cause = f"is not built {how}: {card.label} lies on {base.label}"
            raise _refusal(f"{name} {cause}", [(name, card)], lines)


def _refusal(cause: str, culprits: list[_Place], lines: Mapping[_Place, int]) -> NotationError:
    if numbers := sorted({lines[place] for place in culprits if place in lines}):
        cause = f"line{'s' if len(numbers) > 1 else ''} {listed(numbers)}: {cause}"
    return NotationError(cause)
