"""Finding each deal's cards in pasted text, among titles, commands and a solver's output."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from ...engine.checks import COLUMN_NAMES
from ...engine.errors import quoted
from ..foreign import digits, layouts, solvitaire
from ..own.position import Piles, is_empty_pile, is_row_of_cards, read_piles, share_of_cards
from ..plain_text import Line, content_lines
from .moves import holds_moves

_Reader: TypeAlias = Callable[[Sequence[Line]], Piles]

_PILE_LABEL = re.compile(r"stock|talon|waste|foundations?[1-4]?|(?:column |tableau)?[0-9]|1[0-2]")
_COLUMN_LABELS = {kind + name[-1] for name in COLUMN_NAMES for kind in ("", "column ", "tableau")}
_FIRST_LABELS = ("stock", "talon", "waste", "foundations", "0")
_PICTURE_HEADING = re.compile(r"A +B +C +D +E|F +G +H +I +J +K +L", re.IGNORECASE)


class Deal(NamedTuple):
    """The lines of one deal or position, and the function that reads them."""

    read: _Reader
    lines: list[Line]
    is_argument: bool = False  # of a command, whose output may well repeat it


def find_deals(text: str) -> tuple[list[Deal], list[Line]]:
    """The deals in a text, in order, and its remarks: all else that it says."""
    lines, all_lines = list(content_lines(text)), text.splitlines()
    deals: list[Deal] = []
    remarks: list[Line] = []
    pile_lines: list[Line] = []
    read_to, in_picture, in_moves = 0, False, False
    for index, line in enumerate(lines):
        if line.number <= read_to:
            continue
        label, rest = line.split_label()
        follows_pile = bool(pile_lines) and pile_lines[-1] is lines[index - 1]
        if label and _PILE_LABEL.fullmatch(label) and (pile_lines or not _is_numbered_title(line)):
            pile_lines.append(line)
        elif label == "rules":
            remarks.append(line)
        elif follows_pile and _carries_on(line, pile_lines[-1]):
            pile_lines.append(line)
        elif found := _deals_at(lines, index, all_lines):
            deals += found[0]
            remarks += found[1]
            read_to = deals[-1].lines[-1].number
        elif _PICTURE_HEADING.fullmatch(line.text):
            in_picture = True  # MinimalKlondike draws the deal that it has just given as digits
        elif not (
            in_picture and label is None and share_of_cards(line.text.replace("+", " ")) == 1
        ):
            in_picture, in_moves = False, in_moves or holds_moves(line)
            if not in_moves and is_row_of_cards(rest.text) and not _ends_diagram(pile_lines):
                raise line.error(f"{quoted(line.text)} holds cards, but names none of the piles")
            remarks.append(line)
    deals += [Deal(_reader_of(group), group) for group in _deal_by_deal(pile_lines)]
    return sorted(deals, key=lambda deal: deal.lines[0].number), remarks


def _deals_at(
    lines: list[Line], index: int, all_lines: list[str]
) -> tuple[list[Deal], list[Line]] | None:
    """JSON or digits that begin in a line, and the remarks that share their lines."""
    if found := solvitaire.find(lines[index], all_lines):
        return [Deal(solvitaire.read, found[0])], found[1]
    if found := digits.find_whole(lines[index]):
        is_argument = digits.is_command(lines[index])
        return [Deal(digits.read, [whole], is_argument) for whole in found[0]], found[1]
    if found := digits.find_wrapped(lines, index):
        return [Deal(digits.read, found[0])], found[1]
    return None


def _is_numbered_title(line: Line) -> bool:
    """Such as `10:30` or `1: my first deal`."""
    words = line.split_label()[1].text
    return line.text[0].isdigit() and not (is_empty_pile(words) or share_of_cards(words))


def _carries_on(line: Line, last_pile: Line) -> bool:
    """Whether a line with no pile's name is meant as cards, though perhaps with a slip in them."""
    label, rest = line.split_label()
    if _ends_diagram([last_pile]):
        return False
    share = share_of_cards(rest.text)
    if label == "" or rest.text == "-" or share == 1:
        return True
    is_one_word = re.fullmatch(r"\w{1,3}|[A-Za-z]+[.!?]?", line.text)
    return bool(is_one_word or share >= 0.5) and not holds_moves(line)


def _ends_diagram(pile_lines: list[Line]) -> bool:
    """What follows Klondike-Solver's last pile may be its moves, some of which look like cards."""
    return bool(pile_lines) and pile_lines[-1].text.startswith("12:")


def _deal_by_deal(lines: list[Line]) -> Iterator[list[Line]]:
    """A second deal begins where one has its seven columns, and more columns are to come."""
    labels = [line.split_label()[0] for line in lines]
    is_pysol, columns = False, []
    for index, label in enumerate(labels):
        is_pysol = label == "talon" or (is_pysol and label not in ("stock", "0"))
        if label in _COLUMN_LABELS or (is_pysol and not label):
            columns.append(index)
    start = 0
    for index, label in enumerate(labels):
        behind = bisect_left(columns, index)
        if label in _FIRST_LABELS and bisect_left(columns, start) + 7 <= behind < len(columns):
            yield lines[start:index]
            start = index
    if lines:
        yield lines[start:]


def _reader_of(lines: list[Line]) -> _Reader:
    labels = {line.split_label()[0] for line in lines}
    if "talon" in labels:
        return layouts.read_pysol
    if any(label and re.fullmatch("(tableau|foundation)[0-9]", label) for label in labels):
        return layouts.read_sigoden
    if labels.issuperset("08"):
        return layouts.read_klondike_solver
    return read_piles
