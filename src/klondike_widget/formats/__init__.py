"""Positions and games as text, and other programs' deals.

`Position.parse` reads every form, and `write(position, form)` writes another program's.
"""

from .positions import Form, write
from .positions import read_position as read_position

__all__ = ["Form", "write"]
