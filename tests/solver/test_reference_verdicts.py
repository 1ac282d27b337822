"""Games #1-1000 against the verdicts of lonelybot 0.2.3, an independent solver."""

import csv
from pathlib import Path

import pytest

from klondike_widget import Position, Rules, Verdict, solve
from tests.positions import wins

with Path(__file__).with_name("reference-verdicts.csv").open() as file:
    REFERENCE = list(csv.DictReader(file))


@pytest.mark.slow
@pytest.mark.parametrize(("draw_count", "most_hard"), [(1, 4), (3, 18)])
def test_every_deal_is_decided_rightly_and_few_take_100_000_nodes(compiled, draw_count, most_hard):
    """Node counts are the same on every machine, so the limits leave no slack."""
    rows = [row for row in REFERENCE if int(row["draw_count"]) == draw_count]
    assert len(rows) == 1000
    hard = []
    for row in rows:
        start = Position.deal(int(row["deal"]), Rules(draw_count))
        result = solve(start, max_nodes=2_000_000)
        assert result.verdict.value == row["verdict"], row
        assert wins(start, result.moves) == (result.verdict is Verdict.WINNABLE), row
        if result.nodes > 100_000:
            hard.append(row["deal"])
    assert len(hard) <= most_hard
