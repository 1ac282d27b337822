"""Finding a deal that can be won, and saying how hard one is."""

from __future__ import annotations

from time import monotonic

from ...engine import Position, Rules
from ...engine.deals import random_deal
from ...formats.own.rules import rules_in_words
from ...game import Game
from ...slices import Sliced
from ...solver import Verdict
from ...solver.solving import solve_in_slices

_QUICK_NODES = 1500  # few enough that New game needs no wait, even in plain Python
# Under some rules no deal can be won.
_MOST_DEALS, MOST_SECONDS = 3000, 30


def winnable_game(rules: Rules, level: str | None) -> Sliced[Game]:
    """A random deal that a short search wins. Raises `ValueError` if it finds none."""
    deadline, tried = monotonic() + MOST_SECONDS, 0
    while tried < _MOST_DEALS and monotonic() < deadline:
        game, tried = Game(random_deal(), rules), tried + 1
        solution = yield from solve_in_slices(game.start, max_nodes=_QUICK_NODES)
        if solution.verdict is Verdict.WINNABLE and (
            level is None or level == (yield from level_of(game.start))
        ):
            return game
        yield
    kind = f"{level} winnable" if level else "winnable"
    raise ValueError(
        f"no {kind} deal turned up in {tried:,} tries under these rules ({rules_in_words(rules)}): "
        "change them, or allow any deal"
    )


def level_of(start: Position) -> Sliced[str]:
    """How hard a deal is."""
    from ...studies.difficulty import difficulty_in_slices  # few games need it

    return (yield from difficulty_in_slices(start)).level
