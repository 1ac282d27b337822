"""Every legal move judged: by proof where all cards are known, and by guesses where not."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from ..engine import Move, Position, Rules
from ..engine.limits import checked_count
from ..engine.words import counted
from ..game import position_of
from ..pictures.table import aligned
from ..players import View, greedy, win_chance
from ..players.baselines import is_stuck
from ..players.judge.chance import covers
from ..players.judge.review import chance_before_turning
from ..slices import finish
from ..solver.budget import DEFAULT_MEMORY, DEFAULT_SECONDS, Budget
from ..solver.solution import Verdict
from ..solver.solving import start_compiling
from .progress import ProgressBar
from .report import Report, marked
from .verdicts import Line, Verdicts
from .win_rate import IS_WON, Difference, WinRate

if TYPE_CHECKING:
    from ..pictures.moves import Tone

_GUESSES, _NODES_PER_GUESS = 100, 20_000
_TONES: dict[Verdict, Tone] = {
    Verdict.WINNABLE: "good",
    Verdict.UNKNOWN: "unsure",
    Verdict.UNWINNABLE: "bad",
}
_HINDSIGHT = (
    "With hindsight: the solver saw each guess's hidden cards, so a player wins less often."
)


class MoveRow(NamedTuple):
    """One legal move in a position."""

    move: Move
    verdict: Verdict
    move_count: int | None
    """The length of the win that was found, this move included. It need not be the shortest."""
    nodes: int
    """Of this move's own search. It is 0 if another search settled the move."""


Row = MoveRow  # as released pickles name it


@dataclass(frozen=True, repr=False)
class Analysis(Report[MoveRow]):
    """A row for each legal move, best first. `verdict` is on the position itself."""

    position: Position
    verdict: Verdict
    rows: tuple[MoveRow, ...]
    _lines: dict[Move, Line]
    interrupted: bool = False

    @property
    def best(self) -> Move | None:
        """The first move of the shortest win that was found, or None if none was."""
        return self.rows[0].move if self._lines else None

    def moves(self, move: Move | str) -> Line:
        """A winning line that starts with a move, for `board.replay`."""
        move = move if isinstance(move, Move) else Move.parse(move)
        self.position.after(move)  # says why, if it is illegal
        if move not in self._lines:
            raise ValueError(f"no win was found after {move}")
        return self._lines[move]

    def __str__(self) -> str:
        rows = [(row.move, _verdict_in_words(row)) for row in self.rows]
        return "\n".join([*self._captions(), *aligned(rows)])

    def __repr__(self) -> str:
        return f"<Analysis: {self._headline()}>"

    def _repr_svg_(self) -> str:
        from ..pictures.moves import Mark, moves_picture

        marks = [Mark(row.move, _TONES[row.verdict], "", _verdict_in_words(row)) for row in self]
        return moves_picture(self.position, marks, self._captions())

    def _captions(self) -> list[str]:
        return [self._headline(), "The solver saw the face-down cards."]

    def _headline(self) -> str:
        if not self.rows:
            return "Already won" if self.position.is_won else "Unwinnable: there is no legal move"
        verdicts = [row.verdict for row in self.rows]
        counts = ", ".join(f"{verdicts.count(each)} {each}" for each in _TONES if each in verdicts)
        moves = f"Of {counted(len(self), 'legal move')}: {counts}"
        return marked(f"{str(self.verdict).capitalize()}. {moves}", self.interrupted)


def _verdict_in_words(row: MoveRow) -> str:
    length = f", in {counted(row.move_count, 'move')} or fewer" if row.move_count else ""
    return f"{row.verdict}{length}"


class ChanceRow(NamedTuple):
    """One legal move in a view."""

    move: Move
    chance: float
    """The share of the guesses known to be winnable after it, with hindsight."""
    interval: tuple[float, float]
    """A 95% interval for the chance, whichever way the unknown guesses fall."""
    won: int
    lost: int
    unknown: int
    is_worse: bool
    """Whether it is behind the best move, on the same guesses, by more than luck explains."""
    is_reversible: bool
    """Such a move commits to nothing, so with hindsight no move has a better chance."""


