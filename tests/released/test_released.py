"""What a release stored still opens, whole, and what it let programs import still imports."""

import importlib
import json
import pickle
import shutil
from pathlib import Path

import pytest

from klondike_widget import Game, Klondike, Position, Rules, search
from tests.released.values import MEMBERS, seen

FOLDER = Path(__file__).parent
EXPECTED = {name: json.loads((FOLDER / name / "expected.json").read_text()) for name in MEMBERS}
each_release = pytest.mark.parametrize("release", MEMBERS)


def unpickled(release, name):
    return pickle.loads((FOLDER / release / f"{name}.pickle").read_bytes())


def is_as_released(value, release, name):
    return seen(value, MEMBERS[release]) == EXPECTED[release][name]


@pytest.mark.parametrize(("release", "name"), [(r, name) for r in EXPECTED for name in EXPECTED[r]])
def test_a_pickle_opens_and_can_be_pickled_again(release, name):
    value = unpickled(release, name)
    assert seen(value, MEMBERS[release]) == EXPECTED[release][name]
    assert is_as_released(pickle.loads(pickle.dumps(value)), release, name)
    assert repr(value)
    assert str(value)


@each_release
def test_unpickled_values_work_like_new_ones(release):
    position = Position.deal(7, Rules(3, 2, False)).after("draw")
    assert {unpickled(release, "position"): 1}[position]
    assert unpickled(release, "position").after("draw") == position.after("draw")
    game = unpickled(release, "game")
    assert (str(game.redo()), game.move_count, game.score("vegas")) == ("draw", 3, -52)
    assert search.a_star(unpickled(release, "problem")).is_solved
    assert unpickled(release, "result").explore().position == search.puzzle(7)
    evaluation = unpickled(release, "evaluation")
    assert len(evaluation.moves(1)) == evaluation.rows[0].move_count


@each_release
def test_a_saved_game_opens(release):
    assert is_as_released(Game.load(FOLDER / release / "game.klondike"), release, "game")


def test_a_game_saved_with_rules_of_ones_own_opens():
    game = Game.load(FOLDER / "15ddc5e" / "own_rule.klondike")
    assert is_as_released(game, "15ddc5e", "own_rule_game")


@each_release
def test_an_autosave_resumes_with_its_record_also_once_it_is_saved_anew(release, tmp_path):
    path = shutil.copy(FOLDER / release / "autosave.klondike", tmp_path)
    for _ in range(2):
        board = Klondike(autosave=path)
        assert is_as_released(board.game, release, "game")
        assert is_as_released(board.record, release, "record")
        assert board.get_state()["_board"]["aids"] == ["hints", "script", "undo"]
        board.redo()
        board.undo()
        board.close()


@pytest.mark.parametrize(
    ("module", "names"),
    {
        "app": "main",
        "autosave": "Record",
        "engine": "DECK DRAW SUITS Card Column IllegalMoveError Move NotationError Position Rules",
        "players.evaluation": "Evaluation evaluate",
        "players.planning": "planner",
        "players.view": "Player SeenColumn View",
        "review": "Review",
        "search.checker": "Check",
        "solver.survey": "Row Survey survey",
        "studies.analysis": "Analysis Chances Row",
        "studies.comparison": "Row RulesComparison",
        "studies.difficulty": "Difficulty Row",
        "studies.surveys": "Row Survey",
        "studies.tournaments": "Row Tournament",
        "widget.explorer": "Explorer",
        "widget.klondike": "Klondike",
        "win_rate": "WinRate",
    }.items(),
)
def test_a_released_import_path_still_works(module, names):
    imported = importlib.import_module(f"klondike_widget.{module}")
    assert [name for name in names.split() if not hasattr(imported, name)] == []
