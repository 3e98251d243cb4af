"""What the mouse and the keys do on the canvas."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent
from PySide6.QtWidgets import QMenu

from ...core import edits
from ...core.document import Document
from ...core.geometry.plane import Plane, shifted
from ...core.notation import counted, shown_name
from ...core.numbers import Array
from ..store import NO_ROWS, Store
from ..theme import class_icon
from ..widgets import popup, shortcut_safe
from .plot import ARROWS, Gesture
from .probe import pin, point_under

if TYPE_CHECKING:
    from .canvas import Canvas


def gesture_at(canvas: Canvas, point: QPointF, modifiers: Qt.KeyboardModifier) -> Gesture | None:
    row = canvas.scatter(canvas.view).nearest(point.x(), point.y())
    if modifiers & Qt.KeyboardModifier.ShiftModifier:
        return _selecting(canvas, point, row)
    return None if row is None else _moving(canvas, point, row)


def add(canvas: Canvas, point: QPointF) -> None:
    store, view = canvas.store, canvas.view
    store.edit(edits.add_points, store.plane.tidy(store.plane.points(view.snap(view.place(point))[None])), store.label)


def _moving(canvas: Canvas, point: QPointF, row: int) -> Gesture:
    """The point under the pointer snaps; the rest of the selection keeps its distance."""
    store, plane = canvas.store, canvas.store.plane
    base, rows = store.history.current, store.selection if row in store.selection else np.array([row])
    origin = plane.places(base.data.points[[row]])[0]
    offset = origin - canvas.view.place(point)

    def move(to: QPointF) -> None:
        if store.history.current is base:  # else it was undone or edited in mid-drag
            store.selection, place = rows, canvas.view.snap(canvas.view.place(to) + offset)
            places = shifted(plane.places(base.data.points[rows]), place - origin)
            places[rows == row] = place
            store.preview(_placed(base, plane, rows, places))

    def end() -> None:
        moved = not np.array_equal(store.document.data.points, base.data.points)
        store.commit(store.document if moved else store.history.current)

    return Gesture(move, partial(store.select, np.array([row])), end, store.drop_preview, Qt.CursorShape.OpenHandCursor)


def _placed(document: Document, plane: Plane, rows: Array, places: Array) -> Document:
    return edits.move_points(document, rows, plane.tidy(plane.moved(document.data.points[rows], places)))


def _selecting(canvas: Canvas, point: QPointF, row: int | None) -> Gesture:
    store = canvas.store

    def move(to: QPointF) -> None:
        canvas.band = band = QRectF(point, to).normalized()
        scatter = canvas.scatter(canvas.view)
        x, y = scatter.pixels.T
        store.select(scatter.rows[(x >= band.left()) & (x <= band.right()) & (y >= band.top()) & (y <= band.bottom())])

    def end() -> None:
        canvas.band = None
        canvas.redraw()

    def toggle() -> None:
        store.select(NO_ROWS if row is None else np.setxor1d(store.selection, [row]))

    return Gesture(move, toggle, end, end, Qt.CursorShape.CrossCursor)


def press_key(canvas: Canvas, event: QKeyEvent) -> bool:
    """Arrows nudge the selection, by a grid line with Shift."""
    store, view, key = canvas.store, canvas.view, Qt.Key(event.key())
    if key == Qt.Key.Key_Escape:
        if not canvas.cancel_gesture():
            store.select(NO_ROWS)
        return True
    if key not in ARROWS or not len(store.selection):
        return False
    direction = np.array(ARROWS[key])
    steps = view.grid_steps if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else view.snap_steps
    places = shifted(store.plane.places(store.history.current.data.points[store.selection]), direction * steps)
    store.attempt(partial(_nudge, canvas, places, event.isAutoRepeat()))
    return True


def _nudge(canvas: Canvas, places: Array, repeats: bool) -> None:
    """A key that is held down is one gesture, and so one undo."""
    store = canvas.store
    moved = _placed(store.history.current, store.plane, store.selection, places)
    if repeats and store.history.current is canvas.nudged:
        store.history.move(-1)
    store.commit(moved)
    canvas.nudged = moved


def open_menu(canvas: Canvas, event: QContextMenuEvent) -> None:
    at = canvas.at(QPointF(event.pos()))
    store, row = canvas.store, canvas.scatter(canvas.view).nearest(at.x(), at.y())
    if row is not None and row not in store.selection:
        store.select(np.array([row]))
    menu = QMenu(canvas)
    if len(store.selection):
        add_selection_actions(menu, store)
        menu.addSeparator()
    if store.classifier:
        menu.addAction("Pin the probe here", partial(pin, store, point_under(store, canvas.view, at)))
    menu.addAction("Fit to the points", canvas.fit)
    popup(menu, event.globalPos())


def add_selection_actions(menu: QMenu, store: Store) -> None:
    data, rows = store.document.data, store.selection
    for label, (name, style) in enumerate(zip(data.classes, data.styles, strict=True)):
        action = menu.addAction(class_icon(store.theme, style), f"Relabel as {shortcut_safe(shown_name(name))}")
        action.triggered.connect(lambda _=False, label=label: store.edit(edits.relabel, store.selection, label))
        action.setEnabled(bool((data.labels[rows] != label).any()))
    menu.addAction(
        "Train on" if data.test[rows].all() else "Hold out for testing",
        lambda: store.edit(edits.toggle_test, store.selection),
    )
    menu.addAction(f"Delete {counted(len(rows), 'point')}", lambda: store.edit(edits.delete_points, store.selection))
