"""Keeps the pinned runs trained on the data as they now are."""

from PySide6.QtCore import QObject, QTimer, Signal

from ..core.document import Document
from .trainer import Trainer

LETTERS = "ABCDEFGHIJKL"


class Pins(QObject):
    progressed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.trainers: list[Trainer] = []
        self._followed: list[Document] = []
        self._wanted: list[Document] = []
        self._turns = QTimer(self, interval=10, singleShot=True)
        self._turns.timeout.connect(self._begin_next)
        self._soon = QTimer(self, interval=200, singleShot=True)  # each announcement draws every pin afresh
        self._soon.timeout.connect(self.progressed)

    def follow(self, document: Document) -> None:
        """A pin that is already drawn follows at once, or it would flicker. New ones begin in turns."""
        self._wanted = [Document(document.data, settings) for settings in document.pins]
        for spare in self.trainers[len(self._wanted) :]:
            spare.close()
            spare.deleteLater()
        del self.trainers[len(self._wanted) :], self._followed[len(self._wanted) :]
        while len(self.trainers) < len(self._wanted):
            self.trainers.append(Trainer(self, aside=True))
            self.trainers[-1].progressed.connect(self._announce)
        for place, (known, pinned) in enumerate(zip(self._followed, self._wanted, strict=False)):
            if known.data is not pinned.data or known.settings != pinned.settings:
                self._begin(place)
        if not self._turns.isActive():
            self._begin_next()

    def _begin(self, place: int) -> None:
        self._followed[place : place + 1] = [self._wanted[place]]
        self.trainers[place].follow(self._wanted[place], in_passing=True, share=1 / len(self._wanted))

    def _begin_next(self) -> None:
        if len(self._followed) < len(self._wanted):
            self._begin(len(self._followed))
            self._turns.start()
            self._announce()

    def _announce(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def close(self) -> None:
        self._turns.stop()
        self._soon.stop()
        for trainer in self.trainers:
            trainer.close()
