"""Pictures of cards and games, for notebooks, slides, papers and web pages.

They are drawn with the same deck as the live board, and need no kernel once they are made. `viewer`
lets a reader step through a game, and `save` writes a picture, an animation or a page to a file.
"""

from .card import card_picture
from .export import png, save
from .position import position_picture
from .viewing import viewer

__all__ = ["card_picture", "png", "position_picture", "save", "viewer"]
