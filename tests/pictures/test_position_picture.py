import random
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from klondike_widget.engine import DECK, DRAW, Card, Column, IllegalMoveError, Move, Position, Rules
from klondike_widget.engine.position import FULL_FOUNDATIONS
from klondike_widget.pictures import position_picture

SVG = "{http://www.w3.org/2000/svg}"
START = Position.deal(1, Rules(draw_count=3))
WON = Position((), (), FULL_FOUNDATIONS, (Column(),) * 7)


def after(moves, position=START):
    for move in moves.split():
        position = position.after(move)
    return position


def wander(deal):
    chance = random.Random(deal)
    position = Position.deal(deal, Rules(draw_count=3 if deal % 2 else 1))
    for _ in range(5 * deal):
        position = position.after(chance.choice(position.legal_moves))
    return position


def table(position, **options):
    return ElementTree.fromstring(position_picture(position, **options))


def cards(root):
    """The corner of each card that is drawn face up, by name."""
    found = {}
    for parent in root.find(f"{SVG}g").iter():
        for node in parent.findall(f"{SVG}use"):
            if name := re.search(r"-(face|small|index)-(\w+)$", node.get("href")):
                moved = name[1] == "index"
                corner = parent.get("transform") if moved else f"{node.get('x')} {node.get('y')}"
                found[name[2]] = tuple(map(int, re.findall(r"\d+", corner)))
    return found


def outlines(position, move):
    """The left, top and bottom edge of what each outline goes round."""
    boxes = table(position, highlight=Move.parse(move)).findall(".//*[@class='highlight']")
    edges = [[int(box.get(name)) for name in ("x", "y", "height")] for box in boxes]
    return [(x + 1, y + 1, y + height - 1) for x, y, height in edges]


def around(first, last=None):
    return (*first, (last or first)[1] + 140)


def height(root):
    return float(root.get("viewBox").split()[3])


def test_the_opening_position():
    root = ElementTree.fromstring(START._repr_svg_())
    assert list(cards(root)) == ["QH", "10S", "5C", "4C", "3C", "AH", "AS"]
    assert sum(use.get("href").endswith("-back") for use in root.iter(f"{SVG}use")) == 21 + 1
    assert [text.text for text in root.iter(f"{SVG}text")] == [*"1234567", "24"]
    assert root.findtext(f"{SVG}title") == "Klondike position, Draw 3"
    assert "Column 3: 2 face down, 5 of clubs." in root.findtext(f"{SVG}desc")


@pytest.mark.parametrize("width", [None, 300])
@pytest.mark.parametrize("deal", range(1, 13))
def test_the_face_down_cards_make_no_difference(deal, width):
    position = wander(deal)
    unseen = [*position.stock, *(card for column in position.columns for card in column.face_down)]
    others = iter(unseen[1:] + unseen[:1])
    shuffled = replace(
        position,
        stock=[next(others) for _ in position.stock],
        columns=[Column([next(others) for _ in c.face_down], c.face_up) for c in position.columns],
    )
    options = {"width": width, "highlight": position.legal_moves[0]}
    assert position_picture(shuffled, **options) == position_picture(position, **options)
    assert position_picture(shuffled, show_hidden=True) != position_picture(
        position, show_hidden=True
    )


@pytest.mark.parametrize("width", [None, 300])
def test_show_hidden_shows_every_card_and_dims_the_face_down_ones(width):
    root = table(after("draw draw"), show_hidden=True, width=width)
    assert set(cards(root)) == set(map(str, DECK))
    assert len(root.findall(".//*[@class='dimmed']")) == 21 + 18
    assert "Column 2: 1 face down (7 of hearts), 10 of spades." in root.findtext(f"{SVG}desc")


@pytest.mark.parametrize(
    ("draw_count", "fan"), [(1, "7S"), (2, "4D 7S"), (3, "AC 4D 7S"), (24, "AC 4D 7S")]
)
def test_the_waste_fans_as_many_cards_as_are_drawn_up_to_three(draw_count, fan):
    rules = Rules(draw_count=draw_count)
    position = replace(START, stock=START.stock[4:], waste=START.stock[:4], rules=rules)
    top_row = {name: x for name, (x, y) in cards(table(position)).items() if y == 18}
    assert list(top_row) == fan.split()
    assert list(top_row.values()) == [132, 180, 228][:draw_count]
    assert set(cards(table(position, show_hidden=True))) == set(map(str, DECK))


