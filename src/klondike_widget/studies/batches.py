"""Running one function over many deals: here, on all cores, or on any executor."""

from __future__ import annotations

import os
import pickle
import signal
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager, suppress
from itertools import islice
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ..engine.deals import DealLike, deal_number
from ..engine.errors import quoted
from ..runtime.processes import core_count, depend_on, has_processes
from .progress import ProgressBar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")

_START_UP_SECONDS = 1.5  # about what a new process takes to load compiled code
_BATCH_SECONDS = 0.25  # long enough to hide the cost of sending, short enough to lose
_LARGEST_BATCH = 1000
_BATCHES_PER_WORKER = 4
_MOST_IN_FLIGHT = 10_000


def run_batches(
    function: Callable[[int], T],
    deals: Iterable[DealLike],
    progress: ProgressBar,
    executor: Executor | None = None,
) -> list[T]:
    """`function(deal_number)` for each deal, in order. It may be a lambda, or come from a cell.

    With no `executor`, a short job runs here and a longer one in a new process for each core.
    A given executor is left open. An error in `function` is raised. After an interrupt, or if the
    executor fails, `progress` is marked as interrupted and the results have gaps.
    """
    from concurrent.futures import Executor

    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(
            "executor must be a concurrent.futures.Executor (for Dask, client.get_executor()), "
            f"not {quoted(executor)}"
        )
    job = _Job(function, *checked_deals(deals), progress)
    with progress.counting(job.left):
        if executor is None:
            job.run_on_all_cores()
        else:
            job.run_on(executor)
    if job.failure:
        if not job.results or not progress.keep_partial:
            raise job.failure
        progress.interrupted = True
        message = f"the workers failed, so only {len(job.results):,} deals were done"
        warnings.warn(f"{message}: {job.failure!r}", RuntimeWarning, stacklevel=3)
    return [job.results[place] for place in sorted(job.results)]


def checked_deals(deals: Iterable[DealLike]) -> tuple[Iterator[int], int | None]:
    """The deal numbers and their count. Those that can be checked before any work is, are."""
    if isinstance(deals, str | bytes) or not isinstance(deals, Iterable):
        raise TypeError(f"deals must be deal numbers, like range(1, 101), not {quoted(deals)}")
    if isinstance(deals, range):
        ends = [deal_number(end) for end in (*deals[:1], *deals[-1:])]
        count = (ends[1] - ends[0]) // deals.step + 1 if ends else 0  # len() stops at 2**63
        return iter(deals), count
    if isinstance(deals, Sized):
        return iter([deal_number(deal) for deal in deals]), len(deals)
    return map(deal_number, deals), None


class _Work(Generic[T]):
    """Does a batch. It travels by value, since no worker can import a notebook's cell."""

    def __init__(self, function: Callable[[int], T] | bytes) -> None:
        self._function = pickle.loads(function) if isinstance(function, bytes) else function
        self._pickled = b""

    def __call__(self, batch: dict[int, int]) -> tuple[dict[int, T], float]:
        began = time.perf_counter()
        try:
            results = {place: self._function(deal) for place, deal in batch.items()}
        except Exception as error:
            vars(error)["_is_from_a_deal"] = True  # every executor has errors of its own as well
            raise
        return results, time.perf_counter() - began

    def __reduce__(self) -> tuple[Any, ...]:
        import cloudpickle  # type: ignore[import-untyped]

        try:
            self._pickled = self._pickled or cloudpickle.dumps(self._function)
        except (TypeError, pickle.PicklingError) as error:
            raise TypeError(
                f"the function uses something that cannot go to another process ({error}); "
                "to run it in this one, pass executor=ThreadPoolExecutor(1)"
            ) from error
        return _Work, (self._pickled,)


