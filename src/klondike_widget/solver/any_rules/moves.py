"""The moves that the search tries. Every one that it leaves out has its reason here.

**Which place a built card lies on is left out.** A move is allowed if the built cards can then be
matched with places. Any two such matchings differ by chains of cards that each take the place of
the next, and a chain that ends at a free place can be played, last card first. So this is exact
unless the build rule has a *cycle*, in which a card builds on one that, by way of others, builds on
it. A card might then have to go onto its own run, so a win counts only if it can be played.

**Under layered rules, cards stay out of the columns until a move needs them.** The move then
*fetches* them, from the foundations or from among the free cards of the stock. Say that board A
*dominates* B if they have the same bases, and each card that B has built is built or can be fetched
in A, which has built no others. Then A can become B by fetching, highest card first, since cards of
different ranks never compete for a place. And whatever move B makes, A either still dominates the
result or can make the same move, fetching only cards that B has built. So the search follows any
winning line with boards that dominate it. Under other rules nothing is fetched, and taking a card
back is a move like any other.

Each shortcut but `is_dead_end` follows *any* line, winning or not, with boards that have turned up
at least the same cards. So only that one depends on the goal.
"""

from ...bitboards.cards import ALL, CLUBS, due_cards, number, size
from ...bitboards.moves import TO_FOUNDATION, Bitboard, Numbers, face_down
from ..kernel.board import is_safe, worth_taking_back
from ..kernel.deciding import due_past
from ..kernel.generous import generous_start, played_out
from ..kernel.rule_tables import SPACE, SPACES
from ..kernel.setup import Setup

NO_PLACE = 1 << 60

# In `scratch`: for each place, its card and the card that asked for it; for each card, its place.
_HOLDER, _ASKER, _PLACE = 0, 64, 128


def spaces(bases: int) -> int:
    """The spaces of the columns that have no base, whether or not a built card fills them."""
    return (0b1111111 >> size(bases)) * SPACE


def match_places(setup: Setup, scratch: Numbers, cards: int, places: int) -> int:
    """Find each card a place of its own, by bipartite matching, and return 0.

    If that fails, return `NO_PLACE` with some places, of which one would have to be added.
    """
    free = places
    while cards:
        newcomer = number(cards)
        cards &= cards - 1
        # Look for a chain of cards that make way for each other, breadth first.
        card, askers, asked = newcomer, 0, setup.rules.places[newcomer]
        options = asked & places
        while not options & free:
            while options:
                scratch[_ASKER + number(options)] = card
                askers |= 1 << scratch[_HOLDER + number(options)]
                options &= options - 1
            if not askers:
                return asked | NO_PLACE
            card = number(askers)
            askers &= askers - 1
            options = setup.rules.places[card] & places & ~asked
            asked |= setup.rules.places[card]
        place = number(options & free)
        free ^= 1 << place
        while True:
            scratch[_HOLDER + place] = card
            place, scratch[_PLACE + card] = scratch[_PLACE + card], place
            if card == newcomer:
                break
            card = scratch[_ASKER + place]
    return 0


def lacking(setup: Setup, scratch: Numbers, board: Bitboard, step: int, fetched: int) -> int:
    """0 if a step can be played once some cards are fetched. Otherwise, as for `match_places`."""
    bases, built, _, _ = board
    card, places = step & ALL, bases | built | fetched | spaces(bases)
    if step & TO_FOUNDATION:
        cards, places, changed = built | fetched, places & ~card, fetched | card >> 4
    else:
        cards, changed = built | fetched | card, fetched | card
    if setup.rules.is_layered:  # cards of other ranks keep their places
        changed |= changed >> 2
        cards &= ((changed | changed >> 1) & CLUBS) * 0xF
    elif not setup.rules.is_downward and not all_supported(setup, cards, places & ~cards, places):
        return NO_PLACE
    return match_places(setup, scratch, cards, places)


