"""Work that runs beside the window. It touches no Qt object; the store asks how it is getting on."""

import gc
import os
import sys
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, contextmanager, suppress
from math import inf
from threading import Event, Semaphore, Thread, main_thread

from PySide6.QtCore import QObject, QTimer, Signal

from ..core import helper
from ..core.progress import Cancelled, Watcher, give_way, pause, right_of_way, watcher

CORES = os.process_cpu_count() or 1
_modules_set_aside = inf  # never, in another program's process


def keep_responsive() -> None:
    """For a process that is Linsep's own."""
    global _modules_set_aside
    _modules_set_aside, helper.wanted = 0, True
    sys.setswitchinterval(0.0001)  # or each call into Qt may wait 5 ms for a worker to give way


def sparing_cores() -> AbstractContextManager[object]:
    """BLAS would take every core, and its threads spin while they wait: for each other, and long after each call."""
    from threadpoolctl import threadpool_limits

    return threadpool_limits(max(CORES // 2, 1), "blas")


def _set_modules_aside() -> None:
    """Or each full collection would go through them all again, for a tenth of a second once numba has loaded."""
    global _modules_set_aside
    if len(sys.modules) > _modules_set_aside + 30:
        _modules_set_aside = len(sys.modules)
        gc.freeze()


class Lane:
    """Lets only some jobs work at a time, as a crowd of workers would leave no core for the window."""

    def __init__(self, places: int, patience: float) -> None:
        self._places, self._patience = Semaphore(places), patience

    @contextmanager
    def turn(self) -> Iterator[None]:
        """A job that waits longer than the lane's patience goes ahead, as the others may be in long slices."""
        has_place = self._places.acquire(timeout=self._patience)
        try:
            yield
        finally:
            if has_place:
                self._places.release()


MAIN = Lane(max(CORES - 1, 2), 0.1)
ASIDE = Lane(max(CORES // 2, 1), 10)  # for the runs that are only shown beside the user's own


class Job:
    """Runs a generator to its end, or to the first `yield` after it is cancelled or the program has ended."""

    def __init__(self, slices: Iterator[object], lane: Lane) -> None:
        self._cancelled, self._future, self._lane = Event(), Future[None](), lane
        Thread(target=self._work, args=[slices], name="linsep-worker").start()  # in a pool, long runs would bar others

    def _work(self, slices: Iterator[object]) -> None:
        if sys.platform == "linux":  # elsewhere it would slow the whole process
            os.nice(5)  # so that the window gets a core when it wants one
        try:
            pause()  # the window is still waiting for this thread to start
            while self._take_slice(slices):
                pause()
                give_way()
        except Exception as error:
            self._future.set_exception(error)
        else:
            self._future.set_result(None)

    def _take_slice(self, slices: Iterator[object]) -> bool:
        with self._lane.turn():
            return not self._cancelled.is_set() and main_thread().is_alive() and next(slices, self) is not self

    def wait(self, seconds: float | None) -> bool:
        """Whether it has ended within that time. Any error that ended it is raised here."""
        _set_modules_aside()
        if done := bool(wait([self._future], seconds).done):
            self._future.result()
        return done

    def cancel(self) -> None:
        self._cancelled.set()


class Background[Result](QObject):
    """The result of the latest request, which is None until it is ready."""

    ready = Signal()
    _poll = 15  # milliseconds

    def __init__(self, parent: QObject, lane: Lane = MAIN) -> None:
        super().__init__(parent)
        self._lane = lane
        self.result: Result | None = None
        self._job: Job | None = None
        self._waiting: Iterator[object] | None = None
        self._results: list[Result] = []
        self._watching = Watcher()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._check)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def request(self, work: Generator[object, None, Result] | None, delay: float = 0) -> None:
        """Give up any earlier work. A `delay`, in seconds, keeps a drag from starting some at every move."""
        if self._job:
            self._job.cancel()
        self._timer.stop()
        self._watching.cancelled = True
        self.result, self._results, self._job, self._watching = None, [], None, Watcher()
        if work:
            self._waiting = _keeping(work, self._results, self._watching)
            self._timer.start(round(1000 * delay))

    def _check(self) -> None:
        if self._waiting:
            self._job, self._waiting = Job(self._waiting, self._lane), None
        if self._job and not self._job.wait(0):
            self._timer.start(self._poll)
        else:
            self.result, self._job = self._results[0], None
            with right_of_way:
                self.ready.emit()


class Latest[Result](Background[Result]):
    """A value that follows a key. Slow work is done beside the window, and until it ends the last value stands in."""

    _poll = 4

    def __init__(self, parent: QObject, lane: Lane = MAIN) -> None:
        super().__init__(parent, lane)
        self._key: object = self
        self._value: Result | None = None
        self._next: Callable[[], Result] | None = None
        self.ready.connect(self._take)

    def of(self, key: object, work: Callable[[], Result], slow: bool) -> Result | None:
        if key != self._key and slow:
            self._key, self._next = key, work
            self._begin_next()
        elif key != self._key:
            self.forget()
            self._key, self._value = key, work()
        return self._value

    def forget(self) -> None:
        self._key, self._value, self._next = self, None, None
        if self.busy:
            self.request(None)

    def _take(self) -> None:
        self._value = self.result
        self._begin_next()

    def _begin_next(self) -> None:
        """Work under way is left to end, or keys that change all the time would never get a value."""
        if self._next and not self.busy:
            self.request(in_one_piece(self._next))
            self._next = None


def in_one_piece[Result](work: Callable[[], Result]) -> Generator[None, None, Result]:
    yield from ()
    return work()


def _keeping[Result](
    work: Generator[object, None, Result], results: list[Result], watching: Watcher
) -> Iterator[object]:
    """Unlike a run, which may go on later, this work can be given up in the middle of a slice."""
    watcher.set(watching)
    with suppress(Cancelled):
        results.append((yield from work))
