"""For each exercise, right answers in several forms, and wrong ones with what they must be told.

The first right answer follows the exercise's own words literally.
"""

from typing import NamedTuple


class Answers(NamedTuple):
    right: list[str]
    wrong: dict[str, str]


_BY_HAND = "board = Klondike(deal=42)\nboard.play('9S>2', '7S>1', 'AS>F')\n"
_PLAYS_UP = """
def play_up(game):
    while moves := [move for move in game.position.legal_moves if move.to == "F" {also}]:
        game.play(moves[0])
"""
SCRIPTING = {
    "face-down": Answers(
        [
            "def face_down_count(p): return sum(len(c.face_down) for c in p.columns)",
            "def face_down_count(p): return str(p).count('<') * 1.0",
        ],
        {
            "def face_down_count(p): return 21": "after AC>F, 20 cards",
            "def face_down_count(p): return sum(len(c) - 1 for c in p.columns)": "AC>F 9C>2",
            "def face_down_count(p): return [c.face_down for c in p.columns]": "You said [",
        },
    ),
    "lucky": Answers(
        ["lucky = next(n for n in deals if sum(c[-1].rank == 1 for c in deals[n].columns) > 2)"],
        {
            "lucky = 3": "Game #3 shows",
            "lucky = '285'": "one whole number",
            "lucky = [285]": "one whole number",
            "lucky = 0": "from 1 to 1000",
        },
    ),
    "dig": Answers(
        [
            _BY_HAND + "line = ' '.join(map(str, board.game.history))",
            _BY_HAND + "line = board.game.history",
            "line = ['9s>2', '7s>1', 'as>f']",
        ],
        {
            "line = 'draw 9S>2 7S>1 AS>F'": "took 4 moves",
            "line = 'AS>F'": "A♠",
            "line = 'nine of spades'": "nine",
            "line = None": "None",
        },
    ),
    "play-up": Answers(
        [
            _PLAYS_UP.format(also=""),
            """
def play_up(game):
    for move in game.position.legal_moves:
        if str(move).endswith("F"):
            game.play(str(move))
            return play_up(game)
""",
        ],
        {
            "def play_up(g): g.play(m for m in g.position.legal_moves if m.to == 'F')": "can still",
            "def play_up(game): game.play(game.position.legal_moves[-1])": "sends no card up",
            _PLAYS_UP.format(also="and move.card.rank < 3"): "can still be played",
            _PLAYS_UP.format(also="and move.card.rank < 13"): "can still be played",
        },
    ),
    "mend": Answers(
        ["mended = deals[68].swapped('5S', 'QS')", "mended = deals[68].swapped('QS', 'KH')"],
        {
            "mended = deals[68].swapped('AS', 'AH')": "the solver says unwinnable",
            "mended = deals[68]": "swap just two cards",
            "mended = deals[1]": "start from Game #68",
            "mended = deals[68].swapped('5S', 'QS').swapped('AS', 'AH')": "just two cards",
            "mended = '5S', 'QS'": "is a position",
        },
    ),
}

