"""Positions that no deal would give, and ways to play them."""

from functools import partial
from math import inf
from random import Random

from klondike_widget import Column, Position, Rules
from klondike_widget.engine import DECK, SUITS
from klondike_widget.players import View
from klondike_widget.players.judge import player as judge
from klondike_widget.players.planning import plans, racing
from tests.positions import EVERY_KIND_OF_RULES as EVERY_KIND_OF_RULES
from tests.positions import fewest_moves, random_position

_LOTS = Random(1)
OTHER_RULES = {
    "draw 2": Rules(2),
    "draw 5, 2 passes": Rules(5, 2),
    "draw 24": Rules(24),
    "same suit, any space": Rules(1, build="same suit", spaces="any"),
    "any suit, no space": Rules(3, build="any suit", spaces="none"),
    "other suit": Rules(4, 2, False, build="other suit"),
    "up": Rules(3, build=lambda card, under: under.builds_on(card), spaces=lambda c: c.rank < 9),
    "ring": Rules(2, build=lambda c, u: (u.rank - c.rank) % 13 == 1 and c.is_red != u.is_red),
    "by lot": Rules(
        3, build=lambda *_: _LOTS.random() < 0.04, spaces=lambda _: _LOTS.random() < 0.2
    ),
}


def scattered(seed, rules, heights=range(10)):
    """A random position with foundations of about one of these heights."""
    random = Random(seed)
    height = random.choice(heights)
    return random_position(random, rules, [height + random.randint(-2, 2) for _ in SUITS])


def rearranged(position, seed):
    """The position with its hidden cards in other places. It owes nothing to `View.sample`."""
    stock_is_hidden = position.rules.passes and position.pass_number == 1
    cards = [card for column in position.columns for card in column.face_down]
    cards += position.stock if stock_is_hidden else ()
    Random(seed).shuffle(cards)
    columns = [Column([cards.pop() for _ in c.face_down], c.face_up) for c in position.columns]
    stock = cards if stock_is_hidden else position.stock
    return Position(
        stock, position.waste, position.foundations, columns, position.rules, position.pass_number
    )


def follow(player, position):
    """The positions and the moves of a player's game, which must repeat no position."""
    positions, moves = {position: None}, []
    while (move := player(View(position))) is not None:
        position = position.after(move)
        assert position not in positions, f"{move} loops back to\n{position}"
        positions[position] = None
        moves.append(move)
    return list(positions), moves


def is_progress(start, end):
    def counts(position):
        face_down = sum(len(column.face_down) for column in position.columns)
        up = sum(map(len, position.foundations))
        return face_down, len(position.stock + position.waste), -up

    return any(now < before for before, now in zip(counts(start), counts(end), strict=True))


def can_progress(start, most=inf):
    """By every legal move. None if `most` positions showed no progress, and there are more."""
    moves = fewest_moves(start, most, goal=partial(is_progress, start))
    return None if moves is None else moves < inf


def forget_decisions():
    """Or the players would only repeat themselves."""
    judge._steps.clear()
    judge._chances_ahead.clear()
    plans._best_steps.clear()
    racing._cached_wins.cache_clear()


def written(text, rules="draw 1"):
    """A position from a few lines. The cards left out lie face down at the `...`."""
    lines = dict(line.strip().split(":") for line in text.strip().splitlines())
    named = {word.strip("<>") for words in lines.values() for word in words.split()}
    tops = [card for card in DECK if str(card) in lines.get("Foundations", "").split()]
    up = {card for card in DECK for top in tops if card.suit == top.suit and card.rank < top.rank}
    rest = " ".join(f"<{card}>" for card in DECK if str(card) not in named and card not in up)
    piles = [
        f"{name}:{lines.get(name, '')}" for name in ("Stock", "Waste", "Foundations", *"1234567")
    ]
    return Position.parse("\n".join([f"Rules: {rules}", *piles]).replace("...", rest))
