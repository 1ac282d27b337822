"""A game as people pass it on: a saved game, a link, a result, or a deal and any moves."""

import re
from typing import NamedTuple

from ..engine import IllegalMoveError, NotationError, Rules
from .moves import MoveReader
from .numbered import OURS, NumberedDeal
from .parts import read_parts
from .pasted import MAX_LONG_TEXT, Line, content_lines, plain_text
from .saved_game import SavedGame, find_header, read_titled_game
from .titles import Heading, rules_in_force

# The last line of the board's Copy result, where the game has no link.
_PYTHON = re.compile(r"from klondike_widget import [\w, ]{1,60}; \w+\(\w+\.parse\('([^']*)'\)+")
_EXPECTED = "a deal number, a position or a saved game"


class PastedGame(NamedTuple):
    """What a pasted text was understood to hold, for showing before the game is opened."""

    game: SavedGame
    name: str
    """`Game #12`, `Green Felt #815` or `A set position`."""
    skipped: tuple[Line, ...]
    """What set nothing, but could bear on the game."""
    result: tuple[int, int | None] | None
    """The moves and the seconds in which the sender won."""


def read_pasted(text: str | bytes, rules: Rules) -> PastedGame:
    """Read a game in any form. `rules` serves text that states no draw count.

    It never warns. Whether the moves are legal shows in `SavedGame.replay`.
    """
    text = plain_text(text, "a game", MAX_LONG_TEXT)
    text = _PYTHON.sub(lambda match: match[1].replace("\\n", "\n"), text)
    if find_header(content_lines(text)):
        game, headings, skipped = read_titled_game(text)
        deal = NumberedDeal(OURS, game.deal) if game.deal else None
    else:
        game, deal, headings, skipped = _read_deal_and_moves(text, rules)
    result, unread = _result_in(headings)
    return PastedGame(game, str(deal or "A set position"), tuple(sorted(skipped + unread)), result)


def _read_deal_and_moves(
    text: str, rules: Rules
) -> tuple[SavedGame, NumberedDeal | None, list[Heading], list[Line]]:
    parts = read_parts(plain_text(text, "a deal and its moves"), _EXPECTED)
    # A text that states its draw count leaves out the rules that are as usual.
    has_draw = any("draw_count" in said for _, said in parts.headings)
    start = parts.position(*rules_in_force(parts.headings, Rules() if has_draw else rules))
    try:
        found = list(MoveReader(start, []).in_lines(parts.moves))
    except IllegalMoveError as error:
        raise NotationError(str(error)) from None
    number = parts.deal.number if parts.deal and parts.deal.program == OURS else None
    moves, lines = [move for _, move in found], [line.number for line, _ in found]
    game = SavedGame(number, start, moves, [], move_lines=lines)
    return game, parts.deal, parts.headings, parts.skipped


def _result_in(headings: list[Heading]) -> tuple[tuple[int, int | None] | None, list[Line]]:
    """The sender's result, and any part of it that cannot be read."""
    result, unread = {}, []
    for line, said in headings:
        for name in said.keys() & {"moves", "time"}:
            if re.fullmatch("[0-9]{1,8}", said[name]):
                result[name] = int(said[name])
            else:
                unread.append(Line(line.number, f"{name}={said[name]}"))
    return (result["moves"], result.get("time")) if "moves" in result else None, unread
