"""Trials: guess the unseen cards, and play on by rule of thumb, with a little backtracking.

Each search is kept short on purpose. A win that takes long to find needs knowledge of the unseen
cards, which the real player will not have.

Numba compiles this module as it stands, so it keeps to integers, tuples and ready-made arrays.
"""

from typing import NamedTuple

from ...bitboards.cards import ALL, KINGS, due_cards, safe_cards, size, uncovered
from ...bitboards.moves import TO_FOUNDATION, Bitboard, Numbers, after, face_down
from .judgement import outlook_on, worth_down, worth_of_leaving, worth_of_reach, worth_up
from .weights import Weights

UNKNOWN = 0
LEVEL_SIZE = 9  # a state, and the steps up and down that were tried from it
SEEN_SIZE = 1021


class State(NamedTuple):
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
    patience: int  # how many positions a trial may look at
    peeks: int  # how many cards it may turn up and then back out of
    noise: int  # the most points that chance adds to a step


class Cards(NamedTuple):
    """What is known of where the cards lie, and room to work in."""

    talon: Numbers  # the waste and then the stock; a card may be UNKNOWN
    piles: Numbers  # each buried base and then the cards under it, which may be UNKNOWN too
    unseen: Numbers
    guess: Numbers  # `unseen`, shuffled
    order: Numbers  # `talon`, with the guess filled in
    under: Numbers  # by a card's bit number: the face-down card that it lies on
    depth: Numbers  # likewise: how many there are
    place: Numbers  # likewise: its place in what is left of the talon, from 1
    row: Numbers  # for each such place, the cards up to it
    phases: Numbers  # for each remainder of a place by the draw count, the cards there
    seen: Numbers  # fingerprints
    path: Numbers  # the levels of the search


def count_wins(start: State, style: Style, cards: Cards, seed: int, first: int, end: int) -> int:
    """Which of the trials from `first` to `end` are won, as a bit for each."""
    wins = 0
    for trial in range(first, end):
        lot = _shuffle(cards, _scrambled(seed + trial))
        if _finds_win(_dealt(start, cards), style, cards, lot):
            wins |= 1 << trial - first
    return wins


def steps_by_worth(start: State, style: Style, cards: Cards) -> list[int]:
    """The steps that a trial would try from `start`, in its order. This one is not compiled."""
    lot = _shuffle(cards, 1)
    state, steps, tried_up, tried_down = _dealt(start, cards), [], 0, 0
    while step := _best_step(state, style, cards, tried_up, tried_down, lot):
        steps.append(step)
        tried_up |= step & ALL if step & TO_FOUNDATION else 0
        tried_down |= 0 if step & TO_FOUNDATION else step
    return steps


def _scrambled(number: int) -> int:
    """A seed for `_next_lot` that owes nothing to its neighbours'."""
    for _ in range(3):
        number = (number ^ number >> 15) % 0x7FFFFFFF * 1_103_515_245 % 0x7FFFFFFE
    return number + 1


def _next_lot(lot: int) -> int:
    """Park and Miller's generator, which gives the same numbers compiled or not."""
    return lot * 48271 % 0x7FFFFFFF


def _shuffle(cards: Cards, lot: int) -> int:
    guess = cards.guess
    for i in range(len(guess)):
        lot = _next_lot(lot)
        j = lot * (i + 1) >> 31
        guess[i] = guess[j]
        guess[j] = cards.unseen[i]
    return lot


def _dealt(start: State, cards: Cards) -> State:
    """Lay out the guess. A base in `piles` that is not buried in `start` has just left."""
    (bases, built, stock, home), buried, waste_size, passes_left = start
    dealt = lower = count = 0
    for i in range(len(cards.piles) - 1, -1, -1):
        card = cards.piles[i]
        if card == UNKNOWN:
            card, dealt = cards.guess[dealt], dealt + 1
        cards.under[size(card - 1)], cards.depth[size(card - 1)] = lower, count
        if card & face_down(start.board):
            lower, count = card, count + 1
            continue
        if not card & buried:
            bases |= lower
            buried |= lower if count > 1 else 0
        lower = count = 0
    for i in range(len(cards.talon)):
        card = cards.talon[i]
        if card == UNKNOWN:
            card, dealt = cards.guess[dealt], dealt + 1
        cards.order[i] = card
        stock |= card
    return State((bases, built, stock, home), buried, waste_size, passes_left)


