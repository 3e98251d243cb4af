"""Curved boundaries: verdicts on a grid, and the contours between them."""

from functools import cached_property, lru_cache

import numpy as np

from ..classifier import Classifier
from ..numbers import Array
from ..progress import report
from ..schemes.base import Surface, last_true
from .plane import Box, Plane


class Field:
    """A classifier on a grid over a box, whose own coordinates run from 0 to 1."""

    def __init__(self, classifier: Classifier, plane: Plane, box: Box, columns: int, rows: int) -> None:
        self.classifier, self.plane, self.box, terms = classifier, plane, box, classifier.terms
        self.u, self.v = np.linspace(0, 1, columns), np.linspace(0, 1, rows)
        across, up = box.left + box.size[0] * self.u, box.bottom + box.size[1] * self.v
        self._up: Array | None = None
        if terms.can_be_undefined or not plane.axes:
            self._lifted = terms.lift(plane.points(np.column_stack([np.tile(across, rows), up.repeat(columns)])))
        else:  # a monomial is a product of one factor for each axis, so the grid need not be lifted point by point
            self._lifted = terms.lift(plane.points(np.column_stack([across, np.ones(columns)])))
            powers = [term.factors.count(plane.axes[1]) if len(plane.axes) > 1 else 0 for term in terms]
            self._up = up[:, None] ** np.array(powers)

    def values(self, weights: Array) -> Array:
        if self._up is None:
            return (self._lifted @ weights).reshape(len(self.v), -1)
        return (self._up * weights) @ self._lifted.T

    @cached_property
    def scores(self) -> Array:
        scores = np.empty((len(self.classifier.floats), len(self.v), len(self.u)))
        for own, weights in zip(scores, self.classifier.floats, strict=True):
            report()
            own[:] = self.values(weights)
        return scores

    @cached_property
    def verdicts(self) -> Array:
        """One row for each v, from the bottom."""
        flat = self.scores.reshape(len(self.scores), -1)
        return self.classifier.scheme.verdicts_where_defined(flat).reshape(self.scores.shape[1:])

    def lead(self) -> Array:
        """By how much the highest score exceeds the next."""
        first, second = np.full((2, len(self.v), len(self.u)), -np.inf)
        for scores in map(self.values, self.classifier.floats):
            np.maximum(second, np.minimum(first, scores), out=second)
            np.maximum(first, scores, out=first)
        return first - second

    def undecided_share(self) -> float:
        return float((self.verdicts < 0).mean())

    def level(self, surface: int, value: float) -> list[Array]:
        return self.contour(self.values(self.classifier.surface_floats[surface]), value)

    def boundaries(self, whole: bool = False) -> list[tuple[Surface, Array]]:
        """The boundaries as polylines. The linear machine's are kept only where their classes lead, unless `whole`."""
        curves = []
        for surface in self.classifier.scheme.surfaces:
            own = self.scores[surface.plus]
            if surface.minus is not None and not whole and (surface.plus, surface.minus) not in self._neighbours:
                continue
            for line in self.contour(own if surface.minus is None else own - self.scores[surface.minus]):
                pieces = [line] if surface.minus is None or whole else self._where_leading(line, surface)
                curves += [(surface, piece) for piece in pieces]
        return curves

    @cached_property
    def _neighbours(self) -> set[tuple[int, int]]:
        """The pairs of discriminants, the lower first, that lead at neighbouring places."""
        top, pairs = last_true((self.scores == self.scores.max(axis=0)).reshape(len(self.scores), -1)), set()
        top = top.reshape(self.scores.shape[1:])
        for one, other in ((top[1:], top[:-1]), (top[:, 1:], top[:, :-1])):
            differ = one != other
            pairs |= set(
                zip(np.minimum(one, other)[differ].tolist(), np.maximum(one, other)[differ].tolist(), strict=True)
            )
        return pairs

    def contour(self, values: Array, level: float = 0) -> list[Array]:
        from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

        report()
        if not (values < level).any() or not (values > level).any():
            return []
        # `contour_generator` would spend twice as long on masked arrays as the tracing takes.
        tracer = SerialContourGenerator(
            *_mesh(len(self.u), len(self.v)),
            values,
            ~np.isfinite(values),
            corner_mask=True,
            line_type=LineType.Separate,
            fill_type=FillType.OuterOffset,
            quad_as_tri=False,
            z_interp=ZInterp.Linear,
        )
        return [np.asarray(line) for line in tracer.lines(level)]

    def _where_leading(self, line: Array, surface: Surface) -> list[Array]:
        columns, rows = np.rint(line * (len(self.u) - 1, len(self.v) - 1)).astype(int).T
        scores = self.scores[:, rows, columns]
        leading = np.maximum(scores[surface.plus], scores[surface.minus]) >= scores.max(axis=0)
        ends = np.flatnonzero(np.diff(leading, prepend=False, append=False)).reshape(-1, 2)
        return [line[max(first - 1, 0) : last + 1] for first, last in ends]


@lru_cache(maxsize=4)
def _mesh(columns: int, rows: int) -> tuple[Array, Array]:
    u, v = np.meshgrid(np.linspace(0, 1, columns), np.linspace(0, 1, rows))
    return u, v
