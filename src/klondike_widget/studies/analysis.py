"""Every legal move judged: by proof where all cards are known, and by guesses where not."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random
from time import monotonic
from typing import NamedTuple, NoReturn

from ..engine import Move, Position
from ..engine.limits import checked_count
from ..engine.position import position_of
from ..engine.rules import RulesLike
from ..engine.words import counted
from ..pictures.moves import Mark, Tone, moves_picture
from ..pictures.table import aligned
from ..players.hints import STUCK, Hint, hint
from ..players.judge.chance import can_judge, chance_before_turning, win_chance
from ..players.view import View
from ..solver.budget import DEFAULT_MEMORY, Budget, seconds_allowed
from ..solver.solution import Verdict
from ..solver.solving import start_compiling
from .progress import ProgressBar
from .report import Report, RowT, marked
from .verdicts import Line, Verdicts
from .win_rate import IS_WON, Difference, WinRate

_GUESSES, _NODES_PER_GUESS = 100, 20_000
_TONES: dict[Verdict, Tone] = {
    Verdict.WINNABLE: "good",
    Verdict.UNKNOWN: "unsure",
    Verdict.UNWINNABLE: "bad",
}


class _JudgedMoves(Report[RowT]):
    """Its text and its picture say the same: some captions, and then a line for each move."""

    _captions: Callable[[], list[str]]
    _marks: Callable[[], list[Mark]]

    def __bool__(self) -> NoReturn:
        raise TypeError("an analysis is neither true nor false: look at its best move or its rows")

    def __str__(self) -> str:
        return "\n".join([*self._captions(), *aligned([(m.move, m.words) for m in self._marks()])])


class MoveRow(NamedTuple):
    """One legal move in a position.

    Attributes:
        move: The move.
        verdict: Whether the game can be won after it.
        move_count: The length of the win that was found, this move included, or None. A shorter
            win may exist.
        nodes: How many positions this move's own search looked at. It is 0 if another search
            settled the move.
    """

    move: Move
    verdict: Verdict
    move_count: int | None
    nodes: int


@dataclass(frozen=True, repr=False)
class Analysis(_JudgedMoves[MoveRow]):
    """The solver's verdict on each legal move. The solver sees the face-down cards.

    Attributes:
        position: The position that was analysed.
        verdict: Whether that position can be won.
        rows: For each legal move, best first: its `move`, the `verdict` after it, the
            `move_count` of the win that was found, and the `nodes` that its search took.
        interrupted: Whether an interrupt cut the work short.

    Example:
        >>> analysis = analyse(57, 3, max_nodes=100_000, progress=False)
        >>> [str(row.move) for row in analysis.rows if row.verdict == "unwinnable"]
        ['9D>7']
    """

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
        """A winning line that starts with a move, for `board.replay`.

        Raises:
            IllegalMoveError: If the move is not legal.
            ValueError: If no win was found after it.
        """
        move = Move.parse(move)
        self.position.after(move)  # says why, if it is illegal
        if move not in self._lines:
            raise ValueError(f"no win was found after {move}")
        return self._lines[move]

    def __repr__(self) -> str:
        return f"<Analysis: {self._captions()[0]}>"

    def _repr_svg_(self) -> str:
        return moves_picture(self.position, self._marks(), self._captions())

    def _marks(self) -> list[Mark]:
        def mark(row: MoveRow) -> Mark:
            length = f", in {counted(row.move_count, 'move')} or fewer" if row.move_count else ""
            return Mark(row.move, _TONES[row.verdict], "", f"{row.verdict}{length}")

        return [mark(row) for row in self.rows]

    def _captions(self) -> list[str]:
        if not self.rows:
            return ["Already won" if self.position.is_won else "Unwinnable: there is no legal move"]
        verdicts = [row.verdict for row in self.rows]
        counts = ", ".join(f"{verdicts.count(each)} {each}" for each in _TONES if each in verdicts)
        headline = (
            f"{str(self.verdict).capitalize()}. Of {counted(len(self), 'legal move')}: {counts}"
        )
        return [marked(headline, self.interrupted), "The solver saw the face-down cards."]


class ChanceRow(NamedTuple):
    """One legal move in a view, judged with hindsight.

    Attributes:
        move: The move.
        chance: The share of the guesses that the solver won after it.
        interval: A 95% interval for that chance, whichever way the unknown guesses fall.
        won: How many guesses can be won after it.
        lost: How many cannot.
        unknown: How many the solver left undecided.
        is_worse: Whether it is behind the Hint's move, by more than luck explains.
        is_reversible: Whether it can be undone by other moves. Such a move commits to nothing, so
            with hindsight no move has a better chance.
    """

    move: Move
    chance: float
    interval: tuple[float, float]
    won: int
    lost: int
    unknown: int
    is_worse: bool
    is_reversible: bool


@dataclass(frozen=True, repr=False)
class Chances(_JudgedMoves[ChanceRow]):
    """What to play when some cards are unknown: the Hint, and then each move's chance.

    The chances in `rows` are **with hindsight**. They come from guessing where the unseen cards
    lie, and letting the solver see all the cards of each guess. A player wins less often, and a
    pointless move can look as good as any. So follow `hint`, and use `rows` to spot bad moves.

    Attributes:
        view: The view that was analysed.
        hint: The move of `players.best`, with its reason.
        guesses: How many guesses were made.
        rows: For each legal move, the Hint's first: its `move`, its `chance` with a 95% `interval`,
            the guesses `won`, `lost` and `unknown`, `is_worse` if it is clearly behind the Hint's
            move, and `is_reversible` if other moves can undo it.
        interrupted: Whether an interrupt cut the guessing short.
        is_lost: Whether the game is proved lost, however the unseen cards lie.

    Example:
        >>> chances = analyse(players.View(7), guesses=2, max_nodes=200, progress=False)
        >>> print(chances.hint)
        Q♦ to column 7: turns up a card in column 3.
    """

    view: View
    hint: Hint
    guesses: int
    rows: tuple[ChanceRow, ...]
    interrupted: bool
    is_lost: bool

    @property
    def best(self) -> Move | None:
        """The Hint's move, or None if no useful move is left."""
        return self.hint.move

    @property
    def fair_chance(self) -> float | None:
        """`players.win_chance`, which does not peek, or None where that has no opinion."""
        return (0.0 if self.is_lost else win_chance(self.view)) if can_judge(self.view) else None

    @property
    def fair_chances(self) -> tuple[float, ...]:
        """The same after each row's move, before any card that it turns up is seen. Or empty."""

        def after(move: Move) -> float:
            blind = 0.0 if self.is_lost else chance_before_turning(self.view, move)
            return win_chance(self.view.after(move)) if blind is None else blind

        return tuple(after(row.move) for row in self.rows if can_judge(self.view))

    def __repr__(self) -> str:
        return f"<Chances: {marked(self._captions()[0].rstrip('.'), self.interrupted)}>"

    def _repr_svg_(self) -> str | None:
        # A view has no picture if its waste would show guessed cards. A notebook then shows text.
        table = self.view.sample(Random(0))
        return self.view._repr_svg_() and moves_picture(table, self._marks(), self._captions())

    def _marks(self) -> list[Mark]:
        def mark(row: ChanceRow) -> Mark:
            is_bad = row.is_worse or self.is_lost or row.lost == self.guesses > 0
            tone: Tone = "bad" if is_bad else "good" if row.move is self.best else "plain"
            if self.is_lost or not is_settled:
                return Mark(row.move, tone, "", "lost" if self.is_lost else "the Hint's move")
            remark = ", clearly worse" if row.is_worse else ", can be undone" * row.is_reversible
            rate = WinRate(row.won, row.lost, row.unknown)
            return Mark(row.move, tone, f"{row.chance:.0%}", f"{rate}{remark}")

        is_settled = self.is_lost or any(row.won or row.lost for row in self.rows)
        return [mark(row) for row in self.rows if is_settled or row.move is self.best]

    def _captions(self) -> list[str]:
        if self.is_lost:
            return ["Already lost: no move can win, however the unseen cards lie."]
        if not self.rows:
            return ["Already won"]
        captions, guesses = [str(self.hint)], counted(self.guesses, "guess", "guesses")
        if all(row.lost == self.guesses > 0 for row in self.rows):
            captions.append(f"Probably lost: no move wins in {guesses} at the unseen cards.")
        elif (fair := self.fair_chance) is not None:
            captions.append(f"Without peeking, good play wins about {fair:.0%} from here.")
        hindsight = (
            f"With hindsight, each move wins this share of {guesses} at the unseen cards:"
            if any(row.won or row.lost for row in self.rows)
            else "With hindsight, no chances were found in time: allow more seconds or max_nodes."
        )
        return [*captions, marked(hindsight, self.interrupted)]


