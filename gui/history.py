"""Undo and redo: a list of documents, which share their arrays."""

from ..core.document import Document


class History:
    def __init__(self, document: Document) -> None:
        self._documents, self._place = [document], 0

    @property
    def current(self) -> Document:
        return self._documents[self._place]

    @property
    def can_undo(self) -> bool:
        return self._place > 0

    @property
    def can_redo(self) -> bool:
        return self._place < len(self._documents) - 1

    def push(self, document: Document) -> None:
        self._place += 1
        self._documents[self._place :] = [document]

    def move(self, by: int) -> None:
        self._place = max(0, min(self._place + by, len(self._documents) - 1))
