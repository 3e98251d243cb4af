"""Keeps the pinned runs trained on the data as they now are."""

from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from ..core.document import Document
from .trainer import FRAME_SECONDS, Trainer

LETTERS = "ABCDEFGHIJKL"


class Pins(QObject):
    progressed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.trainers: list[Trainer] = []
        self._followed: list[Document] = []
        self._waiting: dict[int, Document] = {}
        self._next_turn = QTimer(self, interval=5, singleShot=True)
        self._next_turn.timeout.connect(self._begin_some)
        self._next_turn.timeout.connect(self._announce)
        self._soon = QTimer(self, interval=200, singleShot=True)  # each announcement draws every pin afresh
        self._soon.timeout.connect(self.progressed)

    def follow(self, document: Document) -> None:
        wanted = [Document(document.data, settings) for settings in document.pins]
        for place, pinned in enumerate(wanted):
            if place == len(self.trainers):
                self.trainers.append(Trainer(self, examines=False))
                self.trainers[-1].progressed.connect(self._announce)
            known = self._followed[place] if place < len(self._followed) else None
            if not known or known.data is not pinned.data or known.settings != pinned.settings:
                self.trainers[place].close()
                self._waiting[place] = pinned
        for place, spare in enumerate(self.trainers[len(wanted) :], len(wanted)):
            self._waiting.pop(place, None)
            spare.close()
            spare.deleteLater()
        self.trainers, self._followed = self.trainers[: len(wanted)], wanted
        self._begin_some()

    def _begin_some(self) -> None:
        """Many pins on many points take several turns, so that they never hold up an edit."""
        deadline = perf_counter() + 3 * FRAME_SECONDS
        while self._waiting and perf_counter() < deadline:
            place = min(self._waiting)
            self.trainers[place].follow(self._waiting.pop(place), in_passing=True, share=1 / len(self.trainers))
        if self._waiting:
            self._next_turn.start()

    def _announce(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def close(self) -> None:
        self._waiting.clear()
        self._soon.stop()
        for trainer in self.trainers:
            trainer.close()
