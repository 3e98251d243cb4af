"""From a view's own units to pixels and back."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from ...core.geometry.plane import Box, round_step, snapped
from ...core.numbers import Array

FAR = 1e5  # pixels; Qt overflows well beyond
STRETCH = 16_000  # places


@dataclass(frozen=True)
class Viewport:
    box: Box
    width: int
    height: int
    ratio: float = 1.0  # device pixels to a pixel
    printed: bool = False  # a figure, which has no marks for the hand
    vector: bool = False  # a drawing, in which nothing should be pixels

    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)

    @cached_property
    def scale(self) -> Array:
        """Pixels to a unit, across and down."""
        return np.array([self.width, -self.height]) / self.box.size

    def pixels(self, places: Array) -> Array:
        if len(places) < 1000:
            return np.clip((places - (self.box.left, self.box.top)) * self.scale, -FAR, FAR)
        # An axis at a time, as numpy is slow along rows of two; and in stretches that stay in the processor's cache.
        pixels = np.empty(places.shape, np.float32 if len(places) > 50_000 else float, order="F")
        for first, axis in product(range(0, len(places), STRETCH), (0, 1)):
            part = places[first : first + STRETCH, axis] - (self.box.left, self.box.top)[axis]
            part *= self.scale[axis]
            pixels[first : first + STRETCH, axis] = part.clip(-FAR, FAR, out=part)
        return pixels

    def point(self, place: Array) -> QPointF:
        return QPointF(*self.pixels(place).tolist())

    def segment(self, start: Array, end: Array) -> Array:
        """The pixels of a segment, shortened without bending it if an end is far off."""
        ends = (np.array([start, end]) - (self.box.left, self.box.top)) * self.scale
        along = ends[1] - ends[0]
        if np.abs(ends).max() > FAR and (length := np.hypot(*along)):
            nearest = -(ends[0] @ along) / length**2
            ends = ends[0] + np.outer(np.clip([0, 1], nearest - FAR / 2 / length, nearest + FAR / 2 / length), along)
        return np.clip(ends, -FAR, FAR)

    def from_unit(self, places: Array) -> Array:
        """The pixels of places that run from 0 to 1 across the view."""
        return places * (self.width, -self.height) + (0, self.height)

    def place(self, point: QPointF) -> Array:
        return np.array([point.x(), point.y()]) / self.scale + (self.box.left, self.box.top)

    def shows(self, pixels: Array, rim: float = 0) -> Array:
        x, y = pixels.T
        return (x >= -rim) & (x <= self.width + rim) & (y >= -rim) & (y <= self.height + rim)

    @cached_property
    def grid_steps(self) -> list[float]:
        return [round_step(44 / abs(scale), (1, 2, 5, 10)) for scale in self.scale.tolist()]

    @cached_property
    def snap_steps(self) -> list[float]:
        return [round_step(4 / abs(scale)) for scale in self.scale.tolist()]

    def snap(self, place: Array, magnetic: bool = True) -> Array:
        """A round decimal that suits the zoom. Grid lines attract from a little farther."""
        values = []
        for value, scale, grid, step in zip(place.tolist(), self.scale, self.grid_steps, self.snap_steps, strict=True):
            line = snapped(value, grid)
            values.append(line if magnetic and abs((line - value) * scale) <= 4 else snapped(value, step))
        return np.array(values)
