"""The session that a board starts with, from its arguments and from what its file has saved."""

from __future__ import annotations

import dataclasses
import warnings
from typing import Any

from ...engine import Position, Rules
from ...engine.deals import DealLike
from ...game import Game, Progress, progress_of
from ...session.attempt import Options, Saved
from ...session.dealing import asked_game, is_as_asked, winnable_game
from ...session.notices import game_name
from ...session.session import Session
from ...slices import finish


class Asked:
    """The game that a board's arguments ask for. `limits` may hold `passes` and `take_back`."""

    def __init__(
        self,
        deal: DealLike | Position | Game | None,
        draw_count: int | Rules | None,
        rules: Rules | None,
        limits: dict[str, Any],
    ) -> None:
        if isinstance(draw_count, Rules):
            if rules is not None:
                raise TypeError("the rules are given twice: as the second argument, and as rules=")
            draw_count, rules = None, draw_count
        implied = asked_game(deal, draw_count, rules).rules
        for name, value in limits.items():
            if getattr(implied, name) not in (value, getattr(Rules(), name)):
                raise ValueError(f"{name}={value!r} disagrees with {implied}")
        self.deal, self.game = deal, asked_game(deal, None, dataclasses.replace(implied, **limits))
        self._draw_count, self._rules, self._limits = draw_count, rules and self.game.rules, limits

    def matches(self, saved: Progress) -> bool:
        """Whether a saved game agrees with every argument that was given."""
        return is_as_asked(saved, self.deal, self._draw_count, self._rules) and all(
            getattr(saved.start.rules, name) == value for name, value in self._limits.items()
        )


def opening_session(
    asked: Asked, choices: dict[str, Any], saved: Saved | None, path: object, site: str | None
) -> Session:
    """The game asked for, unless that would lose one in progress in the file at `path`."""
    game, options = asked.game, (saved.options if saved else Options()).with_choices(choices)
    is_wanted = saved and asked.matches(saved.attempt.progress)
    if not is_wanted and asked.deal is None and options.winnable:
        game = finish(winnable_game(game.rules, options.level))
    if not (saved and (is_wanted or saved.attempt.is_in_progress)):
        session = Session(Session.fresh(game, options, saved and saved.records), game, site=site)
        if saved and saved.attempt.progress.end.count:
            session.kept = saved.attempt
        return session

    live = game if is_wanted and isinstance(asked.deal, Game) else None
    attempt = saved.attempt._replace(progress=progress_of(live)) if live else saved.attempt
    session = Session(Saved(attempt, saved.records, options), live, site=site)
    if not is_wanted:
        session.propose(game, "The saved game has resumed. The cell asks for")
        warnings.warn(
            f"{path} holds {game_name(saved.attempt.progress)} in progress, so that "
            f"has resumed instead of {game_name(progress_of(game))}",
            stacklevel=3,
        )
    return session
