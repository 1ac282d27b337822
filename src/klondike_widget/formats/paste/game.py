"""A game as people pass it on: a saved game, a link, a result, or a deal and any moves."""

import re
from collections.abc import Collection
from contextlib import suppress
from itertools import takewhile
from typing import Literal, NamedTuple

from ...engine import Card, IllegalMoveError, NotationError, Position, Rules
from ...engine.errors import quoted
from ..foreign.deal_numbers import OURS, NumberedDeal
from ..own.cards import typed_number
from ..own.position import Piles
from ..own.rules import Said, rules_line, rules_said
from ..own.saved_game import SavedGame, find_header, read_game
from ..plain_text import MAX_LONG_TEXT, Line, content_lines, plain_text
from .find_cards import Deal, find_deals
from .moves import (
    holds_moves,
    holds_our_moves,
    is_all_our_moves,
    may_be_title,
    moves_in_lines,
    with_draws_respelt,
)
from .titles import (
    Heading,
    contradicts,
    could_matter,
    read_heading,
    rules_in_force,
    understood,
    warn_of,
)

# The last line of the board's Copy result, where the game has no link.
_PYTHON = re.compile(r"from klondike_widget import [\w, ]{1,60}; \w+\(\w+\.parse\('([^']*)'\)+")
_NO_NAME = "A set position"
_EXPECTED = "a deal number, a position (with lines such as '1: QH') or a saved game"
_GAME = re.compile(r"(?:game|deal|ms)[ :#]*[0-9,]+", re.IGNORECASE)
_HASH_NUMBER = re.compile(r"# ?(?:ms)?[0-9]", re.IGNORECASE)
_MAYBE_DRAW_3 = re.compile(r"^3$|\bdeal[ -]3\b", re.IGNORECASE)


class PastedGame(NamedTuple):
    """What a pasted text was understood to hold, for showing before the game is opened.

    Attributes:
        game: The start and the moves.
        name: `Game #12`, `Green Felt #815` or `A set position`.
        skipped: The lines that set nothing, but could bear on the game.
        result: The moves and the seconds in which the sender won.
        help: The kinds of help that the sender had. A link's names for them are not checked.
        unknown: In a view, the cards that were put in for those that the text leaves unknown.
    """

    game: SavedGame
    name: str
    skipped: tuple[Line, ...]
    result: tuple[int, int | None] | None
    help: tuple[str, ...]
    unknown: frozenset[Card] = frozenset()


def read_pasted(
    text: str | bytes,
    rules: Rules,
    stated: Collection[str] = (),
    wanted: Literal["game", "position", "view"] = "game",
) -> PastedGame:
    """Read a game in any form. It never warns, and `SavedGame.replay` checks the moves.

    Args:
        text: Anything on the manual's page of formats.
        rules: The rules for a text that gives none.
        stated: The fields of `rules` that the caller insists on. The text must agree with them.
        wanted: For a position or a view, another solver's moves are left out: they are its answer
            to the position. Only a view may have unknown cards.

    Raises:
        UnstatedRuleError: A title names a rule that neither the text nor the caller states.
        NotationError: The text has any other fault.
    """
    text = plain_text(text, f"a {wanted}", MAX_LONG_TEXT)
    text = _PYTHON.sub(lambda match: match[1].replace("\\n", "\n"), text)
    if header := find_header(content_lines(text)):
        game = read_game(text)
        rules_in_force([(header, vars(game.start.rules))], [], rules, stated)
        name = f"Game #{game.deal}" if game.deal else _NO_NAME
        return PastedGame(game, name, *_senders_result(*_above_header(text, game.start.rules)))

    deals, remarks = find_deals(plain_text(text, f"a {wanted}"))
    if not deals:
        remarks = sorted([*remarks, *_numbers_after_hashes(text)])
    headings, moves, titles = _sort(remarks, deals, rules if "draw_count" in stated else None)
    if deals:
        cards: Piles | NumberedDeal = deals[0].read(deals[0].lines)
        deal = _number_of_cards(deals, headings)
    else:
        cards = deal = _numbered_deal(headings, remarks)
    if wanted != "game" and not any(holds_our_moves(with_draws_respelt(line)) for line in moves):
        moves, titles = [], [*titles, *(line for line in moves if not holds_moves(line))]
    in_force = rules_in_force(headings, titles, rules, stated)
    unknown = frozenset(cards.fill_in() if isinstance(cards, Piles) and wanted == "view" else ())
    if unknown and moves:
        raise moves[0].error("moves cannot follow unknown cards: give the cards as they lie now")
    start = cards.position(*in_force)
    try:
        found = list(moves_in_lines(moves, start))
    except IllegalMoveError as error:
        raise NotationError(str(error)) from None
    number = deal.number if deal and deal.program == OURS else None
    line_numbers = [line.number for line, _ in found]
    game = SavedGame(number, start, [move for _, move in found], [], move_lines=line_numbers)
    skipped = [title for title in titles if moves or could_matter(title)]
    return PastedGame(game, str(deal or _NO_NAME), *_senders_result(headings, skipped), unknown)


