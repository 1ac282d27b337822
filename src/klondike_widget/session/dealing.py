"""Which game to open: a winnable one, the one that a board's arguments name, or a saved one."""

from __future__ import annotations

from time import monotonic

from ..engine import Position, Rules
from ..engine.deals import DealLike, random_deal
from ..engine.rules import checked_rules
from ..formats.rules import rules_in_words
from ..game import Game, Progress, progress_of
from ..slices import Sliced
from ..solver import Verdict
from ..solver.solving import solve_in_slices
from .notices import Notice

_QUICK_NODES = 1500  # few enough that New game needs no wait, even in plain Python
# Under some rules no deal can be won.
_MOST_DEALS, _MOST_SECONDS = 3000, 30


def winnable_game(rules: Rules, level: str | None) -> Sliced[Game]:
    """A random deal that a short search wins. Raises `ValueError` if it finds none."""
    deadline, tried = monotonic() + _MOST_SECONDS, 0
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
    from ..studies.difficulty import difficulty_in_slices  # few games need it

    return (yield from difficulty_in_slices(start)).level


def doubt_about(verdict: Verdict) -> Notice | None:
    """What to tell a player who asks for winnable games, if this one may not be."""
    if verdict is Verdict.WINNABLE:
        return None
    cannot = "cannot be won" if verdict is Verdict.UNWINNABLE else "may not be winnable"
    text = f"This deal {cannot} under these rules."
    return Notice(text, button="Deal a winnable one", intent={"do": "new"})


def asked_game(
    deal: DealLike | Position | Game | None, draw_count: int | None, rules: Rules | None
) -> Game:
    """The game that a board's arguments describe. They must agree with one another."""
    if isinstance(deal, Game | Position):
        if rules is not None and checked_rules(rules) != deal.rules:
            raise ValueError(f"these cards are played under {deal.rules}, not {rules}")
        rules = deal.rules
    if draw_count is not None:
        implied = Rules(draw_count)
        if rules is not None and checked_rules(rules).draw_count != implied.draw_count:
            raise ValueError(f"draw_count={draw_count} disagrees with {rules}")
        rules = rules or implied
    return deal if isinstance(deal, Game) else Game(deal, rules)


def is_as_asked(
    saved: Progress,
    deal: DealLike | Position | Game | None,
    draw_count: int | None,
    rules: Rules | None,
) -> bool:
    """Whether a saved game is one that a board's arguments describe."""
    if isinstance(deal, Game):
        return saved.start == deal.start and saved.saved() == progress_of(deal).saved()
    if isinstance(deal, Position):
        return saved.start == deal
    start = saved.start
    return (
        (deal is None or Position.deal(deal, start.rules) == start)
        and draw_count in (None, start.rules.draw_count)
        and rules in (None, start.rules)
    )