def analyse(
    subject: object,
    rules: RulesLike = None,
    *,
    seconds: float | None = None,
    max_nodes: int | None = None,
    guesses: int | None = None,
    progress: bool = True,
    keep_partial: bool = True,
) -> Analysis | Chances:
    """Which move next? Judge each legal move.

    Given all the cards, the solver says after which moves the game can still be won. Given a
    `players.View`, in which some cards are unknown, the answer starts with the Hint's move and
    its reason, and goes on to each move's chance with hindsight.

    Args:
        subject: A `Position`, a `Game`, a board, a deal number, or a `players.View`.
        rules: The rules for a deal number: a `Rules`, or a draw count.
        seconds: A limit for the whole call. With neither limit, a position gets 10 seconds.
            Without this one, a view gets the same answer on every machine.
        max_nodes: The most positions that each search may look at. For a view it is 20,000.
        guesses: For a view, how many times to guess where the unseen cards lie: 100 by default.
        progress: Whether to show a progress bar.
        keep_partial: Whether an interrupt returns what is known so far. If not, it is raised.

    Returns:
        `Chances` for a view, and otherwise an `Analysis`.

    Example:
        >>> analyse(57, 3, max_nodes=100_000, progress=False)
        <Analysis: Winnable. Of 4 legal moves: 3 winnable, 1 unwinnable>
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
    bar = ProgressBar("Analysing", show=progress, keep_partial=keep_partial, unit="move")
    return _analysis(position, seconds_allowed(seconds, max_nodes), max_nodes, bar)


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

    @cache  # with few unseen cards, guesses repeat
    def judged(guess: Position) -> dict[Move, bool | None]:
        verdicts = Verdicts(guess)
        list(verdicts.search(max_nodes=max_nodes))
        return {move: IS_WON[verdicts.of(move)] for move in moves}

    deadline, dice, moves = monotonic() + seconds, Random(0), view.legal_moves
    start_compiling(view.rules)
    advice, results = hint(view), list[dict[Move, bool | None]]()
    with bar.counting(guesses):
        while moves and len(results) < guesses and (not results or monotonic() < deadline):
            results.append(judged(view.sample(dice)))
            bar.advance(1)
    rows = _ranked(view, advice.move, {m: [result[m] for result in results] for m in moves})
    is_solved = len(view.unseen) < 2 and bool(rows)  # the cards can lie in only one way
    is_lost = advice.reason == STUCK or (is_solved and all(row.lost for row in rows))
    return Chances(view, advice, len(results), rows, bar.interrupted, is_lost)


def _ranked(
    view: View, best: Move | None, wins: dict[Move, list[bool | None]]
) -> tuple[ChanceRow, ...]:
    """`best` comes first. Of other moves with one chance, those that change nothing come last."""
    ways_back = Verdicts(view.sample(Random(0))).ways_back
    order = sorted(wins, key=lambda m: (m is not best, -wins[m].count(True), m in ways_back))

    def row(move: Move) -> ChanceRow:
        counts = wins[move].count(True), wins[move].count(False), wins[move].count(None)
        rate = WinRate(*counts)
        gap = Difference.between(list(zip(wins[move], wins[order[0]], strict=True)))
        is_worse = gap is not None and gap.interval[1] < 0
        return ChanceRow(move, rate.rate, rate.interval, *counts, is_worse, move in ways_back)

    return tuple(map(row, order))
