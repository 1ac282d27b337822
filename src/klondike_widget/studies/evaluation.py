"""Playing many deals, to learn how good a player is."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from ..engine import Move, Position, Rules
from ..engine.deals import DealLike
from ..engine.errors import quoted
from ..engine.rules import RulesLike
from ..players.view import Player
from .batches import run_batches
from .deals import Deal, Deals, checked_deal, deal_in_words, deals_and_rules
from .progress import ProgressBar
from .referee import GameRow, play_out
from .report import Report, sample_in_words
from .win_rate import WinRate

if TYPE_CHECKING:
    from concurrent.futures import Executor


_FAULTS_SHOWN = 3


@dataclass(frozen=True, repr=False)
class Evaluation(Report[GameRow]):
    """How a player did in some deals. `players.evaluate` makes it.

    It has a row for each deal, in the order asked, so `pandas.DataFrame(evaluation)` is a table.

    Attributes:
        name: The player's name.
        rules: The rules of the games.
        rows: For each game, its `deal`, `outcome`, `move_count`, `seconds` and `fault`. The outcome
            is "won", "resigned", "illegal move" or "loop". In a tournament it may also be "error",
            "exit" or "timeout". `fault` says what went wrong, or is None.
        interrupted: Whether it was stopped before every deal had been played.

    Example:
        >>> result = players.evaluate(players.greedy, [1, 2, 3], 3, progress=False)
        >>> result.won, result.rows[1].outcome
        ([1, 3], 'resigned')
    """

    name: str
    rules: Rules
    rows: tuple[GameRow, ...]
    _lines: dict[Deal, tuple[Move, ...]]
    interrupted: bool = False

    @property
    def win_rate(self) -> WinRate:
        """The share of deals won, with its 95% interval."""
        return WinRate(len(self.won), len(self.lost), 0, self.interrupted)

    @property
    def won(self) -> list[Deal]:
        """The deals that the player won."""
        return [row.deal for row in self.rows if row.outcome == "won"]

    @property
    def lost(self) -> list[Deal]:
        """The deals in which it resigned or was at fault."""
        return [row.deal for row in self.rows if row.outcome != "won"]

    @property
    def faults(self) -> list[str]:
        """A sentence for each game lost by a fault, such as a loop. It names the deal and move."""
        return [row.fault for row in self.rows if row.fault]

    def moves(self, deal: DealLike | Position) -> tuple[Move, ...]:
        """The moves that the player made in one deal, for `board.replay` or `game.play`.

        Args:
            deal: One of the deals that were played.

        Returns:
            The moves. If the game ended in an illegal move, that one is left out.

        Raises:
            ValueError: If the deal was not played.
        """
        played = checked_deal(deal)
        if played not in self._lines:
            raise ValueError(f"{deal_in_words(played)} was not played in this evaluation")
        return self._lines[played]

    def __str__(self) -> str:
        faults = self.faults
        lines = [self._subject(), f"Won: {self.win_rate}", *faults[:_FAULTS_SHOWN]]
        if len(faults) > _FAULTS_SHOWN:
            lines.append(f"and {len(faults) - _FAULTS_SHOWN:,} more in .faults")
        return "\n".join(lines)

    def __repr__(self) -> str:
        faults = f", {len(self.faults):,} with a fault" if self.faults else ""
        return f"<Evaluation of {self._subject()}: {self.win_rate}{faults}>"

    def _repr_svg_(self) -> str:
        return self.win_rate._picture(self._subject())

    def _subject(self) -> str:
        return f"{self.name} on {sample_in_words(len(self), self.rules, self.interrupted)}"


def evaluate(
    player: Player,
    deals: Deals,
    rules: RulesLike = None,
    *,
    executor: Executor | None = None,
    progress: bool = True,
    keep_partial: bool = True,
) -> Evaluation:
    """Let a player play many deals, to learn how often it wins.

    An illegal move or a loop loses that deal, and is reported in a warning and in the result's
    `faults`. A loop is a 25th visit to one position, or a 10,000th move.

    The result is the same on every run if the player's move depends on the view alone. A player
    that needs chance can seed it from the view: `Random(str(view))`.

    Args:
        player: A function from a `View` to a move, or to None to resign. The move may be text,
            such as "7H>3". The function may be defined in a notebook's cell.
        deals: Deal numbers, such as `range(1, 501)`, or positions.
        rules: `Rules` or a draw count, for the numbered deals. The default is Draw 1.
        executor: A `concurrent.futures.Executor` to play the games on. Without one, a long
            evaluation uses all cores.
        progress: Whether to show a progress bar.
        keep_partial: If true, an interrupt returns the games that are done. If false, it is raised.

    Returns:
        An `Evaluation`.

    Raises:
        RuntimeError: If the player raises an error. The message names the deal and the move.

    Example:
        >>> result = players.evaluate(players.greedy, [1, 2, 3], 3, progress=False)
        >>> result.won, result.lost
        ([1, 3], [2])
    """
    name = _name_of(checked_player(player))
    checked, rules = deals_and_rules(deals, rules)
    bar = ProgressBar(name, show=progress, keep_partial=keep_partial)
    games = run_batches(partial(play_out, player=player, rules=rules), checked, bar, executor)
    evaluation = evaluation_of(games, name, rules, bar.interrupted)
    if faults := evaluation.faults:
        warnings.warn(
            f"{name} lost {len(faults):,} of {len(games):,} deals by a loop or an illegal move, "
            f"first in {faults[0]}",
            stacklevel=2,
        )
    return evaluation


def evaluation_of(
    games: Sequence[tuple[GameRow, tuple[Move, ...]]], name: str, rules: Rules, interrupted: bool
) -> Evaluation:
    """From what `play_out` returned for each deal."""
    lines = {row.deal: moves for row, moves in games}
    return Evaluation(name, rules, tuple(row for row, _ in games), lines, interrupted)


def checked_player(player: Player, whose: str = "") -> Player:
    """A player that a caller gave."""
    if not callable(player):
        raise TypeError(
            f"{whose}a player is a function from a View to a move, not {quoted(player)}"
        )
    return player


def _name_of(player: Player) -> str:
    function = player.func if isinstance(player, partial) else player
    return getattr(function, "__name__", type(function).__name__)
