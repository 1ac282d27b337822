"""The lines beside a deal, and the rules that they put in force.

A heading is a line that is understood whole, such as `Game #12, Draw 3`. Besides rules, it may give
a `deal`, and a sender's `moves`, `time` and each kind of help, such as `help undo`.

Any other line is a title, and sets nothing. If it could bear on the game it is named in a warning.
If it names a rule that nothing else states, the text is refused.
"""

import re
import warnings
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeAlias
from urllib.parse import parse_qsl

from ...engine import NotationError, Rules
from ...engine.errors import quoted
from ...engine.words import listed
from ..foreign.deal_numbers import GREEN_FELT, KLONDIKE_SOLVER, KPAT, OURS, NumberedDeal
from ..foreign.pile_moves import REPORT
from ..own.rules import (
    GAP,
    RULE_FIELDS,
    RULE_PHRASES,
    Meaning,
    Said,
    changes_in_fields,
    phrases,
    read_phrases,
    rules_in_words,
    rules_said,
    says,
    says_draw,
)
from ..plain_text import Line

Heading: TypeAlias = tuple[Line, Said]

# Headings

_DIGITS = "([0-9]{1,3}(?:[,_' ][0-9]{3}){1,9}|[0-9]{1,40})"
_TURN = re.compile(r"(?:turn|flip)[ -][13]", re.IGNORECASE)
_SIGN = r"(?:(?:#|№|no\.?|number) ?)?"
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_TIME = "(?:([0-9]{1,5}):)?([0-9]{1,2}):([0-9]{2})"
_HELP = {  # each kind of help, by its name in a link, and its words in Copy result
    "undo": "undo",
    "hints": "hints",
    "coach": "the coach(?! played)",
    "chance": "the chance",
    "pasted": "pasted moves",
    "peeking": "face-down",
    "shown": "the coach played",
    "script": "python",
    "edited": "edited",
}


def _numbered(program: str) -> Meaning:
    return lambda match: {"deal": NumberedDeal.read(program, match[1])}


def _link(match: re.Match[str]) -> Said:
    query = match[1].replace("&amp;", "&")  # as copied from a page's source or a mail
    fields = dict(parse_qsl(query, keep_blank_values=True))
    result = {name: text for name, text in fields.items() if name in ("moves", "time")}
    result |= {f"help {name}": name for name in re.findall(r"\w+", fields.get("help", ""))}
    return {"deal": NumberedDeal.read(OURS, fields["deal"]), **changes_in_fields(fields), **result}


def _help(match: re.Match[str]) -> Said:
    return {f"help {name}": name for name, words in _HELP.items() if re.search(words, match[0])}


def _won(match: re.Match[str]) -> Said:
    said = {"moves": match[1].replace(",", "")}
    if match[4]:
        said["time"] = str(3600 * int(match[2] or 0) + 60 * int(match[3]) + int(match[4]))
    return said


_HEADING = RULE_PHRASES + phrases(
    {
        # Links
        r"[^\s?]{0,500}\?((?:[^\s#]{0,500}&(?:amp;)?)?deal=[^\s#>)]*)\S*": _link,
        r"(?:https?://)?(?:www\.)?greenfelt\.net/klondike(3?)\?game=([0-9]{1,40})": (
            lambda match: {
                "deal": NumberedDeal.read(GREEN_FELT, match[2]),
                "draw_count": int(match[1] or 1),
            }
        ),
        # Dates, and deal numbers. A bare number of one or two digits must open its line.
        f"[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}|[0-9]{{1,2}} {_MONTH} [0-9]{{4}}": says(),
        **{
            rf"{name}(?:'s)?{GAP}(?:klondike )?(?:(?:game|deal|seed){GAP})?{_SIGN}{_DIGITS}": (
                _numbered(program)
            )
            for name, program in [
                ("green ?felt", GREEN_FELT),
                ("kpat(?:ience)?", KPAT),
                ("klondike-solver", KLONDIKE_SOLVER),
            ]
        },
        rf"(?:^|(?![0-9]{{1,2}}\b))(?:(?:game|deal)[ :=]{{0,3}})?{_SIGN}((?:ms ?)?{_DIGITS})": (
            _numbered(OURS)
        ),
        "^klondike:? (?![13]$)([0-9]{1,2})$": _numbered(OURS),  # `Klondike 3` may be Draw 3
        # The board's Copy result
        f"^won in ([0-9,]{{1,9}}) moves?(?: and {_TIME})?(?!.*(?:pass|redeal))": _won,
        r"(?:standard|vegas) scor(?:ing|e -?\$?[0-9]{1,9})|par [0-9]{1,4}": says(),
        "rated (?:easy|medium|hard|expert)|a set position|deal of the day": says(),
        "with (?:(?:, | and )?(?:undo|hints|the coach|the chance shown|pasted moves)){1,5}": _help,
        "face-down cards shown|the coach played moves|moves played by python": _help,
        "edited layout, not counted": _help,
        "no undo, hints or coach": says(),
        r"on this (?:computer|server)|from klondike_widget import [\w, ]{1,60};": says(),
        # Words that change nothing.
        "klondike|solitaire|patience|pysol(?:fc)?|thoughtful|standard|classic": says(),
        "game|deal|position|rules|mode|type|variant|settings|options": says(),
        r"(?:moves|solution):?$|a|my|the|with|and|&|\+|view|parse|# .*": says(),
        "vegas|casino": says(is_vegas=True),
        "microsoft": says(is_microsoft=True),
    }
)

