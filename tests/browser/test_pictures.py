"""The still pictures, as a browser draws them."""

from urllib.parse import quote

import pytest

from klondike_widget.engine import DECK, Position
from klondike_widget.pictures import position_picture
from klondike_widget.pictures.card import card_face, with_art
from klondike_widget.pictures.svg import document

# The box round all that is not paper in the top `depth` units of a card, the edge aside.
INKED_BOX = """async ([address, depth]) => {
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  const context = new OffscreenCanvas(400, 560).getContext("2d", { willReadFrequently: true });
  context.drawImage(image, 0, 0, 400, 560);
  const { data } = context.getImageData(0, 0, 400, 4 * depth);
  const box = [400, 560, 0, 0];
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    const [x, y] = [pixel % 400, Math.floor(pixel / 400)];
    const fromSide = Math.min(x, 399 - x);
    if (fromSide < 5 || y < 5 || fromSide + y < 26 || data[4 * pixel + 2] > 150) continue;
    box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x + 1), y + 1);
  }
  return box.map((edge) => edge / 4);
}"""


def address(picture):
    return f"data:image/svg+xml,{quote(picture)}"


@pytest.mark.parametrize(("small", "right", "bottom"), [(False, 45, 23), (True, 78, 37)])
def test_the_top_strip_holds_the_rank_and_suit_and_nothing_else(page, small, right, bottom):
    faces = [with_art(card_face(card, 0, 0, small=small)) for card in DECK]
    pictures = [address(document(face, size=(100, 140), pixels=400, title="")) for face in faces]
    boxes = page.evaluate(
        f"cards => Promise.all(cards.map({INKED_BOX}))", [[each, bottom + 2] for each in pictures]
    )
    for card, box in zip(DECK, boxes, strict=True):
        assert 4 <= box[0] < 14, card
        assert 3 <= box[1] < 5, card
        assert right - 8 < box[2] <= right, card
        assert bottom - 2 < box[3] <= bottom, card


def test_a_picture_survives_a_hidden_twin_and_shrinks_to_a_narrow_page(page):
    picture = position_picture(Position.deal(1))
    page.set_content(picture)
    alone = page.screenshot()
    page.set_content(f"<div hidden>{picture}</div>{picture}")
    with_twin = page.screenshot()
    page.set_content(f'<div style="width:300px">{picture}</div>')
    narrow = page.locator("svg").bounding_box()
    page.set_content(f'<img src="{address(picture)}">')
    as_image = page.locator("img").bounding_box()
    assert with_twin == alone
    assert (as_image["width"], narrow["width"]) == (600, 300)
    assert narrow["height"] == pytest.approx(as_image["height"] / 2, abs=1)
