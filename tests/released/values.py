"""What users store, with what a program can see of each thing.

Each folder here is named for a release, and holds what that release wrote. To add one, run this
file with the release installed: python tests/released/values.py FOLDER
"""

import json
import pickle
import sys
from pathlib import Path

import klondike_widget as kw
from klondike_widget import players, search

FIRST_MEMBERS = {
    "Column": "face_down face_up",
    "Game": "can_redo deal history is_won move_count position rules start",
    "Position": "columns foundations legal_moves pass_number rules stock waste",
    "Record": "best_seconds best_standard_score best_streak best_vegas_score fewest_moves "
    "played streak won",
    "Rules": "draw_count passes take_back",
    "SeenColumn": "face_down face_up",
    "Solution": "knot limit moves nodes verdict",
    "View": "columns foundations legal_moves pass_number rules stock unseen waste",
}
LATER_MEMBERS = FIRST_MEMBERS | {
    "Rules": "draw_count passes take_back build spaces",
    "Solution": "knot limit moves nodes verdict is_shortest lower_bound",
}
MEMBERS = {"6ab313a": FIRST_MEMBERS, "15ddc5e": LATER_MEMBERS, "1c91ca5": LATER_MEMBERS}


def seen(value, members):
    """A value as JSON. `members` lists the public attributes of each class."""
    if isinstance(value, kw.Card | kw.Move | kw.Verdict):
        return f"{type(value).__name__} {value}"
    if names := members.get(type(value).__name__):
        return {name: seen(getattr(value, name), members) for name in names.split()}
    if hasattr(value, "allowed"):  # a rule of one's own
        return sorted(" ".join(map(str, cards)) for cards in value.allowed)
    if isinstance(value, tuple | list):
        return [seen(each, members) for each in value]
    return value


def played_board(path):
    """A win, a loss, and a game in progress with a move undone."""
    board = kw.Klondike(1, autosave=path)
    board.play(kw.solve(board.position, max_nodes=100_000).moves)
    board.deal = 2
    board.play("draw")
    board.rules = kw.Rules(3, passes=3)
    board.play("draw draw draw")
    board.hint()
    board.undo()
    board.close()
    return board


def own_rule_game():
    def by_colour(card, under):
        return card.rank == under.rank - 1 and card.is_red == under.is_red

    game = kw.Game(5, kw.Rules(3, build=by_colour, spaces=lambda card: card.rank >= 12))
    for _ in range(8):
        game.play(game.position.legal_moves[0])
    return game


def store(folder):
    board, own = played_board(folder / "autosave.klondike"), own_rule_game()
    board.game.save(folder / "game.klondike")
    own.save(folder / "own_rule.klondike")
    kw.survey(range(66, 70), kw.Rules(3), max_nodes=5000, checkpoint=folder / "checkpoint.csv")
    start = kw.Position.deal(7, kw.Rules(3, 2, False))
    pickled = {
        "rules": start.rules,
        "own_rules": own.rules,
        "position": start.after("draw"),
        "view": players.View(start),
        "solution": kw.solve(kw.Position.deal(1), max_nodes=5000),
        "lost": kw.solve(kw.Position.deal(68), max_nodes=5000),
        "shortest": kw.solve(search.puzzle(7), max_nodes=5000, shortest=True),
    }
    for name, value in pickled.items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(value, protocol=4))
    return pickled | {"game": board.game, "own_rule_game": own, "record": board.record}


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir()
    stored = store(folder).items()
    lines = [f'"{name}": {json.dumps(seen(each, LATER_MEMBERS))}' for name, each in stored]
    (folder / "expected.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
