"""Numbered endgames, small enough to search. A number and a level keep their cards for ever.

Each can be won in Draw 3 with one pass and no take-backs. A line that wins under those rules can be
followed with any draw count, and with any build or space rule that allows the usual moves. A micro
puzzle is dealt at random until one fits; the others are played backwards from the won game.

What picks a puzzle is part of its definition, as the shuffle is of Game #N, and so must never
change: the numbers below, the random choices, and their order.
"""

import random
from collections import Counter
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
from ..engine.rules import RulesLike, checked_rules, has_usual_columns
from ..engine.words import listed
from .algorithms import breadth_first, greedy_best_first
from .graphs import graph_within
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
_MICRO_RULES, _STRICTEST = Rules(take_back=False), Rules(3, passes=1, take_back=False)
_TRIES = 10  # from each finish, which takes longer to make than a try does
_NODES = 100_000  # to find a win under other rules


def puzzle(
    number: DealLike,
    level: Literal["micro", "tiny", "easy", "medium", "hard"] = "easy",
    *,
    rules: RulesLike = None,
) -> Position:
    """A numbered endgame that can be won. A number and a level give the same cards for ever.

    The levels are:

    - "micro": 8 cards and at most 40 positions, some of them lost. Its whole `graph` fits a slide.
    - "tiny": 8 cards. Breadth-first search needs at most 15 expansions, so it can be done by hand.
    - "easy": 12 cards. Breadth-first search solves it at once.
    - "medium": 16 cards. Breadth-first search takes seconds.
    - "hard": 28 cards. It needs A*, and takes a second or more to make.

    From "tiny" up, the shortest line in Draw 1 is longer than `Problem.h` says.

    A name in place of the number gives a puzzle that exposes one classic mistake. The first two
    rely on ties going to the deeper node.

    - "early goal": A* tests a node as it is generated, with the face-down cards as `h`.
    - "cheaper path": A* ignores a cheaper path to a position that it has reached.
    - "overestimate": `h` counts the cards that are off the foundations.
    - "repeats": depth-first search has no check for repeats, and never ends.

    Args:
        number: A whole number from 1 up, or one of the names.
        level: One of the levels. A named puzzle ignores it.
        rules: `Rules`, or the number of cards to draw. They never change the cards. The default
            is Draw 1, and for a micro puzzle `Rules(take_back=False)`: with take-backs, which any
            other rules allow unless they say not, it would have far more positions.

    Raises:
        ValueError: Under this build or space rule the cards cannot lie as they do, or no win was
            found.

    Example:
        >>> search.puzzle(7).stock
        (Card.parse('10S'), Card.parse('QS'))
    """
    if level not in ("micro", *_LEVELS):
        levels = "'micro', 'tiny', 'easy', 'medium' or 'hard'"
        raise ValueError(f"level is {levels}, not {quoted(level)}")
    if isinstance(number, str) and number in TRAPS:
        name, usual = f"puzzle {number!r}", laid_out(TRAPS[number])
    else:
        number = _puzzle_number(number)
        name = f"{level} puzzle {number}"
        usual = _micro(number) if level == "micro" else _endgame(number, _LEVELS[level])
    rules = usual.rules if rules is None else checked_rules(rules)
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
def _micro(number: int) -> Position:
    """The first of some random deals whose graph fits a slide, and has a lost region.

    Its counts follow from the rules alone, so no change to a search can pick another deal.
    """
    generator = random.Random(number)
    while True:
        clubs, diamonds, hearts, spades = foundations = [list(pile) for pile in FULL_FOUNDATIONS]
        suits = _choice(generator, [clubs, spades]), _choice(generator, [diamonds, hearts])
        drawn = [_choice(generator, suits).pop() for _ in range(8)]
        cards = tuple(sorted(drawn, key=lambda _: generator.random()))
        columns = Column(cards[:2], cards[2:3]), Column(cards[3:5], cards[5:6]), *[Column()] * 5
        start = Position(cards[6:], (), tuple(map(tuple, foundations)), columns, _MICRO_RULES)
        graph = graph_within(start, 40)
        counts = Counter(map(graph.distance, graph.positions) if graph else ())
        lost, widest = counts.pop(None, 0), max(counts.values(), default=0)
        fits = 4 <= lost <= 20 and counts.total() >= 16 and widest <= 8
        if fits and breadth_first(replace(start, rules=_STRICTEST)).is_solved:
            return start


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
            step = _choice(self.generator, steps)
            steps.remove(step)
            if not step():
                return False
        return sum(map(len, self.foundations)) == len(DECK) - size.cards

    def unplay_waste(self) -> bool:
        """A card returns to the waste, and from there to the stock with the rest of its draw."""
        run = _choice(self.generator, [run for run in self.played_runs() if len(run) == 1])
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
            run, index = _choice(self.generator, options)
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


def _choice(generator: random.Random, options: Sequence[T]) -> T:
    # Python promises that random() stays the same for a seed; choice() has no such promise.
    return options[int(generator.random() * len(options))]


def _takes(run: Pile, column: Column) -> bool:
    return run[0].builds_on(column.face_up[-1]) if column.face_up else run[0].rank == KING
