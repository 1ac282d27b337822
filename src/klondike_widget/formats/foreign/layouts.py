"""Three programs' layouts of a position, each with a line for a pile. We write only PySolFC's."""

import re
from collections.abc import Sequence

from ...engine import NotationError, Position
from ...engine.cards import RANKS
from ...engine.checks import COLUMN_NAMES, FOUNDATIONS, STOCK, WASTE
from ...engine.errors import quoted
from ..own.position import PILE_LABELS, Mention, Piles, read_card, read_cards
from ..plain_text import Line

_EMPTY_FOUNDATION = re.compile(r"\b[CDHS]-0\b|[♣♦♥♠]-0\b", re.IGNORECASE)
_SUIT_FIRST = re.compile(r"([CDHS♣♦♥♠])-(\w+)", re.IGNORECASE)
_NUMBERED_PILES = {
    str(number): pile
    for number, pile in enumerate((WASTE, *COLUMN_NAMES, STOCK, *[FOUNDATIONS] * 4))
}
_NAMED_PILES = {
    "stock": STOCK,
    "waste": WASTE,
    **{f"foundation{number}": FOUNDATIONS for number in range(1, 5)},
    **{f"tableau{name[-1]}": name for name in COLUMN_NAMES},
}
_SIGNED_CARD = re.compile(r"(- ?)?([^\s,;-]+|-)")
_PACKED_CARD = re.compile(r"(?:10|[^\s,;|])[^\s,;|]?")


def read_pysol(lines: Sequence[Line]) -> Piles:
    """A `Talon` line, perhaps a `Foundations` line, and then a line for each column."""
    piles = Piles()
    columns: list[Line] = []
    for line in lines:
        label, rest = line.split_label()
        if label == "talon":
            piles.begin(STOCK, line)
            # Klondike-Solver puts the waste here too, top card first: "waste ==> stock <==".
            waste, _, stock = rest.text.removesuffix("<==").rpartition("==>")
            piles.add(WASTE, reversed(list(read_cards(line._replace(text=waste)))))
            piles.add(STOCK, read_cards(line._replace(text=stock)))
        elif label in ("foundations", "foundation"):
            piles.begin(FOUNDATIONS, line)
            tops = _SUIT_FIRST.sub(r"\2\1", _EMPTY_FOUNDATION.sub("", rest.text))
            piles.add_foundations(read_cards(rest._replace(text=tops)))
        elif label and PILE_LABELS.get(label) != f"column {len(columns) + 1}":
            raise line.error(f"{quoted(label)} has no place here in PySolFC's layout")
        else:
            columns.append(rest)
    cards = [list(read_cards(line)) for line in columns]
    if len(columns) > 7:
        raise columns[7].error(
            "this is an eighth column: keep the Talon and each column on one line"
        )
    if len(columns) < 7:
        raise NotationError(
            f"PySolFC's layout has 7 columns, not {len(columns)}: write an empty one as ':'"
        )
    for name, column in zip(COLUMN_NAMES, cards, strict=True):
        piles.add(name, column)
    return piles


def write_pysol(position: Position) -> str:
    """PySolFC's layout, with T for ten."""
    if position.waste:
        raise NotationError(
            "PySolFC's layout has no waste, and this position has cards in it: "
            "use the solvitaire form or str(position)"
        )
    lines = [" ".join(["Talon:", *map(str, position.stock)])]
    if any(position.foundations):
        tops = {pile[-1].suit: RANKS[len(pile) - 1] for pile in position.foundations if pile}
        lines.insert(0, "Foundations: " + " ".join(f"{s}-{tops.get(s, 0)}" for s in "HCDS"))
    # The colon keeps an empty column in sight, and Klondike-Solver refuses a layout without it.
    lines += [f": {column}".rstrip() for column in position.columns]
    return "\n".join(lines).replace("10", "T") + "\n"


def read_klondike_solver(lines: Sequence[Line]) -> Piles:
    """Piles 0 to 12, each with its top card first. `-` marks a face-down card: `2: JH -8H`."""
    piles = Piles()
    for line in lines:
        pile, rest = _pile_of(line, _NUMBERED_PILES, piles, "Klondike-Solver")
        cards = [read_card(word, line, bool(sign)) for sign, word in _SIGNED_CARD.findall(rest)]
        piles.add(pile, cards if pile == STOCK else reversed(cards))
    return piles


def read_sigoden(lines: Sequence[Line]) -> Piles:
    """Top cards come last, also the stock's. Face-down ones precede a bar: `Tableau2: 8♥|J♥`."""
    piles = Piles()
    for line in lines:
        pile, rest = _pile_of(line, _NAMED_PILES, piles, "sigoden/klondike")
        covered, _, shown = rest.rpartition("|")
        cards = _packed(covered, line, pile in COLUMN_NAMES) + _packed(shown, line, False)
        if pile == FOUNDATIONS:
            piles.add_foundations(cards[-1:])
        else:
            piles.add(pile, reversed(cards) if pile == STOCK else cards)
    return piles


def _pile_of(line: Line, labels: dict[str, str], piles: Piles, program: str) -> tuple[str, str]:
    label, rest = line.split_label()
    if label not in labels:
        raise line.error(f"{quoted(line.text)} is not a pile in {program}'s diagram")
    if labels[label] != FOUNDATIONS:
        piles.begin(labels[label], line)
    return labels[label], rest.text


def _packed(text: str, line: Line, is_face_down: bool) -> list[Mention]:
    return [read_card(word, line, is_face_down) for word in _PACKED_CARD.findall(text)]
