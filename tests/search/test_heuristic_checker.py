import time
from math import nan
from xml.etree import ElementTree

import pytest

from klondike_widget import Rules, search, solve
from tests.search.endgames import random_table, shortest_length

h = search.Problem(search.puzzle(7)).h


def check(heuristic, rules=None):
    return search.check_heuristic(heuristic, rules, seconds=None)


def face_down(node):
    return sum(len(column.face_down) for column in node.columns)


@pytest.mark.slow
@pytest.mark.parametrize(
    "heuristic", [h, face_down, lambda node: 0, lambda node: h(node) / 2], ids=range(4)
)
def test_a_sound_heuristic_passes(heuristic):
    verdict = check(heuristic)
    assert (bool(verdict), verdict.is_admissible, verdict.is_consistent) == (True, True, True)
    assert verdict.position is None


@pytest.mark.parametrize(
    "heuristic",
    [
        lambda node: 2 * h(node),
        lambda node: 1.01 * h(node),
        lambda node: h(node) + (h(node) > 3),
        lambda node: h(node) + bool(node.waste),
        lambda node: 52 - sum(map(len, node.foundations)),
    ],
    ids=range(5),
)
def test_an_overestimate_is_shown_on_a_position_where_it_is_one(heuristic):
    verdict = check(heuristic)
    assert (bool(verdict), verdict.is_admissible) == (False, False)
    distance = shortest_length(verdict.position, 6)
    assert heuristic(search.Node(verdict.position)) > distance
    assert f"but {distance} move" in verdict.message
    assert str(verdict.position) in repr(verdict)
    assert ElementTree.fromstring(f"<div>{verdict._repr_html_()}</div>").find("{*}svg") is not None


def test_a_won_game_must_count_nothing():
    assert "it is won" in check(lambda node: 1).message
    assert "a won game needs 0" in check(lambda node: h(node) - 1).message


def test_an_admissible_heuristic_may_be_inconsistent():
    def patchy(node):
        return h(node) * (len(node.stock) % 2)

    verdict = check(patchy)
    assert (bool(verdict), verdict.is_admissible, verdict.is_consistent) == (False, True, False)
    here = verdict.position
    assert min(patchy(here.after(move)) for move in here.legal_moves) < patchy(here) - 1


@pytest.mark.slow
def test_the_verdict_follows_the_rules():
    def one_draw_a_card(node):
        return 2 * len(node.stock) + len(node.waste) + face_down(node)

    assert check(one_draw_a_card)
    assert check(one_draw_a_card, Rules(3)).position.rules == Rules(3)
    assert check(h, random_table(1))


@pytest.mark.parametrize("estimate", [None, "3", nan, [1]])
def test_an_estimate_that_is_no_number_gets_an_error_that_names_the_heuristic(estimate):
    def forgetful(node):
        return estimate

    with pytest.raises(TypeError, match=r"the heuristic forgetful returned .*, not a number"):
        check(forgetful)
    with pytest.raises(TypeError, match="the heuristic forgetful returned"):
        search.a_star(search.puzzle(7), forgetful)


@pytest.mark.slow
def test_a_heuristic_is_marked_in_a_process_of_its_own():
    estimate = h
    assert search.check_heuristic(lambda node: estimate(node), seconds=60)
    assert "is its `return` missing?" in search.check_heuristic(lambda node: None).message
    slow = search.check_heuristic(lambda node: time.sleep(600), seconds=0.2)
    assert (slow.message, slow.is_admissible) == ("The heuristic ran out of time.", False)


def test_what_is_no_function_is_refused():
    with pytest.raises(TypeError, match="a heuristic is a function"):
        search.check_heuristic(3)


@pytest.mark.parametrize(
    "heuristic",
    [
        lambda node: 1000 * (len(node.stock) > 8),
        lambda node: 1000 * (len(node.stock) > 20),
        lambda node: face_down(node) ** 2 * (face_down(node) > 17),
    ],
    ids=range(3),
)
def test_an_overestimate_in_large_positions_alone_is_found(heuristic):
    verdict = check(heuristic)
    assert not verdict.is_admissible
    assert heuristic(verdict.position) > len(solve(verdict.position).moves)
