"""Hatching for ambiguous regions and dots for unclaimed ones: a texture on screen, and real strokes in a drawing."""

from functools import cache

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen, QPixmap

from ...core.numbers import Array
from ...core.schemes.base import AMBIGUOUS, UNCLAIMED
from ..theme import Theme, mix
from . import ink

PITCH = 8  # pixels


def draw(painter: QPainter, theme: Theme, verdict: int, rect: QRectF) -> None:
    """Over all of `rect`, and somewhat beyond."""
    left, top = (int(value) // PITCH * PITCH - PITCH for value in (rect.left(), rect.top()))
    width, height = int(rect.width()) + 3 * PITCH, int(rect.height()) + 3 * PITCH
    painter.fillRect(rect, mix(theme.card, theme.ambiguous, 0.09 * (verdict == AMBIGUOUS)))
    ink.smooth(painter)
    if verdict == AMBIGUOUS:
        painter.setPen(ink.pen(mix(theme.card, theme.ambiguous, 0.5)))
        painter.drawLines([QLineF(x, top, x - height, top + height) for x in range(left, left + width + height, PITCH)])
    elif verdict == UNCLAIMED:
        dots = QPen(mix(theme.card, theme.quiet, 0.7), 1.6, c=Qt.PenCapStyle.FlatCap)
        dots.setDashPattern([1, PITCH / 1.6 - 1])
        painter.setPen(dots)
        painter.drawLines([QLineF(left + 4, y + 4.5, left + width, y + 4.5) for y in range(top, top + height, PITCH)])


def draw_within(painter: QPainter, theme: Theme, verdict: int, shape: QPainterPath) -> None:
    painter.save()
    painter.setClipPath(
        shape, Qt.ClipOperation.IntersectClip if painter.hasClipping() else Qt.ClipOperation.ReplaceClip
    )
    draw(painter, theme, verdict, shape.boundingRect())
    painter.restore()


@cache
def brush(theme: Theme, verdict: int, ratio: float) -> QBrush:
    if verdict not in (AMBIGUOUS, UNCLAIMED):
        return QBrush(QColor(theme.card))
    tile = QPixmap(round(8 * PITCH * ratio), round(8 * PITCH * ratio))
    tile.setDevicePixelRatio(ratio)
    with QPainter(tile) as painter:
        draw(painter, theme, verdict, QRectF(0, 0, 8 * PITCH, 8 * PITCH))
    return QBrush(tile)


def swatch(painter: QPainter, theme: Theme, verdict: int, middle: Array) -> None:
    shape, corner = QPainterPath(), np.rint(middle) - (8, 6)
    shape.addRect(corner[0], corner[1], 16, 12)
    draw_within(painter, theme, verdict, shape)
    ink.stroke(painter, corner + 0.5 + np.array([[0, 0], [15, 0], [15, 11], [0, 11], [0, 0]]), theme.quiet)
