"""Plays the timeline."""

from math import exp, log
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from ..core import by_hand
from .store import Store

READING_SPEED = 1.5  # steps a second, at first
READING_SECONDS, LONGEST_SECONDS = 3.0, 18.0


def steps_played(seconds: float, steps: int) -> float:
    """Automatic speed: slow enough to read at first, then rising so that `steps` end in time."""
    ahead = max(steps / (READING_SPEED * LONGEST_SECONDS), 1.0)
    rush = max(seconds - READING_SECONDS, 0) / (LONGEST_SECONDS - READING_SECONDS)
    return READING_SPEED * seconds * exp(log(ahead) * min(rush, 2))


class Player(QObject):
    changed = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.store = store
        self.speed: float | None = None  # steps a second; None for automatic
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._began, self._origin, self._stepped = 0.0, 0, 0.0
        store.opened.connect(self.pause)
        store.sought.connect(self.go_to)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        elif self._on_timeline():
            if self.store.at_end:
                self.store.seek(0)
            self._restart_clock()
            self._timer.start()
            self.changed.emit()

    def pause(self) -> None:
        if self.playing:
            self._timer.stop()
            self.store.choose(racing=False)
            self.changed.emit()

    def choose_speed(self, speed: float | None) -> None:
        self.speed = speed
        self._restart_clock()
        self.changed.emit()

    def go_to(self, step: int | None) -> None:
        self.pause()
        if self._on_timeline():
            self.store.seek(step)

    def move(self, by: int) -> None:
        if self._on_timeline() and self.store.frame:
            self.go_to(min(self.store.step + by, self.store.frame.training.steps))

    def next_update(self) -> None:
        if self._on_timeline() and self.store.frame:
            self.go_to(self.store.frame.training.next_update(self.store.step))

    def _on_timeline(self) -> bool:
        """The transport leaves weights set by hand for the trained ones, if there are any."""
        if self.store.document.is_by_hand and self.store.trainer.training:
            self.store.edit(by_hand.show_trained)
        return self.store.frame is not None

    def _restart_clock(self) -> None:
        self._began, self._origin, self._stepped = perf_counter(), self.store.step, -1.0

    def _tick(self) -> None:
        frame, seconds = self.store.frame, perf_counter() - self._began
        if frame is None or (self.store.at_end and not self.store.trainer.running):
            self.pause()
            return
        steps = frame.training.steps
        played = self.speed * seconds if self.speed else steps_played(seconds, steps - self._origin)
        step = min(self._origin + int(played + 0.6), steps)  # the first step comes a little early, to answer the key
        if step > self.store.step:
            self.store.racing, self._stepped = seconds - self._stepped < 0.08, seconds
            self.store.seek(step)
