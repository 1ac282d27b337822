"""Rules as text: a `Rules` line, a player's words, and the fields of a link.

`grammar.py` reads the first two back.
A rule of somebody's own is written as what it allows, so it reopens without its function.
"""

import dataclasses
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

from ..engine import DECK, NotationError, Rules
from ..engine.errors import quoted
from ..engine.piles import Pile
from ..engine.rules import OwnRule

RULE_WORDS = {
    "build": {
        "alternating": "build in alternating colours",
        "same suit": "build in the same suit",
        "any suit": "build in any suit",
        "other suit": "build in any other suit",
    },
    "spaces": {
        "kings": "only Kings to a space",
        "any": "any card to a space",
        "none": "no card to a space",
    },
}
_OWN_WORDS = {"build": "own rule for building", "spaces": "own rule for spaces"}


def write_rules(rules: Rules, pass_number: int = 1) -> str:
    """For example `draw 3, pass 2 of 3, no take-back, build same suit, spaces any`."""
    parts = [f"draw {rules.draw_count}"]
    if rules.passes:
        parts.append(f"pass {pass_number} of {rules.passes}")
    if not rules.take_back:
        parts.append("no take-back")
    parts += [f"{field} {_write_rule(field, rule)}" for field, rule in _unusual(rules).items()]
    return ", ".join(parts)


def rules_in_words(rules: Rules) -> str:
    """For example `Draw 2, 3 passes, build in the same suit, any card to a space`."""
    parts = [f"Draw {rules.draw_count}"]
    if rules.passes:
        parts.append("1 pass" if rules.passes == 1 else f"{rules.passes} passes")
    if not rules.take_back:
        parts.append("no take-back")
    for field, rule in _unusual(rules).items():
        parts.append(RULE_WORDS[field][rule] if isinstance(rule, str) else _OWN_WORDS[field])
    return ", ".join(parts)


def rules_to_fields(rules: Rules) -> dict[str, str]:
    """The fields of a link: `draw`, and whatever else is not as usual."""
    fields = {"draw": str(rules.draw_count)}
    if rules.passes:
        fields["passes"] = str(rules.passes)
    if not rules.take_back:
        fields["take_back"] = "0"
    return fields | {field: _write_rule(field, rule) for field, rule in _unusual(rules).items()}


def rules_from_fields(fields: Mapping[str, object], base: Rules) -> Rules:
    """`base`, changed only as the fields of a link say. Raises `ValueError`, naming the field."""
    return dataclasses.replace(base, **changes_in_fields(fields))


def changes_in_fields(fields: Mapping[str, object]) -> dict[str, Any]:
    """The fields of `Rules` that the fields of a link set."""
    changes: dict[str, Any] = {}
    if "draw" in fields:
        changes["draw_count"] = _number(fields, "draw")
    if "passes" in fields:
        changes["passes"] = None if fields["passes"] == "" else _number(fields, "passes")
    if "take_back" in fields:
        if fields["take_back"] not in ("0", "1"):
            raise ValueError(f"take_back is 0 or 1, not {quoted(fields['take_back'])}")
        changes["take_back"] = fields["take_back"] == "1"
    for field in RULE_WORDS:
        if isinstance(rule := fields.get(field), str):
            text = rule.strip().lower()
            is_own = text.startswith("own-")
            changes[field] = read_own_rule(field, text) if is_own else re.sub("[-_+]", " ", text)
        elif field in fields:
            changes[field] = rule
    return changes


def _number(fields: Mapping[str, object], name: str) -> int:
    text = fields[name]
    if not (isinstance(text, str) and re.fullmatch("[0-9]{1,9}", text)):
        raise ValueError(f"{name} must be a small whole number, not {quoted(text)}")
    return int(text)


def _unusual(rules: Rules) -> dict[str, object]:
    chosen = {field: getattr(rules, field) for field in RULE_WORDS}
    return {field: rule for field, rule in chosen.items() if rule != getattr(Rules, field)}


# An own rule is a hexadecimal number for each group of questions, with a bit for each answer.
# Most rules treat many ranks alike, so equal neighbours are written once: `fx13` is 13 times `f`.


@cache
def _questions(field: str) -> list[list[Pile]]:
    """For spaces, a group is a rank's 4 cards. For building, it is two ranks' 16 pairs."""
    ranks = [DECK[start : start + 4] for start in range(0, 52, 4)]
    if field == "spaces":
        return [[(card,) for card in rank] for rank in ranks]
    return [
        [(card, under) for card in ranks[low] for under in ranks[(low + gap) % 13]]
        for gap in range(13)
        for low in range(13)
    ]


@lru_cache
def _write_rule(field: str, rule: object) -> str:
    if not isinstance(rule, OwnRule):
        return str(rule)
    numbers = [
        sum(rule(*cards) << bit for bit, cards in enumerate(group)) for group in _questions(field)
    ]
    runs = [(number, len(list(same))) for number, same in groupby(numbers)]
    return "own" + "".join(f"-{n:x}x{count}" if count > 1 else f"-{n:x}" for n, count in runs)


def read_own_rule(field: str, text: str) -> OwnRule:
    """The build or space rule in text such as `own-0x11-fx2`."""
    groups = _questions(field)
    runs = re.findall("-([0-9a-f]{1,4})(?:x([0-9]{1,3}))?", text[:2000])
    numbers = [int(number, 16) for number, count in runs for _ in range(int(count or 1))]
    rule = OwnRule(
        frozenset(
            cards
            for group, number in zip(groups, numbers, strict=False)
            for bit, cards in enumerate(group)
            if number >> bit & 1
        )
    )
    if _write_rule(field, rule) != text:
        raise NotationError(f"the {field} rule {quoted(text)} is damaged or cut short")
    return rule