_PASSES = """
def fewest_passes(deal):
    for passes in {order}:
        if solve(Position.deal(deal, Rules({draw}, passes))).verdict == "winnable":
            return passes
"""
_FATAL = "def fatal_moves(g, p): return "
_INTO_LOST = "m for m in p.legal_moves if p.after(m) in g.lost"
_CORNER = "def round_the_corner(c, u): return "
RULES = {
    "goes-up": Answers(
        [
            "def goes_up(c, f): return c.rank == len(f) + 1 and (not f or c.suit == f[0].suit)",
            "def goes_up(c, f): return (c.rank - 1, c.suit) == (f[-1].rank, f[-1].suit) if f "
            "else int(c.rank == 1)",
        ],
        {
            "def goes_up(c, f): return c.rank == len(f) + 1": "the A♣ takes 2♣",
            "def goes_up(c, f): return c.rank == len(f) + 1 and c.suit == 'C'": "empty foundation",
            "def goes_up(c, f): return c.rank == len(f) + 1 and (not f or c.suit == 'C')": "A♦",
            "def goes_up(c, f): return c.rank == f[-1].rank + 1": "not there",
        },
    ),
    "fatal": Answers(
        [
            _FATAL + f"[{_INTO_LOST} and p not in g.lost]",
            _FATAL + "(str(m) for m in p.legal_moves "
            "if g.distance(p) and g.distance(p.after(m)) is None)",
        ],
        {
            _FATAL + f"[{_INTO_LOST}]": "lost already",
            _FATAL + "[m for m in p.legal_moves if m.to == 'F']": "you said",
            _FATAL + "[m for m in p.legal_moves if g.distance(p) and not g.distance(p.after(m))]": (
                "it can be won"
            ),
            _FATAL + "None": "return a list",
        },
    ),
    "passes": Answers(
        [_PASSES.format(order=(1, 2, 3), draw=3)],
        {
            "def fewest_passes(deal): return 2": "Game #424",
            _PASSES.format(order=(3, 2, 1), draw=3): "you said 3",
            _PASSES.format(order=(2, 3), draw=3): "the answer is 1",
            _PASSES.format(order=range(1, 10), draw=3): "three passes are not enough",
        },
    ),
    "interval": Answers(
        [
            "mine = survey(range(1, 101), max_nodes=20_000)",
            "mine = survey(list(range(400, 200, -2)), max_nodes=20_000)",
        ],
        {
            "mine = survey(range(1, 21), max_nodes=20_000)": "points wide",
            "mine = survey(range(1, 101), max_nodes=100)": "points wide",
            "mine = survey([1] * 20)": "solved twice",
            "mine = survey(survey(range(1, 41), max_nodes=2000).winnable)": "no fair sample",
            "mine = survey(range(1, 5), Rules(3), max_nodes=100)": "keep to Draw 1",
            "mine = '19.9'": "what `survey` returns",
        },
    ),
    "corner": Answers(
        [
            _CORNER + "(u.rank - c.rank) % 13 == 1 and c.is_red != u.is_red",
            _CORNER + "c.builds_on(u) or (c.rank, u.rank, c.is_red) == (13, 1, not u.is_red)",
        ],
        {
            _CORNER + "c.builds_on(u) or (c.rank, u.rank) == (13, 1)": "allows the K♣ on the A♣",
            _CORNER + "c.builds_on(u) or (c.rank, u.rank) == (1, 13)": "refuses the K♦ on the A♣",
            _CORNER + "'yes'": "'yes'",
        },
    ),
}

_A_STAR = """
from heapq import heappop, heappush

{decorator}
def my_a_star(problem):
    frontier, reached = [(problem.h(problem.initial), problem.initial, [])], {{problem.initial: 0}}
    while frontier:
        _, state, line = heappop(frontier)
        if problem.goal_test(state):
            return {answer}
        for move in problem.actions(state):
            child, g = problem.result(state, move), len(line) + 1
            if child not in reached {cheaper}:
                reached[child] = g
                heappush(frontier, ({priority}, child, [*line, move]))
"""


def a_star(priority="g + problem.h(child)", **changes):
    parts = {"answer": "line", "decorator": "@search.algorithm", "cheaper": "or g < reached[child]"}
    return _A_STAR.format(priority=priority, **parts | changes)


_KEEPS = "def no_take_backs(p, moves): return "
SEARCH = {
    "fooled": Answers(
        [
            """
fooled = next(
    n for n in range(10, 99)
    if not search.check(search.puzzle(n), search.greedy_best_first(search.puzzle(n)))
)
"""
        ],
        {
            "fooled = 7": "from 10 up",
            "fooled = [11, 12]": "one whole number",
            "fooled = '12'": "one whole number",
            "fooled = next(n for n in range(10, 99) "
            "if len(search.greedy_best_first(search.puzzle(n)).moves) == 7)": "none is shorter",
        },
    ),
    "a-star": Answers(
        [a_star(), a_star(answer="' '.join(map(str, line))", decorator="")],
        {
            a_star("g + 2 * problem.h(child)"): "always takes the least",
            a_star("g + problem.h(state)"): "always takes the least",
            a_star("problem.h(child)"): "always takes the least",
            a_star("g"): "always takes the least",
            a_star(cheaper=""): "A set of `reached` positions",
            "def my_a_star(problem): return search.a_star(problem)": "the library's own",
            "my_a_star = search.a_star": "the library's own",
            a_star(answer="line[:-1]"): "does not win",
            "def my_a_star(problem): return []": "does not win",
            "def my_a_star(problem): return search.a_star(problem.initial)": "problem.result",
        },
    ),
    "take-backs": Answers(
        [
            _KEEPS + "[m for m in moves if all(m.card not in f for f in p.foundations)]",
            _KEEPS + "(m for m in moves if m.card not in sum(p.foundations, ()))",
        ],
        {
            _KEEPS + "[m for m in moves if m.card and m.card.rank == 13]": "it ",
            _KEEPS + "[m for m in moves if m.to == 'F']": "no take-back",
            _KEEPS + "[m for m in moves if m.card not in p.foundations[0]]": "a take-back",
            _KEEPS + "None": "return the moves to keep",
        },
    ),
    "direction": Answers(
        [
            "def my_h(n): return 4 * face_down(n) + len(n.stock) + len(n.waste)",
            "def my_h(n): return len(n.stock + n.waste) / 3 + str(n.state).count('<') * 4 / 3",
        ],
        {
            "my_h = cards_left": "in Game #4 it has found no win",
            "def my_h(node): return 0": "no nearer to a win",
            "def my_h(node): face_down(node)": "my_h returned None",
            "def my_h(node): return -face_down(node)": "no nearer to a win",
        },
    ),
}

