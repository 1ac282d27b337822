"""A line beside a deal is understood whole, or sets nothing and is named if it could matter."""

import re
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from klondike_widget import Game, NotationError, Position, Rules, formats
from klondike_widget.formats.grammar import read_rules
from klondike_widget.formats.pasted_game import read_pasted
from klondike_widget.formats.rules import rules_in_words, write_rules
from klondike_widget.players import View
from tests.formats.samples import any_rules, quick
from tests.positions import random_walk

pytestmark = pytest.mark.filterwarnings("error")

DEAL = Position.deal(7)
FORMS = {form: formats.write(DEAL, form) for form in ("digits", "pysol", "solvitaire")}
FORMS["ours"] = str(DEAL).partition("\n")[2]


def named(title):
    return pytest.warns(UserWarning, match=f"^Skipped line 1 .'{re.escape(title)}'.*with #")


@pytest.mark.parametrize(
    ("heading", "rules"),
    [
        *((text, Rules(3)) for text in ("Game 1 Draw 3", "Game 24 Draw 3", "Deal 12 draw three")),
        *((text, Rules(3)) for text in ("Flip 3", "Turn-3 Klondike", "Deal 3 cards at a time")),
        *((text, Rules(3)) for text in ("**Draw 3**  # from my phone", "Draw 3, 2026-12-25")),
        ("Vegas, Draw 3, three passes", Rules(3, 3)),
        *((text, Rules(3)) for text in ("Deal 3, Draw 3", "Microsoft Solitaire, Draw 3")),
        *((text, Rules()) for text in ("Deal 3,000", "Deal #3", "Game 3")),
        ("Draw 1, no redeal", Rules(1, 1)),
        ("Draw 3, 2 redeals", Rules(3, 3)),
        ("Draw 2, build in the same suit", Rules(2, build="same suit")),
        (repr(Rules(2, 4, False, "any suit", "none")), Rules(2, 4, False, "any suit", "none")),
        *((text, Rules()) for text in ("# Draw 3", "2026", "Game 2", "From Tuesday", "Klondike")),
    ],
    ids=str,
)
def test_what_is_understood_or_harmless_gives_no_warning(heading, rules):
    for text in FORMS.values():
        assert Position.parse(f"{heading}\n{text}") == Position.deal(7, rules)


@pytest.mark.parametrize(
    "title",
    [
        *("Position at turn 3", "Harder than draw 3", "Draw 2 of the club tournament", "Turn 12"),
        *("Won in 2 passes", "Won in 98 moves and 2 passes", "Solution with 2 passes", "Draw 3?"),
        *("Deal three", "Klondike Deal 3", "3", "Triple draw", "Limited passes", "Draw 1 or 3"),
        *("Deal 3 Klondike", "Deal 3, 3 passes", "Klondike deal-3 (Vegas scoring)"),
        *("Vegas Klondike", "Casino Klondike", "Vegas, Draw 3", "Draw 1/3", "Draw 30", "Game 0"),
        *("Draw a conclusion", "10:30", "1: my first deal", "Best move: 7H>3", "Draw 3, draw 1"),
    ],
)
def test_a_title_sets_nothing_and_is_named(title):
    for text in FORMS.values():
        with named(title):
            assert Position.parse(f"{title}\n{text}") == DEAL
        assert Position.parse(f"# {title}\n{text}") == DEAL


@pytest.mark.parametrize(
    "title",
    [
        *("go back", "Lesson 1 - the stock", "Turn in by Friday", "Kings and Queens"),
        *("Turn 3", "Deal 3", "turn the stock", "Red queen on black king", "six to 3"),
    ],
)
def test_any_title_above_moves_is_named(title):
    game = Game(7)
    with named(title):
        game.play(f"{title}\nQD>7 draw")
    game.play(f"# {title}\nGame #7, Draw 1\nMoves: 1\nJC>7")
    assert game.move_count == 3


