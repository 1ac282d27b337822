"""One of each public value, with what a program can see of it.

Each folder here is named for a release, and holds the values that it had, as it pickled them. To
make such a folder, run this file with the release installed: python tests/released/values.py FOLDER
Then copy tests/public-api.txt into it.
"""

import json
import pickle
import sys
from pathlib import Path

import klondike_widget as kw
from klondike_widget import formats, pictures, players, search, solver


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


def studies():
    deals, quiet = range(1, 4), {"progress": False}
    small = {"max_nodes": 5000, **quiet}
    entrants = {"greedy": players.greedy, "random": players.random}
    return {
        "analysis": kw.analyse(kw.Position.deal(1), **small),
        "chances": kw.analyse(players.View(search.puzzle(7)), guesses=3, **small),
        "difficulty": kw.difficulty(kw.Position.deal(1)),
        "rules_comparison": kw.compare_rules([kw.Rules(1), kw.Rules(3)], deals, **small),
        "tournament": players.tournament(entrants, deals, **quiet),
        "heuristic_check": search.check_heuristic(lambda node: 1000, seconds=None),
        "shortest": kw.solve(search.puzzle(7), max_nodes=5000, shortest=True),
    }


def values(folder):
    board = played_board(folder / "autosave.klondike")
    board.game.save(folder / "game.klondike")
    own_rule_game().save(folder / "own_rule.klondike")
    start, problem = kw.Position.deal(7, kw.Rules(3, 2, False)), search.Problem(search.puzzle(7))
    result = search.a_star(problem)
    survey = kw.survey(range(1, 4), max_nodes=5000, progress=False)
    evaluation = players.evaluate(players.greedy, range(1, 4), progress=False)
    return {
        **studies(),
        "own_rule_game": own_rule_game(),
        "card": kw.Card(10, "H"),
        "moves": (kw.Move.parse("7H>3"), kw.Move.parse("draw")),
        "column": start.columns[3],
        "rules": start.rules,
        "position": start.after("draw"),
        "game": board.game,
        "game_from_position": kw.Game(search.puzzle(3)),
        "record": board.record,
        "review": kw.Game(1).review(max_nodes=5000),
        "verdict": kw.Verdict.UNWINNABLE,
        "solution": kw.solve(kw.Position.deal(1), max_nodes=5000),
        "survey": survey,
        "survey_row": survey.rows[0],
        "win_rate": survey.win_rate,
        "evaluation": evaluation,
        "evaluation_row": evaluation.rows[0],
        "view": players.View(start),
        "seen_column": players.View(start).columns[2],
        "problem": search.Problem(search.puzzle(7)),
        "node": next(search.Node(problem.initial).expand(search.Problem(problem.initial))),
        "result": result,
        "check": search.check(problem, result),
        "comparison": search.compare(result, search.depth_first(problem, max_nodes=200)),
        "errors": (kw.NotationError("unreadable"), kw.IllegalMoveError("illegal")),
        "functions": (
            *(kw.solve, kw.survey, solver.prepare, formats.write),
            *(pictures.card_picture, pictures.position_picture),
            *(players.evaluate, players.greedy, players.planner, players.random),
            *(search.a_star, search.algorithm, search.check, search.compare, search.puzzle),
            *search.reductions.DEFAULT,
            *(kw.analyse, kw.compare_rules, kw.difficulty, players.tournament),
            *(search.check_heuristic, kw.Klondike),
        ),
    }


def seen(value, members):
    """A value as JSON. `members` lists the public attributes of each class."""
    if isinstance(value, kw.Card | kw.Move | kw.Verdict | Exception):
        return f"{type(value).__name__} {value}"
    if names := members.get(type(value).__name__):
        return {name: seen(getattr(value, name), members) for name in names}
    if isinstance(value, dict):
        return {name: seen(each, members) for name, each in value.items()}
    if hasattr(value, "allowed"):  # a rule of one's own
        return sorted(" ".join(map(str, cards)) for cards in value.allowed)
    if isinstance(value, tuple | list):
        return [seen(each, members) for each in value]
    return value.__name__ if callable(value) else value


FIRST_MEMBERS = {
    "Check": "is_legal is_shortest message wins",
    "Column": "face_down face_up",
    "Comparison": "results",
    "Evaluation": "faults interrupted lost name rows rules win_rate won",
    "Game": "can_redo deal history is_won move_count position rules start",
    "Node": "action depth parent path_cost state",
    "Position": "columns foundations legal_moves pass_number rules stock waste",
    "Problem": "initial",
    "Record": "best_seconds best_standard_score best_streak best_vegas_score fewest_moves "
    "played streak won",
    "Result": "expansions is_solved max_depth max_frontier moves name nodes outcome progress start",
    "Review": "last_winnable losing_move start_verdict verdict",
    "Rules": "draw_count passes take_back",
    "SeenColumn": "face_down face_up",
    "Solution": "knot limit moves nodes verdict",
    "Survey": "interrupted rows rules unknown unwinnable win_rate winnable",
    "View": "columns foundations legal_moves pass_number rules stock unseen waste",
    "WinRate": "lost total unknown won",
}
ADDED_MEMBERS = {
    "Analysis": "best interrupted position rows verdict",
    "Chances": "best guesses interrupted rows view",
    "Check": "is_unwinnable result",
    "Difficulty": "level rows tries verdict wins",
    "HeuristicCheck": "is_admissible is_consistent message position",
    "Review": "better_move",
    "Rules": "build spaces",
    "RulesComparison": "interrupted rows surveys",
    "Solution": "is_shortest lower_bound",
    "Tournament": "deals evaluations interrupted rows rules",
    "WinRate": "interrupted",
}


def joined(*tables):
    classes = {name for table in tables for name in table}
    return {name: " ".join(table.get(name, "") for table in tables).split() for name in classes}


MEMBERS = {"6ab313a": joined(FIRST_MEMBERS), "15ddc5e": joined(FIRST_MEMBERS, ADDED_MEMBERS)}

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir()
    expected = []
    for name, value in values(folder).items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(value, protocol=4))
        expected.append(f'"{name}": {json.dumps(seen(value, MEMBERS[folder.name]))}')
    (folder / "expected.json").write_text("{\n" + ",\n".join(expected) + "\n}\n")
