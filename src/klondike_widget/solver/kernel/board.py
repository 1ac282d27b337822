"""What a step does, and which cards are safe, under any rules."""

from ...bitboards.cards import BIT, CARD, number, top_cards
from ...bitboards.moves import Bitboard, after
from ...engine import DRAW, IllegalMoveError, Move, Position
from ...engine.moves import FOUNDATION
from .rule_tables import SPACE
from .setup import Setup


def moved(setup: Setup, board: Bitboard, step: int) -> Bitboard:
    """The board after a step. A bottom card that may fill a space is built as it turns up."""
    base = step & board[0]
    under = setup.under[number(base)] if base else 0
    bases, built, stock, foundations = after(board, step, under)
    in_space = under & setup.bottoms & setup.rules.space_takes
    return bases ^ in_space, built | in_space, stock, foundations


def is_safe(setup: Setup, foundations: int, card: int) -> bool:
    """Whether no card will ever need to lie on this one."""
    return setup.rules.needed_by[number(card)] & ~foundations == 0


def worth_taking_back(setup: Setup, foundations: int) -> int:
    """The foundations' top cards that may be taken back, and are not safe."""
    tops, useful = top_cards(foundations) if setup.rules.take_back else 0, 0
    while tops:
        if not is_safe(setup, foundations, tops & -tops):
            useful |= tops & -tops
        tops &= tops - 1
    return useful


def play(position: Position, card: int, target: int) -> tuple[Position, list[Move]]:
    """Move a card in the engine, with any draws that it takes. This is not compiled.

    The target is a card or `SPACE`. Any higher bit stands for the card's foundation.
    """
    moves = []
    while CARD[card] in position.stock + position.waste[:-1]:
        moves.append(DRAW)
        position = position.after(DRAW)
    if target > SPACE:
        moves.append(Move(CARD[card], FOUNDATION))
    else:
        tops = [BIT[column[-1]] if column else SPACE for column in position.columns]
        if target not in tops:
            raise IllegalMoveError(f"{CARD[card]} has no place")
        moves.append(Move(CARD[card], tops.index(target) + 1))
    return position.after(moves[-1]), moves
