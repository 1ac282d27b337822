"""How hard a deal is for a player who cannot peek."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any, Literal, NamedTuple, NoReturn

from ..bitboards.cards import BIT
from ..bitboards.moves import bitboard_of
from ..engine import DRAW, Position
from ..engine.position import position_of
from ..engine.rules import RulesLike, has_usual_columns
from ..players.known_cards import Step, face_down_under, known_in, next_move, passes_left
from ..players.planning.racing import MACHINE_CODE, cards_for, style_for
from ..players.planning.trials import Cards, Style, TrialState, count_wins
from ..players.view import View
from ..slices import Sliced, finish
from ..solver.solution import Verdict
from ..solver.solving import solve_in_slices

Level = Literal["easy", "medium", "hard", "expert", "unwinnable", "unknown"]

_TRIES, _TRIES_UNDER_OTHER_RULES = 60, 20
_EASY_SHARE, _MEDIUM_SHARE = 0.7, 0.2
_TRIAL_NODES = 150
_NOISE = 1300  # enough that any two sensible steps may change places
_MOST_NODES = 200_000


class DifficultyRow(NamedTuple):
    """A `Difficulty` as a row of a table."""

    level: Level
    wins: int
    tries: int
    verdict: Verdict


@dataclass(frozen=True)
class Difficulty:
    """How hard a position is, and the figures behind that.

    Attributes:
        level: "easy", "medium", "hard", "expert", "unwinnable" or "unknown".
        wins: How many tries were won by a player who cannot peek.
        tries: How many it had.
        verdict: Whether the position can be won at all. The solver is asked only if no try won.

    Example:
        >>> rating = difficulty(68)
        >>> rating.level, rating.wins, rating.tries
        ('unwinnable', 0, 60)
    """

    level: Level
    wins: int
    tries: int
    verdict: Verdict

    @property
    def rows(self) -> list[DifficultyRow]:
        """Its one row, so that `pandas.DataFrame(result)` is a table."""
        return [DifficultyRow(self.level, self.wins, self.tries, self.verdict)]

    def __iter__(self) -> Iterator[DifficultyRow]:
        return iter(self.rows)

    def __bool__(self) -> NoReturn:
        raise TypeError("a Difficulty is neither true nor false: look at its level")

    def __str__(self) -> str:
        return f"{self.level.capitalize()}. {self._remarks()}"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        bar = f'<meter value="{self.wins}" max="{self.tries}" aria-label="tries won"></meter>'
        return f"<p><strong>{self.level.capitalize()}.</strong> {bar} {self._remarks()}</p>"

    def _remarks(self) -> str:
        tries = f"A player who cannot peek won {self.wins} of {self.tries} tries"
        return tries + {
            "expert": ", but the solver, which sees every card, can win.",
            "unwinnable": ", and the solver proves that nobody can win.",
            "unknown": ", and a short search did not settle whether anybody can.",
        }.get(self.level, ".")


def difficulty(position: object, rules: RulesLike = None) -> Difficulty:
    """Rate a position by how often a player who cannot peek wins it.

    A simple player that varies its play tries it 60 times, or 20 under other build or space rules.
    It is "easy" if at least 70% of the tries win, "medium" from 20%, and "hard" if any does.
    Otherwise the solver may look at 200,000 positions to call it "expert" (it can be won) or
    "unwinnable", or else it is "unknown". The result is the same on every machine.

    Args:
        position: A `Position`, a `Game`, a board or a deal number.
        rules: The rules for a deal number: a `Rules`, or a draw count.

    Example:
        >>> difficulty(68).level
        'unwinnable'
    """
    return finish(difficulty_in_slices(position_of(position, rules)))


def difficulty_in_slices(position: Position) -> Sliced[Difficulty]:
    """`difficulty`, a few milliseconds at a time."""
    if has_usual_columns(position.rules):
        wins, tries = (yield from _wins_by_rule_of_thumb(position)), _TRIES
    else:
        wins, tries = 0, _TRIES_UNDER_OTHER_RULES
        for seed in range(tries):
            wins += yield from _wins_under_any_rules(position, Random(seed))
    if wins:
        share = wins / tries
        level: Level = (
            "easy" if share >= _EASY_SHARE else "medium" if share >= _MEDIUM_SHARE else "hard"
        )
        return Difficulty(level, wins, tries, Verdict.WINNABLE)
    verdict = (yield from solve_in_slices(position, max_nodes=_MOST_NODES)).verdict
    levels: dict[Verdict, Level] = {Verdict.WINNABLE: "expert", Verdict.UNWINNABLE: "unwinnable"}
    return Difficulty(levels.get(verdict, "unknown"), 0, tries, verdict)


def _wins_by_rule_of_thumb(position: Position) -> Sliced[int]:
    """The planner's trials, on the true cards. None may undo turning a card up."""
    MACHINE_CODE.start_compiling()
    style = style_for(position.rules, _TRIAL_NODES, peeks=0, noise=_NOISE)
    start, cards = true_cards(position, style)
    wins = 0
    for number in range(_TRIES):
        wins += MACHINE_CODE.run(count_wins, start, style, cards, 0, number, number + 1)
        yield
    return wins


def true_cards(position: Position, style: Style) -> tuple[TrialState, Cards]:
    """What a trial needs to play from a position, with nothing left to guess."""
    view, columns, order = View(position), position.columns, position.waste + position.stock
    board = bitboard_of([column.face_up for column in columns], order, position.foundations)
    start = TrialState(board, sum(face_down_under(view)), len(position.waste), passes_left(view))
    piles = [card for c in columns if c.face_down for card in (c.face_up[0], *c.face_down[::-1])]
    return start, cards_for(style, [BIT[card] for card in order], [BIT[card] for card in piles], [])


def _wins_under_any_rules(position: Position, random: Random) -> Sliced[bool]:
    """One try by a plainer player, who turns a card up if it can and never goes back."""
    while not position.is_won:
        view = View(position)
        piles = face_down_under(view)

        def worth(step: Step, piles: dict[int, int] = piles) -> float:
            points = (2 if step.card in piles else 0) + (0.5 if step.to_foundation else 0)
            return points + random.random()

        if steps := known_in(view).steps_forward(view.rules):
            step = max(steps, key=worth)
            for _ in range(step.draws):
                position = position.after(DRAW)
            position = position.after(next_move(view, step._replace(draws=0)))
        elif None in view.stock:
            position = position.after(DRAW)
        else:
            return False
        yield
    return True
