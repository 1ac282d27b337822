"""What the manual says of all functions holds for each, also for one that is added later."""

import inspect
import random
from datetime import date

import pytest

from klondike_widget import (
    Column,
    Game,
    Klondike,
    Position,
    Rules,
    Verdict,
    analyse,
    difficulty,
    explain,
    players,
    search,
    solve,
    survey,
)
from klondike_widget.engine.position import FULL_FOUNDATIONS
from tests.test_public_api import MODULES

WON = Position((), (), FULL_FOUNDATIONS, [Column()] * 7, Rules(3))
SUBJECTS = {"position", "view", "subject", "start", "picture"}
FUNCTIONS = {
    value.__qualname__: value
    for module in MODULES
    if module is not search.reductions  # a `Problem` calls these, with its own positions
    for value in (getattr(module, name) for name in module.__all__)
    if inspect.isfunction(value)
} | {
    each.__qualname__: each
    for each in (Game, Klondike, Position.deal, Position.parse, players.View, search.Problem)
}
OTHER_ARGUMENTS = {
    "day": date(2027, 1, 5),
    "deal": 7,
    "deals": [7],
    "form": "pysol",
    "h": lambda node: 0,
    "max_nodes": 2000,
    "number": 7,
    "path": "picture.svg",
    "player": players.random,
    "players": {"random": players.random},
    "progress": False,
    "samples": 8,
    "text": "7",
    "where": bool,
}


def parameters(name):
    return inspect.signature(FUNCTIONS[name]).parameters


def answer(name, **given):
    """What a function returns, as text that leaves out how long it took."""
    others = {key: OTHER_ARGUMENTS[key] for key in parameters(name) if key in OTHER_ARGUMENTS}
    if "rng" in parameters(name):
        others["rng"] = random.Random(1)
    result = FUNCTIONS[name](**others | given)
    if inspect.isgenerator(result):
        return list(result)
    if isinstance(result, Klondike):
        result.close()
    kept = [getattr(result, key, None) for key in ("position", "initial", "rules")]
    return repr(result), kept


def first_parameter(name):
    return next(iter(parameters(name)))


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [name for name in FUNCTIONS if first_parameter(name) in {*SUBJECTS, "deal"}]
)
def test_whatever_takes_a_position_takes_a_game_or_a_board(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = Game(search.puzzle(1, "micro") if name == "graph" else Position.deal(68))
    board = Klondike(game.position)
    expected, *others = (
        answer(name, **{first_parameter(name): each}) for each in (game.position, game, board)
    )
    board.close()
    assert others == [expected, expected]


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [name for name in FUNCTIONS if "rules" in parameters(name) and name != "compare_rules"]
)
def test_a_number_stands_for_the_cards_to_draw(name):
    subject = WON if name == "graph" else 68  # with take-backs, any other graph is too large
    given = {first_parameter(name): subject} if first_parameter(name) in SUBJECTS else {}
    assert answer(name, rules=3, **given) == answer(name, rules=Rules(3), **given)
    with pytest.raises(TypeError, match=r"rules must be like Rules\(draw_count=3\)"):
        answer(name, rules="three", **given)


@pytest.mark.parametrize("ask", [solve, explain, analyse, survey])
def test_the_questions_are_asked_alike(ask):
    _, second, *rest = inspect.signature(ask).parameters
    assert second == "rules"
    assert {"seconds", "max_nodes"} <= {*rest}


@pytest.mark.slow
def test_a_verdict_is_always_a_verdict_and_an_answer_is_never_true_or_false():
    limits = {"max_nodes": 2000}
    analysis = analyse(68, **limits, progress=False)
    answers = [solve(68, **limits), explain(68, **limits), analysis, Game(68).review(**limits)]
    rated = difficulty(68)
    rows = [*analysis.rows, *survey([68], **limits, progress=False).rows, *rated.rows]
    for each in [*answers, rated, *rows]:
        assert each.verdict is Verdict.UNWINNABLE, each
    for each in answers:
        with pytest.raises(TypeError, match="neither true nor false"):
            bool(each)
