"""Playing without peeking. A player is a function from a `View` to a move, or None to resign."""

from typing import TYPE_CHECKING

from .baselines import greedy, random
from .judge import win_chance
from .planning import planner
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
    "Player",
    "Tournament",
    "View",
    "evaluate",
    "greedy",
    "planner",
    "random",
    "rollout",
    "tournament",
    "win_chance",
]
