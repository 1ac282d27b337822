"""Whatever the text, a reader gives a sound value or a short `NotationError`."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from klondike_widget import Card, Game, Move, NotationError, Position, Rules, formats
from klondike_widget.engine.deals import deal_number
from klondike_widget.formats.paste.game import read_pasted
from klondike_widget.formats.paste.moves import read_moves
from klondike_widget.players import View
from klondike_widget.session.record.autosave import read_autosave
from tests.formats.samples import GAME_1, quick, random_game

pytestmark = pytest.mark.filterwarnings("ignore:Skipped")

DEAL = Position.parse(GAME_1)
FORMS = {form: formats.write(DEAL, form) for form in ("pysol", "solvitaire", "digits")}
AUTOSAVE = (Path(__file__).parents[1] / "session" / "format-2.klondike").read_text()
SHORT_TEXTS = [
    *(
        "1. 7H>3, draw",
        "#1,234",
        "Green Felt #815, Draw 3\nJ♦:1▸6  =",
        "lonecli solve greenfelt 1 3",
    ),
    "Game #7\nWon in 98 moves and 3:25\nhttps://example.org/?deal=7&draw=3&moves=98&time=205",
]
PIECES = [*'<>{}[]":,#?-\\\n\0 019TKHh♥→\ud800', "null", "NaN", "1e999", "draw", "End", "Rules:"]
READERS = [
    *(Card.parse, Move.parse, Position.parse, Game.parse, deal_number, View.parse, read_autosave),
    lambda text: read_pasted(text, Rules()),
    lambda text: list(read_moves(text)),
]


@st.composite
def damaged(draw, texts, most=4):
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, most))):
        at, width = draw(st.integers(0, len(text))), draw(st.integers(0, 2))
        text = text[:at] + draw(st.sampled_from(["", *PIECES])) + text[at + width :]
    return text


def outcome(read, text):
    try:
        return read(text)
    except NotationError as error:
        return error


@pytest.mark.slow
@quick
@given(
    damaged([GAME_1, *FORMS.values(), AUTOSAVE, str(random_game(1)), *SHORT_TEXTS])
    | st.lists(st.sampled_from(PIECES)).map("".join)
    | st.binary()
)
def test_no_exception_but_our_own(text):
    for read in READERS:
        if isinstance(result := outcome(read, text), NotationError):
            assert 0 < len(str(result).encode()) < 500


@pytest.mark.slow
@quick
@given(damaged([GAME_1.partition("\n")[2], *FORMS.values()], most=1))
def test_one_slip_never_gives_another_deal(text):
    result = outcome(lambda text: Position.parse(text, DEAL.rules), text)
    assert isinstance(result, NotationError) or result == DEAL


@pytest.mark.parametrize("piece", [" ", "-", "<", '"', "\\", "1", ",", '{"', "a:", "draw ", "=>"])
def test_long_repetitions_are_refused(piece):
    # A pattern that went back over its input would take minutes here.
    for start in ("x", "Stock: x", "Rules: x", "Talon: x", '{"x', "Klondike game, format 1\nx"):
        for read in READERS:
            assert isinstance(outcome(read, start + piece * 20_000 + "x"), NotationError)
