"""The rules that differ from table to table."""

from dataclasses import dataclass

from .errors import quoted
from .numbers import whole_number

MAX_PASSES = 1000


@dataclass(frozen=True)
class Rules:
    """The options that a game is played under.

    `draw_count` is how many cards a click on the stock turns, 1 or 3. `passes` is how often a
    player may go through the stock, or None for no limit. `take_back` lets a foundation's top
    card return to a column.
    """

    draw_count: int = 1
    passes: int | None = None
    take_back: bool = True

    def __post_init__(self) -> None:
        draw_count, passes = whole_number(self.draw_count), whole_number(self.passes)
        if draw_count not in (1, 3):
            raise ValueError(f"draw_count must be 1 or 3, not {quoted(self.draw_count)}")
        if self.passes is not None and not (passes and 1 <= passes <= MAX_PASSES):
            raise ValueError(
                f"passes must be a whole number from 1 to {MAX_PASSES}, or None for no limit, "
                f"not {quoted(self.passes)}"
            )
        if not isinstance(self.take_back, bool):
            raise ValueError(f"take_back must be True or False, not {quoted(self.take_back)}")
        vars(self).update(draw_count=draw_count, passes=passes)  # plain ints, not NumPy's


def checked_rules(rules: Rules | None) -> Rules:
    """The rules that a caller gave, or the usual ones if none."""
    if rules is None:
        return Rules()
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be like Rules(draw_count=3), not {quoted(rules)}")
    return rules
