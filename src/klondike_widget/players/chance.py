"""The player to beat first."""

from random import Random

from ..engine import DRAW, Move
from .table import Step, Table, face_down_under, next_move
from .view import View


def random(view: View) -> Move | None:
    """Play any card that can move forward, from the columns or the stock, picked by lot.

    It never takes a card back or moves a run to and fro, so its games end. The lots are seeded
    by the cards on the table: one view always gets one answer.
    """
    table = Table.of(view)
    steps = table.steps_forward(view.rules, face_down_under(view))
    if not steps:
        return DRAW if None in view.stock else None

    def lot(step: Step) -> float:
        # Draws change no lot, so the player keeps to a stock card until it gets there.
        return Random(f"{table.shown} {table.home} {step.card} {step.goes_up}").random()

    return next_move(view, max(steps, key=lot))
