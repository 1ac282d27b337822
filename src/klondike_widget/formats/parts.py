"""Sorting a pasted text into its parts: the one deal, its headings, its moves and its titles."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ..engine import NotationError, Position, Rules
from ..engine.errors import quoted
from .cards import typed_number
from .finding import Deal, find_deals
from .grammar import Said, read_line, rules_said
from .moves import holds_moves, holds_our_moves, is_all_our_moves, may_be_title
from .numbered import OURS, NumberedDeal
from .pasted import Line
from .piles import Piles
from .titles import Heading, could_matter, rules_line, understood

_GAME = re.compile(r"(?:game|deal|ms)[ :#]*[0-9,]+", re.IGNORECASE)
_HASH_NUMBER = re.compile(r"# ?(?:ms)?[0-9]", re.IGNORECASE)
_MAYBE_DRAW_3 = re.compile(r"^3$|\bdeal[ -]3\b", re.IGNORECASE)


class Parts(NamedTuple):
    """A text gives its deal as piles, by number, or both."""

    piles: Piles | None
    deal: NumberedDeal | None
    headings: list[Heading]
    moves: list[Line]
    skipped: list[Line]

    def position(self, rules: Rules, pass_number: int) -> Position:
        """The position before the moves."""
        if self.piles:
            return self.piles.position(rules, pass_number)
        assert self.deal
        return self.deal.position(rules, pass_number)


def read_parts(text: str, expected: str, rules: Rules | None = None) -> Parts:
    """The parts of a text, given any rules that the caller insists on.

    A text with no deal is refused as not what was `expected`.
    """
    deals, remarks = find_deals(text)
    if not deals:
        remarks = sorted([*remarks, *_numbers_after_hashes(text)])
    stated = rules_line(remarks)
    known = rules_said(stated[1], Rules())[0] if stated else rules
    headings, moves, titles = list[Heading](), list[Line](), list[Line]()
    start, is_among_moves = deals[0].lines[0].number if deals else None, False
    for line in remarks:
        said = stated[1] if stated and line == stated[0] else understood(line, known)
        if start is None or line.number <= start:
            is_moves = is_all_our_moves(line)
        else:  # what might be a mistyped move is no title, and among moves `draw 3` is one
            is_doubtful = said is None or (is_among_moves and bool(said))
            is_moves = holds_moves(line) or (is_doubtful and not may_be_title(line.text))
            is_among_moves = is_among_moves or holds_our_moves(line)
        if is_moves:
            moves.append(line)
        elif said is None or (deals and _may_mean_draw_3(line, said)):
            titles.append(line)
        else:
            headings.append((line, said))
            start = start or (line.number if "deal" in said else None)

    numbers = [(line, said["deal"]) for line, said in headings if "deal" in said]
    skipped = [line for line in titles if moves or could_matter(line)]
    if deals:
        piles = deals[0].read(deals[0].lines)
        return Parts(piles, _number_of_cards(deals, numbers, stated), headings, moves, skipped)
    if not remarks:
        raise NotationError(f"the text is empty, so it is not {expected}")
    if not numbers:
        with remarks[0].blamed():  # a number that cannot be has a cause of its own
            typed_number(remarks[0].text)
            read_line(remarks[0].text)
        raise NotationError(f"{quoted(remarks[0].text)} is not {expected}")
    for line, deal in numbers:
        if deal != numbers[0][1]:
            raise _two_deals(numbers[0][0].number, line.number)
    return Parts(None, numbers[0][1], headings, moves, skipped)


def _may_mean_draw_3(line: Line, said: Said) -> bool:
    """Beside cards, `Klondike Deal 3` could give their number or the draw count."""
    is_number_3 = said.get("deal") == NumberedDeal(OURS, 3)
    return is_number_3 and "draw_count" not in said and bool(_MAYBE_DRAW_3.search(line.text))


def _numbers_after_hashes(text: str) -> list[Line]:
    """In a text with no cards, `#7` is a deal number and not a comment."""
    lines = (Line(number, line.strip()) for number, line in enumerate(text.splitlines(), start=1))
    return [line for line in lines if _HASH_NUMBER.match(line.text) and understood(line)]


def _number_of_cards(
    deals: Sequence[Deal], numbers: Sequence[tuple[Line, NumberedDeal]], stated: Heading | None
) -> NumberedDeal | None:
    """The number, if any, that deals these cards. A second deal is refused."""
    first = deals[0]
    cards = _cards_of(first) if numbers or deals[1:] else None
    # A solver's output repeats the deal of its command, or gives it in two forms.
    others = [
        deal.lines[0]
        for deal in deals[1:]
        if not (cards and (first.is_argument or deal.read is not first.read))
        or _cards_of(deal) != cards
    ]
    named = None
    for line, deal in numbers:
        if cards and (deal == named or deal.position(Rules()) == cards):
            named = deal
        elif cards and line.number > first.lines[-1].number and _GAME.fullmatch(line.text):
            others.append(line)  # above a deal, `Game 2` only labels it
    if others:
        # Our own text starts with its Rules line.
        starts = first.lines[0].number, min(others).number
        raise _two_deals(*(at - bool(stated and stated[0].number == at - 1) for at in starts))
    return named


def _cards_of(deal: Deal) -> Position | None:
    """None if some cards are unknown, or the columns are built by other rules."""
    piles = deal.read(deal.lines)
    with suppress(NotationError):
        return piles.position(Rules())
    return None


def _two_deals(one: int, two: int) -> NotationError:
    return NotationError(
        f"line {two}: there are two deals, at lines {one} and {two}: give one at a time"
    )