def _finds_win(state: State, style: Style, cards: Cards, lot: int) -> bool:
    """Search depth first, with the step of most worth first."""
    is_free = style.draw_count == 1 and state.passes_left < 0
    salt, peeks = lot, style.peeks  # with a salt, `seen` need not be cleared between trials
    level = tried_up = tried_down = 0
    for _ in range(style.patience):
        step = 0
        if tried_up or tried_down:
            step = _best_step(state, style, cards, tried_up, tried_down, lot)
        else:
            state = _with_safe_cards_up(state, is_free, cards)
            if not state.buried and (is_free or not state.board[2]):
                return True
            key = _fingerprint(state, style.draw_count) + salt
            if cards.seen[key % SEEN_SIZE] != key:
                cards.seen[key % SEEN_SIZE] = key
                step = _best_step(state, style, cards, 0, 0, lot)
        lot = _next_lot(lot)
        if step:
            if step & TO_FOUNDATION:
                tried_up |= step & ALL
            else:
                tried_down |= step
            _store(cards.path, level, state, tried_up, tried_down)
            state = _after(_drawn_to(step & ALL, state, style, cards), step, cards)
            level, tried_up, tried_down = level + LEVEL_SIZE, 0, 0
        elif level:
            level -= LEVEL_SIZE
            peeks += size(face_down(state.board))
            state, tried_up, tried_down = _stored(cards.path, level)
            peeks -= size(face_down(state.board))
            if peeks < 0:
                break
        else:
            break
    return False


def _store(path: Numbers, at: int, state: State, tried_up: int, tried_down: int) -> None:
    path[at], path[at + 1], path[at + 2], path[at + 3] = state.board
    path[at + 4], path[at + 5], path[at + 6] = state.buried, state.waste_size, state.passes_left
    path[at + 7], path[at + 8] = tried_up, tried_down


def _stored(path: Numbers, at: int) -> tuple[State, int, int]:
    board = path[at], path[at + 1], path[at + 2], path[at + 3]
    return State(board, path[at + 4], path[at + 5], path[at + 6]), path[at + 7], path[at + 8]


def _with_safe_cards_up(state: State, is_free: bool, cards: Cards) -> State:
    while True:
        bases, built, stock, home = state.board
        at_hand = (bases | built) & uncovered(bases, built) | (stock if is_free else 0)
        ready = at_hand & due_cards(home) & safe_cards(home)
        if not ready:
            return state
        state = _after(state, ready & -ready | TO_FOUNDATION, cards)


def _fingerprint(state: State, draw_count: int) -> int:
    """A number that seldom serves two states. When it does, a trial may miss a win."""
    bases, built, _, home = state.board
    in_step = state.passes_left < 0 and state.waste_size % draw_count == 0
    cursor = 0 if in_step else state.waste_size + 53 * state.passes_left
    return built * 211 + bases * 89 + home * 947 + cursor * 1_000_000_007


