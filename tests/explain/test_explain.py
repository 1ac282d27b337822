"""What `explain` claims is held against a search of every legal move."""

import csv
import io
import json
import pickle
from functools import cache
from itertools import islice
from random import Random

import pytest

from klondike_widget import Game, Position, Rules, Verdict, explain, pictures, solve
from klondike_widget.slices import finish
from klondike_widget.solver.explain.explanation import explain_in_slices
from klondike_widget.solver.explain.remedies import under_rules
from klondike_widget.solver.explain.turning import Turning, face_down_count
from tests.positions import (
    KINDS_OF_BUILD,
    ONE_FROM_WINNING,
    cards,
    endgame,
    every_position,
    laid_out,
    random_rules,
)

MOST_POSITIONS = 400
PATIENT = {"max_nodes": 4000}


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
        finish(turning.go_furthest(30_000))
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
    assert (why.pins, why.closes) == (cards("QH QD"), True)
    assert set(why.marks["needed"]) == set(cards("KC KS 10D 7H"))
    assert why.reasons[why.pins[1]] == (
        "Q♦ needs K♣ (under it) or K♠ (under Q♥) to lie on, "
        "or 10♦ (under Q♥) to reach its foundation."
    )
    assert set(why.sentences[1:-1]) == set(why.reasons.values())


@pytest.mark.parametrize("max_nodes", [1, 2000])
def test_solve_and_explain_blame_the_same_cards_whatever_the_budget(max_nodes):
    why, solution = explain(29, max_nodes=max_nodes), solve(29)
    assert why.pins == solution.knot == cards("QH QD")
    assert why.sentences[0] == "This cannot be won: Q♥ and Q♦ can never move."
    assert str(solution).startswith("Unwinnable. Q♥ and Q♦ can never move.")
    assert set(why.position.columns[6].face_down[:1]) <= set(why.never_turned)


def test_a_story_settles_a_deal_that_the_search_has_no_time_for():
    assert solve(54, max_nodes=100).verdict is Verdict.UNKNOWN
    why = explain(54, max_nodes=100)
    assert (why.verdict, why.pins) == (Verdict.UNWINNABLE, cards("8S"))


@pytest.mark.slow
def test_a_longer_search_blames_a_card_where_the_story_blames_none(monkeypatch):
    monkeypatch.setattr("klondike_widget.solver.explain.story._NODES_FOR_STUCK_CARDS", 1)
    monkeypatch.setattr("klondike_widget.solver.explain.story._stories", {})
    start = Position.deal(259)
    short, longer = (finish(explain_in_slices(start, max_nodes=n, is_lost=True)) for n in (1, 3000))
    assert (short.sentences[0], short.pins) == ("This cannot be won.", ())
    assert longer.pins
    assert "every line of play was tried" in longer.reasons[longer.pins[0]]


def test_a_search_that_is_cut_short_says_so():
    why = finish(explain_in_slices(Position.deal(68), seconds=0, is_lost=True))
    assert (why.pins, why.limit) == (cards("QS"), "seconds")
    assert why.sentences[-1] == "The time ran out before a way to save it was found."
    assert str(explain(1, max_nodes=2)).startswith(
        "The search reached max_nodes before it was known"
    )
    start = Position.deal(57, 3)
    why = explain(start, max_nodes=solve(start).nodes)
    assert why.sentences[-1] == "The search reached max_nodes before every next move was tried."


def test_with_max_nodes_the_answer_can_be_repeated():
    assert explain(7, 3, max_nodes=300) == explain(7, 3, max_nodes=300)


def test_a_result_with_a_verdict_is_neither_true_nor_false():
    for result in explained(68, 1), solve(68), Game(68).review():
        with pytest.raises(TypeError, match=f"{type(result).__name__} is neither true nor false"):
            bool(result)


def test_a_verdict_is_its_plain_word():
    verdict, file = solve(68).verdict, io.StringIO()
    csv.writer(file).writerow([verdict])
    words = {verdict, str(verdict), f"{verdict}", f"{verdict:s}", file.getvalue().strip()}
    assert words == {json.loads(json.dumps(verdict))} == {"unwinnable"}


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
    assert set(why.swaps[0]) & set(why.pins)
    assert why.swaps[0] == tuple(why.position.columns[3])[-2:]
    assert why.rule_change == Rules(1)
    assert str(why).endswith("It can be won with 9♥ and 9♣ swapped, or in Draw 1.")


def test_a_game_lost_in_the_stock_blames_a_card_there():
    start = laid_out(up="KC KD KH 10S", stock="JS QS KS", rules=Rules(3, 1, spaces="none"))
    why = explain(start, **PATIENT)
    assert (why.verdict, why.never_turned, why.pins) == (Verdict.UNWINNABLE, (), cards("KS"))


def test_a_winnable_position_names_the_moves_that_lose_it():
    why = explained(57, 3)
    assert (why.verdict, [str(move) for move in why.losing_moves]) == ("winnable", ["9D>7"])
    assert str(why).endswith("It is lost if the next move is 9D>7.")
    assert played(why.position, why.furthest).is_won
    assert (why.never_turned, why.swaps) == ((), ())


def test_a_won_game_and_a_safe_one():
    assert str(explain(ONE_FROM_WINNING.after("KH>F"))) == "This game is won."
    assert str(explain(Game(ONE_FROM_WINNING), **PATIENT)).endswith(
        "It can still be won after any next move."
    )


def test_with_no_time_nothing_is_claimed():
    why = explain(7, Rules(3), seconds=0)
    assert (why.verdict, why.never_turned, why.swaps) == (Verdict.UNKNOWN, (), ())
    with pytest.raises(ValueError, match="seconds must be a number from 0 up, not -1"):
        explain(7, seconds=-1)


def test_the_picture_marks_the_cards_and_a_pickle_keeps_all():
    why = explained(68, 1)
    assert pickle.loads(pickle.dumps(why)) == why
    svg = why._repr_svg_()
    # Each mark is on its cards, and once in the key.
    assert [svg.count(ink) for ink in ("#f08a00", "#1668e3", "#2bd46b")] == [2, 4, 3]
    assert "block each other" not in svg
    assert "Q♠ can never move" in svg


def test_an_explanation_and_a_win_show_themselves_as_viewers():
    why, win = explained(68, 1), solve(1)
    shown = pictures.viewer(why)
    assert (shown.moves, shown.marks, shown.opens_at) == (why.furthest, why.marks, 0)
    assert pictures.viewer(win).positions[-1].is_won
    assert all("klondike-viewer" in each._repr_html_() for each in (why, win))
    assert "klondike-viewer" not in solve(68)._repr_html_()
    with pytest.raises(ValueError, match="holds no game to step through"):
        pictures.viewer(solve(68))
