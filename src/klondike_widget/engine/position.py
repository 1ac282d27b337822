"""A position, and the rules that lead from one position to the next."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property, total_ordering
from typing import Any

from .cards import DECK, KING, SUITS, Card
from .checks import check_position
from .deals import DealLike, deal_cards, deal_number
from .errors import IllegalMoveError
from .moves import DRAW, FOUNDATION, MOVES, Move
from .piles import Column, Pile
from .position_text import write_position
from .refusals import why_illegal
from .rules import Rules, checked_rules

FULL_FOUNDATIONS = tuple(tuple(card for card in DECK if card.suit == suit) for suit in SUITS)

# Worked out once, so that finding the legal moves is a matter of looking up.
_KINGS = tuple(card for card in DECK if card.rank == KING)
_BUILT_ON = {base: tuple(card for card in DECK if card.builds_on(base)) for base in DECK}
_FOUNDATION_OF = {card: SUITS.index(card.suit) for card in DECK}


@total_ordering
@dataclass(frozen=True, repr=False)
class Position:
    """Where all 52 cards lie, and under which rules. A position never changes.

    `stock` lists the next card first, and every other pile lists its top card last. The four
    `foundations` are in the suit order C D H S. `pass_number` counts only limited passes.
    """

    stock: Pile
    waste: Pile
    foundations: tuple[Pile, ...]
    columns: tuple[Column, ...]
    rules: Rules = field(default_factory=Rules)
    pass_number: int = 1

    def __post_init__(self) -> None:
        vars(self).update(
            stock=tuple(self.stock),
            waste=tuple(self.waste),
            foundations=tuple(map(tuple, self.foundations)),
            columns=tuple(Column(tuple(c.face_down), tuple(c.face_up)) for c in self.columns),
            rules=checked_rules(self.rules),
        )
        check_position(self)
        vars(self).update(vars(self._finished_if_open()))

    @staticmethod
    def deal(number: DealLike, rules: Rules | None = None) -> Position:
        """The opening position of Game #`number`."""
        columns, stock = deal_cards(deal_number(number))
        return Position(stock, (), ((),) * 4, columns, checked_rules(rules))

    @staticmethod
    def parse(text: str, rules: Rules | None = None) -> Position:
        """Read `str(position)`, or another program's deal. `rules` serves text that has none."""
        from ..formats import read_position

        return read_position(text, rules)

    @property
    def is_won(self) -> bool:
        """The game is won when every card is on the foundations."""
        return self.foundations == FULL_FOUNDATIONS

    @cached_property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every move that the rules allow: to foundations, then to columns, then the draw."""
        if self.is_won:
            return ()
        moves = self._moves_to_foundations() + self._moves_to_columns()
        if self._can_draw():
            moves.append(DRAW)
        return tuple(moves)

    def after(self, move: Move | str) -> Position:
        """The position that a move leads to. Raises `IllegalMoveError`, with the reason."""
        if not isinstance(move, Move):
            move = Move.parse(move)
        if move not in self.legal_moves:
            raise IllegalMoveError(why_illegal(self, move))
        if move.card is None:
            return self._drawn()
        run, rest = self._lifted(move.card)
        if isinstance(move.to, int):
            return rest._with_run_on_column(run, move.to - 1)._finished_if_open()
        return rest._with_card_on_foundation(move.card)._finished_if_open()

    # Which moves are legal

    def _moves_to_foundations(self) -> list[Move]:
        """An uncovered card goes up when it is the next of its suit, from Ace to King."""
        uncovered = [column.face_up[-1] for column in self.columns if column.face_up]
        uncovered += self.waste[-1:]
        return [
            MOVES[card][FOUNDATION]
            for card in uncovered
            if card.rank == len(self.foundations[_FOUNDATION_OF[card]]) + 1
        ]

    def _moves_to_columns(self) -> list[Move]:
        """A column takes a card that builds on its last one. An empty column takes a King."""
        movable = self._movable_cards()
        return [
            MOVES[card][number]
            for number, column in enumerate(self.columns, start=1)
            for card in (_BUILT_ON[column.face_up[-1]] if column.face_up else _KINGS)
            if card in movable
        ]

    def _movable_cards(self) -> set[Card]:
        """The waste's top card, any face-up card in a column, and perhaps a foundation's top."""
        cards = set(self.waste[-1:])
        for column in self.columns:
            cards.update(column.face_up)
        if self.rules.take_back:
            for foundation in self.foundations:
                cards.update(foundation[-1:])
        return cards

    def _can_draw(self) -> bool:
        """There are cards to turn, or a waste to turn over and a pass left to do it in."""
        return bool(self.stock or (self.waste and self.pass_number != self.rules.passes))

    # What a move does

    def _drawn(self) -> Position:
        """Turn cards from the stock to the waste or, if there are none, turn the waste over."""
        if self.stock:
            count = self.rules.draw_count
            return self._with(stock=self.stock[count:], waste=self.waste + self.stock[:count])
        next_pass = self.pass_number + 1 if self.rules.passes else 1
        return self._with(stock=self.waste, waste=(), pass_number=next_pass)

    def _lifted(self, card: Card) -> tuple[Pile, Position]:
        """Pick up a card with the cards on it: that run, and what stays on the table."""
        if card in self.waste[-1:]:
            return (card,), self._with(waste=self.waste[:-1])
        for index, column in enumerate(self.columns):
            if card in column.face_up:
                run = column.face_up[column.face_up.index(card) :]
                return run, self._with_column(index, column.without_run(run))
        return (card,), self._with_foundation_height(card, card.rank - 1)

    def _with_run_on_column(self, run: Pile, index: int) -> Position:
        return self._with_column(index, self.columns[index].with_run(run))

    def _with_card_on_foundation(self, card: Card) -> Position:
        return self._with_foundation_height(card, card.rank)

    def _finished_if_open(self) -> Position:
        """Once every card is face up and the stock and waste are empty, the rest go up."""
        if self.stock or self.waste or any(column.face_down for column in self.columns):
            return self
        return self._with(foundations=FULL_FOUNDATIONS, columns=(Column(),) * 7)

    # Copies with one thing changed

    def _with_column(self, index: int, column: Column) -> Position:
        return self._with(columns=(*self.columns[:index], column, *self.columns[index + 1 :]))

    def _with_foundation_height(self, card: Card, height: int) -> Position:
        foundations, index = list(self.foundations), _FOUNDATION_OF[card]
        foundations[index] = FULL_FOUNDATIONS[index][:height]
        return self._with(foundations=tuple(foundations))

    def _with(self, **changes: Any) -> Position:
        # Skips the constructor's checks: a legal move cannot lose a card or break a run.
        copy = object.__new__(Position)
        state = vars(copy)
        state.update(vars(self), **changes)
        state.pop("legal_moves", None)
        return copy

    # As a value

    def __lt__(self, other: Position) -> bool:
        """An order with no meaning, so that a heap can break ties between positions."""
        return self._order() < other._order() if isinstance(other, Position) else NotImplemented

    def _order(self) -> tuple[object, ...]:
        rules = self.rules.draw_count, self.rules.passes or 0, self.rules.take_back
        return self.stock, self.waste, self.columns, self.pass_number, rules

    def __str__(self) -> str:
        return write_position(self)

    def __repr__(self) -> str:
        return f'Position.parse("""\n{self}\n""")'

    def _repr_svg_(self) -> str:
        from ..pictures import position_picture

        return position_picture(self)
