"""Where the steps run: in this process, on every core, or on a Dask cluster.

A step is a pure function from values to values. Only the main process touches files, so a cluster
needs no shared disk, and a worker that dies loses nothing.
"""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from connectary.files.cache import Cache
from connectary.files.errors import ConnectaryError
from connectary.garbage import collect_seldom

T = TypeVar("T")
R = TypeVar("R")

BATCH = 256  # items of `cached`: about a second's work, which is the most that a killed run loses
TASKS_AHEAD = 4  # for each worker: enough to keep it busy, few enough to bound memory
SCHEDULER_SECONDS = 10  # the longest wait for a cluster's scheduler to answer
WORKER_SECONDS = 120  # and for a cluster that has no worker to get one


@dataclass(frozen=True)
class Workers:
    """With no executor, steps run in this process."""

    executor: Executor | None = None
    count: int = 1
    check: Callable[[], object] = lambda: None  # raises if a result can no longer come
    _woken: threading.Event = field(default_factory=threading.Event, compare=False)

    def map(self, step: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        """The results in the order of the tasks, which are drawn only as they are needed."""
        tasks = iter(tasks)
        first = list(islice(tasks, 2))
        # One task is not worth starting them for. Once started, they spare this process a parser.
        if self.executor is None or (len(first) < 2 and not self._woken.is_set()):
            yield from map(step, chain(first, tasks))
            return
        self._woken.set()
        running: deque[Future[R]] = deque()
        try:
            for task in chain(first, tasks):
                running.append(self._submit(step, task))
                if len(running) >= TASKS_AHEAD * self.count:
                    yield self._result(running.popleft())
            while running:
                yield self._result(running.popleft())
        except BrokenExecutor as error:
            raise ConnectaryError(
                "A worker process was killed, most likely for want of memory. Run the command "
                "again, with fewer --workers: it goes on from where it stopped."
            ) from error

    def prepare(self, step: Callable[[], None]) -> None:
        """Have the workers do `step` while this process is busy, if they have started already."""
        if self.executor and self._woken.is_set():
            for _ in range(self.count):
                self.executor.submit(step)

    def cached(
        self, cache: Cache, step: Callable[[list[T]], list[bytes]], items: Iterable[tuple[bytes, T]]
    ) -> Iterator[bytes]:
        """The result for each keyed item, in order. `step` gets batches of those not in `cache`."""
        items = iter(items)
        waiting: deque[tuple[list[bytes], dict[bytes, bytes | None]]] = deque()

        # Batches are cut before the known items are taken out, so that a resumed run gives the
        # parser the very batches, and so the very rounding, of an unbroken one.
        def tasks() -> Iterator[list[T]]:
            while batch := list(islice(items, BATCH)):
                distinct = dict(batch)
                known = {key: cache.get(key) for key in distinct}
                waiting.append(([key for key, _ in batch], known))
                yield [item for key, item in distinct.items() if known[key] is None]

        for results in self.map(partial(_unless_empty, step), tasks()):
            keys, known = waiting.popleft()
            fresh = dict(zip([key for key in known if known[key] is None], results, strict=True))
            cache.update(fresh)
            yield from (known[key] or fresh[key] for key in keys)

    def _submit(self, step: Callable[[T], R], task: T) -> Future[R]:
        """An empty batch is answered here, so a run with all in the cache starts no worker."""
        if self.executor and (task or not isinstance(task, list)):
            return self.executor.submit(step, task)
        done: Future[R] = Future()
        done.set_result(step(task))
        return done

    def _result(self, future: Future[R]) -> R:
        while not wait([future], SCHEDULER_SECONDS).done:
            self.check()
        if future.cancelled():  # as when the scheduler has gone
            self.check()
        return future.result()


def _unless_empty(step: Callable[[list[T]], list[bytes]], items: list[T]) -> list[bytes]:
    return step(items) if items else []


@contextmanager
def start_workers(count: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """The cluster at `scheduler`, or else `count` processes, by default one a core."""
    if scheduler:
        with _cluster(scheduler) as workers:
            yield workers
        return
    if count is None:
        from joblib import cpu_count  # unlike os.cpu_count, it knows a container's share

        count = cpu_count()
    if count == 1:
        yield Workers()
        return
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _follow_the_parent)
    try:
        yield Workers(pool, count)
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_the_parent() -> None:
    """Leave Ctrl-C to the main process, and end when it does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(scheduler: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError as error:
        raise ConnectaryError(
            '--scheduler needs Dask. In a checkout of Connectary, run: pip install ".[cluster]"'
        ) from error
    try:
        client = Client(scheduler, timeout=SCHEDULER_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ConnectaryError(
            f'No Dask scheduler answers at "{scheduler}": {error}. '
            'Start one with "dask scheduler", and workers with "dask worker ADDRESS".'
        ) from error

    def threads() -> int:
        """How many the cluster has. Dask itself would wait for ever for its first worker."""
        for waited in range(WORKER_SECONDS):
            try:
                count = sum(client.nthreads(callback_timeout=SCHEDULER_SECONDS).values())
            except Exception as error:  # a closed client fails in several ways
                raise ConnectaryError(
                    f'The Dask scheduler at "{scheduler}" has stopped answering. Start it again, '
                    "and then this command, which goes on from where it stopped."
                ) from error
            if count:
                return count
            if not waited:
                logging.getLogger(__name__).warning("Waiting for the Dask cluster to get a worker.")
            time.sleep(1)
        raise ConnectaryError(
            f'The Dask cluster at "{scheduler}" has had no worker for {WORKER_SECONDS} seconds. '
            f'Start one with "dask worker {scheduler}".'
        )

    with client:
        yield Workers(client.get_executor(pure=False), max(2, threads()), threads)
