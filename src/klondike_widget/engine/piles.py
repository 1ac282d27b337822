"""Piles of cards."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from .cards import Card

Pile: TypeAlias = tuple[Card, ...]


@dataclass(frozen=True, order=True, slots=True)
class Column:
    """One of a position's seven columns. `len`, `[]` and `for` go through all of its cards.

    Attributes:
        face_down: The hidden cards, with the topmost last.
        face_up: The run that lies on them, with the topmost last.

    Example:
        >>> column = Position.deal(1).columns[2]
        >>> len(column), len(column.face_down), column[-1]
        (3, 2, Card.parse('5C'))
    """

    face_down: Pile = ()
    face_up: Pile = ()

    def with_run(self, run: Pile) -> Column:
        """The column with a run of cards put on it."""
        return Column(self.face_down, self.face_up + run)

    def split_at(self, card: Card) -> tuple[Column, Pile]:
        """Take off a face-up card and the cards on it.

        Returns:
            The column that stays, with any uncovered card turned up, and the run that left.
        """
        depth = self.face_up.index(card)
        if depth:
            return Column(self.face_down, self.face_up[:depth]), self.face_up[depth:]
        return Column(self.face_down[:-1], self.face_down[-1:]), self.face_up

    def __len__(self) -> int:
        return len(self.face_down) + len(self.face_up)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.face_down + self.face_up)

    def __getitem__(self, index: int) -> Card:
        return (self.face_down + self.face_up)[index]

    def __str__(self) -> str:
        return " ".join([*(f"<{card}>" for card in self.face_down), *map(str, self.face_up)])
