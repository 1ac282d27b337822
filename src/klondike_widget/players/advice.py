"""What the board tells a player: the Hint and its reason, and when nothing is left to do."""

from __future__ import annotations

from ..bitboards.cards import BIT, CARD, card_set
from ..engine import DRAW, Card, Move, Position
from ..engine.moves import FOUNDATION
from ..engine.rules import has_usual_columns
from ..slices import Sliced
from .baselines import greedy_in_slices, is_stuck
from .judge.chance import covers
from .judge.hint import judged_move
from .known_cards import face_down_under, is_safe, known_in
from .planning import planner_in_slices
from .planning.racing import MACHINE_CODE, has_free_stock
from .view import View, can_draw_unseen

__all__ = ["best_move", "card_drawn_for", "is_stuck", "reason", "safe_move"]

_MOST_WAYS = 10_000  # where any card goes on any card, an arrangement has hundreds of ways on


def best_move(view: View) -> Sliced[Move | None]:
    """The board's Hint: the judge where it knows the rules and the stock, or else the planner.

    Each gets as many trials as fit in about a tenth of a second.
    """
    known_in(view)  # refuses anything but a View
    if not has_usual_columns(view.rules):
        return (yield from greedy_in_slices(view, _MOST_WAYS))
    if covers(view.rules) and None not in view.stock + view.waste:
        return (yield from judged_move(view))
    MACHINE_CODE.start_compiling()
    if has_free_stock(view.rules):  # where a trial takes a third as long
        samples = 12_000 if MACHINE_CODE.is_ready else 40
    else:
        samples = 8000 if MACHINE_CODE.is_ready else 16
    return (yield from planner_in_slices(view, samples))


def card_drawn_for(view: View) -> Sliced[Card | None]:
    """The card that the Hint plays once it has done drawing, if that can be known already."""
    position = view.sample()
    for _ in range(2 * (len(view.stock) + len(view.waste)) + 1):  # this pass and the next
        if can_draw_unseen(view):
            break
        position = position.after(DRAW)
        view = View(position)
        if (move := (yield from best_move(view))) is not DRAW:
            return move.card if move else None
        yield
    return None


def safe_move(position: Position) -> Move | None:
    """A move to a foundation that can never cost the game, since nothing can need the card."""
    rules, home = position.rules, sum(map(card_set, position.foundations))
    # Unless cards are drawn one by one, playing from the waste can put others out of reach.
    kept = position.waste[-1:] if rules.draw_count > 1 else ()
    for move in position.legal_moves:
        rises = move.to == FOUNDATION and move.card not in kept
        if rises and move.card and is_safe(BIT[move.card], home, rules):
            return move
    return None


def reason(view: View, move: Move, goal: Card | None = None) -> str:
    """What a legal move does for the player, in a few words: "turns up a card in column 6".

    For a draw, `goal` is the card that is to be played next, if that is known.
    """
    known, card = known_in(view), move.card
    if card is None:
        if goal and goal in view.stock + view.waste:
            return f"leads to {goal.label}"
        if can_draw_unseen(view):
            return "shows more of the stock"
        if any(step.draws for step in known.steps(view.rules)):
            return "leads to a stock card that can be played"
        return "goes on through the stock"
    starts = {c.face_up[0]: n for n, c in enumerate(view.columns, start=1) if c.face_up}
    if BIT[card] in face_down_under(view):
        return f"turns up a card in column {starts[card]}"
    if move.to == FOUNDATION and is_safe(BIT[card], known.foundations, view.rules):
        return "puts up a card that nothing needs"
    if opening := _opening(view, move):
        return opening
    if card in starts:
        return f"empties column {starts[card]}"
    if move.to == FOUNDATION:
        return "builds up a foundation"
    if card in view.waste:
        return "plays a card from the waste"
    return (
        "takes a card back to build on" if BIT[card] & known.foundations else "rearranges the runs"
    )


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
