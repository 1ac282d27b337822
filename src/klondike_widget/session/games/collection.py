"""The one owner of a player's games: the one on the board, those set aside, and their record.

The games are one tuple, with the board's first. Only `_arrange` reorders it, and that also counts
whatever leaves the table. So no way of changing games can forget a way back, or a loss.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ...engine import Move
from ...game import Game, game_at, progress_of, watchers
from ...progress import Progress
from ..attempt import Attempt, Challenge
from ..editor.draft import Draft
from ..editor.layout import Layout
from ..record.autosave import Saved, on_the_table
from ..record.records import cards_name, row_of
from ..record.rows import Row

UNFINISHED_KEPT = 20
_OTHERS_KEPT = 8  # won or untouched, for Undo to go back through
_DEALS_WITH_HELP_KEPT = 100


class _Held(NamedTuple):
    """A live game, which a cell may change at any time, and what the board last saw of it."""

    game: Game
    attempt: Attempt


def _held(attempt: Attempt) -> _Held:
    return _Held(game_at(attempt.progress), attempt)


class Games:
    """`game` may be the live `Game` of which `saved` has a moment on the board."""

    def __init__(self, saved: Saved, game: Game | None = None) -> None:
        first, *others = map(_held, saved.attempts)
        self._all = (_Held(game or first.game, first.attempt), *others)
        self.records, self.help = saved.records, saved.help
        self._watcher: Callable[[], None] | None = None

    def watch(self, watcher: Callable[[], None] | None) -> None:
        """Have `watcher` called whenever something else changes whichever game is on the board."""
        self._unwatch(self.game)
        self._watcher = watcher
        self._watch(self.game)

    # Reading

    @property
    def game(self) -> Game:
        """The game on the board."""
        return self._all[0].game

    @property
    def attempt(self) -> Attempt:
        """The same, as the board last saw it."""
        return self._all[0].attempt

    @property
    def attempts(self) -> tuple[Attempt, ...]:
        """That one, and then all the others, the latest first."""
        return tuple([each.attempt for each in self._all])

    @property
    def table(self) -> list[Attempt]:
        """The game on the board and, if that is a draft or a copy, the player's own behind it."""
        return on_the_table(self.attempts)

    @property
    def aside(self) -> list[Attempt]:
        """The games to which the menu offers a way back."""
        return [each for each in self.attempts[1:] if each.is_unfinished]

    @property
    def to_save(self) -> tuple[Attempt, ...]:
        """The games that outlive the session."""
        table = [each for each in self.table if each.role != "guest"]
        return (*table, *(each for each in self.aside if each not in table))

    @property
    def origin(self) -> Attempt | None:
        """The game whose place the board's has taken, if it is still kept."""
        return next((a for a in self.attempts[1:] if a.progress.key == self.attempt.origin), None)

    @property
    def aids(self) -> frozenset[str]:
        """The help that the game on the board has had, in this go or another at its cards."""
        return self._aids_of(self.attempt)

    @property
    def is_decided(self) -> bool:
        """Whether the game on the board has been won. Its time and its help are then final."""
        return self.attempt.progress.is_won or bool(self.records.win_of(self.attempt.name))

    @property
    def result(self) -> Row | None:
        """How it was won. A game that is not in the record has a row all the same."""
        row = self.records.win_of(self.attempt.name)
        if row and row.moves is not None:
            return row
        return row_of(self.attempt, self.aids) if self.attempt.progress.is_won else None

    # The game on the board

    def catch_up(self) -> None:
        """Take note of whatever has been done to the game, by hand or from a cell."""
        (game, seen), *others = self._all
        progress = progress_of(game)
        if progress.key != seen.progress.key:  # a restart
            again = self.records.new_attempt(progress)._replace(
                challenge=seen.challenge, day=seen.day, is_edited=seen.is_edited
            )
            self._arrange(_Held(game, self._following(again)), [_held(seen), *others])
        elif progress.end is not seen.progress.end:
            self._note_new_move(progress)
        elif progress is not seen.progress:
            self.note(progress=progress)
        if not self.attempt.is_copy:
            self.use_aids(progress.aids)
        for attempt in self.table:  # also where another tab has called it lost
            self.records = self.records.without_loss(attempt.name)

    def note(self, **fields: Any) -> None:
        """Change some fields of the attempt on the board."""
        self._all = (_Held(self.game, self.attempt._replace(**fields)), *self._all[1:])

    def use_aids(self, aids: Iterable[str]) -> None:
        """Note that the player had help with these cards, unless they are won already."""
        if aids and not (self.attempt.draft or self.is_decided):
            self.add_help({cards_name(self.attempt.progress.start): frozenset(aids)})

    def add_help(self, used: Mapping[str, frozenset[str]]) -> None:
        """Note the help used on some deals, here or on another board."""
        for cards, aids in used.items():
            if not aids <= (known := self.help.get(cards, frozenset())):
                others = [item for item in self.help.items() if item[0] != cards]
                self.help = dict([*others, (cards, known | aids)][-_DEALS_WITH_HELP_KEPT:])

    def read_clock(self, seconds: float) -> None:
        """The page keeps the time, since only it knows when the board is out of sight."""
        if self.attempt.is_timed and not self.is_decided and seconds > self.attempt.seconds:
            self.note(seconds=seconds)

    def name_day(self, day: str) -> None:
        """Note that the game on the board is the deal of a day."""
        self.note(day=day)
        self.records = self.records.with_day(self.attempt.name, day)

    # Changing games

    def open(self, game: Game, attempt: Attempt | None = None, *, is_new: bool = False) -> None:
        """Put a game on the board. The one there is set aside, with a way back.

        An untouched deal has none, unless the player pressed New, which Undo takes back.
        """
        if game is self.game:
            return
        progress = progress_of(game)
        known = (h for h in self._all if h.game is game or h.attempt.progress.key == progress.key)
        if held := next(known, None):
            self._arrange(_Held(game, held.attempt), [h for h in self._all if h is not held])
        else:
            attempt = self._following(attempt or self.records.new_attempt(progress), is_new)
            self._arrange(_Held(game, attempt), self._all)

    def go_back(self, key: str) -> None:
        """Return to a game that was set aside."""
        held = next((each for each in self._all if each.attempt.progress.key == key), None)
        if held is None:
            raise ValueError("that game is no longer kept")
        others = [each for each in self._all if each is not held]
        if held.attempt.draft and held.attempt not in self.table:  # Leave comes back here
            held = _Held(held.game, held.attempt._replace(origin=self.table[-1].progress.key))
        self._arrange(held, others)

    def go_to_origin(self) -> None:
        """Take back the change to this game. That costs no loss, unless it had one before."""
        left, had_row = self.attempt, self.attempt.name in self.records.rows
        held = next(each for each in self._all[1:] if each.attempt is self.origin)
        others = [each for each in self._all if each is not held]
        self._arrange(held, others, spared=None if had_row else left.name)

    def offer(self, game: Game, challenge: Challenge | None = None) -> str:
        """Keep a game ready for `go_back`, and return its key."""
        attempt = self._following(self.records.new_attempt(progress_of(game)))
        offered = _Held(game, attempt._replace(challenge=challenge))
        self._arrange(self._all[0], [offered, *self._all[1:]])
        return attempt.progress.key

    def inherit(self, attempts: Iterable[Attempt]) -> None:
        """Keep a way back to the games of another board or tab, the latest first.

        Of two lines of one game, the one that is further on is kept, or both if they parted ways.
        """
        games = list(self._all)
        for theirs in attempts:
            same = [each for each in games if each.attempt.name == theirs.name]
            behind = next((each for each in same if _has_all_of(theirs, each.attempt)), None)
            if any(_has_all_of(each.attempt, theirs) for each in same):
                continue
            if behind:
                further = theirs.progress._replace(key=behind.attempt.progress.key)
                games[games.index(behind)] = _held(theirs._replace(progress=further))
            elif theirs.is_unfinished and not self.records.win_of(theirs.name):
                is_taken = any(each.attempt.progress.key == theirs.progress.key for each in games)
                progress = theirs.progress.copied() if is_taken else theirs.progress
                games.append(_held(theirs._replace(progress=progress, is_guarded=True)))
        self._arrange(games[0], games[1:])

    def demonstrate(self, moment: Progress, line: Sequence[Move]) -> None:
        """Put a copy of a moment of the game on the board, with these moves ready to redo."""
        own = self.attempt
        progress = moment.copied().played(line, "shown").at(moment.now.count)
        copy = Attempt(progress, progress.key, is_edited=own.is_edited, role="shown")
        self._arrange(_held(copy._replace(origin=own.progress.key)), self._all)

    def edit(self) -> Draft:
        """Enter Edit, unless it is on."""
        own = self.attempt
        draft = own.draft or Draft((Layout.of(own.progress.now.position),))
        if not own.draft:
            self.use_aids(["peeking"])
            attempt = self.records.new_attempt(Progress.begin(None, own.progress.now.position))
            attempt = attempt._replace(is_edited=True, origin=own.progress.key, draft=draft)
            self._arrange(_held(attempt), self._all)
        return draft

    def show_draft(self, draft: Draft) -> None:
        """Make an edit. The game becomes the layout, if that is legal."""
        old = self.attempt.progress
        start = old.start if draft.problem else draft.layout.position()
        progress = Progress.begin(None, start)._replace(key=old.key)
        self._arrange(_held(self.attempt._replace(progress=progress, draft=draft)), self._all[1:])

    def play_draft(self) -> None:
        """Leave Edit, and play from its layout."""
        progress = self.attempt.progress.copied()
        self._arrange(_held(self.attempt._replace(progress=progress, draft=None)), self._all[1:])

    def _note_new_move(self, progress: Progress) -> None:
        (game, seen), *others = self._all
        role: Any = "copy" if seen.is_copy else None
        attempt = seen._replace(progress=progress, role=role, draft=None, is_guarded=False)
        if seen.is_guarded and seen.progress.undone and seen.is_unfinished:
            line = seen.progress.copied().at(seen.progress.end.count)
            others.insert(0, _held(seen._replace(progress=line, is_guarded=False)))
        if attempt.counts:
            self.use_aids(progress.aids)
            if progress.is_won:
                self.records = self.records.with_game(attempt, self._aids_of(attempt))
        self._arrange(_Held(game, attempt), others)

    def _following(self, attempt: Attempt, keeps_untouched: bool = False) -> Attempt:
        """With its way back to the game on the board."""
        left = self.attempt
        if left.role == "guest" and not attempt.progress.end.count:
            return attempt._replace(origin=left.origin, role="guest")
        is_kept = keeps_untouched or left.progress.end.count or left.is_unfinished
        return attempt._replace(origin=left.progress.key if is_kept else left.origin)

    def _arrange(self, board: _Held, others: Sequence[_Held], spared: str | None = None) -> None:
        """Put games in a new order, and count as lost those that leave the table unfinished."""
        staying = [a.name for a in on_the_table(tuple([h.attempt for h in (board, *others)]))]
        for left in self.table:
            if left.name not in (*staying, spared) and left.counts and left.is_unfinished:
                self.records = self.records.with_game(left, self._aids_of(left))
        room, kept = {True: UNFINISHED_KEPT, False: _OTHERS_KEPT}, [board]
        for held in others:
            room[held.attempt.is_unfinished] -= 1
            if room[held.attempt.is_unfinished] >= 0 or held.attempt.name in staying[1:]:
                kept.append(held)
        left_game = self.game
        self._watch(board.game)  # first, so that no interrupt leaves the board's game unwatched
        self._all = tuple(kept)
        if left_game is not board.game:
            self._unwatch(left_game)

    def _watch(self, game: Game) -> None:
        if self._watcher and self._watcher not in watchers(game):
            watchers(game).append(self._watcher)

    def _unwatch(self, game: Game) -> None:
        if self._watcher in watchers(game):
            watchers(game).remove(self._watcher)

    def _aids_of(self, attempt: Attempt) -> frozenset[str]:
        used = attempt.progress.aids.union(self.help.get(cards_name(attempt.progress.start), ()))
        return used | {"edited"} if attempt.is_edited else used


def _has_all_of(one: Attempt, other: Attempt) -> bool:
    """Whether one line goes through all the moves of another, from the same cards."""
    layouts = [each.draft and each.draft.layout for each in (one, other)]
    moves, start = other.progress.end.moves(), other.progress.start
    is_same_start = one.progress.start == start and layouts[0] == layouts[1]
    return is_same_start and one.progress.end.moves()[: len(moves)] == moves
