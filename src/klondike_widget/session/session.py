"""The session: a player's games, the options, the advice, and the work under way.

Everything happens inside `change`, which raises the version and then *catches up*: it compares the
game on the board with the last that it saw. So a move by hand, from a cell or on another board, and
a change of game, all take one path, and whatever an interrupt cut short is made good by the next.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import TypeVar

from ..engine import Move, Position, Rules
from ..formats.own.moves import MovesLike
from ..game import Game, advance, progress_of
from ..players import Player
from ..players.judge.chance import covers
from ..progress import Progress
from ..solver import Verdict
from .advice.advice import Advice
from .attempt import Attempt, Options
from .editor.layout import Layout
from .games.collection import Games
from .games.daily import day_spelt_by, is_deal_of
from .games.playing import Replay, demonstration, played_by_hand
from .jobs import Job, Jobs, Result, Span, Work
from .notices import Notice, failure, refusal, way_back
from .record.autosave import Saved
from .record.records import Records

_Answer = TypeVar("_Answer")


class Session:
    """One player's table. A host calls its methods inside `change`, one change at a time.

    `game` may be the live `Game` that `saved` holds a moment of. `site` is the address of the
    public site, which links to a game are made from.
    """

    def __init__(self, saved: Saved, game: Game | None = None, *, site: str | None = None) -> None:
        self.games, self.options, self.site = Games(saved, game), saved.options, site
        self.version = 0
        self.jobs = Jobs()
        self.advice = Advice(self.jobs)
        self.own_rules: dict[str, object] = {}
        """The last build and space rules with no name, for the menu to go on offering."""
        self.notice: Notice | None = None
        self._followed: Progress | None = None
        self.catch_up()

    @staticmethod
    def fresh(game: Game, options: Options) -> Saved:
        """What a session starts from if nothing was saved."""
        return Saved((Records().new_attempt(progress_of(game)),), Records(), {}, options)

    @property
    def saved(self) -> Saved:
        """All that outlives the session. It is unequal whenever there is something new to save."""
        return Saved(self.games.to_save, self.records, self.games.help, self.options)

    @property
    def game(self) -> Game:
        """The game on the board. In Edit, it starts from the last layout that was legal."""
        return self.games.game

    @property
    def attempt(self) -> Attempt:
        """The same game, as far as the session has caught up with it."""
        return self.games.attempt

    @property
    def records(self) -> Records:
        """The record."""
        return self.games.records

    @property
    def position(self) -> Position:
        """The position that the session has caught up with."""
        return self.attempt.progress.now.position

    @property
    def rules(self) -> Rules:
        """The rules on the board, even if a draft breaks them."""
        return self.attempt.draft.layout.rules if self.attempt.draft else self.game.rules

    @property
    def has_coach(self) -> bool:
        """Whether positions are judged unasked, as drafts always are."""
        return self.options.coach or self.attempt.draft is not None

    # Changing

    def change(self, action: Callable[[], _Answer]) -> _Answer:
        """Do something to the session, as one step."""
        self.catch_up()
        self.version += 1  # first, so that not even half a change goes unpublished
        try:
            return action()
        finally:
            self.catch_up()

    def catch_up(self) -> None:
        """Take note of whatever has happened, and end the work that it has made needless."""
        self.games.catch_up()
        progress, seen, options = self.attempt.progress, self._followed, self.options
        if progress is not seen:
            self.version += 1
            if not seen or (progress.key, progress.start) != (seen.key, seen.start):
                ended = Span.GAME
            else:
                ended = Span.POSITION if progress.end is seen.end else Span.LINE
            self.end(*(span for span in Span if span <= ended))
            self.notice = self._way_back(seen if ended is Span.LINE else None)
            self._follow(ended is Span.GAME)
            self._followed = progress
        shows_chance = options.show_chance and covers(self.rules)
        in_use = {"coach": options.coach, "peeking": options.show_hidden, "chance": shows_chance}
        self.games.use_aids([aid for aid in in_use if in_use[aid]])

    def say(self, notice: Notice | None) -> None:
        """Show a notice until the cards next move."""
        self.catch_up()
        self.notice = notice

    def start(self, name: str, work: Work, lasts: Span) -> None:
        """Start a job, in the place of any other of its name."""
        self.catch_up()
        self.jobs[name] = Job(work, lasts)

    def end(self, *spans: Span) -> None:
        """Drop the jobs and the advice that last for these spans."""
        for span in spans:
            self.jobs.end(span)
            self.advice.forget(span)

    def deliver(self, name: str, job: Job, result: Result | None) -> None:
        """Take what a slice of a job came to, unless the job has been dropped meanwhile."""
        if result:
            self.catch_up()
        if self.jobs.get(name) is not job:
            return
        if job.is_done:
            del self.jobs[name]
        try:
            self.jobs.delivering = job
            if result:
                self.change(result)
        except Exception as error:
            self.fail(name, error)
        finally:
            self.jobs.delivering = None

    def fail(self, name: str, error: Exception) -> None:
        """Drop a job, and say what went wrong."""
        self.version += 1
        self.jobs.pop(name, None)
        if name == "replay":
            self.say(failure(error, "The replay stopped on"))
        else:
            self.say(refusal(error) if isinstance(error, ValueError) else failure(error))

    def resume(self, saved: Saved) -> None:
        """Go on from a save that the host had to wait for."""
        self.games, self.options = Games(saved), saved.options

    def inherit(self, saved: Saved) -> None:
        """Keep a way back to the games of another board or tab, and the help that they had."""
        self.games.inherit(saved.attempts)
        self.games.add_help(saved.help)
        self.catch_up()
        self.notice = self.notice or self._way_back()

    def set_option(self, name: str, value: object) -> None:
        """Make a choice in the menu. Raises `ValueError` if there is no such choice."""
        before, self.options = self.options, self.options.with_choice(name, value)
        if (self.options.coach, self.options.show_chance) != (before.coach, before.show_chance):
            self.end(Span.REQUEST)
            self._follow(False)
        if self.options.winnable != before.winnable and not self.attempt.progress.end.count:
            self._check_winnable()

    def change_rules(self, rules: Rules) -> None:
        """Start the same cards again under other rules."""
        if draft := self.attempt.draft:
            self.games.show_draft(draft.changed_to(draft.layout.under(rules)))
        elif rules != self.game.rules:
            start, is_edited = Layout.of(self.game.start).under(rules), self.attempt.is_edited
            self.games.open(Game(self.game.deal or start.position(), rules))
            self.games.note(is_edited=is_edited)
            self._check_winnable()

    # Moves

    def play(self, moves: Sequence[Move]) -> None:
        """Play moves that one undo takes back, and then any that the player leaves to the board."""
        advance(self.game, partial(played_by_hand, moves, self.options.autoplay))

    def undo(self) -> None:
        """Take back a move or, where none stands, the change to this game."""
        if self.attempt.progress.now.count or not self.games.origin:
            advance(self.game, Progress.after_undo)
        else:
            self.games.go_to_origin()

    def seek(self, count: int) -> None:
        """Undo or redo until `count` moves stand."""
        if count < self.attempt.progress.now.count and not self.attempt.is_copy:
            self.games.use_aids(["undo"])
        advance(self.game, lambda progress: progress.at(count))
        self.say(None)
        self.games.note(is_guarded=True)

    def start_replay(self, moves: MovesLike | Player, pace: float) -> None:
        """Play a script's line, or a player's choices, until they end or somebody steps in."""
        self.start("replay", Replay(self.game, moves, pace).work(self.say), Span.POSITION)
        self.games.note(is_guarded=True)

    def demonstrate(self, moment: Progress, line: Sequence[Move]) -> None:
        """Show some moves from a moment of the game, on a copy that counts in no record."""
        self.games.demonstrate(moment, line)
        self.start("replay", demonstration(self.game, len(line)), Span.POSITION)
        self.notice = None

    def stop_replay(self) -> None:
        """End the replay or the demonstration, if one is running."""
        self.jobs.pop("replay", None)

    # Catching up

    def _follow(self, is_new_game: bool) -> None:
        attempt, game = self.attempt, self.game
        shows_chance = self.options.show_chance and not attempt.draft
        self.advice.follow(attempt.progress, self.has_coach, shows_chance)
        if is_new_game:
            rules = {name: getattr(game.rules, name) for name in ("build", "spaces")}
            self.own_rules |= {name: rule for name, rule in rules.items() if callable(rule)}
            if game.deal and not attempt.day and (day := day_spelt_by(game.deal)):
                self.jobs["day"] = Job(self._check_day(day, game.deal, game.rules), Span.GAME)

    def _way_back(self, before_move: Progress | None = None) -> Notice | None:
        """Offer the game last left, while no move stands here, or a line that a move cut off."""
        left = (a for a in self.games.attempts[1:] if a.is_unfinished or a.progress.is_won)
        last, attempt = next((each for each in left if each.role != "shown"), None), self.attempt
        if not (last and last.is_unfinished) or attempt.draft or attempt.is_copy:
            return None
        is_cut_off = before_move and last.progress.end is before_move.end
        if attempt.progress.now.count and not is_cut_off:
            return None
        text = "The moves that came next are kept." if is_cut_off else ""
        return Notice(text, button=way_back(last), intent={"do": "back", "key": last.progress.key})

    def _check_day(self, day: date, deal: int, rules: Rules) -> Work:
        """A day's deal may also come by its number, as in a friend's link."""
        is_daily = yield from is_deal_of(day, deal, rules)
        return partial(self.games.name_day, day.isoformat()) if is_daily else None

    def _check_winnable(self) -> None:
        """A player who asks for winnable games is told if this one is not."""

        def check(start: Position) -> Work:
            verdict = (yield from self.advice.coach.solve(start)).verdict
            cannot = "cannot be won" if verdict is Verdict.UNWINNABLE else "may not be winnable"
            text = f"This deal {cannot} under these rules."
            doubt = Notice(text, button="Deal a winnable one", intent={"do": "new"})
            is_news = verdict is not Verdict.WINNABLE and self.options.winnable
            return partial(self.say, doubt) if is_news else None

        if self.options.winnable and not self.attempt.draft:
            self.start("winnable", check(self.game.start), Span.GAME)
