"""What the network is told about a state: about a hundred small facts, each a few digits.

No fact names a suit or a colour, so all that is learned about one card serves the other three of
its rank. Any change here needs new weights. The trainer compiles this module as it stands.
"""

from typing import NamedTuple

from ...bitboards.cards import (
    CLUBS,
    KINGS,
    below,
    children,
    empty_columns,
    number,
    parents,
    size,
    twins,
    uncovered,
)
from ...bitboards.moves import face_down
from .steps import Layout, State, turning, within_reach

# Where a card is.
_FOUNDATION, _BUILT, _STOCK, _BASE, _UNSEEN, _BURIED, _IN_REACH = range(7)
# How it can get a place in a column: now, on stock cards that are within reach, on any stock
# cards, on an unseen card, on stock cards on an unseen card, in a space, or in none of these ways.
_FITS, _VIA_REACH, _VIA_STOCK, _VIA_UNSEEN, _VIA_BOTH, _VIA_SPACE, _NO_WAY = range(7)
# How far it is from its foundation. The cards below it in its suit are all up, all at hand, or
# some out of reach in the stock. From there, each that is unseen or a buried base adds one.
_DUE, _CLEAR, _OUT_OF_REACH = range(3)
_FARTHER = 3, 3, 3, 4, 5, 6, 6
# How soon a stock card can be played, to either place.
_NO_CARD, _UP_NOW, _DOWN_NOW, _SOON, _LATER, _LATE = range(6)
# What a fact is about.
_CARD, _RANK, _PILE, _PAIRS, _SUIT, _TURNING, _KINGS, _COUNTS = range(8)
_STOCK_CARD, _STOCK_RANK, _NEIGHBOURS, _PACKET, _SUIT_ORDER, _BUILD_ORDER = range(8, 14)

Fact = tuple[int, ...]
"""A topic, and up to five digits. The first digit is below 32, and the others are below 8."""


class Prospects(NamedTuple):
    """Three digits for each card, by its bit number."""

    way: list[int]  # from _FITS
    climb: list[int]  # from _DUE
    need: list[int]  # for it as a place: by no card, by some card, or by a buried base


def new_digits() -> list[int]:
    """A zero for each card, and some to spare for looking past the last one."""
    return [0] * 64


def fact_number(fact: Fact) -> int:
    """The number under which the weights file lists a fact."""
    topic, a, b, c, d, e = (*fact, 0, 0, 0, 0)[:6]
    return topic << 17 | a << 12 | b << 9 | c << 6 | d << 3 | e


def describe(facts: list[Fact], layout: Layout, state: State) -> None:
    """Add the facts of a state to `facts`."""
    bases, built, stock, _ = state.board
    unseen, buried = face_down(state.board), layout.buried & bases
    left = turning(layout, state)
    depth = min(layout.depth[number(left)], 6) if left else 0
    spaces = empty_columns(bases, built) - size(left)
    fits = below(uncovered(bases, built)) | (KINGS if spaces else 0)
    reach = within_reach(layout, state)

    facts.append((_TURNING, min(size(unseen), 21), depth))
    facts.append((_KINGS, spaces, size(KINGS & unseen), size(KINGS & buried), size(KINGS & stock)))
    facts.append((_COUNTS, min(size(stock), 24)))
    facts.append((_COUNTS, size(buried), 1, size(bases ^ buried), size(buried & fits), size(left)))
    prospects = Prospects(new_digits(), new_digits(), new_digits())
    _describe_cards(facts, layout, state, fits, reach, prospects)
    if layout.draw_count > 1:
        _describe_stock(facts, layout, stock, reach, prospects)


def _through_stock(cards: int, stock: int) -> int:
    """The cards that could be built on any of these, or on a run of stock cards on one."""
    found = 0
    while cards:
        cards = children(cards)
        found |= cards
        cards &= stock
    return found


