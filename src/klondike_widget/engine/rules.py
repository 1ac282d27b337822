"""The rules that differ from table to table.

A build or space rule, whether it has a name or is somebody's function, is asked once about every
card. From then on it is data: the set of cards, or pairs of cards, that it allows.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import permutations
from typing import Any, TypeAlias, cast

from .cards import DECK, KING, Card
from .errors import quoted, whole_number
from .piles import Pile

MAX_DRAW_COUNT = 24  # the whole stock
MAX_PASSES = 1000

BUILDS: dict[str, Callable[[Card, Card], bool]] = {
    "alternating": Card.builds_on,
    "same suit": lambda card, under: card.rank == under.rank - 1 and card.suit == under.suit,
    "any suit": lambda card, under: card.rank == under.rank - 1,
    "other suit": lambda card, under: card.rank == under.rank - 1 and card.suit != under.suit,
}
SPACES: dict[str, Callable[[Card], bool]] = {
    "kings": lambda card: card.rank == KING,
    "any": lambda card: True,
    "none": lambda card: False,
}


@dataclass(frozen=True, repr=False)
class OwnRule:
    """A rule with no name. It allows some `(card, under)` to build, or some `(card,)` in spaces."""

    allowed: frozenset[Pile]

    def __call__(self, *cards: Card) -> bool:
        return cards in self.allowed

    def __repr__(self) -> str:
        return f"<own rule: {len(self.allowed)} allowed>"


@dataclass(frozen=True, repr=False)
class Rules:
    """The rules that a game is played under.

    Wherever rules are asked for, a number stands for the cards to draw: `solve(7, 3)` is
    `solve(7, Rules(draw_count=3))`.

    A function given as `build` or `spaces` is asked once about every card, or pair of cards, and
    must answer True or False. Only its answers are kept, so the rules can be compared, saved and
    pickled without it. A function that agrees with a named rule becomes that name.

    Attributes:
        draw_count: How many cards a click on the stock turns, from 1 to 24.
        passes: How often a player may go through the stock, up to 1,000, or None for no limit.
        take_back: Whether a foundation's top card may return to a column.
        build: What goes on a column's last card, one rank down: `"alternating"`, `"same suit"`,
            `"any suit"` or `"other suit"`. Or a function `(card, under)`.
        spaces: What goes to an empty column: `"kings"`, `"any"` or `"none"`. Or a function
            `(card)`.

    Example:
        >>> royal = Rules(draw_count=2, spaces=lambda card: card.rank > 10)
        >>> royal.allows(Card.parse("QH"), None)
        True
        >>> Rules(build=Card.builds_on) == Rules()
        True
    """

    draw_count: int = 1
    passes: int | None = None
    take_back: bool = True
    build: str | Callable[[Card, Card], object] = "alternating"
    spaces: str | Callable[[Card], object] = "kings"

    def __post_init__(self) -> None:
        draw_count, passes = whole_number(self.draw_count), whole_number(self.passes)
        if not (draw_count and 1 <= draw_count <= MAX_DRAW_COUNT):
            raise ValueError(
                f"draw_count must be a whole number from 1 to {MAX_DRAW_COUNT}, "
                f"not {quoted(self.draw_count)}"
            )
        if self.passes is not None and not (passes and 1 <= passes <= MAX_PASSES):
            raise ValueError(
                f"passes must be a whole number from 1 to {MAX_PASSES}, or None for no limit, "
                f"not {quoted(self.passes)}"
            )
        if not isinstance(self.take_back, bool):
            raise ValueError(f"take_back must be True or False, not {quoted(self.take_back)}")
        vars(self).update(
            draw_count=draw_count,  # plain ints, not NumPy's
            passes=passes,
            build=_as_data("build", self.build, BUILDS, cards_asked=2),
            spaces=_as_data("spaces", self.spaces, SPACES, cards_asked=1),
        )

    def allows(self, card: Card, under: Card | None) -> bool:
        """Whether `card` may go on the card `under` or, if that is None, to an empty column."""
        return card in self._cards_taken[under]

    @cached_property
    def _cards_taken(self) -> Mapping[Card | None, Pile]:
        return _cards_taken(self.build, self.spaces)

    def __reduce__(self) -> tuple[type[Rules], tuple[object, ...]]:
        return Rules, (self.draw_count, self.passes, self.take_back, self.build, self.spaces)

    def __repr__(self) -> str:
        fields = [f"{name}={getattr(self, name)}" for name in ("draw_count", "passes", "take_back")]
        if self.build != Rules.build:
            fields.append(f"build={self.build!r}")
        if self.spaces != Rules.spaces:
            fields.append(f"spaces={self.spaces!r}")
        return f"Rules({', '.join(fields)})"


def cards_taken(rules: Rules) -> Mapping[Card | None, Pile]:
    """For a column's last card, or None for an empty column: the cards that may go there."""
    return rules._cards_taken


