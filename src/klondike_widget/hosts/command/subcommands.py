"""What `solve`, `explain` and `survey` print. None of them needs an extra."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from typing import Any, TypeAlias, TypeVar

from ...engine import Position, Rules
from ...engine.words import counted
from ...formats.rules import rules_in_words, write_rules
from ...solver import prepare, solve
from ...solver.explanation import explain
from ...studies.batches import run_lazily
from ...studies.deals import Deal, count_of
from ...studies.progress import LOADING_SECONDS, ProgressBar
from ...studies.surveys import survey
from .sources import Opened, Part, read_deals

T = TypeVar("T")
_Answer: TypeAlias = tuple[str, dict[str, object]]  # in words, and as the fields of JSON

_MOST_COUNTED = 1_000_000  # deals of several ranges that are listed, to give the bar its total


def run(options: Namespace) -> None:
    """Carry out a subcommand. All of its input is read before any work starts."""
    flags = _given(options, "draw_count", "passes", "take_back", "build", "spaces")
    budget = _given(options, "seconds", "max_nodes", "max_memory", "shortest")
    rules, parts = Rules(**flags), read_deals(options.deals, flags)
    if options.command == "survey":
        _survey(parts, rules, budget, options)
        return
    ask = partial(_solved if options.command == "solve" else _explained, budget)
    report = partial(_report, ask, rules, options.json)
    deals = _joined([part if isinstance(part, range) else [part] for part in parts])
    # On a terminal, the answers themselves show how far the work is.
    shows_bar = sys.stderr.isatty() and not sys.stdout.isatty() and count_of(deals) != 1
    bar = ProgressBar("Solving", show=shows_bar, keep_partial=False)
    with closing(run_lazily(report, deals, bar)) as reports:
        for text in reports:
            print(text, flush=True)


def _report(
    ask: Callable[[Position], _Answer], rules: Rules, as_json: bool, deal: int | Opened
) -> str:
    if isinstance(deal, int):
        deal = Opened(Position.deal(deal, rules), f"Game #{deal}", deal)
    words, fields = ask(deal.position)
    if as_json:
        about = {name: getattr(deal, name) for name in ("deal", "name", "moves_played", "source")}
        in_force = write_rules(deal.position.rules, deal.position.pass_number)
        return json.dumps(about | {"rules": in_force} | fields)
    name = deal.name
    if deal.source and deal.deal is None:
        name += f" in {deal.source}"
    if deal.moves_played:
        name += f" after {counted(deal.moves_played, 'move')}"
    return f"{name}, {rules_in_words(deal.position.rules)}: {words}"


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
        "losing_moves": _as_text(why.losing_moves),
    }


def _survey(
    parts: Sequence[Part], rules: Rules, budget: Mapping[str, Any], options: Namespace
) -> None:
    if all(isinstance(part, Opened) for part in parts) and isinstance(parts[0], Opened):
        rules = parts[0].position.rules
    result = survey(
        _joined([_for_survey(part, rules) for part in parts]),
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


def _for_survey(part: Part, rules: Rules) -> Sequence[Deal]:
    if isinstance(part, range):
        return part
    if part.position.rules != rules:
        raise ValueError(
            f"a survey has one set of rules, here '{rules_in_words(rules)}', but {part.name} is "
            f"played under '{rules_in_words(part.position.rules)}'"
        )
    return [part.deal if part.deal and not part.moves_played else part.position]


def _joined(parts: Sequence[Sequence[T]]) -> Iterable[T]:
    if len(parts) == 1:
        return parts[0]
    deals = chain.from_iterable(parts)
    return list(deals) if sum(count_of(part) or 0 for part in parts) <= _MOST_COUNTED else deals


def _given(options: Namespace, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(options, name, None)) is not None}


def _as_text(items: Iterable[object]) -> list[str]:
    return [str(item) for item in items]