_PROGRAM = re.compile(  # after any prompt or folder: a word before an option, or lonelybot
    r"""(?=(?:/|--?)[a-z]) | (?:.{0,200}?[$%>/\\]\ ?)?? (?:(?:time|wine|mono|dotnet)\ )?
        (?: lone(?:cli|lybot)(?:\.exe)?\ | cargo\ run[a-z\ -]{0,40}\ --[ ]
          | \S{1,200}(?=\ (?:/|--?)[a-z]) )""",
    re.VERBOSE,
)
_ARGUMENTS = phrases(
    {
        "(?<=[/-])(?:d|dc|draw)[ =]([0-9]{1,2})": says_draw,
        "(?<=/)g(?:ame)? ([0-9]{1,40})": _numbered(KLONDIKE_SOLVER),
        "(?<=[/-])(?:d|deck|f|fast|g|game|m|multi|mvs|moves|o|out|r|s|states)": says(),
        r"[0-9][0-9,]*|\S{1,200}\.txt": says(),  # an option's value, or a file of deals
        # lonelybot's: a command, a kind of seed, the seed and the draw count
        r"(?:(?:solve|rate|hop|play|bench)(?= [a-z-]{1,20} [0-9]{1,80} ([0-9]{1,2})$)|print)": (
            lambda match: says_draw(match) if match[1] else {}
        ),
        "greenfelt ([0-9]{1,40})": _numbered(GREEN_FELT),
        "klondike-solver ([0-9]{1,40})": _numbered(KLONDIKE_SOLVER),
        "default|legacy|solvitaire|exact|microsoft": says(),
    }
)


def read_heading(text: str) -> Said | None:
    """What a line says, or None unless all of it is understood.

    Raises `ValueError` for a value that cannot be, such as Game #0.
    """
    text = " ".join(text.lower().split()).strip("'\"")
    if REPORT.match(text):
        return {}
    program = _PROGRAM.match(text)
    said, rest = read_phrases(text[program.end() :], _ARGUMENTS) if program else ({}, text)
    if rest:
        said, rest = read_phrases(text, _HEADING)
    # Players differ on how many passes Vegas has, so a line that names it must say.
    if rest or (said.pop("is_vegas", False) and "passes" not in said):
        return None
    if said.pop("is_microsoft", False) and "deal" in said:  # its numbers are not ours
        return None
    rules_said(said, Rules())  # refuses Draw 30
    return said


def understood(line: Line, rules: Rules | None = None) -> Said | None:
    """What a heading says, or None for a title. `rules` are those known from elsewhere."""
    try:
        said = read_heading(line.text)
    except ValueError:
        return None
    # Above a Draw 1 position, `Turn 3` is the third turn.
    if said and rules and _TURN.search(line.text) and contradicts(said, rules):
        return None
    return said


def contradicts(said: Said, rules: Rules) -> bool:
    """Whether a heading states a rule that differs from these."""
    return any(getattr(rules, name, value) != value for name, value in said.items())


