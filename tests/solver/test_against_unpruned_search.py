from collections import Counter
from math import inf
from random import Random

import pytest

from klondike_widget import Verdict, solve
from klondike_widget.solver import usual
from klondike_widget.solver.kernel.setup import NO_LIMIT, read_position
from klondike_widget.solver.kernel.stock import within_reach
from klondike_widget.solver.usual.dead_ends import is_dead_end
from tests.machine_code import in_plain_python
from tests.positions import endgame, fewest_moves, wins
from tests.solver.cases import (
    EVERY_DRAW_COUNT,
    EVERY_KIND_OF_RULES,
    searched_out,
)

pytestmark = pytest.mark.usefixtures("compiled")


def confirmed_verdict(position, most_positions):
    """Gives "won" if the line wins, "lost" if no legal moves do, or None if those are too many."""
    result = solve(position, max_nodes=10**6)
    if result.verdict is Verdict.WINNABLE:
        assert wins(position, result.moves), position
        return "won"
    assert result.verdict is Verdict.UNWINNABLE, position
    truth = fewest_moves(position, most_positions)
    assert truth in (None, inf), position
    return "lost" if truth == inf else None


@pytest.mark.parametrize("rules", EVERY_KIND_OF_RULES, ids=str)
def test_small_positions(rules):
    random, checked = Random(str(rules)), Counter()
    for _ in range(100):
        position = endgame(random, rules, random.randint(6, 18))
        checked[confirmed_verdict(position, 400)] += 1
    assert checked["won"] >= 10
    assert checked["lost"] >= 3


@pytest.mark.parametrize("rules", EVERY_KIND_OF_RULES, ids=str)
def test_no_play_leads_from_a_lost_position_to_a_winnable_one(rules):
    """This reaches positions too large to search unpruned."""
    random, losses = Random(str(rules)), 0
    for _ in range(10):
        position, was_lost = endgame(random, rules, random.randint(18, 32)), False
        for _ in range(6):
            verdict = solve(position, max_nodes=5000).verdict
            assert not (was_lost and verdict is Verdict.WINNABLE), position
            was_lost |= verdict is Verdict.UNWINNABLE
            for _ in range(random.randint(1, 6)):
                if position.legal_moves:
                    position = position.after(random.choice(position.legal_moves))
        losses += was_lost
    assert losses


def test_an_easier_game_is_won_whenever_the_real_one_is():
    random, checked = Random(1), 0
    for rules in EVERY_KIND_OF_RULES * 15 + EVERY_DRAW_COUNT * 3:
        position = endgame(random, rules, random.randint(10, 30))
        if solve(position, max_nodes=2000).moves:
            for game in usual.easier_games(read_position(position)):
                assert searched_out(game).is_won, position
                checked += 1
    assert checked > 100


@pytest.mark.slow
def test_every_draw_count():
    random, checked = Random(1), Counter()
    for rules in EVERY_DRAW_COUNT * 16:
        position = endgame(random, rules, random.randint(8, 20))
        checked[confirmed_verdict(position, 200)] += 1
    assert min(checked["won"], checked["lost"]) >= 100


@pytest.mark.slow
def test_a_search_that_ignores_dead_ends_loses_each_of_them(monkeypatch):
    random, lost = Random(2), 0
    monkeypatch.setattr(usual.search, "is_dead_end", lambda *_: False)
    with in_plain_python(usual.MACHINE_CODE):
        for rules in (EVERY_KIND_OF_RULES * 3 + EVERY_DRAW_COUNT) * 8:
            position = endgame(random, rules, random.randint(10, 40))
            setup = read_position(position)
            passes_left = NO_LIMIT if setup.passes_left else 0
            reach = within_reach(setup, setup.start[2], setup.waste_size, passes_left)
            if is_dead_end(setup, setup.start, reach, passes_left):
                result = solve(position, max_nodes=500)
                assert result.verdict is not Verdict.WINNABLE, position
                lost += result.verdict is Verdict.UNWINNABLE and not result.knot
    assert lost >= 50