class _Job(Generic[T]):
    """The deals still to do, and the results so far. A deal is known by its place in the order."""

    def __init__(
        self, function: Callable[[int], T], deals: Iterator[int], left: int | None, bar: ProgressBar
    ) -> None:
        self._work, self._deals, self._bar = _Work(function), enumerate(deals), bar
        self._cores, self._seconds_worked = core_count(), 0.0
        self.left = left
        self.results: dict[int, T] = {}
        self.failure: BaseException | None = None

    def run_on_all_cores(self) -> None:
        # A copy, as a worker would get, so that a short job behaves just like a long one.
        work = pickle.loads(pickle.dumps(self._work)) if has_processes() else self._work
        while not self._worth_new_processes():
            if not (batch := self._take(1)):
                return
            self._keep(*work(batch))
        from loky import ProcessPoolExecutor  # type: ignore[import-untyped]

        workers = min(self._cores, self.left or self._cores)
        pool = ProcessPoolExecutor(workers, initializer=depend_on, initargs=(os.getpid(),))
        is_done = False
        try:
            _start_workers(pool)
            self.run_on(pool)
            is_done = not self.failure
        finally:
            pool.shutdown(kill_workers=not is_done)

    def run_on(self, executor: Executor) -> None:
        in_flight: set[Future[Any]] = set()
        ended: SimpleQueue[Future[Any]] = SimpleQueue()
        began, worked_before = time.perf_counter(), self._seconds_worked
        try:
            while not self.failure:
                # An executor does not say how many workers it has, but the work they do shows it.
                worked = self._seconds_worked - worked_before
                busy = worked / (time.perf_counter() - began + _START_UP_SECONDS)
                limit = min(int(_BATCHES_PER_WORKER * max(self._cores, busy)), _MOST_IN_FLIGHT)
                if len(in_flight) < limit and (batch := self._take(self._batch_size(limit))):
                    with self._noting_failure():
                        in_flight.add(future := executor.submit(self._work, batch))
                        future.add_done_callback(ended.put)
                elif not in_flight:
                    return
                else:  # on Windows, a wait with no timeout cannot be interrupted
                    with suppress(Empty):
                        future = ended.get(timeout=0.2)
                        with self._noting_failure():
                            self._keep(*future.result())
                        in_flight.remove(future)
        finally:
            for future in in_flight:
                if not future.cancel() and future.done() and not future.exception():
                    self.results.update(future.result()[0])

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if hasattr(error, "_is_from_a_deal"):
                raise
            self.failure = error

    def _worth_new_processes(self) -> bool:
        if self._cores == 1 or self._seconds_worked < _START_UP_SECONDS / 6:
            return False  # or it is too early to judge the pace
        if self.left is None:
            return True
        alone = self.left * self._seconds_worked / len(self.results)
        return self.left > 1 and _START_UP_SECONDS + alone / min(self._cores, self.left) < alone

    def _batch_size(self, batches: int) -> int:
        """Grow to fit the pace so far, and shrink near the end so that workers end together."""
        done = len(self.results)
        at_this_pace = int(_BATCH_SECONDS * done / (self._seconds_worked or 1e-9))
        fair_share = _LARGEST_BATCH if self.left is None else self.left // batches
        return max(1, min(at_this_pace, fair_share, done, _LARGEST_BATCH))

    def _take(self, count: int) -> dict[int, int]:
        batch = dict(islice(self._deals, count))
        self.left = self.left and self.left - len(batch)
        return batch

    def _keep(self, results: dict[int, T], seconds: float) -> None:
        self.results.update(results)
        self._seconds_worked += seconds
        self._bar.advance(len(results))


def _start_workers(pool: Executor) -> None:
    """Start them from a thread that no interrupt reaches, so that none is left half started."""
    from concurrent.futures import ThreadPoolExecutor
    from multiprocessing import resource_tracker

    def start() -> None:
        if os.name == "posix":  # the workers inherit the block, and so print no traceback
            resource_tracker.ensure_running()  # started later, it would lift the block
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        pool.submit(os.getpid)  # any task starts them

    with ThreadPoolExecutor(1) as thread:
        thread.submit(start).result()
