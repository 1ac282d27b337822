"""Why?, and what Review says of a losing move."""

from klondike_widget import Move, Rules, Verdict, solve
from klondike_widget.solver.review import Review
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
    assert (player.game.position, set(why["neverTurned"])) == (LOCKED, {"QH", "KS", "10H"})
    assert (why["pins"], "10H" in why["waitsFor"], "J♥" in why["text"]) == (["JH"], True, True)
    player.send("dismiss")
    player.send("try", what="swap")
    assert (player.state["why"], player.notice) == (None, "That is no longer on offer.")


def test_the_swap_on_offer_opens_edit_and_can_be_won(seat):
    player = seat(LOCKED, coach=True)
    player.settle(), player.send("why")
    swap = player.settle()["why"]["swap"]
    take_offer(player, "Swap")
    assert (player.game.position, player.settle()["coach"]) == (LOCKED.swapped(*swap), "winnable")
    player.send("undo"), player.settle()
    player.send("why")
    assert player.settle()["why"]["swap"] == swap


def test_the_rules_on_offer_can_be_won(seat):
    player = seat(WASTE_IN_THE_WAY, coach=True)
    player.settle(), player.send("why")
    take_offer(player, "Play it in")
    assert player.game.rules != WASTE_IN_THE_WAY.rules
    assert solve(player.game).verdict is Verdict.WINNABLE


def test_the_furthest_line_is_replayed(seat):
    player = seat(7, Rules(3), coach=True)
    player.settle(), player.send("why"), player.settle()
    line = player.session.advice.why.furthest
    take_offer(player, "how far")
    assert ("shown" in player.settle()["aids"], player.game.history) == (True, line)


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


def test_a_losing_move_is_told_with_what_it_left_stuck_and_the_card_to_go_for(seat):
    player = seat(1)
    losing, draw, goal = map(Move.parse, ("AS>F", "draw", "4H>3"))
    verdicts, stuck = (
        (Verdict.UNWINNABLE, Verdict.WINNABLE),
        player.game.position.columns[6].face_up,
    )
    player.session.advice.pointed_out = Review(*verdicts, 0, losing, draw, goal, stuck)
    blunder = player.state["blunder"]
    assert (blunder["stuck"], blunder["goal"]) == ([str(stuck[0])], "4H")
    assert blunder["text"] == (
        f"A♠ to its foundation threw the win away: after it, {stuck[0].label} can never move. "
        "Instead, go through the stock to play 4♥ to column 3."
    )
