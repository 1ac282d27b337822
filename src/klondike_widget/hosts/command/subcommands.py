"""What `solve`, `explain`, `hint` and `survey` print. None of them needs an extra."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import Any, TypeAlias, TypeVar
from warnings import catch_warnings, simplefilter

from ...engine import Position, Rules
from ...engine.words import counted
from ...formats.own.rules import rules_in_words, write_rules
from ...formats.paste.game import read_pasted
from ...players import View
from ...solver import prepare, solve
from ...solver.explain.explanation import explain
from ...studies.analysis import Chances, analyse
from ...studies.batches import run_lazily
from ...studies.deals import count_of
from ...studies.progress import LOADING_SECONDS, ProgressBar
from ...studies.surveys import survey
from .sources import Part, opened, read_deals, report_skipped

T = TypeVar("T")
_Answer: TypeAlias = tuple[str, dict[str, object]]  # in words, and as the fields of JSON

_MOST_COUNTED = 1_000_000
_HINT_BUDGET: Mapping[str, Any] = {"seconds": 3.0}  # for the chances; the move needs none


def run(options: Namespace) -> None:
    """Carry out a subcommand. All of its input is read before any work starts."""
    flags = _given(options, "draw_count", "passes", "take_back", "build", "spaces")
    budget = _given(options, "seconds", "max_nodes", "max_memory", "shortest", "guesses")
    if options.command == "hint":
        _hint(options.file, flags, budget, options.json)
    elif not (parts := read_deals(options.deals, flags)):
        raise ValueError("the table has no deals")
    elif options.command == "survey":
        _survey(parts, budget, options)
    else:
        _answer_each(parts, budget, options)


def _answer_each(parts: Sequence[Part], budget: Mapping[str, Any], options: Namespace) -> None:
    ask = partial(_solved if options.command == "solve" else _explained, budget)
    report = partial(_report, ask, options.json)
    deals = _listed(parts, ((deal, part) for part in parts for deal in part.deals))
    # On a terminal, the answers themselves show how far the work is.
    shows_bar = sys.stderr.isatty() and not sys.stdout.isatty() and count_of(deals) != 1
    bar = ProgressBar("Solving", show=shows_bar, keep_partial=False)
    with closing(run_lazily(report, deals, bar)) as reports:
        for text in reports:
            print(text, flush=True)


def _report(
    ask: Callable[[Position], _Answer], as_json: bool, item: tuple[int | Position, Part]
) -> str:
    position, part = item
    if isinstance(position, int):
        part = part._replace(name=f"Game #{position}", number=position)
        position = Position.deal(position, part.rules)
    words, fields = ask(position)
    if as_json:
        about = {"deal": part.number, "name": part.name, "moves_played": part.moves_played}
        in_force = write_rules(part.rules, position.pass_number)
        return json.dumps(about | {"source": part.source, "rules": in_force} | fields)
    name = part.name
    if part.source and part.number is None:
        name += f" in {part.source}"
    if part.moves_played:
        name += f" after {counted(part.moves_played, 'move')}"
    return f"{name}, {rules_in_words(part.rules)}: {words}"


def _solved(budget: Mapping[str, Any], position: Position) -> _Answer:
    solution = solve(position, **budget)
    return str(solution), {
        "verdict": solution.verdict,
        "moves": _as_text(solution.moves),
        "knot": _as_text(solution.knot),
        "nodes": solution.nodes,
        "limit": solution.limit,
        "lower_bound": solution.lower_bound,
    }


def _explained(budget: Mapping[str, Any], position: Position) -> _Answer:
    prepare(position.rules, seconds=LOADING_SECONDS)  # or loading would use up the budget
    why = explain(position, **budget)
    return str(why), {
        "verdict": why.verdict,
        "text": str(why),
        "never_turned": _as_text(why.never_turned),
        "pins": _as_text(why.pins),
        "furthest": _as_text(why.furthest),
        "swaps": [_as_text(swap) for swap in why.swaps],
        "rule_change": why.rule_change and write_rules(why.rule_change),
        "closes": why.closes,
        "limit": why.limit,
        "losing_moves": _as_text(why.losing_moves),
    }


def _hint(
    argument: str | None, flags: Mapping[str, Any], budget: Mapping[str, Any], as_json: bool
) -> None:
    with opened(argument) as (text, source):
        pasted = read_pasted(text, Rules(**flags), flags, "view")
        report_skipped(pasted.skipped, source)
        with catch_warnings():
            simplefilter("ignore")  # of the same titles
            view = View.parse(text, pasted.game.start.rules)
    chances = analyse(
        view, **(budget or _HINT_BUDGET), progress=sys.stderr.isatty(), keep_partial=False
    )
    assert isinstance(chances, Chances)
    fields = {
        "rules": write_rules(view.rules, view.pass_number),
        "move": chances.best and str(chances.best),
        "reason": chances.hint.reason,
        "text": str(chances.hint),
        "is_lost": chances.is_lost,
        "fair_chance": chances.fair_chance,
        "guesses": chances.guesses,
        "hindsight": {str(row.move): row.chance for row in chances.rows},
    }
    print(json.dumps(fields) if as_json else chances, flush=True)


def _survey(parts: Sequence[Part], budget: Mapping[str, Any], options: Namespace) -> None:
    rules = parts[0].rules
    if other := next((part for part in parts if part.rules != rules), None):
        raise ValueError(
            f"a survey has one set of rules, here '{rules_in_words(rules)}', but "
            f"{other.name or f'Game #{other.deals[0]}'} is played under "
            f"'{rules_in_words(other.rules)}'"
        )
    deals = (deal for part in parts for deal in part.deals)
    result = survey(
        _listed(parts, deals) if parts[1:] else parts[0].deals,
        rules,
        **budget,
        difficulty=options.difficulty,
        checkpoint=options.output,
        progress=sys.stderr.isatty(),
        keep_partial=False,
    )
    rate = result.win_rate
    fields = {
        "rules": write_rules(rules),
        "deals": rate.total,
        "winnable": rate.won,
        "unwinnable": rate.lost,
        "unknown": rate.unknown,
        "rate": rate.rate,
        "interval": rate.interval,
    }
    print(json.dumps(fields) if options.json else result, flush=True)


def _listed(parts: Sequence[Part], deals: Iterable[T]) -> Iterable[T]:
    """A list, so that the progress bar knows its total, unless that would be too long."""
    is_short = sum(count_of(part.deals) or 0 for part in parts) <= _MOST_COUNTED
    return list(deals) if is_short else deals


def _given(options: Namespace, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(options, name, None)) is not None}


def _as_text(items: Iterable[object]) -> list[str]:
    return [str(item) for item in items]
