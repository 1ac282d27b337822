"""The checks of lesson 4, on hidden information."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from ..engine import DECK, Column, Move, Position, Rules
from ..engine.errors import quoted
from ..players.view import View
from ..solver import solve
from ..studies.evaluation import Evaluation
from .exercises import NotYet, exercise, is_close, require

_RULES = Rules(draw_count=3)
_TWO_TENS = """
Rules: draw 3, no take-back
Stock:
Waste:
Foundations: 8C 8D 8H 8S
1: <9D> JH
2: <KS> 10C
3: <QH> JC
4: <QS> <10D> <9H> JS
5: <9C> <10H> KD
6: <QD> KH
7: <KC> <9S> <JD> <QC> 10S
"""


@exercise("odds")
def odds(chance_of_ace: Callable[[View], Any]) -> None:
    for view in map(View, _early_and_late()):
        aces, yours = sum(card.rank == 1 for card in view.unseen), chance_of_ace(view)
        words = f"a chance is a number from 0 to 1, and you said {quoted(yours)}."
        require(hasattr(yours, "__float__") and 0 <= yours <= 1, words)
        cards = " ".join(card.label for card in view.unseen)
        require(
            is_close(float(yours), aces / len(view.unseen), 0.02),  # room for sampling
            f"{float(yours):.3f} is wrong if the hidden cards are {cards}.",
        )


def _early_and_late() -> Iterator[Position]:
    yield from (Position.deal(number, _RULES) for number in (1, 3, 42))
    *deck, last = sorted(DECK, key=lambda card: card.rank)
    for hidden in deck[2:7], deck[3:6], deck[4:9], deck[:10]:
        stock = tuple(card for card in deck if card not in hidden)
        columns = Column(tuple(hidden), (last,)), *[Column()] * 6
        yield Position(stock, (), ((),) * 4, columns, _RULES)


@exercise("hindsight")
def hindsight(choose: Callable[[View, list[Position]], Any]) -> None:
    view = View(Position.parse(_TWO_TENS))
    needs = _guesses_that_need(view)
    for most, few in list(needs), list(needs)[::-1]:
        five = needs[most][:3] + needs[few][:2]
        for turn in range(5):
            chosen = choose(view, five[turn:] + five[:turn])
            try:
                move = Move.parse(chosen)
            except ValueError:
                raise NotYet(f"return one move, not {quoted(chosen)}.") from None
            require(move == most, f"three guesses need {most} and two {few}, but you chose {move}.")


def _guesses_that_need(view: View) -> dict[Move, list[Position]]:
    """For each move, at least three guesses that it alone wins."""
    needs, dice = {move: list[Position]() for move in view.legal_moves}, Random(2)
    while min(map(len, needs.values())) < 3:
        guess = view.sample(dice)
        verdicts = {move: solve(guess.after(move), max_nodes=10_000).verdict for move in needs}
        wins = [move for move in needs if verdicts[move] == "winnable"]
        if len(wins) == 1:
            needs[wins[0]].append(guess)
    return needs


@exercise("climb")
def climb(games: Any) -> str:
    require(isinstance(games, Evaluation), "`mine` should be what `players.evaluate` returns.")
    require(
        [row.deal for row in games] == list(range(1001, 1201)) and games.rules == _RULES,
        "play all of the deals 1001 to 1200, in Draw 3.",
    )
    words = " ".join([f"won {games.win_rate}.", *games.faults[:1]])
    require(games.win_rate.rate >= 0.14, f"it {words}")
    return f"It {words}"
