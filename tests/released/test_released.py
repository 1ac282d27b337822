"""What a release stored still opens, whole."""

import json
import pickle
import shutil
from html import escape
from pathlib import Path

import pytest

from klondike_widget import Game, Klondike, Position, Rules, Verdict, survey
from klondike_widget.players import View
from tests.released.values import MEMBERS, own_rule_game, seen

FOLDER = Path(__file__).parent
EXPECTED = {name: json.loads((FOLDER / name / "expected.json").read_text()) for name in MEMBERS}
PICKLES = [(path.parent.name, path.stem) for path in sorted(FOLDER.glob("*/*.pickle"))]
each_release = pytest.mark.parametrize("release", MEMBERS)


def unpickled(release, name):
    return pickle.loads((FOLDER / release / f"{name}.pickle").read_bytes())


def is_as_released(value, release, name):
    return seen(value, MEMBERS[release]) == EXPECTED[release][name]


@pytest.mark.parametrize(("release", "name"), PICKLES)
def test_a_pickle_opens_and_can_be_pickled_again(release, name):
    value = unpickled(release, name)
    assert seen(value, MEMBERS[release]) == EXPECTED[release][name]
    assert is_as_released(pickle.loads(pickle.dumps(value)), release, name)


@each_release
@pytest.mark.parametrize("name", ["rules", "position", "view"])
def test_an_unpickled_value_equals_a_new_one_and_reads_like_it(release, name):
    start = Position.deal(7, Rules(3, 2, False))
    new = {"rules": start.rules, "position": start.after("draw"), "view": View(start)}[name]
    old = unpickled(release, name)
    assert (old, hash(old), repr(old), str(old)) == (new, hash(new), repr(new), str(new))


@each_release
def test_an_unpickled_position_plays_on(release):
    expected = Position.deal(7, Rules(3, 2, False)).after("draw").after("draw")
    assert unpickled(release, "position").after("draw") == expected


@each_release
def test_an_unpickled_solution_wins_its_deal_and_says_so(release):
    solution, game = unpickled(release, "solution"), Game(1)
    game.play(solution.moves)
    assert game.is_won
    assert f"winnable in {game.move_count} moves" in repr(solution)
    assert str(solution).startswith(f"Winnable in {game.move_count} moves.")
    assert escape(str(solution.moves[0])) in solution._repr_html_()


def test_an_unpickled_loss_says_so():
    assert str(unpickled("1c91ca5", "lost")).startswith("Unwinnable.")


def test_unpickled_rules_of_ones_own_equal_new_ones():
    assert unpickled("1c91ca5", "own_rules") == own_rule_game().rules


@each_release
def test_a_saved_game_opens(release):
    assert is_as_released(Game.load(FOLDER / release / "game.klondike"), release, "game")


@pytest.mark.parametrize("release", ["15ddc5e", "1c91ca5"])
def test_a_game_saved_with_rules_of_ones_own_opens(release):
    game = Game.load(FOLDER / release / "own_rule.klondike")
    assert is_as_released(game, release, "own_rule_game")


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


def test_a_survey_goes_on_from_a_checkpoint(tmp_path):
    path = shutil.copy(FOLDER / "1c91ca5" / "checkpoint.csv", tmp_path)
    rows = survey(range(68, 71), 3, max_nodes=0, checkpoint=path, progress=False).rows
    assert rows[:2] == ((68, "unwinnable", None, 1, 0.000614), (69, "winnable", 134, 551, 0.000485))
    assert rows[1].verdict is Verdict.WINNABLE
    assert rows[2].verdict is Verdict.UNKNOWN  # the only deal that it had to try
