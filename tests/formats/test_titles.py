"""A line beside a deal is understood whole, or sets nothing and is named if it could matter."""

import re
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from klondike_widget import Game, NotationError, Position, Rules, formats
from klondike_widget.formats.own.rules import read_rules, rules_in_words, write_rules
from klondike_widget.formats.paste.game import read_pasted
from klondike_widget.formats.paste.titles import UnstatedRuleError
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
        *("Turn 12", "3", "Game 0", "Draw a conclusion", "10:30", "1: my first deal"),
        *("Best move: 7H>3", "Stuck since move 30", "Deal #3 from the club", "Kings in the stock"),
    ],
)
def test_a_title_sets_nothing_and_is_named(title):
    for text in FORMS.values():
        with named(title):
            assert Position.parse(f"{title}\n{text}") == DEAL
        assert Position.parse(f"# {title}\n{text}") == DEAL


@pytest.mark.parametrize(
    ("title", "likeliest"),
    [
        *((text, Rules(3)) for text in ("Draw 3 please", "Klondike 5 - draw three", "Draw 3?")),
        *((text, Rules(3)) for text in ("Position at turn 3", "Harder than draw 3", "Deal three")),
        *((text, Rules(3)) for text in ("Klondike Deal 3", "Deal 3 Klondike", "Triple draw")),
        *((text, Rules(3)) for text in ("I was drawing three", "my 3-card game")),
        *((text, Rules()) for text in ("Draw 1 or 3", "Draw 1/3", "Draw 30", "Draw 3, draw 1")),
        ("Draw 2 of the club tournament", Rules(2)),
        *((text, Rules(1, 2)) for text in ("Won in 98 moves and 2 passes", "Tried with 2 passes")),
        *((text, Rules(1, 3)) for text in ("Limited passes", "Vegas Klondike", "Casino Klondike")),
        *((text, Rules(3, 3)) for text in ("Vegas, Draw 3", "Klondike deal-3 (Vegas scoring)")),
        ("Deal 3, 3 passes", Rules(3, 3)),
        ("Take-backs are forbidden", Rules(take_back=False)),
        ("We build in the same suit here", Rules(build="same suit")),
        ("Any card may fill an empty column", Rules(spaces="any")),
    ],
    ids=str,
)
def test_a_title_that_names_a_rule_is_refused_with_a_choice(title, likeliest):
    for text in FORMS.values():
        with pytest.raises(UnstatedRuleError, match=r"^line 1: .* names a rule") as refusal:
            Position.parse(f"{title}\n{text}")
        assert Position.parse(f"# {title}\n{text}") == DEAL
    choices, advice = refusal.value.choices, re.search("'(Rules: .*)'", str(refusal.value))[1]
    assert (choices[0], Rules() in choices, len(choices) > 1) == (likeliest, True, True)
    with named(title):
        assert Position.parse(f"{title}\n{advice}\n{text}").rules == likeliest
    for rules in choices:
        with named(title):
            assert Position.parse(f"{title}\n{text}", rules).rules == rules


def test_only_the_rule_that_a_title_names_need_be_stated():
    with named("Draw 3 please"):
        assert Position.parse(f"Draw 3 please\nDraw 3\n{FORMS['ours']}").rules == Rules(3)
    for stated in ([], ["passes"]):
        with pytest.raises(UnstatedRuleError):
            read_pasted("Draw 3 please\nGame 7", Rules(3), stated)
    assert read_pasted("Draw 3 please\nGame 7", Rules(3), ["draw_count"]).game.deal == 7
    with pytest.raises(UnstatedRuleError) as refusal:
        read_pasted("Vegas, I think\nGame 7, Draw 3", Rules())
    assert refusal.value.choices == (Rules(3, 3), Rules(3, 1), Rules(3))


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


@pytest.mark.slow
@quick
@given(
    st.lists(st.sampled_from([*PHRASES]), min_size=1, max_size=3),
    st.sampled_from(LABELS),
    st.lists(st.sampled_from(OTHER_WORDS), max_size=2),
    SEPARATORS,
    st.sampled_from([*FORMS.values()]),
    st.data(),
)
def test_a_line_sets_all_its_rules_or_is_refused(phrases, label, others, separator, deal, data):
    line = separator.join(data.draw(st.permutations([*phrases, label, *others])))
    if line.startswith("#"):
        assert outcome(f"{line}\n{deal}") == (DEAL, False)
        return
    stated = Position.deal(7, Rules(**dict(map(PHRASES.get, phrases))))
    try:
        result = outcome(f"{line}\n{deal}")
    except UnstatedRuleError:
        assert others or separator == " "
    else:
        assert (result, others) == ((stated, False), [])


@pytest.mark.slow
@quick
@given(st.text(st.characters(codec="utf-8"), max_size=40), st.sampled_from([*FORMS.values()]))
def test_no_text_above_a_deal_changes_its_cards_or_hides_a_number(title, deal):
    try:
        position, is_named = outcome(f"A note, {' '.join(title.split())} 3\n{deal}")
    except UnstatedRuleError:
        assert re.search("[a-z]{4}", title.lower())  # a word such as "draw"
    except NotationError:
        assert "{" in title  # it may open JSON
    else:
        assert (position, is_named) == (DEAL, True)


@pytest.mark.slow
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
        saved, _, skipped, *_ = read_pasted(text, Rules(2))
        assert (saved.start, tuple(saved.moves), skipped) == (game.start, game.history, ())
