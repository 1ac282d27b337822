"""Has a release play 130 games, and keeps what it stored, beside the figures that it showed.

git archive COMMIT src | tar -x -C SCRATCH
PYTHONPATH=SCRATCH/src python tests/session/released/write.py tests/session/released/COMMIT
"""

import importlib.util
import json
import random
import shutil
import sys
from pathlib import Path

from klondike_widget import Game, Klondike, Position, Rules, solve

FIGURES = "played won streak best_streak best_seconds fewest_moves best_standard_score"
FIGURES += " best_vegas_score"
ENDGAME = "Rules: draw {}\nStock: KH\nWaste:\nFoundations: KC KD QH KS\n1:\n2:\n3:\n4:\n5:\n6:\n7:"
WIN_OF_GAME_2 = [str(move) for move in solve(Position.deal(2), max_nodes=100_000).moves]


def play(open_game, move, count, seed):
    chance = random.Random(seed)
    for number in range(count):
        draw, is_won = chance.choice([1, 1, 3]), chance.random() < 0.7
        open_game(
            Game(Position.parse(ENDGAME.format(draw)) if is_won else 100 + number, Rules(draw))
        )
        for each in ["draw", "KH>F"] if is_won else ["draw"]:
            move(each, 5 + number)


def figures(record):
    return {name: getattr(record, name) for name in FIGURES.split()}


def write_autosaves(folder):
    path = folder / "autosave.klondike"

    def sit(count, seed, *, wins_a_deal=False):
        board = Klondike(autosave=path)

        def send(do, **fields):
            key = board.get_state()["_board"]["key"]
            message = {"do": do, "view": "v", "serial": 1, "game": key, **fields}
            board._handle_custom_msg(message, [])

        def move(text, seconds):
            send("move", move=text, seconds=seconds)

        if wins_a_deal:
            board.game = Game(2)
            for each in WIN_OF_GAME_2:
                move(each, 75.5)
        play(lambda game: setattr(board, "game", game), move, count, seed)
        board.game = Game(1)
        move("AS>F", 3), move("AH>F", 4), send("undo", seconds=9)
        if hasattr(board, "past_games"):
            send("export")
            (folder / "export.txt").write_text(board.get_state()["_board"]["exported"]["text"])
        board.close()
        return figures(board.record)

    shown = {"backup.klondike": sit(109, 1, wins_a_deal=True)}
    shutil.copy(path, folder / "backup.klondike")
    return {**shown, "autosave.klondike": sit(19, 2)}


def write_storage(folder):
    """One tab leaves Game #42 under way. Another plays on, and ends in Game #7."""
    from klondike_widget.hosts.browser import BrowserHost

    storage, page = {}, {}

    def hear(text):
        page.update(news := json.loads(text))
        if save := news.get("save"):
            storage[save["key"]] = save["text"]
            for key in save["replaces"]:
                storage.pop(key, None)

    def send(do, **fields):
        stamp = {"view": "v", "serial": 1, "game": page["state"]["key"]}
        host.receive(json.dumps({"do": do, **stamp, **fields}))

    for deal in ("42", "7"):
        host = BrowserHost(hear)
        saves = [{"key": key, "text": storage[key]} for key in sorted(storage, reverse=True)]
        host.receive(json.dumps({"saves": saves, "clock": None, "address": None}))
        for _ in range(60):
            send("paste", text=ENDGAME.format(1))
            send("move", move="draw"), send("move", move="KH>F")
        send("open", deal=deal), send("move", move="draw", seconds=int(deal))
    send("option", name="left_handed", value=True)
    (folder / "storage.json").write_text(json.dumps(storage, indent=0))
    return figures(host._session.records.overall)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir()
    shown = write_autosaves(folder)
    if importlib.util.find_spec("klondike_widget.hosts"):
        shown["storage.json"] = write_storage(folder)
    (folder / "shown.json").write_text(json.dumps(shown, indent=1))
