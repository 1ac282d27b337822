"""Running one function over many deals: here, on all cores, or on any executor."""

from __future__ import annotations

import os
import pickle
import signal
import time
import warnings
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from ..engine.errors import quoted
from ..runtime.compiler import is_compiling
from ..runtime.processes import core_count, depend_on, has_processes
from .deals import count_of
from .progress import ProgressBar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

DealT = TypeVar("DealT")
T = TypeVar("T")

_START_UP_SECONDS = 1.5  # about what a new process takes to load compiled code
_BATCH_SECONDS = 0.25  # long enough to hide the cost of sending, short enough to lose
_LARGEST_BATCH = 1000
_BATCHES_PER_WORKER = 4
_MOST_IN_FLIGHT = 10_000


class Store(Protocol[DealT, T]):  # type: ignore[misc]
    """Where results outlast a run."""

    def find(self, deal: DealT) -> T | None: ...

    def add(self, rows: Collection[T]) -> None: ...


def run_batches(
    function: Callable[[DealT], T],
    deals: Iterable[DealT],
    progress: ProgressBar,
    executor: Executor | None = None,
    store: Store[DealT, T] | None = None,
) -> list[T]:
    """`function(deal)` for each deal, in order. It may be a lambda, or come from a cell.

    With no `executor`, a short job runs here and a longer one in a new process for each core.
    A given executor is left open. An error in `function` is raised. After an interrupt, or if the
    executor fails, `progress` is marked as interrupted and the results have gaps. A result that is
    in the `store` is not worked out again, and each new one is added to it.
    """
    job = _Job(function, deals, progress, executor, store)
    with progress.counting(job.left), closing(job.run()) as batches:
        for _ in batches:
            pass
    if job.failure:
        if not job.results or not progress.keep_partial:
            raise job.failure
        progress.interrupted = True
        message = f"the workers failed, so only {len(job.results):,} deals were done"
        warnings.warn(f"{message}: {job.failure!r}", RuntimeWarning, stacklevel=3)
    return [job.results[place] for place in sorted(job.results)]


def run_lazily(
    function: Callable[[DealT], T],
    deals: Iterable[DealT],
    progress: ProgressBar,
    executor: Executor | None = None,
) -> Generator[T, None, None]:
    """The same results, each as soon as those before it are done. A failure is always raised.

    The work stays a few batches ahead of the caller, and ends when the generator is dropped.
    """
    job, place = _Job(function, deals, progress, executor, None), 0
    with progress.counting(job.left), closing(job.run()) as batches:
        for _ in batches:
            while place in job.results:
                yield job.results.pop(place)
                place += 1
    if job.failure:
        raise job.failure


class _Work(Generic[DealT, T]):
    """Does a batch. It travels by value, since no worker can import a notebook's cell."""

    def __init__(self, function: Callable[[DealT], T] | bytes) -> None:
        self._function = pickle.loads(function) if isinstance(function, bytes) else function
        self._pickled = b""

    def __call__(self, batch: dict[int, DealT]) -> tuple[dict[int, T], float]:
        began = time.perf_counter()
        try:
            results = {place: self._function(deal) for place, deal in batch.items()}
        except Exception as error:
            vars(error)["_is_from_a_deal"] = True  # every executor has errors of its own as well
            raise
        return results, time.perf_counter() - began

    def __reduce__(self) -> tuple[Any, ...]:
        from ..runtime.pickling import pickled

        try:
            self._pickled = self._pickled or pickled(self._function)
        except (TypeError, pickle.PicklingError) as error:
            raise TypeError(
                f"the function uses something that cannot go to another process ({error}); "
                "to run it in this one, pass executor=ThreadPoolExecutor(1)"
            ) from error
        return _Work, (self._pickled,)


class _Job(Generic[DealT, T]):
    """The deals still to do, and the results so far. A deal is known by its place in the order."""

    def __init__(
        self,
        function: Callable[[DealT], T],
        deals: Iterable[DealT],
        bar: ProgressBar,
        executor: Executor | None,
        store: Store[DealT, T] | None,
    ) -> None:
        from concurrent.futures import Executor

        if executor is not None and not isinstance(executor, Executor):
            raise TypeError(
                "executor must be a concurrent.futures.Executor (for Dask, client.get_executor()), "
                f"not {quoted(executor)}"
            )
        self._work, self._deals, self._bar = _Work(function), enumerate(deals), bar
        self._executor, self._store, self._cores = executor, store, core_count()
        self._deals_worked, self._seconds_worked = 0, 0.0
        self.left = count_of(deals)
        self.results: dict[int, T] = {}
        self.failure: BaseException | None = None

    def run(self) -> Generator[None, None, None]:
        """Do the work, and pause whenever there are new results."""
        return self._run_on_all_cores() if self._executor is None else self._run_on(self._executor)

    def _run_on_all_cores(self) -> Generator[None, None, None]:
        # A copy, as a worker would get, so that a short job behaves just like a long one.
        work = pickle.loads(pickle.dumps(self._work)) if has_processes() else self._work
        while not self._worth_new_processes():
            if not (batch := self._take(1)):
                return
            self._keep(*work(batch))
            yield
        from loky import ProcessPoolExecutor  # type: ignore[import-untyped]

        workers = min(self._cores, self.left or self._cores)
        pool = ProcessPoolExecutor(workers, initializer=depend_on, initargs=(os.getpid(),))
        is_done = False
        try:
            _start_workers(pool)
            yield from self._run_on(pool)
            is_done = not self.failure
        finally:
            pool.shutdown(kill_workers=not is_done)

    def _run_on(self, executor: Executor) -> Generator[None, None, None]:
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
                        in_flight.remove(future := ended.get(timeout=0.2))
                        with self._noting_failure():
                            future.result()
                        self._keep_if_done(future)
                        yield
        finally:
            # Our own pool is killed instead: loky would print a traceback for a cancelled task.
            if executor is self._executor:
                for future in in_flight:
                    future.cancel()
            for future in in_flight:
                self._keep_if_done(future)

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
        if is_compiling():
            return False  # each worker would compile the same code again
        if self.left is None:
            return True
        alone = self.left * self._seconds_worked / self._deals_worked
        return self.left > 1 and _START_UP_SECONDS + alone / min(self._cores, self.left) < alone

    def _batch_size(self, batches: int) -> int:
        """Grow to fit the pace so far, and shrink near the end so that workers end together."""
        done = self._deals_worked
        at_this_pace = int(_BATCH_SECONDS * done / (self._seconds_worked or 1e-9))
        fair_share = _LARGEST_BATCH if self.left is None else self.left // batches
        return max(1, min(at_this_pace, fair_share, done, _LARGEST_BATCH))

    def _take(self, count: int) -> dict[int, DealT]:
        """The next deals that have no result in the store."""
        batch = {}
        for place, deal in self._deals:
            self.left = self.left and self.left - 1
            if self._store and (result := self._store.find(deal)) is not None:
                self.results[place] = result
                self._bar.advance(1)
            else:
                batch[place] = deal
                if len(batch) == count:
                    break
        return batch

    def _keep_if_done(self, future: Future[Any]) -> None:
        if future.done() and not future.cancelled() and not future.exception():
            self._keep(*future.result())

    def _keep(self, results: dict[int, T], seconds: float) -> None:
        if self._store:
            self._store.add(results.values())
        self.results.update(results)
        self._deals_worked += len(results)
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
