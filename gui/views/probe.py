"""The probe on the canvas: a mark that can be pinned, and a line that reads it."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from ...core.explain.probe import readout
from ...core.numbers import Array, fractions
from .. import typeset
from ..store import Store
from ..theme import Theme
from ..typeset import Pen
from . import ink, lettering
from .plot import Gesture
from .viewport import Viewport

if TYPE_CHECKING:
    from .canvas import Canvas

_ARMS = np.array([[(-10, 0), (10, 0)], [(0, -10), (0, 10)]])


def dock(view: Viewport) -> Array:
    """Where the probe waits while it is not pinned."""
    return np.array([view.width - 20.0, 20.0])


def point_under(store: Store, view: Viewport, at: QPointF) -> Array:
    return fractions(store.plane.tidy(store.plane.points(view.snap(view.place(at))[None]))[0])


def pin(store: Store, point: Array | None) -> None:
    """Pinning opens the probe's own view, unless one is open that shows the probe too."""
    store.choose(probe=point, side=store.side if point is None or store.side in ("unit", "lifted") else "probe")


def gesture_at(canvas: Canvas, point: QPointF) -> Gesture | None:
    store, view = canvas.store, canvas.view
    if not store.classifier or np.hypot(*(_pixels(store, view) - (point.x(), point.y()))) > 11:
        return None
    return Gesture(
        lambda to: pin(store, point_under(store, canvas.view, to)),
        lambda: toggle(canvas),
        cursor=Qt.CursorShape.OpenHandCursor,
    )


def toggle(canvas: Canvas) -> None:
    """Put the probe away, or pin it under the pointer or in the middle of the view."""
    store, view = canvas.store, canvas.view
    wanted = store.pointer.point if store.pointer else point_under(store, view, view.rect.center())
    pin(store, wanted if store.probe is None else None)


def _pixels(store: Store, view: Viewport) -> Array:
    return dock(view) if store.probe is None else view.pixels(store.plane.places(store.probe.astype(float)[None]))[0]


def _to_the_foot(store: Store, view: Viewport) -> Array | None:
    """The segment from the probe to the nearest point of a flat boundary."""
    point, plane = store.probed, store.plane
    if point is None or (store.probe is None and store.side != "probe") or (plane.is_slice and plane.axes):
        return None
    flat = store.hyperplane
    return view.segment(*plane.places(np.array([point, flat.foot(point)], float))) if flat else None


def taken(store: Store, view: Viewport) -> Array:
    """The places that names should keep off. A probe that only follows the pointer does not move them."""
    places = [_pixels(store, view) + np.array([(0, -6), (0, 6)])]
    if store.probe is not None and (words := _readout(store, store.probe)):
        places.append(lettering.covered(words, _readout_place(view), 0))
    if store.probe is not None and (ends := _to_the_foot(store, view)) is not None:
        places += [lettering.along(ends), ends]
    return np.vstack(places)


def _readout(store: Store, point: Array | None) -> typeset.Box | None:
    if point is None or not store.classifier or store.quizzed or store.hides_ahead:
        return None
    return typeset.line(readout(store.classifier, point, store.surface), Pen(12), store.style, False)


def _readout_place(view: Viewport) -> Array:
    return np.array([36, view.height - 36])


def paint(painter: QPainter, store: Store, view: Viewport) -> None:
    theme, classifier = store.theme, store.classifier
    if not classifier or (view.printed and store.probed is None):
        return
    if (ends := _to_the_foot(store, view)) is not None:
        _perpendicular(painter, theme, *ends)
    mark(painter, theme, _pixels(store, view), theme.quiet if store.probe is None else theme.accent)
    if words := _readout(store, store.pointer.point if store.pointer else store.probe):
        lettering.tag(painter, theme, words, _readout_place(view), 0, framed=True)


def mark(painter: QPainter, theme: Theme, at: Array, colour: str) -> None:
    ink.disc(painter, at, 6, theme.card, ink.pen(colour, 1.6))
    ink.stroke_all(painter, list(at + _ARMS), colour, 1.4)


def _perpendicular(painter: QPainter, theme: Theme, at: Array, foot: Array) -> None:
    ink.stroke(painter, np.array([at, foot]), theme.accent, 1.6)
    ink.disc(painter, foot, 3.5, theme.accent)
    if (length := np.hypot(*(at - foot))) > 24:
        along = (at - foot) / length
        side = np.array([-along[1], along[0]])
        ink.stroke(painter, foot + 8 * np.array([along, along + side, side]), theme.accent)
        lettering.write(painter, theme, typeset.formula("r", Pen(14, "accent")), (at + foot) / 2 - 10 * side)
        lettering.write(painter, theme, typeset.formula("xₚ", Pen(14, "accent")), foot - 14 * along)
