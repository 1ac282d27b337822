"""The checks of lesson 1, on scripting."""

from collections.abc import Callable
from typing import Any

from ..engine import Position
from ..engine.errors import quoted, whole_number
from ..game import Game
from ..search.puzzles import laid_out
from ..solver import solve
from .exercises import NotYet, exercise, require

_CHAIN = "Foundations: 9C 10D QH QS / 1: <KC> <QC> <JC> 10C / 2: <KH> <KS> JD / 3: <KD> QD"


@exercise("face-down")
def face_down(count: Callable[[Position], object]) -> None:
    for line in "", "AC>F", "AC>F 9C>2", "AC>F draw", "8D>3", "9S>2 7S>1":
        position = _after(line).position
        right, yours = sum(len(column.face_down) for column in position.columns), count(position)
        when = f"after {line}" if line else "at the start of Game #42"
        require(yours == right, f"{when}, {right} cards are face down. You said {quoted(yours)}.")


@exercise("lucky")
def lucky(answer: object) -> str:
    number = whole_number(answer) or 0
    require(1 <= number <= 1000, f"give one whole number from 1 to 1000, not {quoted(answer)}.")
    aces = [column[-1].label for column in Position.deal(number).columns if column[-1].rank == 1]
    words = f"Game #{number} shows {' '.join(aces) or 'no Ace'}."
    require(len(aces) >= 3, words)
    return words


@exercise("dig")
def dig(line: object) -> None:
    game = _after(line)
    is_up = game.position.foundations[3]
    require(is_up, "those moves are legal, but the A♠ is not on its foundation.")
    require(game.move_count <= 3, f"it is up, but that took {game.move_count} moves.")


@exercise("play-up")
def play_up(function: Callable[[Game], object]) -> None:
    games = {f"Game #{number}": Game(number) for number in (42, 29, 9)}
    draws = ["draw"] * (1 + [*map(str, Position.deal(42).stock)].index("AH"))
    games["Game #42 with the A♥ drawn"] = Game(_after(draws).position)
    for name, game in (games | {"an endgame": Game(laid_out(_CHAIN))}).items():
        function(game)
        for move in game.history:
            require(move.to == "F", f"in {name} you played {move}, which sends no card up.")
        for move in game.position.legal_moves:
            words = f"in {name}, {move} can still be played when you stop."
            require(move.to != "F", words, game.position)


@exercise("mend")
def mend(position: Any) -> None:
    require(isinstance(position, Position), f"`mended` is a position, not {quoted(position)}.")
    pairs = zip(str(position).split(), str(Position.deal(68)).split(), strict=False)
    changes = sum(yours != dealt for yours, dealt in pairs)
    require(changes == 2, "start from Game #68 in Draw 1, and swap just two cards.")
    verdict = solve(position, max_nodes=200_000).verdict
    require(verdict == "winnable", f"after that swap the solver says {verdict.value}.")


def _after(line: Any) -> Game:
    """Game #42, after some moves."""
    game = Game(42)
    try:
        game.play(line)
    except ValueError as error:
        raise NotYet(f"{error}.") from None
    return game
