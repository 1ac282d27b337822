"""Numbered endgames, small enough to search. A number and a level keep their cards for ever.

A puzzle is made by playing backwards from the won game, so it can be won. The moves taken back
are legal in Draw 3 with one pass and no take-backs, and a line that wins under those rules can be
followed with any draw count, and with any build or space rule that allows the usual moves.
Changing the random choices below, or their order, would change every puzzle.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple, TypeVar

from ..engine import DECK, Column, NotationError, Position, Rules
from ..engine.cards import KING
from ..engine.deals import DealLike, deal_number
from ..engine.errors import quoted
from ..engine.piles import Pile
from ..engine.position import FULL_FOUNDATIONS
from ..engine.rules import checked_rules, has_usual_columns
from ..engine.words import listed
from .algorithms import breadth_first, greedy_best_first
from .reductions import first_empty_column

T = TypeVar("T")


class _Size(NamedTuple):
    """How many cards a puzzle has, where they lie, and how far a search can go astray."""

    cards: int  # off the foundations
    at_finish: int  # of those, how many lay in runs when the game finished by itself
    stock: int
    face_down: int
    detours: int  # moves taken back that do not draw, play the waste or turn a card up
    alleys: range  # how many positions, all blind alleys, can be reached without a detour
    expansions: int | None = None  # the most that breadth-first search may need


_LEVELS = {
    "tiny": _Size(8, 6, stock=0, face_down=2, detours=1, alleys=range(1, 8000), expansions=15),
    "easy": _Size(12, at_finish=9, stock=2, face_down=2, detours=2, alleys=range(1, 8000)),
    "medium": _Size(16, at_finish=12, stock=3, face_down=4, detours=2, alleys=range(50, 8000)),
    "hard": _Size(28, at_finish=18, stock=9, face_down=6, detours=3, alleys=range(1500, 8000)),
}
TRAPS = {
    "early goal": "Stock: KC / Foundations: QC 10D KH KS / 1: <KD> <JD> QD",
    "overestimate": "Foundations: QC QD JH QS / 1: <KC> <KS> <KH> KD / 2: QH",
    "repeats": "Stock: QD / Foundations: KC JD KH QS / 1: <KS> KD",
    "cheaper path": (
        "Foundations: 10C JD QH 10S / 1: <KH> <QS> <QC> <KD> <JC> QD / 2: KS / 3: KC / 5: JS"
    ),
}
_TRIES = 10  # from each finish, which takes longer to make than a try does
_NODES = 100_000  # to find a win under other rules


def puzzle(
    number: DealLike,
    level: Literal["tiny", "easy", "medium", "hard"] = "easy",
    *,
    rules: Rules | None = None,
) -> Position:
    """Endgame #`number`, which can be won.

    Each needs a move that the heuristic does not foresee, so that there is something to find.
    Breadth-first search solves a "tiny" one in at most 15 expansions, an "easy" one at once and a
    "medium" one in seconds. A "hard" one needs A*.

    A name in place of the number gives a puzzle that exposes one classic mistake: "early goal",
    "overestimate", "repeats" or "cheaper path". Those have no level.

    The rules never change its cards. A `ValueError` says so if they forbid its runs, as building
    in the same suit does, or if no win can be found under them.
    """
    if not isinstance(level, str) or level not in _LEVELS:
        raise ValueError(f"level is 'tiny', 'easy', 'medium' or 'hard', not {quoted(level)}")
    rules = checked_rules(rules)
    if isinstance(number, str) and number in TRAPS:
        name, usual = f"puzzle {number!r}", laid_out(TRAPS[number])
    else:
        number = _puzzle_number(number)
        name, usual = f"{level} puzzle {number}", _endgame(number, _LEVELS[level])
    refusal = f"{name} was made for the usual columns, and under these rules"
    try:
        start = replace(usual, rules=rules)
    except NotationError as error:
        raise ValueError(f"{refusal} its cards cannot lie as they do: {error}") from None
    if not has_usual_columns(rules) and not greedy_best_first(start, max_nodes=_NODES).is_solved:
        raise ValueError(f"{refusal} no win was found: try another number")
    return start


def laid_out(piles: str) -> Position:
    """A position from its piles that are not empty, with ` / ` between them."""
    given = dict(pile.split(": ") for pile in piles.split(" / "))
    names = "Stock", "Waste", "Foundations", *"1234567"
    return Position.parse("\n".join(f"{name}: {given.get(name, '')}" for name in names))


def _puzzle_number(number: object) -> int:
    try:
        return deal_number(number)
    except NotationError as error:
        names = listed([repr(name) for name in TRAPS])
        raise NotationError(f"{error}. The named puzzles are {names}") from None


@lru_cache(maxsize=1000)
def _endgame(number: int, size: _Size) -> Position:
    candidates = _winnable_endgames(size, random.Random(number * 100 + size.cards))
    puzzling = (start for start in candidates if _is_puzzling(start, size.alleys))
    most = size.expansions
    return next(start for start in puzzling if not most or breadth_first(start).expansions <= most)


def _winnable_endgames(size: _Size, generator: random.Random) -> Iterator[Position]:
    while True:
        finish = _BackwardGame(size, generator)
        finish.unplay_finish()
        for game in (copy(finish) for _ in range(_TRIES)):
            if game.unplay_moves():
                yield Position(game.stock, (), game.foundations, game.columns)


def _is_puzzling(start: Position, alleys: range) -> bool:
    """Whether so many positions can be reached without a detour, and none of them is the win."""
    frontier, reached = [start], {start}
    while frontier and not frontier[-1].is_won and len(reached) < alleys.stop:
        position = frontier.pop()
        direct = {column.face_up[0] for column in position.columns if column.face_down}
        direct.update(position.waste[-1:])
        for move in first_empty_column(position, list(position.legal_moves)):
            is_direct = move.card in direct or (move.is_draw and position.stock)
            if is_direct and (child := position.after(move)) not in reached:
                reached.add(child)
                frontier.append(child)
    return not frontier and len(reached) in alleys


class _BackwardGame:
    """A game that runs backwards."""

    def __init__(self, size: _Size, generator: random.Random) -> None:
        self.size, self.generator = size, generator
        self.foundations = FULL_FOUNDATIONS
        self.columns: tuple[Column, ...] = (Column(),) * 7
        self.stock: Pile = ()
        self.waste: Pile = ()

    def unplay_finish(self) -> None:
        """Cards come down from the foundations into runs."""
        for _ in range(self.size.at_finish):
            self.put_back(self.foundation_tops(), _takes)

    def unplay_moves(self) -> bool:
        """Take back moves in a random order. False if the puzzle misses its size."""
        size = self.size
        steps = [self.unplay_waste] * size.stock
        steps += [self.unplay_turn] * size.face_down + [self.unplay_detour] * size.detours
        while steps:
            step = self.choice(steps)
            steps.remove(step)
            if not step():
                return False
        return sum(map(len, self.foundations)) == len(DECK) - size.cards

    def unplay_waste(self) -> bool:
        """A card returns to the waste, and from there to the stock with the rest of its draw."""
        run = self.choice([run for run in self.played_runs() if len(run) == 1])
        self.lift(run)
        self.waste += run
        if (self.size.stock - len(self.stock) - len(self.waste)) % 3 == 0:
            self.stock, self.waste = self.waste + self.stock, ()
        return True

    def unplay_turn(self) -> bool:
        """A run returns onto a lone card, which turns face down again."""
        return self.put_back(
            self.played_runs(), lambda run, column: len(column.face_up) == 1, hides=True
        )

    def unplay_detour(self) -> bool:
        """A run returns to an empty column, or onto a card that it builds on."""
        return self.put_back(
            self.played_runs(), lambda run, column: not column or _takes(run, column)
        )

    def foundation_tops(self) -> list[Pile]:
        return [pile[-1:] for pile in self.foundations if pile]

    def played_runs(self) -> list[Pile]:
        """The cards that the last move could have put where they are."""
        runs = self.foundation_tops()
        for column in self.columns:
            first = 0 if column and not column.face_down and column[0].rank == KING else 1
            runs += [column.face_up[start:] for start in range(first, len(column.face_up))]
        return runs

    def put_back(
        self, runs: list[Pile], fits: Callable[[Pile, Column], bool], *, hides: bool = False
    ) -> bool:
        """Move one of the runs to another column that fits it, if there is one."""
        options = [
            (run, index)
            for run in runs
            for index, column in enumerate(self.columns)
            if run[0] not in column.face_up and fits(run, column)
        ]
        if options:
            run, index = self.choice(options)
            self.lift(run)
            column = self.columns[index]
            column = Column(tuple(column), run) if hides else column.with_run(run)
            self.columns = (*self.columns[:index], column, *self.columns[index + 1 :])
        return bool(options)

    def lift(self, run: Pile) -> None:
        self.foundations = tuple(f[:-1] if f[-1:] == run else f for f in self.foundations)
        self.columns = tuple(
            c.split_at(run[0])[0] if run[0] in c.face_up else c for c in self.columns
        )

    def choice(self, options: Sequence[T]) -> T:
        # Python promises that random() stays the same for a seed; choice() has no such promise.
        return options[int(self.generator.random() * len(options))]


def _takes(run: Pile, column: Column) -> bool:
    return run[0].builds_on(column.face_up[-1]) if column.face_up else run[0].rank == KING
