"""Our own text of a position: the rules, then a line for each pile."""

import re
from collections.abc import Iterable, Sequence

from ..engine import NotationError, Position
from ..engine.checks import COLUMN_NAMES, FOUNDATIONS, STOCK, WASTE
from ..engine.errors import quoted
from ..engine.words import listed
from .pasted import Line
from .piles import Piles, read_cards
from .rules import write_rules

PILE_LABELS = {
    "stock": STOCK,
    "waste": WASTE,
    "foundations": FOUNDATIONS,
    "foundation": FOUNDATIONS,
    **{label: name for name in COLUMN_NAMES for label in (name, name[-1])},
}
_NO_CARD = re.compile(r"(?<![^ ,])(?:-+|none|empty)(?![^ ,])", re.IGNORECASE)  # `AH AS - -`


def write_position(position: Position) -> str:
    """`str(position)`."""
    lines = [
        f"Rules: {write_rules(position.rules, position.pass_number)}",
        f"Stock: {_words(position.stock)}",
        f"Waste: {_words(position.waste)}",
        f"Foundations: {_words(cards[-1] for cards in position.foundations if cards)}",
        *(f"{number}: {column}" for number, column in enumerate(position.columns, start=1)),
    ]
    return "\n".join(line.rstrip() for line in lines)


def read_piles(lines: Sequence[Line]) -> Piles:
    """The piles in the lines that follow the rules."""
    piles, pile = Piles(), None
    for line in lines:
        label, rest = line.split_label()
        if label in PILE_LABELS:
            pile = PILE_LABELS[label]
            piles.begin(pile, line)
        elif pile is None or label is not None:
            raise line.error(
                f"{quoted(label or line.text)} is not a pile: "
                "use Stock, Waste, Foundations, or 1 to 7"
            )
        # A line without a label carries on a pile that was too long for somebody's window.
        if pile == FOUNDATIONS:
            piles.add_foundations(read_cards(Line(line.number, _NO_CARD.sub("", rest.text))))
        else:
            piles.add(pile, read_cards(rest))
    if absent := [name for name in COLUMN_NAMES if name not in piles]:
        raise NotationError(
            f"there is no line for {listed(absent, at_most=2)}: "
            f"even an empty column has one, such as '{absent[0][-1]}:'"
        )
    return piles


def _words(items: Iterable[object]) -> str:
    return " ".join(map(str, items))
