"""Positions and games as text, and other programs' deals."""

import re

from ..engine import SUITS, Card, Column, Position, Rules


def read_position(text: str, rules: Rules | None = None) -> Position:
    """Read `str(position)`."""
    fields = dict(line.strip().split(":", 1) for line in text.strip().splitlines())
    line = fields["Rules"]
    passes = re.search(r"pass (\d+) of (\d+)", line)
    rules = Rules(3 if "draw 3" in line else 1, passes and int(passes[2]), "no take" not in line)
    stock, waste, tops = (
        tuple(map(Card.parse, fields[name].split())) for name in ("Stock", "Waste", "Foundations")
    )
    heights = {card.suit: card.rank for card in tops}
    foundations = tuple(tuple(Card(r + 1, s) for r in range(heights.get(s, 0))) for s in SUITS)
    columns = tuple(
        Column(
            tuple(Card.parse(word[1:-1]) for word in words if word[0] == "<"),
            tuple(Card.parse(word) for word in words if word[0] != "<"),
        )
        for words in (fields[str(n)].split() for n in range(1, 8))
    )
    return Position(stock, waste, foundations, columns, rules, int(passes[1]) if passes else 1)
