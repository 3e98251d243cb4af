"""A classifier's regions and boundaries."""

from copy import copy
from functools import cached_property
from math import ceil, sqrt

import numpy as np
from PySide6.QtGui import QBrush, QColor, QPainter

from ...core.classifier import Classifier
from ...core.data import Dataset
from ...core.geometry.curved import Field
from ...core.geometry.plane import Plane
from ...core.geometry.separating import separating
from ...core.geometry.straight import SQUARE, Arrangement
from ...core.numbers import Array
from ...core.schemes.base import AMBIGUOUS, Surface
from ..theme import Theme, blank, mix
from . import ink, patterns
from .viewport import Viewport

MOST_LABELLED = 10  # boundaries
MOST_FAINT = 200  # of a scheme of pairs; more would only grey the picture
MOST_GHOSTED = 500  # of a machine, whose ghost costs as much as its regions


class Regions:
    """A classifier within a view: polygons if its boundaries are straight, else a grid."""

    def __init__(self, classifier: Classifier, plane: Plane, view: Viewport, fine: bool = False) -> None:
        self.classifier, self.plane, self.view = classifier, plane, view
        self.shape: Arrangement | Field
        if classifier.terms.linear:
            self.shape = Arrangement(classifier, plane, view.box)
        else:
            cell = sqrt(len(classifier.scheme.surfaces) / 2) + 3.3
            cell = max(cell / 6.5, 1) if fine else cell
            self.shape = Field(classifier, plane, view.box, ceil(view.width / cell) + 1, ceil(view.height / cell) + 1)

    @classmethod
    def worked_out(cls, classifier: Classifier, plane: Plane, view: Viewport) -> Regions:
        """Fine ones, with nothing left to do but paint them."""
        regions = cls(classifier, plane, view, fine=True)
        _ = regions.drawn(None), regions.shape.undecided_share()
        return regions

    def shown_in(self, view: Viewport) -> Regions:
        """In a figure, of the same box at the same size."""
        shown = copy(self)
        shown.view = view
        return shown

    @cached_property
    def boundaries(self) -> list[tuple[Surface, Array]]:
        """Polylines in pixels, with the positive side on the left."""
        return [(surface, self.view.from_unit(line)) for surface, line in self.shape.boundaries()]

    def drawn(self, chosen: int | None) -> list[tuple[Surface, Array]]:
        """All the boundaries or, of hundreds, only the `chosen` one."""
        return self._only(chosen) if self._is_thicket else self.boundaries

    def strong(self, chosen: int | None) -> list[tuple[Surface, Array]]:
        return [(surface, line) for surface, line in self.drawn(chosen) if self._is_strong(surface, chosen)]

    def _only(self, place: int | None) -> list[tuple[Surface, Array]]:
        if place is None:
            return []
        surface = self.classifier.scheme.surfaces[place]
        return [(surface, self.view.from_unit(line)) for line in self.shape.level(place, 0)]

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
        brushes = {verdict: self.brush(theme, data, verdict) for verdict in {verdict for _, verdict in cells}}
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
                own.fillRect(view.rect, self.brush(theme, data, verdict))
            painter.drawPixmap(0, 0, layer)

    def stroke(self, painter: QPainter, theme: Theme, chosen: int | None = None, dash_idle: bool = False) -> None:
        """With many boundaries, only the `chosen` one is strong. The parts that separate nothing may be dashed."""
        if dash_idle := dash_idle and not self._is_thicket:
            for _, line in self.shape.boundaries(whole=True):
                ink.stroke(painter, self.view.from_unit(line), theme.quiet, 1, dashed=True)
        for surface, line in self._separating if dash_idle else self.drawn(chosen):
            if self._is_strong(surface, chosen):
                ink.stroke(painter, line, theme.plain, 1.7)

    def stroke_faint(self, painter: QPainter, theme: Theme, chosen: int | None = None, dash_idle: bool = False) -> None:
        """Those that `stroke` leaves out. They go under the points, whose shapes they would cut."""
        if self._has_faint and not self._is_thicket:
            lines = [line for s, line in (self._separating if dash_idle else self.boundaries) if s.plus != chosen]
            hairline = 1 / self.view.ratio  # which is many times quicker
            ink.stroke_all(painter, lines, mix(theme.card, theme.plain, 0.25), hairline)

    @cached_property
    def _has_faint(self) -> bool:
        return len(self.classifier.scheme.surfaces) > MOST_LABELLED and not self.classifier.scheme.joint

    @property
    def _is_thicket(self) -> bool:
        return self._has_faint and len(self.classifier.scheme.surfaces) > MOST_FAINT

    def _is_strong(self, surface: Surface, chosen: int | None) -> bool:
        return not self._has_faint or surface.plus == chosen

    @cached_property
    def _separating(self) -> list[tuple[Surface, Array]]:
        whole = self.shape.boundaries(whole=True)
        return [(s, self.view.from_unit(part)) for s, line in whole for part in separating(self.shape, line)]

    def stroke_as_ghost(self, painter: QPainter, theme: Theme, chosen: int) -> list[Array]:
        """Returns the lines. Of many, only the `chosen` one, or for a machine those around its first class."""
        surfaces = self.classifier.scheme.surfaces
        if self._has_faint:
            lines = [line for _, line in self._only(chosen)]
        elif len(surfaces) > MOST_GHOSTED:
            lines = []
        else:
            few, own = len(surfaces) <= MOST_LABELLED, surfaces[chosen].plus
            lines = [line for surface, line in self.boundaries if few or own in (surface.plus, surface.minus)]
        ink.stroke_all(painter, lines, theme.quiet, 1, dashed=True)
        return lines

    def colour(self, theme: Theme, data: Dataset, verdict: int) -> QColor:
        if verdict < 0:
            return QColor(theme.ambiguous if verdict == AMBIGUOUS else theme.quiet)
        first, *others = self.classifier.scheme.groups[verdict].classes
        return QColor(theme.quiet) if others else theme.of_class(data.styles[first])

    def brush(self, theme: Theme, data: Dataset, verdict: int) -> QBrush:
        if verdict >= 0:
            return QBrush(theme.region(self.colour(theme, data, verdict)))
        return patterns.brush(theme, verdict, self.view.ratio)
