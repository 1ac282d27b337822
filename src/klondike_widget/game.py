"""A deal being played.

A `Progress` is a game at one moment, and never changes. A `Game` holds the latest one, so a move
is a single assignment, which neither an interrupt nor another thread can catch half done.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from threading import RLock
from typing import TYPE_CHECKING, Any, NamedTuple

from .engine import Move, Position, Rules
from .engine.deals import DealLike, deal_number, random_deal
from .engine.errors import quoted
from .engine.position import position_of
from .engine.rules import RulesLike
from .engine.scoring import Score, Scoring
from .engine.words import counted
from .formats.files import PathLike, naming, read_file
from .formats.own.moves import MovesLike
from .formats.own.saved_game import save_game, write_game
from .formats.paste.game import parse_game
from .formats.paste.moves import read_moves
from .progress import Entry, Progress

if TYPE_CHECKING:
    from .pictures.viewing import Viewer
    from .players import Player
    from .review.review import Review


class Game:
    """A starting position and the moves played from it, with undo and redo.

    Threads may share a game.

    Args:
        deal: A deal's number, a `Position`, or None for a random deal. Another game, or a board,
            stands for its present position.
        rules: `Rules`, or the number of cards to draw. A position has its own.

    Example:
        >>> game = Game(1, Rules(draw_count=3))
        >>> game.play("AS>F AH>F", ["JS>1"])
        >>> game.undo(), game.move_count, game.score("vegas")
        (Move.parse('JS>1'), 2, -42)
        >>> game.positions[1] == game.start.after("AS>F")
        True
    """

    def __init__(
        self, deal: DealLike | Position | Game | None = None, rules: RulesLike = None
    ) -> None:
        if hasattr(getattr(deal, "position", deal), "columns"):
            self._hold(Progress.begin(None, position_of(deal, rules)))
        else:
            number = random_deal() if deal is None else deal_number(deal)
            self._hold(Progress.begin(number, Position.deal(number, rules)))

    @property
    def deal(self) -> int | None:
        """The deal's number, or None if the game began from a position."""
        return self._progress.deal

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._progress.start.rules

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self._progress.start

    @property
    def position(self) -> Position:
        """The position now."""
        return self._progress.now.position

    @property
    def is_won(self) -> bool:
        """Whether every card is on the foundations."""
        return self.position.is_won

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every move that the rules allow now."""
        return self.position.legal_moves

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves played, in order."""
        return tuple(self._progress.now.moves())

    @property
    def positions(self) -> tuple[Position, ...]:
        """The start, and then the position after each move: `positions[n]` follows `n` moves."""
        return tuple(entry.position for entry in self._progress.now.path())

    @property
    def move_count(self) -> int:
        """How many moves are in the history."""
        return self._progress.now.count

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone move to play again."""
        return self._progress.undone is not None

    def score(self, scoring: Scoring = "standard") -> int:
        """The points so far. An undo takes a move's points back with it.

        Args:
            scoring: `"standard"` or `"vegas"`.
        """
        if scoring not in ("standard", "vegas"):
            raise ValueError(f"scoring is 'standard' or 'vegas', not {quoted(scoring)}")
        score = self._progress.now.score
        return score.vegas if scoring == "vegas" else score.standard

    def play(self, *moves: MovesLike) -> None:
        """Play some moves. If one is unreadable or illegal, none is played.

        Args:
            moves: Each is a `Move`, text such as `"AS>F draw"`, or a list of those.

        Raises:
            IllegalMoveError: If the rules do not allow one of them.
            NotationError: If one cannot be read.
        """
        if line := list(read_moves(moves, self._progress.now.position)):
            self._change(lambda progress: progress.played(line, "script"))

    def undo(self) -> Move | None:
        """Take back the last move and return it, or None if there is none."""
        before, after = self._change(Progress.after_undo)
        return None if after is before else before.now.move

    def redo(self) -> Move | None:
        """Play again the move last undone and return it, or None if there is none."""
        before, after = self._change(Progress.after_redo)
        return None if after is before else after.now.move

    def restart(self) -> None:
        """Go back to the start, with the same cards and an empty history."""
        self._change(Progress.restarted)

    def hint(self, player: Player | None = None) -> Move | None:
        """A good move, found without looking at the face-down cards in the columns.

        Args:
            player: Whose move to give. By default it is `players.best`, as for the Hint button.

        Returns:
            The move, or None if the player finds none.
        """
        return choice_of(player, self.position)

    def review(self, *, seconds: float | None = None, max_nodes: int | None = None) -> Review:
        """Find out which moves were mistakes, and whether one of them lost the game.

        Args:
            seconds: The solver's time for each of the few positions that it looks at.
            max_nodes: The same limit in positions searched, which makes the review repeatable.

        Returns:
            A `Review`.
        """
        from .review.review import review

        return review(self._progress.now, self.deal, seconds=seconds, max_nodes=max_nodes)

    def save(self, path: PathLike) -> None:
        """Write `str(game)` to a file. If that fails, the file stays as it was.

        If the file is a board's autosave, the player's record stays in it.
        """
        save_game(path, self._progress.saved())

    @classmethod
    def load(cls, path: PathLike) -> Game:
        """Open a file that `save` or a board's autosave wrote."""
        with naming(path):
            return cls.parse(read_file(path))

    @classmethod
    def parse(cls, text: str | bytes) -> Game:
        """Read `str(game)`. Raises `NotationError`, with the line and the cause."""
        return game_at(Progress.read(parse_game(text)), cls)

    def _hold(self, progress: Progress) -> None:
        self._progress, self._lock = progress, RLock()
        self._watchers: list[Callable[[], None]] = []

    def _change(self, change: Callable[[Progress], Progress]) -> tuple[Progress, Progress]:
        with self._lock:
            before = self._progress
            after = self._progress = change(before)
        if self._watchers:
            call_all(self._watchers)
        return before, after

    def __getstate__(self) -> dict[str, object]:
        """A copy or a pickle has the same history, and belongs to no board."""
        progress = self._progress
        entries = [
            _Step(entry.move, entry.position, entry.score) for entry in progress.end.path()[1:]
        ]
        played, undone = entries[: progress.now.count], entries[progress.now.count :][::-1]
        return {
            "_deal": self.deal,
            "_start": self.start,
            "_played": played,
            "_undone": undone,
            "_joined": progress.end.joins(),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        progress = Progress.begin(state["_deal"], state["_start"])
        end, joins = progress.now, set(state["_joined"])
        for move, position, score in [*state["_played"], *reversed(state["_undone"])]:
            end = Entry(position, score, end.count + 1, move, end, end.count + 1 in joins)
        self._hold(progress.arriving_with(end).at(len(state["_played"])))

    def __str__(self) -> str:
        return write_game(self._progress.saved())

    def __repr__(self) -> str:
        name = "from a position" if self.deal is None else f"#{self.deal}"
        moves = counted(self.move_count, "move")
        ending = ", won" if self.is_won else ""
        return f"<Game {name}, draw {self.rules.draw_count}, {moves}{ending}>"

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()

    def _viewer_(self) -> Viewer:
        from .pictures.viewing import Viewer

        # A won game opens at its start, as its end is only four Kings.
        opens_at = 0 if self.is_won else self.move_count
        return Viewer(self.start, self.history, opens_at=opens_at, deal=self.deal)

    def _repr_html_(self) -> str | None:
        return self._viewer_()._repr_html_()


class _Step(NamedTuple):
    """An entry as pickles hold it: in a list, since a long chain would overflow the stack."""

    move: Move | None
    position: Position
    score: Score


# For the rest of the package


def choice_of(player: Player | None, position: Position) -> Move | None:
    """The move that a player, by default `best`, picks from its view. It must be legal."""
    from .players import View, best

    if player is not None and not callable(player):
        raise TypeError(f"player must be a function, such as players.planner, not {quoted(player)}")
    choice = None if position.is_won else (player or best)(View(position))
    if choice is None:
        return None
    move = Move.parse(choice)
    position.after(move)
    return move


def progress_of(game: Game) -> Progress:
    """The game at this moment."""
    return game._progress


def game_at(progress: Progress, kind: type[Game] = Game) -> Game:
    """A game that goes on from `progress`."""
    game = kind(progress.deal or progress.start, progress.start.rules)
    game._progress = progress
    return game


def advance(game: Game, change: Callable[[Progress], Progress]) -> None:
    """Change a game without calling its watchers. The caller does that once it holds no lock."""
    with game._lock:
        game._progress = change(game._progress)


def watchers(game: Game) -> list[Callable[[], None]]:
    """What the game calls after each change. A board adds itself to this list."""
    return game._watchers


def call_all(calls: Sequence[Callable[[], object]]) -> None:
    """Make every call, even if one raises an error, and then raise it."""
    errors = []
    for call in tuple(calls):
        try:
            call()
        except Exception as error:
            errors.append(error)
    for later in errors[1:]:
        warnings.warn(f"another observer raised {later!r}", stacklevel=2)
    if errors:
        raise errors[0]
