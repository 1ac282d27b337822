"""The judge, a small network that has learned the chance of winning. Start at `chance.py`."""
