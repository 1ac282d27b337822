"""The lines around a deal or above its moves.

A heading is a line that the grammar understands whole. Any other line is a title: it sets
nothing, and is named in a warning if it could bear on the game.
"""

import re
import warnings
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from ..engine import Rules
from ..engine.errors import quoted
from ..engine.words import listed
from .grammar import RULE_FIELDS, Said, read_line, read_rules, rules_said
from .pasted import Line

Heading: TypeAlias = tuple[Line, Said]

_OF_THE_GAME = re.compile(
    r"""[0-9♣♦♥♠] | \b(?: klondike | vegas | casino | green\ ?felt | kpat | rule | move | undo
        | draw | drew | deal | dealt | turn | flip | pass | redeal | take.?back | build | limit
        | stock | waste | talon | deck | foundation | tableau | column | pile | space | card | suit
        | colou?r | ace | jack | queen | king | two | three | once | twice | at\ a\ time
        | single | double | triple | unlimited )(?:e?s|n|p?ed|p?ing|.?count)?\b""",
    re.IGNORECASE | re.VERBOSE,
)
_TURN = re.compile(r"(?:turn|flip)[ -][13]", re.IGNORECASE)


def understood(line: Line, rules: Rules | None = None) -> Said | None:
    """What a heading says, or None for a title. `rules` are those known from elsewhere."""
    try:
        said = read_line(line.text)
    except ValueError:
        return None
    # Above a Draw 1 position, `Turn 3` is the third turn.
    if said and rules and _TURN.search(line.text) and contradicts(said, rules):
        return None
    return said


def contradicts(said: Said, rules: Rules) -> bool:
    """Whether a heading states a rule that differs from these."""
    return any(getattr(rules, name, value) != value for name, value in said.items())


def rules_line(lines: Iterable[Line]) -> Heading | None:
    """The `Rules` line, which must be understood, and which states every rule."""
    found = [line for line in lines if line.split_label()[0] == "rules"]
    if not found:
        return None
    if found[1:]:
        raise found[1].error("this is a second Rules line")
    with found[0].blamed():
        rules, pass_number = read_rules(found[0].split_label()[1].text)
    said = {name: getattr(rules, name) for name in RULE_FIELDS}
    return found[0], {**said, "pass_number": pass_number}


def rules_in_force(headings: Iterable[Heading], base: Rules) -> tuple[Rules, int]:
    """`base` as the headings change it, and the pass number. The headings must agree."""
    agreed: Said = {}
    in_force = base, 1
    for line, said in headings:
        for name in sorted(said.keys() - {"deal", "moves", "time"}):
            if agreed.setdefault(name, said[name]) != said[name]:
                raise line.error(
                    f"the text gives {name} as both {quoted(agreed[name])} and {quoted(said[name])}"
                )
        with line.blamed():
            in_force = rules_said(agreed, base)
    return in_force


def could_matter(title: Line) -> bool:
    """Whether a title has a number or a word of the game."""
    return bool(_OF_THE_GAME.search(title.text))


def skipped_warning(titles: Sequence[Line]) -> str:
    """The sentence that names skipped titles."""
    names = listed([f"line {line.number} ({quoted(line.text)})" for line in titles], at_most=3)
    return f"Skipped {names}: a title sets no rule, card or move. Start it with # to silence this."


def warn_of(titles: Sequence[Line]) -> None:
    """Warn the caller of `parse` or `play`, from a reader that it called."""
    if titles:
        warnings.warn(skipped_warning(titles), stacklevel=4)
