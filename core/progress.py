"""Long work says how far it has got, and can be cancelled there."""

from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from threading import RLock
from time import perf_counter, sleep


class Cancelled(Exception):
    pass


@dataclass
class Watcher:
    share: float = 0.0
    cancelled: bool = False
    paused: float = 0.0  # the time of the last pause


watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)

right_of_way = RLock()  # the window holds it while it refreshes or paints


def give_way() -> None:
    """Beside a busy thread, the window would have to win the interpreter back after each call into Qt or numpy."""
    if right_of_way.acquire(timeout=0.1):
        right_of_way.release()


def pause() -> None:
    """Small numpy calls let go of the interpreter too briefly for the window to take it."""
    sleep(1e-5)


def report(share: float | None = None) -> None:
    """With no `share`, only a place at which the work can be cancelled."""
    give_way()
    if current := watcher.get():
        if current.cancelled:
            raise Cancelled
        current.share = current.share if share is None else share
        if perf_counter() > current.paused + 0.003:
            pause()
            current.paused = perf_counter()


def stretches(count: int, length: int = 10_000) -> Iterator[slice]:
    """Rows a stretch at a time. Between stretches the window's thread gets its turn."""
    for first in range(0, count, length):
        report(first / count)
        yield slice(first, min(first + length, count))
