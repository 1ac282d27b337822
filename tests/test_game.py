import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from klondike_widget import (
    Game,
    IllegalMoveError,
    Move,
    NotationError,
    Position,
    Rules,
    Verdict,
    players,
)
from klondike_widget.engine import DRAW
from klondike_widget.game import progress_of
from klondike_widget.review.review import review_in_slices
from klondike_widget.slices import finish
from klondike_widget.solver import Solution, solve
from tests.positions import hopeless_deal, slip, winning_line


def test_undo_and_redo_walk_the_whole_game_and_out_of_a_win():
    game, line = Game(2), winning_line(2)
    positions = []
    for move in line:
        positions.append(game.position)
        game.play(move)
    assert (game.is_won, game.history, game.hint(), game.redo()) == (True, line, None, None)
    for move, position in zip(line[::-1], positions[::-1], strict=True):
        assert (game.undo(), game.position) == (move, position)
    assert game.undo() is None
    assert tuple(game.redo() for _ in line) == line


def test_a_new_move_ends_the_redo_and_restart_ends_the_history():
    game = Game(1)
    game.play("AS>F", ["AH>F", (Move.parse("draw"),)])
    game.undo()
    game.play("JS>1")
    assert (game.redo(), game.move_count) == (None, 3)
    game.restart()
    assert (game.position, game.history, game.can_redo) == (Position.deal(1), (), False)


@pytest.mark.parametrize(
    ("bad", "error", "words"),
    [
        ("QH>2", IllegalMoveError, r"move 2 \(QH>2\)"),
        ("QH>9", NotationError, "QH>9"),
        (7, NotationError, "7"),
    ],
)
def test_on_an_error_no_move_is_played(bad, error, words):
    game = Game(1)
    game.play("draw")
    game.undo()
    with pytest.raises(error, match=words):
        game.play("AS>F", bad)
    assert (game.history, game.can_redo) == ((), True)


def test_a_position_brings_its_own_rules():
    start = Position.deal(1, Rules(3))
    assert (Game(start).deal, Game(start).rules) == (None, Rules(3))
    with pytest.raises(ValueError, match="played under"):
        Game(start, Rules(1))


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_goes_its_own_way(clone):
    game = Game(1)
    game.play("AS>F")
    other = clone(game)
    other.play("AH>F")
    assert (game.move_count, other.move_count, other.deal) == (1, 2, 1)


@pytest.mark.slow
def test_a_very_long_game_is_copied_compared_and_freed_without_recursion():
    game = Game(1)
    game.play(["draw"] * 30_000)
    for _ in range(15_000):
        game.undo()
    other = pickle.loads(pickle.dumps(game))
    assert (str(other), other.move_count) == (str(game), 15_000)
    assert progress_of(other) != progress_of(game)


def test_threads_that_share_a_game_lose_no_move(switching_often):
    game = Game(1)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: game.play(["draw"] * 5), range(800)))
    assert game.move_count == 4000


def test_a_review_finds_the_losing_move():
    deal, sound, blunder = slip()
    game = Game(deal, Rules(3))
    game.play(sound)
    assert str(game.review()) == "This game can be won."
    game.play(blunder, ["draw"] * 3)
    review = game.review()
    assert (review.last_winnable, review.losing_move) == (len(sound), blunder)
    assert f"Move {len(sound) + 1}, {blunder}, lost the game" in str(review)
    assert f"{review.goal} would have kept the win" in str(review)
    kept = Game(deal, Rules(3))
    kept.play(sound, review.better_move)
    assert solve(kept).verdict is Verdict.WINNABLE


def test_a_review_blames_no_move_in_a_hopeless_deal():
    game = Game(hopeless_deal(), Rules(3))
    game.play("draw")
    review = game.review()
    assert (str(review), review.losing_move) == ("This game could never be won.", None)


def test_a_review_blames_no_move_that_it_cannot_prove_bad():
    verdicts = [Verdict.WINNABLE] * 2 + [Verdict.UNKNOWN] * 2 + [Verdict.UNWINNABLE]
    game = Game(1)
    game.play(["draw"] * 4)

    def judge(position):
        yield
        return Solution(verdicts[len(position.waste)])

    review = finish(review_in_slices(progress_of(game).now, judge))
    assert (review.verdict, review.last_winnable, review.losing_move) == (verdicts[4], 1, None)


def test_scripts_do_not_import_widgets_or_numba():
    code = """if True:
        import sys, klondike_widget as k
        k.Game(2).hint(), k.solve(k.Position.deal(2))
        assert not {"ipywidgets", "traitlets", "numba", "numpy"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_legal_moves_follow_the_game():
    game = Game(1)
    game.play("AS>F")
    assert game.legal_moves == game.position.legal_moves != game.start.legal_moves


def test_a_hint_is_that_of_players_best_unless_a_player_is_named():
    disputed = Game(2)
    assert disputed.hint() is players.best(players.View(2)) is DRAW
    assert disputed.hint(players.greedy) is players.greedy(players.View(2)) is not DRAW
    game = Game(1)
    assert game.hint() is players.greedy(players.View(game.position)) is not DRAW
    assert game.hint(player=lambda view: "draw") is DRAW
    assert game.hint(player=lambda view: None) is None
    with pytest.raises(IllegalMoveError):
        game.hint(player=lambda view: "KS>F")
    with pytest.raises(TypeError, match="player must be a function"):
        game.hint(player="planner")


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        (lambda: solve(1), r"give its \.moves"),
        (lambda: players.random, r"give game\.hint\(player\)"),
        (lambda: 7, "give a Move or text"),
    ],
)
def test_what_is_not_a_move_is_refused_with_the_way_to_get_one(given, advice):
    with pytest.raises(NotationError, match=advice):
        Game(1).play(given())
