"""Why a move is not allowed, in a player's words. `Position.legal_moves` decides; this explains."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .cards import ACE, SUITS, Card
from .moves import Move

if TYPE_CHECKING:
    from .position import Position

_COURT_NAMES = {11: "Jack", 12: "Queen", 13: "King"}


def why_illegal(position: Position, move: Move) -> str:
    """The rule that an illegal move breaks."""
    if position.is_won:
        return "the game is already won"
    if move.card is None:
        return _why_no_draw(position)
    if reason := _why_out_of_reach(position, move.card):
        return reason
    if isinstance(move.to, int):
        return _why_not_on_column(position, move.card, move.to)
    return _why_not_on_foundation(position, move.card)


def _why_no_draw(position: Position) -> str:
    if not position.waste:
        return "the stock and the waste are both empty"
    passes = position.rules.passes
    return f"the stock is empty, and the rules allow only {passes} pass{'es' * (passes != 1)}"


def _why_out_of_reach(position: Position, card: Card) -> str | None:
    # One answer for the stock and the columns, so that a refusal gives no hidden card away.
    if card in position.stock or any(card in column.face_down for column in position.columns):
        return f"{card.label} is still face down"
    if card in position.waste[:-1]:
        return f"only the waste's top card plays, and that is {position.waste[-1].label}"
    foundation = position.foundations[SUITS.index(card.suit)]
    if card in foundation[:-1]:
        return f"{card.label} is on its foundation, under {foundation[-1].label}"
    return None


def _why_not_on_column(position: Position, card: Card, number: int) -> str:
    run = position.columns[number - 1].face_up
    if card in position.foundations[SUITS.index(card.suit)] and not position.rules.take_back:
        return f"these rules do not let {card.label} come back from its foundation"
    if card in run:
        return f"{card.label} is already in column {number}"
    if not run:
        return f"only a King goes to an empty column, and {card.label} is not one"
    if _COURT_NAMES.get(card.rank) == "King":
        need = "an empty column"
    else:
        colour = "black" if card.is_red else "red"
        need = f"a {colour} {_COURT_NAMES.get(card.rank + 1, card.rank + 1)}"
    return f"{card.label} needs {need}, and column {number} ends in {run[-1].label}"


def _why_not_on_foundation(position: Position, card: Card) -> str:
    foundation = position.foundations[SUITS.index(card.suit)]
    if card in foundation:
        return f"{card.label} is already on its foundation"
    for column in position.columns:
        if card in column.face_up[:-1]:
            cover = column.face_up[-1].label
            return f"cards go to a foundation one at a time, and {card.label} is under {cover}"
    wanted = Card(ACE + len(foundation), card.suit)
    return f"{card.label} cannot go up yet: its foundation needs {wanted.label} next"
