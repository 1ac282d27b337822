"""The deals of a study: numbers, or positions that stand in their place."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sized
from itertools import chain, islice
from typing import TypeAlias

from ..engine import Position, Rules
from ..engine.deals import DealLike, deal_number
from ..engine.errors import quoted
from ..engine.position import position_of
from ..engine.rules import RulesLike, checked_rules
from ..game import Game

Deal: TypeAlias = int | Position
Deals: TypeAlias = Iterable[DealLike | Position | Game]


def checked_deal(deal: object, rules: RulesLike = None) -> Deal:
    """A deal number, or the position of a Position, a Game or a board, which must have `rules`."""
    if isinstance(getattr(deal, "position", deal), Position):
        return position_of(deal, rules)
    return deal_number(deal)


def checked_deals(deals: Deals, rules: RulesLike = None) -> Iterable[Deal]:
    """A range or a list is checked at once, and a generator's deals as they come."""
    if isinstance(deals, str | bytes) or not isinstance(deals, Iterable):
        raise TypeError(
            f"deals must be deal numbers or positions, like range(1, 101), not {quoted(deals)}"
        )
    if isinstance(deals, range):
        for end in *deals[:1], *deals[-1:]:
            deal_number(end)
        return deals
    checked = (checked_deal(deal, rules) for deal in deals)
    return list(checked) if isinstance(deals, Sized) else checked


def deals_and_rules(deals: Deals, rules: RulesLike) -> tuple[Iterable[Deal], Rules]:
    """The deals, and the rules of them all: those given, or else those of the first deal."""
    checked = checked_deals(deals)
    if rules is None:
        first = list(islice(checked, 1))
        rules = position_of(first[0]).rules if first else None
        if isinstance(checked, Iterator):
            checked = chain(first, checked)
    rules = checked_rules(rules)
    return checked_deals(checked, rules), rules


def count_of(deals: Iterable[object]) -> int | None:
    """How many there are, if that is known without going through them."""
    if isinstance(deals, range):  # len() stops at 2**63
        return (deals[-1] - deals[0]) // deals.step + 1 if deals else 0
    return len(deals) if isinstance(deals, Sized) else None


def deal_in_words(deal: Deal) -> str:
    """For example `deal 7`. A position is known by the last card of each column."""
    if isinstance(deal, int):
        return f"deal {deal}"
    cards = (str(column[-1]) if column else "-" for column in deal.columns)
    return f"the position that shows {' '.join(cards)}"
