"""Painting that is noted now and done later."""

from collections.abc import Callable
from operator import methodcaller

import shiboken6
from PySide6.QtGui import QPaintDevice, QPainter

from ...core.progress import report


class Recording:
    """Stands in for a painter. Views may paint only in the window's thread, but Qt is slow to write a figure."""

    def __init__(self) -> None:
        self._strokes: list[Callable[[QPainter], object]] = []

    def __getattr__(self, method: str) -> Callable[..., None]:
        return lambda *arguments: self.defer(methodcaller(method, *arguments))

    def defer(self, stroke: Callable[[QPainter], object]) -> None:
        self._strokes.append(stroke)

    def play(self, device: QPaintDevice) -> None:
        """In any thread."""
        painter = QPainter(device)
        try:
            for done, stroke in enumerate(self._strokes):
                report(done / len(self._strokes))
                stroke(painter)
        finally:
            shiboken6.delete(painter)  # `end` would hold the interpreter while it compresses a PDF
