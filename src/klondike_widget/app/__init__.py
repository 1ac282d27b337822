"""The command `klondike-widget`: the game on a page of its own."""

from .command import main

__all__ = ["main"]
