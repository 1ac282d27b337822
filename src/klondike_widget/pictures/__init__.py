"""Static SVG pictures, drawn with the same deck as the live board."""

from .card import card_picture
from .position import position_picture

__all__ = ["card_picture", "position_picture"]
