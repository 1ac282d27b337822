import re
from xml.etree import ElementTree

import pytest

from klondike_widget.engine import DECK, Card
from klondike_widget.pictures import card_picture
from klondike_widget.pictures.svg import document

SVG = "{http://www.w3.org/2000/svg}"


def test_each_picture_defines_exactly_what_it_uses():
    for card in DECK:
        picture = card_picture(card)
        defined = [node.get("id") for node in ElementTree.fromstring(picture).find(f"{SVG}defs")]
        assert sorted(defined) == sorted(set(re.findall(r'href="#([^"]+)"', picture)))
        assert re.findall(r'id="\w+-face-(\w+)"', picture) == [str(card)]
        assert len(picture) < 12_000


def test_an_id_means_the_same_drawing_in_every_picture():
    drawings = {}
    for card in DECK:
        for node in ElementTree.fromstring(card_picture(card)).find(f"{SVG}defs"):
            drawing = ElementTree.tostring(node)
            assert drawings.setdefault(node.get("id"), drawing) == drawing


@pytest.mark.parametrize(
    ("card", "title", "ink"),
    [
        ("QH", "Queen of hearts", "#cb1626"),
        ("10D", "10 of diamonds", "#cb1626"),
        ("AS", "Ace of spades", "#16181f"),
        ("JC", "Jack of clubs", "#16181f"),
    ],
)
def test_a_card_has_its_name_and_its_ink(card, title, ink):
    root = ElementTree.fromstring(Card.parse(card)._repr_svg_())
    assert root.get("role") == "img"
    assert root.findtext(f"{SVG}title") == title
    assert root.find(f"{SVG}use").get("color") == ink


def test_text_is_escaped():
    text = '<b id="x"> & href="#back"'
    root = ElementTree.fromstring(document("", size=(1, 1), pixels=1, title=text, description=text))
    assert root.findtext(f"{SVG}title") == root.findtext(f"{SVG}desc") == text


def test_a_card_may_be_named():
    assert card_picture("qh") == card_picture(Card.parse("QH"))
    with pytest.raises(ValueError, match="'QX' is not a card"):
        card_picture("QX")
