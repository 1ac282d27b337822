"""The checks of lesson 1, on scripting."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ..engine import Position
from ..engine.errors import quoted, whole_number
from ..game import Game
from ..search.feedback import Feedback
from ..search.puzzles import laid_out
from .exercises import correct, exercise, not_yet

_CHAIN = "Foundations: 9C 10D QH QS / 1: <KC> <QC> <JC> 10C / 2: <KH> <KS> JD / 3: <KD> QD"


@exercise("face-down")
def face_down(count: Callable[[Position], object]) -> Feedback:
    for line in "", "AC>F", "AC>F 9C>2", "AC>F draw", "8D>3", "9S>2 7S>1":
        game = Game(42)
        game.play(line.split())
        right = sum(len(column.face_down) for column in game.position.columns)
        if (yours := count(game.position)) != right:
            when = f"after {line}" if line else "at the start of Game #42"
            return not_yet(f"{when}, {right} cards are face down. You said {quoted(yours)}.")
    return correct()


@exercise("lucky")
def lucky(answer: object) -> Feedback:
    number = whole_number(answer)
    if number is None or not 1 <= number <= 1000:
        return not_yet(f"set `lucky` to one whole number from 1 to 1000, not {quoted(answer)}.")
    showing = [column.face_up[-1] for column in Position.deal(number).columns]
    aces = [card.label for card in showing if card.rank == 1]
    words = f"Game #{number} shows {' '.join(aces) or 'no Ace'}."
    return correct(words) if len(aces) >= 3 else not_yet(words)


@exercise("dig")
def dig(line: Any) -> Feedback:
    game = Game(42)
    try:
        game.play(line)
    except ValueError as error:
        return not_yet(f"{error}.")
    if not game.position.foundations[3]:
        return not_yet("those moves are legal, but the A♠ is not on its foundation.")
    if game.move_count > 3:
        return not_yet(f"it is up, but that took {game.move_count} moves.")
    return correct()


@exercise("play-up")
def play_up(function: Callable[[Game], object]) -> Feedback:
    for name, game in _chores():
        function(game)
        if others := [move for move in game.history if move.to != "F"]:
            return not_yet(f"in {name} you played {others[0]}, which sends no card up.")
        if left := [move for move in game.position.legal_moves if move.to == "F"]:
            words = f"in {name}, {left[0]} can still be played when you stop."
            return not_yet(words, game.position)
    return correct()


def _chores() -> Iterator[tuple[str, Game]]:
    for number in 42, 29, 9:
        yield f"Game #{number}", Game(number)
    drawn = Position.deal(42)
    while "AH>F" not in map(str, drawn.legal_moves):
        drawn = drawn.after("draw")
    yield "Game #42 with the A♥ drawn", Game(drawn)
    yield "an endgame", Game(laid_out(_CHAIN))
