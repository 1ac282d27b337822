"""Positions for tests, written with only the cards that matter."""

import functools
import random

from klondike_widget import Card, Column, Game, Position, Rules, Verdict, solve
from klondike_widget.engine import DECK, SUITS

EVERY_KIND_OF_RULES = [
    Rules(draw, passes, take_back)
    for draw in (1, 3)
    for passes in (None, 1, 3)
    for take_back in (True, False)
]


def cards(text):
    return tuple(Card.parse(word.strip("<>")) for word in text.split())


def laid_out(*columns, waste="", up="", stock=None, rules=None, pass_number=1):
    """The other cards go to the stock or, if that is given, under a King in column 7."""
    piles = [
        Column(
            *(cards(" ".join(w for w in text.split() if ("<" in w) == d)) for d in (True, False))
        )
        for text in (*columns, *[""] * (7 - len(columns)))
    ]
    heights = {card.suit: card.rank for card in cards(up)}
    foundations = [[Card(r + 1, suit) for r in range(heights.get(suit, 0))] for suit in SUITS]
    placed = {*cards(waste), *cards(stock or "")}.union(*piles, *foundations)
    rest = tuple(card for card in DECK if card not in placed)
    if stock is not None and rest:
        piles[6] = Column(rest[:-1], rest[-1:])
    stock = rest if stock is None else cards(stock)
    return Position(stock, cards(waste), foundations, piles, rules or Rules(), pass_number)


def random_walk(position, seed, steps):
    """Yields (position, move) along a seeded random game."""
    generator = random.Random(seed)
    for _ in range(steps):
        if not position.legal_moves:
            return
        move = generator.choice(position.legal_moves)
        yield position, move
        position = position.after(move)


@functools.cache
def winning_line(deal, draw_count=1):
    return solve(Position.deal(deal, Rules(draw_count)), max_nodes=100_000).moves


ONE_FROM_WINNING = laid_out("<QS> KH", "KS", "KD", "KC", up="QC QD QH JS")
"""KH>F wins."""

TALLEST = laid_out(
    *[""] * 6, "<2C> <3C> <4C> <5C> <6C> <7C> KS QH JS 10H 9S 8H 7S 6H 5S 4H 3S 2H AS"
)


@functools.cache
def slip():
    """A deal, a line of sound moves in it, and a next move that loses it."""
    for deal in range(2, 200):
        game = Game(deal, Rules(3))
        for sound in winning_line(deal, 3)[:25]:
            for move in game.position.legal_moves:
                verdict = solve(game.position.after(move), max_nodes=500).verdict
                if game.move_count > 2 and move.card and verdict is Verdict.UNWINNABLE:
                    return deal, game.history, move
            game.play(sound)
    raise AssertionError("no deal has a losing move")


@functools.cache
def hopeless_deal():
    """A Draw 3 deal that is quickly proved lost."""
    starts = ((deal, Position.deal(deal, Rules(3))) for deal in range(1, 200))
    return next(
        n for n, start in starts if solve(start, max_nodes=50).verdict is Verdict.UNWINNABLE
    )
