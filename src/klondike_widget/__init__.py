"""Klondike solitaire: a board to play in a notebook, and a library to script, solve and teach."""

from .engine import Card, Column, IllegalMoveError, Move, NotationError, Position, Rules
from .game import Game

__all__ = [
    "Card",
    "Column",
    "Game",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Position",
    "Rules",
]
