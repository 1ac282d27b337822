"""An autosave's text, in each format."""

import re
from pathlib import Path

import pytest

from klondike_widget import Game, NotationError, Rules
from klondike_widget.session.attempt import Options
from klondike_widget.session.record.autosave import read_autosave, write_autosave
from klondike_widget.session.record.records import Records
from tests.formats.samples import SAVED_AS, random_game

FORMAT_1, FORMAT_2 = (
    Path(__file__).with_name(f"format-{number}.klondike").read_text() for number in (1, 2)
)


@pytest.mark.parametrize("rewritten", [False, True], ids=["as it was", "migrated"])
def test_format_1_opens_whole(seat, rewritten):
    text = write_autosave(read_autosave(FORMAT_1)) if rewritten else FORMAT_1
    assert text.startswith(f"Klondike game, format {4 if rewritten else 1}")
    player = seat(saved=read_autosave(text))
    state, record = player.state, player.record
    assert (state["key"], state["seconds"], state["aids"]) == ("d4", 12.25, ["hints", "undo"])
    assert (str(player.game), player.game.rules) == (str(Game.parse(FORMAT_1)), Rules(3, 3))
    assert (*player.counts, record.best_seconds, record.best_vegas_score) == (3, 2, 1, 61.5, -47)


def test_a_game_that_format_1_counted_is_not_counted_again(seat):
    player = seat(saved=read_autosave(FORMAT_1.replace('"b2"', '"d4"')))
    player.send("new")
    assert player.counts == (3, 2, 1)


@pytest.mark.parametrize("rewritten", [False, True], ids=["as it was", "migrated"])
def test_format_2_opens_whole(seat, rewritten):
    text = write_autosave(read_autosave(FORMAT_2)) if rewritten else FORMAT_2
    player = seat(saved=read_autosave(text))
    assert player.session.records.under(Rules()).best_seconds == 61.5
    state = player.state
    assert player.session.options == Options(autoplay=True, scoring="vegas")
    assert player.game.rules == Rules(2, spaces=lambda card: card.rank > 11)
    assert (state["seconds"], state["challenge"]) == (49, {"moves": 120, "seconds": 95, "aids": []})
    assert (state["aids"], state["record"]["played"], player.counts) == (["undo"], 1, (2, 1, 0))
    player.send("undo")
    assert (state["moveCount"], player.game.move_count) == (2, 0)  # the two came as one


@pytest.mark.parametrize("text", [FORMAT_1, FORMAT_2], ids=["1", "2"])
@pytest.mark.parametrize("change", ["utf-16", "no-break spaces", "indented", "title"])
def test_an_autosave_that_went_through_an_editor(text, change):
    assert read_autosave(SAVED_AS[change](text))[1:] == read_autosave(text)[1:]


def test_an_option_of_a_later_release_is_no_damage_and_is_saved_again(seat):
    player = seat(saved=read_autosave(FORMAT_2.replace('"coach":', '"confetti": [3], "coach":')))
    player.send("option", name="felt", value="red")
    options = read_autosave(write_autosave(player.session.saved)).options
    assert (options.felt, options.scoring, options.unknown) == ("red", "vegas", {"confetti": [3]})


def test_a_saved_game_opens_as_an_autosave(seat):
    player = seat(saved=read_autosave(str(random_game(3))))
    assert (player.game.history, player.record) == (random_game(3).history, Records().overall)


def test_what_could_not_be_read_back_is_not_written(seat):
    saved = seat(1).session.saved
    with pytest.raises(NotationError, match="seconds cannot be nan"):
        write_autosave(saved._replace(attempts=(saved.attempt._replace(seconds=float("nan")),)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the text is empty"),
        ("my thesis", "this is not a saved game"),
        (FORMAT_1[:-20], "cut short"),
        (FORMAT_1.replace("format 1", "format 5"), "a newer klondike-widget wrote it"),
        (FORMAT_1.replace("  draw", "  KS>F", 1), "move 1 (KS>F) is illegal"),
        (re.sub("Record.*\n", "", FORMAT_1), "has lost its Record line"),
        (FORMAT_1.replace("12.25", "-1"), "line 17: the attempt line is damaged: seconds cannot"),
        (FORMAT_1.replace('"undo"', "[]"), "aids cannot be"),
        (
            FORMAT_1.replace('"won": 0', '"won": 5'),
            "line 18: the record line is damaged: the totals",
        ),
        (FORMAT_1.replace('"lost"', "7"), "either won or lost"),
        (FORMAT_1.replace('"key"', "key"), "line 17: the attempt line is damaged: the JSON"),
        (re.sub("Options.*\n", "", FORMAT_2), "has lost its Options line"),
        (FORMAT_2.replace('"vegas"', '"casino"'), "the options line is damaged: scoring"),
        (re.sub("Help.*", "Help: []", FORMAT_2), "the help line is damaged"),
    ],
    ids=range(14),
)
def test_a_damaged_or_newer_text_is_refused_with_the_cause(text, cause):
    with pytest.raises(NotationError, match=re.escape(cause)):
        read_autosave(text)
