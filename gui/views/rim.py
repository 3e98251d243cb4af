"""The rounded edge of a view."""

from functools import cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPixmap

from ..theme import blank
from . import ink
from .viewport import Viewport


def draw_rim(painter: QPainter, view: Viewport, line: str, outside: str) -> None:
    corners = _corners(line, outside, view.ratio)
    ink.smooth(painter, False)
    for edge in (QRectF(0, 0, view.width, 1), QRectF(0, view.height - 1, view.width, 1)):
        painter.fillRect(edge, line)
    for edge in (QRectF(0, 0, 1, view.height), QRectF(view.width - 1, 0, 1, view.height)):
        painter.fillRect(edge, line)
    for x, y in ((0, 0), (1, 0), (0, 1), (1, 1)):
        part = QRectF(7 * x * view.ratio, 7 * y * view.ratio, 7 * view.ratio, 7 * view.ratio)
        painter.drawPixmap(QRectF(x * (view.width - 7), y * (view.height - 7), 7, 7), corners, part)


@cache
def _corners(line: str, outside: str, ratio: float) -> QPixmap:
    pixmap, ring = blank(14, 14, ratio), QPainterPath()
    ring.addRect(0, 0, 14, 14)
    ring.addEllipse(0.5, 0.5, 13, 13)
    with QPainter(pixmap) as painter:
        ink.smooth(painter)
        painter.fillPath(ring, QColor(outside))
        ink.disc(painter, np.array([7, 7]), 6.5, None, ink.pen(line))
    return pixmap
