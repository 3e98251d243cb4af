"""Moving a straight boundary by hand: drag it to shift it, a handle to turn it, and the tip of w to scale it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import floor, log10
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from ...core import by_hand
from ...core.document import Document
from ...core.geometry.hyperplane import Hyperplane, rounded
from ...core.geometry.plane import Plane
from ...core.notation import Style
from ...core.numbers import Array
from .. import typeset
from ..store import Store
from ..theme import Theme
from ..typeset import Pen
from . import ink, lettering
from .plot import Gesture, nothing
from .regions import Regions
from .viewport import Viewport

if TYPE_CHECKING:
    from .canvas import Canvas

REACH = 6  # pixels


@dataclass(frozen=True, eq=False)
class Handles:
    """Places on the chosen surface, in the plane's own units."""

    ends: Array
    foot: Array  # of w
    w: Array
    shrink: float  # w is drawn divided by this, to fit the view

    @classmethod
    def of(cls, store: Store, regions: Regions) -> Handles | None:
        flat, plane, view = store.hyperplane, store.plane, regions.view
        chosen = regions.classifier.scheme.surfaces[store.surface]
        line = next((line for surface, line in regions.drawn(store.surface) if surface is chosen), None)
        if not flat or line is None or not plane.axes or np.hypot(*(line[-1] - line[0])) < 60:
            return None
        start, end = (view.place(QPointF(*pixels)) for pixels in line[[0, -1]])
        w = np.append(flat.w[list(plane.axes)].astype(float), 0)[:2]
        pixels = np.hypot(*(w * view.scale))
        shrink = 1.0 if 20 <= pixels <= 200 else 10.0 ** floor(log10(pixels / 16))
        return cls(start + np.outer([0.18, 0.82], end - start), start + 0.4 * (end - start), w, shrink)

    @property
    def tip(self) -> Array:
        return self.foot + self.w / self.shrink

    def paint(self, painter: QPainter, theme: Theme, view: Viewport, grips: bool, turns: bool) -> Array:
        """Returns the places that names should keep off."""
        foot, tip = view.pixels(self.foot), view.pixels(self.tip)
        ink.arrow(painter, foot, tip, theme.accent, 2)
        factor = Style().number(max(self.shrink, 1 / self.shrink))
        name = "w" if self.shrink == 1 else f"w/{factor}" if self.shrink > 1 else f"{factor}w"
        box, outwards = typeset.formula(name, Pen(14, "accent", True)), (tip - foot) / (np.hypot(*(tip - foot)) or 1)
        place = tip + outwards * (9 + np.abs(outwards) @ (box.width / 2, 8))
        if view.shows(tip) and not view.shows(place, -12):  # beside the tip, as the rim is too near
            aside = (box.width / 2 + 12) * outwards[::-1] * (1, -1)
            place = lettering.clearest(view, box, tip + np.outer((1, -1), aside), tip[None])
        lettering.write(painter, theme, box, place)
        for at in [*view.pixels(self.ends)[: 2 * turns], tip + 3 * outwards] if grips else ():
            ink.disc(painter, at, 4.5, theme.card, ink.pen(theme.accent, 1.6))
        return np.vstack(
            [lettering.along(np.array([foot, tip])), lettering.covered(box, place), view.pixels(self.ends)]
        )


def _straight(store: Store, view: Viewport) -> Regions | None:
    classifier = store.classifier
    return (
        Regions(classifier, store.plane, view) if classifier and classifier.terms.linear and store.plane.axes else None
    )


def grip_at(canvas: Canvas, point: QPointF) -> Gesture | None:
    store, view, at = canvas.store, canvas.view, np.array([point.x(), point.y()])
    regions = _straight(store, view) if store.document.is_by_hand else None
    if regions and (handles := Handles.of(store, regions)):
        if np.hypot(*(view.pixels(handles.tip) - at)) <= REACH + 4:
            return _scaling(canvas, handles)
        for end, place in enumerate(view.pixels(handles.ends) if len(store.plane.axes) == 2 else ()):
            if np.hypot(*(place - at)) <= REACH + 2:
                return _turning(canvas, handles, end)
    return None


