import io
import sys
from functools import cache
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageSequence

from klondike_widget import Card, Game, Position, Rules, explain, pictures, players, search, solve
from klondike_widget.search.pictures.tree import TreePicture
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
    "explanation": lambda: explain(7, Rules(3), max_nodes=1),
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
@pytest.mark.slow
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
    with pytest.raises(ValueError, match=r"end in \.svg, \.png, \.html or \.gif, unlike 'a\.jpg'"):
        pictures.save(Game(1), "a.jpg")
    with pytest.raises(TypeError, match="a picture is SVG text, or something that draws itself"):
        pictures.save("QH", path)
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(ImportError, match=r"klondike-widget\[png\]"):
        pictures.save(Game(1), path)
    assert path.read_text() == "old"


def test_save_shows_hidden_cards_and_outlines_a_move(tmp_path):
    for subject in 1, Game(1), Position.deal(1):
        for options in {}, {"show_hidden": True}, {"highlight": "AS>F"}:
            pictures.save(subject, tmp_path / "a.svg", **options)
            saved = (tmp_path / "a.svg").read_text(encoding="utf-8")
            assert saved == pictures.position_picture(1, **options)


def test_save_takes_notes_for_a_page_and_refuses_them_for_a_still(tmp_path):
    notes = {0: "Two Aces show."}
    pictures.save(1, tmp_path / "a.html", notes=notes)
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert pictures.viewer(1, notes=notes)._repr_html_() in page
    with pytest.raises(ValueError, match="a still picture has no notes"):
        pictures.save(1, tmp_path / "a.svg", notes=notes)


def test_a_page_holds_a_viewer_or_else_the_picture(tmp_path):
    card = Card.parse("QH")
    for subject, body in (Game(1), Game(1)._repr_html_()), (card, card._repr_svg_()):
        pictures.save(subject, tmp_path / "a.html")
        page = (tmp_path / "a.html").read_text(encoding="utf-8")
        assert page.startswith("<!doctype html>")
        assert body in page


def frames_of(subject, path, **options):
    """The frames that rest after a move, as opposed to those of cards in flight."""
    pictures.save(subject, path, **options)
    with Image.open(path) as gif:
        return [f.convert("RGB") for f in ImageSequence.Iterator(gif) if f.info["duration"] > 100]


def unlikeness(frame, position):
    """The share of the table's pixels that differ clearly from the still picture's."""
    still = Image.open(io.BytesIO(pictures.png(position))).convert("RGB")
    still = still.resize((frame.width, round(still.height * frame.width / still.width)))
    box = 100, 10, frame.width - 10, still.height - 14  # the still has a count on its stock
    change = ImageChops.difference(frame.crop(box).reduce(3), still.crop(box).reduce(3))
    return sum(change.convert("L").histogram()[70:]) / (change.width * change.height)


@pytest.mark.slow
def test_a_whole_win_is_a_small_gif_with_a_frame_for_each_position(tmp_path):
    game = Game(1, 3)
    game.play(solve(game).moves)
    frames = frames_of(game, tmp_path / "win.gif")
    assert (tmp_path / "win.gif").stat().st_size < 3_000_000
    assert len(frames) == len(game.positions)
    assert len({frame.size for frame in frames}) == 1
    for moves in 0, 40, game.move_count:
        assert unlikeness(frames[moves], game.positions[moves]) < 0.002
    assert unlikeness(frames[40], game.positions[41]) > 0.002


@pytest.mark.slow
def test_a_gif_has_the_notes_and_shows_hidden_cards_only_if_asked(tmp_path):
    def first_frame(start, notes=None, **options):
        game = Game(start)
        game.play("AS>F")
        return frames_of(pictures.viewer(game, notes=notes), tmp_path / "a.gif", **options)[0]

    start = Position.deal(1)
    other = start.swapped(start.columns[4].face_down[0], start.stock[0])
    assert first_frame(start) == first_frame(other)
    assert first_frame(start, show_hidden=True) != first_frame(other, show_hidden=True)
    assert first_frame(start, {0: NASTY}) != first_frame(start, {0: "Look."})


@pytest.mark.slow
def test_a_gif_that_is_too_large_glides_less(tmp_path, monkeypatch):
    game, path = Game(1), tmp_path / "a.gif"
    game.play("AS>F AH>F")
    smooth = frames_of(game, path)
    most = path.stat().st_size - 1
    monkeypatch.setattr("klondike_widget.pictures.animation._MOST_BYTES", most)
    assert frames_of(game, path) == smooth
    assert path.stat().st_size < most


@pytest.mark.parametrize("subject", [Game(1), 1, "<svg/>"], ids=repr)
def test_a_gif_needs_moves(subject, tmp_path):
    with pytest.raises(ValueError, match="a GIF shows a game of 1 to 2,000 moves, not"):
        pictures.save(subject, tmp_path / "a.gif")
