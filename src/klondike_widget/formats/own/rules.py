"""Rules as text: a `Rules` line, a player's words, and the fields of a link.

Words are read as a row of phrases, with any punctuation between them. A table of phrases gives
each one's pattern, and what it says: for example, `draw three` says `{"draw_count": 3}`.
"""

import dataclasses
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, TypeAlias

from ...engine import DECK, Card, NotationError, Rules
from ...engine.errors import quoted
from ...engine.rules import OwnRule
from ..plain_text import Line

Said: TypeAlias = dict[str, Any]
Meaning: TypeAlias = Callable[[re.Match[str]], Said]
Phrases: TypeAlias = list[tuple[re.Pattern[str], Meaning]]

RULE_FIELDS = [field.name for field in dataclasses.fields(Rules)]
_IN_A_LINK = {field: field.removesuffix("_count") for field in RULE_FIELDS}
_RULE_WORDS: dict[str, dict[Any, str]] = {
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
_NUMBERS = {"no": 0, "one": 1, "single": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_COUNT = f"([0-9]{{1,9}}|{'|'.join(_NUMBERS)})"
GAP = r"\W{1,3}"
_PUNCTUATION = " ,;.:!·|()[]\"'`*_=/-"


# Writing


def write_rules(rules: Rules, pass_number: int = 1) -> str:
    """For example `draw 3, pass 2 of 3, no take-back, build same suit, spaces any`."""
    texts = {
        "draw_count": f"draw {rules.draw_count}",
        "passes": f"pass {pass_number} of {rules.passes}",
        "take_back": "no take-back",
        "build": f"build {_write_rule('build', rules.build)}",
        "spaces": f"spaces {_write_rule('spaces', rules.spaces)}",
    }
    return ", ".join(texts[field] for field in _worth_stating(rules))


def rules_in_words(rules: Rules) -> str:
    """For example `Draw 2, 3 passes, build in the same suit, any card to a space`."""
    words = {
        "draw_count": f"Draw {rules.draw_count}",
        "passes": "1 pass" if rules.passes == 1 else f"{rules.passes} passes",
        "take_back": "no take-back",
        "build": _RULE_WORDS["build"].get(rules.build, "own rule for building"),
        "spaces": _RULE_WORDS["spaces"].get(rules.spaces, "own rule for spaces"),
    }
    return ", ".join(words[field] for field in _worth_stating(rules))


def _worth_stating(rules: Rules) -> list[str]:
    """The draw count, and each other field that is not as usual."""
    return [f for f in RULE_FIELDS if f == "draw_count" or getattr(rules, f) != getattr(Rules, f)]


# The fields of a link


def rules_to_fields(rules: Rules) -> dict[str, str]:
    """The fields of a link: `draw`, and whatever else is not as usual."""
    return {
        _IN_A_LINK[field]: _write_rule(field, getattr(rules, field))
        for field in _worth_stating(rules)
    }


def rules_from_fields(fields: Mapping[str, object], base: Rules) -> Rules:
    """`base`, changed only as the fields of a link say. Raises `ValueError`, naming the field."""
    return dataclasses.replace(base, **changes_in_fields(fields))


def changes_in_fields(fields: Mapping[str, object]) -> Said:
    """The fields of `Rules` that the fields of a link set."""
    return {
        field: _read_field(name, fields[name])
        for field, name in _IN_A_LINK.items()
        if name in fields
    }


def _read_field(name: str, value: object) -> object:
    match name, value:
        case "passes", "":
            return None
        case "draw" | "passes", str(text) if re.fullmatch("[0-9]{1,9}", text):
            return int(text)
        case "draw" | "passes", _:
            raise ValueError(f"{name} must be a small whole number, not {quoted(value)}")
        case "take_back", "0" | "1":
            return value == "1"
        case "take_back", _:
            raise ValueError(f"take_back is 0 or 1, not {quoted(value)}")
        case _, str(text):
            text = text.strip().lower()
            is_own = text.startswith("own-")
            return _read_own_rule(name, text) if is_own else re.sub("[-_+]", " ", text)
    return value  # `Rules` checks it


# Rules of one's own
#
# Such a rule is written as the table of what it allows, such as `own-0x11-fx2`, so that a game
# reopens without the function. The table has a hexadecimal number for each group of questions, with
# a bit for each answer. Equal neighbours are written once: `fx13` is 13 times `f`.


@cache
def _questions(field: str) -> list[list[tuple[Card, ...]]]:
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
    """A rule's name or number or, if it is somebody's own, its table."""
    if not isinstance(rule, OwnRule):
        return "0" if rule is False else str(rule)
    numbers = [
        sum(rule(*cards) << bit for bit, cards in enumerate(group)) for group in _questions(field)
    ]
    runs = [(number, len(list(same))) for number, same in groupby(numbers)]
    return "own" + "".join(f"-{n:x}x{count}" if count > 1 else f"-{n:x}" for n, count in runs)


def _read_own_rule(field: str, text: str) -> OwnRule:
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


# Reading


def read_rules(text: str) -> tuple[Rules, int]:
    """The rules and the pass number in what `write_rules` or `rules_in_words` writes."""
    said, rest = read_phrases(" ".join(text.lower().split()), RULE_PHRASES)
    if rest or "draw_count" not in said:
        cause = f"{quoted(rest)} is unknown or said twice" if rest else "the draw is not stated"
        raise NotationError(
            f"{cause}: rules read like 'draw 3, pass 1 of 3, no take-back, "
            "build same suit, spaces any'"
        )
    return rules_said(said, Rules())


def rules_line(lines: Iterable[Line]) -> tuple[Line, Said] | None:
    """The `Rules` line and what it says. It must be understood, and it states every rule."""
    found = [line for line in lines if line.split_label()[0] == "rules"]
    if not found:
        return None
    if found[1:]:
        raise found[1].error("this is a second Rules line")
    with found[0].blamed():
        rules, pass_number = read_rules(found[0].split_label()[1].text)
    return found[0], {name: getattr(rules, name) for name in RULE_FIELDS} | {
        "pass_number": pass_number
    }


def rules_said(said: Said, base: Rules) -> tuple[Rules, int]:
    """`base` with the rules that were said, and the pass number."""
    changes = {name: said[name] for name in RULE_FIELDS if name in said}
    try:
        rules = dataclasses.replace(base, **changes) if changes else base
    except ValueError as error:
        raise NotationError(str(error)) from None
    if not 1 <= (pass_number := said.get("pass_number", 1)) <= (rules.passes or 1):
        raise NotationError(f"there is no pass {pass_number} of {rules.passes}")
    return rules, pass_number


def read_phrases(text: str, table: Phrases) -> tuple[Said, str]:
    """What the text says, and its rest from the first phrase that is unknown or contradictory."""
    said: Said = {}
    at = 0
    while at < len(text):
        if text[at] in _PUNCTUATION:
            at += 1
            continue
        found = ((m, meaning(m)) for pattern, meaning in table if (m := pattern.match(text, at)))
        match, more = next(found, (None, {}))
        if not match or any(said.setdefault(name, more[name]) != more[name] for name in more):
            break
        at = match.end()
    return said, text[at:]


def phrases(meanings: Mapping[str, Meaning]) -> Phrases:
    """A table of phrases, each of which must end where a word does."""
    return [(re.compile(rf"(?:{pattern})(?![^\W_])"), each) for pattern, each in meanings.items()]


def says(**said: object) -> Meaning:
    """The meaning of a phrase that always says the same."""
    return lambda _: said


def says_draw(match: re.Match[str]) -> Said:
    """The meaning of a phrase whose first group is the draw count."""
    return {"draw_count": _count(match[1])}


def _count(word: str) -> int:
    return _NUMBERS[word] if word in _NUMBERS else int(word)


RULE_PHRASES = phrases(
    {
        rf"draw(?:[ _-]?count)?(?: of)?\W{{0,3}}{_COUNT}s?(?: cards?)?(?: at a time)?": says_draw,
        "(?:turn|flip)[ -](1|3|one|three)(?: cards?)?(?: at a time)?": says_draw,
        "by (one|two|three)s": says_draw,
        f"(?:deal )?{_COUNT}[ -]cards? (?:draw|klondike|solitaire|at a time)": says_draw,
        rf"{_COUNT}[ -]draw(?![\W_]{{0,3}}(?:count|of|{_COUNT}))": says_draw,
        f"pass{GAP}([0-9]{{1,9}}){GAP}of{GAP}([0-9]{{1,9}})": (
            lambda match: {"pass_number": int(match[1]), "passes": int(match[2])}
        ),
        f"{_COUNT}[ -]pass(?:es)?|passes ?[:=] ?{_COUNT}": (
            lambda match: {"passes": _count(match[1] or match[2])}
        ),
        f"{_COUNT}[ -]redeals?": lambda match: {"passes": _count(match[1]) + 1},
        "unlimited[ -](?:pass(?:es)?|redeals?)|passes=none": says(passes=None),
        rf"no{GAP}take\W?backs?|take_back=false": says(take_back=False),
        "take_back=true": says(take_back=True),
        f"(build|spaces){GAP}(own-[-0-9a-fx]+)": (
            lambda match: {match[1]: _read_own_rule(match[1], match[2])}
        ),
        **{  # a rule is read in words, or by its name, as in "build same suit"
            f"{words.lower()}|{field} {name}".replace(" ", GAP): says(**{field: name})
            for field, named in _RULE_WORDS.items()
            for name, words in named.items()
        },
    }
)
