"""What a viewer puts into a notebook. tests/browser/test_viewer.py has what it does there."""

import json
import re
import zlib
from base64 import b64decode
from random import Random

import pytest
from IPython.core.formatters import DisplayFormatter

from klondike_widget import Game, Klondike, Position, Rules, explain, pictures, solve
from klondike_widget.engine import DECK
from klondike_widget.pictures.viewing import MOST_MOVES

MOST_BYTES = 120_000


def played(moves="AS>F AH>F draw", deal=1):
    game = Game(deal)
    game.play(moves)
    return game


def handed_over(subject):
    """What the script is given."""
    packed = re.search("data-game='(.*?)'", subject._repr_html_())[1]
    return json.loads(zlib.decompress(b64decode(packed)))


def output_of(subject):
    return DisplayFormatter().format(subject)[0]


def bytes_of(subject):
    return len(json.dumps(output_of(subject), indent=1))


def test_a_game_opens_where_it_is_and_keeps_its_still():
    game = played()
    assert set(output_of(game)) == {"text/html", "image/svg+xml", "text/plain"}
    assert output_of(game)["image/svg+xml"] == pictures.position_picture(game)
    assert handed_over(game)["opensAt"] == 3


@pytest.mark.parametrize("subject", [1, Position.deal(1), Game(1)], ids=type)
def test_whatever_has_a_position_has_a_viewer(subject):
    assert handed_over(pictures.viewer(subject))["steps"] == handed_over(Game(1))["steps"]


def test_the_page_is_the_same_whatever_the_cards_that_never_show():
    start = Position.deal(1)
    down, stock = start.columns[4].face_down, start.stock
    other = start.swapped(down[0], stock[5]).swapped(down[1], down[3])
    one, two = played(deal=start), played(deal=other)
    assert output_of(one) == output_of(two)
    assert output_of(pictures.viewer(one, show_hidden=True)) != output_of(
        pictures.viewer(two, show_hidden=True)
    )
    piles = handed_over(pictures.viewer(one, show_hidden=True))["steps"][0]["piles"]
    assert sorted(" ".join(piles.values()).split()) == sorted(map(str, DECK))


def test_a_note_stays_text():
    note = "</script><img src=x onerror=alert(1)>'\x00\ud800"
    viewer = pictures.viewer(played(), notes={3: note, 0: 7})
    assert handed_over(viewer)["remarks"] == {"0": "7", "3": note}
    html = viewer._repr_html_().encode().decode()
    assert (html.count("</script>"), html.count("<img")) == (1, 1)


@pytest.mark.parametrize("number", [-1, 4, "1", 1.5, None, True])
def test_a_note_for_no_move_is_refused(number):
    with pytest.raises(ValueError, match=f"notes are for moves 0 to 3, not {number!r}"):
        pictures.viewer(played(), notes={number: "Here."})


def test_other_bad_input_is_refused():
    with pytest.raises(TypeError, match="notes is a dict"):
        pictures.viewer(played(), notes=["Here."])
    with pytest.raises(TypeError, match="needs a Position, a Game"):
        pictures.viewer([1])
    with pytest.raises(ValueError, match="is an address such as"):
        pictures.viewer(1, site="javascript:alert(1)")


def test_the_link_follows_the_argument_the_board_or_the_environment(monkeypatch):
    monkeypatch.delenv("KLONDIKE_SITE", raising=False)
    game = Game(2**60 + 1, Rules(3, passes=2))
    assert handed_over(game)["link"] is None
    monkeypatch.setenv("KLONDIKE_SITE", "https://a.example/")
    assert handed_over(game)["link"] == f"https://a.example/?deal={2**60 + 1}&draw=3&passes=2"
    assert handed_over(Game(game.start))["link"] is None
    assert "//b.example" in handed_over(pictures.viewer(game, site="https://b.example/"))["link"]
    board = Klondike(1, site="https://c.example/")
    assert handed_over(pictures.viewer(board))["link"] == "https://c.example/?deal=1&draw=1"
    board.close()


def wandering(deal, rules, moves):
    game, random = Game(deal, rules), Random(deal)
    while game.move_count < moves and game.legal_moves:
        game.play(random.choice(game.legal_moves))
    return game


@pytest.mark.parametrize("show_hidden", [False, True])
def test_an_output_is_small_and_has_a_picture_where_that_fits(show_hidden):
    for deal in range(1, 9):
        viewer = pictures.viewer(wandering(deal, Rules(1), 20 * deal), show_hidden=show_hidden)
        assert bytes_of(viewer) <= MOST_BYTES
        assert show_hidden or "<img" in viewer._repr_html_()


@pytest.mark.slow
def test_the_answers_to_questions_are_small_viewers():
    game = played("7S>7 draw", Position.deal(6, 3))
    for answer in solve(1), explain(7, 3, max_nodes=5_000), game.review(max_nodes=5_000):
        assert len(handed_over(answer)["steps"]) == len(pictures.viewer(answer).moves) + 1
        assert bytes_of(answer) <= MOST_BYTES


def test_the_longest_game_works_and_a_longer_one_shows_its_still():
    game = wandering(2, Rules(3), MOST_MOVES)
    assert len(handed_over(game)["steps"]) == 2001
    assert bytes_of(game) <= MOST_BYTES
    game.play("draw")
    assert set(output_of(game)) == {"image/svg+xml", "text/plain"}


@pytest.mark.parametrize(("ask", "deal"), [(solve, 1), (explain, 68)])
def test_an_answer_about_a_numbered_deal_links_to_it(ask, deal):
    def link(subject):
        shown = pictures.viewer(ask(subject, max_nodes=2000), site="https://example.org/k")
        return shown._for_the_script()["link"]

    game = Game(deal)
    assert link(deal) == link(game)
    assert f"?deal={deal}" in link(deal)
    game.play("draw")
    assert link(game) is None  # the link would open another position
