"""Work that runs beside the window. It touches no Qt object; the store asks how it is getting on."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

_workers = ThreadPoolExecutor(6, thread_name_prefix="linsep-worker")


class Job:
    """Runs a generator to its end, or to the first `yield` after it is cancelled."""

    def __init__(self, slices: Iterator[object]) -> None:
        self._cancelled = Event()
        self._future = _workers.submit(self._work, slices)

    def _work(self, slices: Iterator[object]) -> None:
        while not self._cancelled.is_set() and next(slices, self) is not self:
            pass

    def wait(self, seconds: float | None) -> bool:
        """Whether it has ended within that time. Any error that ended it is raised here."""
        if done := bool(wait([self._future], seconds).done):
            self._future.result()
        return done

    def cancel(self) -> None:
        self._cancelled.set()
