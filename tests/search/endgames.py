"""Small positions to search."""

import random
from dataclasses import replace
from math import inf

from klondike_widget import Card, Column, Position, Rules
from klondike_widget.engine.position import FULL_FOUNDATIONS
from tests.positions import endgame, fewest_moves

ALL_RULES = [
    Rules(draw_count, passes, take_back)
    for draw_count in (1, 3)
    for passes in (None, 1, 2)
    for take_back in (True, False)
]


def random_table(seed):
    """Rules with no name, which may build up or in a ring."""
    chance = random.Random(seed).random
    return Rules(
        1 + seed % 3,
        build=lambda card, under: chance() < (0.5 if card.rank == under.rank - 1 else 0.04),
        spaces=lambda card: chance() < 0.3,
    )


OTHER_RULES = [
    *(Rules(2, build=build) for build in ("same suit", "any suit", "other suit")),
    *(Rules(spaces=spaces) for spaces in ("any", "none", lambda card: card.suit == "H")),
    Rules(5, build="any suit", spaces="any"),
    *map(random_table, range(4)),
]


def lay_out(*columns, stock="", waste="", rules=None):
    """Columns such as "KS QH | 9C 8D", face down to the left. All other cards have gone up."""

    def cards(text):
        return tuple(map(Card.parse, text.split()))

    piles = [Column(*map(cards, column.rpartition("|")[::2])) for column in columns]
    down = {*cards(stock), *cards(waste), *(card for pile in piles for card in pile)}
    foundations = [[card for card in suit if card not in down] for suit in FULL_FOUNDATIONS]
    piles += [Column()] * (7 - len(piles))
    return Position(cards(stock), cards(waste), foundations, piles, rules)


def random_endgame(seed, rules):
    """A few cards, then a few random moves, which build runs and take cards back."""
    generator = random.Random(seed)
    position = endgame(generator, rules, generator.randint(3, 8))
    for _ in range(generator.randint(0, 12)):
        children = [position.after(move) for move in position.legal_moves]
        position = generator.choice([child for child in children if not child.is_won] or [position])
    return position


def shortest_length(start, limit):
    """None if there is no win within `limit` moves."""
    moves = fewest_moves(start, most_moves=limit)
    return None if moves == inf else moves


def stuck():
    """The Queen lies on its own Jack and on both Kings that could take it."""
    return replace(lay_out("KS KC JH | QH", "KH", "KD"), rules=Rules(take_back=False))