@dataclass(frozen=True, repr=False)
class Chances(Report[ChanceRow]):
    """A row for each legal move in a view, best first, from as many `guesses` as were made.

    The rows' chances are with hindsight. `fair_chance` is the estimate of `players.win_chance`,
    which does not peek, and `fair_chances` has the same after each row's move. They are None and
    empty where it has no opinion. `is_lost` says that the game is proved lost, however the unseen
    cards lie.
    """

    view: View
    guesses: int
    rows: tuple[ChanceRow, ...]
    interrupted: bool = False
    fair_chance: float | None = None
    fair_chances: tuple[float, ...] = ()
    is_lost: bool = False

    @property
    def best(self) -> Move | None:
        """The move with the best chance, or None if no move is legal or no guess was finished."""
        return self.rows[0].move if self.rows and self.guesses else None

    def __str__(self) -> str:
        rows = zip((row.move for row in self.rows), self._words(), strict=True)
        return "\n".join([*self._captions(), *aligned(list(rows))])

    def __repr__(self) -> str:
        best = f": {self.best}, {self.rows[0].chance:.0%} with hindsight" if self._has_win() else ""
        return f"<{self._headline()}{best}>"

    def _repr_svg_(self) -> str:
        from ..pictures.moves import Mark, moves_picture

        marks = []
        for row, words in zip(self.rows, self._words(), strict=True):
            tone: Tone = "good" if row.move == self.best and self._has_win() else "plain"
            if row.is_worse or self.is_lost or row.lost == self.guesses > 0:
                tone = "bad"
            marks.append(Mark(row.move, tone, f"{row.chance:.0%}" if self.guesses else "?", words))
        return moves_picture(self.view.sample(Random(0)), marks, self._captions())

    def _has_win(self) -> bool:
        return any(row.won for row in self.rows)

    def _headline(self) -> str:
        if not self.rows:
            return "Already won" if self.view.is_won else "Lost: there is no legal move"
        if self.is_lost:
            return "Already lost: no move can win, however the unseen cards lie"
        guesses = counted(self.guesses, "guess", "guesses")
        if all(row.lost == self.guesses > 0 for row in self.rows):
            return marked(f"Probably lost: no move wins in {guesses}", self.interrupted)
        return marked(f"Chance of a win after each move, from {guesses}", self.interrupted)

    def _captions(self) -> list[str]:
        if self.is_lost:
            return [self._headline()]
        if self.fair_chance is None:
            return [self._headline(), _HINDSIGHT]
        fair = f"Fair: without peeking, good play wins about {self.fair_chance:.0%} from here."
        return [self._headline(), _HINDSIGHT, fair]

    def _words(self) -> list[str]:
        if self.is_lost:
            return ["lost" for _ in self.rows]
        words = [_chance_in_words(row) for row in self.rows]
        if not self.fair_chances:
            return words
        return [f"{each}; fair {p:.0%}" for each, p in zip(words, self.fair_chances, strict=True)]


def _chance_in_words(row: ChanceRow) -> str:
    rate = WinRate(row.won, row.lost, row.unknown)
    if not rate.total:
        return "unknown"
    if row.is_worse:
        return f"{rate}, clearly worse"
    return f"{rate}, reversible" if row.is_reversible else str(rate)


def analyse(
    subject: object,
    rules: Rules | None = None,
    *,
    seconds: float | None = None,
    max_nodes: int | None = None,
    guesses: int | None = None,
    progress: bool = True,
    keep_partial: bool = True,
) -> Analysis | Chances:
    """Judge each legal move. `seconds` is for the whole call, and `max_nodes` for each search.

    A Position, a Game, a board, or a deal number under `rules`, gets a verdict on each move from
    the solver, which sees the face-down cards. With neither limit, it has 10 seconds.

    A `players.View` gets each move's chance: the share of `guesses` (100) at the unseen cards that
    can be won after it, with 20,000 nodes for a search. That is a chance with hindsight, and more
    than a player can achieve. The fair chance stands beside it, where `players.win_chance` has
    one. Without `seconds`, the result is the same on every machine.

    An interrupt returns what is known so far, or is raised if `keep_partial` is false.
    """
    Budget(seconds, max_nodes, DEFAULT_MEMORY, None)  # refuses a bad budget
    if isinstance(subject, View):
        position_of(subject.sample(), rules)  # refuses other rules than the view's own
        count = _GUESSES if guesses is None else checked_count("guesses", guesses)
        bar = ProgressBar("Guessing", show=progress, keep_partial=keep_partial, unit="guess")
        nodes = _NODES_PER_GUESS if max_nodes is None else max_nodes
        return _chances(subject, count, math.inf if seconds is None else seconds, nodes, bar)
    position = position_of(subject, rules)
    if guesses is not None:
        raise TypeError("guesses are made only for a view: analyse(players.View(position))")
    if seconds is None:
        seconds = DEFAULT_SECONDS if max_nodes is None else math.inf
    bar = ProgressBar("Analysing", show=progress, keep_partial=keep_partial, unit="move")
    return _analysis(position, seconds, max_nodes, bar)


