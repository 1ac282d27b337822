"""Trials: guess the unseen cards, and play on by rule of thumb, with a little backtracking.

Each search is kept short on purpose. A win that takes long to find needs knowledge of the unseen
cards, which the real player will not have.

Numba compiles this module as it stands, so it keeps to integers, tuples and ready-made arrays.
"""

from typing import NamedTuple

from ...bitboards.cards import ALL, KINGS, due_cards, number, safe_cards, size, uncovered
from ...bitboards.moves import TO_FOUNDATION, Bitboard, Numbers, after, face_down, stock_reach
from .heuristic import (
    outlook_on,
    worth_of_leaving,
    worth_of_reach,
    worth_to_column,
    worth_to_foundation,
)
from .weights import Weights

UNKNOWN = 0
LEVEL_SIZE = 9  # a state, and the cards that were tried from it on a foundation and in a column
SEEN_SIZE = 1021


class TrialState(NamedTuple):
    """A position in a trial."""

    board: Bitboard
    buried: int  # the bases that have face-down cards under them
    waste_size: int
    passes_left: int  # after this one; negative when there is no limit


class Style(NamedTuple):
    """How trials are played."""

    draw_count: int
    take_back: bool
    weights: Weights
    max_nodes: int  # how many positions a trial may look at
    peeks: int  # how often it may undo turning a card up, having seen the card
    noise: int  # the most points that chance adds to a step


class Cards(NamedTuple):
    """What is known of where the cards lie, and room to work in."""

    known_order: Numbers  # the waste and then the stock; a card may be UNKNOWN
    piles: Numbers  # each buried base and then the cards under it, which may be UNKNOWN too
    unseen: Numbers
    guess: Numbers  # `unseen`, shuffled
    stock_order: Numbers  # `known_order`, with the guess filled in
    under: Numbers  # by a card's bit number: the face-down card that it lies on
    depth: Numbers  # likewise: how many there are
    drawn_with: Numbers  # likewise: a stock card, and those before it in `stock_order`
    seen: Numbers  # hashes of the states that were looked at
    path: Numbers  # a stack of the states from the start to the present one


def count_wins(
    start: TrialState, style: Style, cards: Cards, seed: int, first: int, end: int
) -> int:
    """Which of the trials from `first` to `end` are won, as a bit for each."""
    wins = 0
    for trial in range(first, end):
        random = _shuffle(cards, _scrambled(seed + trial))
        if _finds_win(_dealt(start, cards), style, cards, random):
            wins |= 1 << trial - first
    return wins


def steps_by_worth(start: TrialState, style: Style, cards: Cards) -> list[int]:
    """The steps that a trial would try from `start`, in its order. This one is not compiled."""
    random = _shuffle(cards, 1)
    state, steps, tried_sent, tried_built = _dealt(start, cards), [], 0, 0
    while step := _best_step(state, style, cards, tried_sent, tried_built, random):
        steps.append(step)
        tried_sent |= step & ALL if step & TO_FOUNDATION else 0
        tried_built |= 0 if step & TO_FOUNDATION else step
    return steps


def _scrambled(seed: int) -> int:
    """A seed for `_next_random`, hashed so that consecutive seeds give unrelated guesses."""
    for _ in range(3):
        seed = (seed ^ seed >> 15) % 0x7FFFFFFF * 1_103_515_245 % 0x7FFFFFFE
    return seed + 1


def _next_random(random: int) -> int:
    """Park and Miller's generator, which gives the same numbers compiled or not."""
    return random * 48271 % 0x7FFFFFFF


def _shuffle(cards: Cards, random: int) -> int:
    guess = cards.guess
    for i in range(len(guess)):
        random = _next_random(random)
        j = random * (i + 1) >> 31
        guess[i] = guess[j]
        guess[j] = cards.unseen[i]
    return random


def _dealt(start: TrialState, cards: Cards) -> TrialState:
    """Lay out the guess. A base in `piles` that is not buried in `start` has just left."""
    (bases, built, _, foundations), buried, waste_size, passes_left = start
    dealt = lower = count = stock = 0
    for i in range(len(cards.piles) - 1, -1, -1):
        card = cards.piles[i]
        if card == UNKNOWN:
            card, dealt = cards.guess[dealt], dealt + 1
        cards.under[number(card)], cards.depth[number(card)] = lower, count
        if card & face_down(start.board):
            lower, count = card, count + 1
            continue
        if not card & buried:
            bases |= lower
            buried |= lower if count > 1 else 0
        lower = count = 0
    for i in range(len(cards.known_order)):
        card = cards.known_order[i]
        if card == UNKNOWN:
            card, dealt = cards.guess[dealt], dealt + 1
        cards.stock_order[i] = card
        cards.drawn_with[number(card)] = stock = stock | card
    return TrialState((bases, built, stock, foundations), buried, waste_size, passes_left)


def _finds_win(state: TrialState, style: Style, cards: Cards, random: int) -> bool:
    """Search depth first, with the step of most worth first."""
    is_free = style.draw_count == 1 and state.passes_left < 0
    salt, peeks = random, style.peeks  # with a salt, `seen` need not be cleared between trials
    level = tried_sent = tried_built = 0
    for _ in range(style.max_nodes):
        step = 0
        if tried_sent or tried_built:
            step = _best_step(state, style, cards, tried_sent, tried_built, random)
        else:
            state = _with_safe_cards_sent(state, is_free, cards)
            if not state.buried and (is_free or not state.board[2]):
                return True
            key = _hash(state, style.draw_count) + salt
            if cards.seen[key % SEEN_SIZE] != key:
                cards.seen[key % SEEN_SIZE] = key
                step = _best_step(state, style, cards, 0, 0, random)
        random = _next_random(random)
        if step:
            if step & TO_FOUNDATION:
                tried_sent |= step & ALL
            else:
                tried_built |= step
            _push(cards.path, level, state, tried_sent, tried_built)
            state = _after(_drawn_to(step & ALL, state, style, cards), step, cards)
            level, tried_sent, tried_built = level + LEVEL_SIZE, 0, 0
        elif level:
            level -= LEVEL_SIZE
            peeks += size(face_down(state.board))
            state, tried_sent, tried_built = _popped(cards.path, level)
            peeks -= size(face_down(state.board))
            if peeks < 0:
                break
        else:
            break
    return False


