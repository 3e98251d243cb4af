"""Three dimensions, projected in numpy and painted flat. A scene lies within the cube from −1 to 1."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import atan2, cos, sin

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QTransform

from ...core.explain.blocks import Name
from ...core.geometry.convex import cube_faces
from ...core.numbers import Array
from .. import typeset
from ..store import Store
from ..theme import Theme, faded
from ..typeset import Pen
from . import ink, lettering
from .lettering import NOWHERE
from .plot import Gesture, Plot
from .viewport import Viewport

AXIS = Pen(13, "quiet")


@dataclass(frozen=True)
class Camera:
    """Parallel projection, with the third axis upwards."""

    yaw: float = -0.55
    pitch: float = 0.38
    zoom: float = 1.0
    width: int = 1
    height: int = 1

    @cached_property
    def _axes(self) -> Array:
        """Right, up, and towards the eye."""
        right, ahead = np.array([cos(self.yaw), sin(self.yaw), 0]), np.array([-sin(self.yaw), cos(self.yaw), 0])
        up = np.array([0, 0, 1.0])
        return np.array(
            [right, cos(self.pitch) * up + sin(self.pitch) * ahead, sin(self.pitch) * up - cos(self.pitch) * ahead]
        )

    @property
    def eye(self) -> Array:
        return self._axes[2]

    def pixels(self, points: Array) -> Array:
        size = self.zoom * min(self.width / 3.1, self.height / 3.15)
        return np.clip(points @ (self._axes[:2].T * (size, -size)) + (self.width / 2, self.height / 2), -1e5, 1e5)

    def across_screen(self, shift: Array) -> Array:
        """The move, at right angles to the eye, that shifts a point by so many pixels."""
        return np.linalg.pinv(self.pixels(np.eye(3)) - self.pixels(np.zeros(3))).T @ shift

    def onto_floor(self, flat: Viewport, height: float = -1) -> QTransform:
        """What lays a flat picture across the cube."""
        corner, across, down = self.pixels(np.array([[-1, 1, height], [1, 1, height], [-1, -1, height]]))
        return QTransform(*(across - corner) / flat.width, *(down - corner) / flat.height, *corner)

    def frame(self, painter: QPainter, theme: Theme) -> None:
        """The far walls of the cube."""
        for face in cube_faces():
            if face.mean(axis=0) @ self.eye < 0:
                ink.stroke(painter, self.pixels(face[[0, 1, 2, 3, 0]]), theme.line)

    def name_edges(self, painter: QPainter, theme: Theme, view: Viewport, names: Sequence[typeset.Box]) -> None:
        """Beside the frame's near edges. A long name reaches away from the cube."""
        near = np.where(self.eye >= 0, 1.0, -1.0)
        left = np.where(self._axes[0] >= 0, -1.0, 1.0)
        spots = [(0, 1.28 * near[1], -1.05), (1.28 * near[0], 0, -1.05), (1.14 * left[0], 1.14 * left[1], 0.3)]
        for name, at in zip(names, self.pixels(np.array(spots)), strict=True):
            at[0] += np.sign(at[0] - self.width / 2) * max(name.width / 2 - 8, 0)
            if name.width:
                lettering.tag(painter, theme, name, lettering.clearest(view, name, at[None], NOWHERE))

    def cross(self, painter: QPainter, theme: Theme) -> None:
        """Axes through the origin."""
        for axis in np.eye(3):
            ink.stroke(painter, self.pixels(np.array([-axis, axis]) * 1.05), faded(theme.quiet, 0.5))

    def name_cross(self, painter: QPainter, theme: Theme, view: Viewport, names: Sequence[str], points: Array) -> None:
        """An axis goes on until its name is clear of the `points` and of the other names."""
        origin, taken = self.pixels(np.zeros(3)), points[:: len(points) // 400 + 1]
        boxes, places = [typeset.formula(Name(name, 24).shortened, AXIS) for name in names], []
        for box, end in zip(boxes, self.pixels(1.05 * np.eye(3)), strict=True):
            along = (end - origin) / (np.hypot(*(end - origin)) or 1)
            beyond = np.abs(along) @ (box.width / 2, box.height / 2) + 3 + np.arange(0, 100, 12)
            places.append(at := lettering.clearest(view, box, end + np.outer(beyond, along), taken))
            taken = np.vstack([taken, lettering.covered(box, at)])
            if (gap := (at - end) @ along - beyond[0]) > 1:
                ink.stroke(painter, np.array([end, end + gap * along]), faded(theme.quiet, 0.5))
        for box, at in zip(boxes, places, strict=True):
            lettering.tag(painter, theme, box, at)

    def pane(self, painter: QPainter, corners: Array, colour: ink.Colour, opacity: float, edge: float = 0.6) -> None:
        if len(corners):
            ink.fill(painter, self.pixels(corners), faded(colour, opacity))
            ink.stroke(painter, self.pixels(np.vstack([corners, corners[:1]])), faded(colour, edge))


class Space(Plot):
    """A view that is flat or, while `solid`, orbited by dragging or by the arrow keys."""

    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store, name)
        self.solid, self._camera, self._steered = False, Camera(), False

    @property
    def camera(self) -> Camera:
        view = self.view
        if (self._camera.width, self._camera.height) != (view.width, view.height):
            self._camera = replace(self._camera, width=view.width, height=view.height)
        return self._camera

    def face(self, vector: Array) -> None:
        """See a vector from its side rather than end on, unless the user has chosen a view."""
        if not self._steered and len(vector) == 3:
            self._camera = replace(self._camera, yaw=round(3 * atan2(vector[1], vector[0])) / 3 - 0.4)

    def zoom(self, factor: float, point: QPointF | None = None) -> None:
        if not self.solid:
            super().zoom(factor, point)
            return
        self._camera = replace(self._camera, zoom=min(max(self._camera.zoom * factor, 0.4), 8))
        self._steered = True
        self.redraw()

    def panning(self, point: QPointF, click: object = None) -> Gesture:
        if not self.solid:
            return super().panning(point)
        start = self._camera

        def orbit(to: QPointF) -> None:
            pitch = min(max(start.pitch + (to.y() - point.y()) / 120, -1.5), 1.5)
            self._camera = replace(self._camera, yaw=start.yaw - (to.x() - point.x()) / 120, pitch=pitch)
            self._steered = True
            self.redraw()

        return Gesture(orbit, cursor=Qt.CursorShape.OpenHandCursor)