def parse_game(text: str | bytes) -> SavedGame:
    """Read a saved game, and warn of any title above it that could matter."""
    text = plain_text(text, "a saved game", MAX_LONG_TEXT)
    game = read_game(text)
    warn_of(_above_header(text, game.start.rules)[1])
    return game


def _sort(
    remarks: list[Line], deals: list[Deal], rules: Rules | None
) -> tuple[list[Heading], list[Line], list[Line]]:
    """The headings, the moves and the titles. `rules` are any that the caller insists on."""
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
    return headings, moves, titles


def _may_mean_draw_3(line: Line, said: Said) -> bool:
    """Beside cards, `Klondike Deal 3` could give their number or the draw count."""
    is_number_3 = said.get("deal") == NumberedDeal(OURS, 3)
    return is_number_3 and "draw_count" not in said and bool(_MAYBE_DRAW_3.search(line.text))


def _numbers_after_hashes(text: str) -> list[Line]:
    """In a text with no cards, `#7` is a deal number and not a comment."""
    lines = (Line(number, line.strip()) for number, line in enumerate(text.splitlines(), start=1))
    return [line for line in lines if _HASH_NUMBER.match(line.text) and understood(line)]


def _numbered_deal(headings: list[Heading], remarks: list[Line]) -> NumberedDeal:
    """The one deal that a text with no cards names."""
    if not remarks:
        raise NotationError(f"the text is empty: it should be {_EXPECTED}")
    if not (numbers := _numbers_in(headings)):
        with remarks[0].blamed():  # a number that cannot be has a cause of its own
            typed_number(remarks[0].text)
            read_heading(remarks[0].text)
        raise NotationError(f"{quoted(remarks[0].text)} is not {_EXPECTED}")
    for line, deal in numbers:
        if deal != numbers[0][1]:
            raise _two_deals(numbers[0][0].number, line.number)
    return numbers[0][1]


def _number_of_cards(deals: list[Deal], headings: list[Heading]) -> NumberedDeal | None:
    """The number, if any, that deals these cards. A second deal is refused."""
    first, numbers = deals[0], _numbers_in(headings)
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
        rules_at = [line.number for line, _ in headings if line.split_label()[0] == "rules"]
        starts = first.lines[0].number, min(others).number
        raise _two_deals(*(at - 1 if at - 1 in rules_at else at for at in starts))
    return named


def _numbers_in(headings: list[Heading]) -> list[tuple[Line, NumberedDeal]]:
    return [(line, said["deal"]) for line, said in headings if "deal" in said]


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


def _above_header(text: str, rules: Rules) -> tuple[list[Heading], list[Line]]:
    """The headings above a saved game, and the titles that could matter. Neither changes it."""
    headings, skipped = [], []
    for line in takewhile(lambda line: not find_header(iter([line])), content_lines(text)):
        if (said := understood(line)) is not None and not contradicts(said, rules):
            headings.append((line, said))
        elif could_matter(line):
            skipped.append(line)
    return headings, skipped


def _senders_result(
    headings: list[Heading], skipped: list[Line]
) -> tuple[tuple[Line, ...], tuple[int, int | None] | None, tuple[str, ...]]:
    """The skipped lines, with any figure that cannot be read; the result; and its help."""
    figures = {}
    for line, said in headings:
        for name in said.keys() & {"moves", "time"}:
            if re.fullmatch("[0-9]{1,8}", said[name]):
                figures[name] = int(said[name])
            elif said[name] not in ("", "null", "none"):
                skipped.append(Line(line.number, f"{name}={said[name]}"))
    result = (figures["moves"], figures.get("time")) if "moves" in figures else None
    help = {said[key]: True for _, said in headings for key in said if key.startswith("help ")}
    return tuple(sorted(skipped)), result, tuple(help)
