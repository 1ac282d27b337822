"""The points behind the rule of thumb in `judgement`.

They were found by an evolution strategy, which kept the changes that won more random deals in play
that never backs out of turning a card up.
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
    # A card goes up. Its children are the two cards that can be built on it.
    up: int = -56
    up_from_stock: int = 107
    up_safe: int = 365
    up_per_unseen_child: int = -55
    up_per_waiting_child: int = -94
    up_per_card_ahead: int = -21
    up_next_unseen: int = -214
    up_near: int = 740
    up_far: int = 292
    up_vacates: int = 815
    # A card goes to a column. It blocks its twin if it takes the only place for the two.
    down_from_stock: int = 14
    take_back: int = -235
    down_near: int = 1072
    down_mid: int = 517
    down_far: int = 260
    down_aside: int = 182
    blocks_unseen: int = -354
    blocks_buried: int = -57
    blocks_stock: int = -161
    blocks_for_now: int = -79
    down_per_rank: int = -4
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
    up=-47,
    up_from_stock=-232,
    up_safe=458,
    up_per_unseen_child=32,
    up_per_waiting_child=-100,
    up_per_card_ahead=-56,
    up_next_unseen=-290,
    up_near=595,
    up_far=19,
    up_vacates=494,
    down_from_stock=272,
    take_back=-208,
    down_near=741,
    down_mid=610,
    down_far=400,
    down_aside=259,
    blocks_unseen=-677,
    blocks_buried=14,
    blocks_stock=45,
    blocks_for_now=57,
    down_per_rank=-48,
    stock_per_rank=-27,
    could_go_up=-127,
    covers_due=153,
    per_rival_king=-104,
    per_unseen_child=-349,
    per_stock_child=-101,
)
"""For Draw 1 with unlimited passes, where any stock card can be had at any time."""
