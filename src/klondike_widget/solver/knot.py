"""Knots: a few cards that lose the game even if every other card lay uncovered.

The simplest is a card dealt on top of both cards that it could be built on and a lower card of its
own suit. To find any knot, play a generous game in which moving a card never uses up a place and
the stock is free. What stays buried even there is buried for ever (de Ruiter, Leiden 2012).
That holds under any rules.
"""

from ..bitboards.cards import ALL, BIT, CARD, CLUBS, card_set, members, number
from ..engine import Card, Position
from .kernel.rule_tables import RuleTables, tabulate


def find_knot(position: Position) -> tuple[Card, ...]:
    """Cards that lock each other in, column by column, or (). Each of them is needed for that."""
    piles = [[BIT[card] for card in c.face_down + c.face_up[:1]] for c in position.columns]
    outside = card_set(sum(position.foundations, position.stock + position.waste))
    rules = tabulate(position.rules)
    knot = _stuck(piles, outside, rules)
    for card in [card for pile in knot for card in pile]:
        knot = _stuck([[c for c in pile if c != card] for pile in knot], outside, rules) or knot
    return tuple(CARD[card] for pile in knot for card in pile)


def _stuck(piles: list[list[int]], outside: int, rules: RuleTables) -> list[list[int]]:
    """What is left of the piles when every card that might move has moved.

    Cards in no pile count as lying uncovered in a column, but for those `outside` the columns.
    """
    piles = [pile[:] for pile in piles if pile]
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
            return piles


def _unblocked_in_suit(buried: int) -> int:
    """The cards with no buried card below them in their suit."""
    cards = 0
    for suit in range(4):
        blockers = buried & CLUBS << suit
        cards |= CLUBS << suit & (blockers & -blockers) - 1
    return cards
