"""Edit mode."""

import pytest

from klondike_widget import Game, Position, Rules
from klondike_widget.session.record.autosave import read_autosave, write_autosave
from tests.positions import ONE_FROM_WINNING, laid_out

LOCKED = laid_out(
    "<QH> <KS> <10H> JH",
    "KH",
    "KD",
    "KC",
    up="QC QD 9H QS",
    rules=Rules(take_back=False, spaces="none"),
)
"""J♥ lies on 10♥, and has nowhere to go."""


@pytest.fixture
def editing(seat):
    player = seat(LOCKED)
    player.send("edit")
    return player


def test_the_verdict_follows_each_swap_and_its_undo(editing):
    key = editing.state["key"]
    assert (editing.settle()["coach"], editing.state["canUndo"]) == ("never", False)
    editing.send("swap", card="JH", other="10H")
    assert editing.game.position == LOCKED.swapped("JH", "10H")
    assert (editing.settle()["coach"], editing.state["key"]) == ("winnable", key)
    editing.send("swap", card="KS", other="10H")
    assert editing.settle()["coach"] == "never"
    editing.send("undo"), editing.send("undo"), editing.send("undo")
    assert (editing.game.position, editing.state["canRedo"]) == (LOCKED, True)
    editing.send("redo")
    editing.send("copy", what="position")
    assert Position.parse(editing.state["copied"]["text"]) == LOCKED.swapped("JH", "10H")


def test_an_illegal_layout_says_why_and_can_be_mended(editing):
    editing.send("place", card="10H", pile="2")
    state = editing.settle()
    why = "Column 2 is not built down in alternating colours: 10♥ lies on K♥."
    assert (state["editing"], state["coach"]) == ({"problem": why}, None)
    assert (state["piles"]["2"], state["faceDown"]["1"]) == (["KH", "10H"], 2)
    for refused in ("play", "copy"):
        editing.send(refused, what="position")
        assert (editing.notice, editing.game.position) == (why, LOCKED)
    editing.send("turn", card="KH")
    assert editing.state["editing"] == {"problem": None}
    assert str(editing.game.position.columns[1]) == "<KH> 10H"


def test_a_card_goes_to_any_pile_and_uncovers_the_next(editing):
    editing.send("place", card="JH", pile="stock")
    editing.send("place", card="10H", pile="foundation-C")
    position = editing.game.position
    assert (str(position.stock[0]), len(position.foundations[2])) == ("JH", 10)
    assert str(position.columns[0]) == "<QH> KS"


@pytest.mark.parametrize(
    ("intent", "cause"),
    [
        ({"do": "move", "move": "draw"}, "being edited"),
        ({"do": "place", "card": "JH", "pile": "8"}, "no pile"),
        ({"do": "turn", "card": "JH"}, "always face up"),
        ({"do": "turn", "card": "AH"}, "in a column"),
    ],
)
def test_what_cannot_be_done_is_refused(editing, intent, cause):
    editing.send(**intent)
    assert (cause in editing.notice, editing.game.position) == (True, LOCKED)


def test_a_change_of_rules_is_an_edit(editing):
    editing.send("rules", spaces="any")
    assert (editing.settle()["coach"], editing.state["rules"]["spaces"]) == ("winnable", "any")
    editing.send("undo")
    assert editing.game.rules == LOCKED.rules


@pytest.mark.parametrize("by_cell", [False, True])
def test_an_edited_game_never_counts(seat, by_cell):
    player = seat(ONE_FROM_WINNING)
    player.send("edit")
    player.send("swap", card="KS", other="KD")
    if by_cell:
        player.game.play("KH>F")
    else:
        player.send("play")
        player.play("KH>F")
    assert (player.state["isWon"], player.state["editing"]) == (True, None)
    player.send("restart")
    player = seat(saved=read_autosave(write_autosave(player.session.saved)))
    player.play("KS>5")
    player.send("rules", draw="3")
    player.play("KH>F")
    assert (player.counts, player.state["aids"][0]) == ((0, 0, 0), "edited")


def test_the_game_is_saved_meanwhile_and_comes_back_with_cancel(seat):
    player = seat(1)
    player.play("draw", seconds=5)
    game = player.game
    player.send("edit")
    player.send("swap", card="AS", other="AH")
    assert player.session.saved.attempt.progress.now.position == game.position
    player.send("cancel")
    state = player.state
    assert (player.game, state["seconds"], state["aids"]) == (game, 5, ["peeking"])
    assert (state["coach"], state["editing"], player.counts) == (None, None, (0, 0, 0))


def test_another_game_ends_edit_and_sets_the_real_one_aside(seat):
    player = seat(1)
    player.play("draw")
    player.send("edit")
    player.open(Game(2))
    assert player.state["editing"] is None
    player.press_notice()
    assert (player.game.deal, player.game.move_count) == (1, 1)


@pytest.mark.parametrize("away", ["new", "cancel", None])
def test_a_layout_outlasts_new_leave_and_a_reload_even_if_it_is_illegal(seat, away):
    player = seat(1)
    player.play("draw")
    player.send("edit")
    player.send("place", card="AS", pile="1")
    before = player.state
    if away:
        player.send(away)
    player = player.reloaded()
    if away:
        assert player.set_aside[0] == "your layout in Edit"
        player.send("back", key=player.state["setAside"][0]["key"])
    assert (player.state["piles"], player.state["editing"]) == (before["piles"], before["editing"])
    player.send("cancel")
    assert (player.game.deal == 1) == (player.game.move_count == 1) == (away != "new")


@pytest.mark.parametrize("is_set_aside", [False, True])
@pytest.mark.parametrize(
    "intent",
    [{"do": "daily", "day": "2027-01-01"}, {"do": "open", "deal": "20270101"}],
    ids=["by day", "by number"],
)
def test_an_edited_game_does_not_stand_in_for_the_deal_with_its_cards(seat, intent, is_set_aside):
    player = seat(20270101)
    player.send("edit"), player.send("play")
    if is_set_aside:
        player.play("draw"), player.send("new")
    player.send(**intent)
    assert ("edited" in player.settle()["aids"], player.game.deal) == (False, 20270101)


def test_a_link_to_the_cards_being_edited_is_offered(seat):
    player = seat(1)
    player.send("edit")
    player.send("address", fields={"deal": "1", "moves": "99"})
    player.press_notice()
    assert (player.game.deal, player.state["challenge"]["moves"]) == (1, 99)


@pytest.mark.parametrize(
    "intent",
    [
        {"do": "new"},
        {"do": "open", "deal": "2"},
        {"do": "paste", "text": "2"},
        {"do": "daily", "day": "2027-01-01"},
    ],
    ids=lambda intent: intent["do"],
)
def test_another_game_takes_the_rules_on_show_though_the_layout_breaks_them(editing, intent):
    editing.send("place", card="10H", pile="2")
    editing.send("rules", spaces="any")
    editing.send(**intent)
    assert (editing.settle()["editing"], editing.game.rules.spaces) == (None, "any")
