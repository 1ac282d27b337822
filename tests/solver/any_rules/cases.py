"""Rules of every kind, positions under them, and a breadth-first search with no shortcuts."""

from klondike_widget import Column, Position, Rules
from klondike_widget.engine import DECK, SUITS
from klondike_widget.engine.rules import BUILDS, SPACES
from klondike_widget.slices import finish
from klondike_widget.solver import any_rules, shortest
from klondike_widget.solver.budget import Budget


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
    "random rings": lambda random: some_of(random, random.choice([0.05, 0.12]), lambda a, b: True),
}
KINDS_OF_BUILD = [*BUILDS, *OWN_BUILDS]


def random_rules(random, kind):
    build = OWN_BUILDS[kind](random) if kind in OWN_BUILDS else kind
    spaces = random.choice([*SPACES, "kings", "none", lambda card: random.random() < 0.3])
    draw_count, passes = random.choice([1, 1, 2, 3, 3, 5, 24]), random.choice([None, None, 1, 2, 3])
    return Rules(draw_count, passes, random.random() < 0.7, build, spaces)


def endgame(random, rules, cards):
    """About `cards` cards off the foundations, with low ones tending to lie deep."""
    heights = dict.fromkeys(SUITS, 13)
    for suit in random.choices(SUITS, [random.uniform(0.2, 1) for _ in SUITS], k=cards):
        heights[suit] = max(0, heights[suit] - 1)
    foundations = [[c for c in DECK if c.suit == s and c.rank <= heights[s]] for s in SUITS]
    rest = [card for card in DECK if card.rank > heights[card.suit]]
    disorder = random.choice([2, 6, 100])
    rest.sort(key=lambda card: card.rank + random.uniform(0, disorder))
    row = random.sample(rest, random.randint(0, len(rest) * 2 // 3))
    piles = [[] for _ in range(random.choice([2, 4, 7, 7, 7]))]
    for number, card in enumerate(card for card in rest if card not in row):
        (piles[number] if number < len(piles) else random.choice(piles)).append(card)
    columns = [Column(tuple(pile[:-1]), tuple(pile[-1:])) for pile in piles]
    for number, column in enumerate(columns):
        while column and random.random() < 0.4:
            if fitting := [card for card in row if rules.allows(card, column[-1])]:
                row.remove(fitting[0])
                column = columns[number] = column.with_run((fitting[0],))
    columns += [Column()] * (7 - len(columns))
    waste, pass_number = random.randint(0, len(row)), random.randint(1, rules.passes or 1)
    position = Position(row[waste:], row[:waste], foundations, columns, rules, pass_number)
    return endgame(random, rules, cards) if position.is_won else position


def fewest_moves(position, most_positions):
    """Try every legal move of the engine. Infinity if none wins, and None if it takes too long."""
    seen, level, moves = set(), [position], 0
    while level:
        moves, following = moves + 1, []
        for earlier in level:
            for later in map(earlier.after, earlier.legal_moves):
                if later.is_won:
                    return moves
                key = frozenset(later.columns), later.stock, later.waste, later.pass_number
                if key not in seen:
                    seen.add(key)
                    following.append(later)
            if len(seen) > most_positions:
                return None
        level = following
    return float("inf")


def budget(nodes=None, seconds=None, memory=10**9, stop=None):
    return Budget(seconds, nodes, memory, stop)


def searched(position, nodes=10**6, **limits):
    """The general search alone, which also takes the usual rules."""
    return finish(any_rules.decide(position, budget(nodes, **limits)))


def shortened(position, found, nodes=10**6, **limits):
    return finish(shortest.shorten(position, budget(nodes, **limits), found))
