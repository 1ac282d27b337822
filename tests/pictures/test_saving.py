import io
import sys
from functools import cache
from xml.etree import ElementTree

import pytest
from PIL import Image

from klondike_widget import Card, Game, Position, Rules, explain, pictures, players, search
from klondike_widget.pictures.search_tree import TreePicture
from klondike_widget.studies.analysis import analyse
from klondike_widget.studies.comparison import compare_rules
from klondike_widget.studies.win_rate import WinRate

NASTY = "<a href='#x'>&\x00\x0b\x1b\ud800\uffff"
QUICK = {"max_nodes": 1, "progress": False}


def reviewed():
    game = Game(1)
    game.play("AS>F draw")
    return game.review(max_nodes=1)


DRAWN = {
    "card": lambda: Card.parse("QH"),
    "game": lambda: Game(1),
    "explanation": lambda: explain(7, Rules(3)),
    "review": lambda: reviewed(),
    "text": lambda: pictures.position_picture(Position.deal(1), show_hidden=True),
    "rate": lambda: WinRate(3, 2, 1)._picture(NASTY),
    "rules": lambda: compare_rules({NASTY: Rules(1), "three": Rules(3)}, [], progress=False),
    "verdicts": lambda: analyse(Position.deal(1), **QUICK),
    "chances": lambda: analyse(players.View(Position.deal(1)), guesses=1, **QUICK),
    "runs": lambda: search.compare(**{NASTY: solved()}),
    "tree": lambda: TreePicture(solved()._trace).at(3),
}


@cache
def solved():
    return search.a_star(search.puzzle(7))


def colours(png):
    image = Image.open(io.BytesIO(png))
    return len(image.convert("RGB").getcolors(image.width * image.height))


@pytest.mark.parametrize("name", DRAWN)
def test_every_picture_saves_as_svg_and_as_png(name, tmp_path):
    picture = DRAWN[name]()
    pictures.save(picture, tmp_path / "a.svg")
    pictures.save(picture, str(tmp_path / "a.PNG"))
    width = int(ElementTree.parse(tmp_path / "a.svg").getroot().get("width"))
    assert Image.open(tmp_path / "a.PNG").width == 3 * width
    assert colours((tmp_path / "a.PNG").read_bytes()) > 50
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.PNG", "a.svg"]


@pytest.mark.skipif(sys.platform != "linux", reason="CairoSVG needs libcairo, which Linux has")
@pytest.mark.parametrize("name", DRAWN)
def test_a_second_renderer_draws_every_picture(name, tmp_path):
    import cairosvg

    pictures.save(DRAWN[name](), tmp_path / "a.svg")
    assert colours(cairosvg.svg2png((tmp_path / "a.svg").read_bytes())) > 50


def test_a_png_has_the_charts_text():
    assert pictures.png(WinRate(1, 1)._picture("one")) != pictures.png(
        WinRate(1, 1)._picture("two")
    )


def test_bad_input_is_named_and_no_file_is_harmed(tmp_path, monkeypatch):
    (path := tmp_path / "a.png").write_text("old")
    with pytest.raises(ValueError, match=r"ends in \.svg or \.png, unlike 'a\.jpg'"):
        pictures.save(Game(1), "a.jpg")
    with pytest.raises(TypeError, match="a picture is SVG text, or something that draws itself"):
        pictures.save("QH", path)
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(ImportError, match=r"klondike-widget\[png\]"):
        pictures.save(Game(1), path)
    assert path.read_text() == "old"
