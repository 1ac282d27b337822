"""The default reductions and the heuristic, against searches that have neither."""

from itertools import combinations

import pytest

from klondike_widget import Rules, search
from klondike_widget.search import reductions
from tests.search.endgames import ALL_RULES, OTHER_RULES, lay_out, random_endgame, shortest_length

LIMIT = 5
RULES = ALL_RULES + OTHER_RULES


def dropped(reduction, position):
    kept = search.Problem(position, reductions=[reduction]).actions(position)
    return {str(move) for move in position.legal_moves if move not in kept}


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.slow
def test_the_shortest_length_is_kept_and_never_overestimated(rules):
    limit = LIMIT - 1 if (rules.build, rules.spaces) == ("any suit", "any") else LIMIT  # many moves
    compared = 0
    for seed in range(100):
        if seed >= 30 and compared >= 10:  # under some tables, few endgames are that short
            break
        start = random_endgame(30 * RULES.index(rules) + seed, rules)
        problem = search.Problem(start)
        if problem.h(start) > limit:
            continue
        length = shortest_length(start, limit)
        if length is not None:
            assert problem.h(start) <= length, start
            assert len(search.breadth_first(problem).moves) == length, start
            assert len(search.a_star(problem).moves) == length, start
            compared += 1
    assert compared >= 10


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_the_heuristic_is_consistent(rules):
    for seed in range(60):
        position = random_endgame(seed, rules)
        h = search.Problem(position).h
        assert h(position) == 0 or not position.is_won
        assert h(position) > 0 or position.is_won or not isinstance(rules.build, str)
        assert all(h(position) <= 1 + h(position.after(move)) for move in position.legal_moves)


def test_any_choice_of_default_reductions_keeps_the_length():
    start = lay_out("KC QH JS", "KS QD", "JH 10H | KH", "JD | QC", "QS", "KD")
    runs = {
        chosen: search.breadth_first(search.Problem(start, reductions=chosen))
        for size in range(5)
        for chosen in combinations(reductions.DEFAULT, size)
    }
    assert {len(run.moves) for run in runs.values()} == {shortest_length(start, LIMIT)}
    assert runs[reductions.DEFAULT].nodes < runs[()].nodes


@pytest.mark.parametrize("left_out", reductions.DEFAULT)
def test_switching_off_one_reduction_costs_nodes(left_out):
    start = search.puzzle(7)
    others = [reduction for reduction in reductions.DEFAULT if reduction is not left_out]
    assert (
        search.a_star(search.Problem(start, reductions=others)).nodes > search.a_star(start).nodes
    )


def test_without_reductions_the_actions_are_the_legal_moves():
    start = search.puzzle(7)
    assert search.Problem(start, reductions=[]).actions(start) == list(start.legal_moves)


def test_a_king_hops_only_to_turn_a_card_up():
    position = lay_out("KC", "QH | KH", "KD", "KS", "QC", "QS")
    assert dropped(reductions.no_king_hops, position) == {"KC>7", "KD>7", "KS>7"}


def test_a_king_tries_only_the_first_empty_column():
    position = lay_out("QC | KC", "", "QS", "QH", "QD", "JS", waste="KS KH KD")
    assert dropped(reductions.first_empty_column, position) == {"KC>7", "KD>7"}


def test_a_take_back_that_shortens_the_line_is_kept():
    # Only a black Queen from a foundation lets the red Jack off the cards that it needs.
    position = lay_out("KC KS 10H | JH", "KH", "QH", "KD")
    moves = search.breadth_first(position).moves
    assert str(moves[0]) in ("QC>2", "QC>4", "QS>2", "QS>4")
    assert len(moves) == shortest_length(position, LIMIT)


def test_a_take_back_that_only_helps_another_take_back_is_kept():
    # A black Queen comes down to take a red Jack, which comes down to take the 10.
    position = lay_out("KC KS QH QD JC QC 9C | 10C", "KH", "KD")
    moves = search.breadth_first(position).moves
    assert [move.card.rank for move in moves[:3]] == [12, 11, 10]


def test_an_idle_take_back_is_dropped():
    position = lay_out("KC | KH", "KS")
    assert dropped(reductions.no_idle_take_backs, position) >= {"QH>2", "QC>1", "QS>1"}


def test_a_run_is_split_only_for_the_foundation():
    assert dropped(reductions.no_idle_splits, lay_out("KC QH", "KS", "QC | KH")) == {"QH>2"}
    assert dropped(reductions.no_idle_splits, lay_out("KC QH", "KS", "QS | KH")) == set()


def test_without_twins_a_split_is_kept():
    columns = "KC QH", "KS", "QC | KH"
    assert dropped(reductions.no_idle_splits, lay_out(*columns, rules=Rules(build="any suit")))
    other_suit = lay_out(*columns, rules=Rules(build="other suit"))
    assert dropped(reductions.no_idle_splits, other_suit) == set()


def test_a_split_to_an_empty_column_is_kept():
    position = lay_out("KC QH", "KS", "QC | KH", rules=Rules(spaces="any"))
    assert dropped(reductions.no_idle_splits, position) == {"QH>2"}
    assert "QH>4" in map(str, search.Problem(position).actions(position))


def test_a_take_back_is_not_idle_if_a_higher_card_builds_on_it():
    def up_or_down(card, under):
        return abs(card.rank - under.rank) == 1 and card.is_red != under.is_red

    position = lay_out("KC | KH", "KS", rules=Rules(build=up_or_down))
    assert "QH>2" in map(str, position.legal_moves)
    assert dropped(reductions.no_idle_take_backs, position) == set()


def test_a_split_that_the_only_win_needs_is_kept():
    position = lay_out("KS 10S | QH JS", "KD | QD", "QS", "KH", rules=Rules(take_back=False))
    assert str(search.breadth_first(position).moves[0]) == "JS>2"


def test_safe_moves_keep_a_win_but_not_the_shortest():
    position = lay_out("KC | KS", "KH", "KD")
    problem = search.Problem(position, reductions=[reductions.safe_moves_first])
    assert len(problem.actions(position)) == 1
    lengths = []
    for number in range(1, 6):
        start = search.puzzle(number)
        forced = search.Problem(
            start, reductions=[*reductions.DEFAULT, reductions.safe_moves_first]
        )
        result = search.a_star(forced)
        assert result.is_solved
        lengths.append(len(result.moves) - len(search.a_star(start).moves))
    assert max(lengths) > 0


def test_a_safe_move_from_the_waste_is_not_forced():
    position = lay_out(stock="KS", waste="KH KD", rules=Rules(draw_count=3))
    assert "KD>F" in map(str, position.legal_moves)
    assert dropped(reductions.safe_moves_first, position) == set()


@pytest.mark.parametrize("bad", [False, None, "no_king_hops", reductions.no_king_hops])
def test_reductions_must_be_a_list_of_functions(bad):
    with pytest.raises(TypeError, match="a list of functions"):
        search.Problem(search.puzzle(7), reductions=bad)