def has_usual_columns(rules: Rules) -> bool:
    """Whether columns build in alternating colours, and only Kings go to empty ones."""
    return rules.build == Rules.build and rules.spaces == Rules.spaces


RulesLike: TypeAlias = Rules | int | None
"""Wherever rules are asked for: `Rules`, the number of cards to draw, or None for the usual."""


def checked_rules(rules: RulesLike) -> Rules:
    """The rules that a caller gave, or the usual ones if none."""
    if rules is None:
        return _USUAL
    if isinstance(rules, Rules):
        return rules
    if whole_number(rules) is None:
        raise TypeError(
            f"rules must be like Rules(draw_count=3), or the number of cards to draw, "
            f"not {quoted(rules)}"
        )
    return Rules(rules)


_Rule: TypeAlias = Callable[..., object]


@lru_cache(maxsize=256)
def _cards_taken(build: str | _Rule, spaces: str | _Rule) -> Mapping[Card | None, Pile]:
    builds = BUILDS[build] if isinstance(build, str) else build
    fills_space = SPACES[spaces] if isinstance(spaces, str) else spaces
    taken: dict[Card | None, Pile] = {None: tuple(filter(fills_space, DECK))}
    for under in DECK:
        taken[under] = tuple(card for card in DECK if builds(card, under))
    return taken


def _as_data(field: str, rule: object, named: Mapping[str, _Rule], cards_asked: int) -> object:
    if isinstance(rule, str) and rule in named:
        return str(rule)
    if not callable(rule):
        names = ", ".join(map(repr, named))
        raise ValueError(f"{field} must be {names} or a function, not {quoted(rule)}")
    is_table = isinstance(rule, OwnRule) and {*map(len, rule.allowed)} <= {cards_asked}
    own = rule if is_table else _tabulated(rule, field, cards_asked)
    return next((n for n in named if _named_table(named[n], cards_asked) == own), own)


@lru_cache
def _named_table(rule: _Rule, cards_asked: int) -> OwnRule:
    return _tabulated(rule, "named", cards_asked)


def _tabulated(rule: _Rule, field: str, cards_asked: int) -> OwnRule:
    def ask(cards: Pile) -> bool:
        try:
            answer = rule(*cards)
        except Exception as error:
            raise ValueError(f"{about(cards)} raised {type(error).__name__}: {error}") from error
        if getattr(answer, "shape", None) == ():  # one of NumPy's
            answer = cast(Any, answer).item()
        if isinstance(answer, int) and answer in (True, False):
            return bool(answer)
        raise ValueError(f"{about(cards)} returned {quoted(answer)}, not True or False")

    def about(cards: Pile) -> str:
        return f"the {field} rule, asked about {' on '.join(card.label for card in cards)},"

    return OwnRule(frozenset(filter(ask, permutations(DECK, cards_asked))))


_USUAL = Rules()
