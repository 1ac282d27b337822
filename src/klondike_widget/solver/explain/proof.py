"""A proof of a loss that is short enough to tell: a few cards, each waiting for the others.

It plays an easier game, which allows all that the real one does under any rules. There a card that
has once been uncovered can be built on for ever, and a stock card that has once been within reach
stays so. Only the *bound* cards need a place to move to. The others leave as soon as they are
uncovered. If even that game is lost, the bound cards are the reason, so few of them are kept.

Most moves in that game use up no place, so they can only help, and are all made at once. But a few
bound cards, the *takers*, keep the place that they move to until they can go to their foundation.
No other card can have that place, and it cannot go to its own foundation. So a taker's move is a
choice, and each order of those moves is tried. A card that is built on another at the start has
taken its place already.

The work is counted, never timed, so every machine finds the same proof.
"""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import NamedTuple

from ...bitboards.cards import ALL, due_cards, members, number, size, suit_of
from ...engine import Position
from ...slices import Sliced
from ..kernel.rule_tables import SPACE
from ..kernel.setup import read_position
from ..kernel.stock import within_reach
from ..usual.dead_ends import brought_within_reach

_MOST_STAGES = 1000  # played for one proof; each takes about 0.1 ms
_STAGES_TO_SHORTEN = 1000


class Stage(NamedTuple):
    """What can have happened once some takers have moved. Each field is a set of cards."""

    moved: int  # have left the place where they lie at the start
    places: int  # have been face up in a column; the bits above the cards' are the spaces
    sent: int  # have been on the foundations
    staying: int  # have taken a place, and cannot yet go to their foundation
    ready: int = 0  # are free to move, if they have somewhere to go
    choices: int = 0  # are takers that could move next


class Proof(NamedTuple):
    """The bound cards, and every stage that the game with them can reach. None is a win."""

    bound: int
    stages: list[Stage]


class EasierGame:
    """The easier game from one position."""

    def __init__(self, position: Position) -> None:
        self.setup = setup = read_position(position)
        bases, self.built, self.stock, self.foundations = setup.start
        self._start = Stage(0, bases, self.foundations, self.built)
        self.places = dict(zip(members(ALL), setup.rules.places, strict=True))
        groups: dict[int, int] = {}
        for card, places in self.places.items():
            groups[places] = groups.get(places, 0) | card
        self.group = {card: groups[places] for card, places in self.places.items()}
        """The cards that need the same places, such as the two black fives, or the four Kings."""
        self.in_own_space = setup.bottoms & setup.rules.space_takes
        self._at_hand = within_reach(setup, self.stock, setup.waste_size, setup.passes_left)
        self._at_hand |= self.foundations if setup.rules.take_back else 0
        self._stages_played = 0

    def prove(self) -> Sliced[Proof | None]:
        """The shortest proof found that the position is lost. The fewest takers are tried first."""
        # A group can supply takers if there is no win unless one of its cards moves to a column.
        every = dict.fromkeys(self.group.values())
        groups = [group for group in every if self._play(ALL, group, self._start).sent != ALL]
        for takers in 0, *groups, *map(sum, combinations(groups, 2)), sum(groups):
            if (yield from self._lose(ALL, takers)):
                break
        else:
            return None
        takers = yield from self._fewest(takers, partial(self._lose, ALL))
        lose, limit = partial(self._lose, takers=takers), self._stages_played + _STAGES_TO_SHORTEN
        best = yield from self._fewest(ALL, lose)
        for card in members(best):  # a shorter proof must do without one of these
            if self._stages_played < limit and (yield from lose(ALL ^ card)):
                best = min(best, (yield from self._fewest(ALL ^ card, lose)), key=size)
        takers = yield from self._fewest(takers & best, partial(self._lose, best))
        return Proof(best, (yield from self._lose(best, takers)))

    def _fewest(self, cards: int, lose: Callable[[int], Sliced[list[Stage]]]) -> Sliced[int]:
        """Drop each card that the loss does not depend on, but last those that cover the most."""
        for card in sorted(members(cards), key=lambda card: self.setup.count_under[number(card)]):
            if (yield from lose(cards ^ card)):
                cards ^= card
        return cards

    def _lose(self, bound: int, takers: int) -> Sliced[list[Stage]]:
        """Every stage of the game, found depth first, or [] if one is a win or there are many."""
        stages: dict[Stage, None] = {}
        pending = [self._start]
        for _ in range(_MOST_STAGES):
            stage = self._play(bound, takers, pending.pop())
            if stage not in stages:
                pending += [
                    stage._replace(staying=stage.staying | c) for c in members(stage.choices)
                ]
            stages[stage] = None
            yield
            if stage.sent == ALL or not pending:
                return [] if stage.sent == ALL else [*stages]
        return []

    def _play(self, bound: int, takers: int, stage: Stage) -> Stage:
        """Make every move that is no choice."""
        self._stages_played += 1
        setup, before = self.setup, (-1, 0, 0)
        moved, places, sent, staying, ready, choices = stage
        while before != (moved, places, sent):
            before = moved, places, sent
            staying |= places & self.in_own_space
            moved, places = moved | staying, places | staying
            ready = places & ALL | self._at_hand
            ready |= brought_within_reach(setup, self.stock, moved, setup.passes_left)
            staying &= bound & ~sent
            for card in members(due_cards(sent) & ready):
                if not self.holding_back(card, places, staying):
                    sent, moved = sent | card, moved | card
            movers = ready & ~bound
            for card in members(ready & bound & ~(moved & places)):
                if size(self.places[card] & places) > size(self.group[card] & staying):
                    movers |= card
            choices = movers & takers & bound & ~sent
            moved, places = moved | (movers ^ choices), places | (movers ^ choices)
            for card in members(moved & ~before[0]):
                places |= setup.under[number(card)]
            places |= (0b1111111 >> size(setup.bottoms & ~moved)) * SPACE
        return Stage(moved, places, sent, staying, ready, choices)

    def holding_back(self, card: int, places: int, staying: int) -> int:
        """The staying cards that would lack a place, were a card's suit up as far as that card."""
        places, staying = places & ~(suit_of(card) & 2 * card - 1), staying & ~card
        return sum(
            each
            for each in members(staying)
            if size(self.places[each] & places) < size(self.group[each] & staying)
        )
