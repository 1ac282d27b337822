"""Looking through numbered deals for those with some property."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from ..engine import Position, Rules
from ..engine.errors import quoted
from ..game import position_of
from .batches import run_lazily
from .deals import Deal, Deals, deal_in_words, deals_and_rules
from .progress import ProgressBar

if TYPE_CHECKING:
    from concurrent.futures import Executor


def find_deals(
    where: Callable[[Position], object],
    rules: Rules | None = None,
    *,
    deals: Deals | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Iterator[Deal]:
    """Yield, in order, the number of each deal whose opening position makes `where` true.

    It looks through `deals`, or else from Game #1 without end, on all cores or on the `executor`
    given. So take what you need: `next(find_deals(where))`, or `islice(find_deals(where), 5)`.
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