def _push(path: Numbers, at: int, state: TrialState, tried_sent: int, tried_built: int) -> None:
    path[at], path[at + 1], path[at + 2], path[at + 3] = state.board
    path[at + 4], path[at + 5], path[at + 6] = state.buried, state.waste_size, state.passes_left
    path[at + 7], path[at + 8] = tried_sent, tried_built


def _popped(path: Numbers, at: int) -> tuple[TrialState, int, int]:
    board = path[at], path[at + 1], path[at + 2], path[at + 3]
    return TrialState(board, path[at + 4], path[at + 5], path[at + 6]), path[at + 7], path[at + 8]


def _with_safe_cards_sent(state: TrialState, is_free: bool, cards: Cards) -> TrialState:
    while True:
        bases, built, stock, foundations = state.board
        at_hand = (bases | built) & uncovered(bases, built) | (stock if is_free else 0)
        ready = at_hand & due_cards(foundations) & safe_cards(foundations)
        if not ready:
            return state
        state = _after(state, ready & -ready | TO_FOUNDATION, cards)


def _hash(state: TrialState, draw_count: int) -> int:
    """A state's hash. On a collision, which is rare, a trial may miss a win."""
    bases, built, _, foundations = state.board
    in_step = state.passes_left < 0 and state.waste_size % draw_count == 0
    cursor = 0 if in_step else state.waste_size + 53 * state.passes_left
    return built * 211 + bases * 89 + foundations * 947 + cursor * 1_000_000_007


def _best_step(
    state: TrialState, style: Style, cards: Cards, tried_sent: int, tried_built: int, random: int
) -> int:
    """The step of most worth that has not been tried, or 0."""
    board, buried, weights = state.board, state.buried, style.weights
    bases, built, stock, foundations = board
    outlook = outlook_on(board, buried, style.take_back)
    is_free = style.draw_count == 1 and state.passes_left < 0
    reach = (
        stock
        if is_free
        else _within_reach(stock, state.waste_size, state.passes_left, style, cards)
    )
    # A card that can be had at any time stays where it is until it is a lead.
    leads = outlook.spare & outlook.column_leads
    fetched = leads if is_free else leads & foundations | reach
    lone_bases = bases & ~KINGS if KINGS & (buried | stock) & ~outlook.fits else 0
    to_foundation = outlook.due & ((bases | built) & uncovered(bases, built) | reach) & ~tried_sent
    to_column = outlook.fits & (buried | lone_bases | fetched) & ~tried_built
    to_column &= ~((outlook.due | foundations) & safe_cards(foundations))
    playable = reach & (outlook.due | outlook.fits)
    best, most = 0, -ALL
    while to_foundation or to_column:
        if to_foundation:
            card = to_foundation & -to_foundation
            step, to_foundation = card | TO_FOUNDATION, to_foundation ^ card
            worth = worth_to_foundation(card, board, buried, outlook, weights)
        else:
            step = card = to_column & -to_column
            to_column ^= card
            worth = worth_to_column(card, board, buried, outlook, weights)
        if card & bases:
            worth += worth_of_leaving(cards.depth[number(card)], outlook, weights)
        elif card & stock and not is_free:
            drawn = _drawn_to(card, state, style, cards)
            then = _within_reach(
                stock ^ card, drawn.waste_size - 1, drawn.passes_left, style, cards
            )
            worth += worth_of_reach(after(board, step, 0), then, playable & ~card, outlook, weights)
            worth += weights.per_place * drawn.waste_size
            if drawn.passes_left != state.passes_left:
                worth += weights.uses_pass
            elif drawn.passes_left >= 0:
                worth += weights.per_card_skipped * (drawn.waste_size - state.waste_size)
        if style.noise:
            random = _next_random(random)
            worth += random * style.noise >> 31
        if worth > most:
            best, most = step, worth
    return best


def _within_reach(stock: int, waste_size: int, passes_left: int, style: Style, cards: Cards) -> int:
    """The stock cards that draws can bring up, in this pass or in one that is left."""
    this_pass, next_pass = stock_reach(cards.stock_order, stock, waste_size, style.draw_count)
    return this_pass | next_pass if passes_left else this_pass


def _drawn_to(card: int, state: TrialState, style: Style, cards: Cards) -> TrialState:
    """The state once a card is at hand: on top of the waste, if it is a stock card."""
    board, buried, waste_size, passes_left = state
    if not card & board[2] or (style.draw_count == 1 and passes_left < 0):
        return state
    place = size(board[2] & cards.drawn_with[number(card)])
    is_ahead = place >= waste_size and (place - waste_size) % style.draw_count == 0
    if passes_left > 0 and not is_ahead and place != size(board[2]):
        passes_left -= 1
    return TrialState(board, buried, place, passes_left)


def _after(state: TrialState, step: int, cards: Cards) -> TrialState:
    board, buried, waste_size, passes_left = state
    card, under = step & ALL, 0
    if card & buried:
        under = cards.under[number(card)]
        buried ^= card | (under if cards.depth[number(under)] else 0)
    elif card & board[2]:
        waste_size -= 1
    return TrialState(after(board, step, under), buried, waste_size, passes_left)
