"""The brush and the eraser. A stroke is one undo."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, Qt

from ...core import edits
from ...core.document import Document
from ...core.generators import spray
from .plot import Gesture

if TYPE_CHECKING:
    from .canvas import Canvas

RADIUS = 22  # pixels
TOOLS = {
    "add": ("Add", "Click to add a point; drag points, boundaries or the view"),
    "brush": ("Brush", "Drag to spray points of the current class"),
    "erase": ("Erase", "Drag to rub out points"),
}


def gesture_at(canvas: Canvas, point: QPointF) -> Gesture:
    store, base, last = canvas.store, canvas.store.history.current, list[QPointF]()

    def move(to: QPointF) -> None:
        canvas.brush = to
        if store.history.current is base and (not last or (to - last[-1]).manhattanLength() > RADIUS / 2):
            if store.tool == "erase":
                store.preview(_rub(canvas, last[-1] if last else point, to))
            else:
                for at in [to] if last or to == point else [point, to]:
                    store.preview(_spray(canvas, at))
            last.append(to)

    def click() -> None:
        move(point)
        store.commit_preview()

    return Gesture(move, click, store.commit_preview, store.drop_preview, Qt.CursorShape.CrossCursor)


def _spray(canvas: Canvas, at: QPointF) -> Document:
    store, view = canvas.store, canvas.view
    places = np.array(
        [view.snap(view.place(at + QPointF(*offset)), False) for offset in RADIUS * spray(store.document, 3)]
    )
    return edits.add_points(store.document, store.plane.tidy(store.plane.points(places)), store.label)


def _rub(canvas: Canvas, start: QPointF, end: QPointF) -> Document:
    """All the way between, as a quick hand moves far from one event to the next."""
    scatter, way = canvas.scatter(canvas.view), np.array([(end - start).x(), (end - start).y()])
    gaps = scatter.pixels - (start.x(), start.y())
    gaps -= np.outer((gaps @ way / (way @ way or 1)).clip(0, 1), way)
    rows = scatter.rows[np.hypot(*gaps.T) <= RADIUS]
    return edits.delete_points(canvas.store.document, rows) if len(rows) else canvas.store.document