def test_a_turn_is_no_rule_where_the_rules_are_known():
    with named("Turn 3"):
        assert Position.parse(f"Turn 3\n{DEAL}") == DEAL
    with named("Turn 3"):
        assert Position.parse(f"Turn 3\n{FORMS['pysol']}", Rules()) == DEAL


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (Position.parse, DEAL),
        (View.parse, View(DEAL)),
        (Game.parse, Game(7)),
        (Game(7).play, "draw"),
    ],
    ids=["position", "view", "game", "moves"],
)
def test_the_warning_points_at_the_caller(read, text):
    with named("Week 3") as caught:
        read(f"Week 3\n{text}")
    assert [warning.filename for warning in caught] == [__file__]


def test_a_heading_does_not_change_a_saved_game():
    with named("Draw 3"):
        assert Game.parse(f"Draw 3\n{Game(7)}").start == DEAL


def test_many_titles_make_one_short_warning():
    with pytest.warns(UserWarning, match=r"line 3 \('Week 3 x+…\) and 497 more") as caught:
        Position.parse(f"Week 3 {'x' * 99}\n" * 500 + FORMS["digits"])
    assert len(caught) == 1


PHRASES = {
    **dict.fromkeys(["Draw 3", "turn three", "by threes", "3-card draw"], ("draw_count", 3)),
    **dict.fromkeys(["2 passes", "one redeal"], ("passes", 2)),
    "no take-back": ("take_back", False),
    "any card to a space": ("spaces", "any"),
}
LABELS = ["Klondike", "Game #12", "deal 1", "#24", "my game", "2026-12-25"]
OTHER_WORDS = ["not", "harder than", "won in", "at", "or", "of the club", "never", "Zoé", "except"]
SEPARATORS = st.sampled_from([" ", ", ", " - ", ": ", "; ", " · "])


def outcome(text):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return Position.parse(text), bool(caught)


@quick
@given(
    st.lists(st.sampled_from([*PHRASES]), min_size=1, max_size=3),
    st.sampled_from(LABELS),
    st.lists(st.sampled_from(OTHER_WORDS), max_size=2),
    SEPARATORS,
    st.sampled_from([*FORMS.values()]),
    st.data(),
)
def test_a_line_sets_all_its_rules_or_is_named(phrases, label, others, separator, deal, data):
    line = separator.join(data.draw(st.permutations([*phrases, label, *others])))
    if line.startswith("#"):
        assert outcome(f"{line}\n{deal}") == (DEAL, False)
        return
    position, is_named = outcome(f"{line}\n{deal}")
    stated = Position.deal(7, Rules(**dict(map(PHRASES.get, phrases))))
    assert position == (DEAL if is_named else stated)
    assert is_named or not others
    assert others or separator == " " or not is_named


@quick
@given(st.text(st.characters(codec="utf-8"), max_size=40), st.sampled_from([*FORMS.values()]))
def test_no_text_above_a_deal_changes_its_cards_or_hides_a_number(title, deal):
    try:
        position, is_named = outcome(f"A note, {' '.join(title.split())} 3\n{deal}")
    except NotationError:
        assert "{" in title  # it may open JSON
    else:
        assert (position, is_named) == (DEAL, True)


@quick
@given(any_rules, st.integers(1, 10**20 - 1), st.integers(0, 30))
def test_all_that_we_write_reads_back_without_a_warning(rules, deal, length):
    game = Game(deal, rules)
    game.play(move for _, move in random_walk(game.start, deal, length))
    position, view = game.position, View(game)
    assert read_rules(write_rules(rules, position.pass_number)) == (rules, position.pass_number)
    assert Position.parse(str(position)) == Position.parse(repr(position)) == position
    assert View.parse(str(view)) == View.parse(repr(view)) == view
    texts = [str(game), f"{game.start}\n{' '.join(map(str, game.history))}"]
    if "own rule" not in (words := rules_in_words(rules)):
        texts.append(f"Game #{deal:,}, {words}\n" + "\n".join(map(str, game.history)))
    for text in texts:
        saved, _, skipped, _ = read_pasted(text, Rules(2))
        assert (saved.start, tuple(saved.moves), skipped) == (game.start, game.history, ())
