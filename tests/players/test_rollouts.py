from random import Random

import pytest

from klondike_widget import Game, Move, Position, Rules
from klondike_widget.players import View, rollout
from klondike_widget.players.rollouts import QuickGame
from tests.players.layouts import EVERY_KIND_OF_RULES, OTHER_RULES, rearranged, scattered

RULES = [*EVERY_KIND_OF_RULES, *OTHER_RULES.values()]


class RecordedGame(QuickGame):
    """It notes its moves, other than draws."""

    moves = ()

    def _build(self, run, index):
        self.moves += (Move(run[0], index + 1),)
        super()._build(run, index)

    def _put_up(self, card):
        self.moves += (Move(card, "F"),)
        super()._put_up(card)


def replayed(position):
    """Each view of the quick game, by the engine, with the move that was made in it."""
    game = RecordedGame(position)
    game.play()
    for move in game.moves:
        if position.is_won:
            break
        for _ in range(2 * len(position.stock + position.waste)):  # this pass and the next
            if move.card in position.stock + position.waste[:-1]:
                yield View(position), "draw"
                position = position.after("draw")
        yield View(position), move
        position = position.after(move)
    while position.stock:  # it looks through the stock before it gives up
        yield View(position), "draw"
        position = position.after("draw")
    yield View(position), None


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_its_moves_are_legal_and_it_says_truly_whether_they_win(rules):
    for position in Position.deal(1, rules), *(scattered(seed, rules) for seed in range(12)):
        *_, (end, _) = replayed(position)
        assert rollout(position) is end.is_won


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_two_games_are_the_same_for_as_long_as_they_look_the_same(rules):
    for seed in range(12):
        position = scattered(seed, rules)
        games = replayed(position), replayed(rearranged(position, seed))
        for (view, move), (other_view, other_move) in zip(*games, strict=False):
            if view != other_view:
                break
            assert move == other_move


def test_it_wins_a_fair_share_of_deals():
    assert 80 < sum(rollout(Position.deal(number)) for number in range(1, 301)) < 150
    assert 15 < sum(rollout(Position.deal(number, Rules(3))) for number in range(1, 301)) < 60


def test_a_view_is_sampled_afresh_and_a_seed_repeats():
    view = View(Position.deal(1))
    results = [rollout(view, Random(seed)) for seed in range(50)]
    assert results == [rollout(view.sample(Random(seed))) for seed in range(50)]
    assert set(results) == {True, False}


def test_a_game_and_a_deal_number_stand_for_their_position():
    results = [rollout(Position.deal(number)) for number in range(1, 9)]
    assert results == [rollout(Game(n)) for n in range(1, 9)] == [*map(rollout, range(1, 9))]
    assert set(results) == {True, False}
    with pytest.raises(TypeError, match="needs a Position"):
        rollout(1.5)
