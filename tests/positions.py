"""Positions for tests, written by hand or made at random, and a search with no shortcuts."""

import functools
from math import inf
from random import Random

from klondike_widget import Card, Column, Game, Position, Rules, Verdict, solve
from klondike_widget.engine import DECK, SUITS
from klondike_widget.engine.rules import BUILDS, SPACES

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


def some_of(random, share, allowed):
    """A table with a random share of the pairs that a function allows."""
    return lambda card, under: allowed(card, under) and random.random() < share


def random_twins(random):
    group = {card: (random.randrange(2), random.randrange(2)) for card in DECK}
    return lambda card, under: card.rank == under.rank - 1 and group[card][0] == group[under][1]


OWN_BUILDS = {
    "random twins": random_twins,
    "random layers": lambda random: some_of(random, 0.5, BUILDS["any suit"]),
    "random downward": lambda random: some_of(random, 0.25, lambda a, b: a.rank < b.rank),
    "upward": lambda random: lambda a, b: a.rank == b.rank + 1 and a.is_red != b.is_red,
    "up or down": lambda random: lambda a, b: abs(a.rank - b.rank) == 1 and a.suit == b.suit,
    "random cycles": lambda random: some_of(random, random.choice([0.05, 0.12]), lambda a, b: True),
}
KINDS_OF_BUILD = [*BUILDS, *OWN_BUILDS]


def random_rules(random, kind):
    build = OWN_BUILDS[kind](random) if kind in OWN_BUILDS else kind
    spaces = random.choice([*SPACES, "kings", "none", lambda card: random.random() < 0.3])
    draw_count, passes = random.choice([1, 1, 2, 3, 3, 5, 24]), random.choice([None, None, 1, 2, 3])
    return Rules(draw_count, passes, random.random() < 0.7, build, spaces)


def random_position(random, rules, heights, column_counts=range(2, 8), disorder=None):
    """Foundations of these four heights, and any runs, face-down piles, stock and pass.

    A `disorder`, in ranks, makes a game that is more often lost: low cards tend to lie deep in the
    columns, runs are short, and the stock is large.
    """

    def low_first(cards):
        if disorder is None:
            return cards
        return sorted(cards, key=lambda card: card.rank + random.uniform(0, disorder))

    foundations = [
        [card for card in DECK if card.suit == suit][: max(0, height)]
        for suit, height in zip(SUITS, heights, strict=True)
    ]
    cards = [card for card in DECK if not any(card in pile for pile in foundations)]
    random.shuffle(cards)
    bases = low_first(cards)[::-1][: random.choice(column_counts)]
    runs, cards = [[base] for base in bases], [card for card in cards if card not in bases]
    for run in runs * random.randint(0, 1 if disorder else 5):
        if card := next((card for card in cards if rules.allows(card, run[-1])), None):
            run.append(card)
            cards.remove(card)
    in_stock = random.randint(0, len(cards) // (1 if disorder else random.choice([1, 3])))
    stock, piles = cards[:in_stock], [[] for _ in runs]
    for card in low_first(cards[in_stock:]):
        random.choice(piles).append(card)
    columns = [*map(Column, piles, runs), *[Column()] * (7 - len(runs))]
    random.shuffle(columns)
    cut, pass_number = random.randint(0, in_stock), random.randint(1, rules.passes or 1)
    return Position(stock[cut:], stock[:cut], foundations, columns, rules, pass_number)


def endgame(random, rules, cards):
    """A close game, not yet won, with about `cards` cards off its uneven foundations."""
    while True:
        suits = random.choices(SUITS, [random.uniform(0.2, 1) for _ in SUITS], k=cards)
        heights = [13 - suits.count(suit) for suit in SUITS]
        disorder = random.choice([2, 6, 100])
        position = random_position(random, rules, heights, [1, 1, 2, 3, 5, 7, 7], disorder)
        if not position.is_won:
            return position


def every_position(start):
    """Yields (moves, position) for all that legal moves reach, breadth first.

    Positions that differ only in the order of their columns count as one.
    """

    def key(position):
        return frozenset(position.columns), position.stock, position.waste, position.pass_number

    yield 0, start
    seen, queue = {key(start)}, [(0, start)]
    for moves, earlier in queue:
        for later in map(earlier.after, earlier.legal_moves):
            if (later_key := key(later)) not in seen:
                seen.add(later_key)
                queue.append((moves + 1, later))
                yield moves + 1, later


def fewest_moves(start, most_positions=inf, *, most_moves=inf, goal=lambda end: end.is_won):
    """The moves to a win or another `goal`: infinity if there is no way, None if a limit is hit."""
    for count, (moves, position) in enumerate(every_position(start)):
        if count > most_positions or moves > most_moves:
            return None
        if goal(position):
            return moves
    return inf


def wins(position, moves):
    """Whether the engine takes these moves, and is won at the last and no sooner."""
    for move in moves:
        position = position.after(move)
    return position.is_won


def random_walk(position, seed, steps):
    """Yields (position, move) along a seeded random game."""
    generator = Random(seed)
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
