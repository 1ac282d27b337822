"""Ranking players on the same deals, unattended: one player's accident is no other's."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import dataclass
from math import nan
from queue import SimpleQueue
from typing import NamedTuple

from ..engine import Move, Rules
from ..engine.deals import secret_deal
from ..engine.errors import quoted, whole_number
from ..engine.limits import checked_seconds
from ..engine.rules import RulesLike
from ..engine.words import counted
from ..pictures.svg import shortened
from ..pictures.table import aligned
from ..players.view import Player, View
from ..runtime.processes import WITHOUT_PROCESSES, Isolated, core_count, has_processes
from .batches import run_batches
from .comparison import Side, sides_picture, sides_table, unused_name
from .deals import Deal, Deals, deals_and_rules
from .evaluation import Evaluation, checked_player, evaluation_of
from .progress import ProgressBar
from .referee import GameRow, play_out
from .report import Report, sample_in_words
from .win_rate import Difference

_DEFAULT_DEALS = 100
_MOST_AT_ONCE = 8  # about as many games as the one process that referees them can keep up with


class PlayerRow(NamedTuple):
    """One player, in plain values. Rates and differences are shares, from 0 to 1."""

    name: str
    won: int
    played: int
    faults: int
    """The games lost by an illegal move, a loop, an error, an exit or the clock."""
    rate: float
    low: float
    high: float
    difference: float
    """How far it is behind the leader on the deals that both played, with its 95% interval."""
    difference_low: float
    difference_high: float


@dataclass(frozen=True, repr=False)
class Tournament(Report[PlayerRow]):
    """Players, ranked by their wins in the same deals. `players.tournament` makes it.

    Print it for a table, or show it in a notebook for a chart. `pandas.DataFrame(tournament)` takes
    its rows.

    Attributes:
        rows: A row for each player, best first. It has the player's `name`, and its numbers of
            games `won`, `played` and lost by `faults`. `rate` is the share won, and `low` and
            `high` are the ends of its 95% interval. `difference` is that share less the leader's,
            with its own interval from `difference_low` to `difference_high`.
        evaluations: Each player's `Evaluation`, by name.
        deals: The deals that were played.
        rules: The rules of the games.
        interrupted: Whether it was stopped before every game had been played.

    Example:
        >>> entries = {"timid": lambda view: None, "greedy": players.greedy}
        >>> result = players.tournament(entries, [3], 3, progress=False)
        >>> [(row.name, row.won) for row in result.rows]
        [('greedy', 1), ('timid', 0)]
    """

    evaluations: dict[str, Evaluation]
    deals: tuple[Deal, ...]
    rules: Rules
    interrupted: bool = False

    def __post_init__(self) -> None:
        rows: list[PlayerRow] = []
        for side in self._sides():
            rate, faults = side.win_rate, len(self.evaluations[side.name].faults)
            behind = side.difference.ends[0] if side.difference else nan if rows else 0.0
            rows.append(PlayerRow(side.name, rate.won, rate.total, faults, *side.figures(behind)))
        vars(self)["rows"] = tuple(rows)

    def __str__(self) -> str:
        faults = self._faults()
        lines = [self._title(), *sides_table(self._sides(), "won")]
        return "\n".join([*lines, "", *aligned(faults)] if faults else lines)

    def __repr__(self) -> str:
        return f"<Tournament of {self._title()}>"

    def _repr_svg_(self) -> str:
        sides = [
            side._replace(name=f"{side.name} ({counted(row.faults, 'fault')})")
            if row.faults
            else side
            for side, row in zip(self._sides(), self.rows, strict=True)
        ]
        notes = [f"{shortened(name, 40)}: {words}" for name, words in self._faults()]
        return sides_picture(sides, self._title(), "won", "lost", notes)

    def _faults(self) -> list[tuple[str, str]]:
        """For each player and each kind of fault, how many there were, and the first in full."""
        kinds: dict[tuple[str, str], list[str]] = {}
        for row in self.rows:
            for game in self.evaluations[row.name]:
                if game.fault:  # errors are told apart by "the player raised KeyError"
                    kind = game.fault.split(": ")[1] if game.outcome == "error" else game.outcome
                    kinds.setdefault((row.name, kind), []).append(game.fault)
        return [
            (name, f"{counted(len(faults), 'fault')}, first in {faults[0]}")
            for (name, _), faults in kinds.items()
        ]

    def _sides(self) -> list[Side]:
        """By games won, so that a player who was cut short gains nothing by a lucky start.

        Among equals, the player with more faults comes later.
        """
        leader, *others = sorted(
            self.evaluations.values(), key=lambda games: (-len(games.won), len(games.faults))
        )
        leader_won = {row.deal: row.outcome == "won" for row in leader}
        sides = [Side(leader.name, leader.win_rate, None)]
        for games in others:
            pairs = [
                (r.outcome == "won", leader_won[r.deal]) for r in games if r.deal in leader_won
            ]
            sides.append(Side(games.name, games.win_rate, Difference.between(pairs)))
        return sides

    def _title(self) -> str:
        deals = sample_in_words(len(self.deals), self.rules, self.interrupted)
        return f"{counted(len(self.evaluations), 'player')} on the same {deals}"


def tournament(
    players: Mapping[str, Player],
    deals: int | Deals | None = None,
    rules: RulesLike = None,
    *,
    seconds_per_game: float = 10,
    progress: bool = True,
    keep_partial: bool = True,
) -> Tournament:
    """Rank players on the same deals, so that one player's accident does not stop the others.

    Each player runs in processes of its own, which are sent only views. A player that raises,
    exits, loops or runs out of time loses that game, and the result says why. This is no sandbox:
    a player can do whatever you can. A browser's Python has no processes, so there a loop is
    stopped, but a sleep, a long built-in call or a crash is not.

    Args:
        players: Each player, by name. See `evaluate` for what a player is.
        deals: How many secret deals to draw (the default is 100), or deal numbers or positions.
            Prefer secret deals: within a known range, the cards that show give the deal away.
        rules: `Rules` or a draw count, for the numbered deals. The default is Draw 1.
        seconds_per_game: How long a player may think in one game, over all its moves.
        progress: Whether to show a progress bar.
        keep_partial: If true, an interrupt returns the games that are done. If false, it is raised.

    Returns:
        A `Tournament`.

    Example:
        >>> result = players.tournament({"crash": lambda view: 1 / 0}, [7], progress=False)
        >>> result.evaluations["crash"].faults
        ['deal 7, move 1: the player raised ZeroDivisionError: division by zero']
    """
    named = _named(players)
    checked, rules = deals_and_rules(
        deals if isinstance(deals, Iterable) else _secret(deals), rules
    )
    dealt = tuple(checked)
    seconds = checked_seconds("seconds_per_game", seconds_per_game)
    if not has_processes():
        warnings.warn(WITHOUT_PROCESSES, RuntimeWarning, stacklevel=2)
    evaluations = {name: evaluation_of([], name, rules, interrupted=True) for name in named}
    with suppress(KeyboardInterrupt) if keep_partial else nullcontext():  # also between players
        for number, (name, player) in enumerate(named.items(), start=1):
            turn = f"{name} ({number} of {len(named)})"
            bar = ProgressBar(turn, show=progress, keep_partial=keep_partial)
            games = _games_of(player, dealt, rules, seconds, bar)
            evaluations[name] = evaluation_of(games, name, rules, bar.interrupted)
            if bar.interrupted:
                break
    return Tournament(evaluations, dealt, rules, any(e.interrupted for e in evaluations.values()))


def _games_of(
    player: Player, deals: tuple[Deal, ...], rules: Rules, seconds: float, bar: ProgressBar
) -> list[tuple[GameRow, tuple[Move, ...]]]:
    """The referee stays in this process. Only views go to the player's, and never the deal."""
    seats: SimpleQueue[Isolated[Move | str | None]] = SimpleQueue()

    def play(deal: Deal) -> tuple[GameRow, tuple[Move, ...]]:
        seat, used = seats.get(), 0.0

        def on_the_clock(view: View) -> Move | str | None:
            nonlocal used
            try:
                return seat.call(view, seconds=seconds - used)
            finally:
                used += seat.seconds

        try:
            row, moves = play_out(deal, player=on_the_clock, rules=rules)
            return row._replace(seconds=used), moves
        finally:
            seats.put(seat)

    at_once, threads = min(core_count(), _MOST_AT_ONCE), None
    with ExitStack() as stack:
        if has_processes():
            from concurrent.futures import ThreadPoolExecutor

            threads = stack.enter_context(ThreadPoolExecutor(at_once))
        for _ in range(at_once):  # closed before the threads are waited for, which frees those
            seats.put(stack.enter_context(Isolated(player)))
        return run_batches(play, deals, bar, threads)


def _named(players: Mapping[str, Player]) -> dict[str, Player]:
    if not isinstance(players, Mapping):
        raise TypeError(f'players must be like {{"Ann": her_player}}, not {quoted(players)}')
    if not players:
        raise ValueError("a tournament needs at least one player")
    named: dict[str, Player] = {}
    for name, player in players.items():
        named[unused_name(str(name), named)] = checked_player(player, f"for {quoted(name)}: ")
    return named


def _secret(deals: int | None) -> tuple[int, ...]:
    count = _DEFAULT_DEALS if deals is None else whole_number(deals)
    if count is None or count < 1:
        raise ValueError(f"deals must be deal numbers, or a count from 1, not {quoted(deals)}")
    return tuple(secret_deal() for _ in range(count))
