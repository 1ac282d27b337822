import json
import multiprocessing
from ast import literal_eval
from concurrent.futures import ProcessPoolExecutor

import pandas as pd
import pytest
from IPython.lib.pretty import pretty
from jupyter_client.manager import start_new_kernel

from klondike_widget import Game, Position, Rules, difficulty
from klondike_widget.solver import Verdict, solve
from klondike_widget.studies import progress as module
from klondike_widget.studies.survey_rows import SurveyRow
from klondike_widget.studies.surveys import Survey, survey
from klondike_widget.studies.win_rate import WinRate

DRAW_3, DEALS, NODES = Rules(draw_count=3), range(1, 41), 1000
SMALL = Survey(
    Rules(3, passes=2, take_back=False),
    (
        SurveyRow(7, "winnable", 90, 200, 0.1),
        SurveyRow(5, "unknown", None, 900, 0.4),
        SurveyRow(6, "unwinnable", None, 30, 0.1),
        SurveyRow(2, "winnable", 99, 100, 0.1),
    ),
    interrupted=True,
)


def untimed(result):
    return [row[:-1] for row in result]


@pytest.fixture(scope="module")
def result():
    return survey(DEALS, DRAW_3, max_nodes=NODES, progress=False)


def test_each_row_is_what_solve_says(result):
    assert [row.deal for row in result] == list(DEALS)
    assert {Verdict(row.verdict) for row in result} == set(Verdict)
    for row in result:
        solution = solve(Position.deal(row.deal, DRAW_3), max_nodes=NODES)
        assert row[1:4] == (solution.verdict.value, len(solution.moves) or None, solution.nodes)
    assert (result.rules, result.interrupted) == (DRAW_3, False)


def test_deals_are_counted_and_listed_by_verdict():
    assert SMALL.win_rate == WinRate(won=2, lost=1, unknown=1)
    assert (SMALL.winnable, SMALL.unwinnable, SMALL.unknown) == ([7, 2], [6], [5])


def test_rows_are_ready_for_pandas_and_json(result):
    table = pd.DataFrame(result)
    assert list(table.columns) == ["deal", "verdict", "move_count", "nodes", "seconds"]
    assert table.equals(pd.DataFrame(result.rows))
    assert list(table[table.verdict == "winnable"].deal) == result.winnable
    assert table.groupby("verdict").size()["unknown"] == result.win_rate.unknown
    assert tuple(SurveyRow(*row) for row in json.loads(json.dumps(result.rows))) == result.rows


def test_it_reads_as_text_and_as_a_chart():
    subject = "4 deals, Draw 3, 2 passes, no take-back (interrupted)"
    assert str(SMALL).splitlines() == [
        subject,
        f"Winnable, seeing the face-down cards: {SMALL.win_rate}",
        "2 winnable, 1 unwinnable, 1 unknown",
    ]
    assert (pretty(SMALL), pretty([SMALL])) == (str(SMALL), f"[{SMALL!r}]")
    assert subject in SMALL._repr_svg_()
    assert "1 unwinnable" in SMALL._repr_svg_()


def test_a_rate_that_was_cut_short_says_so_on_its_own():
    rate = SMALL.win_rate
    for shown in str(rate), f"{rate:.0%}", rate._repr_svg_():
        assert "cut short" in shown
    assert repr(rate) == "WinRate(won=2, lost=1, unknown=1, interrupted=True)"
    assert "cut short" not in str(Survey(SMALL.rules, SMALL.rows))


def test_positions_games_and_numbers_share_a_survey_under_the_first_ones_rules(result):
    start, game = Position.deal(2, DRAW_3), Game(7, DRAW_3)
    mixed = survey(iter([start, game, 10]), max_nodes=NODES, progress=False)
    assert (mixed.rules, [row.deal for row in mixed]) == (DRAW_3, [start, game.position, 10])
    assert [row[1:4] for row in mixed] == [result.rows[deal - 1][1:4] for deal in (2, 7, 10)]
    assert mixed.unwinnable == [game.position, 10]


