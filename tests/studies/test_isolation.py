import os
import subprocess
import sys
import threading
import time
from itertools import count

import pytest

from klondike_widget.runtime import processes
from klondike_widget.runtime.processes import Failure, Isolated
from tests.studies.running import is_running
from tests.waiting import wait_until

pytestmark = pytest.mark.slow  # each starts a process

AMPLE = 60


def apply():
    return Isolated(lambda function: function())


def failure_of(isolated, function, seconds=AMPLE):
    with pytest.raises(Failure) as caught:
        isolated.call(function, seconds=seconds)
    return caught.value.kind, str(caught.value)


def test_one_process_serves_many_calls_whatever_they_print_read_or_raise(capfd):
    with apply() as isolated:
        pid = isolated.call(lambda: os.getpid(), seconds=AMPLE)
        assert isolated.call(lambda: print("x" * 10**6) or os.write(1, b"?"), seconds=AMPLE) == 1
        for function, reason in [
            (lambda: 1 / 0, "raised ZeroDivisionError: division by zero"),
            (lambda: input(), "raised EOFError: EOF when reading a line"),
            (lambda: exec("raise KeyboardInterrupt"), "raised KeyboardInterrupt"),
        ]:
            assert failure_of(isolated, function) == ("error", reason)
        assert failure_of(isolated, lambda: sys.exit(2)) == ("exit", "exited with code 2")
        assert "cannot be sent back" in failure_of(isolated, lambda: (x for x in "a"))[1]
        assert isolated.call(lambda: os.getpid(), seconds=AMPLE) == pid != os.getpid()
    assert not is_running(pid)
    assert capfd.readouterr() == ("", "")


def test_a_process_that_hangs_or_dies_is_replaced():
    with apply() as isolated:
        for function, seconds, expected in [
            (lambda: time.sleep(600), 0.05, ("timeout", "ran out of time")),
            (lambda: sum(count()), 0.05, ("timeout", "ran out of time")),  # never leaves C
            (lambda: os._exit(3), AMPLE, ("exit", "exited with code 3")),
        ]:
            pid = isolated.call(lambda: os.getpid(), seconds=AMPLE)
            assert failure_of(isolated, function, seconds) == expected
            assert not is_running(pid)


def test_a_late_answer_does_not_count():
    with apply() as isolated:
        assert failure_of(isolated, lambda: time.sleep(0.02), 0.01)[0] == "timeout"


def test_the_clock_stops_while_compiled_code_loads():
    def loads_slowly():
        from klondike_widget.runtime import processes

        processes.is_compiling = lambda: True
        time.sleep(1.5)
        return "done"

    with apply() as isolated:
        assert isolated.call(loads_slowly, seconds=1) == "done"


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_processes_that_the_function_started_end_too():
    with apply() as isolated:
        pid = isolated.call(lambda: subprocess.Popen(["sleep", "600"]).pid, seconds=AMPLE)
        assert is_running(pid)
    wait_until(lambda: not is_running(pid))


def test_the_process_does_not_outlive_a_killed_parent(tmp_path):
    code = f"""
import os, pathlib
from klondike_widget.runtime.processes import Isolated
def spin():
    pathlib.Path({str(tmp_path)!r}, str(os.getpid())).touch()
    while True: pass
Isolated(spin).call(seconds=600)
"""
    with subprocess.Popen([sys.executable, "-c", code]) as parent:
        (pid,) = wait_until(lambda: os.listdir(tmp_path))
        parent.kill()
    wait_until(lambda: not is_running(int(pid)))


def test_on_windows_a_worker_waits_on_its_parents_handle_and_then_exits():
    code = """
import multiprocessing, sys, time
from unittest.mock import Mock
from klondike_widget.runtime.processes import depend_on

multiprocessing.parent_process = lambda: Mock(join=lambda: print("waited", flush=True))
sys.platform = "win32"
depend_on(4242)
time.sleep(60)
"""
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (ran.stdout, ran.returncode, ran.stderr) == ("waited\n", 1, "")


def test_with_patience_only_cpu_time_counts_until_the_wall_clock_runs_out():
    def sleeps_in_a_process_of_its_own():
        with Isolated(time.sleep) as inner:
            return inner.call(0.2, seconds=0.1)

    def burns(seconds=0.2):
        end = time.process_time() + seconds
        while time.process_time() < end:
            pass

    with Isolated(lambda function: function(), patience=1000) as isolated:
        assert isolated.call(lambda: time.sleep(0.2), seconds=0.1) is None
        assert isolated.call(sleeps_in_a_process_of_its_own, seconds=AMPLE) is None
        assert failure_of(isolated, burns, 0.1)[0] == "timeout"
        assert failure_of(isolated, lambda: burns(600), 0.01)[0] == "timeout"
    with Isolated(lambda function: function(), patience=2) as isolated:
        assert failure_of(isolated, lambda: time.sleep(600), 0.01)[0] == "timeout"


def test_a_script_needs_no_main_guard_and_keeps_its_settings(tmp_path):
    (tmp_path / "script.py").write_text("""
import multiprocessing, os, signal, sys, threading

def settings():
    method = multiprocessing.get_start_method(allow_none=True)
    hooks = sys.gettrace(), sys.getprofile(), sys.excepthook, threading.excepthook
    handlers = list(map(signal.getsignal, [signal.SIGINT, signal.SIGTERM]))
    return dict(os.environ), os.getcwd(), sys.path[:], method, hooks, handlers

before = settings()
from klondike_widget import players
result = players.tournament({"timid": lambda view: None}, [1], progress=False)
print(result.rows[0].played, settings() == before)
""")
    ran = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("1 True\n", "")


def test_a_cells_cached_function_travels():
    code = """
from functools import cache
from klondike_widget.runtime.processes import Isolated

@cache
def ways(n):
    return 1 if n < 2 else ways(n - 1) + ways(n - 2)

with Isolated(lambda n: ways(n)) as isolated:
    print(isolated.call(80, seconds=60))
"""
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("37889062373143906\n", "")


def test_a_function_that_cannot_travel_fails_every_call():
    lock = threading.Lock()
    with Isolated(lambda _: lock.locked()) as isolated:
        for _ in range(2):
            assert "could not be moved to a process" in failure_of(isolated, None)[1]


def test_with_no_processes_a_loop_is_still_stopped(monkeypatch):
    def stubborn():
        while True:
            try:
                abs(1)
            except Exception:
                continue

    monkeypatch.setattr(processes, "has_processes", lambda: False)
    tracer = sys.gettrace()
    with apply() as isolated:
        assert isolated.call(os.getpid, seconds=AMPLE) == os.getpid()
        assert failure_of(isolated, stubborn, 0.05) == ("timeout", "ran out of time")
        assert failure_of(isolated, lambda: exec("while True: pass"), 0.05)[0] == "timeout"
        assert failure_of(isolated, sys.exit) == ("exit", "exited with code 0")
        with pytest.raises(KeyboardInterrupt):
            isolated.call(lambda: exec("raise KeyboardInterrupt"), seconds=AMPLE)
    assert sys.gettrace() is tracer
