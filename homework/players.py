"""Homework: playing without peeking

klondike-widget mark homework/players.py submissions --output grades.csv
"""

from inspect import ismodule
from numbers import Real

from klondike_widget import Game, Rules, players, search, solver
from klondike_widget.course import question

RULES = Rules(draw_count=3)
# All that chooses or judges moves: the solver, the searches, and `players` apart from the view.
LIBRARY = [part for name, part in vars(players).items() if ismodule(part) and name != "view"]
LIBRARY += [solver, search]
TARGET = 0.14
SECONDS = 8  # for a game. The handout allows 2, and `without` makes a player four times slower.


def games_of(player, numbers):
    """The deals stay out of the player's process."""
    tournament = players.tournament(
        {"": player}, numbers, RULES, progress=False, seconds_per_game=SECONDS
    )
    return tournament.evaluations[""]


@question(2, puzzles=5)
def chance_of_king(answer, numbers):
    """The chance that a King turns up"""
    for number in numbers:
        game = Game(number, RULES)
        while (view := players.View(game)).unseen and (move := players.greedy(view)):
            right = sum(card.rank == 13 for card in view.unseen) / len(view.unseen)
            if not (isinstance(yours := answer(view), Real) and abs(yours - right) < 0.001):
                return 0, f"You said {yours!r}, and it is {right:.3f}, in this view:\n{view}"
            game.play(move)
    return True


@question(2, function="player", puzzles=10, seconds=15 * SECONDS, without=LIBRARY)
def plays_legally(answer, numbers):
    """A player that plays on, and never cheats, loops or stalls"""
    games = games_of(answer, numbers)
    if games.faults:
        return 0, f"The first fault was in {games.faults[0]}"
    if sum(game.move_count for game in games) < 20 * len(games):
        return 0, "It resigns after fewer than 20 moves a game, on average."
    return True


@question(6, function="player", puzzles=200, seconds=250 * SECONDS, without=LIBRARY)
def wins(answer, numbers):
    """A player that wins"""
    if len(faults := games_of(answer, numbers[:4]).faults) == 4:  # or a hang costs half an hour
        return 0, f"Each of its first four games ended in a fault, the first in {faults[0]}"
    games = games_of(answer, numbers)
    if refused := [fault for fault in games.faults if "NotAllowed" in fault]:
        return 0, f"It breaks the handout's rule in {refused[0]}"
    words = f"It won {games.win_rate}, and the target is {TARGET:.0%}."
    faults = [f"The first fault was in {fault}" for fault in games.faults[:1]]
    return min(games.win_rate.rate / TARGET, 1), " ".join([words, *faults])
