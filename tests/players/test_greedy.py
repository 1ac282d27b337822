from collections import Counter

import pytest

from klondike_widget import Game, Position, Rules
from klondike_widget.engine import DECK, Column
from klondike_widget.players import View, greedy
from tests.players.layouts import (
    EVERY_KIND_OF_RULES,
    can_progress,
    follow,
    is_progress,
    scattered,
    written,
)


def kind_of(position, move):
    if any(move.card in pile for pile in position.foundations):
        return "take-back"
    is_split = move.to != "F" and any(move.card in c.face_up[1:] for c in position.columns)
    return "split" if is_split else "other"


def hints(position):
    return " ".join(map(str, follow(greedy, position)[1]))


@pytest.mark.parametrize("rules", EVERY_KIND_OF_RULES, ids=str)
@pytest.mark.slow
def test_hints_lead_to_progress_and_end_only_when_there_is_none(rules):
    starts = [scattered(seed, rules, range(2, 6)) for seed in range(40, 80)]
    starts += [Position.deal(number, rules) for number in range(1, 3)]
    met = Counter()
    for start in starts:
        positions, moves = follow(greedy, start)
        end = positions[-1]
        assert not can_progress(end), end
        for position in positions[:-1]:
            assert is_progress(position, end) or None in View(position).stock, position
        met.update(map(kind_of, positions, moves))
        met["won" if end.is_won else "lost"] += 1
    assert met["won"] > 0
    assert met["lost"] > 10
    assert met["split"] > 0
    assert (met["take-back"] > 0) == rules.take_back


def test_a_game_can_take_its_hints_from_greedy():
    game = Game(1)
    for move in follow(greedy, game.position)[1]:
        assert game.hint(greedy) == move
        game.play(move)
    assert game.hint(greedy) is None


def test_an_ace_goes_up_before_anything_else():
    assert hints(written("1: ... 5H\n2: 6S\n3: AD")).startswith("AD>F 5H>2")


def test_the_deepest_column_is_dug_first():
    assert hints(written("1: <2C> 5D\n2: 6S\n3: ... 5H")).startswith("5H>2")


def test_a_stock_card_that_frees_a_buried_one_comes_before_one_that_does_not():
    position = written("Waste: 9H\nStock: 6S\n1: ... 5H\n2: 7D\n3: 10C")
    assert hints(position).startswith("draw 6S>2 5H>2")


def test_a_king_is_not_shuttled():
    position = written("1: ... 5H\n2: KS QD")
    assert position.legal_moves
    assert hints(position) == ""


def test_a_dead_stock_is_not_cycled():
    text = "Stock: AS 9D 9C\n1: ... 5H"
    assert hints(written(text, "draw 3")) == ""
    assert hints(written(text, "draw 1")) == "draw AS>F"


def test_a_card_that_needs_another_pass_counts_only_if_there_is_one():
    text = "Waste: AS 9D\n1: ... 5H"
    assert hints(written(text, "draw 1, pass 2 of 3")) == "draw draw AS>F"
    assert hints(written(text, "draw 1, pass 3 of 3")) == ""


def test_an_unknown_stock_is_drawn_from_once():
    assert hints(written("Stock: 9D 9C\n1: ... 5H", "draw 1, pass 1 of 3")) == "draw draw"


def test_a_run_is_split_to_free_a_card():
    position = written("Foundations: 5S\n1: ... 9D\n2: 6S 5H\n3: 6C")
    assert hints(position) == "5H>3 6S>F"


def test_cards_are_taken_back_to_turn_one_up():
    text = "Foundations: 6S 5D\n1: ... 4C\n2: 7H"
    assert hints(written(text)).startswith("6S>2 5D>2 4C>2")
    assert hints(written(text, "draw 1, no take-back")) == ""


def test_a_take_back_that_gains_on_the_foundations_is_not_put_straight_up_again():
    position = written("Foundations: 6C 5S\n1: ... JD\n2: 7H\n3: 7S 6D\n4: 6S 5H")
    assert hints(position) == ""  # 6C down and 6S up is one for one
    position = written("Foundations: 6C 5S 6D\n1: ... JD\n2: 7H\n3: 7S\n4: 7D 6S 5H")
    assert hints(position) == "6C>2 5H>2 6S>F 7S>F 7D>F"


@pytest.mark.parametrize("draw_count", [1, 3])
def test_a_stock_of_all_the_cards(draw_count):
    start = Position(DECK[::-1], (), [()] * 4, [Column()] * 7, Rules(draw_count))
    assert follow(greedy, start)[0][-1].is_won


def test_a_column_of_all_the_cards():
    columns = [Column(DECK[:0:-1], DECK[:1]), *[Column()] * 6]
    assert follow(greedy, Position((), (), [()] * 4, columns))[0][-1].is_won
