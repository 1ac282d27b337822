"""A fair review, which judges each move by what the player could see."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...bitboards.cards import ALL, CARD
from ...engine import Move, Position
from ...slices import Sliced
from ..view import View
from .chance import QUICK_SEARCH, Plan, best_plan, chance_in_slices, read, read_after
from .hint import move_towards
from .network import estimate, trained_network
from .search import Breadth
from .steps import is_sure_win, turning

LEAST_MISTAKE = 0.10  # a smaller cost may be the judge's own error
_DOUBT = 0.04  # a move that seems to cost this much gets a second, longer look
_LONGER_SEARCH = Breadth(200)
_MOST_CARDS_NAMED = 3


class Chance(NamedTuple):
    """The chance of winning after a move, and how the move changed it. All are shares of 1."""

    chance: float
    cost: float = 0.0  # what the decision gave away; never negative
    luck: float = 0.0  # what the card that turned up added, or took away


class Mistake(NamedTuple):
    """A move that gave away more than the judge's own error."""

    number: int  # the first move is 1
    move: Move
    points: int  # its cost, in percentage points
    better_move: Move
    why: str  # what the better move does: "turns up a card in column 6"


class FairReview(NamedTuple):
    """`chances[n]` is for the position after `n` moves. `mistakes` are in the order of play."""

    chances: tuple[Chance, ...]
    mistakes: tuple[Mistake, ...]


def fair_review(
    positions: Sequence[Position],
    moves: Sequence[Move],
    show: Callable[[FairReview], object] | None = None,
) -> Sliced[FairReview]:
    """Review a game, given its start and the position after each move.

    `show` is given the review so far, after each move. Rules that the judge does not cover raise
    `ValueError`.
    """
    view = View(positions[0])
    chances, mistakes = [Chance((yield from chance_in_slices(view, QUICK_SEARCH)))], []
    for number, (move, position) in enumerate(zip(moves, positions[1:], strict=True), start=1):
        before, view = view, View(position)
        chance = yield from chance_in_slices(view, QUICK_SEARCH)
        blind = chance_before_turning(before, move)
        cost = chances[-1].chance - (chance if blind is None else blind)
        if cost >= _DOUBT:
            plan = yield from best_plan(*read(before), _LONGER_SEARCH)
            kept = (yield from chance_in_slices(view, _LONGER_SEARCH)) if blind is None else blind
            cost = plan.chance - kept
            if cost >= LEAST_MISTAKE and (mistake := _mistake(number, before, move, cost, plan)):
                mistakes.append(mistake)
        chances.append(Chance(chance, max(cost, 0.0), 0.0 if blind is None else chance - blind))
        if show:
            show(FairReview(tuple(chances), tuple(mistakes)))
        yield
    return FairReview(tuple(chances), tuple(mistakes))


def chance_before_turning(view: View, move: Move) -> float | None:
    """The chance once a move is made but its face-down card is not yet seen, if it has one."""
    layout, state = read_after(view, move)
    if not turning(layout, state):
        return None
    if is_sure_win(layout, state):
        return 1.0
    return estimate(trained_network(layout.draw_count), layout, state)


def _mistake(number: int, view: View, move: Move, cost: float, plan: Plan) -> Mistake | None:
    """Nothing is claimed without a better move to show."""
    better = move_towards(view, plan.steps[0]) if plan.steps else move
    if better is move:
        return None
    return Mistake(number, move, round(100 * cost), better, _aim(view, better, plan))


def _aim(view: View, move: Move, plan: Plan) -> str:
    """What a plan is for, said of its first move."""
    cards = [CARD[step & ALL] for step in plan.steps]
    later = [card.label for card in cards if card is not move.card]
    if plan.turning:
        column = next(n for n, c in enumerate(view.columns, start=1) if cards[-1] in c.face_up)
        aim = f"turns up a card in column {column}"
    else:
        aim = "makes the win certain" if plan.chance == 1 else "keeps the game going"
    if len(later) > _MOST_CARDS_NAMED:
        return f"leads to {later[0]}, and on to a move that {aim}"
    return f"leads to {' then '.join(later)}, which {aim}" if later else aim
