"""Finish and autoplay: the moves that the board makes for the player."""

import copy
import pickle

import pytest

from klondike_widget import Game, Rules, solve
from klondike_widget.session.advice import finishing
from tests.positions import laid_out, winning_line

NO_CARD_HIDDEN = laid_out("KS", "KH", "KD", "KC", up="9C 9D 9H 9S")


def test_finish_is_offered_once_no_card_is_hidden_and_one_undo_takes_it_back(seat):
    assert not seat(2).settle()["canFinish"]
    unseen_stock = laid_out("KS", "KH", "KD", "KC", up="9C 9D 9H 9S", rules=Rules(passes=3))
    assert not seat(unseen_stock).settle()["canFinish"]
    player = seat(NO_CARD_HIDDEN)
    player.play("draw")
    assert player.settle()["canFinish"]
    player.send("finish")
    assert player.state["isFinishing"]
    player.settle()
    assert (player.game.is_won, player.state["canFinish"], player.state["aids"]) == (
        True,
        False,
        [],
    )
    player.send("undo")
    assert player.game.move_count == 1
    player.send("redo")
    assert player.game.is_won


@pytest.mark.parametrize(("deal", "draw_count"), [(10, 1), (11, 1), (9, 3), (13, 3)])
def test_finish_takes_no_more_moves_than_the_shortest_ending_by_hand(seat, deal, draw_count):
    game = Game(deal, Rules(draw_count))
    for move in winning_line(deal, draw_count):
        if not finishing.is_open(game.position):
            game.play(move)
    by_hand, player = solve(game, shortest=True, max_nodes=50_000), seat(game.position)
    player.send("finish")
    assert by_hand.is_shortest
    assert (player.settle()["isWon"], player.game.move_count) == (True, len(by_hand.moves))


def test_finish_takes_the_plain_way_where_a_search_finds_none_shorter(seat, monkeypatch):
    monkeypatch.setattr(finishing, "_NODES", 0)
    player = seat(
        laid_out("KS QH JS", "KH QS JH", "KD QC", "KC QD", stock="JC JD", up="10C 10D 10H 10S")
    )
    player.send("finish")
    assert (player.settle()["isWon"], player.game.move_count) == (True, 4)


def test_finish_is_refused_while_cards_are_hidden(seat):
    player = seat(2)
    player.send("finish")
    assert (player.settle()["moveCount"], "cannot be finished" in player.notice) == (0, True)


def test_autoplay_sends_up_safe_cards_with_the_move_that_freed_them(seat):
    assert seat(1).settle()["moveCount"] == 0
    player = seat(1, autoplay=True)
    player.play("AS>F")
    assert " ".join(map(str, player.game.history)) == "AS>F AH>F"
    player.send("undo")
    assert player.settle()["moveCount"] == 0


@pytest.mark.parametrize("copied", [copy.copy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_undoes_as_many_moves_as_the_game(seat, copied):
    player = seat(1, autoplay=True)
    player.play("AS>F")
    twin = copied(player.game)
    twin.undo(), player.game.undo()
    assert twin.move_count == player.game.move_count == 0
