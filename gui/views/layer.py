"""Keeps a part of a picture from one frame to the next."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter

from .viewport import Viewport


class Layer:
    """A part of a picture that is painted again only when what it shows has changed."""

    def __init__(self, opaque: bool = False) -> None:
        """An `opaque` one is never cleared, and is quicker to show."""
        self._key: tuple[Hashable, ...] = ()
        self._opaque, self._image = opaque, QImage()

    def paint(self, painter: QPainter, view: Viewport, draw: Callable[[QPainter], None], *shown: Hashable) -> None:
        if view.printed:
            painter.save()
            draw(painter)
            painter.restore()
            return
        if (view, *shown) != self._key:
            self._key = view, *shown
            with QPainter(self._cleared(view)) as own:
                draw(own)
        painter.drawImage(0, 0, self._image)

    def _cleared(self, view: Viewport) -> QImage:
        if (size := QSize(view.width, view.height) * view.ratio) != self._image.size():
            kinds = QImage.Format.Format_ARGB32_Premultiplied, QImage.Format.Format_RGB32
            self._image = QImage(size, kinds[self._opaque])
        self._image.setDevicePixelRatio(view.ratio)
        if not self._opaque:
            self._image.fill(0)
        return self._image
