from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest

from klondike_widget import Position, Rules
from klondike_widget.solver import shortest
from klondike_widget.solver.kernel.rule_tables import tabulate
from tests.machine_code import compiled_and_plain
from tests.positions import KINDS_OF_BUILD, endgame, fewest_moves, laid_out, random_rules, wins
from tests.solver.cases import (
    searched,
    shortened,
)

pytestmark = pytest.mark.usefixtures("compiled_for_any_rules")


def won_endgames(kind, cards, tries):
    random = Random(kind)
    for _ in range(tries // 4):
        rules = random_rules(random, kind)
        for _ in range(4):
            position = endgame(random, rules, random.randint(*cards))
            if (found := searched(position, 20_000)).moves:
                yield position, found


def from_scratch(found):
    """A line too long to help, so that the search must find the shortest by itself."""
    return replace(found, moves=found.moves * 3, nodes=0)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS_OF_BUILD)
def test_no_legal_moves_win_an_endgame_sooner(kind):
    checked = 0
    for position, found in won_endgames(kind, (4, 10), 32):
        best = shortened(position, from_scratch(found))
        assert best.is_shortest, position
        assert wins(position, best.moves), position
        if truth := fewest_moves(position, 800):
            assert len(best.moves) == truth, position
            checked += 1
    assert checked >= 5


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["alternating", "same suit", "any suit", "random twins"])
def test_the_shortcuts_for_twins_and_late_side_moves_cost_no_move(kind):
    """This reaches positions too large to search unpruned."""
    checked = 0
    for position, found in won_endgames(kind, (12, 26), 80):
        best = shortened(position, from_scratch(found), 50_000)
        tables = tabulate(position.rules)
        tables = tables._replace(has_twins=False, has_pairs=False, is_downward=False)
        with patch("klondike_widget.solver.kernel.setup.tabulate", lambda _, t=tables: t):
            slow = shortened(position, from_scratch(found), 50_000)
        assert best.lower_bound <= len(slow.moves), position
        assert slow.lower_bound <= len(best.moves), position
        checked += best.is_shortest and slow.is_shortest and wins(position, best.moves)
    assert checked >= 8


def test_draws_and_turning_the_waste_count_but_the_finish_is_free():
    position = laid_out("KS", waste="JS QH", stock="", up="KC KD 10H 10S", rules=Rules(3))
    assert len(shortened(position, searched(position)).moves) == fewest_moves(position, 5000)


def test_the_line_and_the_bound_close_in_as_the_budget_grows():
    position = Position.deal(110, Rules(3))
    found = searched(position)
    results = [shortened(position, found, found.nodes + more) for more in (0, 1, 2, 500, 20_000)]
    results.append(shortened(position, found, 10**7))
    lengths = [len(result.moves) for result in results]
    bounds = [result.lower_bound for result in results]
    assert lengths == sorted(lengths, reverse=True)
    assert bounds == sorted(bounds)
    assert bounds[0] == 21 + 24 + 8
    assert lengths[0] > lengths[-1] == bounds[-1]
    assert [result.limit for result in results] == ["max_nodes"] * 5 + [None]
    assert results[3].nodes == found.nodes + 500
    assert all(wins(position, result.moves) for result in results)


@pytest.mark.parametrize(
    ("limit", "given"), [("seconds", {"seconds": 0}), ("max_memory", {"memory": 0})]
)
def test_a_limit_leaves_a_line_and_a_bound(limit, given):
    position = Position.deal(1)
    result = shortened(position, searched(position), None, **given)
    assert (result.limit, result.is_shortest) == (limit, False)
    assert 69 <= result.lower_bound < len(result.moves)
    assert wins(position, result.moves)


@pytest.mark.parametrize("rules", [Rules(3), Rules(build="other suit", spaces="any")], ids=str)
def test_plain_and_compiled_agree_to_the_node(rules):
    position = Position.deal(110, rules)
    found = replace(searched(position), nodes=0)
    compiled, plain = compiled_and_plain(
        shortest.MACHINE_CODE, lambda: shortened(position, found, 6000)
    )
    assert compiled == plain
