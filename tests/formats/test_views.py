"""Positions with unknown cards."""

import random
import re

import pytest

from klondike_widget import Game, Klondike, NotationError, Position, Rules, formats, solve
from klondike_widget.players import View
from tests.formats.samples import GAME_1, SAVED_AS, TYPED_AS, random_game

DEAL = Position.parse(GAME_1)
HIDDEN = r"(?:<\w+> )+"
SEEN = re.sub(r"<\w+>", "??", GAME_1)
CHANGES = {**SAVED_AS, **TYPED_AS}


def with_stock(words):
    return re.sub("Stock:.*", words, SEEN)


@pytest.mark.parametrize("seed", range(1, 6))
def test_every_view_of_a_game_reads_back(seed):
    game = random_game(seed, 60)
    while game.undo():
        view = View(game.position)
        assert View.parse(str(view)) == eval(repr(view)) == View.parse(str(game.position)) == view


@pytest.mark.parametrize("mark", ["??", "?", "<?>", "<??>", "XX", "##"])
def test_a_mark_for_each_unknown_card(mark):
    assert View.parse(re.sub(r"<\w+>", mark, GAME_1)) == View(DEAL)


@pytest.mark.parametrize(
    "count",
    ["<N>", "N", "(N)", "[N]", "N face down,", "N face-down cards +", "(N hidden)", "N?", "?xN"],
)
def test_a_count_of_face_down_cards(count):
    text = re.sub(HIDDEN, lambda m: count.replace("N", str(m[0].count("<"))) + " ", GAME_1)
    assert View.parse(text) == View(DEAL)


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_however_it_was_saved_or_typed(change):
    assert View.parse(change(str(View(DEAL)))) == View(DEAL)


@pytest.mark.parametrize("form", ["pysol", "solvitaire"])
def test_unknown_cards_in_other_forms(form):
    text = re.sub(r"<\w+>|\b\w\w?[cdhs]\b", "??", formats.write(DEAL, form))
    assert View.parse(text, Rules(3)) == View(DEAL)


@pytest.mark.parametrize(
    "stock",
    ["Stock: ?", "Stock: 24", "Stock: 24 cards", "Stock: not yet seen", "Stock:" + " ??" * 24, ""],
)
def test_a_stock_not_yet_seen_even_with_unlimited_passes(stock):
    view = View.parse(with_stock(stock))
    assert (view.stock, len(view.unseen), view.rules) == ((None,) * 24, 45, Rules(3))
    assert view.legal_moves == DEAL.legal_moves
    assert View.parse(str(view)) == view
    assert len({view.sample(random.Random(seed)).stock for seed in range(5)}) == 5


def test_a_stock_that_is_partly_known():
    view = View.parse(with_stock("Stock: 4H ? 4D <21>"))
    assert view.stock[:4] == (DEAL.stock[0], None, DEAL.stock[2], None)
    assert view.sample().stock[:3:2] == DEAL.stock[:3:2]
    assert View.parse(str(view)) == view


@pytest.mark.parametrize("unknown", ["? ? ?", "<3>", "3 hidden,"])
@pytest.mark.parametrize("stock", ["Stock: ?", "Stock: 18", "Stock: 4S 10H <16>"])
def test_only_the_top_of_the_waste_is_known(stock, unknown):
    view = View.parse(with_stock(stock).replace("Waste:", f"Waste: {unknown} 7S 3S 10D"))
    drawn = DEAL.after("draw").after("draw")
    assert (view.waste, len(view.stock)) == ((None,) * 3 + drawn.waste[3:], 18)
    assert view.legal_moves == drawn.legal_moves
    assert View.parse(str(view)) == view
    samples = [view.sample(random.Random(seed)) for seed in range(5)]
    assert {sample.waste[3:] for sample in samples} == {drawn.waste[3:]}
    assert len({sample.waste for sample in samples}) == 5


def test_a_picture_shows_no_guess_at_the_waste():
    shown, fanned = (
        View.parse(with_stock("Stock: ?").replace("Waste:", f"Waste: {cards}"))
        for cards in ("? ? ? 7S 3S 10D", "? ? ? ? ? 10D")
    )
    assert shown._repr_svg_().startswith("<svg")
    assert fanned._repr_svg_() is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SEEN.replace("2: ??", "2:"), "there are 51 cards, not 52: 31 named or on the foundations"),
        (with_stock("Stock: 25"), "there are 53 cards"),
        (with_stock("Stock: ?").replace("2: ??", "2:"), "there are 28 cards"),
        (SEEN.replace("10S", "QH"), "line 6: Q♥ appears twice"),
        (SEEN.replace("10S", "??"), "line 6: '??' is in column 2, where a face-up card must be"),
        (SEEN.replace("6H\nWaste:", "\nWaste: ?"), "line 3: '?' is in the waste"),
        (SEEN.replace("?? ?? 5C", "?? 6H ?? 5C").replace("2H 6H", "2H"), "line 7: column 3 has an"),
    ],
    ids=range(7),
)
def test_a_fault_is_refused_with_its_cause(text, message):
    with pytest.raises(NotationError, match="^" + re.escape(message)):
        View.parse(text)


@pytest.mark.parametrize("read", [Position.parse, Position.deal, Game, Game.parse, Klondike, solve])
@pytest.mark.parametrize("text", [SEEN, with_stock("Stock: <24>")], ids=["marks", "counts"])
def test_where_all_cards_are_needed_the_error_says_where_to_go(read, text):
    with pytest.raises(NotationError, match=r"klondike-widget hint FILE.*players\.View\.parse"):
        read(text)
