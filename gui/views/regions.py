"""A classifier's regions and boundaries, with their names."""

from dataclasses import replace
from functools import cached_property, lru_cache
from math import ceil, sqrt

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush, QColor, QPainter

from ...core.classifier import Classifier
from ...core.data import Dataset
from ...core.explain.blocks import Name
from ...core.geometry.curved import Field
from ...core.geometry.labels import Spot, spots
from ...core.geometry.plane import Plane
from ...core.geometry.separating import separating
from ...core.geometry.straight import SQUARE, Arrangement
from ...core.numbers import Array
from ...core.schemes import TwoClass
from ...core.schemes.base import AMBIGUOUS, UNDECIDED, Surface
from .. import typeset
from ..theme import Theme, blank, mix
from ..typeset import Pen
from . import ink, lettering, patterns
from .points import Scatter, touched
from .viewport import Viewport

MOST_LABELLED = 10  # boundaries
_TRIED = np.array([0.5, 0.38, 0.62, 0.26, 0.74, 0.14, 0.86])  # shares of a boundary's length at which to label it
_CORNERS = np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])


class Regions:
    """A classifier within a view: polygons if its boundaries are straight, else a grid."""

    def __init__(self, classifier: Classifier, plane: Plane, view: Viewport, fine: bool = False) -> None:
        self.classifier, self.plane, self.view = classifier, plane, view
        self.shape: Arrangement | Field
        if classifier.terms.linear:
            self.shape = Arrangement(classifier, plane, view.box)
        else:
            cell = sqrt(len(classifier.scheme.surfaces) / 6) + 3.6
            cell = max(cell / 5, 1) if fine else cell
            self.shape = Field(classifier, plane, view.box, ceil(view.width / cell) + 1, ceil(view.height / cell) + 1)

    @cached_property
    def boundaries(self) -> list[tuple[Surface, Array]]:
        """Polylines in pixels, with the positive side on the left."""
        return [(surface, self.view.from_unit(line)) for surface, line in self.shape.boundaries()]

    def fill(self, painter: QPainter, theme: Theme, data: Dataset) -> None:
        view = self.view
        if isinstance(self.shape, Field):
            self._fill_grid(painter, theme, data, self.shape.verdicts)
        elif self.shape.tangled and not view.vector:
            self._fill_grid(painter, theme, data, self.shape.raster(view.width + 1, view.height + 1))
        else:
            self._fill_cells(painter, theme, data, self.shape)

    def _fill_cells(self, painter: QPainter, theme: Theme, data: Dataset, shape: Arrangement) -> None:
        view, cells = self.view, shape.cells if shape.ground is None else [(SQUARE, shape.ground), *shape.cells]
        brushes = {verdict: self._brush(theme, data, verdict) for verdict in {verdict for _, verdict in cells}}
        for corners, verdict in cells:
            if not view.vector or verdict >= 0:
                ink.fill(painter, view.from_unit(np.array(corners)), brushes[verdict])
            else:
                ink.fill(painter, pixels := view.from_unit(np.array(corners)), theme.card)
                patterns.draw(painter, theme, verdict, [pixels])
        painter.setBrush(QBrush())  # at double scale, Qt misplaces text while a pattern is the brush

    def _fill_grid(self, painter: QPainter, theme: Theme, data: Dataset, verdicts: Array) -> None:
        scheme, view = self.classifier.scheme, self.view
        tints = {verdict: theme.region(self.colour(theme, data, verdict)) for verdict in range(len(scheme.groups))}
        ink.cells(painter, view, verdicts, tints)
        for verdict in (verdict for verdict in scheme.undecided if (verdicts == verdict).any()):
            if view.vector:
                patterns.draw(painter, theme, verdict, ink.outline(view, verdicts == verdict))
                continue
            layer = blank(view.width, view.height, view.ratio)
            with QPainter(layer) as own:
                ink.cells(own, view, verdicts, {verdict: QColor("black")})
                own.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
                own.fillRect(view.rect, self._brush(theme, data, verdict))
            painter.drawPixmap(0, 0, layer)

    def stroke(self, painter: QPainter, theme: Theme, chosen: int | None = None, dash_idle: bool = False) -> None:
        """With many boundaries, only the `chosen` one is strong. The parts that separate nothing may be dashed."""
        if dash_idle:
            for _, line in self.shape.boundaries(whole=True):
                ink.stroke(painter, self.view.from_unit(line), theme.quiet, 1, dashed=True)
        for surface, line in self._separating if dash_idle else self.boundaries:
            if not self._has_faint or surface.plus == chosen:
                ink.stroke(painter, line, theme.plain, 1.7)

    def stroke_faint(self, painter: QPainter, theme: Theme, chosen: int | None = None, dash_idle: bool = False) -> None:
        """Those that `stroke` leaves out. They go under the points, whose shapes they would cut."""
        if self._has_faint:
            colour = mix(theme.card, theme.plain, 0.25)
            for surface, line in self._separating if dash_idle else self.boundaries:
                if surface.plus != chosen:
                    ink.stroke(painter, line, colour)

    @property
    def _has_faint(self) -> bool:
        return len(self.classifier.scheme.surfaces) > MOST_LABELLED and not self.classifier.scheme.joint

    @cached_property
    def _separating(self) -> list[tuple[Surface, Array]]:
        whole = self.shape.boundaries(whole=True)
        return [(s, self.view.from_unit(part)) for s, line in whole for part in separating(self.shape, line)]

    def stroke_as_ghost(self, painter: QPainter, theme: Theme, chosen: int | None = None) -> None:
        crowded = len(self.classifier.scheme.surfaces) > MOST_LABELLED
        for surface, line in self.boundaries:
            if not crowded or surface.plus == chosen:
                ink.stroke(painter, line, theme.quiet, 1, dashed=True)

    def label(
        self, painter: QPainter, theme: Theme, data: Dataset, scatter: Scatter, marks: Array, chosen: int | None = None
    ) -> None:
        """Name the boundaries and the regions, clear of each other, of the points and of other `marks`."""
        longest, some = dict(sorted(self.boundaries, key=lambda item: len(item[1]))), scatter.outposts
        for surface, line in longest.items():
            if len(longest) <= MOST_LABELLED or (surface.plus == chosen and surface.minus is None):
                places = self._label_boundary(painter, theme, surface, line, np.vstack([some, marks]))
                marks = np.vstack([marks, places])
        scheme, marked, crowd = self.classifier.scheme, touched(self.view, marks), scatter.taken
        rim = ceil(16 * len(marked) / self.view.height)  # cells for the axes' names and numbers
        marked[:rim] = marked[-rim:] = marked[:, :2] = True
        faint = self._has_faint  # a name may cross such lines
        lines = [] if scheme.joint else [s.plus for s in scheme.surfaces if not faint or s.plus == chosen]
        found = spots(self.classifier, self.plane, self.view.box, marked | crowd, lines)
        named = {spot.verdict for spot in found if self._label_region(painter, theme, data, spot, False)}
        if not named.issuperset(range(len(scheme.groups))) and crowd.mean() > 0.4:  # there is no room but on the crowd
            for spot in spots(self.classifier, self.plane, self.view.box, marked, lines):
                if spot.verdict not in named:
                    self._label_region(painter, theme, data, spot, True)

    def _label_region(self, painter: QPainter, theme: Theme, data: Dataset, spot: Spot, on_crowd: bool) -> bool:
        """Whether some form of its name had room."""
        left, right = spot.left * self.view.width + 4, spot.right * self.view.width - 4
        name = next((box for box in self._names(theme, data, spot.verdict) if box.width <= right - left), None)
        if name:
            x, y = self.view.from_unit(np.array(spot.place))
            x = min(max(x, left + name.width / 2), right - name.width / 2)
            if spot.verdict >= 0 and not on_crowd:  # so that no faint or dashed line runs through it
                ink.smooth(painter, False)
                ground = QRectF(x - name.width / 2, y - 0.4 * name.height, name.width, 0.8 * name.height)
                painter.fillRect(ground, self._brush(theme, data, spot.verdict))
            (lettering.tag if on_crowd else lettering.write)(painter, theme, name, np.array([x, y]))
        return name is not None

    def _label_boundary(
        self, painter: QPainter, theme: Theme, surface: Surface, line: Array, obstacles: Array
    ) -> Array:
        """An arrow to the positive side and the symbol beyond it; returns the places that they take."""
        steps = np.diff(line, axis=0)
        lengths = np.hypot(*steps.T)
        ends = np.cumsum(lengths)
        if ends[-1] < 30:
            return np.zeros((0, 2))
        tried = _TRIED[len(self.plane.axes) == 1 :] * ends[-1]  # with one feature, the middle is on the axis
        piece = np.searchsorted(ends, tried)
        along = steps[piece] / lengths[piece, None]
        feet, normals = line[piece + 1] - along * (ends[piece] - tried)[:, None], along[:, ::-1] * (1, -1)
        for word in (34, -24):  # where the positive side is a mere corner, the symbol goes behind
            places = feet + word * normals
            room = np.minimum(places, (self.view.width, self.view.height) - places).min(axis=1)
            if room.max() >= 20:
                break
        if len(obstacles):
            gaps = (feet + 0.7 * word * normals)[:, None] - obstacles
            room = np.minimum(room, np.sqrt((gaps * gaps).sum(axis=2).min(axis=1)))
        best = int(np.minimum(room, 34).argmax())
        tail = feet[best] + min(word / 2, 0) * normals[best]
        ink.arrow(painter, tail, tail + 22 * normals[best], theme.plain, 1.2)
        lettering.write(painter, theme, symbol := typeset.formula(surface.symbol, Pen(14)), places[best])
        corners = places[best] + _CORNERS * (symbol.width / 2, 5)
        return np.vstack([corners, tail + 12 * normals[best]])

    def _names(self, theme: Theme, data: Dataset, verdict: int) -> list[typeset.Box]:
        """Ways to name a region, the fullest first."""
        scheme, tone = self.classifier.scheme, theme.lettering(self.colour(theme, data, verdict)).name()
        if verdict < 0:
            return [typeset.word(UNDECIDED[verdict], Pen(12, tone, True))] if verdict in scheme.undecided else []
        name = Name(scheme.groups[verdict].name)
        fuller = [(name, f"   $g {'><'[verdict]} 0$")] if isinstance(scheme, TwoClass) else []
        shorter = [((replace(name, most=most),), 11) for most in (name.most, 14, 8)]
        return [
            _name(parts, Pen(size, tone, True)) for parts, size in [*((f, 15) for f in fuller), ((name,), 15), *shorter]
        ]

    def colour(self, theme: Theme, data: Dataset, verdict: int) -> QColor:
        if verdict < 0:
            return QColor(theme.ambiguous if verdict == AMBIGUOUS else theme.quiet)
        first, *others = self.classifier.scheme.groups[verdict].classes
        return QColor(theme.quiet) if others else theme.of_class(data.styles[first])

    def _brush(self, theme: Theme, data: Dataset, verdict: int) -> QBrush:
        if verdict >= 0:
            return QBrush(theme.region(self.colour(theme, data, verdict)))
        return patterns.brush(theme, verdict, self.view.ratio)


@lru_cache(maxsize=512)
def _name(parts: tuple[str | Name, ...], pen: Pen) -> typeset.Box:
    return typeset.line(parts, pen, in_math=False).merged()


def legend(painter: QPainter, theme: Theme, view: Viewport, verdicts: tuple[int, ...]) -> Array:
    """Returns the places that it takes."""
    words = [typeset.word(UNDECIDED[verdict], Pen(11)) for verdict in verdicts]
    width = sum(word.width + 30 for word in words) + 6
    x, y = view.width - width - 8, view.height - 46
    if not words:
        return np.zeros((0, 2))
    lettering.plate(painter, theme, rect := QRectF(x, y, width, 22))
    for verdict, word in zip(verdicts, words, strict=True):
        patterns.swatch(painter, theme, verdict, np.array([x + 16, y + 11]))
        lettering.write(painter, theme, word, (x + 29, y + 11), 0)
        x += word.width + 30
    return lettering.within(rect)
