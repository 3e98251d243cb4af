"""The points and regions that the canvas and the comparison of schemes both show."""

from collections.abc import Hashable
from functools import partial

import numpy as np
from PySide6.QtGui import QPainter

from ...core.classifier import Classifier
from ...core.explain.blocks import Name
from ...core.schemes.base import LEFT_OUT, places
from .. import typeset
from ..jobs import Latest
from ..panel import Memo
from ..store import Store
from ..typeset import Pen
from .axes import draw_grid
from .layer import Layer
from .lettering import NOWHERE
from .plot import Plot
from .points import Scatter, some_rows
from .regions import Regions
from .viewport import Viewport


class Picture(Plot):
    """The points and the regions, with none of the canvas's marks or gestures."""

    most_points = 0  # beyond which only some are drawn; 0 for no limit

    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store, name)
        self._grid, self._points = Layer(), Layer()
        self._differs, self._recent = Memo(), dict[Hashable, Regions]()
        self._fine = Latest[Regions](self)
        self._fine.ready.connect(self.viewport().update)
        self._scatter = Scatter(NOWHERE, self.view)

    def scatter(self, view: Viewport) -> Scatter:
        points, plane = self.store.document.data.points, self.store.plane
        if self._differs("scatter", points, plane.axes or plane, view.box, view.width, view.height):
            rows = some_rows(len(points), self.most_points) if self.most_points else None
            self._scatter = Scatter(view.pixels(plane.places(points if rows is None else points[rows])), view, rows)
        self._scatter.show_in(view)
        return self._scatter

    def regions(self, classifier: Classifier, view: Viewport) -> Regions:
        """Curved ones are coarse until the view is at rest and the fine ones have been worked out."""
        if classifier.terms.linear:
            self._fine.forget()
            return self.coarse_regions(classifier, view)
        self.refine_at_rest()
        if view.printed and self._fine.busy:  # a figure cannot wait
            self._fine.forget()
        if self.at_rest or view.printed:
            work = partial(Regions.worked_out, classifier, self.store.plane, self.view)
            fine = self._fine.of(self._key(classifier, self.view), work, slow=not view.printed)
            if fine and not self._fine.busy:
                return fine.shown_in(view) if view.printed else fine
        return self.coarse_regions(classifier, view)

    def coarse_regions(self, classifier: Classifier, view: Viewport) -> Regions:
        """The last few are kept: this step's ghost was the last step's boundary, and hovering changes neither."""
        key = self._key(classifier, view)
        known = self._recent.pop(key, None) or Regions(classifier, self.store.plane, view)
        self._recent = {**dict(list(self._recent.items())[-2:]), key: known}
        return known

    def _key(self, classifier: Classifier, view: Viewport) -> Hashable:
        weights = classifier.floats.tobytes(), classifier.exact
        return weights, id(classifier.scheme), classifier.terms, self.store.plane, view

    def axis_names(self, view: Viewport) -> list[typeset.Box]:
        """A thumbnail, whose points reach its rims, has no axes."""
        if view.height < 140:
            return []
        features, axes = self.store.document.data.features, self.store.plane.axes
        names = [Name(features[axis]).shortened for axis in axes] or ["r, along w", "across w"]
        rooms = view.width * 2 // 3, max(view.width - 40, 24)
        return [typeset.fitted(name, Pen(12, "quiet", True), room) for name, room in zip(names, rooms, strict=False)]

    def draw_ground(self, painter: QPainter, view: Viewport, regions: Regions | None) -> None:
        theme, names = self.store.theme, self.axis_names(view)
        if regions:
            regions.fill(painter, theme, self.store.document.data)
        if names:
            grid = partial(draw_grid, theme=theme, view=view, names=names)
            self._grid.paint(painter, view, grid, theme, len(names), names[0].width)

    def draw_points(self, painter: QPainter, view: Viewport, regions: Regions | None) -> None:
        theme, data, scatter = self.store.theme, self.store.document.data, self.scatter(view)
        grey = np.zeros(len(data.classes), bool)
        if regions:
            grey = places(regions.classifier.scheme.groups, len(data.classes)) == LEFT_OUT
        draw = partial(scatter.paint, theme=theme, styles=data.styles, labels=data.labels, hollow=data.test, grey=grey)
        self._points.paint(painter, view, draw, theme, data, scatter, grey.tobytes())
