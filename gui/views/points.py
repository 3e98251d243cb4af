"""Points and the marks on them: as shapes when few, stamped when many, and set pixel by pixel in a crowd."""

from functools import cached_property, lru_cache, partial

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPixmap

from ...core.numbers import Array
from ..theme import STEM, Theme, blank, faded, has_stem, marker, mix
from . import ink
from .recording import Recording
from .viewport import Viewport

FEW, CROWD = 50, 5000
SHAPED = 240  # of a crowd keep their shapes, so that colour is not all that tells them apart
MOST_DRAWN = 20_000  # as shapes in a drawing, which other programs must open
RING, SELECTION = -1, -2  # in place of a class's style
_REACH = np.array([[(-4, -3)], [(-4, 3)], [(4, -3)], [(4, 3)]])  # a marker's corners


class Scatter:
    """Places within a view. Only those that can be seen are kept."""

    def __init__(self, pixels: Array, view: Viewport, of: Array | None = None) -> None:
        """The pixels may be those `of` only some rows."""
        self.few = len(pixels) <= FEW
        self.rows = np.flatnonzero(view.shows(pixels, 12 if len(pixels) <= 1000 else -1e-6))
        self.pixels = pixels if len(self.rows) == len(pixels) else pixels.T.take(self.rows, axis=1).T
        self.rows = self.rows if of is None else of[self.rows]
        self.show_in(view)
        self._dots: Array | None = None  # a crowd's cells, once they have been painted

    def show_in(self, view: Viewport) -> None:
        """On the screen or in a figure, of the same box at the same size."""
        self.view, self.crowded = view, len(self.rows) > (MOST_DRAWN if view.vector else CROWD)
        self.radius = marker_radius(SHAPED if self.crowded else len(self.rows), view)

    @cached_property
    def _footprint(self) -> Array:
        """Places that names must keep off: the points, or for a painted crowd each square of 8 pixels with some."""
        if self._dots is None:
            return self.pixels
        dots = np.pad(self._dots, [(0, -size % 4) for size in self._dots.shape])
        squares = dots.view(np.uint32).reshape(len(dots) // 4, 4, -1).any(axis=1)
        return np.argwhere(squares)[:, ::-1] * 8.0 + 4

    @cached_property
    def outposts(self) -> Array:
        """Enough places to show where the points lie."""
        return self._footprint[:: len(self._footprint) // 400 + 1].copy()

    @cached_property
    def taken(self) -> Array:
        return touched(self.view, self._footprint)

    def nearest(self, x: float, y: float, within: float = 9) -> int | None:
        """The row of the point under the pointer; of several, the one on top."""
        near = np.flatnonzero(np.abs(self.pixels[:, 0] - x) <= within)[::-1]
        distances = np.hypot(*(self.pixels[near] - (x, y)).T)
        return int(self.rows[near[distances.argmin()]]) if len(near) and distances.min() <= within else None

    def paint(
        self, painter: QPainter, theme: Theme, styles: tuple[int, ...], labels: Array, hollow: Array, grey: Array
    ) -> None:
        """`grey` has a flag for each class, and `hollow` one for each row."""
        kinds = (labels.astype(np.uint8) * 2 + hollow)[self.rows]
        colours = [
            mix(theme.card, theme.quiet, 0.45) if out else theme.of_class(s)
            for s, out in zip(styles, grey, strict=True)
        ]
        if self.crowded:
            table = [shade.rgba() for colour in colours for shade in (colour, mix(theme.card, colour, 0.45))]
            self._dots = self._paint_cells(painter, self._cells, kinds + 1, [0, *table])
        shaped = some_rows(len(kinds), SHAPED) if self.crowded else slice(None)
        pixels, kinds = self.pixels[shaped], kinds[shaped]
        for kind in np.unique(kinds).tolist():
            self._stamp(
                painter, pixels[kinds == kind], theme, styles[kind // 2], colours[kind // 2].name(), bool(kind % 2)
            )

    def mark(self, painter: QPainter, theme: Theme, flags: Array, style: int = RING) -> None:
        """Ring the rows that are flagged. In a crowd there is room for only some rings, so all are recoloured."""
        chosen = np.flatnonzero(flags if len(flags) == len(self.rows) else flags[self.rows])
        colour = theme.bad if style == RING else theme.accent
        if self.crowded and len(chosen) > 300:
            self._paint_cells(painter, self._cells[chosen], 1, [0, QColor(colour).rgba()])
            chosen = chosen[some_rows(len(chosen), SHAPED // 4)]
        if len(chosen):
            self._stamp(painter, self.pixels[chosen], theme, style, colour, True)

    def _stamp(self, painter: QPainter, pixels: Array, theme: Theme, style: int, colour: str, hollow: bool) -> None:
        shapes = partial(draw_markers, theme=theme, style=style, colour=colour, hollow=hollow, radius=self.radius)
        if isinstance(painter, Recording):
            for first in range(0, len(pixels), 100):
                painter.defer(partial(shapes, pixels=pixels[first : first + 100]))
        elif self.few:
            shapes(painter, pixels)
        else:
            self._stamp_sprite(painter, pixels, _sprite(theme, style, colour, hollow, self.radius, self.view.ratio))

    def _stamp_sprite(self, painter: QPainter, pixels: Array, sprite: QPixmap) -> None:
        ratio, fragments = self.view.ratio, PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(pixels))
        table = fragments.ndarray()
        table[:, :2] = np.rint(pixels * ratio) / ratio
        table[:, 2:] = 0, 0, sprite.width(), sprite.height(), 1 / ratio, 1 / ratio, 0, 1
        ink.smooth(painter, False)
        first, count = fragments.drawargs()
        painter.drawPixmapFragments(first, count, sprite)

    @cached_property
    def _cells(self) -> Array:
        """Each point's place in an image whose cells are two pixels wide."""
        x, y = self.pixels.T
        return (y.astype(np.int32) >> 1) * self._shape[1] + (x.astype(np.int32) >> 1)

    @property
    def _shape(self) -> tuple[int, int]:
        return self.view.height // 2 + 1, self.view.width // 2 + 1

    def _paint_cells(self, painter: QPainter, cells: Array, codes: Array | int, colours: list[int]) -> Array:
        rows, columns = self._shape
        grid = np.zeros(rows * columns, np.uint8)
        grid[cells] = codes
        image = QImage(grid.data, columns, rows, columns, QImage.Format.Format_Indexed8)
        image.setColorTable(colours)
        if not self.view.vector:
            image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)  # which Qt enlarges twice as fast
        painter.drawImage(QRectF(0, 0, 2 * columns, 2 * rows), image)
        return grid.reshape(rows, columns)


def touched(view: Viewport, pixels: Array) -> Array:
    """The cells that markers at these places touch, in a grid whose rows are as high as a name, the lowest first."""
    cell = min(max(view.width // 30, 13), 18)
    rows, columns = max(view.height // cell, 4), max(view.width // cell, 6)
    places = (pixels + _REACH) * (columns / view.width, rows / view.height) + 1
    cells = np.minimum(np.maximum(places, 0), (columns + 1, rows + 1)).astype(int)
    taken = np.zeros((rows + 2, columns + 2), bool)  # with a border for all that is out of view
    taken[cells[..., 1], cells[..., 0]] = True
    return taken[-2:0:-1, 1:-1]


@lru_cache(maxsize=8)
def some_rows(count: int, most: int) -> Array:
    """Spread over them all. Even strides would miss whole classes where these take turns."""
    return np.arange(count) if count <= most else np.unique((np.arange(most) * 0.618034 % 1 * count).astype(int))


def marker_radius(count: int, view: Viewport) -> float:
    return (5.5, 4.0, 2.5)[min((count > 60) + (count > 600) + (view.width < 320), 2)]


def halo(painter: QPainter, theme: Theme, pixels: Array, radius: float = 17) -> None:
    """Open in the middle, so that the point keeps its colour. Several are one shape, or they would bury the points."""
    ring, middle, rings = QPainterPath(), QPainterPath(), QPainterPath()
    ring.addEllipse(QPointF(), radius, radius)
    middle.addEllipse(QPointF(), 6.5, 6.5)
    ring.addPath(middle.toReversed())
    rings.setFillRule(Qt.FillRule.WindingFill)
    for x, y in pixels.reshape(-1, 2).tolist():
        rings.addPath(ring.translated(x, y))
    ink.smooth(painter)
    painter.fillPath(rings, faded(theme.accent, 0.24))


def draw_markers(
    painter: QPainter, pixels: Array, theme: Theme, style: int, colour: str, hollow: bool, radius: float
) -> None:
    """At one place, or at each of several."""
    ink.smooth(painter)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    places = pixels.reshape(-1, 2).tolist()
    if style == RING:
        painter.setPen(ink.pen(colour, 1.5 if radius > 3 else 1))
        for x, y in places:
            painter.drawEllipse(QPointF(x, y), 2.4 * radius - 2, 2.4 * radius - 2)
    elif style == SELECTION:
        painter.setPen(ink.pen(colour, 1.5))
        for x, y in places:
            painter.drawRoundedRect(QRectF(x - radius - 4, y - radius - 4, 2 * radius + 8, 2 * radius + 8), 3, 3)
    else:
        painter.setPen(ink.pen(colour, 1.6) if hollow else ink.pen(theme.card, 1 if radius > 3 else 0.5))
        painter.setBrush(QColor(theme.card if hollow else colour))
        shape = marker(style, radius - 0.8 if hollow else radius + 0.3)
        for x, y in places:
            painter.drawPath(shape.translated(x, y))


@lru_cache(maxsize=512)
def _sprite(theme: Theme, style: int, colour: str, hollow: bool, radius: float, ratio: float) -> QPixmap:
    half = round(2 * radius + 3 if style < 0 else STEM * radius + 2 if has_stem(style) else 1.55 * radius + 1)
    sprite = blank(2 * half, 2 * half, ratio)
    with QPainter(sprite) as painter:
        draw_markers(painter, np.array([half, half]), theme, style, colour, hollow, radius)
    sprite.setDevicePixelRatio(1)
    return sprite
