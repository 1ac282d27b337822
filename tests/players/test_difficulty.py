from unittest.mock import patch

import pytest

from klondike_widget import Game, Position, Rules
from klondike_widget.players import greedy
from klondike_widget.players.planning import racing
from klondike_widget.players.planning.racing import style_for
from klondike_widget.solver import solve
from klondike_widget.studies.difficulty import difficulty, difficulty_in_slices
from tests.machine_code import compiled_and_plain
from tests.players.layouts import OTHER_RULES, follow, scattered, written


@pytest.fixture(scope="module")
def rated():
    racing.MACHINE_CODE.prepare()
    deals = [Position.deal(number, Rules(3)) for number in range(20, 220)]
    return {deal: difficulty(deal) for deal in deals}


@pytest.mark.slow
def test_another_player_wins_more_of_the_easier_deals(rated):
    def share_won(*levels):
        deals = [deal for deal, result in rated.items() if result.level in levels]
        return sum(follow(greedy, deal)[0][-1].is_won for deal in deals) / len(deals)

    assert share_won("easy") > share_won("medium") > share_won("hard", "expert")
    assert share_won("unwinnable") == 0


@pytest.mark.slow
def test_the_verdict_is_the_solvers(rated):
    for deal, result in rated.items():
        assert {str(result.verdict), str(solve(deal, max_nodes=20_000).verdict)} != {
            "winnable",
            "unwinnable",
        }


@pytest.mark.slow
def test_the_tries_do_not_undo_turning_a_card_up(rated):
    """So there are deals that the same search wins only if it may."""
    experts = [deal for deal, result in rated.items() if result.level == "expert"]
    with patch.dict(
        difficulty.__globals__,
        style_for=lambda rules, _, peeks, noise: style_for(rules, 150, noise=noise),
    ):
        assert any(difficulty(deal).wins for deal in experts)


def test_it_is_the_same_in_plain_python():
    compiled, plain = compiled_and_plain(racing.MACHINE_CODE, lambda: difficulty(4))
    assert compiled == plain
    assert 0 < plain.wins < plain.tries


@pytest.mark.parametrize("rules", OTHER_RULES.values(), ids=OTHER_RULES)
def test_it_follows_other_rules(rules):
    for seed in range(3):
        position = scattered(seed, rules, range(9, 11))
        verdict = solve(position, max_nodes=200_000).verdict
        assert difficulty(position).verdict == verdict


def test_it_takes_a_deal_number_with_rules():
    assert difficulty(7, Rules(3)) == difficulty(Position.deal(7, Rules(3))) != difficulty(7)


def test_it_pauses_after_every_try():
    assert len(list(difficulty_in_slices(Position.deal(1)))) >= difficulty(Game(1)).tries


def test_it_shows_itself_and_makes_a_table():
    pandas = pytest.importorskip("pandas")
    result = difficulty(written("1: ... 5H"))
    assert str(result).startswith("Unwinnable. A player who cannot peek won 0 of 60 tries")
    assert "<strong>Unwinnable.</strong>" in result._repr_html_()
    row = {"level": "unwinnable", "wins": 0, "tries": 60, "verdict": "unwinnable"}
    assert pandas.DataFrame(result).to_dict("records") == [row]


def test_it_says_what_it_needs():
    with pytest.raises(TypeError, match="Position"):
        difficulty([7])