def all_supported(setup: Setup, cards: int, footings: int, places: int) -> bool:
    """Whether a run could lead to each card from a base or a space, as none does to a cycle."""
    fits = setup.rules.space_takes if footings & SPACES else 0
    fresh = footings & ALL | fits & cards & places
    while fresh:
        more = setup.rules.takes[number(fresh)] & ~fits
        fits, fresh = fits | more, fresh & fresh - 1 | more & cards & places
    return cards & ~fits == 0


def is_goal(setup: Setup, hidden: int, foundations: int) -> bool:
    """Whether the search is over, with these cards face down and those on the foundations."""
    if setup.goal_cards | setup.goal_count:
        return setup.goal_cards & ~hidden != 0 or size(hidden) < setup.goal_count
    return foundations == ALL


def is_dead_end(setup: Setup, scratch: Numbers, board: Bitboard) -> bool:
    """Whether even the generous game, with a free stock, misses the goal."""
    bases, built, stock, foundations = board
    free = bases | built | spaces(bases)
    match_places(setup, scratch, built, free)  # any one matching will do
    cards = ALL & ~stock & ~foundations
    while cards:
        index = number(cards)
        cards &= cards - 1
        under = 1 << scratch[_PLACE + index] if built >> index & 1 else setup.under[index]
        scratch[index] = under & ALL or SPACE
        free &= ~under
    free = free & ALL | (SPACE if free & SPACES else 0)
    _, exposed, _, _, sent = played_out(setup, scratch, generous_start(setup, board, stock), free)
    return not is_goal(setup, face_down(board) & ~exposed, sent)


def forced_card(setup: Setup, scratch: Numbers, board: Bitboard) -> int:
    """A card that can go to its foundation at no risk, or 0."""
    bases, built, stock, foundations = board
    # Playing a stock card can put others out of reach, unless it is a free one.
    cards = due_cards(foundations) & (bases | built | stock & setup.free)
    while cards:
        card = cards & -cards
        cards ^= card
        if is_safe(setup, foundations, card):
            return card
        # A built card that can be fetched again leaves a board that dominates this one.
        is_fetchable = card & built and setup.rules.is_layered and setup.rules.take_back
        if is_fetchable and not lacking(setup, scratch, board, card | TO_FOUNDATION, 0):
            return card
    return 0


def fetchable(setup: Setup, board: Bitboard) -> int:
    """The cards that a move may fetch."""
    _, _, stock, foundations = board
    if not setup.rules.is_layered:
        return 0
    return (foundations if setup.rules.take_back else 0) | stock & setup.free


def candidates(setup: Setup, scratch: Numbers, board: Bitboard, reach: int) -> tuple[int, int]:
    """The cards to try on the foundations, and those to try in the columns."""
    bases, built, stock, foundations = board
    rules, free_stock = setup.rules, stock & setup.free

    to_foundation = due_past(foundations, free_stock) & (bases | built | reach)

    to_column = bases | reach
    if not rules.is_layered:
        to_column |= free_stock | worth_taking_back(setup, foundations)
    elif rules.take_back:
        # A card that can go to its foundation can be fetched to any place that it has now.
        direct = due_cards(foundations) & to_column
        while direct:
            if not lacking(setup, scratch, board, direct & -direct | TO_FOUNDATION, 0):
                to_column ^= direct & -direct
            direct &= direct - 1

    # Under any rules, moving a bottom card gains only a space. That can wait until more cards could
    # use one than there are.
    in_play = bases | built | stock | (foundations if rules.take_back else 0)
    if size(rules.space_takes & in_play) <= 7 - size(bases):
        to_column &= ~setup.bottoms | ~bases

    places, cards = bases | built | spaces(bases) | fetchable(setup, board), to_column
    while cards:
        if not rules.places[number(cards)] & places:
            to_column ^= cards & -cards
        cards &= cards - 1
    return to_foundation, to_column
