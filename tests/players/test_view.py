import pickle
from collections import Counter
from random import Random
from xml.etree import ElementTree

import numpy
import pytest

from klondike_widget import Game, Klondike, Position, Rules
from klondike_widget.players import View
from tests.players.layouts import EVERY_KIND_OF_RULES, rearranged, scattered, written


@pytest.mark.parametrize("rules", EVERY_KIND_OF_RULES, ids=str)
def test_nothing_in_a_view_depends_on_where_the_hidden_cards_lie(rules):
    for position in [Position.deal(1, rules), *(scattered(seed, rules) for seed in range(10))]:
        view, other = View(position), View(rearranged(position, 1))
        assert view == other
        assert hash(view) == hash(other)
        assert pickle.dumps(view) == pickle.dumps(other)
        assert view.sample(Random(1)) == other.sample(Random(1))
        assert (str(view), view._repr_svg_()) == (str(other), other._repr_svg_())


def test_a_view_shows_the_rest():
    position = Position.deal(1, Rules(draw_count=3)).after("AS>F").after("draw")
    view = View(position)
    for name in "stock", "waste", "foundations", "rules", "pass_number", "legal_moves", "is_won":
        assert getattr(view, name) == getattr(position, name)
    for seen, column in zip(view.columns, position.columns, strict=True):
        assert list(seen) == [None] * len(column.face_down) + list(column.face_up)
        assert (seen.face_up, len(seen), seen[-1]) == (column.face_up, len(column), column[-1])
    assert list(view.unseen) == sorted(card for c in position.columns for card in c.face_down)
    assert "\n3: <?> <?> 5C\n" in repr(view)
    assert ElementTree.fromstring(view._repr_svg_()).tag.endswith("svg")


def test_the_stock_is_unknown_during_the_first_of_limited_passes_only():
    game = Game(1, Rules(draw_count=3, passes=2))
    game.play("draw")
    assert View(game.position).stock == (None,) * 21
    assert len(View(game.position).unseen) == 21 + 21
    game.play(["draw"] * 8)
    assert View(game.position).stock == game.start.stock


@pytest.mark.parametrize("rules", EVERY_KIND_OF_RULES, ids=str)
def test_a_sample_looks_like_its_view(rules):
    for seed in range(20):
        view = View(scattered(seed, rules))
        assert View(view.sample(Random(seed))) == view


@pytest.mark.parametrize("rng", [Random(1), numpy.random.default_rng(1)], ids=["random", "numpy"])
def test_every_arrangement_is_sampled_about_as_often(rng):
    view = View(written("Foundations: KC KD KH 9S\n1: ... KS"))
    counts = Counter(view.sample(rng) for _ in range(600))
    assert len(counts) == 6
    assert min(counts.values()) > 70


def test_a_sample_needs_no_generator():
    view = View(Position.deal(1))
    assert view.sample() != view.sample()


def test_a_view_is_a_value():
    view = View(Position.deal(1))
    assert pickle.loads(pickle.dumps(view)) == view != View(Position.deal(2))
    with pytest.raises(AttributeError):
        view.waste = ()


def test_a_view_of_a_game_or_a_board():
    board = Klondike(1)
    board.play("AS>F")
    assert View(board) == View(board.game) == View(Position.deal(1).after("AS>F"))
    board.close()


def test_bad_input_is_named():
    with pytest.raises(TypeError, match="a Position, a Game, a board"):
        View(None)
    with pytest.raises(TypeError, match=r"random\.Random\(1\), not 7"):
        View(Position.deal(1)).sample(7)