def _describe_cards(
    facts: list[Fact], layout: Layout, state: State, fits: int, reach: int, prospects: Prospects
) -> None:
    """It also fills in `prospects`."""
    bases, built, stock, foundations = state.board
    unseen, buried = face_down(state.board), layout.buried & bases
    via_stock, via_unseen = _through_stock(fits & stock, stock), children(unseen)
    via_reach, via_both = _through_stock(fits & reach, reach), _through_stock(unseen, stock)
    much_needed, needed = parents(buried & ~fits), parents((unseen | stock | bases) & ~fits)
    has_rival, has_stock_twin = twins(unseen | bases), twins(stock)
    places, (ways, climbs, needs) = new_digits(), prospects

    for suit in range(4):
        height = size(foundations >> suit & CLUBS)
        climb = _DUE
        for i in range(4 * height + suit, 52, 4):
            card, rank = 1 << i, i >> 2
            need = 2 if card & much_needed else 1 if card & needed else 0
            twin = 2 if card & has_rival else 1 if card & has_stock_twin else 0
            if card & built:
                places[i] = _BUILT
                if twin or climb <= _CLEAR:
                    facts.append((_CARD, _BUILT, 0, climb, need, twin))
                climb = climb or _CLEAR
                continue
            way = (
                _FITS if card & fits
                else _VIA_REACH if card & via_reach
                else _VIA_STOCK if card & via_stock
                else _VIA_UNSEEN if card & via_unseen
                else _VIA_BOTH if card & via_both
                else _VIA_SPACE if card & KINGS
                else _NO_WAY
            )  # fmt: skip
            ways[i], climbs[i], needs[i] = way, climb, need
            if card & stock:
                places[i] = _STOCK
                facts.append((_CARD, _IN_REACH if card & reach else _STOCK, way, climb, need, twin))
            elif card & unseen:
                places[i] = _UNSEEN
                facts.append((_CARD, _UNSEEN, way, climb, need, twin))
                facts.append((_RANK, rank, 7, way, climb))
            else:
                places[i], depth = _BASE, min(layout.depth[i], 6)
                facts.append((_CARD, _BURIED if depth else _BASE, way, climb, need, twin))
                facts.append((_RANK, rank, depth, way))
                facts.append((_PILE, depth, way, climb, twin))
            if card & (unseen | buried):
                climb = _FARTHER[climb]
            elif climb < _OUT_OF_REACH:
                climb = _OUT_OF_REACH if card & stock & ~reach else _CLEAR
        i = 4 * height + suit
        facts.append((_SUIT, min(height, 6), places[i], places[i + 4], places[i + 8]))

    for i in range(0, 48, 2):  # each pair of twins, with the pair that they can be built on
        j = (i ^ 2) + 4
        a, b, c, d = places[i], places[i + 1], places[j], places[j + 1]
        if a or b:
            a, b = (a, b) if a > b else (b, a)
            c, d = (c, d) if c > d else (d, c)
            facts.append((_PAIRS, i >> 2, a, b, c, d))


def _describe_stock(
    facts: list[Fact], layout: Layout, stock: int, reach: int, prospects: Prospects
) -> None:
    """A card's `phase` is its place in its packet of three. Playing one shifts those after it."""
    ways, climbs, needs = prospects
    row, place_of, readiness = new_digits(), new_digits(), new_digits()
    count = 0
    for card in layout.stock_order:
        if card & stock:
            i = number(card)
            row[count], place_of[i] = i, count
            readiness[count] = _readiness(ways[i], climbs[i])
            count += 1

    shifts = 0  # the earlier cards that could be played now, one after another
    for place in range(count):
        i, phase, ready = row[place], place % 3, readiness[place]
        stand = phase + 3 * (reach >> i & 1)
        facts.append((_STOCK_CARD, 3 * stand + min(shifts, 2), ways[i], climbs[i], needs[i]))
        facts.append((_STOCK_RANK, i >> 2, phase, min(place // 6, 3), int(place == count - 1)))
        facts.append((_NEIGHBOURS, stand, ready, readiness[place + 1], readiness[place - 1]))
        if phase == 0:
            second, third = readiness[place + 1], readiness[place + 2]
            facts.append((_PACKET, min(place // 3, 7), ready, second, third))
        if i >= 4 and stock >> i - 4 & 1:
            other = place_of[i - 4]
            facts.append((_SUIT_ORDER, phase, other % 3, _order(place, other), climbs[i]))
        first_parent = (i & ~1 ^ 2) + 4
        for j in (first_parent, first_parent + 1):
            if stock >> j & 1 and ways[i] != _FITS:
                other = place_of[j]
                facts.append(
                    (_BUILD_ORDER, phase, other % 3, _order(place, other), ways[j], needs[i])
                )
        if ready <= _DOWN_NOW and (reach >> i & 1 or shifts > phase):
            shifts += 1
    facts.append((_COUNTS, min(count, 24), 2, min(shifts, 7)))


def _readiness(way: int, climb: int) -> int:
    if climb == _DUE:
        return _UP_NOW
    if way == _FITS:
        return _DOWN_NOW
    if climb == _CLEAR or way == _VIA_REACH:
        return _SOON
    return _LATER if climb <= _OUT_OF_REACH + 1 or way <= _VIA_UNSEEN else _LATE


def _order(place: int, other: int) -> int:
    """Whether the other card comes later, and whether it is in the same packet."""
    return 2 * int(other > place) + int(other // 3 == place // 3)
