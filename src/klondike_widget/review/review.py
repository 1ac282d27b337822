"""Where a game went wrong."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import accumulate
from typing import TYPE_CHECKING, Literal, NamedTuple, NoReturn, TypeAlias

from ..engine import Card, Move, Position
from ..players.hints import best_in_slices
from ..players.judge.chance import covers
from ..players.view import View
from ..progress import Entry
from ..slices import Sliced, finish
from ..solver.explain.story import Story, story_of
from ..solver.solution import ENDINGS, Limit, Solution, Verdict, neither_true_nor_false
from ..solver.solving import solve_in_slices
from .fair import FairReview, Mistake, Namer, fair_review, in_notation

if TYPE_CHECKING:
    from ..pictures.viewing import Viewer

Fault: TypeAlias = Literal["mistake", "close call", "bad luck"]
_Solve: TypeAlias = Callable[[Position], Sliced[Solution]]

_FAULTS = {
    "mistake": "It was a mistake: a better move could be seen.",
    "close call": "It was a close call: the Hint plays another move, but not a clearly better one.",
    "bad luck": "It was bad luck: the Hint would have done no better.",
}


class ReviewRow(NamedTuple):
    """One move of a review. Its chance is that of the row before, less `cost`, plus `luck`.

    Attributes:
        number: The number of the move. The first is 1.
        move: The move that was played.
        chance: The chance of winning after it, from 0 to 1.
        cost: What the decision gave away. It is below 0 where the estimate rose.
        luck: What the card that turned up added, or took away.
        is_mistake: Whether it is one of the review's `mistakes`.
    """

    number: int
    move: Move
    chance: float
    cost: float
    luck: float
    is_mistake: bool


@dataclass(frozen=True, repr=False)
class Review:
    """What `Game.review` returns: which move lost the game, and which moves were mistakes.

    The losing move is found by the solver, which sees the face-down cards. Blame is given only by
    what the player could see, with `players.best` as the standard. So `chances`, `mistakes`,
    `summary` and `rows` are estimates. They are worked out when first read, and are empty under
    rules that `players.win_chance` does not cover.

    In a notebook, a review can be stepped through, and stops at each mistake.

    Attributes:
        verdict: Whether the game can be won now.
        start_verdict: Whether it could be won before the first move.
        last_winnable: The number of moves after which a win was last proved, or None.
        losing_move: The move played next, if the game is proved lost straight after it.
        better_move: A move that would have kept the win instead: the Hint's, if that does.
        goal: `better_move` may be a draw. Then `goal` is the card move that the draws lead to.
        fault: What the losing move was. A `"mistake"` was clearly worse than the Hint's move, and
            a `"close call"` not clearly. It was `"bad luck"` if the Hint loses there too.
        limit: `"seconds"` or `"max_nodes"`, if that limit left the losing move unknown.
        start: The position before the first move.
        moves: The moves that are reviewed.

    Example:
        >>> game = Game(6, Rules(draw_count=3))
        >>> game.play("7S>7 draw")
        >>> review = game.review(max_nodes=100_000)
        >>> review.verdict, review.last_winnable
        (Verdict.UNWINNABLE, 0)
    """

    verdict: Verdict
    start_verdict: Verdict
    last_winnable: int | None
    losing_move: Move | None
    better_move: Move | None = None
    goal: Move | None = None
    fault: Fault | None = None
    limit: Limit | None = None
    start: Position | None = field(default=None, compare=False)
    moves: tuple[Move, ...] = field(default=(), compare=False)
    _deal: int | None = field(default=None, compare=False)
    _story: Story = Story()  # noqa: RUF009 (it is frozen)

    @property
    def stuck(self) -> tuple[Card, ...]:
        """Cards that can never move after the losing move. They are the `pins` of `explain`."""
        return self._story.stuck

    @property
    def marks(self) -> dict[str, tuple[Card, ...]]:
        """The cards that are named with the losing move: "stuck" or "rival", and the "goal"."""
        goal = (self.goal.card,) if self.goal and self.goal.card else ()
        marks = {"stuck": self.stuck, "rival": self._story.rivals, "goal": goal}
        return {kind: cards for kind, cards in marks.items() if cards}

    @property
    def chances(self) -> tuple[float, ...]:
        """The chance of winning at the start, and after each move, from 0 to 1."""
        return tuple(each.chance for each in self._fair.chances)

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        """Each has a `move`, its `number`, its cost in `points`, a `better_move` and `why`."""
        return self._fair.mistakes

    @property
    def summary(self) -> str:
        """The chances and the mistakes in a sentence."""
        return self._fair.summary if self.chances else ""

    @property
    def rows(self) -> tuple[ReviewRow, ...]:
        """A row for each move, so that `pandas.DataFrame(review)` is a table."""
        wrong = {mistake.number for mistake in self.mistakes}
        judged = enumerate(zip(self.moves, self._fair.chances[1:], strict=False), start=1)
        return tuple(ReviewRow(n, move, *chance, n in wrong) for n, (move, chance) in judged)

    def told(self, name: Namer = in_notation) -> str:
        """`str(review)`, with each move in the words of `name(move, position)`."""
        if self.verdict is Verdict.WINNABLE:
            is_won = self._positions and self._positions[-1].is_won
            return "This game is won." if is_won else "This game can be won."
        if self.start_verdict is Verdict.UNWINNABLE:
            return "This game could never be won."
        if self.losing_move and self.goal and self.fault and self.last_winnable is not None:
            before, headline = self._positions[self.last_winnable], self._story.headline
            lost = f"Move {self.last_winnable + 1}, {name(self.losing_move, before)}, lost the game"
            draws = "" if self.goal is self.better_move else "drawing and then "
            return (
                f"{lost}{headline and ': after it, '}{headline}. {_FAULTS[self.fault]} "
                f"Instead, {draws}{name(self.goal, before)} would have kept the win."
            )
        ending = ENDINGS[self.limit or "seconds"]
        text = f"{ending} before it was known whether this game can be won."
        if self.verdict is Verdict.UNWINNABLE:
            text = f"This game cannot be won. {ending} before it was known when it was lost."
        when = f"after move {self.last_winnable}" if self.last_winnable else "at the start"
        return text if self.last_winnable is None else f"{text} It could still be won {when}."

    @cached_property
    def _positions(self) -> list[Position]:
        return [*accumulate(self.moves, Position.after, initial=self.start)] if self.start else []

    @cached_property
    def _fair(self) -> FairReview:
        if self.start and covers(self.start.rules):
            return finish(fair_review(self._positions, self.moves))
        return FairReview((), ())

    def _told_mistakes(self) -> dict[int, str]:
        return {m.number: m.told(in_notation, self._positions[m.number - 1]) for m in self.mistakes}

    def __iter__(self) -> Iterator[ReviewRow]:
        return iter(self.rows)

    def __bool__(self) -> NoReturn:
        raise neither_true_nor_false("a Review")

    def __str__(self) -> str:
        return self.told()

    def __repr__(self) -> str:
        return f"<Review: {self}>"

    def _repr_svg_(self) -> str | None:
        from ..pictures.review import review_picture

        luck, words = [each.luck for each in self._fair.chances], [str(self), self.summary]
        return (
            review_picture(self.chances, luck, self._told_mistakes(), words) if self.rows else None
        )

    def _repr_html_(self) -> str | None:
        return self._viewer_()._repr_html_() if self.start else None

    def _viewer_(self) -> Viewer:
        from ..pictures.viewing import Stop, Viewer

        told = self._told_mistakes()
        stops = {m.number: Stop(told[m.number], m.better_move) for m in self.mistakes}
        if self.losing_move and self.last_winnable is not None:
            stops[self.last_winnable + 1] = Stop(str(self), self.better_move)
        return Viewer(
            self._positions[0],
            self.moves,
            deal=self._deal,
            still=self._repr_svg_(),
            summary="\n".join(filter(None, [str(self), self.summary])),
            stops=stops,
            mistakes=[*told],
            chances=self.chances,
            luck=[each.luck for each in self._fair.chances],
        )


def review(
    last: Entry, deal: int | None = None, *, seconds: float | None, max_nodes: int | None
) -> Review:
    """Review the moves that led to an entry, with a budget for each position looked at."""
    solve = partial(solve_in_slices, seconds=seconds, max_nodes=max_nodes)
    return replace(finish(review_in_slices(last, solve)), _deal=deal)


def review_in_slices(last: Entry, solve: _Solve) -> Sliced[Review]:
    """The same, a slice at a time."""
    positions, moves = [entry.position for entry in last.path()], tuple(last.moves())
    found = partial(Review, losing_move=None, start=positions[0], moves=moves)
    latest = yield from solve(last.position)
    now = latest.verdict
    if now is Verdict.WINNABLE:
        return found(now, now, last.count)
    win = (yield from solve(positions[0])) if last.count else latest
    if win.verdict is not Verdict.WINNABLE:
        now = win.verdict if win.verdict is Verdict.UNWINNABLE else now
        return found(now, win.verdict, None, limit=win.limit)

    # No move makes a lost game winnable again, so the turning point can be found by halving.
    winnable, later = 0, last.count
    while later - winnable > 1:
        middle = (winnable + later) // 2
        solution = yield from solve(positions[middle])
        if solution.verdict is Verdict.WINNABLE:
            winnable, win = middle, solution
        else:
            later, latest = middle, solution
            now = solution.verdict if solution.verdict is Verdict.UNWINNABLE else now
    so_far = found(now, Verdict.WINNABLE, winnable, limit=latest.limit)
    if latest.verdict is Verdict.UNKNOWN:
        return so_far
    fault, line = yield from _judge(positions[winnable], moves[winnable], solve)
    line = line or win.moves
    return replace(
        so_far,
        losing_move=moves[winnable],
        better_move=line[0],
        goal=next(move for move in line if move.card),
        fault=fault,
        _story=(yield from story_of(positions[later])),
    )


def _judge(position: Position, move: Move, solve: _Solve) -> Sliced[tuple[Fault, tuple[Move, ...]]]:
    """What a losing move was, and the Hint's moves up to its first card if they keep the win."""
    line: tuple[Move, ...] = ()
    end = position
    while not (line and line[-1].card) and (best := (yield from best_in_slices(View(end)))):
        line, end = (*line, best), end.after(best)
    plays_on = line and line[-1].card and line[0] is not move
    verdict = (yield from solve(end)).verdict if plays_on else Verdict.UNWINNABLE
    is_mistake = verdict is Verdict.WINNABLE  # where nothing measures how much better the Hint is
    if covers(position.rules):
        is_mistake = bool(
            (yield from fair_review([position, position.after(move)], [move])).mistakes
        )
    other: Fault = "bad luck" if verdict is Verdict.UNWINNABLE else "close call"
    return "mistake" if is_mistake else other, line if verdict is Verdict.WINNABLE else ()
