"""Positions for the solver's tests, and a search with no shortcuts to check it against."""

from itertools import product

from klondike_widget import Card, Column, Position, Rules
from klondike_widget.engine import DECK, SUITS
from klondike_widget.slices import finish
from klondike_widget.solver import usual
from klondike_widget.solver.budget import Budget
from klondike_widget.solver.kernel.runner import Spending

EVERY_KIND_OF_RULES = [Rules(*kind) for kind in product((1, 3), (None, 1, 2, 3), (True, False))]
EVERY_DRAW_COUNT = [
    Rules(count, passes, count % 3 > 0)
    for count in range(1, 25)
    for passes in (None, 1 + count % 2)
]


def small_position(random, rules, cards):
    """About `cards` cards off the foundations, piled with little regard to how a deal would."""
    heights = dict.fromkeys(SUITS, 13)
    weights = [random.uniform(0.2, 1) for _ in SUITS]
    for suit in random.choices(SUITS, weights, k=cards):
        heights[suit] = max(0, heights[suit] - 1)
    foundations = [[c for c in DECK if c.suit == s and c.rank <= heights[s]] for s in SUITS]
    rest = [card for card in DECK if card.rank > heights[card.suit]]
    # Low cards tend to lie deep, which makes for close games.
    disorder = random.choice([3, 8, 100])
    rest.sort(key=lambda card: card.rank + random.uniform(0, disorder))
    row = random.sample(rest, random.randint(0, len(rest) * 2 // 3))
    rest = [card for card in rest if card not in row]

    piles = [[] for _ in range(random.choice([1, 2, 3, 5, 7, 7]))]
    for number, card in enumerate(rest):
        (piles[number] if number < len(piles) else random.choice(piles)).append(card)
    columns = [Column(tuple(pile[:-1]), tuple(pile[-1:])) for pile in piles]
    for number, column in enumerate(columns):
        while column.face_up and random.random() < 0.4:
            if fitting := [card for card in row if card.builds_on(column[-1])]:
                row.remove(fitting[0])
                column = columns[number] = column.with_run((fitting[0],))
    columns += [Column()] * (7 - len(columns))
    waste, pass_number = random.randint(0, len(row)), random.randint(1, rules.passes or 1)
    return Position(row[waste:], row[:waste], foundations, columns, rules, pass_number)


def can_be_won(position, most_positions):
    """Try every legal move of the engine. None if that takes too long."""
    seen, stack = set(), [position]
    while stack:
        position = stack.pop()
        if position.is_won:
            return True
        key = frozenset(position.columns), position.stock, position.waste, position.pass_number
        if key not in seen:
            if len(seen) == most_positions:
                return None
            seen.add(key)
            stack += map(position.after, reversed(position.legal_moves))
    return False


def searched_out(game):
    """The usual search of one game alone, with no look for a knot and no easier game."""
    search = usual.new_search(game, Spending(Budget(None, 10**7, 10**8, None)))
    finish(search.work(10**7))
    return search


def wins(position, moves):
    """Whether the engine takes these moves, and is won at the last and no sooner."""
    for move in moves:
        position = position.after(move)
    return position.is_won


def written(foundations, *columns, stock="", waste="", rules="draw 1"):
    """A position by hand. The cards not named lie under column 1, lowest on top, harming none."""
    named = " ".join([*columns, stock, waste]).replace("<", "").replace(">", "").split()
    heights = {card.suit: card.rank for card in map(Card.parse, foundations.split())}
    rest = [c for c in reversed(DECK) if c.rank > heights.get(c.suit, 0) and str(c) not in named]
    columns = [" ".join([*(f"<{card}>" for card in rest), columns[0]]), *columns[1:], *[""] * 6]
    lines = [f"Rules: {rules}", f"Stock: {stock}", f"Waste: {waste}", f"Foundations: {foundations}"]
    lines += [f"{number}: {column}" for number, column in enumerate(columns[:7], start=1)]
    return Position.parse("\n".join(lines))
