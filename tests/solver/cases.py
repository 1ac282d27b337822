"""Rules and positions for the solver's tests, and ways to run each search alone."""

from itertools import product

from klondike_widget import Card, Position, Rules
from klondike_widget.engine import DECK
from klondike_widget.slices import finish
from klondike_widget.solver import any_rules, shortest, usual
from klondike_widget.solver.budget import Budget
from klondike_widget.solver.kernel.runner import Spending

EVERY_KIND_OF_RULES = [Rules(*kind) for kind in product((1, 3), (None, 1, 2, 3), (True, False))]
EVERY_DRAW_COUNT = [
    Rules(count, passes, count % 3 > 0)
    for count in range(1, 25)
    for passes in (None, 1 + count % 2)
]


def searched_out(game):
    """The usual search of one game alone, with no look for a knot and no easier game."""
    search = usual.new_search(game, Spending(budget(10**7)))
    finish(search.work(10**7))
    return search


def budget(nodes=None, seconds=None, memory=10**9, stop=None):
    return Budget(seconds, nodes, memory, stop)


def searched(position, nodes=10**6, **limits):
    """The search for any rules alone, which also takes the usual rules."""
    return finish(any_rules.decide(position, budget(nodes, **limits)))


def shortened(position, found, nodes=10**6, **limits):
    return finish(shortest.shorten(position, budget(nodes, **limits), found))


def written(foundations, *columns, stock="", waste="", rules="draw 1"):
    """A position by hand. The cards not named lie under column 1, lowest on top, harming none."""
    named = " ".join([*columns, stock, waste]).replace("<", "").replace(">", "").split()
    heights = {card.suit: card.rank for card in map(Card.parse, foundations.split())}
    rest = [c for c in reversed(DECK) if c.rank > heights.get(c.suit, 0) and str(c) not in named]
    columns = [" ".join([*(f"<{card}>" for card in rest), columns[0]]), *columns[1:], *[""] * 6]
    lines = [f"Rules: {rules}", f"Stock: {stock}", f"Waste: {waste}", f"Foundations: {foundations}"]
    lines += [f"{number}: {column}" for number, column in enumerate(columns[:7], start=1)]
    return Position.parse("\n".join(lines))
