"""What a player may know about a position."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import permutations
from math import perm
from random import Random
from typing import Any, Protocol, TypeAlias

from ..engine import Card, Column, Move, Position, Rules
from ..engine.errors import quoted
from ..engine.piles import Pile
from ..engine.position import position_of
from ..engine.rules import RulesLike, checked_rules
from ..engine.words import counted, listed
from ..formats.positions import read_partly_known

Player: TypeAlias = Callable[["View"], "Move | str | None"]
"""A function from a `View` to a move, as a `Move` or as text, or to None to resign."""

_MOST_OUTCOMES = 100_000  # a Draw 3 from a stock not yet seen has up to 85,140


class Shuffler(Protocol):
    """A source of chance: `random.Random(1)`, the `random` module, or a NumPy generator."""

    def shuffle(self, cards: list[Any], /) -> None: ...


@dataclass(frozen=True, slots=True)
class SeenColumn:
    """A `Column` as a player sees it, with None for each face-down card."""

    face_down: tuple[None, ...]
    face_up: Pile

    def __len__(self) -> int:
        return len(self.face_down) + len(self.face_up)

    def __getitem__(self, index: int) -> Card | None:
        return (self.face_down + self.face_up)[index]


@dataclass(frozen=True, init=False, repr=False)
class View:
    """What a player may know: a `Position` with None in the place of each unknown card.

    The face-down cards in the columns are unknown. **The stock's order counts as known**, because
    with unlimited passes a player can look through it for free. It is unknown only during the
    first of limited passes, or where the text given to `View.parse` leaves it out.

    A view never changes, and can be a key in a dict. It holds no deal number.

    Args:
        position: A `Position`, a `Game`, a board or a deal number.
        rules: The rules for a deal number: a `Rules`, or a draw count.

    Attributes:
        stock: The stock's cards, the next to be drawn first.
        waste: The waste's cards, the top one last.
        foundations: Four piles, in the order clubs, diamonds, hearts, spades.
        columns: Seven, each with its `face_up` cards, and a None for each `face_down` card.
        rules: The rules of the game.
        pass_number: Which pass this is, if passes are limited. Otherwise 1.
        unseen: The cards whose places are unknown, sorted.
        legal_moves: Every move that the rules allow.

    Example:
        >>> view = players.View(Game(7))
        >>> view.columns[2].face_down, len(view.unseen)
        ((None, None), 21)
    """

    stock: tuple[Card | None, ...]
    waste: tuple[Card | None, ...]
    foundations: tuple[Pile, ...]
    columns: tuple[SeenColumn, ...]
    rules: Rules
    pass_number: int
    unseen: Pile
    legal_moves: tuple[Move, ...]

    def __init__(self, position: object, rules: RulesLike = None) -> None:
        position = position_of(position, rules)
        is_stock_unseen = position.rules.passes and position.pass_number == 1
        self._look_at(position, set(position.stock) if is_stock_unseen else ())

    @staticmethod
    def parse(text: str | bytes, rules: RulesLike = None) -> View:
        """Read a table as somebody typed it, or `str(view)`.

        The text is that of a position, with `?` for each card that is not known. `<3>` is three
        face-down cards, `Stock: ?` is a stock not yet seen, and `Waste: ? ? 7S` shows only the top
        card. A column's face-down cards stay unknown, even if the text names them.

        Args:
            text: The table.
            rules: The rules, if the text states none.

        Raises:
            NotationError: If the text is not a possible table. The message says why.

        Example:
            >>> view = players.View(7)
            >>> players.View.parse(str(view)) == view
            True
        """
        position, unknown = read_partly_known(text, None if rules is None else checked_rules(rules))
        view = View(position)
        if unknown:
            view._look_at(position, unknown.intersection(position.stock + position.waste))
        return view

    def _look_at(self, position: Position, hidden: Collection[Card]) -> None:
        """`hidden` are the unknown cards of the stock and the waste."""

        def seen(pile: Pile) -> tuple[Card | None, ...]:
            return tuple(None if card in hidden else card for card in pile) if hidden else pile

        unseen = [card for column in position.columns for card in column.face_down] + [*hidden]
        vars(self).update(
            stock=seen(position.stock),
            waste=seen(position.waste),
            foundations=position.foundations,
            columns=tuple(
                SeenColumn((None,) * len(column.face_down), column.face_up)
                for column in position.columns
            ),
            rules=position.rules,
            pass_number=position.pass_number,
            unseen=tuple(sorted(unseen, key=lambda card: (card.rank, card.suit))),
            legal_moves=position.legal_moves,
        )

    @property
    def is_won(self) -> bool:
        """Whether every card is on the foundations."""
        return not (self.stock or self.waste or any(self.columns))

    def sample(self, rng: Shuffler | None = None) -> Position:
        """One of the positions that look like this, each as likely as any other.

        To look ahead without peeking, play on a sample.

        Args:
            rng: A source of chance. Give one, such as `random.Random(1)`, to get the same
                position every time.

        Example:
            >>> view = players.View(7)
            >>> players.View(view.sample()) == view
            True
        """
        if rng is not None and not hasattr(rng, "shuffle"):
            raise TypeError(f"rng must be like random.Random(1), not {quoted(rng)}")
        cards = list(self.unseen)
        (rng or Random()).shuffle(cards)
        return self._filled_with(cards)

    def after(
        self, move: Move | str | tuple[Any, ...], *cards: Card | str | Iterable[Card | str]
    ) -> View:
        """The view after a move, given the cards that came to light.

        This is how to follow a game that is played on another table.

        Args:
            move: A legal move, such as `"QS>2"` or `"draw"`, or a `Hint`.
            cards: Each card that the move showed for the first time. A draw's cards come in the
                order of drawing, so the new top of the waste is last: `"4C 7H 9H"`.

        Raises:
            IllegalMoveError: If the move is not legal.
            ValueError: If a card is missing, surplus, or already somewhere else on the table.

        Example:
            >>> view = players.View(7).after("QD>7", "7S")
            >>> print(view.columns[2].face_up[0])
            7S
        """
        played: Any = getattr(move, "move", move)
        hidden, given = self._shown_by(played), _cards_in(cards)
        if len(given) != len(hidden):
            raise ValueError(_wrong_count(played, len(hidden), len(given)))
        for card in given:
            if card not in self.unseen or given.count(card) > 1:
                fault = "is given twice" if card in self.unseen else "is already in sight"
                choices = listed(self.unseen, at_most=len(self.unseen), joined_by="or")
                raise ValueError(f"{card} {fault}: a new card must be one of {choices}")
        return self._after(played, dict(zip(hidden, given, strict=True)))

    def outcomes(self, move: Move | str) -> list[tuple[View, float]]:
        """Each view that can follow a move, with its probability. They add up to 1.

        A move that shows no new card has one outcome.

        Raises:
            IllegalMoveError: If the move is not legal.
            ValueError: If a draw shows so many unknown cards that there are over 100,000 outcomes.

        Example:
            >>> len(players.View(7).outcomes("QD>7"))
            21
        """
        shown = self._shown_by(move)
        count = perm(len(self.unseen), len(shown))
        if count > _MOST_OUTCOMES:
            raise ValueError(
                f"this draw shows {len(shown)} unknown cards, so it has {count:,} outcomes: "
                "play it on a sample() instead"
            )
        choices = permutations(self.unseen, len(shown))
        return [(self._after(move, dict(zip(shown, c, strict=True))), 1 / count) for c in choices]

    def _shown_by(self, move: Move | str) -> list[Card]:
        """The unseen cards that a move would show, if they lay in sorted order."""
        before = self._filled_with(self.unseen)
        after = before.after(move)
        still_unseen = {*after.stock, *after.waste[: min(len(before.waste), len(after.waste) - 1)]}
        still_unseen.update(*(column.face_down for column in after.columns))
        return [card for card in self.unseen if card not in still_unseen]

    def _after(self, move: Move | str, shown: dict[Card, Card]) -> View:
        """The view after a move, if each value of `shown` lay in the place of its key."""
        rest = [card for card in self.unseen if card not in shown.values()]
        others = iter(rest)
        after = self._filled_with(shown.get(c) or next(others) for c in self.unseen).after(move)
        view = object.__new__(View)
        view._look_at(after, set(rest).intersection(after.stock + after.waste))
        return view

    def _filled_with(self, cards: Iterable[Card]) -> Position:
        supply = iter(cards)
        columns = tuple(
            Column(tuple(next(supply) for _ in column.face_down), column.face_up)
            for column in self.columns
        )
        stock = tuple(card or next(supply) for card in self.stock)
        waste = tuple(card or next(supply) for card in self.waste)
        return Position(stock, waste, self.foundations, columns, self.rules, self.pass_number)

    def __str__(self) -> str:
        """The text of a position, with `?` for each unseen card."""
        text = str(self._filled_with(self.unseen))
        for card in self.unseen:
            text = text.replace(str(card), "?")
        return text

    def __repr__(self) -> str:
        return f'View.parse("""\n{self}\n""")'

    def _repr_svg_(self) -> str | None:
        if None in self.waste[-self.rules.draw_count :]:
            return None  # the picture would show a guess in the waste's fan
        return self._filled_with(self.unseen)._repr_svg_()


def _cards_in(cards: object) -> list[Card]:
    """Cards, their names, or lists of either."""
    if isinstance(cards, str):
        return [Card.parse(name) for name in cards.replace(",", " ").split()]
    if isinstance(cards, Iterable):
        return [card for each in cards for card in _cards_in(each)]
    return [Card.parse(cards)]  # type: ignore[arg-type]


def _wrong_count(move: Move | str, needed: int, given: int) -> str:
    call = ", ".join([f'"{move}"', *["card"] * needed])
    order = ", with the new top of the waste last" if needed > 1 else ""
    return f"{move} shows {counted(needed, 'new card')}, not {given}: write after({call}){order}"


def checked_view(subject: object) -> View:
    """A view as it is, or else the view of whatever `View` takes."""
    return subject if isinstance(subject, View) else View(subject)


def can_draw_unseen(view: View) -> bool:
    """Whether draws, in this pass or the next, can bring up a card that is not known."""
    return None in view.stock or (None in view.waste and view.pass_number != view.rules.passes)
