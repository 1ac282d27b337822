"""The Hint: the best move, and its reason in words. The board, Review and `analyse` quote it."""

from collections.abc import Sequence
from typing import NamedTuple

from ..bitboards.cards import ACES, BIT, CARD
from ..engine import DRAW, Move, Position
from ..engine.moves import FOUNDATION
from ..engine.rules import has_usual_columns
from ..slices import Sliced, finish
from .baselines import greedy_in_slices, is_stuck
from .judge.chance import can_judge
from .judge.player import judged_move
from .known_cards import face_down_under, is_safe, known_in
from .planning.plans import planner_in_slices
from .planning.racing import has_free_stock
from .view import View, can_draw_unseen, checked_view

STUCK = "No useful move is left"

_MOST_WAYS = 10_000  # where any card goes on any card, an arrangement has hundreds of ways on
_SAMPLES, _SAMPLES_WITH_FREE_STOCK = 16, 40  # a trial with a free stock takes a third as long


class Hint(NamedTuple):
    """A move and the reason for it. `str(hint)` says both in one sentence.

    Attributes:
        move: The move, or None if there is none to suggest.
        reason: Why, such as "turns up a card in column 5". With no move, why there is none.
        action: The move in words, such as "Q♠ to column 2". It is empty if there is no move.

    Example:
        >>> players.hint(players.View(7)).action
        'Q♦ to column 7'
    """

    move: Move | None
    reason: str
    action: str = ""

    def __str__(self) -> str:
        return f"{self.action}: {self.reason}." if self.action else f"{self.reason}."


def best(view: View) -> Move | None:
    """The move that the Hint button gives. It does not peek.

    One view always gets one move, on every machine. In Draw 1 and Draw 3 with the usual rules,
    it looks ahead with the network behind `win_chance`. Under other rules, or while the stock's
    order is unknown, it is `planner` with a small budget.

    Args:
        view: What the player can see.

    Returns:
        A legal move, or None if the game is won or it finds no useful move.

    Example:
        >>> players.best(players.View(7))
        Move.parse('QD>7')
    """
    return finish(best_in_slices(view))


def best_in_slices(view: View) -> Sliced[Move | None]:
    """`best`, a few milliseconds at a time."""
    view = checked_view(view)
    if can_judge(view):
        return judged_move(view)
    if not has_usual_columns(view.rules):
        return greedy_in_slices(view, _MOST_WAYS)
    samples = _SAMPLES_WITH_FREE_STOCK if has_free_stock(view.rules) else _SAMPLES
    return planner_in_slices(view, samples)


def hint(view: View) -> Hint:
    """The move of `best`, with its reason in the words that the board shows.

    Args:
        view: What the player can see.

    Example:
        >>> print(players.hint(players.View(7)))
        Q♦ to column 7: turns up a card in column 3.
    """
    return finish(hint_in_slices(view))


def hint_in_slices(view: View) -> Sliced[Hint]:
    """`hint`, a few milliseconds at a time."""
    view = later = checked_view(view)
    move = yield from best_in_slices(view)
    if move is None:
        if view.is_won:
            return Hint(None, "The game is won")
        is_proved = yield from is_stuck(view)
        return Hint(None, STUCK if is_proved else "Hint finds no way on, though there may be one")
    line = [move]
    while move is DRAW and not can_draw_unseen(later):  # to the card that the draws are for
        later = later.after(DRAW)
        if move := (yield from best_in_slices(later)):
            line.append(move)
        yield
    return hint_for(view, line)


def hint_for(view: View, line: Sequence[Move]) -> Hint:
    """The first of some legal moves, as a hint. The others tell what a draw is for."""
    move = line[0]
    reason = _reason_to_draw(view, line) if move.is_draw else _reason_to_play(view, move)
    return Hint(move, reason, move_in_words(move, view))


def move_in_words(move: Move, table: View | Position) -> str:
    """For example `7♥ to column 3`, for a move that is played on this table."""
    if move.card is None:
        return "Draw" if table.stock else "Turn the waste over"
    place = "its foundation" if move.to == FOUNDATION else f"column {move.to}"
    return f"{move.card.label} to {place}"


def _reason_to_draw(view: View, line: Sequence[Move]) -> str:
    """Each click on the stock counts as a draw, also one that turns the waste over."""
    draws, card = next(((n, move.card) for n, move in enumerate(line) if move.card), (0, None))
    if card and card in view.stock + view.waste:
        return f"{card.label} comes up " + ("next" if draws == 1 else f"in {draws} draws")
    if can_draw_unseen(view):
        return "shows more of the stock"
    if any(step.draws for step in known_in(view).steps(view.rules)):
        return "leads to a stock card that can be played"
    return "goes on through the stock"


def _reason_to_play(view: View, move: Move) -> str:
    assert move.card
    card, foundations = BIT[move.card], known_in(view).foundations
    starts = {BIT[c.face_up[0]]: n for n, c in enumerate(view.columns, start=1) if c.face_up}
    if card in face_down_under(view):
        return f"turns up a card in column {starts[card]}"
    if move.to == FOUNDATION and is_safe(card, foundations, view.rules):
        return "an Ace can always go up" if card & ACES else "no card needs to be built on it"
    if opening := _opening(view, move):
        return opening
    if card in starts:
        return f"empties column {starts[card]}"
    if move.to == FOUNDATION:
        return "builds up a foundation"
    if move.card in view.waste:
        return "plays a card from the waste"
    return "takes a card back to build on" if card & foundations else "rearranges the runs"


def _opening(view: View, move: Move) -> str | None:
    """The best thing that a move which turns up no card makes possible, if anything."""
    after = View(view.sample().after(move))
    if after.is_won:
        return "wins the game"
    if None in view.waste or (None in view.stock and None not in after.stock):
        return None  # the waste or the stock is a guess
    known, buried = known_in(view), face_down_under(view)
    possible = {step[:2] for step in known.steps_forward(view.rules)}
    steps = known_in(after).steps_forward(view.rules)
    opened = [s for s in steps if s[:2] not in possible and CARD[s.card] is not move.card]
    if not opened:
        return None
    step = max(opened, key=lambda step: (buried.get(step.card, 0), step.to_foundation))
    label = CARD[step.card].label
    if step.card in known.stock_order.cards and not known.stock_order.within_reach(
        view.rules, step.card
    ):
        return f"brings {label} within reach"
    return f"lets {label} go up" if step.to_foundation else f"makes a place for {label}"
