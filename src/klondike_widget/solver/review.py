"""Where a game went wrong."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ..engine import Card, Move, Position
from ..engine.words import listed
from ..game import Entry
from ..slices import Sliced, finish
from .pins import Pins
from .solution import Solution, Verdict
from .solving import solve_in_slices
from .turning import Turning

_NODES_FOR_STUCK_CARDS = 10_000


@dataclass(frozen=True, repr=False)
class Review:
    """What the solver, which sees the face-down cards, makes of a game.

    `verdict` is for the position now, and `start_verdict` for the position before the first move.
    `last_winnable` is the number of moves after which the game was last proved winnable, if ever.
    `losing_move` is the move played next, if the game is proved lost straight after it, and
    `better_move` is one that would have kept the win. That may be a draw, so `goal` is the first
    card move of that win. `stuck` has cards that are proved never to move after the losing move,
    and that lie on face-down cards.
    """

    verdict: Verdict
    start_verdict: Verdict
    last_winnable: int | None
    losing_move: Move | None
    better_move: Move | None = None
    goal: Move | None = None
    stuck: tuple[Card, ...] = ()

    def __str__(self) -> str:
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
        return f"{now}. It could be won after {self.last_winnable} moves."

    def __repr__(self) -> str:
        return f"<Review: {self}>"


def review(last: Entry, *, seconds: float | None, max_nodes: int | None) -> Review:
    """Review the moves that led to an entry, with a budget for each position looked at."""
    solve = partial(solve_in_slices, seconds=seconds, max_nodes=max_nodes)
    return finish(review_in_slices(last, solve))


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
