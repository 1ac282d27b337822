"""Why?, and what Review says of a losing move."""

from klondike_widget import Rules, Verdict, solve
from tests.positions import laid_out, slip
from tests.session.test_editing import LOCKED

WASTE_IN_THE_WAY = laid_out(
    "KS",
    "KH",
    "KD",
    "KC",
    up="QC QD 9H QS",
    stock="QH 10H JH",
    rules=Rules(3, take_back=False, spaces="none", build="same suit"),
)
"""Draw 3 shows only J♥, which has nowhere to go."""


def take_offer(player, label):
    (intent,) = (o["intent"] for o in player.settle()["why"]["offers"] if label in o["label"])
    player.send(**intent)


def test_why_is_offered_only_once_the_player_has_been_told_of_a_loss(seat):
    player = seat(LOCKED)
    player.send("why")
    assert (player.settle()["canExplain"], player.state["notice"]["isRefusal"]) == (False, True)
    player.send("review")
    assert player.settle()["canExplain"]
    assert not seat(2, coach=True).settle()["canExplain"]


def test_a_deal_that_could_never_be_won_is_explained_at_its_start(seat):
    player = seat(LOCKED, coach=True)
    player.play("KD>F"), player.settle()
    player.send("why")
    assert (player.state["why"]["isThinking"], player.state["canRedo"]) == (True, True)
    why = player.settle()["why"]
    assert (player.game.position, why["text"]) == (LOCKED, "This cannot be won: J♥ can never move.")
    assert (why["marks"]["stuck"], "10H" in why["marks"]["needed"]) == (["JH"], True)
    assert why["lines"][0].startswith("J♥ needs")
    player.send("dismiss")
    player.send("try", what="swap")
    assert (player.state["why"], player.notice) == (None, "That is no longer on offer.")


def test_the_swap_on_offer_opens_edit_and_can_be_won(seat):
    player = seat(LOCKED, coach=True)
    player.settle(), player.send("why")
    swap = player.settle()["why"]["marks"]["swap"]
    take_offer(player, "Swap")
    assert (player.game.position, player.settle()["coach"]) == (LOCKED.swapped(*swap), "winnable")
    player.send("undo"), player.settle()
    player.send("why")
    assert player.settle()["why"]["marks"]["swap"] == swap


def test_the_rules_on_offer_can_be_won(seat):
    player = seat(WASTE_IN_THE_WAY, coach=True)
    player.settle(), player.send("why")
    take_offer(player, "Play it in")
    assert player.game.rules != WASTE_IN_THE_WAY.rules
    assert solve(player.game).verdict is Verdict.WINNABLE


def test_the_furthest_line_is_shown_on_a_copy_and_ends_with_a_word(seat):
    player = seat(7, Rules(3), coach=True)
    player.settle(), player.send("why"), player.settle()
    line, own = player.session.advice.why.furthest, player.game
    take_offer(player, "how far")
    assert ("shown" in player.settle()["aids"], player.game.history) == (True, line)
    assert player.state["copy"]["text"].startswith("That is as far as it goes.")
    player.send("new")
    assert (own.move_count, player.counts, player.set_aside) == (0, (0, 0, 0), [])


def test_twelve_moves_outlast_a_demonstration_and_review_blames_only_them(seat):
    player = seat(68)
    player.play(["draw"] * 12)
    player.send("review"), player.settle(), player.send("why")
    take_offer(player, "how far")
    while player.game.move_count < 3:
        player.step()
    player.send("stop")
    assert (player.set_aside, player.counts) == (["Game #68 (Draw 1), move 12"], (0, 0, 0))
    for each in (player, player.reloaded()):
        each.send("review")
        assert list(map(str, each.session.advice.reviewed.moves())) == ["draw"] * 12
        assert (each.state["copy"], each.state["lineLength"]) == (None, 12)


def test_a_lost_game_is_explained_just_after_the_losing_move(seat):
    deal, sound, blunder = slip()
    player = seat(deal, Rules(3))
    player.play([*sound, blunder, "draw", "draw"])
    player.send("review"), player.settle()
    player.send("rewind")
    player.send("why")
    assert (player.game.history, player.state["blunder"]) == ((*sound, blunder), None)
    player.send("hint")
    assert player.settle()["why"] is None


def test_review_back_and_why_blame_the_same_cards_even_with_no_time_for_why(seat, monkeypatch):
    monkeypatch.setattr("klondike_widget.session.advice.help_requests._WHY_SECONDS", 0)
    player = seat(6, Rules(3))
    player.play("7S>7 draw"), player.send("review")
    text = player.settle()["review"]["text"]
    player.send("rewind")
    blunder, blame = player.state["blunder"], "Q♣, 8♥, 7♣ and 3♣ can never move."
    assert text == blunder["text"]
    assert text.startswith(f"Move 1, 7♠ to column 7, lost the game: after it, {blame} It was a")
    assert " Instead, drawing and then " in text
    assert blunder["marks"].keys() == {"stuck", "goal"}
    player.send("why")
    why = player.settle()["why"]
    assert why["text"] == f"This cannot be won: {blame}"
    assert why["marks"]["stuck"] == blunder["marks"]["stuck"] == ["QC", "8H", "7C", "3C"]
    assert why["lines"][-1] == "The time ran out before a way to save it was found."