_ACES = "def chance_of_ace(v): return sum(c.rank == 1 for c in v.unseen) / "
_BEST = """
def best_in_hindsight(view, guesses):
    best = {pick}(view.legal_moves, key=lambda m: sum(can_win(g.after(m)) for g in {guesses}))
    return {answer}
"""
HIDDEN_INFORMATION = {
    "odds": Answers(
        [
            _ACES + "len(v.unseen)",
            "from fractions import Fraction\n"
            "def chance_of_ace(v): return Fraction([c.rank for c in v.unseen].count(1), "
            "len(v.unseen))",
        ],
        {
            _ACES + "24": "is wrong if",
            _ACES + "20": "is wrong if",
            _ACES + "21": "is wrong if",
            "def chance_of_ace(v): return float('nan')": "you said nan",
            "def chance_of_ace(v): return '4/21'": "a number from 0 to 1",
            "def chance_of_ace(v): pass": "you said None",
        },
    ),
    "hindsight": Answers(
        [
            _BEST.format(pick="max", guesses="guesses", answer="best"),
            _BEST.format(pick="max", guesses="guesses", answer="str(best).lower()"),
        ],
        {
            _BEST.format(pick="max", guesses="guesses[:1]", answer="best"): "but you chose",
            _BEST.format(pick="min", guesses="guesses", answer="best"): "but you chose",
            _BEST.format(pick="max", guesses="guesses", answer="[best]"): "return one move",
            _BEST.format(pick="max", guesses="guesses", answer="None"): "return one move",
        },
    ),
    "climb": Answers(
        [
            """
def my_score(view, move):
    for column in view.columns:
        if move.card in column.face_up[1:] and move.to != "F":
            under = column.face_up[column.face_up.index(move.card) - 1]
            return 0.25 * (len(view.foundations["CDHS".index(under.suit)]) == under.rank - 1)
    hidden = sum(len(c.face_down) for c in view.columns if move.card in c.face_up[:1])
    return better_score(view, move) + hidden / 10

def my_player(view):
    return simple(view, my_score)
"""
        ],
        {
            "my_player = simple": "it won",
            "def my_player(view): return 'KS>F'": "KS>F",
            "def my_player(view): pass": "it won 0.0%",
        },
    ),
}

_SHARE = "def chance_seeing_all(v): return fmean({} for g in map(v.sample, [Random(1)] * 200))"
_KINGS = "def kings_on_hidden(v): return sum("
CHANCE = {
    "peeking": Answers(
        [_SHARE.format("solve(g).verdict == 'winnable'")],
        {
            _SHARE.format("rollout(g)"): "you said 0",
            _SHARE.format("solve(g).verdict == 'unwinnable'"): "can be won here",
            "def chance_seeing_all(v): return 67": "you said 67",
            "def chance_seeing_all(v): pass": "you said None",
        },
    ),
}
LEARNING = {
    "kings": Answers(
        [_KINGS + "c.face_up[0].rank == 13 for c in v.columns if c.face_down)"],
        {
            _KINGS + "c.face_up[0].rank == 13 for c in v.columns if c)": "you said",
            _KINGS + "c[-1].rank == 13 for c in v.columns if c.face_down)": "you said",
            _KINGS + "c.rank == 13 for c in v.unseen)": "you said",
        },
    ),
}

ANSWERS = {
    "1-scripting": SCRIPTING,
    "2-rules": RULES,
    "3-search": SEARCH,
    "4-hidden-information": HIDDEN_INFORMATION,
    "5-chance": CHANCE,
    "6-learning": LEARNING,
}
# The answers to these are functions, in test_lesson5.py.
ELSEWHERE = {"5-chance": ["expectimax", "ucb"], "6-learning": ["td"]}
