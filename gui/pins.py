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
                self.trainers[place].follow(pinned, in_passing=True, share=1 / len(wanted))
        for spare in self.trainers[len(wanted) :]:
            spare.close()
            spare.deleteLater()
        self.trainers, self._followed = self.trainers[: len(wanted)], wanted

    def _announce(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def close(self) -> None:
        self._soon.stop()
        for trainer in self.trainers:
            trainer.close()