def line_at(canvas: Canvas, point: QPointF, click: Callable[[], None]) -> Gesture | None:
    regions, at = _straight(canvas.store, canvas.view), np.array([point.x(), point.y()])
    gaps = {surface: _gap(at, *line) for surface, line in regions.drawn(canvas.store.surface)} if regions else {}
    if not regions or regions.classifier.terms.bias is None or min(gaps.values(), default=np.inf) > REACH - 1:
        return None
    return _shifting(canvas, regions.classifier.scheme.surfaces.index(min(gaps, key=gaps.__getitem__)), click)


def _gap(at: Array, start: Array, end: Array) -> float:
    along = end - start
    return float(np.hypot(*(start + np.clip((at - start) @ along / (along @ along), 0, 1) * along - at)))


# given the document by hand, its surface and the pointer
type Change = Callable[[Document, Hyperplane, Array], Document]


def _dragging(
    canvas: Canvas, surface: int, change: Change, cursor: Qt.CursorShape, click: Callable[[], None] = nothing
) -> Gesture:
    store = canvas.store
    base, shown = store.history.current, store.classifier

    def move(to: QPointF) -> None:
        if store.history.current is base:  # else it was undone or edited in mid-drag
            store.surface, taken = surface, by_hand.taken(base, shown)
            if taken.by_hand and (flat := Hyperplane.of(taken.by_hand.surface(surface), taken.terms)):
                store.preview(change(taken, flat, canvas.view.place(to)))

    def finish(action: Callable[[], None]) -> None:
        canvas.held_handles = None
        action()

    return Gesture(move, click, lambda: finish(store.commit_preview), lambda: finish(store.drop_preview), cursor)


def _point(plane: Plane, place: Array) -> Array:
    return plane.points(place[None])[0]


def _shifting(canvas: Canvas, surface: int, click: Callable[[], None]) -> Gesture:
    def change(document: Document, flat: Hyperplane, place: Array) -> Document:
        return by_hand.move_surface(
            document, surface, flat.through(_point(canvas.store.plane, canvas.view.snap(place)))
        )

    return _dragging(canvas, surface, change, Qt.CursorShape.SizeAllCursor, click)


def _turning(canvas: Canvas, handles: Handles, end: int) -> Gesture:
    """About the other handle or, with no bias, about the origin."""
    store, surface, plane = canvas.store, canvas.store.surface, canvas.store.plane
    pivot = canvas.view.snap(handles.ends[1 - end]) * (store.document.terms.bias is not None)
    sense = np.sign((handles.ends[end] - pivot) @ (handles.ends[1] - handles.ends[0]))

    def change(document: Document, flat: Hyperplane, place: Array) -> Document:
        if not (place - pivot).any() or not sense:
            return document
        turned = flat.turned(_point(plane, pivot), sense * (place - pivot), plane.axes)
        ends, w = np.array([place, pivot] if end == 0 else [pivot, place]), turned.w[list(plane.axes)].astype(float)
        canvas.held_handles = replace(handles, ends=ends, foot=ends[0] + 0.34 * (ends[1] - ends[0]), w=w)
        return by_hand.move_surface(document, surface, turned)

    return _dragging(canvas, surface, change, Qt.CursorShape.PointingHandCursor)


def _scaling(canvas: Canvas, handles: Handles) -> Gesture:
    surface, scale = canvas.store.surface, canvas.view.scale

    def change(document: Document, flat: Hyperplane, place: Array) -> Document:
        drawn = (handles.tip - handles.foot) * scale
        factor = rounded(np.array([max((place - handles.foot) * scale @ drawn / (drawn @ drawn), 0.05)]), 2)[0]
        canvas.held_handles = replace(handles, w=handles.w * float(factor))
        return by_hand.scale_surface(document, surface, factor)

    return _dragging(canvas, surface, change, Qt.CursorShape.PointingHandCursor)
