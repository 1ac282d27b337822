from functools import partial

import pytest

from klondike_widget import Game, NotationError, Rules, search, solve
from tests.search.endgames import ALL_RULES
from tests.search.students import best_first, recursive

PINNED = {
    (1, "micro"): (
        "Stock: 10C KD / Waste: / Foundations: 6C QD KH KS / "
        "1: <7C> <QC> KC / 2: <JC> <9C> 8C / 3: / 4: / 5: / 6: / 7:"
    ),
    (4, "micro"): (
        "Stock: 10H 8H / Waste: / Foundations: KC KD 7H JS / "
        "1: <KH> <9H> JH / 2: <KS> <QH> QS / 3: / 4: / 5: / 6: / 7:"
    ),
    (10**20 - 1, "micro"): (
        "Stock: JS QS / Waste: / Foundations: KC KD 8H 10S / "
        "1: <9H> <10H> JH / 2: <KS> <QH> KH / 3: / 4: / 5: / 6: / 7:"
    ),
    (1, "tiny"): (
        "Stock: / Waste: / Foundations: JC JD 10H QS / "
        "1: / 2: / 3: / 4: <KH> KS QD / 5: <KC> QH / 6: KD QC / 7: JH"
    ),
    (1, "easy"): (
        "Stock: JH QS / Waste: / Foundations: 10C 10D 10H 10S / "
        "1: KD QC JD / 2: / 3: / 4: KH / 5: KS QH JS / 6: <KC> <QD> JC / 7:"
    ),
    (7, "easy"): (
        "Stock: 10S QS / Waste: / Foundations: JC JD 9H 9S / "
        "1: / 2: <10H> KH / 3: / 4: / 5: KD QC JH / 6: KS QD / 7: <KC> QH JS"
    ),
    (10**20 - 1, "easy"): (
        "Stock: JD JS / Waste: / Foundations: QC 8D 10H 10S / "
        "1: KC / 2: 10D / 3: / 4: KD QS JH / 5: / 6: KS QD / 7: <KH> <QH> 9D"
    ),
    (1, "medium"): (
        "Stock: JS QD 9C / Waste: / Foundations: 6C 10D 10H 10S / "
        "1: <8C> 7C / 2: KC QH JC / 3: <KS> <JD> QS / 4: KH / 5: QC / 6: / 7: <KD> JH 10C"
    ),
    (1, "hard"): (
        "Stock: JH 8H 8S 10S 9D QS JS 9S 10H / Waste: / Foundations: 7C 4D 6H 7S / "
        "1: KS QH / 2: 7H / 3: KH QC / 4: KC QD JC / 5: <KD> <6D> 8C / "
        "6: <7D> <JD> <9H> <10C> 10D 9C 8D / 7: 5D"
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize(("number", "level"), PINNED)
def test_a_puzzle_keeps_its_cards_for_ever(number, level):
    assert " / ".join(str(search.puzzle(number, level)).splitlines()[1:]) == PINNED[number, level]


def test_the_rules_do_not_change_the_cards():
    assert search.puzzle(7, rules=3) == search.puzzle(7, rules=Rules(3))
    for rules in ALL_RULES:
        position = search.puzzle(7, rules=rules)
        assert position.rules == rules
        assert (position.stock, position.columns) == (
            search.puzzle(7).stock,
            search.puzzle(7).columns,
        )


@pytest.mark.parametrize(
    ("level", "cards", "count"), [("easy", 12, 20), ("medium", 16, 6), ("hard", 28, 2)]
)
@pytest.mark.slow
def test_puzzles_differ_and_can_be_won_under_the_strictest_rules(level, cards, count):
    strictest = Rules(draw_count=3, passes=1, take_back=False)
    puzzles = {search.puzzle(number, level, rules=strictest) for number in range(1, count + 1)}
    assert len(puzzles) == count
    for start in puzzles:
        assert sum(map(len, start.foundations)) == 52 - cards
        game = Game(start)
        game.play(search.a_star(start).moves)
        assert game.is_won


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_a_puzzle_can_be_won_with_any_draw_passes_and_take_backs(rules):
    assert all(search.a_star(search.puzzle(n, rules=rules)).is_solved for n in range(1, 6))


@pytest.mark.slow
def test_an_easy_puzzle_is_small_for_breadth_first_but_takes_a_detour():
    for number in range(1, 9):
        problem = search.Problem(search.puzzle(number))
        result = search.breadth_first(problem, max_nodes=20_000)
        assert len(result.moves) > problem.h(problem.initial)


@pytest.mark.slow
def test_a_hard_puzzle_needs_a_star():
    start = search.puzzle(1, "hard")
    assert search.a_star(start, max_nodes=20_000).is_solved
    assert not search.breadth_first(start, max_nodes=20_000).is_solved


@pytest.mark.parametrize("number", [0, -1, 1.0, "seven", None, True])
def test_a_bad_number_is_refused(number):
    with pytest.raises(NotationError, match="whole number"):
        search.puzzle(number)


@pytest.mark.parametrize("level", ["Easy", 1, None, []])
def test_a_bad_level_is_refused(level):
    with pytest.raises(ValueError, match="'easy', 'medium' or 'hard'"):
        search.puzzle(7, level)


def test_under_other_columns_a_puzzle_can_be_won_or_is_refused_with_the_reason():
    for rules in Rules(2), Rules(build="any suit"), Rules(build="other suit", spaces="any"):
        assert search.a_star(search.puzzle(7, rules=rules)).is_solved
    with pytest.raises(ValueError, match="under these rules its cards cannot lie as they do"):
        search.puzzle(7, rules=Rules(build="same suit"))
    strict = Rules(take_back=False, spaces="none")
    with pytest.raises(ValueError, match="under these rules no win was found"):
        [search.puzzle(number, rules=strict) for number in range(1, 30)]


def test_a_micro_puzzle_fits_a_slide_and_can_be_won_or_thrown_away():
    puzzles = [search.puzzle(number, "micro") for number in range(1, 9)]
    assert len(set(puzzles)) == 8
    for number, start in enumerate(puzzles, start=1):
        graph = search.graph(start, max_nodes=40)
        assert start.rules == Rules(take_back=False)
        assert graph.lost
        assert start not in graph.lost
        for rules in ALL_RULES:
            other = search.puzzle(number, "micro", rules=rules)
            assert (other.rules, other.columns, other.stock) == (rules, start.columns, start.stock)
            assert solve(other).verdict == "winnable"


def test_a_tiny_puzzle_can_be_traced_by_hand():
    puzzles = {search.puzzle(number, "tiny") for number in range(1, 21)}
    assert len(puzzles) == 20
    for start in puzzles:
        result = search.breadth_first(start)
        assert result.is_solved
        assert 3 <= result.expansions <= 15


def face_down(state):
    return sum(len(column.face_down) for column in state.columns)


def with_h(name, h):
    problem = search.Problem(search.puzzle(name))
    problem.h = h or problem.h
    return problem


@pytest.mark.parametrize("ties", ["newest", "deeper"])
@pytest.mark.parametrize(
    ("name", "right_h", "wrong_h", "mistake"),
    [
        ("early goal", face_down, face_down, {"early": True}),
        ("cheaper path", None, None, {"reached": "first"}),
        ("overestimate", None, lambda state: 52 - sum(map(len, state.foundations)), {}),
    ],
)
def test_a_named_puzzle_makes_its_mistake_cost_moves(name, right_h, wrong_h, mistake, ties):
    shortest = len(search.breadth_first(search.puzzle(name)).moves)
    assert len(best_first(with_h(name, right_h), ties=ties)) == shortest
    assert len(best_first(with_h(name, wrong_h), ties=ties, **mistake)) > shortest


@pytest.mark.parametrize("order", [list, reversed])
def test_depth_first_search_never_ends_on_repeats_unless_it_checks_for_them(order):
    run = partial(search.algorithm(recursive), search.puzzle("repeats"), order=order, max_nodes=200)
    assert (run().outcome, run(skips=None).outcome) == ("solved", "out of nodes")


def test_a_misspelt_name_gets_the_list_of_names():
    with pytest.raises(NotationError, match="named puzzles are 'early goal', "):
        search.puzzle("early")
