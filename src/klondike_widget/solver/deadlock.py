"""A quick test for a deadlock: a few cards that lose the game wherever the others lie.

The simplest is a card dealt on top of both cards that it could be built on and a lower card of its
own suit. To find any deadlock, play a generous game in which moving a card never uses up a place
and the stock is free. What stays buried even there is buried for ever (de Ruiter, Leiden 2012).
That holds under any rules. `explain/story.py` says which cards are to blame.
"""

from ..bitboards.cards import ALL, BIT, CLUBS, card_set, members, number
from ..engine import Position
from .kernel.rule_tables import tabulate


def is_deadlocked(position: Position) -> bool:
    """Whether some piles are left when every card that might move has moved."""
    piles = [[BIT[card] for card in c.face_down + c.face_up[:1]] for c in position.columns if c]
    outside = card_set(sum(position.foundations, position.stock + position.waste))
    rules = tabulate(position.rules)
    buried = sum(sum(pile[:-1]) for pile in piles)
    fits, parents = rules.space_takes, 0
    while True:
        while fresh := (ALL & ~buried & ~outside | fits & outside) & ~parents:
            parents |= fresh
            for parent in members(fresh):
                fits |= rules.takes[number(parent)]
        movable = fits | _unblocked_in_suit(buried)
        before = buried, len(piles)
        for pile in piles:
            while pile and pile[-1] & movable:
                pile.pop()
                if pile:
                    buried ^= pile[-1]
        piles = [pile for pile in piles if pile]
        if (buried, len(piles)) == before:
            return bool(piles)


def _unblocked_in_suit(buried: int) -> int:
    """The cards with no buried card below them in their suit."""
    cards = 0
    for suit in range(4):
        blockers = buried & CLUBS << suit
        cards |= CLUBS << suit & (blockers & -blockers) - 1
    return cards
