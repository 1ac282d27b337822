"""The fair review on the board, and the chance during play. No figure of the judge is pinned."""

from klondike_widget import Game, Move, Rules, players
from klondike_widget.review.fair import Chance, FairReview, Mistake
from tests.positions import winning_line


def reviewed_as(player, *costs, mistakes=()):
    """Put a made-up review in the place of the real one."""
    player.send("review"), player.settle()
    advice = player.session.advice
    advice.fair = FairReview(tuple(Chance(0.6, cost) for cost in (0, *costs)), mistakes)
    return advice


def test_the_graph_fills_in_and_ends_as_the_games_own_review(seat):
    player, lengths = seat(2), set()
    player.play(winning_line(2)[:20])
    player.send("review")
    while player.step():
        if (fair := player.session.advice.fair) and len(fair.chances) not in lengths:
            lengths.add(len(fair.chances))
            assert (player.state["review"]["fair"]["summary"] is None) == (len(fair.chances) < 21)
    shown, review = player.state["review"]["fair"], player.game.review()
    assert lengths >= {9, 17}
    assert len(shown["chances"]) == len(shown["luck"]) == len(review.chances) == 21
    assert all(abs(a - 100 * b) <= 1 for a, b in zip(shown["chances"], review.chances, strict=True))
    assert shown["summary"] == review.summary


def test_try_again_goes_to_the_mistake_and_shows_the_better_move(seat):
    player = seat(1)
    player.play("AS>F draw")
    mistake = Mistake(2, Move.parse("draw"), 18, Move.parse("AH>F"), "turns up a card")
    reviewed_as(player, 0, 0.18, mistakes=(mistake,))
    (shown,) = player.state["review"]["fair"]["mistakes"]
    assert shown["text"] == (
        "Move 2, drawing, cost 18 points of the chance to win. "
        "The Hint's choice was A♥ to its foundation: turns up a card."
    )
    player.send("retry", number=1)
    assert player.notice == "The review has no such mistake."
    player.send("retry", number=2)
    state = player.state
    assert (state["moveCount"], state["hint"]["card"], state["canRedo"]) == (1, "AH", True)
    assert state["review"]["fair"]["mistakes"] == [shown]


def test_other_rules_have_the_solvers_review_alone_and_no_chance(seat):
    player = seat(1, Rules(2), show_chance=True)
    assert (player.settle()["chance"], player.state["aids"]) == (None, [])
    player.play("draw")
    player.send("review")
    review = player.settle()["review"]
    assert (review["fair"], review["isThinking"], player.state["canJudge"]) == (None, False, False)
    assert "these rules" in review["note"]


def test_the_chance_is_shown_if_asked_for_and_counts_as_help(seat):
    player = seat(1)
    assert player.settle()["chance"] is None
    player.send("option", name="show_chance", value=True)
    player.play("AS>F")
    chance = players.win_chance(players.View(player.game.position))
    assert abs(player.settle()["chance"] - 100 * chance) <= 1
    assert player.state["aids"] == ["chance"]
    player.open(Game(2))
    assert player.state["chance"] is None
    player.send("edit")
    assert player.settle()["chance"] is None
