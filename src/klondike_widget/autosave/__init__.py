"""Keeping a board's game, and the record of its finished games, in a file."""

from .attempt import Attempt
from .record import Record
from .saver import Autosave

__all__ = ["Attempt", "Autosave", "Record"]
