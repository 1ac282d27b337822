"""The session: the game on the board, the games set aside, the records and the options.

Everything happens inside `change`, which raises the version and then *catches up*: it compares the
game with the last that it saw of it. So a move by hand, from a cell or on another board all take
one path, and whatever an interrupt cut short is made good by the next change.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import TypeVar

from ..engine import Move, Position, Rules
from ..formats.moves import MovesLike
from ..game import Game, Progress, advance, game_at, progress_of, watchers
from ..players import Player
from ..players.judge.chance import covers
from .advice import Advice
from .attempt import Attempt, Challenge, Options, Saved
from .daily import day_spelt_by, is_deal_of
from .dealing import doubt_about
from .editor import Editor
from .history import Records
from .jobs import Job, Result, Work
from .notices import Notice, failure, game_name, refusal, way_back
from .playing import Replay, played_by_hand
from .shelf import Shelf, Shelved

PACE_SECONDS = 0.5

_Answer = TypeVar("_Answer")


class Session:
    """One player's table. A host calls its methods inside `change`, one change at a time.

    `game` may be the live `Game` that `saved` holds a moment of. `site` is the address of the
    public site, which links to a game are made from.
    """

    def __init__(self, saved: Saved, game: Game | None = None, *, site: str | None = None) -> None:
        self.attempt, self.records, self.options = saved
        self.game = game or game_at(self.attempt.progress)
        self.site = site
        self.version = 0
        self.jobs: dict[str, Job] = {}
        self.advice = Advice(self.jobs)
        self.shelf = Shelf()
        self.earlier: list[Shelved] = []
        """What Undo goes back through while the game on the board has no moves, the latest last."""
        self.editor: Editor | None = None
        """While there is one, `game` is its last legal draft."""
        self.own_rules: dict[str, object] = {}
        """The last build and space rules with no name, for the menu to go on offering."""
        self.offer: tuple[Game, Challenge | None] | None = None
        self.notice: Notice | None = None
        self.save_error: str | None = None
        self.kept: Attempt | None = None
        """A won game from a file, which is saved instead of this one until a move is made."""
        self._replay: Replay | None = None
        self._watcher: Callable[[], None] | None = None
        self._take_up(self.game, self.attempt)
        self.catch_up()

    @staticmethod
    def fresh(game: Game, options: Options, records: Records | None = None) -> Saved:
        """What a session starts from if no saved game is resumed."""
        records = records or Records()
        return Saved(Attempt.at(progress_of(game), records), records, options)

    @property
    def saved(self) -> Saved:
        """All that outlives the session. It is unequal whenever there is something new to save."""
        return Saved(self.kept or self.attempts[0], self.records, self.options)

    @property
    def attempts(self) -> list[Attempt]:
        """The game on the board, and then those set aside. A draft is no game yet."""
        first = self.editor.left[1] if self.editor else self.attempt
        return [first, *(attempt for _, attempt in self.shelf)]

    @property
    def position(self) -> Position:
        """The position that the session has caught up with."""
        return self.attempt.progress.now.position

    @property
    def rules(self) -> Rules:
        """The rules on the board, even if a draft breaks them."""
        return self.editor.layout.rules if self.editor else self.game.rules

    @property
    def aids(self) -> frozenset[str]:
        """The help that has been used on these cards."""
        return self.records.aids.get(self.attempt.cards, frozenset())

    @property
    def has_coach(self) -> bool:
        """Whether positions are judged unasked, as drafts always are."""
        return self.options.coach or self.editor is not None

    # Changing

    def change(self, action: Callable[[], _Answer]) -> _Answer:
        """Do something to the session, as one step."""
        self.catch_up()
        self.version += 1  # first, so that not even half a change goes unpublished
        try:
            return action()
        finally:
            self.catch_up()

    def deliver(self, name: str, job: Job, result: Result | None) -> None:
        """Take what a slice of a job came to, unless the job has been dropped meanwhile."""
        if result:
            self.catch_up()
        if self.jobs.get(name) is not job:
            return
        if job.is_done:
            del self.jobs[name]
        if result:
            try:
                self.change(result)
            except Exception as error:
                self.fail(name, error)

    def fail(self, name: str, error: Exception) -> None:
        """Drop a job, and say what went wrong."""
        self.version += 1
        self.jobs.pop(name, None)
        if name == "replay":
            self.notice = failure(error, "The replay stopped on")
        else:
            self.notice = refusal(error) if isinstance(error, ValueError) else failure(error)

    def catch_up(self) -> None:
        """Take note of whatever has happened to the game."""
        progress, seen = progress_of(self.game), self.attempt.progress
        if progress is not seen:
            self.version += 1
            self.notice = None
            self._keep_draft()  # a cell has played on it
            if progress.key != seen.key:  # a restart
                self._leave(game_at(seen), self.attempt)
                name = self.records.name_for(progress)
                attempt = self.attempt._replace(progress=progress, name=name, seconds=0.0)
                self._offer_way_back(seen)
            else:
                attempt, self.kept = self.attempt._replace(progress=progress), None
                if seen.end.position.is_won and progress.end is not seen.end:
                    # Looking back through a win is free, but playing on from there undoes it.
                    self.records = self.records.with_aids(attempt.cards, frozenset(["undo"]))
            if progress.now.position.is_won:
                self._count(attempt)
            if not (self._replay and self._replay.progress is progress):
                self.stop_replay()
            self.jobs.pop("deal", None)
            self._refresh_advice(progress)
            self.attempt = attempt
        self.records = self.records.with_aids(self.attempt.cards, progress.aids)
        if self.options.coach:
            self.use_aid("coach")
        if self.options.show_hidden:
            self.use_aid("peeking")
        if self.options.show_chance and covers(self.rules):
            self.use_aid("chance")

    def watch(self, watcher: Callable[[], None] | None) -> None:
        """Have `watcher` called whenever something else changes whichever game is on the board."""
        if self._watcher:
            watchers(self.game).remove(self._watcher)
        self._watcher = watcher
        if watcher:
            watchers(self.game).append(watcher)

    def set_option(self, name: str, value: object) -> None:
        """Make a choice in the menu. Raises `ValueError` if there is no such choice."""
        before, self.options = self.options, self.options.with_choice(name, value)
        if (self.options.coach, self.options.show_chance) != (before.coach, before.show_chance):
            self._refresh_advice(self.attempt.progress)
        if self.options.winnable != before.winnable and not self.attempt.progress.end.count:
            self._check_winnable()

    def use_aid(self, aid: str) -> None:
        """Note that the player had help with these cards, unless they are won already."""
        if not (self.editor or self.attempt.progress.end.position.is_won):
            self.records = self.records.with_aids(self.attempt.cards, frozenset([aid]))

    def read_clock(self, seconds: float) -> None:
        """The page keeps the time, since only it knows when the board is out of sight."""
        attempt = self.attempt
        is_running = attempt.is_timed and not attempt.progress.end.position.is_won
        if is_running and seconds > attempt.seconds:
            self.attempt = attempt._replace(seconds=seconds)

    def name_day(self, day: date) -> None:
        """Note that the game on the board is the deal of a day."""
        self.jobs.pop("day", None)
        self.attempt = self.attempt._replace(day=day.isoformat())
        self.records = self.records.with_day(self.attempt.name, day.isoformat())

    # Moves

    def play(self, moves: Sequence[Move]) -> None:
        """Play moves that one undo takes back, and then any that the player leaves to the board."""
        advance(self.game, partial(played_by_hand, moves, self.options.autoplay))

    def undo(self) -> None:
        """Take back a move or, in a game that has had none, the change to that game."""
        if self.attempt.progress.end.count or not self.earlier:
            advance(self.game, Progress.after_undo)
        else:
            *rest, (game, attempt) = self.earlier
            self.open(game, attempt=attempt)
            self.earlier = rest

    def seek(self, count: int) -> None:
        """Undo or redo until `count` moves stand."""
        if count < self.attempt.progress.now.count:
            self.use_aid("undo")
        advance(self.game, lambda progress: progress.at(count))

    def start_replay(self, moves: MovesLike | Player, pace: float, aid: str = "script") -> None:
        """Play a line, or a player's choices, until they run out or somebody steps in."""
        self._replay = Replay(self.game, moves, pace, aid)
        self.jobs["replay"] = Job(self._replay.work(partial(setattr, self, "notice")))

    def stop_replay(self) -> None:
        """End the replay, if one is running."""
        self.jobs.pop("replay", None)

    # Editing

    def edit(self) -> Editor:
        """Enter Edit, unless it is on."""
        if not self.editor:
            self.use_aid("peeking")
            self.editor = Editor(self.game, self.attempt, self._show_draft)
            self._show_draft(self.editor.draft())
        return self.editor

    def _show_draft(self, game: Game) -> None:
        self._take_up(game, Attempt.at(progress_of(game), self.records)._replace(is_edited=True))

    def play_draft(self) -> None:
        """Leave Edit, and play from its layout."""
        self._keep_draft()
        self._take_up(self.game, self.attempt)

    def cancel_editing(self) -> None:
        """Leave Edit, if it is on, for the game that it began from."""
        if editor := self.editor:
            self.editor = None
            self._take_up(*editor.left)

    def _keep_draft(self) -> None:
        if editor := self.editor:
            self._leave(*editor.left)
            self.earlier = [editor.left]
            self.editor = self.kept = None

    # Changing games

    def open(
        self, game: Game, challenge: Challenge | None = None, *, attempt: Attempt | None = None
    ) -> None:
        """Put another game on the table. The one there is set aside, with a way back."""
        self.cancel_editing()
        left, progress = self.attempt, progress_of(game)
        if game is not self.game:
            self._leave(self.game, left)
            attempt = self.shelf.take(progress.key) or attempt or Attempt.at(progress, self.records)
            self._take_up(game, attempt._replace(challenge=challenge or attempt.challenge))
            self._offer_way_back(left.progress)

    def change_rules(self, rules: Rules) -> None:
        """Start the same cards again under other rules."""
        if self.editor:
            self.editor.change_to(self.editor.layout.under(rules))
        elif rules != self.game.rules:
            start, is_edited = self.game.start, self.attempt.is_edited
            pass_number = min(start.pass_number, rules.passes or 1)
            start = replace(start, rules=rules, pass_number=pass_number)
            self.open(Game(self.game.deal or start, rules))
            self.attempt = self.attempt._replace(is_edited=is_edited)
            self._check_winnable()

    def propose(self, game: Game, reason: str, challenge: Challenge | None = None) -> None:
        """Offer to open a game, rather than putting it in the place of this one."""
        self.offer = game, challenge
        text = f"{reason} {game_name(progress_of(game))}."
        self.notice = Notice(text, button="Open it", intent={"do": "accept"})

    def resume(self, saved: Saved) -> None:
        """Go on from a save that the host had to wait for."""
        self.records, self.options = saved.records, saved.options
        self._take_up(game_at(saved.attempt.progress), saved.attempt)

    def inherit(self, attempts: Iterable[Attempt], records: Records) -> None:
        """Keep a way back to games from another board or tab, of which the latest comes first."""
        for attempt in reversed(list(attempts)):
            if attempt.is_in_progress and attempt.progress.key != self.attempt.progress.key:
                self.shelf.put(game_at(attempt.progress), attempt)
        for cards, aids in records.aids.items():
            self.records = self.records.with_aids(cards, aids)
        if not self.notice:
            self._offer_way_back()

    def _take_up(self, game: Game, attempt: Attempt) -> None:
        """Put a game on the board, and drop whatever was about the last."""
        left, watcher = self.game, self._watcher
        if watcher and watcher not in watchers(game):  # first, so that it is never unwatched
            watchers(game).append(watcher)
        self.game, self.attempt, self.notice = game, attempt, None
        if watcher and left is not game:
            watchers(left).remove(watcher)
        for name in ("replay", "deal", "winnable", "day"):
            self.jobs.pop(name, None)
        for name in ("build", "spaces"):
            if callable(rule := getattr(game.rules, name)):
                self.own_rules[name] = rule
        self._refresh_advice(attempt.progress)
        if game.deal and not attempt.day and (day := day_spelt_by(game.deal)):
            self.jobs["day"] = Job(self._check_day(day, game.deal, game.rules))

    def _refresh_advice(self, progress: Progress) -> None:
        self.advice.follow(progress, self.has_coach, self.options.show_chance and not self.editor)

    def _leave(self, game: Game, left: Attempt) -> None:
        if left.progress.end.count:
            if not left.progress.end.position.is_won:
                self._count(left)
            self.shelf.put(game, left)
            self.earlier = [(game, left)]

    def _count(self, attempt: Attempt) -> None:
        if not attempt.is_edited:
            name, progress = attempt.name, attempt.progress
            self.records = self.records.with_game(name, progress, attempt.seconds, attempt.day)

    def _offer_way_back(self, left: Progress | None = None) -> None:
        last = next((attempt.progress for _, attempt in self.shelf), None)
        if last and not (self.game.move_count or (left and left.now.position.is_won)):
            self.notice = Notice("", button=way_back(last), intent={"do": "back", "key": last.key})

    def _check_day(self, day: date, deal: int, rules: Rules) -> Work:
        """A day's deal may also come by its number, as in a friend's link."""
        return partial(self.name_day, day) if (yield from is_deal_of(day, deal, rules)) else None

    def _check_winnable(self) -> None:
        """A player who asks for winnable games is told if this one is not."""

        def check(start: Position) -> Work:
            doubt = doubt_about((yield from self.advice.coach.solve(start)).verdict)
            return partial(setattr, self, "notice", doubt) if doubt else None

        self.jobs.pop("winnable", None)
        if self.options.winnable and not self.editor:
            self.jobs["winnable"] = Job(check(self.game.start))
