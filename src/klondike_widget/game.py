"""A deal being played.

A `Progress` is a game at one moment, and never changes. A `Game` holds the latest one, so a move
is a single assignment, which neither an interrupt nor another thread can catch half done.
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from threading import RLock
from typing import TYPE_CHECKING, Any, NamedTuple

from .engine import IllegalMoveError, Move, Position, Rules
from .engine.deals import DealLike, deal_number, random_deal
from .engine.errors import quoted, whole_number
from .engine.rules import checked_rules
from .engine.scoring import Score, Scoring, score_after
from .engine.words import counted
from .formats.files import PathLike, naming, read_file, write_file
from .formats.moves import MovesLike, read_moves
from .formats.saved_game import SavedGame, read_game, write_game

if TYPE_CHECKING:
    from .players import Player
    from .solver.review import Review


@dataclass(eq=False, repr=False, slots=True)
class Entry:
    """A position in a game's history, and how it came about. The first entry has no move."""

    position: Position
    score: Score
    count: int = 0
    move: Move | None = None
    before: Entry | None = None
    is_joined: bool = False
    """Whether the move came with the one before it, so that one undo takes both back."""

    def path(self) -> list[Entry]:
        """Every entry from the first to this one."""
        entries = [self]
        while entries[-1].before:
            entries.append(entries[-1].before)
        return entries[::-1]

    def moves(self) -> list[Move]:
        """The moves that led here."""
        return [entry.move for entry in self.path() if entry.move]

    def joins(self) -> list[int]:
        """The numbers of those moves that came with the one before."""
        return [entry.count for entry in self.path() if entry.is_joined]


@dataclass(eq=False, repr=False, slots=True)
class _Undone:
    entry: Entry
    later: _Undone | None


class Progress(NamedTuple):
    """A game at one moment: a line from `start` to `end`, of which the moves up to `now` stand.

    `key` tells this go at the cards from every other. `aids` says whether a move was undone
    ("undo"), was played for the player ("script", "shown") or came with the game ("pasted").
    """

    key: str
    deal: int | None
    start: Position
    now: Entry
    end: Entry
    undone: _Undone | None = None
    aids: frozenset[str] = frozenset()
    is_by_hand: bool = True

    @staticmethod
    def begin(deal: int | None, start: Position) -> Progress:
        """A new go, with no moves."""
        first = Entry(start, Score())
        return Progress(os.urandom(6).hex(), deal, start, first, first)

    @staticmethod
    def read(saved: SavedGame, joined: Iterable[int] = ()) -> Progress:
        """A saved game. `joined` has the numbers of the moves that came with the one before."""
        progress, joins = Progress.begin(saved.deal, saved.start), set(joined)
        entries = [progress.now]
        saved.replay(
            lambda move: entries.append(_next_entry(entries[-1], move, len(entries) in joins))
        )
        return progress.arriving_with(entries[-1]).at(len(saved.moves))

    def arriving_with(self, end: Entry) -> Progress:
        """With a line that was played elsewhere, by nobody knows whom."""
        if not end.count:
            return self
        return self._replace(now=end, end=end, aids=frozenset(["pasted"]), is_by_hand=False)

    def saved(self) -> SavedGame:
        """The game as it is written to a file."""
        moves = self.end.moves()
        return SavedGame(self.deal, self.start, moves[: self.now.count], moves[self.now.count :])

    def played(
        self, line: Sequence[Move], aid: str | None = None, *, as_one: bool = False
    ) -> Progress:
        """After more moves, played by hand unless an `aid` played them."""
        entry = self.now
        for number, move in enumerate(line, start=1):
            try:
                entry = _next_entry(entry, move, as_one and number > 1)
            except IllegalMoveError as error:
                if len(line) == 1:
                    raise
                raise IllegalMoveError(f"move {number} ({move}) is illegal: {error}") from None
        key, deal, start, _, _, _, aids, is_by_hand = self
        if aid and aid not in aids:
            aids |= {aid}
        return Progress(key, deal, start, entry, entry, None, aids, is_by_hand and not aid)

    def at(self, count: int) -> Progress:
        """The same line, undone or redone until `count` moves stand."""
        now, undone = self.now, self.undone
        while now.count > count and now.before:
            now, undone = now.before, _Undone(now, undone)
        while now.count < count and undone:
            now, undone = undone.entry, undone.later
        return self if now is self.now else self._replace(now=now, undone=undone)

    def after_undo(self) -> Progress:
        """With the last move taken back, if there is one."""
        entry = self.now
        while entry.is_joined and entry.before:
            entry = entry.before
        return self.at(entry.count - 1)._replace(aids=self.aids | {"undo"}) if entry.count else self

    def after_redo(self) -> Progress:
        """With the move last undone played again, if there is one."""
        undone = self.undone
        while undone and undone.later and undone.later.entry.is_joined:
            undone = undone.later
        return self.at(undone.entry.count) if undone else self

    def restarted(self) -> Progress:
        """A new go at the same cards."""
        return Progress.begin(self.deal, self.start)


