"""A whole game by a few rules of thumb, fast enough for Monte Carlo search.

It reads a face-down card only when that turns up, and a stock card only when it is drawn. Every
game ends: no move but a draw is ever undone, and it gives up after a whole pass with no play.
"""

from ..engine import DECK, SUITS, Card, Position
from ..engine.cards import KING
from ..engine.position import position_of
from ..engine.rules import cards_taken
from .view import Shuffler, View

_NEXT_IN_SUIT = dict(zip(DECK, DECK[len(SUITS) :], strict=False))


def rollout(start: object, rng: Shuffler | None = None) -> bool:
    """Play one quick game by rules of thumb, which never peek, and say whether it was won.

    From one position the game is always the same. A view is played as `start.sample(rng)`, so the
    share of many rollouts that win is the chance that these rules of thumb win.

    Args:
        start: A `View`, a `Position`, a `Game`, a board or a deal number.
        rng: For a view, a source of chance, such as `random.Random(1)`.

    Example:
        >>> players.rollout(Game(68))
        False
    """
    game = QuickGame(start.sample(rng) if isinstance(start, View) else position_of(start))
    game.play()
    return not game.due


class QuickGame:
    """Piles that change in place, which is far cheaper than a new position for each move."""

    def __init__(self, position: Position) -> None:
        self.rules, self.pass_number = position.rules, position.pass_number
        self.taken = cards_taken(position.rules)
        self.stock, self.waste = list(position.stock), list(position.waste)
        self.face_down = [list(column.face_down) for column in position.columns]
        self.runs = [list(column.face_up) for column in position.columns]
        heights = zip(map(len, position.foundations), SUITS, strict=True)
        self.due = {Card(height + 1, suit) for height, suit in heights if height < KING}

    def play(self) -> None:
        """Play until the game is won or no rule of thumb applies."""
        while True:
            places = {  # for each card that a column takes, which column
                card: index
                for index, run in enumerate(self.runs)
                for card in self.taken[run[-1] if run else None]
            }
            if not (self._play_from_columns(places) or self._play_from_stock(places)):
                return

    def _play_from_columns(self, places: dict[Card, int]) -> bool:
        """Move a run off the most face-down cards, or else put a card up, or empty a column."""
        runs, face_down = self.runs, self.face_down
        movable = [i for i, run in enumerate(runs) if run and places.get(run[0], i) != i]
        if digging := [i for i in movable if face_down[i]]:
            return self._move_run(max(digging, key=lambda i: len(face_down[i])), places)
        for index, run in enumerate(runs):
            if run and run[-1] in self.due:
                self._put_up(run.pop())
                self._turn_up(index)
                return True
        for index in movable:
            if runs[places[runs[index][0]]]:
                return self._move_run(index, places)
        return False

    def _play_from_stock(self, places: dict[Card, int]) -> bool:
        """Draw until the waste's top card can be played, and play it."""
        rules, has_turned_over = self.rules, False
        stock, waste = self.stock, self.waste
        while not (waste and (waste[-1] in self.due or waste[-1] in places)):
            if stock:
                waste += stock[: rules.draw_count]
                del stock[: rules.draw_count]
            elif has_turned_over or not waste or self.pass_number == rules.passes:
                return False
            else:
                self.stock, self.waste = stock, waste = waste, stock
                self.pass_number, has_turned_over = self.pass_number + 1, True
        card = waste.pop()
        if card in self.due:
            self._put_up(card)
        else:
            self._build([card], places[card])
        return True

    def _move_run(self, index: int, places: dict[Card, int]) -> bool:
        run, self.runs[index] = self.runs[index], []
        self._build(run, places[run[0]])
        self._turn_up(index)
        return True

    def _build(self, run: list[Card], index: int) -> None:
        self.runs[index] += run

    def _put_up(self, card: Card) -> None:
        self.due.remove(card)
        if card.rank < KING:
            self.due.add(_NEXT_IN_SUIT[card])

    def _turn_up(self, index: int) -> None:
        if self.face_down[index] and not self.runs[index]:
            self.runs[index].append(self.face_down[index].pop())
