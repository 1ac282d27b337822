"""Klondike solitaire: a board to play in a notebook, and a library to script, solve and teach."""

from importlib import import_module
from typing import TYPE_CHECKING

from . import _gymnasium as _gymnasium
from .engine import Card, Column, IllegalMoveError, Move, NotationError, Position, Rules
from .game import Game
from .solver import Solution, Verdict, solve

if TYPE_CHECKING:
    from . import course, formats, pictures, players, search
    from .hosts.jupyter.klondike import Klondike
    from .review.review import Review
    from .session.games.daily import daily_deal
    from .session.record import Record
    from .solver.explain.explanation import Explanation, explain
    from .studies.analysis import Analysis, Chances, analyse
    from .studies.comparison import RulesComparison, compare_rules
    from .studies.difficulty import Difficulty, difficulty
    from .studies.finding import find_deals
    from .studies.surveys import Survey, survey
    from .studies.win_rate import WinRate
else:
    # Imported on first use, so that a script with no board does not wait for ipywidgets.
    _SUBPACKAGES = ("course", "formats", "pictures", "players", "search")
    _MODULES = {
        "Analysis": ".studies.analysis",
        "Chances": ".studies.analysis",
        "Difficulty": ".studies.difficulty",
        "Explanation": ".solver.explain.explanation",
        "Klondike": ".hosts.jupyter.klondike",
        "Record": ".session.record",
        "Review": ".review.review",
        "RulesComparison": ".studies.comparison",
        "Survey": ".studies.surveys",
        "WinRate": ".studies.win_rate",
        "analyse": ".studies.analysis",
        "compare_rules": ".studies.comparison",
        "daily_deal": ".session.games.daily",
        "difficulty": ".studies.difficulty",
        "explain": ".solver.explain.explanation",
        "find_deals": ".studies.finding",
        "survey": ".studies.surveys",
    }

    def __getattr__(name: str) -> object:
        if name in _SUBPACKAGES:
            return import_module(f".{name}", __name__)
        if name in _MODULES:
            return getattr(import_module(_MODULES[name], __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__version__ = "2.0.0"

__all__ = [
    "Analysis",
    "Card",
    "Chances",
    "Column",
    "Difficulty",
    "Explanation",
    "Game",
    "IllegalMoveError",
    "Klondike",
    "Move",
    "NotationError",
    "Position",
    "Record",
    "Review",
    "Rules",
    "RulesComparison",
    "Solution",
    "Survey",
    "Verdict",
    "WinRate",
    "analyse",
    "compare_rules",
    "course",
    "daily_deal",
    "difficulty",
    "explain",
    "find_deals",
    "formats",
    "pictures",
    "players",
    "search",
    "solve",
    "survey",
]
