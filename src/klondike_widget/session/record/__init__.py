"""The record: a row for each game, what is computed from the rows, and the autosave."""

from .totals import Record

__all__ = ["Record"]
