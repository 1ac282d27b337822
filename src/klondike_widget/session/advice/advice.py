"""What the board can tell the player about the game: asked, as a hint or a review, or unasked."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ...engine import Move, Position
from ...game import choice_of
from ...players import Hint, Player, View
from ...players.baselines import is_stuck
from ...players.hints import hint_for, hint_in_slices
from ...players.judge.chance import QUICK_SEARCH, chance_in_slices, covers
from ...progress import Entry, Progress
from ...review.fair import FairReview, fair_review
from ...review.review import Review, review_in_slices
from ...slices import Sliced
from ...solver import Solution, Verdict
from ...solver.explain.explanation import Explanation
from ...solver.solving import solve_in_slices
from ..games.dealing import level_of
from ..jobs import Job, Jobs, Span, Work
from ..record.records import is_whole_deal
from .coach import Coach
from .finishing import is_open

_HEAD_START = 0.05  # seconds, in which a move's confirmation leaves before any search begins
_PAR_NODES = 20_000  # a limit in nodes, and not in seconds, gives every machine the same par
_MOVES_BETWEEN_UPDATES, _MOST_MOVES_JUDGED = 8, 1000


class Advice:
    """Findings about the game on the board. Each lasts for a span, as its job does."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs, self.coach = jobs, Coach()
        for span in Span:
            self.forget(span)

    def forget(self, span: Span) -> None:
        """Drop the findings that last for just this span."""
        if span is Span.REQUEST:
            self.hint: Hint | None = None
            self.is_coachs_hint = False
            self.pointed_out: Review | None = None  # its losing move comes from this position
            self.why: Explanation | None = None
        elif span is Span.LINE:
            self.reviewed: Entry | None = None  # the end of the line under review
            self.review: Review | None = None
            self.fair: FairReview | None = None  # by what could be seen, as far as that has got
        elif span is Span.GAME:
            # These stand through a move until they are looked at again, so that none flickers.
            self.is_stuck = self.can_finish = False
            self.chance: float | None = None
            self.level: str | None = None
            self.par: Solution | None = None

    @property
    def arrows(self) -> list[Move]:
        """The moves that are pointed out. Of two with one card, a tap plays the earlier."""
        review = self.pointed_out
        moves = [review.better_move, review.losing_move] if review is not None else []
        return list(filter(None, [self.hint and self.hint.move, *moves]))

    def follow(self, progress: Progress, has_coach: bool, shows_chance: bool) -> None:
        """Start looking at a position."""
        position, start, jobs = progress.now.position, progress.start, self._jobs
        self.is_stuck &= progress.now is progress.end and not position.is_won
        self.can_finish &= is_open(position)
        if not position.is_won:
            jobs["look"] = Job(self._look(position), Span.POSITION)
        elif not (self.level or "level" in jobs) and is_whole_deal(start):
            self.find("level", level_of(start), Span.GAME)
        # Par takes seconds in plain Python, so the search starts as the win comes in sight.
        is_in_sight = progress.now.count and (position.is_won or is_open(position))
        if is_in_sight and self.par is None and "par" not in jobs:
            self.find("par", solve_in_slices(start, max_nodes=_PAR_NODES, shortest=True), Span.GAME)
        if shows_chance and covers(position.rules):
            self.find("chance", chance_in_slices(View(position), QUICK_SEARCH), Span.POSITION)
        jobs.pop("coach", None)
        if has_coach:
            is_known = self.coach.knows_a_win(position)
            self.coach.say("winnable" if is_known else "thinking")
            if not is_known:
                jobs["coach"] = Job(self._think(progress), Span.POSITION)

    def find(self, finding: str, search: Sliced[object], lasts: Span) -> None:
        """Start the job that fills in the attribute of the same name."""

        def work() -> Work:
            yield _HEAD_START
            return partial(setattr, self, finding, (yield from search))

        self._jobs[finding] = Job(work(), lasts)

    def find_hint(
        self, position: Position, has_coach: bool, player: Player | None = None
    ) -> Sliced[tuple[Hint, Sequence[Move]]]:
        """`player`'s move, or the next of the coach's winning line, with that line, or `best`'s."""
        view = View(position)
        if player is not None:
            move = choice_of(player, position)
            return hint_for(view, [move]) if move else Hint(None, "The player has no move"), ()
        if has_coach and (line := (yield from self.coach.judge(position)).moves):
            return hint_for(view, line), line
        return (yield from hint_in_slices(view)), ()

    def start_review(self, end: Entry) -> None:
        """Find where the line to `end` threw the win away and, if possible, judge it fairly."""
        self.reviewed = end
        self.find("review", review_in_slices(end, self.coach.solve), Span.LINE)
        if not why_not_fairly(end):
            self._jobs["fair review"] = Job(self._judge_fairly(end), Span.LINE)

    def told_review(self, has_coach: bool) -> Review | None:
        """The review that the player has been given, by asking for one or by the coach."""
        reviews = self.pointed_out, self.review, self.coach.review if has_coach else None
        return next((each for each in reviews if each is not None), None)

    def first_lost(self, progress: Progress, has_coach: bool) -> int | None:
        """The fewest moves after which the player has been told that the game is lost, if any."""
        review, badge = self.told_review(has_coach), self.coach.badge if has_coach else None
        if badge == "never" or (review is not None and review.start_verdict is Verdict.UNWINNABLE):
            return 0
        if review is not None and review.losing_move and review.last_winnable is not None:
            return review.last_winnable + 1
        if badge == "lost":
            return progress.now.count
        is_lost = self.review is not None and self.review.verdict is Verdict.UNWINNABLE
        return progress.end.count if is_lost else None

    def finishing_line(self, position: Position) -> Sliced[Sequence[Move]]:
        """Moves that win, if no card is hidden and they can be found."""
        return (yield from self.coach.judge(position)).moves if is_open(position) else ()

    def _look(self, position: Position) -> Work:
        yield _HEAD_START
        if (stuck := (yield from is_stuck(View(position)))) != self.is_stuck:
            yield partial(setattr, self, "is_stuck", stuck)
        can_finish = not stuck and bool((yield from self.finishing_line(position)))
        if can_finish != self.can_finish:
            yield partial(setattr, self, "can_finish", can_finish)
        return None

    def _think(self, progress: Progress) -> Work:
        yield _HEAD_START
        return (yield from self.coach.think(progress))

    def _judge_fairly(self, end: Entry) -> Work:
        so_far: list[FairReview] = []
        positions = [entry.position for entry in end.path()]
        for _ in fair_review(positions, end.moves(), so_far.append):
            if len(so_far) < _MOVES_BETWEEN_UPDATES:
                yield None
            else:
                yield partial(setattr, self, "fair", so_far[-1])
                so_far.clear()
        return partial(setattr, self, "fair", so_far[-1]) if so_far else None


def why_not_fairly(end: Entry) -> str | None:
    """A sentence for the player, if the line to `end` can have no fair review."""
    if not covers(end.position.rules):
        return "There is no graph of chances under these rules."
    if not 0 < end.count <= _MOST_MOVES_JUDGED:
        return f"A graph of chances needs a game of 1 to {_MOST_MOVES_JUDGED:,} moves."
    return None