def _next_entry(entry: Entry, move: Move, is_joined: bool) -> Entry:
    position = entry.position.after(move)
    score = score_after(entry.score, entry.position, move, position)
    return Entry(position, score, entry.count + 1, move, entry, is_joined)


class Game:
    """A starting position and the moves played from it. Threads may share a game.

    `deal` is a deal number, a `Position`, or None for a random deal. Another game, or a board,
    stands for its present position.
    """

    def __init__(
        self, deal: DealLike | Position | Game | None = None, rules: Rules | None = None
    ) -> None:
        start = getattr(deal, "position", deal)
        if isinstance(start, Position):
            if rules not in (None, start.rules):
                raise ValueError(f"the position is played under {start.rules}, not {quoted(rules)}")
            self._hold(Progress.begin(None, start))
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
    def move_count(self) -> int:
        """How many moves are in the history."""
        return self._progress.now.count

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone move to play again."""
        return self._progress.undone is not None

    def score(self, scoring: Scoring = "standard") -> int:
        """The points so far. An undo takes a move's points back with it."""
        if scoring not in ("standard", "vegas"):
            raise ValueError(f"scoring is 'standard' or 'vegas', not {quoted(scoring)}")
        score = self._progress.now.score
        return score.vegas if scoring == "vegas" else score.standard

    def play(self, *moves: MovesLike) -> None:
        """Play Moves, text, or lists of them. If one is unreadable or illegal, none is played."""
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
        """A useful move, found without peeking. None means that the player finds none.

        The move is `player`'s, and by default that of `players.greedy`, which is quick.
        `players.planner` and a board's Hint are slower, and win far more often.
        """
        return choice_of(player, self.position)

    def review(self, *, seconds: float | None = None, max_nodes: int | None = None) -> Review:
        """Ask the solver whether the game can be won and, if not, which move lost it.

        The budget is that of `solve`, for each of the few positions that are looked at.
        """
        from .solver.review import review

        return review(self._progress.now, seconds=seconds, max_nodes=max_nodes)

    def save(self, path: PathLike) -> None:
        """Write `str(game)` to a file. If that fails, the file stays as it was."""
        write_file(path, f"{self}\n".encode())

    @classmethod
    def load(cls, path: PathLike) -> Game:
        """Open a file that `save` or a board's autosave wrote."""
        with naming(path):
            return cls.parse(read_file(path))

    @classmethod
    def parse(cls, text: str | bytes) -> Game:
        """Read `str(game)`. Raises `NotationError`, with the line and the cause."""
        return game_at(Progress.read(read_game(text)), cls)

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
        end, joins = progress.now, set(state.get("_joined", ()))  # released pickles have none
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


class _Step(NamedTuple):
    """An entry as pickles hold it: in a list, since a long chain would overflow the stack."""

    move: Move | None
    position: Position
    score: Score


# For the rest of the package


def position_of(subject: object, rules: Rules | None = None) -> Position:
    """The present position of a Position, a Game or a board, or the start of a numbered deal.

    `rules` are for a deal number. Anything else has its own, with which they must agree.
    """
    position = getattr(subject, "position", subject)
    if isinstance(position, Position):
        if rules is not None and checked_rules(rules) != position.rules:
            raise ValueError(f"the position is played under {position.rules}, not {rules}")
        return position
    if isinstance(subject, str) or whole_number(subject) is not None:
        return Position.deal(deal_number(subject), rules)
    raise TypeError(
        f"this needs a Position, a Game, a board or a deal number, not {quoted(subject)}"
    )


def choice_of(player: Player | None, position: Position) -> Move | None:
    """The move that a player, by default `greedy`, picks from its view. It must be legal."""
    from .players import View, greedy

    if player is not None and not callable(player):
        raise TypeError(f"player must be a function, such as players.planner, not {quoted(player)}")
    choice = None if position.is_won else (player or greedy)(View(position))
    if choice is None:
        return None
    move = choice if isinstance(choice, Move) else Move.parse(choice)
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
