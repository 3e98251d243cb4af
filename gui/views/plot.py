"""The base of the views that can be panned and zoomed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import permutations
from math import ceil

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QNativeGestureEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsView

from ...core.geometry.plane import Box
from ..guard import Guarded
from ..store import Store
from .rim import draw_rim
from .viewport import Viewport

DRAG_PIXELS = 4
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}


def nothing() -> None:
    pass


@dataclass(frozen=True)
class Gesture:
    """What a press becomes: a click if it is released in place, else moves and then an end."""

    move: Callable[[QPointF], None]
    click: Callable[[], None] = nothing
    end: Callable[[], None] = nothing
    cancel: Callable[[], None] = nothing
    cursor: Qt.CursorShape = Qt.CursorShape.ArrowCursor  # while hovering


class Plot(Guarded, pg.GraphicsView):  # type: ignore[misc]
    """pyqtgraph keeps the range. `draw` paints in pixels, outside any graphics item, where an error would crash Qt."""

    moved = Signal(object)  # by the user
    fills_itself = False  # whether `draw` covers every pixel

    def __init__(self, store: Store, name: str) -> None:
        super().__init__(background=None)
        self.store = store
        self.setAccessibleName(name)
        self.setMinimumSize(120, 100)
        self.setAcceptDrops(False)  # the window takes them
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.view_box = pg.ViewBox(lockAspect=True, enableMenu=False, defaultPadding=0)
        self.view_box.disableAutoRange()
        self.setCentralItem(self.view_box)
        self.at_rest = False  # if so, there is time for a finer picture
        self._rest = QTimer(self, interval=150, singleShot=True)
        self._rest.timeout.connect(self._refine)
        self._tabbed_to = False
        self._gesture: Gesture | None = None
        self._pressed: QPointF | None = None  # until the press has become a drag

    def draw(self, painter: QPainter, view: Viewport) -> None:
        raise NotImplementedError

    def gesture_at(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> Gesture:
        return self.panning(point)

    def hover(self, point: QPointF | None) -> None:
        pass

    # The range

    @property
    def view(self) -> Viewport:
        (left, right), (bottom, top) = self.view_box.viewRange()
        box = Box(float(left), float(right), float(bottom), float(top))
        size = self.store.magnification
        return Viewport(
            box, max(ceil(self.width() / size), 1), max(ceil(self.height() / size), 1), self.devicePixelRatioF() * size
        )

    @property
    def equal_axes(self) -> bool:
        return bool(self.view_box.state["aspectLocked"])

    def show_box(self, box: Box, equal_axes: bool | None = None) -> None:
        if equal_axes is not None:
            self.view_box.setAspectLocked(equal_axes)
        self.view_box.setRange(xRange=(box.left, box.right), yRange=(box.bottom, box.top), padding=0)
        self.redraw()

    def zoom(self, factor: float, point: QPointF | None = None) -> None:
        view = self.view
        centre, size = view.place(point or view.rect.center()), view.box.size / factor
        if (factor < 1 or (size > np.maximum(np.abs(centre) * 1e-11, 1e-100)).all()) and size.max() < 1e32:
            self.view_box.scaleBy((1 / factor, 1 / factor), pg.Point(*centre))
            self._announce_move()

    def panning(self, point: QPointF, click: Callable[[], None] = nothing) -> Gesture:
        held = self.view.place(point)

        def move(to: QPointF) -> None:
            self.view_box.translateBy((held - self.view.place(to)).tolist())
            self._announce_move()

        return Gesture(move, click)

    def follow_move(self, box: Box) -> None:
        self.show_box(box)

    def _announce_move(self) -> None:
        self.redraw()
        self.moved.emit(self.view.box)

    # Painting

    def redraw(self) -> None:
        self.at_rest = False
        self.viewport().update()

    def refine_at_rest(self) -> None:
        if not self.at_rest:
            self._rest.start()

    def refine_now(self) -> None:
        if self._rest.isActive():
            self._rest.stop()
            self._refine()

    def _refine(self) -> None:
        self.at_rest = True
        self.viewport().repaint()  # at once, so that the view is never idle before it has asked for the finer picture

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self.view
        with QPainter(self.viewport()) as painter:
            painter.scale(self.store.magnification, self.store.magnification)
            if not self.fills_itself:
                painter.fillRect(view.rect, self.store.theme.card)
            self.draw(painter, view)
            self._draw_edge(painter, view)

    def _draw_edge(self, painter: QPainter, view: Viewport) -> None:
        theme = self.store.theme
        edge = theme.accent if self._tabbed_to else theme.line
        draw_rim(painter, view, edge, theme.ground if self.objectName() == "canvas" else theme.card)

    # Hands

    def at(self, position: QPointF) -> QPointF:
        return position / self.store.magnification

    @property
    def is_held(self) -> bool:
        return self._gesture is not None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.cancel_gesture()
        self._pressed = self.at(event.position())
        if event.button() == Qt.MouseButton.LeftButton:
            self._gesture = self.gesture_at(self.at(event.position()), event.modifiers())
        elif event.button() == Qt.MouseButton.MiddleButton:
            self._gesture = self.panning(self.at(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self.at(event.position())
        if not self._gesture:
            self.viewport().setCursor(self.gesture_at(point, event.modifiers()).cursor)
            self.hover(point)
        elif self._pressed is None or (point - self._pressed).manhattanLength() >= DRAG_PIXELS:
            self._pressed = None
            self.hover(None)
            self.store.attempt(partial(self._gesture.move, point))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture:
            self.store.attempt(gesture.end if self._pressed is None else gesture.click)

    def cancel_gesture(self) -> bool:
        gesture, self._gesture = self._gesture, None
        if gesture:
            gesture.cancel()
        return gesture is not None

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._tabbed_to = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._tabbed_to = False
        self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self.hover(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), self.at(event.position()))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom(max(1 + event.value(), 0.5), self.at(event.position()))
            return True
        return super().viewportEvent(event)

    def event(self, event: QEvent) -> bool:
        """Esc ends a drag before it ends a presentation."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self.is_held:
            event.setAccepted(event.key() == Qt.Key.Key_Escape)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if direction := ARROWS.get(Qt.Key(event.key())):
            middle = self.view.rect.center()
            self.panning(middle).move(middle + QPointF(-30 * direction[0], 30 * direction[1]))
        elif event.key() != Qt.Key.Key_Escape or not self.cancel_gesture():
            event.ignore()


def link(plots: Sequence[Plot]) -> None:
    """Pan and zoom them together."""
    for one, other in permutations(plots, 2):
        one.moved.connect(other.follow_move)
