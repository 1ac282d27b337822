"""Where a game went wrong."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from ..engine import Card, Move, Position
from ..engine.words import counted, listed
from ..game import Entry
from ..slices import Sliced, finish
from .pins import Pins
from .solution import Solution, Verdict
from .solving import solve_in_slices
from .turning import Turning

if TYPE_CHECKING:
    from ..players.judge.review import FairReview, Mistake

_NODES_FOR_STUCK_CARDS = 10_000
_SOUND_COST = 0.05  # a decision that costs less is as good as the judge can tell


class ReviewRow(NamedTuple):
    """One move. The chance after it, what the decision cost, and the luck are shares of 1."""

    number: int
    move: Move
    chance: float
    cost: float
    luck: float
    is_mistake: bool


@dataclass(frozen=True, repr=False)
class Review:
    """A game judged twice: by the solver, which sees the face-down cards, and fairly.

    `verdict` is for the position now, and `start_verdict` for the position before the first move.
    `last_winnable` is the number of moves after which the game was last proved winnable, if ever.
    `losing_move` is the move played next, if the game is proved lost straight after it, and
    `better_move` is one that would have kept the win. That may be a draw, so `goal` is the first
    card move of that win. `stuck` has cards that are proved never to move after the losing move,
    and that lie on face-down cards.

    `chances`, `mistakes`, `summary` and `rows` use only what the player could see. They are
    estimates, worked out when first read, and are empty under rules that `players.win_chance`
    does not cover.
    """

    verdict: Verdict
    start_verdict: Verdict
    last_winnable: int | None
    losing_move: Move | None
    better_move: Move | None = None
    goal: Move | None = None
    stuck: tuple[Card, ...] = ()
    _game: tuple[Position, tuple[Move, ...]] | None = field(default=None, compare=False)

    @property
    def chances(self) -> tuple[float, ...]:
        """The chance of winning at the start, and after each move."""
        return tuple(each.chance for each in self._fair.chances) if self._fair else ()

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        """Each has a `move`, its `number`, its cost in `points`, a `better_move` and `why`."""
        return self._fair.mistakes if self._fair else ()

    @property
    def summary(self) -> str:
        """The game in a sentence: how much of it was play, and how much luck."""
        return summed_up(self._fair) if self._fair else ""

    @property
    def rows(self) -> tuple[ReviewRow, ...]:
        """A row for each move, so that `pandas.DataFrame(review)` is a table."""
        if not (self._fair and self._game):
            return ()
        wrong = {mistake.number for mistake in self.mistakes}
        judged = enumerate(zip(self._game[1], self._fair.chances[1:], strict=True), start=1)
        return tuple(ReviewRow(n, move, *chance, n in wrong) for n, (move, chance) in judged)

    @cached_property
    def _fair(self) -> FairReview | None:
        from ..players.judge.chance import covers
        from ..players.judge.review import fair_review

        if not (self._game and covers(self._game[0].rules)):
            return None
        start, moves = self._game
        return finish(fair_review([*accumulate(moves, Position.after, initial=start)], moves))

    def __iter__(self) -> Iterator[ReviewRow]:
        return iter(self.rows)

    def __str__(self) -> str:
        if self.losing_move and self._fair and could_not_have_known(self, self._fair):
            sound = "You could not have known: on what could be seen, that move was sound."
            return f"{self._hindsight()} {sound}"
        return self._hindsight()

    def _repr_svg_(self) -> str | None:
        from ..pictures.review import review_picture

        if not (self._fair and self.rows):
            return None
        mistakes = {
            m.number: f"Move {m.number}, {m.move}, cost {m.points} points. "
            f"Instead, {m.better_move} {m.why}."
            for m in self.mistakes
        }
        luck = [each.luck for each in self._fair.chances]
        return review_picture(self.chances, luck, mistakes, [str(self), self.summary])

    def _hindsight(self) -> str:
        if self.verdict is Verdict.WINNABLE:
            return "This game can be won."
        if self.start_verdict is Verdict.UNWINNABLE:
            return "This game could never be won."
        if self.last_winnable is not None and self.losing_move:
            move = f"move {self.last_winnable + 1} ({self.losing_move})"
            text = f"This game can no longer be won: {move} lost it."
            if self.stuck:
                text += f" After it, {listed([card.label for card in self.stuck])} can never move."
            if self.goal and self.goal != self.better_move:
                return f"{text} Instead, drawing and playing {self.goal} would have kept the win."
            if self.better_move:
                return f"{text} Instead, {self.better_move} would have kept the win."
            return text
        is_lost = self.verdict is Verdict.UNWINNABLE
        now = "This game cannot be won" if is_lost else "Whether this game can be won is unknown"
        if self.last_winnable is None:
            return f"{now}."
        return f"{now}. It could be won after {counted(self.last_winnable, 'move')}."

    def __repr__(self) -> str:
        return f"<Review: {self._hindsight()}>"


def could_not_have_known(review: Review, fair: FairReview) -> bool:
    """Whether the move that lost the game was a sound choice on what could be seen."""
    if not review.losing_move or review.last_winnable is None:
        return False
    before, after = fair.chances[review.last_winnable : review.last_winnable + 2]
    return after.cost < min(_SOUND_COST, before.chance / 2)


def summed_up(fair: FairReview) -> str:
    """The game in a sentence: where the chance went, and how much of that was play or luck."""
    cost = counted(sum(mistake.points for mistake in fair.mistakes), "point")
    play = f"{counted(len(fair.mistakes), 'mistake')} cost {cost}"
    luck = round(100 * sum(each.luck for each in fair.chances))
    return (
        f"The chance went from {fair.chances[0].chance:.0%} to {fair.chances[-1].chance:.0%}: "
        f"{play if fair.mistakes else 'no move was a clear mistake'}, and the cards that turned up "
        f"{'cost' if luck < 0 else 'gave'} {counted(abs(luck), 'point')}."
    )


def review(last: Entry, *, seconds: float | None, max_nodes: int | None) -> Review:
    """Review the moves that led to an entry, with a budget for each position looked at."""
    solve = partial(solve_in_slices, seconds=seconds, max_nodes=max_nodes)
    game = last.path()[0].position, tuple(last.moves())
    return replace(finish(review_in_slices(last, solve)), _game=game)


def review_in_slices(last: Entry, solve: Callable[[Position], Sliced[Solution]]) -> Sliced[Review]:
    """The same, a slice at a time."""
    entries = last.path()
    latest = yield from solve(last.position)
    now = latest.verdict
    if now is Verdict.WINNABLE:
        return Review(now, now, last.count, None)
    win = (yield from solve(entries[0].position)) if last.count else latest
    if win.verdict is not Verdict.WINNABLE:
        return Review(
            win.verdict if win.verdict is Verdict.UNWINNABLE else now, win.verdict, None, None
        )

    # No move makes a lost game winnable again, so the turning point can be found by halving.
    winnable, later, later_verdict = 0, last.count, now
    while later - winnable > 1:
        middle = (winnable + later) // 2
        solution = yield from solve(entries[middle].position)
        if solution.verdict is Verdict.WINNABLE:
            winnable, win = middle, solution
        else:
            later, later_verdict = middle, solution.verdict
            if solution.verdict is Verdict.UNWINNABLE:
                now = solution.verdict
    if later_verdict is Verdict.UNWINNABLE:
        lost = entries[later]
        turning = Turning(lost.position)
        yield from turning.prove(_NODES_FOR_STUCK_CARDS)
        stuck = Pins(lost.position, turning.never_turned).told
        goal = next(move for move in win.moves if move.card)
        return Review(now, Verdict.WINNABLE, winnable, lost.move, win.moves[0], goal, stuck)
    return Review(now, Verdict.WINNABLE, winnable, None)
