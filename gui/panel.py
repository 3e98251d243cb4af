"""The base of everything that shows the store."""

from operator import is_

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame

from ..core.progress import right_of_way
from .guard import Guarded
from .store import Store


class Memo:
    """Tells whether some things are other than they were last time."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[object, ...]] = {}

    def __call__(self, topic: str, *things: object) -> bool:
        last, self._last[topic] = self._last.get(topic), things
        return (
            last is None
            or len(last) != len(things)
            or not (all(map(is_, last, things, strict=True)) or all(map(_same, last, things, strict=True)))
        )


def _same(one: object, other: object) -> bool:
    return one is other or (not hasattr(one, "shape") and not hasattr(other, "shape") and one == other)


class Panel(Guarded, QFrame):
    """Refreshes when the store changes. While hidden it costs nothing."""

    can_lag = False  # whether it is text that nobody could read sixty times a second
    gives_way = False  # whether it lags at least while points are dragged, so that the canvas has the whole frame
    awaits_run = False  # whether it also lags at an edit whose run has not ended, as it would soon be outdated

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._lag = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._lag.timeout.connect(self._catch_up)
        self.store = store
        self.differs = Memo()
        store.changed.connect(self._refresh_if_shown)

    def refresh(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _catch_up(self) -> None:
        with right_of_way:
            self.refresh()

    def _refresh_if_shown(self) -> None:
        if not self.isVisible():
            return
        store, hurried = self.store, self.store.hurried or self.store.only_training
        early = self.awaits_run and store.run_begun
        if not (early or (self.can_lag and hurried) or (self.gives_way and store.dragging_points)):
            self._lag.stop()
            self.refresh()
        elif not self._lag.isActive():
            self._lag.start(store.take_a_turn())
