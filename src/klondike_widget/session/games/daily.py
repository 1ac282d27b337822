"""The deal of the day: the first of a day's numbers that one fixed, simple search wins.

The search is part of the definition, as the shuffle is of Game #N, and so must never change. That
is why it is not the solver, which may grow stronger and would then choose other deals. It plays by
the engine's rules alone, in an order of its own, and reads no clock.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from heapq import heappop, heappush
from itertools import count

from ...engine import DRAW, Position, Rules
from ...engine.errors import quoted
from ...engine.rules import RulesLike, checked_rules
from ...formats.own.rules import rules_in_words
from ...slices import Sliced, cached, finish

_NUMBERS_A_DAY = 4000  # Draw 3 with one pass needs about 300
_POSITIONS_A_DEAL = 200
_answers: dict[tuple[int, Rules], bool] = {}  # so that a search that was stopped can go on


def daily_deal(day: date, rules: RulesLike = None) -> int:
    """The number of a day's deal, which can always be won under these rules.

    It is the same on every machine and in every release. It spells the date, as in 20270105,
    followed by 1, 2, 3 and so on where that deal will not do.

    Args:
        day: The day, as a `datetime.date`.
        rules: `Rules`, or the number of cards to draw. Each set of rules has its own deal.

    Raises:
        ValueError: If the rules are so hard that none of the day's 4,000 numbers will do.

    Example:
        >>> import datetime
        >>> daily_deal(datetime.date(2027, 1, 3), 3)
        202701035
    """
    if not isinstance(day, date):
        raise TypeError(f"day must be a datetime.date, not {quoted(day)}")
    return finish(daily_deal_in_slices(day, checked_rules(rules)))


def daily_deal_in_slices(day: date, rules: Rules) -> Sliced[int]:
    """`daily_deal`, a few milliseconds at a time."""
    if deal := (yield from _first_won(_numbers(day), rules)):
        return deal
    raise ValueError(
        f"these rules ({rules_in_words(rules)}) are too hard to have a deal of the day"
    )


def day_spelt_by(deal: int) -> date | None:
    """The day that has this among its numbers, if any has."""
    # No try here: CPython 3.11 can turn an interrupt in a failing `int` into its ValueError.
    year, month_and_day = divmod(int(str(deal)[:8]), 10_000)
    month, number = divmod(month_and_day, 100)
    if not (year >= 1000 and 1 <= month <= 12 and 1 <= number <= 31):
        return None
    day = date(year, month, 1) + timedelta(number - 1)
    return day if deal in _numbers(day) else None


def is_deal_of(day: date, deal: int, rules: Rules) -> Sliced[bool]:
    """Whether one of a day's numbers is its deal."""
    numbers = _numbers(day)
    return deal == (yield from _first_won(numbers[: numbers.index(deal) + 1], rules))


def _numbers(day: date) -> list[int]:
    spelt = day.year * 10_000 + day.month * 100 + day.day
    return [spelt, *(int(f"{spelt}{more}") for more in range(1, _NUMBERS_A_DAY))]


def _first_won(deals: Sequence[int], rules: Rules) -> Sliced[int | None]:
    for deal in deals:
        search = _is_won(Position.deal(deal, rules))
        if (yield from cached(_answers, 2 * _NUMBERS_A_DAY, (deal, rules), search)):
            return deal
    return None


def _is_won(start: Position) -> Sliced[bool]:
    """Best-first search. Of two positions that look as good, it takes the one found later."""
    found = count()
    frontier, seen = [(0, 0, start)], set()
    for _ in range(_POSITIONS_A_DEAL):
        if not frontier:
            break
        for position in _after_one_card(heappop(frontier)[2]):
            if position.is_won:
                return True
            work = _work_left(position)
            if (key := (work, _outline(position))) not in seen:
                seen.add(key)
                heappush(frontier, (work, -next(found), position))
        yield
    return False


def _after_one_card(position: Position) -> Iterator[Position]:
    """Where each move of a card leads: a column's card, or one that draws bring to the waste."""
    in_columns = {card for column in position.columns for card in column.face_up}
    for move in sorted(position.legal_moves, key=str):
        if move.card in in_columns:
            yield position.after(move)
    waste_sizes = set()
    while len(position.waste) not in waste_sizes:
        waste_sizes.add(len(position.waste))
        moves = position.legal_moves
        for move in sorted((m for m in moves if m.card in position.waste[-1:]), key=str):
            yield position.after(move)
        if DRAW not in moves:
            return
        position = position.after(DRAW)


def _outline(position: Position) -> object:
    """What is left of a position once it no longer matters which run lies where."""
    bases = frozenset(column.face_up[0] for column in position.columns if column.face_up)
    heights = tuple(map(len, position.foundations))
    return bases, heights, frozenset(position.stock + position.waste)


def _work_left(position: Position) -> int:
    face_down = sum(len(column.face_down) for column in position.columns)
    in_columns = sum(map(len, position.columns))
    work = 4 * face_down + in_columns + 2 * len(position.stock + position.waste)
    if position.rules.passes:  # then each card that is drawn past has a price
        work += len(position.waste) + 24 * position.pass_number
    return work
