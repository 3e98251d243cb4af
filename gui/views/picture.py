"""The points and regions that the canvas and the comparison of schemes both show."""

from functools import partial

import numpy as np
from PySide6.QtGui import QPainter

from ...core.explain.blocks import Name
from ...core.schemes.base import LEFT_OUT, places
from .. import typeset
from ..panel import Memo
from ..store import Store
from ..typeset import Pen
from . import ink
from .plot import Plot
from .points import Scatter
from .regions import Regions
from .viewport import Viewport


class Picture(Plot):
    """The points and the regions, with none of the canvas's marks or gestures."""

    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store, name)
        self._grid, self._points = ink.Layer(), ink.Layer()
        self._differs = Memo()
        self._scatter = Scatter(np.zeros((0, 2)), self.view)

    def scatter(self, view: Viewport) -> Scatter:
        points, plane = self.store.document.data.points, self.store.plane
        if self._differs("scatter", points, plane.axes or plane, view):
            self._scatter = Scatter(view.pixels(plane.places(points)), view)
        return self._scatter

    def draw_ground(self, painter: QPainter, view: Viewport, regions: Regions | None) -> None:
        theme, data, plane = self.store.theme, self.store.document.data, self.store.plane
        if regions:
            regions.fill(painter, theme, data)
        names = [Name(data.features[axis]) for axis in plane.axes] or [Name("r, along w"), Name("across w")]
        titles = [typeset.word(name.shortened, Pen(12, "quiet", True)) for name in names]
        self._grid.paint(painter, view, partial(ink.grid, theme=theme, view=view, names=titles), theme, *names)

    def draw_points(self, painter: QPainter, view: Viewport, regions: Regions | None, numbered: bool = True) -> None:
        theme, data, scatter = self.store.theme, self.store.document.data, self.scatter(view)
        grey = np.zeros(len(data.classes), bool)
        if regions:
            grey = places(regions.classifier.scheme.groups, len(data.classes)) == LEFT_OUT

        def draw(own: QPainter) -> None:
            scatter.paint(own, theme, data.styles, data.labels, data.test, grey)
            if numbered:
                scatter.number(own, theme)

        self._points.paint(painter, view, draw, theme, data, scatter, grey.tobytes())
