"""A position, and the rules that lead from one position to the next."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property, total_ordering

from .cards import DECK, SUITS, Card
from .checks import check_piles
from .deals import DealLike, deal_cards, deal_number
from .errors import WHERE_TO_GO, IllegalMoveError, NotationError, quoted, whole_number
from .moves import DRAW, FOUNDATION, MOVES, Destination, Move
from .piles import Column, Pile
from .refusals import why_no_draw, why_not_moved
from .rules import Rules, RulesLike, cards_taken, checked_rules

FULL_FOUNDATIONS = tuple(tuple(card for card in DECK if card.suit == suit) for suit in SUITS)

_FOUNDATION_OF = {card: SUITS.index(card.suit) for card in DECK}


@total_ordering
@dataclass(frozen=True, repr=False)
class Position:
    """Where all 52 cards lie, and under which rules. In a notebook it shows as a picture.

    A position never changes: `after` returns a new one. It can be hashed, sorted and pickled.
    Whatever takes a position also takes a `Game` or a board.

    Attributes:
        stock: A tuple of cards, the next one first.
        waste: A tuple of cards, the playable one last.
        foundations: Four tuples of cards from the Ace up, in the suit order C, D, H, S.
        columns: Seven `Column` values, from left to right.
        rules: The `Rules` in force.
        pass_number: Which pass through the stock this is. It stays 1 if passes have no limit.

    Example:
        >>> start = Position.deal(1, Rules(draw_count=3))
        >>> [str(move) for move in start.legal_moves]
        ['AH>F', 'AS>F', 'draw']
        >>> print(start.after("AS>F").columns[6])
        <JD> <7C> <5S> <3H> <9D> JS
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
    def deal(number: DealLike, rules: RulesLike = None) -> Position:
        """The opening position of a numbered deal. A number's cards never change."""
        columns, stock = deal_cards(deal_number(number))
        return Position(stock, (), ((),) * 4, columns, checked_rules(rules))

    @staticmethod
    def parse(text: str | bytes, rules: RulesLike = None) -> Position:
        """Read `str(position)`, a deal's number, or another program's deal.

        Args:
            text: Any form on the manual's Formats page. A game with our moves in it is taken as
                it stands after them.
            rules: The rules, for text that states none.

        Raises:
            NotationError: If the text cannot be read. The message gives the line and the cause.
        """
        from ..formats import read_position

        return read_position(text, None if rules is None else checked_rules(rules))

    @property
    def is_won(self) -> bool:
        """Whether every card is on the foundations."""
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
        """The position that a move leads to.

        An uncovered card turns up by itself. Once nothing is left in the stock, in the waste or
        face down, the game finishes by itself, provided that every card can go up.

        Raises:
            IllegalMoveError: If the rules do not allow the move. The message says why.
        """
        if not isinstance(move, Move):
            move = Move.parse(move)
        if move not in self.legal_moves:
            raise IllegalMoveError(self._why_illegal(move))
        return self._moved(move.card, move.to)._finished_if_open() if move.card else self._drawn()

    def swapped(self, one: Card | str, other: Card | str) -> Position:
        """The position with two cards in each other's places, wherever they lie.

        Raises:
            NotationError: If the swap breaks a run or a foundation.
        """
        first, second = Card.parse(one), Card.parse(other)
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
        from ..formats.own.position import write_position

        return write_position(self)

    def __repr__(self) -> str:
        return f'Position.parse("""\n{self}\n""")'

    def _repr_svg_(self) -> str:
        from ..pictures import position_picture

        return position_picture(self)


def deal_of(subject: object) -> int | None:
    """The number of the deal, if `position_of(subject)` is its opening position."""
    if isinstance(subject, str) or whole_number(subject) is not None:
        return deal_number(subject)
    return getattr(subject, "deal", None) if getattr(subject, "move_count", None) == 0 else None


def position_of(subject: object, rules: RulesLike = None) -> Position:
    """The present position of a Position, a Game or a board, or the start of a numbered deal.

    `rules` are for a deal number. Anything else has its own, with which they must agree.
    """
    position = getattr(subject, "position", subject)
    if isinstance(position, Position):
        if rules is not None and checked_rules(rules) != position.rules:
            raise ValueError(f"the position is played under {position.rules}, not {rules}")
        return position
    if isinstance(subject, str) or whole_number(subject) is not None:
        return Position.deal(deal_number(subject), rules)
    if hasattr(subject, "unseen"):
        raise TypeError(f"a view has unknown cards, and this needs all 52. {WHERE_TO_GO}")
    raise TypeError(
        f"this needs a Position, a Game, a board or a deal number, not {quoted(subject)}"
    )
