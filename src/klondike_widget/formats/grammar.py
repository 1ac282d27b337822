"""The grammar of the lines around a deal, such as `Game #12, Draw 3` or a solver's command.

A line is a row of phrases, with any punctuation between them. Each table here gives a phrase's
pattern, and what the phrase says: fields of `Rules`, `pass_number`, `deal`, `moves` and `time`.
"""

import dataclasses
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias
from urllib.parse import parse_qsl

from ..engine import NotationError, Rules
from ..engine.errors import quoted
from .numbered import GREEN_FELT, KLONDIKE_SOLVER, KPAT, OURS, NumberedDeal
from .rules import RULE_WORDS, changes_in_fields, read_own_rule

Said: TypeAlias = dict[str, Any]
_Meaning: TypeAlias = Callable[[re.Match[str]], Said]
_Phrases: TypeAlias = list[tuple[re.Pattern[str], _Meaning]]

RULE_FIELDS = [field.name for field in dataclasses.fields(Rules)]

_NUMBERS = {"no": 0, "one": 1, "single": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_COUNT = f"([0-9]{{1,9}}|{'|'.join(_NUMBERS)})"
_DIGITS = "([0-9]{1,3}(?:[,_' ][0-9]{3}){1,9}|[0-9]{1,40})"
_SIGN = r"(?:(?:#|№|no\.?|number) ?)?"
_GAP = r"\W{1,3}"
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_TIME = "(?:([0-9]{1,5}):)?([0-9]{1,2}):([0-9]{2})"
_PUNCTUATION = " ,;.:!·|()[]\"'`*_=/-"


def _phrases(meanings: Mapping[str, _Meaning]) -> _Phrases:
    return [(re.compile(rf"(?:{pattern})(?![^\W_])"), each) for pattern, each in meanings.items()]


def _count(word: str) -> int:
    return _NUMBERS[word] if word in _NUMBERS else int(word)


def _draw(match: re.Match[str]) -> Said:
    return {"draw_count": _count(match[1])}


def _says(**said: object) -> _Meaning:
    return lambda _: said


def _numbered(program: str) -> _Meaning:
    return lambda match: {"deal": NumberedDeal.read(program, match[1])}


def _link(match: re.Match[str]) -> Said:
    query = match[1].replace("&amp;", "&")  # as copied from a page's source or a mail
    fields = dict(parse_qsl(query, keep_blank_values=True))
    result = {name: text for name, text in fields.items() if name in ("moves", "time")}
    return {"deal": NumberedDeal.read(OURS, fields["deal"]), **changes_in_fields(fields), **result}


def _won(match: re.Match[str]) -> Said:
    said = {"moves": match[1].replace(",", "")}
    if match[4]:
        said["time"] = str(3600 * int(match[2] or 0) + 60 * int(match[3]) + int(match[4]))
    return said


_RULES = _phrases(
    {
        rf"draw(?:[ _-]?count)?(?: of)?\W{{0,3}}{_COUNT}s?(?: cards?)?(?: at a time)?": _draw,
        "(?:turn|flip)[ -](1|3|one|three)(?: cards?)?(?: at a time)?": _draw,
        "by (one|two|three)s": _draw,
        f"(?:deal )?{_COUNT}[ -]cards? (?:draw|klondike|solitaire|at a time)": _draw,
        rf"{_COUNT}[ -]draw(?![\W_]{{0,3}}(?:count|of|{_COUNT}))": _draw,
        f"pass{_GAP}([0-9]{{1,9}}){_GAP}of{_GAP}([0-9]{{1,9}})": (
            lambda match: {"pass_number": int(match[1]), "passes": int(match[2])}
        ),
        f"{_COUNT}[ -]pass(?:es)?|passes ?[:=] ?{_COUNT}": (
            lambda match: {"passes": _count(match[1] or match[2])}
        ),
        f"{_COUNT}[ -]redeals?": lambda match: {"passes": _count(match[1]) + 1},
        "unlimited[ -](?:pass(?:es)?|redeals?)|passes=none": _says(passes=None),
        rf"no{_GAP}take\W?backs?|take_back=false": _says(take_back=False),
        "take_back=true": _says(take_back=True),
        f"(build|spaces){_GAP}(own-[-0-9a-fx]+)": (
            lambda match: {match[1]: read_own_rule(match[1], match[2])}
        ),
        **{  # a rule is read in words, or by its name, as in "build same suit"
            f"{words.lower()}|{field} {name}".replace(" ", _GAP): _says(**{field: name})
            for field, named in RULE_WORDS.items()
            for name, words in named.items()
        },
    }
)

_HEADING = _RULES + _phrases(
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
        f"[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}|[0-9]{{1,2}} {_MONTH} [0-9]{{4}}": _says(),
        **{
            rf"{name}(?:'s)?{_GAP}(?:klondike )?(?:(?:game|deal|seed){_GAP})?{_SIGN}{_DIGITS}": (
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
        r"(?:standard|vegas) scor(?:ing|e -?\$?[0-9]{1,9})|par [0-9]{1,4}": _says(),
        "rated (?:easy|medium|hard|expert)|a set position|deal of the day": _says(),
        "with (?:(?:, | and )?(?:undo|hints|the coach|pasted moves)){1,4}": _says(),
        "no undo, hints or coach|face-down cards shown|edited layout, not counted": _says(),
        "the coach played moves|moves played by python": _says(),
        r"on this (?:computer|server)|from klondike_widget import [\w, ]{1,60};": _says(),
        # Words that change nothing.
        "klondike|solitaire|patience|pysol(?:fc)?|thoughtful|standard|classic": _says(),
        "game|deal|position|rules|mode|type|variant|settings|options": _says(),
        r"(?:moves|solution):?$|a|my|the|with|and|&|\+|view|parse|# .*": _says(),
        "vegas|casino": _says(is_vegas=True),
        "microsoft": _says(is_microsoft=True),
    }
)

_PROGRAM = re.compile(  # after any prompt or folder: a word before an option, or lonelybot
    r"""(?=(?:/|--?)[a-z]) | (?:.{0,200}?[$%>/\\]\ ?)?? (?:(?:time|wine|mono|dotnet)\ )?
        (?: lone(?:cli|lybot)(?:\.exe)?\ | cargo\ run[a-z\ -]{0,40}\ --[ ]
          | \S{1,200}(?=\ (?:/|--?)[a-z]) )""",
    re.VERBOSE,
)
_ARGUMENTS = _phrases(
    {
        "(?<=[/-])(?:d|dc|draw)[ =]([0-9]{1,2})": _draw,
        "(?<=/)g(?:ame)? ([0-9]{1,40})": _numbered(KLONDIKE_SOLVER),
        "(?<=[/-])(?:d|deck|f|fast|g|game|m|multi|mvs|moves|o|out|r|s|states)": _says(),
        r"[0-9][0-9,]*|\S{1,200}\.txt": _says(),  # an option's value, or a file of deals
        # lonelybot's: a command, a kind of seed, the seed and the draw count
        r"(?:(?:solve|rate|hop|play|bench)(?= [a-z-]{1,20} [0-9]{1,80} ([0-9]{1,2})$)|print)": (
            lambda match: _draw(match) if match[1] else {}
        ),
        "greenfelt ([0-9]{1,40})": _numbered(GREEN_FELT),
        "klondike-solver ([0-9]{1,40})": _numbered(KLONDIKE_SOLVER),
        "default|legacy|solvitaire|exact|microsoft": _says(),
    }
)

REPORT = re.compile(  # whole lines that the solvers print around their moves
    r"""(?: (?:minimal\ solution|solved|solvable)\ in\ [0-9]+\ moves\.? (?:\ took\ [0-9]+\ ms\.?)?
          | (?:impossible|unknown)\.\ max\ cards\ .* | (?:minimum\ moves\ needed|moves):\ *[0-9]+
          | \(deal\ (?:state|result):.* | done\ [0-9:.]+
          | run\ in\ [0-9.]+\ ms | statistic | impossible | terminated
          | (?: total\ visit | transposition\ hit | miss\ state | max\ depth\ search
              | current\ progress ):.*
          | (?: (?:dp|ds|ps|sp|r)\ \w{1,2}[♣♦♥♠],?\ ? )+  # lonelybot's internal moves
        )$""",
    re.IGNORECASE | re.VERBOSE,
)


def read_line(text: str) -> Said | None:
    """What a line says, or None unless all of it is understood.

    Raises `ValueError` for a value that cannot be, such as Game #0.
    """
    text = " ".join(text.lower().split()).strip("'\"")
    if REPORT.match(text):
        return {}
    program = _PROGRAM.match(text)
    said, rest = _read(text[program.end() :], _ARGUMENTS) if program else ({}, text)
    if rest:
        said, rest = _read(text, _HEADING)
    # Players differ on how many passes Vegas has, so a line that names it must say.
    if rest or (said.pop("is_vegas", False) and "passes" not in said):
        return None
    if said.pop("is_microsoft", False) and "deal" in said:  # its numbers are not ours
        return None
    rules_said(said, Rules())  # refuses Draw 30
    return said


def read_rules(text: str) -> tuple[Rules, int]:
    """The rules and the pass number in what `write_rules` or `rules_in_words` writes."""
    said, rest = _read(" ".join(text.lower().split()), _RULES)
    if rest or "draw_count" not in said:
        cause = f"{quoted(rest)} is unknown or said twice" if rest else "the draw is not stated"
        raise NotationError(
            f"{cause}: rules read like 'draw 3, pass 1 of 3, no take-back, "
            "build same suit, spaces any'"
        )
    return rules_said(said, Rules())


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


def _read(text: str, phrases: _Phrases) -> tuple[Said, str]:
    """What the text says, and its rest from the first phrase that is unknown or contradictory."""
    said: Said = {}
    at = 0
    while at < len(text):
        if text[at] in _PUNCTUATION:
            at += 1
            continue
        found = ((m, meaning(m)) for pattern, meaning in phrases if (m := pattern.match(text, at)))
        match, more = next(found, (None, {}))
        if not match or any(said.setdefault(name, more[name]) != more[name] for name in more):
            break
        at = match.end()
    return said, text[at:]
