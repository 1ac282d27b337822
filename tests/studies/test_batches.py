import itertools
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor

import loky
import numpy as np
import pytest

from klondike_widget import NotationError
from klondike_widget.studies import batches
from klondike_widget.studies.progress import ProgressBar
from tests.formats.processes import posix_only
from tests.studies.running import is_running, run_batches
from tests.waiting import wait_until

PRELUDE = """
import os, sys, time, loky
from klondike_widget.studies import batches
from tests.studies.running import run_batches
loky.cpu_count = lambda: 2
batches._START_UP_SECONDS = 1e-9
"""
STUCK_AFTER_FIVE = """
def stuck_after_five(deal):
    if deal > 5:
        os.write(1, b"%d\\n" % os.getpid())
        time.sleep(600)
    return -deal
"""


@pytest.fixture
def every_job_is_long(monkeypatch):
    monkeypatch.setattr(batches, "_START_UP_SECONDS", 1e-9)
    monkeypatch.setattr(batches, "is_compiling", lambda: False)
    monkeypatch.setattr(loky, "cpu_count", lambda: 2)


@pytest.fixture
def start_script():
    started = []

    def start(code):
        pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-c", PRELUDE + code]
        started.append(subprocess.Popen(command, text=True, start_new_session=True, **pipes))
        return started[-1]

    yield start
    for script in started:
        script.kill()
        script.communicate(timeout=60)


def test_a_short_job_starts_no_process():
    done = run_batches(lambda deal: os.getpid(), range(1, 21))
    assert done.results == [os.getpid()] * 20
    assert not done.interrupted


def test_a_long_job_goes_to_workers_that_end_with_it(every_job_is_long):
    done = run_batches(lambda deal: (deal, os.getpid()), range(1, 201))
    assert [deal for deal, _ in done.results] == list(range(1, 201))
    workers = {pid for _, pid in done.results} - {os.getpid()}
    assert workers
    assert not any(map(is_running, workers))


def test_no_worker_starts_while_compiled_code_is_on_its_way(every_job_is_long, monkeypatch):
    monkeypatch.setattr(batches, "is_compiling", lambda: True)
    assert set(run_batches(lambda deal: os.getpid(), range(1, 201)).results) == {os.getpid()}


def test_a_short_job_runs_on_a_copy_of_the_function_as_a_long_one_does():
    seen = []
    assert run_batches(lambda deal: seen.append(deal) or deal, [1, 2]).results == [1, 2]
    assert seen == []


def test_an_error_in_a_worker_is_raised(every_job_is_long):
    with pytest.raises(ZeroDivisionError):
        run_batches(lambda deal: 1 / (deal - 30), range(1, 50))


def test_a_workers_death_keeps_what_is_done_and_warns(every_job_is_long):
    with pytest.warns(RuntimeWarning, match=r"the workers failed, so only \d+ deals were done"):
        done = run_batches(lambda deal: os._exit(1) if deal == 30 else -deal, range(1, 50))
    assert done.interrupted
    assert done.results == sorted(done.results, reverse=True)
    assert -1 in done.results
    assert -30 not in done.results


class FailsAtFive(Executor):
    """Fails as a cluster can: when given work, by ending a task, or by cancelling one."""

    def __init__(self, how):
        self.how = how

    def submit(self, work, batch):
        future = Future()
        if 5 not in batch.values():
            future.set_result(work(batch))
        elif self.how == "refuses":
            raise RuntimeError("cannot schedule new futures after shutdown")
        elif self.how == "cancels":
            future.cancel()
        else:
            future.set_exception(type("KilledWorker", (Exception,), {})())
        return future


@pytest.mark.parametrize("how", ["refuses", "cancels", "gives up"])
def test_any_failure_of_the_executor_keeps_every_finished_row(how):
    with pytest.warns(RuntimeWarning, match="the workers failed.*(Runtime|Cancelled|Killed)"):
        done = run_batches(abs, range(1, 9), executor=FailsAtFive(how))
    assert done.results == [1, 2, 3, 4] + [6, 7, 8] * (how != "refuses")
    assert done.interrupted


def test_a_failure_is_raised_if_nothing_is_done_or_nothing_partial_is_wanted():
    with pytest.raises(CancelledError):
        run_batches(abs, [5], executor=FailsAtFive("cancels"))
    with pytest.raises(CancelledError):
        run_batches(abs, [1, 5], executor=FailsAtFive("cancels"), keep_partial=False)


