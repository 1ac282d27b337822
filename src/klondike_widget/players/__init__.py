"""Playing without peeking. A player is a function from a `View` to a move, or None to resign.

Ours are the weak `random`, the simple `greedy`, and two strong ones: `planner`, and `best`, which
is the Hint. `evaluate` measures a player, and `tournament` ranks several.
"""

from typing import TYPE_CHECKING

from .baselines import greedy, random
from .hints import Hint, best, hint
from .judge.chance import win_chance
from .planning.plans import planner
from .rollouts import rollout
from .view import Player, View

if TYPE_CHECKING:
    from ..studies.evaluation import Evaluation, evaluate
    from ..studies.tournaments import Tournament, tournament
else:

    def __getattr__(name: str) -> object:
        # Studies of players are built on this package, and are offered here for convenience.
        if name in ("Evaluation", "evaluate"):
            from ..studies import evaluation

            return getattr(evaluation, name)
        if name in ("Tournament", "tournament"):
            from ..studies import tournaments

            return getattr(tournaments, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Evaluation",
    "Hint",
    "Player",
    "Tournament",
    "View",
    "best",
    "evaluate",
    "greedy",
    "hint",
    "planner",
    "random",
    "rollout",
    "tournament",
    "win_chance",
]
