"""Pins, and what they wait for. A pin is the card that lies on those that never turn up.

A pin never moves, or the card below it would turn up. That much is proved. What it waits for is
read off the rules: a card to lie on, an empty column, or the lower cards of its suit.
"""

from collections.abc import Collection

from ..engine import DECK, SUITS, Card, Position
from ..engine.words import listed

_MOST_TOLD = 3


class Pins:
    """The pins of a position. `cards` has first those that take the least explaining."""

    def __init__(self, position: Position, never_turned: Collection[Card]) -> None:
        self._position = position
        self._pin_over: dict[Card, Card] = {}
        for column in position.columns:
            if buried := [card for card in column.face_down if card in never_turned]:
                self._pin_over |= dict.fromkeys(buried, column[len(buried)])
        groups = sorted(
            map(self._group, dict.fromkeys(self._pin_over.values())), key=self._obscurity
        )
        self.cards = tuple(dict.fromkeys(pin for group in groups for pin in group))
        is_closed = groups and not self._loose_ends(groups[0])
        self.told = self.cards[: min(len(groups[0]), _MOST_TOLD) if is_closed else _MOST_TOLD]
        """The first few, or fewer if all that those wait for lies under them."""

    def waits_for(self, pin: Card) -> list[Card]:
        """The cards that it could lie on, and one that must reach the foundation before it."""
        return self._places(pin) + self._lower_cards(pin)[:1]

    def reason(self, pin: Card) -> str:
        """What it waits for and where those cards lie, as a clause."""
        needs = []
        places = {card.label: self._where(card, pin) for card in self._places(pin)}
        if len(places) == 2 and len({*places.values()}) == 1:
            needs.append(f"{' or '.join(places)} (both {next(iter(places.values()))}) to lie on")
        elif places:
            located = [f"{name} ({where})" for name, where in places.items()]
            needs.append(f"{listed(located, at_most=4, joined_by='or')} to lie on")
        if self._position.rules.allows(pin, None):
            needs.append("an empty column")
        if lower := self._lower_cards(pin):
            needs.append(f"{lower[0].label} ({self._where(lower[0], pin)}) to reach its foundation")
        else:
            needs.append("to be uncovered, to reach its foundation")
        return f"{pin.label} needs {', or '.join(needs)}"

    def _places(self, pin: Card) -> list[Card]:
        places = [card for card in DECK if self._position.rules.allows(pin, card)]
        return sorted(places, key=lambda card: card not in self._pin_over)

    def _lower_cards(self, pin: Card) -> list[Card]:
        """Those of its suit that are not yet on the foundation, the hardest to get at first."""
        height = len(self._position.foundations[SUITS.index(pin.suit)])
        lower = [card for card in DECK if card.suit == pin.suit and height < card.rank < pin.rank]

        def difficulty(card: Card) -> tuple[bool, ...]:
            return (
                self._pin_over.get(card) == pin,
                card in self._pin_over,
                card in self._pin_over.values(),
                any(card in column.face_down for column in self._position.columns),
                card in self._position.stock + self._position.waste,
            )

        return sorted(lower, key=difficulty, reverse=True)

    def _group(self, pin: Card) -> list[Card]:
        """A pin, the pins over the cards that it waits for, and so on."""
        group = [pin]
        for member in group:
            for card in self.waits_for(member):
                if (other := self._pin_over.get(card)) and other not in group:
                    group.append(other)
        return group

    def _loose_ends(self, pins: list[Card]) -> int:
        """How much of what they wait for lies under no pin. An empty column counts as two cards."""
        spaces = sum(self._position.rules.allows(pin, None) for pin in pins)
        waited_for = [card for pin in pins for card in self.waits_for(pin)]
        return sum(card not in self._pin_over for card in waited_for) + 2 * spaces

    def _obscurity(self, group: list[Card]) -> tuple[float, int]:
        told = group[:_MOST_TOLD]
        return self._loose_ends(told) / len(told), len(group)

    def _where(self, card: Card, pin: Card) -> str:
        if over := self._pin_over.get(card):
            return "under it" if over == pin else f"under {over.label}"
        for number, column in enumerate(self._position.columns, start=1):
            if card in column.face_down:
                return f"face down in column {number}"
            if card in column.face_up:
                return f"in column {number}"
        if card in self._position.stock:
            return "in the stock"
        return "in the waste" if card in self._position.waste else "on the foundations"
