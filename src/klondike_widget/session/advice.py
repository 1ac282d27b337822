"""What the board can tell the player about the game: asked, as a hint or a review, or unasked."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ..engine import Move, Position
from ..engine.rules import has_usual_columns
from ..game import Entry, Progress, choice_of
from ..players import Player, View
from ..players.advice import best_move, card_drawn_for, is_stuck, reason
from ..players.judge.chance import QUICK_SEARCH, chance_in_slices, covers
from ..players.judge.review import FairReview, fair_review
from ..slices import Sliced
from ..solver import Solution, Verdict
from ..solver.explanation import Explanation, explain_in_slices
from ..solver.review import Review
from ..solver.solving import solve_in_slices
from .coach import Coach
from .dealing import level_of
from .finishing import is_open
from .history import is_whole_deal
from .jobs import Job, Work

_HEAD_START = 0.05  # seconds, in which a move's confirmation leaves before any search begins
_PAR_NODES = 20_000  # a limit in nodes, and not in seconds, gives every machine the same par
_WHY_SECONDS = 6  # a limit for plain Python: compiled code seldom comes near it
_MOVES_BETWEEN_UPDATES, _MOST_MOVES_JUDGED = 8, 1000


class Hint(NamedTuple):
    """A move, and why in a few words. With neither, nothing useful is left.

    `line` is the coach's winning line, if the move comes from that.
    """

    move: Move | None
    why: str = ""
    line: Sequence[Move] = ()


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
        self.par: Solution | None = None
        self.chance: float | None = None
        self.reviewed: Entry | None = None
        """The end of the line that the player asked to have reviewed."""
        self.review: Review | None = None
        self.fair: FairReview | None = None
        """The same line judged by what the player could see, as far as that has got."""
        self.pointed_out: Review | None = None
        """A review whose losing move is to be played from this very position."""
        self.why: Explanation | None = None

    @property
    def arrows(self) -> list[Move]:
        """The moves that are pointed out. Of two with one card, a tap plays the earlier."""
        review = self.pointed_out
        moves = [review.better_move, review.losing_move] if review else []
        return list(filter(None, [self.hint and self.hint.move, *moves]))

    def follow(self, progress: Progress, has_coach: bool, shows_chance: bool) -> None:
        """Drop what was true only of the last position, and start looking at this one."""
        position = progress.now.position
        is_new_game = progress.key != self._key
        self.put_away()
        self._drop("look", "coach", "chance")
        if progress.end is not self.reviewed:
            self.drop_review()
        if is_new_game or not progress.end.count:
            self.level = self.par = None
            self._drop("level", "par")

        # Both stand through a move until they are looked at again, so that neither flickers.
        self.is_stuck &= not is_new_game and progress.now is progress.end and not position.is_won
        self.can_finish &= not is_new_game and is_open(position)
        if not position.is_won:
            self._jobs["look"] = Job(self._look(position))
        elif not self.level and is_whole_deal(progress.start):
            self._jobs["level"] = Job(self._rate(progress.start))
        # Par takes seconds in plain Python, so the search starts as the win comes in sight.
        if self.par is None and progress.now.count and (position.is_won or is_open(position)):
            self._jobs.setdefault("par", Job(self._find_par(progress.start)))
        if is_new_game or not shows_chance:
            self.chance = None
        if shows_chance and covers(position.rules):
            self._jobs["chance"] = Job(self._estimate(position))
        if has_coach:
            is_known = self.coach.knows_a_win(position)
            self.coach.say("winnable" if is_known else "thinking")
            if not is_known:
                self._jobs["coach"] = Job(self._think(progress))
        self._key = progress.key

    def put_away(self) -> None:
        """Drop what the player last asked to see on the cards, or is still waiting for."""
        self.hint = self.pointed_out = self.why = None
        self._drop("hint", "finish", "why")

    def drop_review(self) -> None:
        """Forget the review, or stop making it."""
        self.reviewed = self.review = self.fair = None
        self._drop("review", "fair review")

    def find_hint(
        self, position: Position, has_coach: bool, player: Player | None = None
    ) -> Sliced[Hint]:
        """`player`'s move, or else the next of the coach's winning line, or else the fair one."""
        view = View(position)
        if player is not None:
            move = choice_of(player, position)
            return Hint(move, reason(view, move) if move else "The player has no move to offer.")
        if has_coach and (line := (yield from self.coach.judge(position)).moves):
            goal = next(move.card for move in line if move.card)
            return Hint(line[0], reason(view, line[0], goal), line)
        if move := (yield from best_move(view)):
            goal_card = (yield from card_drawn_for(view)) if move.is_draw else None
            caveat = "" if has_usual_columns(view.rules) else " (Hint is simpler under these rules)"
            return Hint(move, reason(view, move, goal_card) + caveat)
        is_over = position.is_won or (yield from is_stuck(view))
        return Hint(None, "" if is_over else "Hint finds no way on, though there may be one.")

    def start_review(self, end: Entry) -> None:
        """Find where the line to `end` threw the win away and, if possible, judge it fairly."""

        def look_back() -> Work:
            return partial(setattr, self, "review", (yield from self.coach.look_back(end)))

        self.reviewed, self.review = end, None
        self._jobs["review"] = Job(look_back())
        if not why_not_fairly(end):
            self._jobs["fair review"] = Job(self._judge_fairly(end))

    def first_lost(self, progress: Progress, has_coach: bool) -> int | None:
        """The fewest moves after which the player has been told that the game is lost, if any."""
        badge = self.coach.badge if has_coach else None
        review = self.pointed_out or self.review or (self.coach.review if has_coach else None)
        if badge == "never" or (review and review.start_verdict is Verdict.UNWINNABLE):
            return 0
        if review and review.losing_move and review.last_winnable is not None:
            return review.last_winnable + 1
        if badge == "lost":
            return progress.now.count
        is_lost = self.review and self.review.verdict is Verdict.UNWINNABLE
        return progress.end.count if is_lost else None

    def start_explaining(self, position: Position) -> None:
        """Find out why a position is lost."""

        def explain() -> Work:
            why = yield from explain_in_slices(position, seconds=_WHY_SECONDS)
            return partial(setattr, self, "why", why)

        self._jobs["why"] = Job(explain())

    def finishing_line(self, position: Position) -> Sliced[Sequence[Move]]:
        """Moves that win, if no card is hidden and they can be found."""
        return (yield from self.coach.judge(position)).moves if is_open(position) else ()

    def _drop(self, *jobs: str) -> None:
        for name in jobs:
            self._jobs.pop(name, None)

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

    def _estimate(self, position: Position) -> Work:
        yield _HEAD_START
        chance = yield from chance_in_slices(View(position), QUICK_SEARCH)
        return partial(setattr, self, "chance", chance)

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

    def _rate(self, start: Position) -> Work:
        yield _HEAD_START
        return partial(setattr, self, "level", (yield from level_of(start)))

    def _find_par(self, start: Position) -> Work:
        yield _HEAD_START
        par = yield from solve_in_slices(start, max_nodes=_PAR_NODES, shortest=True)
        return partial(setattr, self, "par", par)


def why_not_fairly(end: Entry) -> str | None:
    """A sentence for the player, if the line to `end` can have no fair review."""
    if not covers(end.position.rules):
        return "There is no graph of chances under these rules."
    if not 0 < end.count <= _MOST_MOVES_JUDGED:
        return f"A graph of chances needs a game of 1 to {_MOST_MOVES_JUDGED:,} moves."
    return None
