"""What a player knows, as sets of cards that are quick to search.

A *step* is a move that changes something. Draws are not steps, nor is moving a whole column to an
empty one, nor, under the usual rules, moving a run between twins. `next_move` puts back those
that a step needs.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from ..bitboards.cards import (
    ACES,
    ALL,
    BIT,
    CARD,
    KINGS,
    card_set,
    due_cards,
    members,
    placeable,
    safe_cards,
    top_cards,
    uncovered,
)
from ..bitboards.moves import TO_FOUNDATION, Bitboard, after
from ..engine import DRAW, Move, Position, Rules
from ..engine.moves import COLUMNS, FOUNDATION
from ..engine.rules import cards_taken, has_usual_columns
from .view import View

_SPACE = 0


class Step(NamedTuple):
    """A card goes to its foundation or, with any cards on it, to a column."""

    card: int
    to_foundation: bool
    draws: int = 0
    turns_waste_over: bool = False
    onto: int | None = None  # a column's last card, or `_SPACE`; None if any place will do

    @property
    def as_bits(self) -> int:
        """The step in the terms of `bitboards`."""
        return self.card | TO_FOUNDATION if self.to_foundation else self.card


class StockOrder(NamedTuple):
    """The waste and then the stock, if that is known, in the order of drawing."""

    cards: tuple[int, ...]
    waste_size: int
    passes_left: int  # after this one; negative when there is no limit

    def within_reach(self, rules: Rules, wanted: int) -> list[tuple[int, int, bool]]:
        """Each wanted card within reach, the draws that it takes, and if they start a new pass."""
        cards, waste_size, passes_left = self
        places = _places_in_reach(len(cards), waste_size, rules.draw_count, passes_left != 0)
        return [(cards[i], draws, turns) for i, draws, turns in places if cards[i] & wanted]

    def after(self, step: Step) -> StockOrder:
        """What is left once one of its cards is played."""
        place = self.cards.index(step.card)
        passes_left = self.passes_left - (step.turns_waste_over and self.passes_left > 0)
        return StockOrder(self.cards[:place] + self.cards[place + 1 :], place, passes_left)


class KnownCards(NamedTuple):
    """What a player knows under the usual rules, as sets of cards."""

    board: Bitboard
    stock_order: StockOrder

    @property
    def shown(self) -> int:
        """The cards that are face up in the columns."""
        return self.board[0] | self.board[1]

    @property
    def foundations(self) -> int:
        """The cards on the foundations."""
        return self.board[3]

    def steps(self, rules: Rules) -> Iterator[Step]:
        """Every step, except taking back a safe card, which is never of use."""
        (bases, built, _, foundations), stock_order = self
        due, fits = due_cards(foundations), placeable(bases, built)
        for card in members((bases | built) & uncovered(bases, built) & due):
            yield Step(card, True)
        for card in members(bases & fits):
            yield Step(card, False)
        for card, draws, turns_waste_over in stock_order.within_reach(rules, due | fits):
            if card & due:
                yield Step(card, True, draws, turns_waste_over)
            if card & fits:
                yield Step(card, False, draws, turns_waste_over)
        if rules.take_back:
            tops = top_cards(foundations)
            for card in members(tops & fits & ~safe_cards(foundations)):
                yield Step(card, False)

    def steps_forward(self, rules: Rules) -> list[Step]:
        """The steps that are never undone: all but take-backs."""
        return [step for step in self.steps(rules) if not step.card & self.board[3]]

    def after(self, step: Step) -> KnownCards:
        """What is known after a step, apart from any card that it turns up."""
        board, stock_order = self
        return KnownCards(
            after(board, step.as_bits, under=0),
            stock_order.after(step) if step.card & board[2] else stock_order,
        )


class KnownRuns(NamedTuple):
    """The same under any build and space rule, where it matters which card lies on which."""

    shown: int
    runs: frozenset[tuple[int, ...]]
    foundations: int
    stock_order: StockOrder
    buried: int  # the first cards of the runs that lie on face-down ones

    def steps(self, rules: Rules) -> Iterator[Step]:
        """Every step, except taking back a card that nothing can need."""
        shown, _, foundations, stock_order, buried = self
        runs, taken, due = sorted(self.runs), _taken(rules), due_cards(foundations)
        in_reach = {
            card: (draws, turns) for card, draws, turns in stock_order.within_reach(rules, ALL)
        }
        playable = sum(in_reach) | sum(run[-1] for run in runs)
        for card in members(playable & due):
            yield Step(card, True, *in_reach.get(card, (0, False)))
        movable = shown | playable
        if rules.take_back:
            movable |= top_cards(foundations) & _needed(foundations, rules)
        places = [(run[-1], sum(run)) for run in runs]
        if len(runs) < len(COLUMNS):
            places.append((_SPACE, sum(run[0] for run in runs) & ~buried))
        for onto, staying in places:
            for card in members(taken[onto] & movable & ~staying):
                draws, turns_waste_over = in_reach.get(card, (0, False))
                yield Step(card, False, draws, turns_waste_over, onto)

    def steps_forward(self, rules: Rules) -> list[Step]:
        """The steps that neither take a card back nor split a run."""
        idle = self.foundations | self.shown & ~sum(run[0] for run in self.runs)
        return [step for step in self.steps(rules) if step.to_foundation or not step.card & idle]

    def after(self, step: Step) -> KnownRuns:
        """What is known after a step that turns up no card."""
        shown, runs, foundations, stock_order, buried = self
        card = step.card
        moving: tuple[int, ...] = (card,)
        if card & shown:
            source = next(run for run in runs if card in run)
            cut = source.index(card)
            runs, moving = (runs | {source[:cut]}) - {source, ()}, source[cut:]
        elif not card & foundations:
            stock_order = stock_order.after(step)
        if step.to_foundation:
            return KnownRuns(shown & ~card, runs, foundations | card, stock_order, buried)
        target = next((run for run in runs if run[-1] == step.onto), ())
        runs = runs - {target} | {target + moving}
        return KnownRuns(shown | card, runs, foundations & ~card, stock_order, buried)


Known: TypeAlias = KnownCards | KnownRuns


def known_in(view: View) -> Known:
    """What a view shows. A stock that is partly unknown counts as unknown."""
    runs = [tuple(BIT[card] for card in c.face_up) for c in view.columns if c.face_up]
    shown, foundations = sum(map(sum, runs)), sum(map(card_set, view.foundations))
    waste, stock, passes = view.waste, view.stock, passes_left(view)
    if None in stock:
        stock, passes = (), 0
    if None in waste:  # only the cards on top of the last unknown one count
        waste, passes = waste[len(waste) - waste[::-1].index(None) :], 0
    order = tuple(BIT[card] for card in waste + stock if card)
    stock_order, buried = StockOrder(order, len(waste), passes), sum(face_down_under(view))
    if has_usual_columns(view.rules):
        # A King at the bottom of a column counts as built, so that it has no step to another.
        bases = sum(run[0] for run in runs) & (buried | ~KINGS)
        return KnownCards((bases, shown ^ bases, sum(order), foundations), stock_order)
    return KnownRuns(shown, frozenset(runs), foundations, stock_order, buried)


def passes_left(view: View) -> int:
    """How many passes may follow this one, or -1 if there is no limit."""
    return view.rules.passes - view.pass_number if view.rules.passes else -1


def face_down_under(view: View) -> dict[int, int]:
    """How many face-down cards lie under each base that has any."""
    return {BIT[c.face_up[0]]: len(c.face_down) for c in view.columns if c.face_down}


def is_safe(card: int, foundations: int, rules: Rules) -> bool:
    """Whether the next card of a foundation can go there with nothing left to need it."""
    if has_usual_columns(rules):
        return bool(card & safe_cards(foundations))
    return not card & _needed(foundations | card, rules)


def safe_move(position: Position) -> Move | None:
    """A move to a foundation that can never cost the game, since nothing can need the card."""
    rules, home = position.rules, sum(map(card_set, position.foundations))
    # Unless cards are drawn one by one, playing from the waste can put others out of reach.
    kept = position.waste[-1:] if rules.draw_count > 1 else ()
    for move in position.legal_moves:
        rises = move.to == FOUNDATION and move.card not in kept
        if rises and move.card and is_safe(BIT[move.card], home, rules):
            return move
    return None


def next_move(view: View, step: Step) -> Move:
    """The step itself if it is legal, or else the draw or the move to a twin that it needs."""
    if step.draws:
        return DRAW
    card = CARD[step.card]
    if step.onto is not None:
        lasts = [card_set(column.face_up[-1:]) for column in view.columns]
        return Move(card, COLUMNS[lasts.index(step.onto)])
    if step.to_foundation:
        run = next((c.face_up for c in view.columns if card in c.face_up[:-1]), None)
        if run is None:
            return Move(card, FOUNDATION)
        card = run[run.index(card) + 1]
    return next(m for m in view.legal_moves if m.card is card and m.to != FOUNDATION)


@cache
def _places_in_reach(
    size: int, waste_size: int, draw_count: int, may_turn_over: bool
) -> tuple[tuple[int, int, bool], ...]:
    this_pass = [*range(waste_size, size, draw_count), size]
    next_pass = range(0, size, draw_count) if may_turn_over else ()
    waste_sizes = [*this_pass, *next_pass]
    return tuple(
        (n - 1, waste_sizes.index(n), n not in this_pass) for n in dict.fromkeys(waste_sizes) if n
    )


@lru_cache(maxsize=16)
def _taken(rules: Rules) -> dict[int, int]:
    taken = cards_taken(rules).items()
    return {BIT[under] if under else _SPACE: card_set(cards) for under, cards in taken}


@lru_cache(maxsize=4096)
def _needed(foundations: int, rules: Rules) -> int:
    """The cards that may yet have to be in a column, under any build rule.

    Those are the cards off the foundations, but for Aces, which can always go there; whatever they
    can be built on; and the cards that would have to be taken back to get at these.
    """
    needed, before = ALL & ~foundations & ~ACES, 0
    while needed != before:
        before, movable = needed, needed if rules.take_back else needed & ~foundations
        needed |= sum(under for under, cards in _taken(rules).items() if cards & movable)
        if rules.take_back:
            needed |= needed << 4 & ALL
    return needed
