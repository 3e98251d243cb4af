"""Keeps the pinned runs trained on the data as they now are."""

from PySide6.QtCore import QObject, Signal

from ..core.document import Document
from .trainer import Trainer

LETTERS = "ABCDEFGHIJKL"


class Pins(QObject):
    progressed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.trainers: list[Trainer] = []
        self._followed: list[Document] = []

    def follow(self, document: Document) -> None:
        wanted = [Document(document.data, settings) for settings in document.pins]
        for place, pinned in enumerate(wanted):
            if place == len(self.trainers):
                self.trainers.append(Trainer(self, examines=False))
                self.trainers[-1].progressed.connect(self.progressed)
            known = self._followed[place] if place < len(self._followed) else None
            if not known or known.data is not pinned.data or known.settings != pinned.settings:
                self.trainers[place].follow(pinned, in_passing=True)  # so that many pins never hold up an edit
        for spare in self.trainers[len(wanted) :]:
            spare.close()
            spare.deleteLater()
        self.trainers, self._followed = self.trainers[: len(wanted)], wanted

    def close(self) -> None:
        for trainer in self.trainers:
            trainer.close()
