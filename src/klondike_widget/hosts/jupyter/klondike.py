"""The board."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from typing import Any

from ipywidgets import Layout

from ...engine import Card, Move, Position, Rules
from ...engine.deals import DealLike, deal_number
from ...engine.errors import quoted
from ...engine.position import position_of
from ...engine.rules import RulesLike, checked_rules
from ...engine.scoring import Scoring
from ...formats.own.link import checked_site
from ...formats.own.moves import MovesLike
from ...game import Game
from ...pictures import position_picture
from ...pictures.viewing import Viewer
from ...players import Player
from ...session.advice.help_requests import show_hint
from ...session.attempt import Options
from ...session.games.dealing import winnable_game
from ...session.games.playing import PACE_SECONDS
from ...session.protocol.intents import Page
from ...session.record.statistics import past_games
from ...session.session import Session
from ...slices import finish
from . import cells
from .autosave import Autosave
from .session_widget import SessionWidget
from .startup import Asked, opening_session
from .traits import Option, Window


def _set_deal(session: Session, value: object) -> None:
    if (number := deal_number(value)) != session.game.deal:
        session.games.open(Game(number, session.game.rules))


def _set_position(session: Session, value: object) -> None:
    if (position := _checked_position(value)) != session.game.position:
        session.games.open(Game(position))


def _checked_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, not {quoted(game)}")
    return game


def _checked_position(subject: object) -> Position:
    if not isinstance(subject, Position | Game | Klondike):
        raise TypeError(f"position must be a Position, a Game or a board, not {quoted(subject)}")
    return position_of(subject)


def _set_rule(name: str) -> Callable[[Session, Any], None]:
    return lambda session, value: session.change_rules(
        dataclasses.replace(session.game.rules, **{name: value})
    )


def _score(session: Session) -> int | None:
    return session.options.scoring and session.game.score(session.options.scoring)


class Klondike(SessionWidget):
    """A game of Klondike, to play by hand in a notebook and to script from a cell.

    It works with no view on screen, or with several. Its attributes are traits, so you can
    `observe` and `link` them, and each that can be set is also an argument. Observers hear moves
    by hand and by script, once for each call of `play`, on the thread that made the move. In a loop
    of moves, the page is updated at most 30 times a second, and the last state always arrives.

    Args:
        deal: A deal number, a `Position` or a `Game`. Without one, the deal is random.
        draw_count: The number of cards to draw or, as in `Klondike(1, Rules(3))`, all the rules.
        rules: The same, by name. `passes`, `take_back`, `build` and `spaces` each set one rule.
        autosave: A file in which to keep the games, the clock, the record and the options, and
            from which to resume them. Without it, nothing is written.
        site: The address of your published site, for links to a game. The default is the
            environment variable `KLONDIKE_SITE`.
        traits: Those that any widget has, such as `tooltip`.

    Attributes:
        game: The `Game` on the board. It is live: changing it redraws the board. Opening another
            deal makes a new `Game`, so read `board.game` afresh.
        deal: The deal's number, or None. Setting it opens that deal.
        position: The present `Position`. Setting it opens that position. In Edit, it is the last
            layout that was legal.
        rules: The `Rules` in force. Setting it starts the same cards again, as does setting
            `draw_count`, `passes`, `take_back`, `build` or `spaces`.
        is_won: Whether every card is on the foundations. It cannot be set, nor can the next four.
        move_count: How many moves stand.
        score: The points so far, or None if `scoring` is None.
        is_replaying: Whether a replay or a demonstration is running.
        record: Your `Record`, over all rules.
        coach: Whether the solver says, after each move, if the game can still be won.
        winnable: Whether New deals only games that can be won.
        level: How hard those games are: "easy", "medium", "hard", or None for any.
        autoplay: Whether cards that nothing can need go up by themselves.
        scoring: "standard", "vegas" or None.
        show_clock: Whether the time shows.
        show_chance: Whether the chance of winning shows. That counts as help.
        show_hidden: Whether the face-down cards show. That counts as help.
        felt: The table's colour: "green", "blue" or "red".
        card_back: "blue", "red" or "green".
        classic_layout: Whether the stock and the foundations stay on top on a wide screen.
        four_colour: Whether each suit has a colour of its own.
        left_handed: Whether the stock is on the other side.
        sound: Whether the cards make sounds.

    Example:
        >>> board = Klondike(1)
        >>> board.observe(lambda change: print("move", change.new), names="move_count")
        >>> board.play("AS>F")
        move 1
        >>> board
        <Klondike #1, draw 1, 1 move>
    """

    game = Window(
        lambda session: session.game, lambda session, game: session.games.open(_checked_game(game))
    )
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
    build = Window(lambda session: session.game.rules.build, _set_rule("build"))
    spaces = Window(lambda session: session.game.rules.spaces, _set_rule("spaces"))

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
    show_chance: Option[bool] = Option("show_chance")

    def setup_instance(self, /, *args: Any, **kwargs: Any) -> None:
        """Called by traitlets before `__init__`, which cannot tell a default from a choice."""
        super().setup_instance(*args, **kwargs)
        self._named = set(kwargs)

    def __init__(
        self,
        deal: DealLike | Position | Game | Klondike | None = None,
        draw_count: RulesLike = None,
        *,
        rules: RulesLike = None,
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
        show_chance: bool = False,
        site: str | None = None,
        passes: int | None = None,
        take_back: bool = True,
        build: str | Callable[[Card, Card], object] = "alternating",
        spaces: str | Callable[[Card], object] = "kings",
        game: Game | None = None,
        position: Position | Game | Klondike | None = None,
        layout: Layout | dict[str, str] | None = None,
        **traits: Any,
    ) -> None:
        arguments = locals()

        def given(**defaults: object) -> dict[str, Any]:
            """An argument that is named outranks what was saved, even if it is the default."""
            return {
                name: arguments[name]
                for name, default in defaults.items()
                if name in self._named or arguments[name] != default
            }

        self._check_names(traits)
        if layout is not None:
            traits["layout"] = layout
        choices = {
            name: getattr(Klondike, name).validate(self, value)
            for name, value in given(**Options().choices).items()
        }
        if sum(each is not None for each in (deal, game, position)) > 1:
            raise TypeError("give only one of deal, game and position")
        if game is not None:
            deal = _checked_game(game)
        elif position is not None:
            deal = _checked_position(position)
        elif isinstance(deal, Klondike):
            deal = deal.position
        named = given(passes=None, take_back=True, build=Rules.build, spaces=Rules.spaces)
        asked = Asked(deal, draw_count, rules, named)
        site = checked_site(site)
        file = None if autosave is None else Autosave(autosave)
        session = opening_session(asked, choices, file.latest if file else None, autosave, site)
        if earlier := cells.note_board(session):
            session.inherit(earlier.saved)
        super().__init__(Page(session, reads_address=deal is None), file, **traits)

    def _check_names(self, traits: dict[str, Any]) -> None:
        """Any other widget only warns of a misspelt argument."""
        for name in traits:
            if isinstance(getattr(type(self), name, None), Window):
                raise TypeError(f"{name} follows the game, and cannot be set")
            if not self.has_trait(name):
                known = [*self.trait_names(), "autosave", "site"]
                guess = "".join(f": try {each}" for each in get_close_matches(name, known, 1))
                raise TypeError(f"Klondike has no argument {name!r}{guess}")

    @property
    def past_games(self) -> list[dict[str, object]]:
        """Every game that was won or left, oldest first, as rows for `pandas.DataFrame`.

        Each has `ended` (in UTC), `deal`, `day`, `rules`, `won`, `moves`, `seconds` and `help`.
        What an earlier release did not keep is None.
        """
        return past_games(self._session.records)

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
        """Open a random deal: a winnable one if `winnable` is on, and at `level` if that is set.

        The argument overrides the trait, this once. Raises `ValueError` if no such deal turns up.
        """
        rules = self._session.game.rules
        if self.winnable if winnable is None else winnable:
            self.game = finish(winnable_game(rules, self.level))
        else:
            self.game = Game(None, rules)

    def hint(self, player: Player | None = None) -> Move | None:
        """Outline a good move and return it, or None if the player finds none.

        The move is `player`'s, and by default the Hint button's: that of `players.best` or, with
        the coach on, the next of a win that the solver has found by seeing every card.
        """
        session, position = self._session, self._session.game.position
        found = finish(session.advice.find_hint(position, session.options.coach, player))
        self._change(lambda: show_hint(session, *found) if session.position == position else None)
        return found[0].move

    def replay(self, moves: MovesLike | Player, *, pace: float = PACE_SECONDS) -> None:
        """Play a line, or let a player play, with `pace` seconds between moves.

        This returns at once. The board's Stop button, a touch on the table, any other move,
        `stop_replay` or running the cell again ends it. So does interrupting a cell that is
        running, but an idle kernel ignores interrupts.
        """
        cells.note_replay(self)
        self._change(partial(self._session.start_replay, moves, pace))

    def stop_replay(self) -> None:
        """End a replay where it is."""
        self._change(self._session.stop_replay)

    def __repr__(self) -> str:
        return repr(self.game).replace("<Game", "<Klondike", 1)

    def _viewer_(self) -> Viewer:
        return dataclasses.replace(self.game._viewer_(), site=self._session.site)

    _ipython_display_ = None  # or ipywidgets 7 would show the widget without the fallbacks below

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """The widget and, for wherever no widget can run, a picture and the position's text."""
        bundle = super()._repr_mimebundle_(**kwargs) if self.comm else None
        if bundle:
            heading = "Klondike" if self.deal is None else f"Klondike, Game #{self.deal}"
            bundle[0]["text/plain"] = f"{heading}\n{self.position}"
            bundle[0]["image/svg+xml"] = position_picture(self.position)
        return bundle
