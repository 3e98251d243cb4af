"""The canvas: the points, and the regions of the classifier that is shown."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QPainter

from ...core.document import Document
from ...core.explain.blocks import Name, Part
from ...core.explain.regions import without_boundary
from ...core.formats.view import View
from ...core.geometry.plane import Box
from ...core.numbers import Array, fractions
from ...core.training import Frame
from ..store import Pointer, Store
from ..theme import faded
from . import brush, comparison, evidence, gestures, handles, ink, lettering, overlays, probe
from .axes import draw_grid, name_axes
from .handles import Handles
from .layer import Layer
from .legend import legend
from .lettering import NOWHERE
from .names import Names, number_rows
from .picture import Picture
from .plot import Gesture
from .points import SELECTION, Scatter, halo
from .regions import MOST_LABELLED, Regions
from .viewport import Viewport

MOST_UNEQUAL = 8  # the ratio of the data's ranges up to which the axes keep one scale


class Canvas(Picture):
    fills_itself = True

    def __init__(self, store: Store) -> None:
        super().__init__(store, "Canvas")
        self.setObjectName("canvas")
        self._still, self._remarks = Layer(opaque=True), list[tuple[Part, ...]]()
        self._numbers = Layer()  # of the axes, over a crowd that has buried them
        # What a gesture under way adds to the picture.
        self.band: QRectF | None = None
        self.held_handles: Handles | None = None
        self.brush: QPointF | None = None
        self.nudged: Document | None = None
        self._differs("axes", store.document.data.features, store.plane.axes)
        store.opened.connect(self.fit)
        store.typed_in.connect(self._bring_into_view)
        store.changed.connect(self._follow_axes)
        store.changed.connect(self.redraw)
        store.pointed.connect(self.viewport().update)

    def fit(self) -> None:
        plane = self.store.plane
        box = Box.around(plane.places(self.store.document.data.points))
        if len(plane.axes) == 1:
            box = Box(box.left, box.right, -box.size[0] / 10, box.size[0] / 10)
        equal_axes = bool(box.size.max() <= MOST_UNEQUAL * box.size.min())
        captions = plane.is_slice + (not equal_axes)  # that always stand at the top
        captions += bool(captions and self.store.notice)  # alone, it fits in the box's own margin
        self.focus_on(replace(box, top=box.top + 0.14 * captions * float(box.size[1])), equal_axes)

    def focus_on(self, box: Box, equal_axes: bool) -> None:
        self.show_box(box, equal_axes)
        self._differs("axes", self.store.document.data.features, self.store.plane.axes)
        self.store.choose(focus=box)

    def restore(self, view: View) -> None:
        if view.box:
            self.focus_on(view.box, view.equal_axes)

    @property
    def shows_all(self) -> bool:
        return len(self.scatter(self.view).rows) == len(self.store.document.data)

    def _bring_into_view(self) -> None:
        if not self.shows_all:
            self.fit()

    def toggle_equal_axes(self) -> None:
        self.show_box(self.view.box, not self.equal_axes)

    def _follow_axes(self) -> None:
        if self._differs("axes", self.store.document.data.features, self.store.plane.axes):
            self.fit()

    # Painting

    def draw(self, painter: QPainter, view: Viewport) -> None:
        store, frame = self.store, self.store.frame
        shown = store.revision, store.tally, store.hides_ahead, frame and frame.before_update, self.held_handles
        captions = self._set_captions(view)
        plates = [caption.rect for caption in captions]
        regions = self.regions(store.classifier, view) if store.classifier else None
        self._still.paint(painter, view, partial(self._draw_still, view, regions, plates), *shown, regions, *plates)
        if frame and not store.dragging_points:
            self._draw_samples_in_use(painter, view, frame)
        self._draw_hand(painter, view)
        probe.paint(painter, store, view)
        for caption in captions:
            caption.paint(painter, store.theme)

    def _set_captions(self, view: Viewport) -> list[lettering.Caption]:
        captions, under_a_name = [], any(name.width > 36 for name in self.axis_names(view)[1:])
        top = 26.0 if under_a_name else 8.0
        for words in self.captions(view.printed):
            captions.append(lettering.Caption.of(view, words, top, min(view.width - 90, 620), self.store.style))
            top = captions[-1].rect.bottom() + 4
        return captions

    def _draw_still(self, view: Viewport, regions: Regions | None, plates: list[QRectF], painter: QPainter) -> None:
        """All that neither the pointer nor a step with no update changes."""
        store, scatter = self.store, self.scatter(view)
        painter.fillRect(view.rect, store.theme.card)
        self.draw_ground(painter, view, regions)
        if regions:
            regions.stroke_faint(painter, store.theme, store.surface, "whole" in store.overlays)
        if not scatter.few:  # or they would hide the boundary
            self.draw_points(painter, view, regions)
            self._draw_marks(painter, scatter)
        ghost = self._draw_ghost(painter, view, store.frame) if store.frame else []
        taken = self._draw_evidence(painter, view, store.frame) if store.frame else NOWHERE
        if regions:
            self._draw_boundaries(painter, view, regions, np.vstack([taken, *map(lettering.within, plates)]), ghost)
        else:
            number_rows(painter, store.theme, scatter, [])
        names = self.axis_names(view)
        buried = not scatter.few and float(max(scatter.taken[0].mean(), scatter.taken[:, 0].mean())) > 0.2
        if names and buried:
            self._numbers.paint(
                painter, view, lambda own: draw_grid(own, store.theme, view, names, True), store.theme, names[0].width
            )
        name_axes(painter, store.theme, view, names, buried)
        if scatter.few:
            self.draw_points(painter, view, regions)
            self._draw_marks(painter, scatter)

    def _draw_ghost(self, painter: QPainter, view: Viewport, frame: Frame) -> list[Array]:
        """The boundary before the last update; returns its lines."""
        store = self.store
        only = store.problem if len(frame.states) > MOST_LABELLED else None
        if store.plane.axes and not store.dragging_points and (earlier := frame.earlier(only)):
            return self.coarse_regions(earlier, view).stroke_as_ghost(painter, store.theme, store.surface)
        return []

    def _draw_evidence(self, painter: QPainter, view: Viewport, frame: Frame) -> Array:
        """Returns the places that names should keep off."""
        store, theme, plane = self.store, self.store.theme, self.store.plane
        if store.document.in_force.rule == "max-margin":
            evidence.margin_band(painter, theme, frame, store.problem, plane, view)
        known = store.trainer.evidence or []
        shown = known[store.problem : store.problem + 1] + known * (len(known) <= 3)  # of many, only the chosen one
        against = next((item for item in shown if item.separable is False), None)
        return evidence.witness(painter, theme, against, plane, view) if against else NOWHERE

    def _draw_samples_in_use(self, painter: QPainter, view: Viewport, frame: Frame) -> None:
        store, rows = self.store, frame.rows_in_use(self.store.problem)
        if store.hides_ahead:
            rows = frame.training.at(frame.step + 1).rows_in_use(store.problem)[: store.settings.algorithm.single]
        if 0 < len(rows) <= 50:
            pixels = view.pixels(store.plane.places(store.document.data.points[rows]))
            halo(painter, store.theme, pixels, 17 if len(rows) == 1 else 14)

    def _draw_boundaries(
        self, painter: QPainter, view: Viewport, regions: Regions, taken: Array, ghost: list[Array]
    ) -> None:
        """With all that goes with them, and last the names, which keep off the rest."""
        store, theme, scatter = self.store, self.store.theme, self.scatter(view)
        by_hand, marks = store.document.is_by_hand and not view.printed, [taken]
        for name, (_, draw) in overlays.OVERLAYS.items():
            if draw and name in store.overlays:
                marks.append(draw(painter, store, regions))
        if len(store.plane.axes) == 1:
            marks.append(overlays.graphs(painter, store, regions))
        regions.stroke(painter, theme, store.surface, "whole" in store.overlays)
        marks += [probe.taken(store, view), comparison.overlay(painter, store, view, scatter.outposts)]
        if store.side == "quadric":
            marks.append(overlays.quadric_axes(painter, store, regions))
        if (by_hand or "w" in store.overlays) and (grips := self.held_handles or Handles.of(store, regions)):
            straight, turns = regions.classifier.terms.linear, len(store.plane.axes) == 2
            marks.append(grips.paint(painter, theme, view, by_hand and straight, turns))
        if not view.printed and (undecided := regions.classifier.scheme.undecided):
            marks.append(legend(painter, theme, view, undecided, np.vstack([scatter.outposts, taken])))
        strong = [line for _, line in regions.strong(store.surface)]
        marks.append(number_rows(painter, theme, scatter, strong + ghost))
        Names(painter, theme, store.document.data, regions, store.surface).write(scatter, np.vstack(marks))

    def _draw_marks(self, painter: QPainter, scatter: Scatter) -> None:
        store, theme = self.store, self.store.theme
        if store.tally and not store.hides_ahead:
            scatter.mark(painter, theme, store.tally.wrong)
        if len(store.selection) and not scatter.view.printed:
            flags = np.zeros(len(store.document.data), bool)
            flags[store.selection] = True
            scatter.mark(painter, theme, flags, SELECTION)

    def _draw_hand(self, painter: QPainter, view: Viewport) -> None:
        theme = self.store.theme
        if self.band:
            painter.setPen(ink.pen(theme.accent))
            painter.setBrush(faded(theme.accent, 0.08))
            painter.drawRect(self.band)
        if self.brush and self.store.tool != "add" and not view.printed:
            ink.disc(painter, np.array([self.brush.x(), self.brush.y()]), brush.RADIUS, None, ink.pen(theme.quiet))

    def captions(self, printed: bool = False) -> list[tuple[Part, ...]]:
        store, captions = self.store, list[tuple[Part, ...]]()
        data, plane, classifier = store.document.data, store.plane, store.classifier
        if store.notice and not printed:
            captions.append((Name(store.notice, most=300),))
        elif not classifier and not printed:
            captions.append(
                ("Click to add points of ", Name(data.classes[store.label]), ". Keys 1 to 9 choose the class.")
            )
        if self._differs("remarks", classifier):
            self._remarks = without_boundary(classifier) if classifier else []
        captions += self._remarks if store.tally else []
        if store.is_provisional:
            captions.append(("Provisional: training has not ended.",))
        if plane.is_slice and (plane.axes or (classifier and len(classifier.scheme.surfaces) > 1)):
            captions.append((f"A slice of {len(plane.held)}-D data; rings follow the true verdict.",))
        if not self.equal_axes:
            captions.append(("The axes have different scales.",))
        return captions

    # Hands

    def gesture_at(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> Gesture:
        if self.store.tool != "add" and not modifiers & Qt.KeyboardModifier.ShiftModifier:
            return brush.gesture_at(self, point)
        add = partial(gestures.add, self, point)
        return (
            probe.gesture_at(self, point)
            or handles.grip_at(self, point)
            or gestures.gesture_at(self, point, modifiers)
            or handles.line_at(self, point, add)
            or self.panning(point, add)
        )

    def hover(self, point: QPointF | None) -> None:
        store, view, self.brush = self.store, self.view, point
        if point is None or np.hypot(*(probe.dock(view) - (point.x(), point.y()))) < 12:
            store.point_at(None)
            return
        row = self.scatter(view).nearest(point.x(), point.y())
        under = probe.point_under(store, view, point) if row is None else fractions(store.document.data.points[row])
        store.point_at(Pointer(under, row))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not gestures.press_key(self, event):
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        gestures.open_menu(self, event)