def _analysis(
    position: Position, seconds: float, max_nodes: int | None, bar: ProgressBar
) -> Analysis:
    verdicts, moves, shown = Verdicts(position), position.legal_moves, 0
    with bar.counting(len(moves)):
        for _ in verdicts.search(seconds, max_nodes):
            decided = sum(verdicts.of(move) is not Verdict.UNKNOWN for move in moves)
            bar.advance(decided - shown)
            shown = decided
    rows = [
        MoveRow(
            move, verdicts.of(move), len(verdicts.lines.get(move, ())) or None, verdicts.nodes[move]
        )
        for move in moves
    ]
    rows.sort(key=lambda row: (list(_TONES).index(row.verdict), row.move_count or 0))
    return Analysis(position, verdicts.of(None), tuple(rows), verdicts.lines, bar.interrupted)


def _chances(view: View, guesses: int, seconds: float, max_nodes: int, bar: ProgressBar) -> Chances:
    """Every move meets the same guesses, so that their differences are not the luck of the draw."""
    deadline, dice, moves = monotonic() + seconds, Random(0), view.legal_moves
    start_compiling(view.rules)
    judged: dict[Position, dict[Move, bool | None]] = {}  # with few unseen cards, guesses repeat
    results: list[dict[Move, bool | None]] = []
    with bar.counting(guesses):
        while moves and len(results) < guesses and (not results or monotonic() < deadline):
            if (guess := view.sample(dice)) not in judged:
                verdicts = Verdicts(guess)
                list(verdicts.search(max_nodes=max_nodes))
                judged[guess] = {move: IS_WON[verdicts.of(move)] for move in moves}
            results.append(judged[guess])
            bar.advance(1)
    rows = _ranked(view, results)
    is_solved = len(view.unseen) < 2  # there is only one way that the cards can lie
    is_lost = finish(is_stuck(view)) or (is_solved and bool(rows) and all(r.lost for r in rows))
    chances = Chances(view, len(results), rows, bar.interrupted, is_lost=is_lost)
    if not covers(view.rules) or None in (*view.stock, *view.waste):
        return chances
    if is_lost:
        return replace(chances, fair_chance=0.0, fair_chances=(0.0,) * len(rows))
    fair_chances = tuple(_fair_chance_after(view, row.move) for row in rows)
    return replace(chances, fair_chance=win_chance(view), fair_chances=fair_chances)


def _fair_chance_after(view: View, move: Move) -> float:
    """A card that the move turns up is taken as not yet seen."""
    blind = chance_before_turning(view, move)
    return win_chance(View(view.sample().after(move))) if blind is None else blind


def _ranked(view: View, results: Sequence[dict[Move, bool | None]]) -> tuple[ChanceRow, ...]:
    """Of moves with the same chance, the hint comes first, and those that change nothing last."""
    wins = {move: [result[move] for result in results] for move in view.legal_moves}
    hint, ways_back = greedy(view), Verdicts(view.sample(Random(0))).ways_back
    order = sorted(wins, key=lambda m: (-wins[m].count(True), m != hint, m in ways_back))
    rows = []
    for move in order:
        counts = wins[move].count(True), wins[move].count(False), wins[move].count(None)
        rate = WinRate(*counts)
        gap = Difference.between(list(zip(wins[move], wins[order[0]], strict=True)))
        is_worse = gap is not None and gap.interval[1] < 0
        rows.append(ChanceRow(move, rate.rate, rate.interval, *counts, is_worse, move in ways_back))
    return tuple(rows)
