"""The planner: list the ways to the next unseen card, and try each on many guesses at the rest.

Why its games end. A step forward is never undone, and a draw towards one changes the choice only
when a card goes out of reach, which happens only so often. It takes a card back only while it
finds no way forward to a face-down card, and then on the shortest way there, which each step makes
shorter. It leaves the move to `greedy` only while it has no way at all, and `greedy` ends by
itself. Trials only choose among ways forward, so this holds for any number of them.
"""

from collections.abc import Callable, Iterable, Iterator

from ...bitboards.cards import ALL, below, safe_cards, twins
from ...bitboards.moves import face_down
from ...engine import DRAW, Move
from ...engine.limits import checked_count
from ...slices import Sliced, cached, finish
from ..baselines import greedy_in_slices
from ..known_cards import (
    KnownCards,
    Step,
    StockOrder,
    face_down_under,
    known_in,
    next_move,
    passes_left,
)
from ..view import View, checked_view
from .heuristic import outlook_on
from .racing import MACHINE_CODE, Plan, Setting, best_plan, has_free_stock
from .trials import UNKNOWN

_MOST_POSITIONS = 150  # to look through for plans
_MOST_PLANS = 16
_POSITIONS_PER_SLICE = 50
_MOST_CACHED = 64

_DRAW_STEP = Step(UNKNOWN, False, draws=1)
_best_steps: dict[tuple[KnownCards, Setting, int], Step | None] = {}


def planner(view: View, *, samples: int = 8000) -> Move | None:
    """A strong player, which tries each of its plans on many guesses at the unseen cards.

    It lists up to 16 ways to the next face-down card. It deals the unseen cards at random many
    times, plays on by rules of thumb after each way, and takes the way that wins most often. The
    guesses are seeded by the view, so one view always gets one move.

    It takes a card back only when it sees no other way, so it can miss a win that needs an early
    take-back. Under other build or space rules than the usual ones, it plays as `greedy` does.

    Args:
        view: What the player can see.
        samples: About the most games that it tries for one decision.

    Returns:
        A legal move, or None if the game is won or it finds no useful move.

    Example:
        >>> view = players.View(7)
        >>> players.planner(view, samples=16) in view.legal_moves
        True
    """
    view, count = checked_view(view), checked_count("samples", samples)
    if isinstance(known_in(view), KnownCards):
        MACHINE_CODE.prepare()
    return finish(planner_in_slices(view, count))


def planner_in_slices(view: View, samples: int) -> Sliced[Move | None]:
    """`planner`, a few milliseconds at a time. It does not wait for machine code."""
    known, rules, piles = known_in(view), view.rules, face_down_under(view)
    # Trials cannot guess at the waste or play other columns, and a certain win needs none.
    is_certain = has_free_stock(rules) and not piles
    if None in view.waste or not isinstance(known, KnownCards) or is_certain:
        return (yield from greedy_in_slices(view))
    steps = list(known.steps(rules))
    at_hand = known.shown | (known.board[2] if has_free_stock(rules) else 0)
    safe = sorted(_safe_steps(known, steps, at_hand), key=lambda step: step.draws)
    if safe and not safe[0].draws:
        return next_move(view, safe[0])
    while safe and (from_stock := _safe_steps(known, known.steps(rules), known.board[2])):
        known = known.after(from_stock[0])  # plan as if they had been played already

    unknown_stock = (len(view.stock), passes_left(view)) if None in view.stock else (0, 0)
    setting = Setting(rules, tuple(sorted(piles.items())), face_down(known.board), *unknown_stock)
    # Each draw on the way to a step asks the same question again.
    question = _rewound(known, rules.draw_count), setting, samples
    chosen = yield from cached(_best_steps, _MOST_CACHED, question, _best_step(*question))
    if safe:  # Drawing for them can wait if a card can be turned up without them.
        sooner = [s for s in steps if chosen and s.as_bits == chosen.as_bits and s.card in piles]
        return next_move(view, (sooner or safe)[0])
    if chosen is None:
        return (yield from greedy_in_slices(view))
    if chosen == _DRAW_STEP:
        return DRAW
    # The step was chosen with the stock rewound, so its draws have to be counted afresh.
    return next_move(view, next(step for step in steps if step.as_bits == chosen.as_bits))


def _safe_steps(known: KnownCards, steps: Iterable[Step], cards: int = ALL) -> list[Step]:
    """The steps that send one of these cards to its foundation, if it is safe."""
    safe = cards & safe_cards(known.foundations)
    return [step for step in steps if step.to_foundation and step.card & safe]


