"""Strokes, arrows and fills that all the views draw alike. Everything is in pixels."""

from collections.abc import Mapping, Sequence
from functools import partial
from math import hypot

import numpy as np
from pyqtgraph.functions import arrayToQPolygonF
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from ...core.numbers import Array
from .recording import Recording
from .viewport import Viewport

type Colour = QColor | str


def smooth(painter: QPainter, on: bool = True) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, on)


def pen(colour: Colour, width: float = 1, dashed: bool = False) -> QPen:
    result = QPen(QColor(colour), width, c=Qt.PenCapStyle.FlatCap)
    if dashed:
        result.setDashPattern([5 / width, 4 / width])
    return result


def polygon(pixels: Array) -> QPolygonF:
    if len(pixels) < 12:
        return QPolygonF([QPointF(x, y) for x, y in pixels.tolist()])
    return arrayToQPolygonF(pixels[:, 0], pixels[:, 1])


def stroke(painter: QPainter, pixels: Array, colour: Colour, width: float = 1, dashed: bool = False) -> None:
    stroke_all(painter, [pixels], colour, width, dashed)


def stroke_all(painter: QPainter, lines: Sequence[Array], colour: Colour, width: float, dashed: bool = False) -> None:
    smooth(painter)
    painter.setPen(pen(colour, width, dashed))
    for pixels in lines:
        if len(pixels) == 2:  # Qt takes ten times as long over a polyline
            painter.drawLine(QLineF(*pixels.ravel().tolist()))
        else:
            painter.drawPolyline(polygon(pixels))


def segments(painter: QPainter, ends: Array) -> None:
    """With the painter's pen, from rows of x₁, y₁, x₂ and y₂."""
    if isinstance(painter, Recording):  # which would outlive the array that Qt is pointed at
        painter.defer(partial(segments, ends=ends))
    elif len(ends):
        lines = PrimitiveArray(QLineF, 4)
        lines.resize(len(ends))
        lines.ndarray()[:] = ends
        painter.drawLines(*lines.drawargs())


def stroke_where_defined(painter: QPainter, pixels: Array, colour: Colour, width: float = 1) -> None:
    gaps = np.isnan(pixels[:, 1])
    for piece in np.split(pixels, np.flatnonzero(np.diff(gaps)) + 1) if gaps.any() else [pixels]:
        if not np.isnan(piece[0, 1]):
            stroke(painter, piece, colour, width)


def fill(painter: QPainter, pixels: Array, brush: Colour | QBrush) -> None:
    """With hard edges, so that neighbours meet with no seam."""
    smooth(painter, False)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(brush if isinstance(brush, QBrush) else QColor(brush))
    painter.drawPolygon(polygon(pixels))


def cells(painter: QPainter, view: Viewport, codes: Array, colours: Mapping[int, QColor]) -> None:
    """Colour a grid of codes whose outer points lie on the view's rim, with its first row at the bottom."""
    if view.vector:
        for code, colour in colours.items():
            if rings := outline(view, codes == code):
                painter.fillPath(path(rings), colour)
        return
    table = np.zeros(256, np.uint32)
    for code, colour in colours.items():
        table[code] = colour.rgba()
    grid = table.take(codes[::-1].astype(np.int8).view(np.uint8))
    (rows, columns), opaque = grid.shape, grid.min() >> 24 == 255
    kind = QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32
    image = QImage(grid.data, columns, rows, 4 * columns, kind)
    dx, dy = view.width / (columns - 1) / 2, view.height / (rows - 1) / 2
    smooth(painter, False)
    painter.drawImage(view.rect.adjusted(-dx, -dy, dx, dy), image)


def outline(view: Viewport, inside: Array) -> list[Array]:
    """The rings around the cells of such a grid that are flagged."""
    from contourpy import FillType, contour_generator

    v, u = (np.linspace(0, 1, count) for count in inside.shape)
    shapes, rings = contour_generator(u, v, inside.astype(float), fill_type=FillType.OuterOffset).filled(0.49, 2), []
    for corners, offsets in zip(*shapes[:2], strict=True):
        for ring in np.split(np.asarray(corners), np.asarray(offsets)[1:-1]):
            bends = np.abs(np.diff(ring, 2, axis=0)).max(axis=1) > 1e-9
            rings.append(view.from_unit(ring[np.concatenate([[True], bends, [True]])]))
    return rings


def path(rings: Sequence[Array]) -> QPainterPath:
    result = QPainterPath()
    for ring in rings:
        result.addPolygon(polygon(ring))
        result.closeSubpath()
    return result


def enlarged(grid: Array, rows: int, columns: int) -> Array:
    """By linear interpolation, so that a coarse grid's bands have smooth edges."""

    def stretch(old: int, new: int) -> Array:
        return np.maximum(1 - np.abs(np.linspace(0, old - 1, max(new, 2))[:, None] - np.arange(old)), 0)

    return stretch(grid.shape[0], rows) @ grid @ stretch(grid.shape[1], columns).T


def disc(painter: QPainter, at: Array, radius: float, inside: Colour | None, edge: QPen | None = None) -> None:
    """At one place, or at each of several."""
    smooth(painter)
    painter.setPen(edge or Qt.PenStyle.NoPen)
    painter.setBrush(QColor(inside) if inside else Qt.BrushStyle.NoBrush)
    for x, y in at.reshape(-1, 2).tolist():
        painter.drawEllipse(QPointF(x, y), radius, radius)


def arrow(painter: QPainter, start: Array, end: Array, colour: Colour, width: float = 1.4) -> None:
    length = hypot(*(end - start))
    if length < 1:
        return
    along = (end - start) / length * min(6 + 2 * width, length)
    side = np.array([-along[1], along[0]]) * 0.42
    stroke(painter, np.array([start, end - along * 0.8]), colour, width)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawPolygon(polygon(np.array([end, end - along + side, end - along - side])))
