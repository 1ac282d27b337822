"""Piles of cards."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from .cards import Card

Pile: TypeAlias = tuple[Card, ...]


@dataclass(frozen=True, order=True, slots=True)
class Column:
    """A run of face-up cards on some face-down ones. Both list their topmost card last.

    Counting, indexing or looping over a column goes through all of its cards.
    """

    face_down: Pile = ()
    face_up: Pile = ()

    def with_run(self, run: Pile) -> Column:
        """The column once a run is put on it."""
        return Column(self.face_down, self.face_up + run)

    def split_at(self, card: Card) -> tuple[Column, Pile]:
        """What stays, and the run from a face-up card. An uncovered card turns up by itself."""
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
