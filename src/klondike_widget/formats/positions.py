"""A position from text in any form, and to another program's."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias

from ..engine import Card, NotationError, Position, Rules
from ..engine.errors import quoted
from ..engine.position import position_of
from ..engine.rules import has_usual_columns
from .foreign import digits, layouts, solvitaire
from .own.rules import RULE_FIELDS, rules_in_words
from .paste.game import read_pasted
from .paste.titles import warn_of

if TYPE_CHECKING:
    from ..engine.deals import DealLike
    from ..game import Game
    from ..hosts.jupyter.klondike import Klondike

Form: TypeAlias = Literal["pysol", "solvitaire", "digits"]
"""The names of the forms that `write` can write."""

_WRITERS = {"pysol": layouts.write_pysol, "solvitaire": solvitaire.write, "digits": digits.write}


def read_position(text: str | bytes, rules: Rules | None = None) -> Position:
    """Read a position in any form. A game with moves is taken as it stands after them."""
    pasted = read_pasted(text, rules or Rules(), RULE_FIELDS if rules else (), "position")
    warn_of(pasted.skipped)
    return pasted.game.position()


def read_partly_known(text: str | bytes, rules: Rules | None = None) -> tuple[Position, set[Card]]:
    """A position that fits a text with unknown cards, and the cards that were put in for them."""
    pasted = read_pasted(text, rules or Rules(), RULE_FIELDS if rules else (), "view")
    warn_of(pasted.skipped)
    return pasted.game.position(), set(pasted.unknown)


def write(position: Position | Game | Klondike | DealLike, form: Form) -> str:
    """Write a position as another program reads it.

    No form carries the rules, so tell the other program the draw count yourself.

    Args:
        position: A `Position`, a `Game` or a board as it stands now, or a deal number.
        form: "pysol" for PySolFC, "solvitaire" for Solvitaire and lonelybot, or "digits" for
            Klondike-Solver and MinimalKlondike.

    Returns:
        The text, which `Position.parse` reads back.

    Raises:
        NotationError: The form cannot hold the position. "digits" holds only a deal before its
            first move, and "pysol" has no waste. No form holds other build or space rules than
            the usual ones, or a pass after the first of a limited number.

    Example:
        >>> print(formats.write(1, "pysol"), end="")
        Talon: 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H
        : QH
        : <7H> TS
        : <5D> <9S> 5C
        : <JC> <KC> <KH> 4C
        : <9H> <KD> <QC> <KS> 3C
        : <2D> <5H> <AD> <2S> <QD> AH
        : <JD> <7C> <5S> <3H> <9D> <JS> AS
    """
    position = position_of(position)
    if not isinstance(form, str) or form not in _WRITERS:
        raise ValueError(f"form is 'pysol', 'solvitaire' or 'digits', not {quoted(form)}")
    if not has_usual_columns(position.rules):
        raise NotationError(
            f"the {form} form cannot hold the rules '{rules_in_words(position.rules)}': "
            "use str(position)"
        )
    if position.pass_number > 1:
        raise NotationError(
            f"the {form} form cannot say that this is pass {position.pass_number} of "
            f"{position.rules.passes}: use str(position)"
        )
    return _WRITERS[form](position)
