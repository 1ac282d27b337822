"""Positions and games as text, and other programs' deals.

`Position.parse` reads every form, `str(position)` writes our own, and `write` writes another
program's. The manual's page of formats describes each.

Inside, `own` has our own forms, `foreign` has other programs', and `paste` finds any of them in
text as people paste it. Each imports only those named before it.
"""

from .positions import Form, write
from .positions import read_position as read_position

__all__ = ["Form", "write"]
