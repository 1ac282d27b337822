"""One deal, played out by a player that may break the rules or never stop."""

from __future__ import annotations

import time
from collections import Counter
from typing import Literal, NamedTuple

from ..engine import IllegalMoveError, Move, NotationError, Rules
from ..engine.errors import quoted
from ..engine.position import position_of
from ..players.view import Player, View
from ..runtime.processes import Failure
from .deals import Deal, deal_in_words

# One return to a position is no loop yet: a player that throws dice may well leave it next time.
MOST_VISITS = 25
MOST_MOVES = 10_000

Outcome = Literal["won", "resigned", "illegal move", "loop", "error", "exit", "timeout"]
"""Only a tournament has the last three. Elsewhere a player's exception is raised."""


class GameRow(NamedTuple):
    """One game of an evaluation. For a numbered deal, pandas, CSV and JSON all take its values."""

    deal: Deal
    """The deal's number, or the position that was given."""
    outcome: Outcome
    move_count: int
    seconds: float
    fault: str | None
    """What went wrong, with the deal and the move, unless the player won or resigned."""


def play_out(deal: Deal, *, player: Player, rules: Rules) -> tuple[GameRow, tuple[Move, ...]]:
    """How the game ended, and its moves."""
    began = time.perf_counter()
    moves: list[Move] = []
    outcome, fault = _play(player, deal, rules, moves)
    return GameRow(deal, outcome, len(moves), time.perf_counter() - began, fault), tuple(moves)


def _play(
    player: Player, deal: Deal, rules: Rules, moves: list[Move]
) -> tuple[Outcome, str | None]:
    position = position_of(deal, rules)
    name, visits = deal_in_words(deal), Counter([position])
    while not position.is_won:
        where = f"{name}, move {len(moves) + 1}"
        try:
            answer = player(View(position))
        except Failure as failure:
            return failure.kind, f"{where}: the player {failure}"
        except Exception as error:
            raise RuntimeError(f"{where}: the player raised {error!r}") from error
        if answer is None:
            return "resigned", None
        if not isinstance(answer, Move | str):
            return "illegal move", f"{where}: {quoted(answer)} is not a Move, nor None to resign"
        try:
            move = Move.parse(answer)
            position = position.after(move)
        except NotationError as error:
            return "illegal move", f"{where}: {error}"
        except IllegalMoveError as error:
            return "illegal move", f"{where}: {answer} is illegal: {error}"
        moves.append(move)
        visits[position] += 1
        if visits[position] == MOST_VISITS:
            return "loop", f"{where}: {move} loops, reaching one position {MOST_VISITS} times"
        if len(moves) == MOST_MOVES and not position.is_won:
            return "loop", f"{where}: {move} is the last move allowed, as the player seems to loop"
    return "won", None
