"""The canvas: the points, and the regions of the classifier at this step."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QPainter

from ...core.classifier import Classifier
from ...core.data import Dataset
from ...core.explain.blocks import Name, Part
from ...core.explain.regions import without_boundary
from ...core.geometry.plane import Box, Plane
from ...core.schemes.base import LEFT_OUT, places
from ...core.training import Frame
from .. import typeset
from ..panel import Memo
from ..store import Store
from ..theme import faded
from ..typeset import Pen
from . import evidence, gestures, ink
from .plot import Gesture, Plot
from .points import SELECTION, Scatter, halo
from .regions import Regions, legend
from .viewport import Viewport

MOST_UNEQUAL = 8  # the ratio of the data's ranges up to which the axes keep one scale


class Canvas(Plot):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "Canvas")
        self.setObjectName("canvas")
        self.band: QRectF | None = None  # of a selection under way
        self._grid, self._points = ink.Layer(), ink.Layer()
        self._differs = Memo()
        self._scatter = Scatter(np.zeros((0, 2)), self.view)
        self._differs("axes", store.document.data.features, store.plane.axes)
        store.opened.connect(self.fit)
        store.changed.connect(self._follow_axes)

    def fit(self) -> None:
        plane = self.store.plane
        box = Box.around(plane.places(self.store.document.data.points))
        self.show_box(box, bool(box.size.max() <= MOST_UNEQUAL * box.size.min()) or len(plane.axes) == 1)

    def toggle_equal_axes(self) -> None:
        self.show_box(self.view.box, not self.equal_axes)

    def _follow_axes(self) -> None:
        if self._differs("axes", self.store.document.data.features, self.store.plane.axes):
            self.fit()

    def scatter(self, view: Viewport) -> Scatter:
        points, plane = self.store.document.data.points, self.store.plane
        if self._differs("scatter", points, plane.axes, view):
            self._scatter = Scatter(view.pixels(plane.places(points)), view)
        return self._scatter

    # Painting

    def draw(self, painter: QPainter, view: Viewport) -> None:
        store, theme, plane, scatter = self.store, self.store.theme, self.store.plane, self.scatter(view)
        data, classifier, frame = store.document.data, store.classifier, store.frame
        regions = classifier and Regions(classifier, plane, view, self.at_rest)
        if regions:
            regions.fill(painter, theme, data)
            if not regions.classifier.terms.linear:
                self.refine_at_rest()
        self._grid.paint(painter, view, partial(self._draw_grid, view, data, plane), theme, data.features, plane.axes)
        if not scatter.few:
            self._draw_points(painter, view, scatter, classifier)
        if frame:
            self._draw_training(painter, view, frame)
        if regions:
            regions.stroke(painter, theme, store.problem)
            regions.label(painter, theme, data, scatter.pixels[:: len(scatter.pixels) // 400 + 1], store.problem)
            legend(painter, theme, view, regions.classifier.scheme.undecided)
        if scatter.few:
            self._draw_points(painter, view, scatter, classifier)
        self._draw_marks(painter, scatter)
        top = 8.0
        for words in self._captions():
            top = ink.caption(painter, theme, view, words, top, min(view.width - 90, 620), store.style)

    def _draw_grid(self, view: Viewport, data: Dataset, plane: Plane, painter: QPainter) -> None:
        names = [typeset.line([Name(data.features[axis])], Pen(12, "quiet", True)) for axis in plane.axes]
        ink.grid(painter, self.store.theme, view, names, floor_only=len(names) == 1)

    def _draw_points(self, painter: QPainter, view: Viewport, scatter: Scatter, classifier: Classifier | None) -> None:
        theme, data = self.store.theme, self.store.document.data
        grey = np.zeros(len(data.classes), bool)
        if classifier:
            grey = places(classifier.scheme.groups, len(data.classes)) == LEFT_OUT

        def draw(own: QPainter) -> None:
            scatter.paint(own, theme, data.styles, data.labels, data.test, grey)
            scatter.number(own, theme)

        self._points.paint(painter, view, draw, theme, data, scatter, grey.tobytes())

    def _draw_training(self, painter: QPainter, view: Viewport, frame: Frame) -> None:
        store, theme, plane = self.store, self.store.theme, self.store.plane
        if frame.previous:
            Regions(frame.previous, plane, view).stroke_as_ghost(painter, theme, store.problem)
        if store.document.in_force.rule == "max-margin":
            evidence.margin_band(painter, theme, frame, store.problem, plane, view)
        known = store.trainer.evidence or []
        if against := [item for item in (*known[store.problem :], *known) if item.separable is False]:
            evidence.witness(painter, theme, against[0], plane, view)
        rows = frame.rows_in_use(store.problem)
        for at in view.pixels(plane.places(store.document.data.points[rows])) if len(rows) <= 50 else ():
            halo(painter, theme, at, 17 if len(rows) == 1 else 14)

    def _draw_marks(self, painter: QPainter, scatter: Scatter) -> None:
        store, theme = self.store, self.store.theme
        if store.tally:
            scatter.mark(painter, theme, store.tally.wrong)
        if len(store.selection):
            flags = np.zeros(len(store.document.data), bool)
            flags[store.selection] = True
            scatter.mark(painter, theme, flags, SELECTION)
        if self.band:
            painter.setPen(ink.pen(theme.accent))
            painter.setBrush(faded(theme.accent, 0.08))
            painter.drawRect(self.band)

    def _captions(self) -> list[tuple[Part, ...]]:
        store, captions = self.store, list[tuple[Part, ...]]()
        data, plane = store.document.data, store.plane
        if store.notice:
            captions.append((Name(store.notice, most=300),))
        elif not store.classifier:
            captions.append(
                ("Click to add points of ", Name(data.classes[store.label]), ". Keys 1 to 9 choose the class.")
            )
        if store.classifier:
            captions += without_boundary(store.classifier)
        if store.frame and store.at_end and not store.frame.training.finished:
            captions.append(("Provisional: training has not ended.",))
        if plane.is_slice:
            captions.append((f"A slice of {len(plane.held)} dimensions. Rings follow each point’s true verdict.",))
        if not self.equal_axes:
            captions.append(("The axes have different scales.",))
        return captions

    # Hands

    def gesture_at(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> Gesture:
        return gestures.gesture_at(self, point, modifiers)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not gestures.press_key(self, event):
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        gestures.open_menu(self, event)