def _best_step(
    state: State, style: Style, cards: Cards, tried_up: int, tried_down: int, lot: int
) -> int:
    """The step of most worth that has not been tried, or 0."""
    board, buried, weights = state.board, state.buried, style.weights
    bases, built, stock, home = board
    outlook = outlook_on(board, buried, style.take_back)
    is_free = style.draw_count == 1 and state.passes_left < 0
    reach = stock if is_free else _within_reach(state, style.draw_count, cards)
    # A card that can be had at any time stays where it is until it leads somewhere.
    fetched = (
        outlook.spare & outlook.leads if is_free else outlook.spare & outlook.leads & home | reach
    )
    bare = bases & ~KINGS if KINGS & (buried | stock) & ~outlook.fits else 0
    rising = outlook.due & ((bases | built) & uncovered(bases, built) | reach) & ~tried_up
    moving = outlook.fits & (buried | bare | fetched) & ~tried_down
    moving &= ~((outlook.due | home) & safe_cards(home))
    playable = reach & (outlook.due | outlook.fits)
    best, most = 0, -ALL
    while rising or moving:
        if rising:
            card = rising & -rising
            step, rising = card | TO_FOUNDATION, rising ^ card
            worth = worth_up(card, board, buried, outlook, weights)
        else:
            step = card = moving & -moving
            moving ^= card
            worth = worth_down(card, board, buried, outlook, weights)
        if card & bases:
            worth += worth_of_leaving(cards.depth[size(card - 1)], outlook, weights)
        elif card & stock and not is_free:
            drawn = _drawn_to(card, state, style, cards)
            then = _reach_after(card, drawn, style.draw_count, cards)
            worth += worth_of_reach(after(board, step, 0), then, playable & ~card, outlook, weights)
            worth += weights.per_place * drawn.waste_size
            if drawn.passes_left != state.passes_left:
                worth += weights.uses_pass
            elif drawn.passes_left >= 0:
                worth += weights.per_card_skipped * (drawn.waste_size - state.waste_size)
        if style.noise:
            lot = _next_lot(lot)
            worth += lot * style.noise >> 31
        if worth > most:
            best, most = step, worth
    return best


def _within_reach(state: State, draw_count: int, cards: Cards) -> int:
    """The talon's cards that draws can bring to the top. It also notes the place of each."""
    stock, phases = state.board[2], cards.phases
    for i in range(draw_count):
        phases[i] = 0
    phase = place = so_far = 0
    for card in cards.order:
        if card & stock:
            place, so_far = place + 1, so_far | card
            phase = phase + 1 if phase + 1 < draw_count else 0
            phases[phase] |= card
            cards.place[size(card - 1)], cards.row[place] = place, so_far
    if not place:
        return 0
    passed = cards.row[max(state.waste_size - 1, 0)]
    this_pass = phases[state.waste_size % draw_count] & ~passed | so_far ^ cards.row[place - 1]
    return this_pass | (phases[0] if state.passes_left else 0)


def _drawn_to(card: int, state: State, style: Style, cards: Cards) -> State:
    """The state once a card is at hand: on top of the waste, if it is in the talon."""
    board, buried, waste_size, passes_left = state
    if not card & board[2] or (style.draw_count == 1 and passes_left < 0):
        return state
    place = cards.place[size(card - 1)]
    is_ahead = place >= waste_size and (place - waste_size) % style.draw_count == 0
    if passes_left > 0 and not is_ahead and place != size(board[2]):
        passes_left -= 1
    return State(board, buried, place, passes_left)


def _reach_after(card: int, drawn: State, draw_count: int, cards: Cards) -> int:
    """What is within reach once the top of the waste is played."""
    stock, place, row, phases = drawn.board[2], drawn.waste_size, cards.row, cards.phases
    earlier, later = row[place - 1], stock ^ row[place]
    reach = earlier ^ row[max(place - 2, 0)]
    reach |= later & (phases[place % draw_count] | ~row[size(stock) - 1])
    if drawn.passes_left:
        reach |= earlier & phases[0] | later & phases[1 % draw_count]
    return reach


def _after(state: State, step: int, cards: Cards) -> State:
    board, buried, waste_size, passes_left = state
    card, under = step & ALL, 0
    if card & buried:
        under = cards.under[size(card - 1)]
        buried ^= card | (under if cards.depth[size(under - 1)] else 0)
    elif card & board[2]:
        waste_size -= 1
    return State(after(board, step, under), buried, waste_size, passes_left)
