"""A position from text in any form, and to another program's."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias

from ..engine import Card, NotationError, Position, Rules
from ..engine.errors import quoted
from ..engine.rules import checked_rules, has_usual_columns
from . import digits, pysol, solvitaire
from .grammar import rules_said
from .moves import holds_moves, holds_our_moves
from .numbered import OURS
from .parts import Parts, read_parts
from .pasted import Line, content_lines, plain_text
from .rules import rules_in_words
from .saved_game import find_header
from .titles import contradicts, could_matter, rules_in_force, warn_of

if TYPE_CHECKING:
    from ..game import Game
    from ..hosts.jupyter.klondike import Klondike

Form: TypeAlias = Literal["pysol", "solvitaire", "digits"]

_WRITERS = {"pysol": pysol.write, "solvitaire": solvitaire.write, "digits": digits.write}
_EXPECTED = (
    "a position: expected lines such as 'Stock: 4H AC' and '1: QH', PySolFC's layout "
    "('Talon: 4H AC'), Solvitaire's JSON, or 156 digits"
)


def read_position(text: str | bytes, rules: Rules | None = None) -> Position:
    """Read a position in any form. `rules` serves text that states none."""
    parts, in_force, skipped = _read(text, rules)
    position = parts.position(*in_force)
    warn_of(skipped)
    return position


def read_partly_known(text: str | bytes, rules: Rules | None = None) -> tuple[Position, set[Card]]:
    """A position that fits a text with unknown cards, and the cards that were put in for them."""
    parts, in_force, skipped = _read(text, rules)
    unknown = parts.piles.fill_in() if parts.piles else set()
    position = parts.position(*in_force)
    warn_of(skipped)
    return position, unknown


def write(position: Position | Game | Klondike, form: Form) -> str:
    """A position, or that of a game or a board, as another program reads it.

    `form` is "pysol", "solvitaire" or "digits". None of them carries the rules: those programs are
    told the draw count apart. Raises `NotationError` if the form cannot hold the cards, or the
    game is not the usual Klondike.
    """
    position = getattr(position, "position", position)
    if not isinstance(position, Position):
        raise TypeError(f"write needs a Position, a Game or a board, not {quoted(position)}")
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


def _read(text: str | bytes, rules: Rules | None) -> tuple[Parts, tuple[Rules, int], list[Line]]:
    """The text's parts, its rules and pass number, and the lines to warn of."""
    base, text = checked_rules(rules), plain_text(text, "a position")
    if find_header(content_lines(text)):
        raise NotationError("this is a saved game, not a position: read it with Game.parse")
    parts = read_parts(text, _EXPECTED, rules)
    if not parts.piles and parts.deal and parts.deal.program == OURS:
        raise NotationError(f"'{parts.deal}' is a deal number: use Position.deal")
    for line in filter(holds_our_moves, parts.moves):
        raise line.error(f"{quoted(line.text)} holds moves: give them to Game.play")
    for line, said in parts.headings:
        if rules and contradicts(said, rules):
            stated, asked = (rules_in_words(r).lower() for r in (rules_said(said, rules)[0], rules))
            raise line.error(f"the text is played under '{stated}', but rules= asks for '{asked}'")
    # A solver's moves are part of its output. Whatever else was taken for moves is a title here.
    titles = [line for line in parts.moves if not holds_moves(line)]
    skipped = sorted([*parts.skipped, *filter(could_matter, titles)])
    return parts, rules_in_force(parts.headings, base), skipped
