"""Games #1-1000 against the verdicts of lonelybot 0.2.3, an independent solver."""

import csv
from pathlib import Path

import pytest

from klondike_widget import Position, Rules, Verdict, solve
from tests.solver.positions import wins

with Path(__file__).with_name("reference-verdicts.csv").open() as file:
    REFERENCE = list(csv.DictReader(file))


@pytest.mark.parametrize(("draw_count", "least_decided"), [(1, 930), (3, 900)])
def test_most_deals_are_decided_in_100_000_nodes_and_all_rightly(
    compiled, draw_count, least_decided
):
    decided = 0
    for row in REFERENCE:
        if int(row["draw_count"]) == draw_count:
            start = Position.deal(int(row["deal"]), Rules(draw_count))
            result = solve(start, max_nodes=100_000)
            assert result.verdict.value in (row["verdict"], "unknown"), row
            assert wins(start, result.moves) == (result.verdict is Verdict.WINNABLE), row
            decided += result.verdict is not Verdict.UNKNOWN
    assert decided >= least_decided
