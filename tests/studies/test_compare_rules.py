import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pandas
import pytest

from klondike_widget import Position, Rules, survey
from klondike_widget.studies import comparison
from klondike_widget.studies.survey_rows import SurveyRow
from klondike_widget.studies.surveys import Survey

compare_rules = partial(comparison.compare_rules, progress=False)
DEALS, NODES = range(1, 13), 1000


def untimed(result):
    return [row[:-1] for row in result]


def made_up(verdicts):
    words = {"w": "winnable", "l": "unwinnable", "?": "unknown"}
    return Survey(
        Rules(), tuple(SurveyRow(n, words[v], None, 1, 0) for n, v in enumerate(verdicts, 1))
    )


def test_each_row_is_a_survey_of_the_same_deals():
    variants = [Rules(1), Rules(4, passes=2)]
    result = compare_rules(variants, iter(DEALS), max_nodes=NODES)
    assert list(pandas.DataFrame(result).name) == ["Draw 1", "Draw 4, 2 passes"]
    for row, rules in zip(result, variants, strict=True):
        alone = survey(DEALS, rules, max_nodes=NODES, progress=False)
        rate = alone.win_rate
        assert untimed(result.surveys[row.name]) == untimed(alone)
        assert row[1:7] == (rate.won, rate.lost, rate.unknown, rate.rate, *rate.interval)
    assert result.rows[0][7:] == (0, 0, 0)
    assert result.rows[1].difference == result.rows[1].rate - result.rows[0].rate < 0
    assert pickle.loads(pickle.dumps(result)).rows == result.rows


def test_unknown_deals_make_a_difference_a_range():
    result = comparison.RulesComparison(
        {"old": made_up("wwwwl?llll"), "new": made_up("wwwwwww?ll")}
    )
    for shown in str(result), result._repr_svg_():
        assert "40.0% to 50.0%" in shown
        assert "+20.0 to +40.0" in shown
    new = result.rows[1]
    assert new.difference_low < 0.2 < new.difference < 0.4 < new.difference_high


@pytest.mark.slow
def test_own_rules_reach_other_processes_and_keep_apart():
    variants = [Rules(spaces=lambda card, rank=rank: card.rank >= rank) for rank in (12, 2)]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        there = compare_rules(variants, DEALS[:4], max_nodes=NODES, executor=pool)
    here = compare_rules(variants, DEALS[:4], max_nodes=NODES)
    assert there.rows[1].name == f"{there.rows[0].name} (2)"
    assert [each.rules for each in there.surveys.values()] == variants
    assert [*map(untimed, there.surveys.values())] == [*map(untimed, here.surveys.values())]


def test_an_interrupt_leaves_the_same_deals_for_all():
    def deals():
        yield from (1, 2)
        raise KeyboardInterrupt

    variants = {"one": Rules(1), "three": Rules(3)}
    result = compare_rules(variants, deals(), max_nodes=NODES)
    assert [len(each) for each in result.surveys.values()] == [2, 2]
    for shown in str(result), repr(result), result._repr_svg_(), str(result.surveys["one"]):
        assert "(interrupted)" in shown
    with pytest.raises(KeyboardInterrupt):
        compare_rules(variants, deals(), max_nodes=NODES, keep_partial=False)


def test_no_deals_and_one_set_of_rules_still_show():
    assert "no deals" in compare_rules([Rules(1), Rules(3)], [])._repr_svg_()
    assert "Difference" not in compare_rules([Rules(1)], [1], max_nodes=NODES)._repr_svg_()


@pytest.mark.parametrize("rules", [Rules(3), [], ["3"], {"three": None}, "Draw 3", range(1, 10**9)])
def test_bad_rules_are_refused(rules):
    with pytest.raises((TypeError, ValueError), match="compare_rules needs rules like"):
        compare_rules(rules, [1])


def test_a_number_stands_for_the_cards_to_draw():
    surveys = compare_rules([1, 3], []).surveys
    assert [survey.rules for survey in surveys.values()] == [Rules(1), Rules(3)]


def test_a_position_is_solved_under_each_set_of_rules():
    both = compare_rules([Rules(1), Rules(3)], [Position.deal(7), 7], max_nodes=100, progress=False)
    of_position, of_number = zip(*both.surveys.values(), strict=True)
    assert [row[1:4] for row in of_position] == [row[1:4] for row in of_number]
    assert [row.deal.rules for row in of_position] == [Rules(1), Rules(3)]
