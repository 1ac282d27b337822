import pickle
from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random
from xml.etree import ElementTree

import numpy
import pytest

from klondike_widget import Column, Game, IllegalMoveError, Klondike, Position, Rules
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


def every_arrangement(position):
    """As `rearranged`, but all of them."""
    stock_is_hidden = position.rules.passes and position.pass_number == 1
    hidden = [card for column in position.columns for card in column.face_down]
    for order in permutations([*hidden, *position.stock] if stock_is_hidden else hidden):
        cards = list(order)
        columns = [Column([cards.pop() for _ in c.face_down], c.face_up) for c in position.columns]
        yield replace(position, columns=columns, stock=cards if stock_is_hidden else position.stock)


@pytest.mark.parametrize("rules", ["draw 1", "draw 1, 1 pass", "draw 2, 2 passes", "draw 3"])
@pytest.mark.parametrize(
    "piles",
    [
        "Stock: KC KD KH\nWaste: QC\nFoundations: JC QD QH 10S\n1: <KS> <QS> JS",
        "Waste: KC QC\nFoundations: JC KD QH JS\n1: <KS> QS\n2: KH",
        "Foundations: KC KD KH JS\n1: <KS> QS",
    ],
)
def test_outcomes_are_what_every_arrangement_of_the_hidden_cards_leads_to(piles, rules):
    position = written(piles, rules)
    arrangements = list(every_arrangement(position))
    for move in position.legal_moves:
        counts = Counter(View(each.after(move)) for each in arrangements)
        outcomes = View(position).outcomes(move)
        assert len(outcomes) == len(counts)
        assert dict(outcomes) == pytest.approx(
            {v: n / len(arrangements) for v, n in counts.items()}
        )


def test_outcomes_keep_the_unknown_cards_of_a_waste_unknown():
    text = str(written("Stock: KC\nWaste: KD KH QS\nFoundations: QC QD QH JS\n1: KS"))
    view = View.parse(text.replace("KC", "?").replace("KD KH", "? ?"))

    def wastes(move):
        return sorted(" ".join(str(c or "?") for c in v.waste) for v, _ in view.outcomes(move))

    assert wastes("QS>F") == ["? KC", "? KD", "? KH"]
    assert wastes("draw") == ["? ? QS KC", "? ? QS KD", "? ? QS KH"]
    assert wastes("KS>2") == ["? ? QS"]


def test_outcomes_refuse_an_illegal_move_and_a_draw_with_too_many():
    with pytest.raises(IllegalMoveError, match="A♥ is still face down"):
        View(Position.deal(7)).outcomes("AH>F")
    with pytest.raises(ValueError, match="4 unknown cards, so it has 3,575,880 outcomes"):
        View(Position.deal(7, Rules(4, passes=1))).outcomes("draw")
