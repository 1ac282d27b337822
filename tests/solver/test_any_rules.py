import csv
import threading
import tracemalloc
from collections import Counter
from functools import partial
from math import inf
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest

from klondike_widget import Position, Rules, Verdict, solve
from klondike_widget.solver import any_rules
from klondike_widget.solver.kernel import runner
from klondike_widget.solver.kernel.rule_tables import tabulate
from tests.machine_code import compiled_and_plain, in_plain_python
from tests.positions import KINDS_OF_BUILD, endgame, fewest_moves, laid_out, random_rules, wins
from tests.solver.cases import (
    budget,
    searched,
)

pytestmark = pytest.mark.usefixtures("compiled_for_any_rules")

HARD = Position.deal(1005, Rules(3, build="any suit", spaces="none"))


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS_OF_BUILD)
def test_a_win_replays_and_no_legal_moves_win_a_loss(kind):
    random, checked = Random(kind), Counter()
    for _ in range(24):
        rules = random_rules(random, kind)
        for _ in range(5):
            position = endgame(random, rules, random.randint(6, 18))
            result = searched(position, 50_000)
            checked[result.verdict] += 1
            if result.verdict is Verdict.WINNABLE:
                assert wins(position, result.moves), position
            elif result.verdict is Verdict.UNWINNABLE:
                truth = fewest_moves(position, 300)
                assert truth in (None, inf), position
                checked["lost"] += truth == inf
    assert checked[Verdict.WINNABLE] >= 10
    # Where cards can build upward, taking back may bring the whole deck into an endgame.
    is_open_ended = kind in ("upward", "up or down", "random cycles")
    assert checked[Verdict.UNKNOWN] <= (24 if is_open_ended else 0)
    assert checked["lost"] >= 3


@pytest.mark.parametrize("kind", ["alternating", "any suit", "other suit", "random layers"])
def test_fetching_and_easier_games_lose_no_win(kind):
    """This reaches positions too large to search unpruned."""
    random, losses = Random(kind), 0
    for _ in range(10):
        rules = random_rules(random, kind)
        unlayered = tabulate(rules)._replace(is_layered=False)
        for _ in range(8):
            position = endgame(random, rules, random.randint(18, 36))
            with patch.object(runner, "_FIRST_SHARE", 5):
                if searched(position, 20_000).verdict is not Verdict.UNWINNABLE:
                    continue
            with (
                patch("klondike_widget.solver.kernel.setup.tabulate", lambda _, t=unlayered: t),
                patch.object(any_rules, "easier_games", lambda _: ()),
            ):
                verdict = searched(position, 50_000).verdict
            assert verdict is not Verdict.WINNABLE, position
            losses += verdict is Verdict.UNWINNABLE
    assert losses >= 5


@pytest.mark.slow
def test_no_verdict_differs_from_other_solvers():
    """The rows are lonelybot's under the usual columns, and otherwise Solvitaire's."""
    with (Path(__file__).parent / "reference-variants.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["verdict"] != "unknown"]
    decided = 0
    for row in rows:
        rules = Rules(int(row["draw_count"]), build=row["build"], spaces=row["spaces"])
        verdict = searched(Position.deal(int(row["deal"]), rules), 30_000).verdict
        assert verdict.value in (row["verdict"], "unknown"), row
        decided += verdict is not Verdict.UNKNOWN
    assert decided > 0.8 * len(rows)


@pytest.mark.parametrize("draw_count", [1, 3])
def test_it_agrees_with_the_usual_search_under_the_usual_rules(compiled, draw_count):
    verdicts = set()
    for deal in range(1, 31):
        position = Position.deal(deal, Rules(draw_count))
        both = {searched(position, 30_000).verdict, solve(position, max_nodes=3000).verdict}
        assert both != {Verdict.WINNABLE, Verdict.UNWINNABLE}, deal
        verdicts |= both
    assert {Verdict.WINNABLE, Verdict.UNWINNABLE} <= verdicts


def allowing(*pairs):
    return Rules(build=lambda card, under: f"{card} {under}" in pairs, spaces="none")


def test_a_card_cannot_go_onto_its_own_run():
    """The matching lets K♠ and K♥ lie on each other, which would turn up the Queens."""
    rules = allowing("KH KS", "KS KH")
    position = laid_out("<QS> <QH> KS KH", up="KC KD JH JS", rules=rules)
    assert fewest_moves(position, 100) == inf
    assert searched(position).verdict is Verdict.UNWINNABLE


def test_a_win_is_found_though_the_first_try_went_round_a_cycle():
    rules = allowing("KH KS", "KS KH", "KS KD", "KD KC")
    position = laid_out("<QS> <QH> KS KH", "KC", up="QC KD JH JS", rules=rules)
    with patch.object(any_rules, "winning_line", side_effect=lambda *_: iter(())) as first_try:
        assert wins(position, searched(position).moves)
    assert first_try.called


@pytest.mark.parametrize("spaces", ["kings", "any"])
@pytest.mark.parametrize("build", [lambda a, b: True, lambda a, b: a.is_red != b.is_red])
def test_tables_full_of_cycles_are_won_from_the_deal(build, spaces):
    for deal in (1, 2, 3):
        position = Position.deal(deal, Rules(3, build=build, spaces=spaces))
        assert wins(position, searched(position).moves)


@pytest.mark.parametrize("build", ["same suit", "any suit", "other suit"])
def test_lines_are_of_a_length_to_watch(build):
    rules = Rules(build=build, spaces="any")
    lines = [searched(Position.deal(deal, rules)).moves for deal in range(1, 11)]
    lengths = [len(line) for line in lines if line]
    assert sum(lengths) / len(lengths) < 160


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["alternating", "other suit", "random cycles"])
def test_plain_and_compiled_agree_to_the_node(kind):
    random = Random(kind)
    for deal in range(1, 4):
        position = Position.deal(deal, random_rules(random, kind))
        compiled, plain = compiled_and_plain(
            any_rules.MACHINE_CODE, partial(searched, position, 3500)
        )
        assert compiled == plain


@pytest.mark.parametrize("nodes", [0, 1, 100, 3000, 12_345])
def test_the_limit_on_nodes_is_exact(nodes):
    result = searched(HARD, nodes)
    assert (result.verdict, result.limit, result.nodes) == (Verdict.UNKNOWN, "max_nodes", nodes)


def test_the_clock_and_the_stop_end_it():
    stop = threading.Event()
    stop.set()
    assert searched(HARD, None, stop=stop).limit == "stop"
    assert searched(HARD, None, seconds=0.01).limit == "seconds"


def test_it_keeps_within_its_memory():
    tracemalloc.start()
    result = searched(HARD, 10**7, memory=3_000_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert result.limit == "max_memory"
    assert 1_000_000 < peak <= 3_000_000


def test_plain_work_comes_in_small_slices():
    with in_plain_python(any_rules.MACHINE_CODE):
        assert len(list(any_rules.decide(HARD, budget(2000)))) >= 20
