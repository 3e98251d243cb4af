"""Curved boundaries: verdicts on a grid, and the contours between them."""

from functools import cached_property

import numpy as np

from ..classifier import Classifier
from ..numbers import Array
from ..schemes.base import Surface
from .plane import Box, Plane


class Field:
    """A polynomial classifier on a grid over a box, whose own coordinates run from 0 to 1."""

    def __init__(self, classifier: Classifier, plane: Plane, box: Box, columns: int, rows: int) -> None:
        self.classifier = classifier
        self.u, self.v = np.linspace(0, 1, columns), np.linspace(0, 1, rows)
        # A monomial is a product of one factor for each axis, so the grid is never lifted point by point.
        terms = classifier.terms
        self._across = terms.lift(plane.points(np.column_stack([box.left + box.size[0] * self.u, np.ones(columns)])))
        powers = [term.factors.count(plane.axes[1]) if len(plane.axes) > 1 else 0 for term in terms]
        self._up = (box.bottom + box.size[1] * self.v)[:, None] ** np.array(powers)

    def values(self, weights: Array) -> Array:
        return (self._up * weights) @ self._across.T

    @cached_property
    def scores(self) -> Array:
        return np.array([self.values(weights) for weights in self.classifier.floats])

    def verdicts(self) -> Array:
        """One row for each v, from the bottom."""
        return self.classifier.scheme.verdicts(self.scores.reshape(len(self.scores), -1)).reshape(self.scores.shape[1:])

    def boundaries(self, whole: bool = False) -> list[tuple[Surface, Array]]:
        """The boundaries as polylines. The linear machine's are kept only where their classes lead, unless `whole`."""
        curves = []
        for surface, weights in zip(self.classifier.scheme.surfaces, self.classifier.surface_weights, strict=True):
            for line in self.contour(self.values(weights.astype(float))):
                pieces = [line] if surface.minus is None or whole else self._where_leading(line, surface)
                curves += [(surface, piece) for piece in pieces]
        return curves

    def contour(self, values: Array, level: float = 0) -> list[Array]:
        from contourpy import LineType, contour_generator

        if not values.min() < level < values.max():
            return []
        lines = contour_generator(self.u, self.v, values, line_type=LineType.Separate).lines(level)
        return [np.asarray(line) for line in lines]

    def _where_leading(self, line: Array, surface: Surface) -> list[Array]:
        columns, rows = np.rint(line * (len(self.u) - 1, len(self.v) - 1)).astype(int).T
        scores = self.scores[:, rows, columns]
        leading = np.maximum(scores[surface.plus], scores[surface.minus]) >= scores.max(axis=0)
        ends = np.flatnonzero(np.diff(leading, prepend=False, append=False)).reshape(-1, 2)
        return [line[max(first - 1, 0) : last + 1] for first, last in ends]
