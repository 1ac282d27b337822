"""The board."""

from __future__ import annotations

import dataclasses
import os
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

from ...engine import Move, Position, Rules
from ...engine.deals import DealLike, deal_number
from ...engine.errors import quoted
from ...engine.rules import checked_rules
from ...engine.scoring import Scoring
from ...formats.moves import MovesLike
from ...game import Game, progress_of
from ...pictures import position_picture
from ...players import Player
from ...session.attempt import Options, Saved
from ...session.dealing import asked_game, is_as_asked, winnable_game
from ...session.notices import game_name
from ...session.page import Page, show_hint
from ...session.session import PACE_SECONDS, Session
from ...slices import finish
from .. import checked_site
from . import cells
from .autosave import Autosave
from .session_widget import SessionWidget
from .traits import Option, Window


def _set_deal(session: Session, value: object) -> None:
    if (number := deal_number(value)) != session.game.deal:
        session.open(Game(number, session.game.rules))


def _set_game(session: Session, game: object) -> None:
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, not {quoted(game)}")
    session.open(game)


def _set_position(session: Session, position: object) -> None:
    if not isinstance(position, Position):
        raise TypeError(f"position must be a Position, not {quoted(position)}")
    session.open(Game(position))


def _set_rule(name: str) -> Callable[[Session, Any], None]:
    return lambda session, value: session.change_rules(
        dataclasses.replace(session.game.rules, **{name: value})
    )


def _score(session: Session) -> int | None:
    return session.options.scoring and session.game.score(session.options.scoring)


