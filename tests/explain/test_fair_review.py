import pytest

from klondike_widget import Move, Position, Rules
from klondike_widget.players import View, greedy, win_chance
from klondike_widget.review.fair import fair_review
from klondike_widget.slices import finish
from klondike_widget.solver import Verdict, solve
from tests.players.layouts import follow, rearranged, written


def reviewed(start, text, show=None):
    positions, moves = [start], [*map(Move.parse, text.split())]
    for move in moves:
        positions.append(positions[-1].after(move))
    return finish(fair_review(positions, moves, show))


# The 8♠ is the only place for a red 7, and the 7♥ lies on the 8♣ and the 6♥.
ONE_PLACE = """
    Foundations: 5C 5D 5H 5S
    Waste: 7D
    1: <6D> <6H> <8C> 7H
    2: ... 8S
"""


# The same in a game that JH>2 wins however the three cards lie, and that JD>2 loses.
ENDGAME = """
    Foundations: JC 9D 9H JS
    Waste: JD
    1: <10D> <10H> <QC> JH
    2: KH QS
    3: KS QD
    4: KC QH
    5: KD
"""


def test_a_move_that_throws_the_game_away_is_a_mistake():
    for start in (rearranged(written(ENDGAME), seed) for seed in range(20)):
        assert solve(start.after("JH>2")).verdict is Verdict.WINNABLE
        assert solve(start.after("JD>2")).verdict is Verdict.UNWINNABLE
    (mistake,) = reviewed(written(ENDGAME), "JD>2").mistakes
    assert (mistake.number, str(mistake.move), str(mistake.better_move)) == (1, "JD>2", "JH>2")
    assert mistake.why == "turns up a card in column 1"
    assert mistake.points >= 80


def test_the_card_that_turns_up_is_luck_and_no_part_of_the_decision():
    starts = [rearranged(written(ONE_PLACE), seed) for seed in range(8)]
    reviews = [reviewed(start, "7H>2") for start in starts]
    assert not any(review.mistakes for review in reviews)
    assert {review.chances[1].cost for review in reviews} == {0}
    lucks = [review.chances[1].luck for review in reviews]
    assert min(lucks) < 0 < max(lucks)
    for before, after in (review.chances for review in reviews):
        assert before.chance + after.luck == pytest.approx(after.chance)


@pytest.mark.parametrize("draw_count", [1, 3])
def test_a_game_fills_in_move_by_move(draw_count):
    positions, moves = follow(greedy, Position.deal(1, Rules(draw_count)))
    shown = []
    review = finish(fair_review(positions, moves, shown.append))
    assert [each.chance for each in review.chances] == [win_chance(View(p)) for p in positions]
    assert [len(each.chances) for each in shown] == list(range(2, len(positions) + 1))
    assert shown[-1] == review
    for before, after, judged in zip(positions, positions[1:], review.chances[1:], strict=False):
        assert not judged.luck or View(before).unseen != View(after).unseen
    for mistake in review.mistakes:
        assert mistake.better_move in positions[mistake.number - 1].legal_moves


def test_a_game_with_no_moves_has_its_one_chance():
    review = reviewed(Position.deal(1), "")
    assert (len(review.chances), review.mistakes) == (1, ())


def test_other_rules_are_refused():
    with pytest.raises(ValueError, match="only Draw 1 and Draw 3"):
        reviewed(Position.deal(1, Rules(2)), "draw")
