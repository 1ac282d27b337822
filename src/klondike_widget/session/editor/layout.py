"""Cards laid out in piles, which need not make a position: what the page draws, and Edit edits."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from ...engine import SUITS, Card, Column, Position, Rules
from ...engine.errors import quoted
from ...engine.piles import Pile
from ...pictures.piles import piles_of

_FOUNDATIONS = tuple(f"foundation-{suit}" for suit in SUITS)
_COLUMNS = tuple("1234567")


def names(cards: Iterable[Card]) -> list[str]:
    """The page's names for some cards."""
    return [str(card) for card in cards]


@dataclass(frozen=True)
class Layout:
    """The `piles` by the page's names, each with its top card last.

    `face_down` says how many of each column's cards are face down.
    """

    piles: Mapping[str, Pile]
    face_down: Mapping[str, int]
    rules: Rules
    pass_number: int

    @staticmethod
    def of(position: Position) -> Layout:
        """A position's layout."""
        face_down = {n: len(c.face_down) for n, c in zip(_COLUMNS, position.columns, strict=True)}
        return Layout(piles_of(position), face_down, position.rules, position.pass_number)

    def position(self) -> Position:
        """Raises `NotationError`, with the cause, unless the cards can lie like this."""
        piles = self.piles
        foundations = tuple(piles[name] for name in _FOUNDATIONS)
        columns = tuple(
            Column(piles[n][:down], piles[n][down:]) for n, down in self.face_down.items()
        )
        stock, waste = piles["stock"][::-1], piles["waste"]
        return Position(stock, waste, foundations, columns, self.rules, self.pass_number)

    def under(self, rules: Rules) -> Layout:
        """The same cards under other rules."""
        return replace(self, rules=rules, pass_number=min(self.pass_number, rules.passes or 1))

    def swapped(self, one: Card, other: Card) -> Layout:
        """With two cards in each other's places."""
        partner = {one: other, other: one}
        piles = {name: tuple(partner.get(c, c) for c in pile) for name, pile in self.piles.items()}
        return replace(self, piles=piles)

    def placed(self, card: Card, pile: str) -> Layout:
        """With one card taken from anywhere, and put on top of a pile."""
        if pile not in self.piles:
            raise ValueError(f"there is no pile {quoted(pile)}")
        source, depth = self._place_of(card)
        target = f"foundation-{card.suit}" if pile in _FOUNDATIONS else pile
        piles = {**self.piles, source: tuple(c for c in self.piles[source] if c is not card)}
        piles[target] += (card,)
        layout = replace(self, piles=piles)
        if source not in self.face_down:
            return layout
        down = self.face_down[source]
        return layout._with_face_down(source, down - 1 if depth < down else down)

    def turned(self, card: Card) -> Layout:
        """With a column's card turned over, and as many of its neighbours as must turn with it."""
        column, depth = self._place_of(card)
        if column not in self.face_down:
            raise ValueError("only a card in a column can be turned over")
        if card is self.piles[column][-1]:
            raise ValueError("a column's last card is always face up")
        return self._with_face_down(column, depth if depth < self.face_down[column] else depth + 1)

    def _place_of(self, card: Card) -> tuple[str, int]:
        return next((name, pile.index(card)) for name, pile in self.piles.items() if card in pile)

    def _with_face_down(self, column: str, count: int) -> Layout:
        """An uncovered card turns up by itself."""
        count = max(0, min(count, len(self.piles[column]) - 1))
        return replace(self, face_down={**self.face_down, column: count})