@pytest.mark.very_slow
def test_a_dask_cluster_that_closes_keeps_every_finished_row(tmp_path):
    from distributed import Client

    options = {"dashboard_address": None, "local_directory": str(tmp_path), "n_workers": 1}
    with Client(processes=False, protocol="tcp://", host="127.0.0.1", **options) as client:

        def deals():
            yield from range(1, 101)
            client.close()
            yield from range(101, 1001)

        with pytest.warns(RuntimeWarning, match="the workers failed"):
            done = run_batches(abs, deals(), executor=client.get_executor())
    assert done.interrupted
    assert 1 in done.results
    assert set(done.results) <= set(range(1, 101))


def test_results_keep_the_order_of_the_deals_when_the_first_ends_last():
    last_is_done = threading.Event()

    def first_waits_for_last(deal):
        if deal == 9:
            assert last_is_done.wait(60)
        if deal == 1:
            last_is_done.set()
        return deal * 10

    with ThreadPoolExecutor(2) as executor:
        done = run_batches(first_waits_for_last, [9, 4, 4, 7, 1], executor=executor)
        assert executor.submit(int).result() == 0  # left open
    assert done.results == [90, 40, 40, 70, 10]


@pytest.mark.slow
def test_a_million_deals_go_out_in_bounded_batches():
    sizes = []

    class AtOnce(Executor):
        def submit(self, work, batch):
            sizes.append(len(batch))
            future = Future()
            future.set_result(work(batch))
            return future

    done = run_batches(abs, range(1, 1_000_001), executor=AtOnce(), progress=False)
    assert done.results == list(range(1, 1_000_001))
    assert max(sizes) <= 1000
    assert len(sizes) < 10_000


def test_few_batches_are_in_flight_and_an_interrupt_cancels_them(monkeypatch):
    futures = []

    class Stalled(Executor):
        def submit(self, *_):
            futures.append(Future())
            return futures[-1]

    class Interrupted(batches.SimpleQueue):
        def get(self, timeout):
            futures[2].set_result(({2: "third"}, 0.1))
            raise KeyboardInterrupt

    monkeypatch.setattr(loky, "cpu_count", lambda: 2)
    monkeypatch.setattr(batches, "SimpleQueue", Interrupted)
    done = run_batches(abs, itertools.count(1), executor=Stalled())
    assert done == (["third"], True)
    assert [future.cancelled() for future in futures] == [True] * 2 + [False] + [True] * 5


def test_an_executor_with_more_workers_than_this_machine_has_cores_is_filled(every_job_is_long):
    running, full = set(), threading.Event()

    def count_the_others(deal):
        running.add(deal)
        if len(running) == 40:
            full.set()
        full.wait(0.05)
        running.remove(deal)

    deals = itertools.takewhile(lambda _: not full.is_set(), range(1, 5000))
    with ThreadPoolExecutor(40) as executor:
        run_batches(count_the_others, deals, executor=executor)
    assert full.is_set()


def test_an_interrupt_keeps_what_was_done_in_this_process():
    def interrupted_at_four(deal):
        if deal == 4:
            raise KeyboardInterrupt
        return -deal

    done = run_batches(interrupted_at_four, range(1, 10**20))
    assert done == ([-1, -2, -3], True)
    with pytest.raises(KeyboardInterrupt):
        run_batches(interrupted_at_four, range(1, 9), keep_partial=False)


@posix_only
def test_ctrl_c_keeps_what_is_done_and_ends_the_workers(start_script):
    script = start_script(
        STUCK_AFTER_FIVE + "deals = range(1, 10**6)  # so that batches are still waiting\n"
        "done = run_batches(stuck_after_five, deals, progress=False)\n"
        "import psutil\n"
        "left = [p for p in psutil.Process().children() if 'tracker' not in str(p.cmdline())]\n"
        "print(done.results[:3], done.interrupted, left)"
    )
    assert script.stdout.readline() != script.stdout.readline()  # both workers are stuck
    os.killpg(script.pid, signal.SIGINT)
    assert script.communicate(timeout=60) == ("[-1, -2, -3] True []\n", "")


@posix_only
def test_ctrl_c_while_the_workers_start_is_quiet(start_script):
    script = start_script(
        "def deals():\n"
        "    yield 1\n"
        "    time.sleep(0.05)  # the workers are now importing\n"
        "    os.killpg(0, 2)\n"
        "    time.sleep(600)\n"
        "print(run_batches(abs, deals(), progress=False).results)"
    )
    assert script.communicate(timeout=60) == ("[1]\n", "")


