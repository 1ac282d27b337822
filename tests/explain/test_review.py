"""A review gives the losing move one verdict, and its figures add up."""

import pickle
from functools import cache
from itertools import pairwise

import pandas
import pytest

from klondike_widget import Game, Move, Position, Rules, Verdict, explain, pictures, players, solve
from klondike_widget.review.fair import Chance, FairReview, Mistake
from klondike_widget.review.review import Review
from tests.explain.test_fair_review import ENDGAME
from tests.players.layouts import written
from tests.positions import ONE_FROM_WINNING, laid_out, slip


@cache
def reviewed(start, *moves, max_nodes=100_000):
    game = Game(start)
    game.play(moves)
    return game.review(max_nodes=max_nodes)


def test_it_names_the_card_to_go_for_and_blames_the_cards_that_explain_does():
    deal, sound, losing = slip()
    review = reviewed(Position.deal(deal, 3), *sound, losing)
    lost = pictures.viewer(review).positions[-1]
    assert review.goal.card
    assert review.stuck == explain(lost, max_nodes=1).pins != ()
    assert f"{review.stuck[-1].label} can never move" in str(review)


def test_a_losing_move_that_could_be_seen_to_lose_is_a_mistake():
    review = reviewed(written(ENDGAME), "JD>2")
    assert (review.fault, [mistake.number for mistake in review.mistakes]) == ("mistake", [1])
    assert review.better_move == review.mistakes[0].better_move == players.best(review.start)
    assert str(review).endswith(
        "a better move could be seen. Instead, JH>2 would have kept the win."
    )
    (stop,) = pictures.viewer(review).stops.values()
    assert stop == (str(review), review.better_move)


@pytest.mark.slow
def test_a_losing_move_that_looked_nearly_as_good_is_a_close_call_and_no_mistake():
    review = reviewed(Position.deal(6, 3), "7S>7", "draw")
    assert (review.fault, review.mistakes) == ("close call", ())
    assert review.better_move == players.best(review.start)
    assert str(review).startswith("Move 1, 7S>7, lost the game")
    assert review.summary.endswith("with no mistake.")


@pytest.mark.parametrize("rules", [Rules(), Rules(take_back=False)])
def test_a_losing_move_that_the_hint_plays_too_is_bad_luck(rules):
    """Either red Jack can have the one Queen, and only the face-down cards tell which must."""
    one = laid_out(
        "<10D> <10H> <QC> JH", "<QH> <KC> <QD> JD", "KH QS", up="JC 9D 9H JS", rules=rules
    )
    other = one.swapped("10D", "QH").swapped("10H", "KC").swapped("QC", "QD")
    move = players.best(one)
    (start,) = (each for each in (one, other) if solve(each.after(move)).verdict == "unwinnable")
    review = reviewed(start, move)
    assert (review.losing_move, review.fault, review.mistakes) == (move, "bad luck", ())
    assert "It was bad luck: the Hint would have done no better." in str(review)


def test_a_won_game_is_said_to_be_won():
    review = reviewed(ONE_FROM_WINNING, "KH>F")
    assert str(review) == "This game is won."
    assert review.summary.endswith("to 100%, with no mistake.")


def test_a_review_that_is_cut_short_says_so():
    review = reviewed(Position.deal(1), "draw", max_nodes=2)
    assert (
        str(review)
        == "The search reached max_nodes before it was known whether this game can be won."
    )
    unknown, lost, winnable = Verdict.UNKNOWN, Verdict.UNWINNABLE, Verdict.WINNABLE
    assert str(Review(unknown, winnable, 0, None, limit="seconds")) == (
        "The time ran out before it was known whether this game can be won. "
        "It could still be won at the start."
    )
    assert str(Review(lost, winnable, 1, None)).endswith("It could still be won after move 1.")


def test_it_has_a_fair_chance_and_a_row_for_each_move_and_they_add_up():
    review = reviewed(Position.deal(1), "AS>F", "draw", "draw")
    assert pickle.loads(pickle.dumps(review)).chances == review.chances
    assert review.chances[0] == players.win_chance(players.View(Position.deal(1)))
    assert f"the chance of winning went from {review.chances[0]:.0%} to" in review.summary
    table = pandas.DataFrame(review)
    assert list(table["chance"]) == list(review.chances[1:])
    assert list(table["move"]) == [*map(Move.parse, ["AS>F", "draw", "draw"])]
    steps = [after - before for before, after in pairwise(review.chances)]
    assert list(table["luck"] - table["cost"]) == pytest.approx(steps)


def test_under_other_rules_it_has_no_chances():
    review = reviewed(Position.deal(1, Rules(2)), "draw")
    assert (review.chances, review.mistakes, review.rows, review._repr_svg_()) == ((), (), (), None)
    assert "klondike-viewer" in review._repr_html_()


def test_the_summary_has_no_figures_that_would_have_to_add_up():
    move = Position.deal(1).legal_moves[0]
    chances = Chance(0.6), Chance(0.4, cost=0.2), Chance(0.1, luck=-0.3)
    assert FairReview(chances, (Mistake(1, move, 20, move, ""),)).summary == (
        "On what could be seen, the chance of winning went from 60% to 10%, with 1 mistake."
    )
