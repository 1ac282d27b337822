"""What the board can tell the player about the game: asked, as a hint or a review, or unasked."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from ..engine import Move, Position
from ..game import Entry, Progress, choice_of
from ..players import Player, View
from ..players.advice import best_move, is_stuck, reason
from ..slices import Sliced
from ..solver import Verdict
from ..solver.review import Review
from .coach import Coach
from .dealing import level_of
from .jobs import Job, Work
from .record import is_whole_deal

_HEAD_START = 0.05  # seconds, in which a move's confirmation leaves before any search begins


class Hint(NamedTuple):
    """A move, and why in a few words. With neither, nothing useful is left."""

    move: Move | None
    why: str = ""


class Advice:
    """Keeps its findings true to the game that it follows, by adding and dropping `jobs`."""

    def __init__(self, jobs: dict[str, Job]) -> None:
        self._jobs = jobs
        self._key = ""
        self.coach = Coach()
        self.hint: Hint | None = None
        self.is_stuck = False
        self.can_finish = False
        self.level: str | None = None
        self.reviewed: Entry | None = None
        """The end of the line that the player asked to have reviewed."""
        self.review: Review | None = None
        self.pointed_out: Review | None = None
        """A review whose losing move is to be played from this very position."""

    def follow(self, progress: Progress, has_coach: bool) -> None:
        """Drop what was true only of the last position, and start looking at this one."""
        position = progress.now.position
        is_new_game = progress.key != self._key
        self.hint = self.pointed_out = None
        for name in ("hint", "look", "coach", "finish"):
            self._jobs.pop(name, None)
        if progress.end is not self.reviewed:
            self.reviewed = self.review = None
            self._jobs.pop("review", None)
        if is_new_game:
            self.level = None
            self._jobs.pop("level", None)

        # Both stand through a move until they are looked at again, so that neither flickers.
        self.is_stuck &= not is_new_game and progress.now is progress.end and not position.is_won
        self.can_finish &= not is_new_game and _is_open(position)
        if not position.is_won:
            self._jobs["look"] = Job(self._look(position))
        elif not self.level and is_whole_deal(progress.start):
            self._jobs["level"] = Job(self._rate(progress.start))
        if has_coach:
            is_known = self.coach.knows_a_win(position)
            self.coach.say("winnable" if is_known else "thinking")
            if not is_known:
                self._jobs["coach"] = Job(self._think(progress))
        self._key = progress.key

    def find_hint(
        self, position: Position, has_coach: bool, player: Player | None = None
    ) -> Sliced[Hint]:
        """`player`'s move, or else the next of the coach's winning line, or else the planner's."""
        view, line = View(position), []
        if player is not None:
            move = choice_of(player, position)
            return Hint(move, reason(view, move) if move else "The player has no move to offer.")
        if has_coach and (yield from self.coach.follow(position)) is Verdict.WINNABLE:
            line = self.coach.winning_line(position)
        move = line[0] if line else (yield from best_move(view))
        if move:
            return Hint(move, reason(view, move))
        is_over = position.is_won or (yield from is_stuck(view))
        return Hint(None, "" if is_over else "Hint finds no way on, though there may be one.")

    def start_review(self, end: Entry) -> None:
        """Find where the line to `end` threw the win away."""

        def look_back() -> Work:
            return partial(setattr, self, "review", (yield from self.coach.look_back(end)))

        self.reviewed, self.review = end, None
        self._jobs["review"] = Job(look_back())

    def finishing_line(self, position: Position) -> Sliced[list[Move]]:
        """The moves that win, if no card is hidden and they can be found."""
        if _is_open(position) and (yield from self.coach.follow(position)) is Verdict.WINNABLE:
            return self.coach.winning_line(position)
        return []

    def _look(self, position: Position) -> Work:
        yield _HEAD_START
        if (stuck := (yield from is_stuck(View(position)))) != self.is_stuck:
            yield partial(setattr, self, "is_stuck", stuck)
        if (
            can := not stuck and bool((yield from self.finishing_line(position)))
        ) != self.can_finish:
            yield partial(setattr, self, "can_finish", can)
        return None

    def _think(self, progress: Progress) -> Work:
        yield _HEAD_START
        return (yield from self.coach.think(progress))

    def _rate(self, start: Position) -> Work:
        yield _HEAD_START
        return partial(setattr, self, "level", (yield from level_of(start)))


def _is_open(position: Position) -> bool:
    """Whether the game goes on with every card known to the player."""
    has_face_down = any(column.face_down for column in position.columns)
    return not (has_face_down or position.is_won or View(position).unseen)
