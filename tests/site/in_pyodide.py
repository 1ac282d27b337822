"""What must work with no thread, process or Numba. test_pyodide.py runs this in Pyodide."""

import asyncio
import importlib
import pkgutil
import sys
from datetime import date

import klondike_widget
from klondike_widget import (
    Game,
    Klondike,
    Position,
    Rules,
    Verdict,
    daily_deal,
    players,
    solve,
    survey,
)

NEEDS_AN_EXTRA = ("klondike_widget.hosts.command", "klondike_widget.pictures.animation")


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


def loops(view):
    exec("while True: pass")


async def check():
    assert sys.platform == "emscripten"
    for module in pkgutil.walk_packages(klondike_widget.__path__, "klondike_widget."):
        try:
            if not module.name.startswith(NEEDS_AN_EXTRA):
                importlib.import_module(module.name)
        except ModuleNotFoundError as error:
            if error.name not in ("gymnasium", "numba", "numpy"):
                raise

    solution = solve(Position.deal(42))
    assert solution.verdict is Verdict.WINNABLE
    assert Game(42).hint() in Position.deal(42).legal_moves

    board = Klondike(42, coach=True, autosave="game.klondike")
    await until(lambda: board.get_state()["_board"]["coach"] == "winnable")
    board.replay(solution.moves, pace=0)
    await until(lambda: board.is_won)
    await until(lambda: Game.load("game.klondike").is_won)
    board.close()

    endless = players.tournament({"loops": loops}, [1], seconds_per_game=0.2, progress=False)
    assert [game.outcome for game in endless.evaluations["loops"]] == ["timeout"]

    deals = range(1, 4)
    return {
        "chance": players.win_chance(players.View(Position.deal(1, Rules(3)))),
        "daily": daily_deal(date(2027, 1, 5), Rules(3)),
        "line": list(map(str, solution.moves)),
        "survey": [row.verdict for row in survey(deals, Rules(3), max_nodes=2000).rows],
        "evaluate": [row.outcome for row in players.evaluate(players.greedy, range(1, 9)).rows],
    }