def test_a_won_game_shows_four_kings_at_the_top_right():
    root = table(WON)
    assert cards(root) == {"KC": (360, 18), "KD": (474, 18), "KH": (588, 18), "KS": (702, 18)}
    assert root.findtext(f"{SVG}desc").startswith("Stock: empty. Waste: empty.")


def test_the_height_fits_the_longest_column():
    for position in map(wander, range(1, 9)):
        root = table(position)
        assert height(root) == max(y for _, y in cards(root).values()) + 140 + 18


def test_a_move_to_a_foundation_and_a_draw_are_outlined():
    assert outlines(START, "AS>F") == [around(cards(table(START))["AS"]), around((702, 18))]
    assert outlines(START, "draw") == [around((18, 18))]
    assert "move draw outlined" in table(START, highlight=DRAW).findtext(f"{SVG}title")


def test_an_outline_goes_round_a_whole_run_and_round_where_it_lands():
    runs = [tuple(map(Card.parse, run.split())) for run in ("KH QS JH", "KD", "")]
    columns = [Column((), run) for run in runs] + [Column()] * 4
    foundations = [foundation[:10] for foundation in FULL_FOUNDATIONS]
    stock = [card for card in DECK if card.rank > 10 and card not in runs[0] + runs[1]]
    position = Position(stock, (), foundations, columns)
    at = cards(table(position))
    assert outlines(position, "QS>2") == [around(at["QS"], at["JH"]), around(at["KD"])]
    assert outlines(position, "KH>3") == [around(at["KH"], at["JH"]), around((246, at["KD"][1]))]
    assert outlines(position, "10C>1") == [around(at["10C"]), around(at["JH"])]


def test_a_narrow_picture_uses_the_bolder_faces():
    narrow, wide = position_picture(START, width=320), position_picture(START, width=800)
    assert ElementTree.fromstring(narrow).get("width") == "320"
    assert set(re.findall(r"-(face|small)-", narrow)) == {"small"}
    assert set(re.findall(r"-(face|small)-", wide)) == {"face"}


def test_a_picture_carries_only_the_art_that_it_uses():
    picture = position_picture(START)
    assert set(re.findall(r' id="([^"]+)"', picture)) == set(re.findall(r'"#(k[^"]+)"', picture))
    assert len(picture) < 35_000


@pytest.mark.parametrize("width", [0, -5, 1.5, True, "300"])
def test_a_bad_width_is_refused(width):
    with pytest.raises(ValueError, match="width is a whole number of pixels"):
        position_picture(START, width=width)


def test_a_deal_may_be_a_number_and_a_move_text():
    outlined = position_picture(Position.deal(1), highlight=Move.parse("AS>F"))
    assert position_picture(1, highlight="as>f") == outlined != position_picture(1)


def test_other_bad_input_is_refused():
    with pytest.raises(TypeError, match=r"needs a Position, a Game, .* not 4\.2"):
        position_picture(4.2)
    with pytest.raises(ValueError, match="'up' is not a move"):
        position_picture(START, highlight="up")
    with pytest.raises(IllegalMoveError):
        position_picture(START, highlight=Move.parse("AD>F"))


def test_unusual_rules_are_written_under_the_cards():
    own = Rules(5, 2, build="same suit", spaces=lambda card: card.rank == 12)
    root = table(Position.deal(1, own))
    caption = [text.text for text in root.iter(f"{SVG}text")][-1]
    assert caption.startswith("Draw 5, 2 passes, build in the same suit, ")
    assert caption.endswith("pass 1)")
    assert root.findtext(f"{SVG}title") == f"Klondike position, {caption}"


def test_a_column_of_any_height_fits_and_any_card_is_outlined_to_a_space():
    rules = Rules(build=lambda card, under: True, spaces="any")
    position = Position(DECK[:1], (), [()] * 4, [Column((), DECK[1:])] + [Column()] * 6, rules)
    at = cards(root := table(position))
    assert len(at) == 51
    assert height(root) > at["KS"][1] + 140
    assert outlines(position, "5H>2") == [around(at["5H"], at["KS"]), around((132, 198))]
