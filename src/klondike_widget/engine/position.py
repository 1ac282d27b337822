"""A position, and the rules that lead from one position to the next."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property, total_ordering

from .cards import DECK, SUITS, Card
from .checks import check_piles
from .deals import DealLike, deal_cards, deal_number
from .errors import IllegalMoveError, NotationError, quoted, whole_number
from .moves import DRAW, FOUNDATION, MOVES, Destination, Move
from .piles import Column, Pile
from .refusals import why_no_draw, why_not_moved
from .rules import Rules, cards_taken, checked_rules

FULL_FOUNDATIONS = tuple(tuple(card for card in DECK if card.suit == suit) for suit in SUITS)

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
        check_piles(self.stock, self.waste, self.foundations, self.columns, self.rules, {})
        if whole_number(self.pass_number) not in range(1, (self.rules.passes or 1) + 1):
            raise NotationError(f"these rules have no pass {quoted(self.pass_number)}")
        vars(self).update(vars(self._finished_if_open()))

    @staticmethod
    def deal(number: DealLike, rules: Rules | None = None) -> Position:
        """The opening position of Game #`number`."""
        columns, stock = deal_cards(deal_number(number))
        return Position(stock, (), ((),) * 4, columns, checked_rules(rules))

    @staticmethod
    def parse(text: str | bytes, rules: Rules | None = None) -> Position:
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
        moves = self._card_moves()
        if self._can_draw():
            moves.append(DRAW)
        return tuple(moves)

    def after(self, move: Move | str) -> Position:
        """The position that a move leads to. Raises `IllegalMoveError`, with the reason."""
        if not isinstance(move, Move):
            move = Move.parse(move)
        if move not in self.legal_moves:
            raise IllegalMoveError(self._why_illegal(move))
        return self._moved(move.card, move.to)._finished_if_open() if move.card else self._drawn()

    def swapped(self, one: Card | str, other: Card | str) -> Position:
        """The position with two cards in each other's places, wherever they lie.

        Raises `NotationError`, with the cause, if that breaks a run or a foundation.
        """
        first, second = (c if isinstance(c, Card) else Card.parse(c) for c in (one, other))
        partner = {first: second, second: first}

        def changed(pile: Pile) -> Pile:
            return tuple(partner.get(card, card) for card in pile)

        columns = tuple(Column(changed(c.face_down), changed(c.face_up)) for c in self.columns)
        piles = changed(self.stock), changed(self.waste), tuple(map(changed, self.foundations))
        return Position(*piles, columns, self.rules, self.pass_number)

    # Which moves are legal

    def _card_moves(self) -> list[Move]:
        runs = [column.face_up for column in self.columns]
        waste_top = self.waste[-1:]
        moves = []

        # An uncovered card goes to its foundation when it is the next of its suit.
        for pile in (*runs, waste_top):
            if pile and pile[-1].rank == len(self.foundations[_FOUNDATION_OF[pile[-1]]]) + 1:
                moves.append(MOVES[pile[-1]][FOUNDATION])

        # Any face-up card in a column may move, the waste's top card, and perhaps a foundation's.
        movable = set(sum(runs, waste_top))
        if self.rules.take_back:
            for foundation in self.foundations:
                if foundation:
                    movable.add(foundation[-1])

        # A column takes a card that builds on its last one, or that may fill a space.
        taken = cards_taken(self.rules)
        for number, run in enumerate(runs, start=1):
            for card in taken[run[-1] if run else None]:
                if card in movable and card not in run:
                    moves.append(MOVES[card][number])
        return moves

    def _can_draw(self) -> bool:
        """There are cards to turn, or a waste to turn over and a pass left to do it in."""
        return bool(self.stock or (self.waste and self.pass_number != self.rules.passes))

    def _why_illegal(self, move: Move) -> str:
        if self.is_won:
            return "the game is already won"
        if move.card is None:
            return why_no_draw(self.waste, self.rules)
        piles = self.waste, self.foundations, self.columns
        return why_not_moved(move.card, move.to, *piles, self.rules)

    # What a move does

    def _drawn(self) -> Position:
        """Turn cards from the stock to the waste or, if there are none, turn the waste over."""
        if self.stock:
            count = self.rules.draw_count
            stock, waste = self.stock[count:], self.waste + self.stock[:count]
            return self._with(stock, waste, self.foundations, self.columns, self.pass_number)
        next_pass = self.pass_number + 1 if self.rules.passes else 1
        return self._with(self.waste, (), self.foundations, self.columns, next_pass)

    def _moved(self, card: Card, to: Destination | None) -> Position:
        """Pick up a card together with the cards on it, and put them down."""
        waste, foundations, columns = self.waste, list(self.foundations), list(self.columns)
        suit = _FOUNDATION_OF[card]
        run: Pile = (card,)

        if waste and card is waste[-1]:
            waste = waste[:-1]
        elif card.rank == len(foundations[suit]):
            foundations[suit] = foundations[suit][:-1]
        else:
            for index, column in enumerate(columns):
                if card in column.face_up:
                    columns[index], run = column.split_at(card)
                    break

        if isinstance(to, int):
            columns[to - 1] = columns[to - 1].with_run(run)
        else:
            foundations[suit] += run
        return self._with(self.stock, waste, tuple(foundations), tuple(columns), self.pass_number)

    def _finished_if_open(self) -> Position:
        """Once every card is face up and the stock and waste are empty, the rest go up.

        Columns that are built down always can. Under other rules, cards may block one another.
        """
        if self.stock or self.waste or any(column.face_down for column in self.columns):
            return self
        runs = [list(column.face_up) for column in self.columns]
        heights = [len(foundation) for foundation in self.foundations]
        while ready := [r for r in runs if r and r[-1].rank == heights[_FOUNDATION_OF[r[-1]]] + 1]:
            for run in ready:
                heights[_FOUNDATION_OF[run.pop()]] += 1
        if any(runs):
            return self
        return self._with((), (), FULL_FOUNDATIONS, (Column(),) * 7, self.pass_number)

    def _with(
        self,
        stock: Pile,
        waste: Pile,
        foundations: tuple[Pile, ...],
        columns: tuple[Column, ...],
        pass_number: int,
    ) -> Position:
        """Skips the constructor's checks: a legal move cannot lose a card or break a run."""
        position = object.__new__(Position)
        fields = position.__dict__
        fields["stock"], fields["waste"] = stock, waste
        fields["foundations"], fields["columns"] = foundations, columns
        fields["rules"], fields["pass_number"] = self.rules, pass_number
        return position

    # As a value

    def __lt__(self, other: Position) -> bool:
        """An order with no meaning, so that a heap can break ties between positions."""
        return self._order() < other._order() if isinstance(other, Position) else NotImplemented

    def _order(self) -> tuple[object, ...]:
        rules = self.rules.draw_count, self.rules.passes or 0, self.rules.take_back
        taken = (*cards_taken(self.rules).values(),)
        return self.stock, self.waste, self.columns, self.pass_number, rules, taken

    def __str__(self) -> str:
        from ..formats.position_text import write_position

        return write_position(self)

    def __repr__(self) -> str:
        return f'Position.parse("""\n{self}\n""")'

    def _repr_svg_(self) -> str:
        from ..pictures import position_picture

        return position_picture(self)
