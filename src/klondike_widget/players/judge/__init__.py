"""The judge, a small network that has learned the chance of winning. Start at `chance.py`."""

from .chance import win_chance

__all__ = ["win_chance"]