def rules_in_force(
    headings: Sequence[Heading], titles: Sequence[Line], rules: Rules, stated: Collection[str]
) -> tuple[Rules, int]:
    """The rules of a text, and its pass number.

    `rules` serve where the text is silent. The caller insists on those of their fields that are
    `stated`, so a heading must agree with them, as it must with every other heading.
    """
    asked = {name: getattr(rules, name) for name in stated}
    # A text that gives its draw count leaves out the rules that are as usual.
    base = Rules(**asked) if any("draw_count" in said for _, said in headings) else rules
    agreed: Said = {}
    in_force = base, 1
    for line, said in headings:
        for name in sorted(said.keys() & {*RULE_FIELDS, "pass_number"}):
            if agreed.setdefault(name, said[name]) != said[name]:
                raise line.error(
                    f"the text gives {name} as both {quoted(agreed[name])} and {quoted(said[name])}"
                )
        with line.blamed():
            in_force = rules_said(agreed, base)
        if contradicts(asked, in_force[0]):
            raise line.error(
                f"the text is played under '{rules_in_words(in_force[0])}', but you asked for "
                f"'{rules_in_words(replace(in_force[0], **asked))}'"
            )
    for title in titles:
        _check_title(title, in_force[0], {*RULE_FIELDS} - {*agreed, *stated})
    return in_force


# Titles

_OF_THE_GAME = re.compile(
    r"""[0-9♣♦♥♠] | \b(?: klondike | vegas | casino | green\ ?felt | kpat | rule | move | undo
        | draw | drew | deal | dealt | turn | flip | pass | redeal | take.?back | build | limit
        | stock | waste | talon | deck | foundation | tableau | column | pile | space | card | suit
        | colou?r | ace | jack | queen | king | two | three | once | twice | at\ a\ time
        | single | double | triple | unlimited )(?:e?s|n|p?ed|p?ing|.?count)?\b""",
    re.IGNORECASE | re.VERBOSE,
)

# For each rule: the ways in which a title may name it, beside the phrases that a heading may use,
# and the values to offer a player, of which the first is the likeliest.
_NAMED_BY: dict[str, tuple[str, list[Any]]] = {
    "draw_count": (
        r"""\b(?: dr[ae]w\w{0,3} | turn(?:s|ing)? | flip\w{0,4} | deal(?:t|ing)? )
              (?:\W{1,3}(?:by|in|is|of|mode|size|count))? [^\w\#]{0,3} (?:3|three)s?\b(?!,[0-9]{3})
          | \b(?:3|three)\W?cards?\b | \btriple\W?(?:draw|card|turn|flip) | \bat\ a\ time""",
        [3, 1],
    ),
    "passes": (
        r"""\b(?: re-?deals? | vegas | casino | (?:limited|max\w{0,4})\W{1,3}pass
              | pass\w{0,2}\W{1,3}limit | (?:once|twice|times)\ (?:through|round) )""",
        [3, 1, None],
    ),
    "take_back": (r"\btake.?backs?\b", [False, True]),
    "build": (
        r"\b(?:same|any|other)\W(?:suit|colou?r)|\bbuild\w{0,3}\ (?:by|in)\ suit",
        ["same suit", "any suit", "other suit", "alternating"],
    ),
    "spaces": (
        r"\bany\ card\b.{0,30}\b(?:space|empty)|\b(?:space|empty).{0,30}\bany\ card",
        ["any", "kings"],
    ),
}


class UnstatedRuleError(NotationError):
    """A title names a rule that nothing states, so the text could mean several games.

    Attributes:
        title: The line.
        choices: The sets of rules that could be meant. The likeliest comes first.
    """

    title: Line
    choices: tuple[Rules, ...]


def _check_title(title: Line, rules: Rules, unstated: set[str]) -> None:
    text = " ".join(title.text.lower().split())
    named = {name for name, (words, _) in _NAMED_BY.items() if re.search(words, text, re.VERBOSE)}
    likeliest = replace(rules, **{name: _NAMED_BY[name][1][0] for name in named & unstated})
    for pattern, meaning in RULE_PHRASES:
        for match in pattern.finditer(text):
            with suppress(ValueError):  # Draw 30
                said = {name: value for name, value in meaning(match).items() if name in unstated}
                named |= said.keys()
                likeliest = replace(likeliest, **said)
    if names := [name for name in RULE_FIELDS if name in named & unstated]:
        others = [replace(likeliest, **{n: value}) for n in names for value in _NAMED_BY[n][1]]
        choices = tuple(dict.fromkeys([likeliest, *others, rules]))
        error = UnstatedRuleError(
            f"line {title.number}: {quoted(title.text)} names a rule, but the line is not "
            f"understood whole. State the rules on a line of their own, such as 'Rules: "
            f"{rules_in_words(choices[0])}', or start this line with # if it sets none"
        )
        error.title, error.choices = title, choices
        raise error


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
