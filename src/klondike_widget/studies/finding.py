"""Looking through numbered deals for those with some property."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from ..engine import Position, Rules
from ..engine.errors import quoted
from ..engine.position import position_of
from ..engine.rules import RulesLike
from .batches import run_lazily
from .deals import Deal, Deals, deal_in_words, deals_and_rules
from .progress import ProgressBar

if TYPE_CHECKING:
    from concurrent.futures import Executor


def find_deals(
    where: Callable[[Position], object],
    rules: RulesLike = None,
    *,
    deals: Deals | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Iterator[Deal]:
    """Look through deals, on all cores, for those with some property.

    Args:
        where: A function that takes a deal's opening position, and says whether it is wanted.
        rules: `Rules`, or the number of cards to draw.
        deals: The deals to look through. By default, Game #1 and on without end.
        executor: As in `survey`.
        progress: Show a progress bar.

    Returns:
        An iterator of deal numbers, in order. Take what you need with `next` or `islice`.

    Example:
        >>> def shows_three_aces(position):
        ...     return sum(column[-1].rank == 1 for column in position.columns) == 3
        >>> next(find_deals(shows_three_aces))
        285
    """
    if not callable(where):
        raise TypeError(
            f"where is a function from a Position to True or False, not {quoted(where)}"
        )
    candidates, rules = deals_and_rules(count(1) if deals is None else deals, rules)
    bar = ProgressBar("Searching", show=progress, keep_partial=False)
    answers = run_lazily(partial(_if_wanted, where, rules), candidates, bar, executor)
    return (deal for deal in answers if deal is not None)


def _if_wanted(where: Callable[[Position], object], rules: Rules, deal: Deal) -> Deal | None:
    try:
        return deal if where(position_of(deal, rules)) else None
    except Exception as error:
        raise RuntimeError(f"{deal_in_words(deal)}: `where` raised {error!r}") from error