def _rewound(known: KnownCards, draw_count: int) -> KnownCards:
    """The same with the waste turned over, if that is free and leaves the same cards in reach."""
    cards, waste_size, passes = known.stock_order
    if waste_size and passes < 0 and (waste_size % draw_count == 0 or waste_size == len(cards)):
        return KnownCards(known.board, StockOrder(cards, 0, passes))
    return known


def _best_step(start: KnownCards, setting: Setting, samples: int) -> Sliced[Step | None]:
    rules, buried = setting.rules, setting.buried

    def forward(known: KnownCards) -> list[Step]:
        return known.steps_forward(rules)

    def helpful(known: KnownCards, take_back: bool = False) -> list[Step]:
        """With a free stock, a step that leads to no face-down card can always wait."""
        outlook, steps = outlook_on(known.board, buried, take_back), list(known.steps(rules))
        if safe := _safe_steps(known, steps):
            return safe[:1]  # their order makes no difference
        to_column = outlook.column_leads & outlook.spare | (
            known.board[0] if outlook.kings_waiting else buried
        )
        return [
            s
            for s in steps
            if s.card & (outlook.foundation_leads if s.to_foundation else to_column)
        ]

    plans: list[Plan] = []
    if has_free_stock(rules):
        plans = yield from _plans(start, setting, helpful, buried)
        ends = {plan.end for plan in plans}
        plans += [plan for plan in _ways_to_foundation(start, setting) if plan.end not in ends]
        if not plans and rules.take_back:
            ways_back = yield from _plans(start, setting, lambda k: helpful(k, True), buried)
            if ways_back:
                return ways_back[0].steps[0]
    elif buried and not rules.passes:
        plans = yield from _plans(start, setting, forward, buried)
    if not plans:
        plans = yield from _plans(start, setting, forward, buried | start.board[2], insist=True)
    if not plans:
        return None
    if setting.unknown_stock:
        drawn = start.stock_order.waste_size + min(rules.draw_count, setting.unknown_stock)
        after_draw = KnownCards(start.board, start.stock_order._replace(waste_size=drawn))
        plans.append(Plan((_DRAW_STEP,), after_draw))
    return (yield from best_plan(start, plans, setting, samples)).steps[0]


def _ways_to_foundation(start: KnownCards, setting: Setting) -> Iterator[Plan]:
    """Ways to send a buried base to its foundation, which are often too long for `_plans`."""
    bases, built, stock, _ = start.board
    for base, _ in setting.piles:
        in_the_way, more = 0, base
        while more:  # the lower cards of its suit, what lies on them, and so on
            in_the_way |= more
            on_them = below(more & start.shown | twins(more & start.shown)) & built
            more = (more >> 4 & (bases | built | stock) | on_them) & ~in_the_way
        known, way = start, list[Step]()
        while possible := [
            step
            for step in known.steps(setting.rules)
            if step.to_foundation and step.card & in_the_way
        ]:
            way.append(min(possible))
            known = _rewound(known.after(way[-1]), setting.rules.draw_count)
            if way[-1].card & setting.buried:
                yield Plan(tuple(way), known)
                break


def _plans(
    start: KnownCards,
    setting: Setting,
    steps_from: Callable[[KnownCards], list[Step]],
    goals: int,
    *,
    insist: bool = False,
) -> Sliced[list[Plan]]:
    """The shortest ways to move one of the `goals`. To `insist` is to look until there is one.

    A way is left out if its last step was possible earlier: the steps in between can wait until
    more is known.
    """
    draw_count = setting.rules.draw_count
    plans: list[Plan] = []
    level: dict[KnownCards, tuple[tuple[Step, ...], set[Step]]] = {start: ((), set())}
    seen = {start}
    while level and len(plans) < _MOST_PLANS:
        if len(seen) > _MOST_POSITIONS and (plans or not insist):
            break
        previous, level = level, {}
        for count, (known, (way, passed_over)) in enumerate(previous.items()):
            if count % _POSITIONS_PER_SLICE == 0:
                yield
            steps = steps_from(known)
            last_steps = [step for step in steps if step.card & goals]
            for step in steps:
                after = _rewound(known.after(step), draw_count)
                if step.card & goals:
                    if step not in passed_over:
                        plans.append(Plan((*way, step), after))
                elif after not in seen:
                    _, possible_earlier = level.setdefault(after, ((*way, step), set()))
                    possible_earlier.update(passed_over, last_steps)
        seen.update(level)
    return plans[:_MOST_PLANS]
