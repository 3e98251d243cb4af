"""Three coordinates in which to see a generalised discriminant as a plane."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..numbers import Array
from ..terms import Terms
from .plane import Box, Plane

SAMPLES = 33  # along each side of a curved sheet


@dataclass(frozen=True, eq=False)
class Lifting:
    """Three of the terms if they determine g; otherwise the plane of the canvas, with z = g(x) above it.

    Everything is scaled to the cube from −1 to 1. The flat data lie on its floor.
    """

    terms: Terms
    weights: Array  # of one surface, in floats
    plane: Plane
    box: Box
    points: Array

    @cached_property
    def columns(self) -> list[int] | None:
        """The terms along the axes. A bias among them runs in depth, so that the lifted line stands upright."""
        others, bias = [k for k in range(len(self.terms)) if k != self.terms.bias], self.terms.bias
        if len(others) == 2 and bias is not None and not self.terms.linear:
            return [others[0], bias, others[1]]
        return others if len(others) == 3 else None

    @property
    def has_sheet(self) -> bool:
        """Whether the whole of the data's space lifts to a curve or a surface."""
        return not self.plane.is_slice or not self.columns

    @cached_property
    def grid(self) -> Array:
        """Places from 0 to 1 across the box: a square of them, or a row for one feature."""
        if len(self.plane.held) == 1:
            return np.column_stack([np.linspace(0, 1, 8 * SAMPLES), np.full(8 * SAMPLES, 0.5)])[None]
        count = 9 if self.terms.linear else SAMPLES
        return np.indices((count, count))[::-1].transpose(1, 2, 0) / (count - 1)

    def points_at(self, places: Array) -> Array:
        return self.plane.points(self.box.from_unit(places))

    def on_floor(self, places: Array) -> Array:
        """Where places from 0 to 1 across the box lie while they are flat."""
        return np.column_stack([2 * places - 1, np.full(len(places), -1.0)])

    def lifted(self, points: Array, share: float = 1) -> Array:
        """Where points stand once they have gone this share of the way from flat to lifted."""
        centre, reach = self._scale
        flat = self.on_floor((self.plane.places(points) - self.box.corner) / self.box.size)
        return flat + share * ((self._coordinates(points) - centre) / reach - flat)

    @property
    def cut(self) -> Array:
        """g = 0 within the cube, as c + n·p = 0."""
        centre, reach = self._scale
        normal, constant = np.array([0.0, 0.0, 1.0]), 0.0
        if self.columns:
            normal, bias = self.weights[self.columns], self.terms.bias
            constant = 0.0 if bias is None or bias in self.columns else self.weights[bias] * self.terms.items[bias].sign
        return np.append(constant + normal @ centre, normal * reach)

    def _coordinates(self, points: Array) -> Array:
        y = self.terms.lift(points)
        return y[:, self.columns] if self.columns else np.column_stack([self.plane.places(points), y @ self.weights])

    @cached_property
    def _scale(self) -> tuple[Array, Array]:
        sheet = self.points_at(self.grid.reshape(-1, 2)) if self.has_sheet else self.points[:0]
        seen = self._coordinates(np.vstack([sheet, self.points[:: len(self.points) // 2000 + 1]]))
        seen = seen[np.isfinite(seen).all(axis=1)]
        low, high = (seen.min(axis=0), seen.max(axis=0)) if len(seen) else np.zeros((2, 3))
        if not self.columns:
            low[2], high[2] = min(low[2], 0), max(high[2], 0)
        reach = np.where(high > low, (high - low) / 2, 1.0)
        # Some room below the lifted sheet leaves the floor in view.
        return (low + high) / 2 - (0, 0, 0.25 * reach[2] * self.has_sheet), reach * (1, 1, 1 + 0.25 * self.has_sheet)
