"""What a player may know about a position."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import permutations
from math import perm
from random import Random
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from ..engine import Card, Column, Move, Position, Rules
from ..engine.errors import quoted
from ..engine.piles import Pile
from ..formats.positions import read_partly_known
from ..game import Game, position_of

if TYPE_CHECKING:
    from ..hosts.jupyter.klondike import Klondike

Player: TypeAlias = Callable[["View"], "Move | str | None"]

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
    """A `Position` with None in the place of each card that the player cannot know.

    Those are the face-down cards in the columns and, during the first of limited passes, the
    stock. With no limit the stock's order counts as known, since looking through it is free.
    `unseen` says which cards they are, in sorted order; where each lies is not kept. A view that
    was read from text may have unknown cards in its stock under any rules, and under the top
    card of its waste.

    `position` is a `Position`, a `Game` or a board.
    """

    stock: tuple[Card | None, ...]
    waste: tuple[Card | None, ...]
    foundations: tuple[Pile, ...]
    columns: tuple[SeenColumn, ...]
    rules: Rules
    pass_number: int
    unseen: Pile
    legal_moves: tuple[Move, ...]

    def __init__(self, position: Position | Game | Klondike) -> None:
        position = position_of(position)
        is_stock_unseen = position.rules.passes and position.pass_number == 1
        self._look_at(position, set(position.stock) if is_stock_unseen else ())

    @staticmethod
    def parse(text: str | bytes, rules: Rules | None = None) -> View:
        """Read `str(view)`, or a position with `??` or `<?>` for each card that is not known.

        `<3>` is three face-down cards, `Stock: ?` is a stock not yet seen, and `Waste: ? ? 7S`
        shows only the top card. A view holds no face-down card of a column, even one that the text
        names. `rules` serves text that states none.
        """
        position, unknown = read_partly_known(text, rules)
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

        Give `rng`, such as `random.Random(1)`, to get the same one every time.
        """
        if rng is not None and not hasattr(rng, "shuffle"):
            raise TypeError(f"rng must be like random.Random(1), not {quoted(rng)}")
        cards = list(self.unseen)
        (rng or Random()).shuffle(cards)
        return self._filled_with(cards)

    def outcomes(self, move: Move | str) -> list[tuple[View, float]]:
        """Each view that can follow a move, with its probability. They add up to 1.

        A move that shows no new card has one outcome. Raises `IllegalMoveError`, or `ValueError`
        for a draw of so many unknown cards that there are over 100,000.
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


def can_draw_unseen(view: View) -> bool:
    """Whether draws, in this pass or the next, can bring up a card that is not known."""
    return None in view.stock or (None in view.waste and view.pass_number != view.rules.passes)
