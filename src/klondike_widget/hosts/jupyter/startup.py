"""The session that a board starts with, from its arguments and from what its file has saved."""

from __future__ import annotations

import dataclasses
import warnings
from typing import Any

from ...engine import Position, Rules
from ...engine.deals import DealLike
from ...engine.position import position_of
from ...engine.rules import RulesLike, checked_rules
from ...formats.own.rules import RULE_FIELDS
from ...formats.paste.game import read_pasted
from ...game import Game, progress_of
from ...players import View
from ...progress import Progress
from ...session.attempt import Options
from ...session.games.dealing import winnable_game
from ...session.games.open_game import propose
from ...session.notices import game_name
from ...session.record.autosave import Saved
from ...session.session import Session
from ...slices import finish


class Asked:
    """The game that a board's arguments ask for. `named` has the rules that were given singly."""

    def __init__(
        self,
        deal: DealLike | Position | Game | None,
        draw_count: RulesLike,
        rules: RulesLike,
        named: dict[str, Any],
    ) -> None:
        if isinstance(draw_count, Rules):
            if rules is not None:
                raise TypeError("the rules are given twice: as the second argument, and as rules=")
            rules = draw_count
        elif draw_count is not None:
            named = {"draw_count": draw_count, **named}
        if isinstance(deal, str) and "\n" in deal.strip():
            read_pasted(deal, Rules())  # which says where to go with a view's text
        whole = getattr(deal, "rules", None) if rules is None else checked_rules(rules)
        wanted = dataclasses.replace(whole or Rules(), **named)
        for name, value in named.items():
            is_open = name != "draw_count" and getattr(whole, name, None) == getattr(Rules, name)
            if whole and not is_open and getattr(whole, name) != getattr(wanted, name):
                raise ValueError(f"{name}={value!r} disagrees with {whole}")
        if isinstance(deal, Game | View):
            position_of(deal, wanted)  # which refuses other rules, and a view
        self.deal, self.game = deal, deal if isinstance(deal, Game) else Game(deal, wanted)
        self._stated = list(named if rules is None else RULE_FIELDS)

    def matches(self, saved: Progress) -> bool:
        """Whether a saved game agrees with every argument that was given."""
        deal, start = self.deal, saved.start
        if isinstance(deal, Game):
            return saved.saved() == progress_of(deal).saved()
        if isinstance(deal, Position):
            return start == deal
        return (deal is None or Position.deal(deal, start.rules) == start) and all(
            getattr(start.rules, name) == getattr(self.game.rules, name) for name in self._stated
        )


def opening_session(
    asked: Asked, choices: dict[str, Any], saved: Saved | None, path: object, site: str | None
) -> Session:
    """The game asked for, unless that would lose one in progress in the file at `path`."""
    game, options = asked.game, (saved.options if saved else Options()).with_choices(choices)
    is_wanted = saved and asked.matches(saved.attempt.progress)
    if not is_wanted and asked.deal is None and options.winnable:
        game = finish(winnable_game(game.rules, options.level))
    if not saved:
        return Session(Session.fresh(game, options), game, site=site)

    own, attempts, live = saved.attempt, saved.attempts, None
    if is_wanted and isinstance(asked.deal, Game):  # the cell's Game takes the saved one's place
        first, live = own._replace(progress=progress_of(game)), game
        attempts = (first, *(each for each in attempts if each is not own))
    elif not (is_wanted or own.is_unfinished):
        first, live = saved.records.new_attempt(progress_of(game)), game
        if own.progress.end.count:  # a won game stays in the file until a move is made
            first = first._replace(role="guest", origin=own.progress.key)
        attempts = (first, *attempts)
    session = Session(saved._replace(attempts=attempts, options=options), live, site=site)
    if not (is_wanted or live):
        propose(session, game, "The saved game has resumed. The cell asks for")
        warnings.warn(
            f"{path} holds {game_name(own.progress)} in progress, so that "
            f"has resumed instead of {game_name(progress_of(game))}",
            stacklevel=3,
        )
    return session
