"""What `explain` claims is held against a search of every legal move."""

import pickle
from functools import cache
from itertools import islice
from random import Random

import pandas
import pytest

from klondike_widget import Game, Position, Rules, Verdict, explain, players, solve
from klondike_widget.players.judge.review import Chance, FairReview, Mistake
from klondike_widget.slices import finish
from klondike_widget.solver.remedies import under_rules
from klondike_widget.solver.review import Review, could_not_have_known, summed_up
from klondike_widget.solver.turning import Turning, face_down_count
from tests.positions import (
    KINDS_OF_BUILD,
    ONE_FROM_WINNING,
    cards,
    endgame,
    every_position,
    laid_out,
    random_rules,
    slip,
)

MOST_POSITIONS = 400
PATIENT = {"seconds": 300}


def face_down(position):
    return {card for column in position.columns for card in column.face_down}


def played(position, moves):
    game = Game(position)
    game.play(moves)
    return game.position


@cache
def explained(deal, draw_count):
    return explain(deal, Rules(draw_count), **PATIENT)


def claims(kind, count):
    """Small positions under random rules, in which some card is said never to turn up."""
    random = Random(kind)
    while count:
        rules = Rules(random.choice([1, 3])) if kind == "usual" else random_rules(random, kind)
        turning = Turning(start := endgame(random, rules, random.randint(8, 20)))
        finish(turning.prove(max_nodes=2000))
        if turning.never_turned:
            count -= 1
            yield start, turning


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["usual", *KINDS_OF_BUILD])
def test_the_cards_said_never_to_turn_up_never_do(kind):
    searched_in_full = 0
    for start, turning in claims(kind, 20):
        reached = [position for _, position in islice(every_position(start), MOST_POSITIONS)]
        never_seen = set.intersection(*map(face_down, reached))
        assert set(turning.never_turned) <= never_seen, repr(start)
        if len(reached) == MOST_POSITIONS:
            continue
        searched_in_full += 1
        finish(turning.go_furthest())
        end = played(start, turning.furthest)
        assert set(turning.never_turned) == never_seen, repr(start)
        if kind not in ("up or down", "random cycles"):  # where a line found may be unplayable
            assert face_down_count(end) == min(map(face_down_count, reached)), repr(start)
    assert searched_in_full >= 3


def test_a_card_that_only_a_losing_line_turns_up_is_not_claimed():
    """The Q♠ can never move, so a search for a win ends at once. Seventeen cards still turn up."""
    why = explained(68, 1)
    assert solve(68).nodes == 1
    assert why.never_turned == why.position.columns[6].face_down[:4]
    assert face_down(played(why.position, why.furthest)) == set(why.never_turned)


def test_it_tells_what_the_pins_wait_for_and_where_that_lies():
    why = explained(29, 1)
    assert why.pins == cards("QD QH")
    assert set(why.waits_for) == set(cards("KC KS 8D 6H"))
    assert why.reasons[why.pins[0]] == (
        "Q♦ needs K♣ (under it) or K♠ (under Q♥) to lie on, "
        "or 8♦ (under Q♥) to reach its foundation."
    )
    assert len(why.sentences) == 3
    assert all(reason[:-1] in str(why) for reason in why.reasons.values())


def test_a_king_waits_for_an_empty_column():
    why = explained(7, 3)
    assert why.reasons[cards("KS")[0]].startswith("K♠ needs an empty column, or 10♠ (under it)")


@pytest.mark.parametrize(("deal", "draw_count"), [(7, 3), (29, 1), (68, 1)])
def test_each_swap_and_the_change_of_rule_can_be_won(deal, draw_count):
    why = explained(deal, draw_count)
    assert why.verdict is Verdict.UNWINNABLE
    assert why.swaps
    mended = [why.position.swapped(*swap) for swap in why.swaps]
    for position in *mended, under_rules(why.position, why.rule_change):
        assert played(position, solve(position).moves).is_won


def test_the_nearest_swap_and_the_mildest_rule_come_first():
    why = explained(7, 3)
    assert why.swaps[0] == tuple(why.position.columns[3])[-2:]
    assert why.rule_change == Rules(1)
    assert str(why).endswith("It can be won with 9♥ and 9♣ swapped, or in Draw 1.")


