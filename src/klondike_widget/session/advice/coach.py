"""What the solver, which sees the face-down cards, has to say about the game on the board."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import Literal, TypeAlias

from ...engine import Move, Position
from ...progress import Progress
from ...review.review import Review, review_in_slices
from ...slices import Sliced
from ...solver import Solution, Verdict
from ...solver.solving import solve_in_slices
from ..jobs import Work

Badge: TypeAlias = Literal["thinking", "winnable", "lost", "never", "unknown"]

_SECONDS = 5.0
_REMEMBERED_POSITIONS = 5000


class Coach:
    """Judges positions, remembers the verdicts, and keeps the winning line that play is on."""

    def __init__(self) -> None:
        self.badge: Badge = "thinking"
        self.review: Review | None = None
        """Where the game was lost, once the badge says that it was."""
        self._line: dict[Position, Move] = {}
        self._solutions: dict[Position, Solution] = {}

    def winning_line(self, position: Position) -> list[Move]:
        """The rest of the kept line, which is empty if the position is not on it."""
        line, moves = self._line, []
        while move := line.get(position):
            moves.append(move)
            position = position.after(move)
        return moves

    def knows_a_win(self, position: Position) -> bool:
        """Whether the position is won, or on the kept line."""
        return position.is_won or position in self._line

    def keep(self, position: Position, line: Sequence[Move]) -> None:
        """Keep a winning line from the player's position. A job does this only in its result."""
        if line and position not in self._line:
            positions = accumulate(line, Position.after, initial=position)
            self._line = dict(zip(positions, line, strict=False))

    def judge(self, position: Position) -> Sliced[Solution]:
        """Solve a position, with the rest of the kept line if it is on that."""
        if self.knows_a_win(position):
            return Solution(Verdict.WINNABLE, tuple(self.winning_line(position)))
        return (yield from self.solve(position))

    def think(self, progress: Progress) -> Work:
        """Find the badge and then, for a game that was lost on the way, the move that lost it."""
        position = progress.now.position
        solution = yield from self.judge(position)
        while solution.verdict is Verdict.UNKNOWN and solution.compiling:
            yield partial(self.say, "unknown")
            solution = yield from self.judge(position)  # compiled code gets much further
        if solution.verdict is Verdict.WINNABLE:
            return partial(self._say_winnable, position, solution.moves)
        at_start = (yield from self.solve(progress.start)) if progress.now.count else solution
        if at_start.verdict is Verdict.UNWINNABLE:
            return partial(self.say, "never")
        if solution.verdict is Verdict.UNKNOWN:
            return partial(self.say, "unknown")
        yield partial(self.say, "lost")
        review = yield from review_in_slices(progress.now, self.solve)
        return partial(self.say, "lost", review)

    def say(self, badge: Badge, review: Review | None = None) -> None:
        """Show a badge."""
        self.badge, self.review = badge, review

    def solve(self, position: Position) -> Sliced[Solution]:
        """Solve any position, leaving the kept line as it is."""
        solution = self._solutions.get(position)
        if solution is None:
            solution = yield from solve_in_slices(position, seconds=_SECONDS)
            if len(self._solutions) >= _REMEMBERED_POSITIONS:
                self._solutions = {}
            if solution.verdict is not Verdict.UNKNOWN:  # a later search may get further in time
                self._solutions[position] = solution
        return solution

    def _say_winnable(self, position: Position, line: Sequence[Move]) -> None:
        self.keep(position, line)
        self.say("winnable")
