"""Strokes, arrows, lettering and grids that all the views draw alike. Everything is in pixels."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from math import ceil, floor, hypot, log10
from typing import NamedTuple

import numpy as np
from pyqtgraph.functions import arrayToQPolygonF
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from ...core.explain.blocks import Part
from ...core.geometry.plane import snapped
from ...core.notation import Style
from ...core.numbers import Array
from .. import typeset
from ..theme import Theme, blank, faded
from ..typeset import Pen
from .viewport import Viewport

Colour = QColor | str
QUIET = Pen(11, "quiet")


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
    smooth(painter)
    painter.setPen(pen(colour, width, dashed))
    painter.drawPolyline(polygon(pixels))


def segments(painter: QPainter, ends: Array) -> None:
    """With the painter's pen, from rows of x₁, y₁, x₂ and y₂."""
    if len(ends):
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
    smooth(painter)
    painter.setPen(edge or Qt.PenStyle.NoPen)
    painter.setBrush(QColor(inside) if inside else Qt.BrushStyle.NoBrush)
    painter.drawEllipse(QPointF(*at.tolist()), radius, radius)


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


def write(painter: QPainter, theme: Theme, box: typeset.Box, at: Sequence[float] | Array, align: float = 0.5) -> None:
    """Centred on `at`, or with `align` 0 beginning there and with 1 ending there."""
    box.paint(painter, theme, at[0] - align * box.width, round(at[1] + (box.ascent - box.descent) / 2))


def plate(painter: QPainter, theme: Theme, rect: QRectF, colour: str = "") -> None:
    """A ground on which words can be read over a picture."""
    smooth(painter)
    painter.setPen(pen(theme.line))
    painter.setBrush(faded(colour or theme.card, 0.92))
    painter.drawRoundedRect(QRectF(rect.toRect()).translated(0.5, 0.5), 6, 6)
    smooth(painter, False)


def tag(painter: QPainter, theme: Theme, box: typeset.Box, at: Array, align: float = 0.5, framed: bool = False) -> None:
    """Words on a ground of their own."""
    rect = QRectF(at[0] - align * box.width, at[1] - box.height / 2, box.width, box.height)
    if framed:
        plate(painter, theme, rect.adjusted(-7, -3, 7, 3))
    else:
        smooth(painter, False)
        painter.fillRect(rect.adjusted(-2, 0, 2, 0), faded(theme.card, 0.85))
    write(painter, theme, box, at, align)


def clearest(view: Viewport, box: typeset.Box, places: Array, obstacles: Array) -> Array:
    """The first of the places for a box's middle, kept within the view, at which it covers the fewest obstacles."""
    half = np.array([box.width, box.height]) / 2
    places = np.clip(places, half + 4, np.array([view.width, view.height]) - half - 4)
    return places[hidden(box, places, obstacles).argmin()]


def hidden(box: typeset.Box, places: Array, obstacles: Array) -> Array:
    """How many obstacles a box would touch with its middle at each place."""
    across = np.abs(places[:, :1] - obstacles[:, 0]) < box.width / 2 + 7
    return (across & (np.abs(places[:, 1:] - obstacles[:, 1]) < box.height / 2 + 7)).sum(axis=1)


def covered(box: typeset.Box, at: Array) -> Array:
    """A box with its middle at a place, as obstacles for the next."""
    return at + np.outer(np.linspace(-0.5, 0.5, int(box.width) // 8 + 2), (box.width, 0))


class Caption(NamedTuple):
    """Words on a plate in the middle of the view."""

    rect: QRectF
    lines: list[typeset.Box]

    @classmethod
    def of(cls, view: Viewport, parts: Sequence[Part], top: float, width: float, style: Style) -> "Caption":
        items = list(typeset.boxes(parts, Pen(12), style, False))
        lines = [typeset.row(line) for line in typeset.wrapped(items, width - 20, 2)[:6]]
        across, down = max(line.width for line in lines) + 20, sum(line.height + 1 for line in lines) + 8
        return cls(QRectF((view.width - across) / 2, top, across, down), lines)

    def paint(self, painter: QPainter, theme: Theme) -> None:
        plate(painter, theme, self.rect)
        y = self.rect.top() + 4
        for line in self.lines:
            line.paint(painter, theme, self.rect.center().x() - line.width / 2, round(y + line.ascent))
            y += line.height + 1


def within(rect: QRectF) -> Array:
    """Places all over a rectangle, as obstacles for names."""
    across, down = (np.linspace(0, size, int(size) // 12 + 2) for size in (rect.width(), rect.height()))
    return np.stack(np.meshgrid(across + rect.left(), down + rect.top()), axis=-1).reshape(-1, 2)


def grid(painter: QPainter, theme: Theme, view: Viewport, names: Sequence[typeset.Box], on_top: bool = False) -> None:
    """Grid lines, with their numbers just inside the rim. These leave room for `axis_names`.

    `on_top` of points there are only the numbers, on grounds of their own.
    """
    smooth(painter, False)
    faint, axis_pen = (pen(faded(theme.quiet, 0 if on_top else opacity)) for opacity in (0.11, 0.42))
    put = tag if on_top else write
    for axis in range(len(names)):
        step, low = view.grid_steps[axis], view.box.corner[axis]
        style, free = Style("decimals", max(1 - floor(log10(step)), 3)), -np.inf
        for count in range(ceil(low / step), floor((low + view.box.size[axis]) / step) + 1):
            value = snapped(count * step, step)
            at = round(view.pixels(np.array([value, value]))[axis])
            painter.setPen(faint if count else axis_pen)
            painter.drawLine(QLineF(0, at, view.width, at) if axis else QLineF(at, 0, at, view.height))
            number = typeset.number(style.number(value), QUIET)
            if axis and 26 < at < view.height - 34:
                put(painter, theme, number, np.array([5, at + 8]), 0)
            elif not axis and max(free, 16) < at < view.width - number.width - 16 - names[0].width:
                put(painter, theme, number, np.array([at + 4, view.height - 10]), 0)
                free = at + number.width + 8
    if len(names) == 1:
        painter.setPen(axis_pen)
        painter.drawLine(QLineF(0, at := round(view.pixels(np.zeros(2))[1]), view.width, at))


def axis_names(
    painter: QPainter, theme: Theme, view: Viewport, names: Sequence[typeset.Box], on_top: bool = False
) -> None:
    """A long one has a ground of its own, as some line is likely to cross it."""
    for name, corner, align in zip(names, [(view.width - 8, view.height - 11), (6, 12)], (1, 0), strict=False):
        (tag if on_top or name.width > 50 else write)(painter, theme, name, np.array(corner), align)


def rim(painter: QPainter, view: Viewport, line: str, outside: str) -> None:
    """The rounded edge of a card."""
    corners = _corners(line, outside, view.ratio)
    smooth(painter, False)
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
        smooth(painter)
        painter.fillPath(ring, QColor(outside))
        disc(painter, np.array([7, 7]), 6.5, None, pen(line))
    return pixmap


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
