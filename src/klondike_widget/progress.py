"""A game at one moment, as a value that never changes. `Game` holds the latest one."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .engine import IllegalMoveError, Move, Position
from .engine.scoring import Score, score_after
from .formats.own.saved_game import SavedGame


@dataclass(eq=False, repr=False, slots=True)
class Entry:
    """A position in a game's history, and how it came about. The first entry has no move."""

    position: Position
    score: Score
    count: int = 0
    move: Move | None = None
    before: Entry | None = None
    is_joined: bool = False
    """Whether the move came with the one before it, so that one undo takes both back."""

    def path(self) -> list[Entry]:
        """Every entry from the first to this one."""
        entries = [self]
        while entries[-1].before:
            entries.append(entries[-1].before)
        return entries[::-1]

    def moves(self) -> list[Move]:
        """The moves that led here."""
        return [entry.move for entry in self.path() if entry.move]

    def joins(self) -> list[int]:
        """The numbers of those moves that came with the one before."""
        return [entry.count for entry in self.path() if entry.is_joined]


@dataclass(eq=False, repr=False, slots=True)
class _Undone:
    entry: Entry
    later: _Undone | None


class Progress(NamedTuple):
    """A game at one moment: a line from `start` to `end`, of which the moves up to `now` stand.

    `key` tells this go at the cards from every other. `aids` says whether a move was undone
    ("undo"), was played for the player ("script", "shown") or came with the game ("pasted").
    """

    key: str
    deal: int | None
    start: Position
    now: Entry
    end: Entry
    undone: _Undone | None = None
    aids: frozenset[str] = frozenset()
    is_by_hand: bool = True

    @property
    def is_won(self) -> bool:
        """Whether the line ends in a win, even if the player is looking back through it."""
        return self.end.position.is_won

    @staticmethod
    def begin(deal: int | None, start: Position) -> Progress:
        """A new go, with no moves."""
        first = Entry(start, Score())
        return Progress(os.urandom(6).hex(), deal, start, first, first)

    @staticmethod
    def read(saved: SavedGame, joined: Iterable[int] = ()) -> Progress:
        """A saved game. `joined` has the numbers of the moves that came with the one before."""
        progress, joins = Progress.begin(saved.deal, saved.start), set(joined)
        entries = [progress.now]
        saved.replay(
            lambda move: entries.append(_next_entry(entries[-1], move, len(entries) in joins))
        )
        return progress.arriving_with(entries[-1]).at(len(saved.moves))

    def arriving_with(self, end: Entry) -> Progress:
        """With a line that was played elsewhere, by nobody knows whom."""
        if not end.count:
            return self
        return self._replace(now=end, end=end, aids=frozenset(["pasted"]), is_by_hand=False)

    def saved(self) -> SavedGame:
        """The game as it is written to a file."""
        moves = self.end.moves()
        return SavedGame(self.deal, self.start, moves[: self.now.count], moves[self.now.count :])

    def played(
        self, line: Sequence[Move], aid: str | None = None, *, as_one: bool = False
    ) -> Progress:
        """After more moves, played by hand unless an `aid` played them."""
        entry = self.now
        for number, move in enumerate(line, start=1):
            try:
                entry = _next_entry(entry, move, as_one and number > 1)
            except IllegalMoveError as error:
                if len(line) == 1:
                    raise
                raise IllegalMoveError(f"move {number} ({move}) is illegal: {error}") from None
        key, deal, start, _, _, _, aids, is_by_hand = self
        if aid and aid not in aids:
            aids |= {aid}
        return Progress(key, deal, start, entry, entry, None, aids, is_by_hand and not aid)

    def at(self, count: int) -> Progress:
        """The same line, undone or redone until `count` moves stand."""
        now, undone = self.now, self.undone
        while now.count > count and now.before:
            now, undone = now.before, _Undone(now, undone)
        while now.count < count and undone:
            now, undone = undone.entry, undone.later
        return self if now is self.now else self._replace(now=now, undone=undone)

    def after_undo(self) -> Progress:
        """With the last move taken back, if there is one."""
        entry = self.now
        while entry.is_joined and entry.before:
            entry = entry.before
        aids = self.aids if self.is_won else self.aids | {"undo"}  # looking through a win is free
        return self.at(entry.count - 1)._replace(aids=aids) if entry.count else self

    def after_redo(self) -> Progress:
        """With the move last undone played again, if there is one."""
        undone = self.undone
        while undone and undone.later and undone.later.entry.is_joined:
            undone = undone.later
        return self.at(undone.entry.count) if undone else self

    def restarted(self) -> Progress:
        """A new go at the same cards."""
        return Progress.begin(self.deal, self.start)

    def copied(self) -> Progress:
        """The same line, under a key of its own."""
        return self._replace(key=self.restarted().key)


def _next_entry(entry: Entry, move: Move, is_joined: bool) -> Entry:
    position = entry.position.after(move)
    score = score_after(entry.score, entry.position, move, position)
    return Entry(position, score, entry.count + 1, move, entry, is_joined)