class Klondike(SessionWidget):
    """A game of Klondike to play by hand and from a cell.

    `deal` is a deal number, a `Position` or a `Game`; without one the deal is random. With
    `autosave`, the game, the record and the options are kept in that file, and resumed from it.
    `site` is the address of the public site, for links to a game; it defaults to the environment
    variable KLONDIKE_SITE. The other arguments set the traits of the same names.
    """

    game = Window(lambda session: session.game, _set_game)
    position = Window(lambda session: session.game.position, _set_position)
    deal = Window(lambda session: session.game.deal, _set_deal).tag(
        sync=True, to_json=lambda deal, _: deal and str(deal)
    )
    rules = Window(
        lambda session: session.game.rules,
        lambda session, rules: session.change_rules(checked_rules(rules)),
    )
    draw_count = Window(lambda session: session.game.rules.draw_count, _set_rule("draw_count")).tag(
        sync=True
    )
    passes = Window(lambda session: session.game.rules.passes, _set_rule("passes"))
    take_back = Window(lambda session: session.game.rules.take_back, _set_rule("take_back"))

    is_won = Window(lambda session: session.game.is_won).tag(sync=True)
    move_count = Window(lambda session: session.game.move_count).tag(sync=True)
    score = Window(_score)
    record = Window(lambda session: session.records.overall)
    is_replaying = Window(lambda session: "replay" in session.jobs)

    coach: Option[bool] = Option("coach")
    winnable: Option[bool] = Option("winnable")
    level: Option[str | None] = Option("level")
    autoplay: Option[bool] = Option("autoplay")
    scoring: Option[Scoring | None] = Option("scoring")
    show_clock: Option[bool] = Option("show_clock")
    four_colour: Option[bool] = Option("four_colour")
    left_handed: Option[bool] = Option("left_handed")
    show_hidden: Option[bool] = Option("show_hidden")
    sound: Option[bool] = Option("sound")
    card_back: Option[str] = Option("card_back")
    felt: Option[str] = Option("felt")
    classic_layout: Option[bool] = Option("classic_layout")

    def __new__(cls, *args: Any, **kwargs: Any) -> Klondike:
        board: Klondike = super().__new__(cls, *args, **kwargs)
        board._named = set(kwargs)  # an option that is named outranks the saved one
        return board

    def __init__(
        self,
        deal: DealLike | Position | Game | None = None,
        draw_count: int | None = None,
        *,
        rules: Rules | None = None,
        autosave: str | os.PathLike[str] | None = None,
        coach: bool = False,
        winnable: bool = False,
        scoring: Scoring | None = "standard",
        show_clock: bool = True,
        four_colour: bool = False,
        left_handed: bool = False,
        show_hidden: bool = False,
        autoplay: bool = False,
        level: str | None = None,
        sound: bool = False,
        card_back: str = "blue",
        felt: str = "green",
        classic_layout: bool = False,
        site: str | None = None,
    ) -> None:
        arguments = locals()
        chosen = {
            name: getattr(Klondike, name).validate(self, arguments[name])
            for name, default in Options().choices.items()
            if name in self._named or arguments[name] != default
        }
        game, site = asked_game(deal, draw_count, rules), checked_site(site)
        file = None if autosave is None else Autosave(autosave)
        saved = file.latest if file else None
        options = (saved.options if saved else Options()).with_choices(chosen)

        is_wanted = saved and is_as_asked(saved.attempt.progress, deal, draw_count, rules)
        if not is_wanted and deal is None and options.winnable:
            game = finish(winnable_game(game.rules, options.level))
        if saved and (is_wanted or saved.attempt.is_in_progress):
            live = game if is_wanted and isinstance(deal, Game) else None
            attempt = saved.attempt._replace(progress=progress_of(live)) if live else saved.attempt
            session = Session(Saved(attempt, saved.records, options), live, site=site)
            if not is_wanted:
                session.propose(game, "The saved game has resumed. The cell asks for")
                warnings.warn(
                    f"{autosave} holds {game_name(saved.attempt.progress)} in progress, so that "
                    f"has resumed instead of {game_name(progress_of(game))}",
                    stacklevel=2,
                )
        else:
            session = Session(
                Session.fresh(game, options, saved and saved.records), game, site=site
            )
            if saved and saved.attempt.progress.end.count:
                session.kept = saved.attempt
        if earlier := cells.note_board(session):
            session.inherit(earlier.attempts, earlier.records)
        super().__init__(Page(session, reads_address=deal is None), file)

    def play(self, *moves: MovesLike) -> None:
        """Play Moves, text, or lists of them. If one is unreadable or illegal, none is played."""
        self._session.game.play(*moves)

    def undo(self) -> Move | None:
        """Take back the last move and return it, or None if there is none."""
        return self._session.game.undo()

    def redo(self) -> Move | None:
        """Play again the move last undone and return it, or None if there is none."""
        return self._session.game.redo()

    def restart(self) -> None:
        """Play the same cards from the start."""
        self._session.game.restart()

    def new_game(self, *, winnable: bool | None = None) -> None:
        """Open a random deal. `winnable` overrides the trait of that name, this once."""
        rules = self._session.game.rules
        if self.winnable if winnable is None else winnable:
            self.game = finish(winnable_game(rules, self.level))
        else:
            self.game = Game(None, rules)

    def hint(self) -> Move | None:
        """Outline a good move and return it. With the coach on, it is a winning one if any is."""
        session, position = self._session, self._session.game.position
        hint = finish(session.advice.find_hint(position, session.options.coach))
        self._change(lambda: show_hint(session, hint) if session.position == position else None)
        return hint.move

    def replay(self, moves: MovesLike | Player, *, pace: float = PACE_SECONDS) -> None:
        """Play a line, or let a player play, with `pace` seconds between moves.

        This returns at once. A touch on the board, any other move, `stop_replay`, an interrupt or
        running the cell again ends it.
        """
        cells.note_replay(self)
        self._change(partial(self._session.start_replay, moves, pace))

    def stop_replay(self) -> None:
        """End a replay where it is."""
        self._change(self._session.stop_replay)

    def close(self) -> None:
        """Finish saving, end all background work and remove the views."""
        cells.forget(self._session)
        super().close()

    def __repr__(self) -> str:
        return repr(self.game).replace("<Game", "<Klondike", 1)

    _ipython_display_ = None  # or ipywidgets 7 would show the widget without the fallbacks below

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """The widget and, for wherever no widget can run, a picture and the position's text."""
        bundle = super()._repr_mimebundle_(**kwargs) if self.comm else None
        if bundle:
            heading = "Klondike" if self.deal is None else f"Klondike, Game #{self.deal}"
            bundle[0]["text/plain"] = f"{heading}\n{self.position}"
            bundle[0]["image/svg+xml"] = position_picture(self.position)
        return bundle
