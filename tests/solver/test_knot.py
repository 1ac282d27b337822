from dataclasses import replace

from klondike_widget import Position, Rules, explain, solve
from klondike_widget.solver.deadlock import is_deadlocked
from klondike_widget.solver.kernel.setup import read_position, real_game
from tests.solver.cases import (
    searched_out,
    written,
)


def names(position):
    return " ".join(map(str, solve(position, max_nodes=10_000).knot))


def test_a_card_above_all_that_could_free_it():
    position = written("6C 6D 5H 6S", "<8C> <9D> <6H> <8S> 7H", "7C")
    assert names(position) == "7H"
    assert "7♥ can never move." in str(solve(position))


def test_two_columns_that_lock_each_other():
    position = written("", "AS", "<8C> <8S> <6H> 10D", "<JC> <JS> <9D> 7H")
    assert names(position) == "10D 7H"


def test_one_way_out_unties_it():
    assert not is_deadlocked(written("6C 6D 5H 6S", "<6H> 7H", "8S"))


def test_a_search_loses_every_deal_that_has_a_knot(compiled):
    knotted = [start for start in map(Position.deal, range(1, 301)) if is_deadlocked(start)]
    assert len(knotted) >= 5
    for start in knotted:
        assert searched_out(real_game(read_position(start))).is_exhausted


def test_a_knot_follows_the_rules():
    position = written("6C 6D 5H 6S", "<8C> <9D> <6H> <8S> 7H", "7C")
    assert is_deadlocked(position)
    same_suit = replace(position, rules=Rules(build="same suit"))
    assert explain(same_suit, max_nodes=1).reasons != explain(position, max_nodes=1).reasons
    assert not is_deadlocked(replace(position, rules=Rules(spaces="any")))
    king = written("6C 6D 5H 6S", "<6H> KH")
    assert not is_deadlocked(king)
    assert "KH" in names(replace(king, rules=Rules(spaces="none")))