@pytest.mark.parametrize(("deals", "rules"), [([], Rules()), ([1], None), ([Game(1)], None)])
def test_a_position_under_other_rules_is_refused(deals, rules):
    with pytest.raises(ValueError, match=r"played under Rules\(draw_count=3"):
        survey([*deals, Position.deal(7, DRAW_3)], rules)


def test_difficulty_is_one_more_column(result):
    rated = survey([1, 7], DRAW_3, max_nodes=NODES, difficulty=True, progress=False)
    assert [row[:4] for row in rated] == [result.rows[0][:4], result.rows[6][:4]]
    levels = [difficulty(Position.deal(1, DRAW_3)).level, "unwinnable"]
    assert list(pd.DataFrame(rated).difficulty) == levels


def test_a_survey_of_nothing_says_so():
    assert repr(survey([])) == "<Survey of 0 deals, Draw 1: no deals>"


def test_seconds_are_the_budget_of_each_deal(result):
    hard = result.unknown
    assert survey(hard, DRAW_3, seconds=0).unknown == hard


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": "3"}, "rules must be like"),
        ({"seconds": -1}, "seconds"),
        ({"max_nodes": "x"}, "max_nodes"),
    ],
)
def test_bad_options_are_refused_before_any_deal(options, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        survey([], **options)


@pytest.mark.parametrize("progress", [True, False])
def test_a_wait_for_the_compiler_is_announced(progress, monkeypatch, capsys):
    waits = []
    monkeypatch.setattr(module, "is_compiling", lambda: True)
    monkeypatch.setattr(module, "prepare", lambda rules, seconds=None: waits.append(seconds))
    survey([], progress=progress)
    assert waits == [3, None]
    assert ("Compiling the solver" in capsys.readouterr().err) == progress


@pytest.mark.slow
def test_a_spawned_pool_gives_the_same_rows(result):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert untimed(survey(DEALS, DRAW_3, max_nodes=NODES, executor=pool)) == untimed(result)


@pytest.mark.very_slow
def test_a_dask_cluster_gives_the_same_rows(result, tmp_path):
    from distributed import Client, LocalCluster

    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        local_directory=str(tmp_path),
    )
    with cluster, Client(cluster) as client:
        lazy = iter([1, 1, *DEALS])
        remote = survey(lazy, DRAW_3, max_nodes=NODES, executor=client.get_executor())
        assert client.submit(abs, -1).result() == 1  # left open
    assert untimed(remote) == untimed(result)[:1] * 2 + untimed(result)


ENDLESS_SURVEY = """
import itertools, loky, psutil
from klondike_widget import Rules
from klondike_widget.studies import batches
from klondike_widget.studies.surveys import survey

loky.cpu_count = lambda: 2
batches._START_UP_SECONDS = 1e-9  # every deal after the first goes to a worker

def workers():
    return [p for p in psutil.Process().children() if "LokyProcess" in str(p.cmdline())]

def deals():
    yield from range(1, 41)
    print(len(workers()), "workers", flush=True)
    yield from itertools.count(41)

result = survey(deals(), Rules(draw_count=3), max_nodes=1000)
result
"""


@pytest.mark.slow
def test_interrupt_kernel_keeps_the_rows_and_ends_the_workers(result):
    manager, client = start_new_kernel(startup_timeout=120)
    shown = {}

    def interrupt_once_under_way(message):
        shown.update(message["content"].get("data", {}))
        if "2 workers" in message["content"].get("text", ""):
            manager.interrupt_kernel()

    try:
        reply = client.execute_interactive(
            ENDLESS_SURVEY,
            user_expressions={
                "workers": "workers()",
                "rows": "[[r.deal, str(r.verdict), *r[2:-1]] for r in result]",
            },
            output_hook=interrupt_once_under_way,
            timeout=300,
        )["content"]
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert reply["status"] == "ok"
    workers, rows = (
        literal_eval(reply["user_expressions"][name]["data"]["text/plain"])
        for name in ("workers", "rows")
    )
    assert workers == []
    kept = {tuple(row) for row in rows if row[0] in DEALS}
    assert len(kept) > 1
    assert kept <= set(untimed(result))
    assert "application/vnd.jupyter.widget-view+json" in shown  # the progress bar
    assert "(interrupted)" in shown["image/svg+xml"]