def test_a_game_lost_in_the_stock_says_that_no_card_is_to_blame():
    start = laid_out(up="KC KD KH 10S", stock="JS QS KS", rules=Rules(3, 1, spaces="none"))
    why = explain(start, **PATIENT)
    assert (why.verdict, why.never_turned, why.pins) == (Verdict.UNWINNABLE, (), ())
    assert "no card need stay face down" in str(why)


def test_a_winnable_position_names_the_moves_that_lose_it():
    why = explained(57, 3)
    assert (why.verdict, [str(move) for move in why.losing_moves]) == ("winnable", ["9D>7"])
    assert str(why).endswith("It is lost if the next move is 9D>7.")
    assert played(why.position, why.furthest).is_won
    assert (why.never_turned, why.swaps) == ((), ())


def test_a_won_game_and_a_safe_one():
    assert str(explain(ONE_FROM_WINNING.after("KH>F"))) == "This game is won."
    assert str(explain(Game(ONE_FROM_WINNING), **PATIENT)).endswith("No next move loses it.")


def test_with_no_time_nothing_is_claimed():
    why = explain(7, Rules(3), seconds=0)
    assert (why.verdict, why.never_turned, why.swaps) == (Verdict.UNKNOWN, (), ())
    with pytest.raises(ValueError, match="seconds must be a number from 0 up, not -1"):
        explain(7, seconds=-1)


def test_the_picture_marks_the_cards_and_a_pickle_keeps_all():
    why = explained(68, 1)
    assert pickle.loads(pickle.dumps(why)) == why
    svg = why._repr_svg_()
    assert svg.count('fill="#7a1408"') == len(why.never_turned) + 1  # and once in the key
    assert "Q♠ can never move" in svg


def test_a_review_names_the_card_to_go_for_and_what_is_stuck():
    deal, sound, losing = slip()
    game = Game(deal, Rules(3))
    game.play(sound, losing)
    review = game.review(max_nodes=100_000)
    assert review.goal.card
    assert review.stuck
    assert set(review.stuck) <= set(explain(game, **PATIENT).pins)
    assert f"{review.stuck[-1].label} can never move" in str(review)


def test_a_review_has_a_fair_chance_and_a_row_for_each_move():
    game = Game(1)
    game.play("AS>F draw draw")
    review = game.review(max_nodes=1000)
    assert review.chances[0] == players.win_chance(players.View(Position.deal(1)))
    assert review.summary.startswith(f"The chance went from {review.chances[0]:.0%} to")
    table = pandas.DataFrame(review)
    assert list(table["chance"]) == list(review.chances[1:])
    assert list(table["move"]) == list(game.history)
    assert pickle.loads(pickle.dumps(game.review(max_nodes=1000))).chances == review.chances


def test_under_other_rules_a_review_has_no_chances():
    game = Game(1, Rules(2))
    game.play("draw")
    review = game.review(max_nodes=1000)
    assert (review.chances, review.mistakes, review.rows, review._repr_svg_()) == ((), (), (), None)


@pytest.mark.parametrize(
    ("before", "cost", "is_sound"), [(0.6, 0.01, True), (0.6, 0.2, False), (0.04, 0.04, False)]
)
def test_only_a_sound_move_could_not_have_been_known_to_lose(before, cost, is_sound):
    move = Position.deal(1).legal_moves[0]
    review = Review(Verdict.UNWINNABLE, Verdict.WINNABLE, 0, move)
    fair = FairReview((Chance(before), Chance(before - cost, cost)), ())
    assert could_not_have_known(review, fair) == is_sound


def test_the_summary_tells_play_from_luck():
    move = Position.deal(1).legal_moves[0]
    chances = Chance(0.6), Chance(0.4, cost=0.2), Chance(0.1, luck=-0.3)
    assert summed_up(FairReview(chances, (Mistake(1, move, 20, move, ""),))) == (
        "The chance went from 60% to 10%: 1 mistake cost 20 points, "
        "and the cards that turned up cost 30 points."
    )


def test_a_review_counts_one_move_in_the_singular():
    review = Review(Verdict.UNKNOWN, Verdict.WINNABLE, 1, None)
    assert str(review).endswith("It could be won after 1 move.")
