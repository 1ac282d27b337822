"""The points behind the rule of thumb in `heuristic`.

They were found by an evolution strategy, which kept the changes that won more random deals for a
player who never undoes turning a card up.
"""

from typing import NamedTuple


class Weights(NamedTuple):
    """The points that a step gets for each thing that is true of it. See also `Outlook`."""

    # A base leaves its place.
    turns_up: int = 1425
    per_card_under: int = 66
    turns_up_last: int = -362
    empties: int = -17
    empties_for_king: int = 818
    empties_for_unseen_king: int = 64
    # A card goes to its foundation. Its children are the two cards that can be built on it.
    foundation: int = -56
    foundation_from_stock: int = 107
    foundation_safe: int = 365
    foundation_per_unseen_child: int = -55
    foundation_per_waiting_child: int = -94
    foundation_per_card_ahead: int = -21
    foundation_next_unseen: int = -214
    foundation_near: int = 740
    foundation_far: int = 292
    foundation_vacates: int = 815
    # A card goes to a column. It blocks its twin if it takes the only place for the two.
    column_from_stock: int = 14
    take_back: int = -235
    column_near: int = 1072
    column_mid: int = 517
    column_far: int = 260
    column_aside: int = 182
    blocks_unseen: int = -354
    blocks_buried: int = -57
    blocks_stock: int = -161
    blocks_for_now: int = -79
    column_per_rank: int = -4
    stock_per_rank: int = 35
    could_go_up: int = 53
    covers_due: int = 48
    per_rival_king: int = -220
    per_unseen_child: int = -169
    per_stock_child: int = -20
    # A card leaves the waste, which changes what draws can reach.
    per_place: int = -13
    brings_lead: int = 382
    per_playable: int = 228
    per_playable_lost: int = -180
    per_in_reach: int = -115
    per_card_skipped: int = -119
    uses_pass: int = -1826


ORDERED_STOCK = Weights()
"""Tuned for Draw 3, and used wherever the order of the stock matters."""

FREE_STOCK = Weights(
    turns_up=1140,
    per_card_under=114,
    turns_up_last=-344,
    empties=67,
    empties_for_king=724,
    empties_for_unseen_king=-199,
    foundation=-47,
    foundation_from_stock=-232,
    foundation_safe=458,
    foundation_per_unseen_child=32,
    foundation_per_waiting_child=-100,
    foundation_per_card_ahead=-56,
    foundation_next_unseen=-290,
    foundation_near=595,
    foundation_far=19,
    foundation_vacates=494,
    column_from_stock=272,
    take_back=-208,
    column_near=741,
    column_mid=610,
    column_far=400,
    column_aside=259,
    blocks_unseen=-677,
    blocks_buried=14,
    blocks_stock=45,
    blocks_for_now=57,
    column_per_rank=-48,
    stock_per_rank=-27,
    could_go_up=-127,
    covers_due=153,
    per_rival_king=-104,
    per_unseen_child=-349,
    per_stock_child=-101,
)
"""For Draw 1 with unlimited passes, where any stock card can be had at any time."""
