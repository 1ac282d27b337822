"""The names by which the page's script knows the piles, on a board and in a viewer."""

from ..engine import SUITS, Move, Position
from ..engine.piles import Pile


def piles_of(position: Position) -> dict[str, Pile]:
    """Every pile by its name, each with its top card last."""
    return {
        "stock": position.stock[::-1],
        "waste": position.waste,
        **{f"foundation-{s}": pile for s, pile in zip(SUITS, position.foundations, strict=True)},
        **{str(number): tuple(column) for number, column in enumerate(position.columns, start=1)},
    }


def pile_of(move: Move) -> str:
    """The name of the pile that a move goes to."""
    if move.card is None:
        return "stock"
    return str(move.to) if isinstance(move.to, int) else f"foundation-{move.card.suit}"
