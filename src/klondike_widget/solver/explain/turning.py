"""Which face-down cards can be turned up: by no line at all, and by the best line found.

A search for a win cannot tell, since it drops a lost position that could still turn cards. Here
the goal is to turn up any card of a set, and a position is dropped only if even the generous game
turns up none of them. Each card that does turn up leaves the set, and the same search goes on:
what could not reach the larger set cannot reach the smaller. When nothing is left to try, the
cards still in the set are proved never to turn up.
"""

from ...bitboards.cards import BIT, size
from ...bitboards.moves import face_down
from ...engine import Card, Move, Position
from ...slices import Sliced
from ..any_rules import easier_games, new_search
from ..any_rules.line import winning_line
from ..budget import DEFAULT_MEMORY, Budget
from ..kernel.runner import Search, Spending
from ..kernel.setup import read_position, real_game

_NODES_FOR_MORE = 60_000
"""Once an easier game has proved some cards, the real one may go on this long to prove more."""
_NODES_FOR_A_LINE = 30_000


class Turning:
    """Two searches of one position. Either can be dropped at any pause, and its results stand."""

    def __init__(self, position: Position) -> None:
        self._position, self._setup = position, read_position(position)
        self.never_turned: tuple[Card, ...] = ()
        self.furthest: tuple[Move, ...] = ()

    def prove(self, max_nodes: int) -> Sliced[None]:
        """Find `never_turned`. What never turns up in an easier game never does in the real one."""
        spending, hidden = _spending(max_nodes), face_down(self._setup.start)
        real = new_search(real_game(self._setup)._replace(goal_cards=hidden), spending)
        games, easier = easier_games(self._setup), None
        while real.setup.goal_cards and not spending.limit:
            if (yield from self._work(real)):
                return
            if self.never_turned:
                if spending.nodes >= _NODES_FOR_MORE:
                    return
                continue
            if not easier and (game := next(games, None)):
                easier = new_search(game._replace(goal_cards=real.setup.goal_cards), spending)
            if easier and (yield from self._work(easier)):
                easier.release_bytes()
                easier = None

    def _work(self, search: Search) -> Sliced[bool]:
        """Give a search its turn, and say whether it has ended."""
        spending = search.spending
        pause_at = spending.nodes + spending.share
        while search.setup.goal_cards and spending.nodes < pause_at and not spending.limit:
            yield from search.work(pause_at - spending.nodes)
            goal = search.setup.goal_cards
            if search.is_won:
                search.narrow_goal(goal & face_down(search.winning_board), 0)
            elif search.is_exhausted:
                hidden = (card for column in self._position.columns for card in column.face_down)
                self.never_turned = tuple(card for card in hidden if BIT[card] & goal)
                return True
        return not search.setup.goal_cards

    def go_furthest(self, max_nodes: int) -> Sliced[None]:
        """Find `furthest`, asking each time for a line that turns up more than the last."""
        game = real_game(self._setup)._replace(goal_count=size(face_down(self._setup.start)))
        search = new_search(game, _spending(min(max_nodes, _NODES_FOR_A_LINE)))
        while search.setup.goal_count:
            yield from search.work(_NODES_FOR_A_LINE)
            if not search.is_won:
                return
            if line := (yield from winning_line(self._position, search)):
                self.furthest = _up_to_the_last_turn(self._position, line)
            search.narrow_goal(0, size(face_down(search.winning_board)))


def _spending(max_nodes: int) -> Spending:
    return Spending(Budget(float("inf"), max_nodes, DEFAULT_MEMORY, None))


def _up_to_the_last_turn(position: Position, line: tuple[Move, ...]) -> tuple[Move, ...]:
    counts = [face_down_count(position)]
    for move in line:
        position = position.after(move)
        counts.append(face_down_count(position))
    return line[: counts.index(counts[-1])]


def face_down_count(position: Position) -> int:
    """How many cards lie face down in the columns."""
    return sum(len(column.face_down) for column in position.columns)