@pytest.mark.slow
def test_a_lazy_run_ends_its_workers_when_it_is_dropped_or_python_exits(start_script):
    script = start_script(
        "import itertools\n"
        "from klondike_widget.studies.progress import ProgressBar\n"
        "from tests.studies.running import is_running\n"
        "def lazily():\n"
        "    bar = ProgressBar('', show=False)\n"
        "    return batches.run_lazily(lambda deal: (deal, os.getpid()), itertools.count(1), bar)\n"
        "deals, pids = zip(*itertools.islice(lazily(), 500))\n"
        "workers = set(pids) - {os.getpid()}\n"
        "print(deals == tuple(range(1, 501)), bool(workers), any(map(is_running, workers)))\n"
        "kept = lazily()\n"
        "print(next(itertools.islice(kept, 9, None))[0])"
    )
    assert script.communicate(timeout=120) == ("True True False\n10\n", "")


@posix_only
def test_workers_do_not_outlive_a_killed_parent(start_script):
    script = start_script(STUCK_AFTER_FIVE + "run_batches(stuck_after_five, range(1, 9))")
    workers = [int(script.stdout.readline()) for _ in range(2)]
    script.kill()
    wait_until(lambda: not any(map(is_running, workers)))


@pytest.mark.parametrize("source", ["file", "stdin"])
@pytest.mark.slow
def test_a_script_needs_no_main_guard(tmp_path, source):
    code = (
        f"import sys; sys.path.append({os.getcwd()!r})"
        + PRELUDE
        + (
            "print('top')\n"
            "def where(deal): return os.getpid()\n"
            "print(run_batches(where, range(1, 9)).results[-1] != os.getpid())\n"
        )
    )
    (tmp_path / "script.py").write_text(code)
    command = [sys.executable, tmp_path / "script.py" if source == "file" else "-"]
    ran = subprocess.run(command, input=code, text=True, capture_output=True, timeout=120)
    assert ran.stdout == "top\nTrue\n", ran.stderr


@pytest.mark.slow
def test_a_function_with_no_module_reaches_the_callers_own_spawned_pool(start_script):
    script = start_script(
        "import multiprocessing, concurrent.futures as futures\n"
        "FACTOR = 3\n"
        "def triple(deal): return FACTOR * deal\n"
        "with futures.ProcessPoolExecutor(1, multiprocessing.get_context('spawn')) as pool:\n"
        "    print(run_batches(triple, [1, 2], executor=pool, progress=False).results)"
    )
    assert script.communicate(timeout=120) == ("[3, 6]\n", "")


def test_a_function_that_cannot_travel_is_refused_with_a_way_out():
    lock = threading.Lock()
    with pytest.raises(TypeError, match=r"cannot go to another process.*lock.*ThreadPoolExecutor"):
        run_batches(lambda deal: lock.locked(), [1])
    with ThreadPoolExecutor(1) as executor:
        assert run_batches(lambda deal: lock.locked(), [1], executor=executor).results == [False]


def test_the_progress_bar_shows_unless_switched_off(capsys):
    run_batches(abs, range(1, 8, 2), description="Counting")
    bar = capsys.readouterr().err
    assert "Counting" in bar
    assert "/4" in bar
    run_batches(abs, range(1, 8), progress=False)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("deals", [np.array([3, 2]), ["3", 2], range(3, 1, -1), iter([3, 2])])
def test_deals_arrive_as_plain_numbers(deals):
    assert run_batches(repr, deals).results == ["3", "2"]


@pytest.mark.parametrize("deals", [[], range(5, 5), iter(())])
def test_no_deals_give_no_results(deals):
    assert run_batches(abs, deals).results == []


@pytest.mark.parametrize("deals", [range(100), [1, 2, 0], [1, 2.5], range(3, -1, -1)])
def test_a_bad_deal_is_refused_before_any_work(deals):
    with pytest.raises(NotationError, match="a deal number is a whole number from 1"):
        run_batches(lambda deal: 1 / 0, deals)


@pytest.mark.parametrize("deals", [100, "123", None])
def test_deals_must_be_a_collection(deals):
    with pytest.raises(TypeError, match=r"like range\(1, 101\)"):
        run_batches(abs, deals)


def test_the_executor_must_be_one():
    with pytest.raises(TypeError, match=r"client\.get_executor\(\)\), not 4"):
        run_batches(abs, [1], executor=4)


def test_a_description_stays_text_in_a_notebooks_bar(monkeypatch):
    from tqdm import notebook

    from klondike_widget.studies import progress

    monkeypatch.setattr(progress, "_bar_class", lambda: notebook.tqdm)
    bar = ProgressBar("<img src=x>\x1b")
    with bar.counting(3):
        shown = bar._bar.container.children[0].value
    assert shown.startswith("&lt;img\u2007src=x&gt;\ufffd")
