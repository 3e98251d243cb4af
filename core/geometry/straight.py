"""Straight boundaries: the view cut into convex cells of one verdict each."""

from functools import cached_property

import numpy as np

from ..classifier import Classifier
from ..numbers import Array
from ..schemes.base import Surface
from .convex import area
from .plane import Box, Plane

Point = tuple[float, float]
Line = tuple[float, float, float]  # c + a·u + b·v = 0, where the view is 0 ≤ u, v ≤ 1
SQUARE = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
RIM = ((0.0, 1.0, 0.0), (1.0, -1.0, 0.0), (0.0, 0.0, 1.0), (1.0, 0.0, -1.0))


class Arrangement:
    """A linear classifier within a box. Everything is given in the box's own coordinates, from 0 to 1."""

    def __init__(self, classifier: Classifier, plane: Plane, box: Box) -> None:
        self.classifier, self.plane, self.box = classifier, plane, box
        corner, across, up = plane.points(box.from_unit(np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]])))
        weights = classifier.surface_weights.astype(float)
        at_corner = weights @ classifier.terms.lift(corner[None])[0]
        steps = classifier.terms.lift(np.array([across - corner, up - corner]))
        if (bias := classifier.terms.bias) is not None:
            steps[:, bias] = 0
        self.lines: list[Line] = [
            (c, a, b) for c, (a, b) in zip(at_corner.tolist(), (weights @ steps.T).tolist(), strict=True)
        ]

    @cached_property
    def ground(self) -> int | None:
        """The verdict outside the cells. Many lines would cut what no class wins into hundreds of them."""
        scheme = self.classifier.scheme
        return scheme.undecided[0] if len(scheme.undecided) == 1 and scheme.surfaces[0].positive else None

    @cached_property
    def cells(self) -> list[tuple[list[Point], int]]:
        """Each with its verdict."""
        groups = range(len(self.classifier.scheme.groups))
        if self.ground is None:
            polygons = [polygon for polygon, _ in self._cut(frozenset(groups))]
        else:
            polygons = [polygon for group in groups for polygon, running in self._cut(frozenset({group})) if running]
        inside = np.array([_inside(polygon) for polygon in polygons]).reshape(-1, 2)
        verdicts = self.classifier.verdicts(self.plane.points(self.box.from_unit(inside)))
        return list(zip(polygons, verdicts.tolist(), strict=True))

    def _cut(self, groups: frozenset[int]) -> list[tuple[list[Point], frozenset[int]]]:
        """Cells, with the groups that are still running in each. A line that bars none of those leaves a cell whole."""
        cells = [(SQUARE, groups)]
        for surface, line in zip(self.classifier.scheme.surfaces, self.lines, strict=True):
            barred, cut = surface.positive | surface.negative, []
            if not any(line) or (barred and barred.isdisjoint(groups)):
                continue
            for cell in cells:
                polygon, running = cell
                if barred and barred.isdisjoint(running):
                    cut.append(cell)
                    continue
                above, below = _split(polygon, line)
                if above:
                    cut.append((above, running - surface.negative))
                if below:
                    cut.append((below, running - surface.positive))
            cells = cut
        return cells

    def undecided_share(self) -> float:
        return max(1 - sum(area(corners) for corners, verdict in self.cells if verdict >= 0), 0)

    def level(self, surface: int, value: float) -> list[Array]:
        c, a, b = self.lines[surface]
        ends = clip((c - value, a, b), list(RIM))
        return [np.array(ends)] if ends else []

    def boundaries(self, whole: bool = False) -> list[tuple[Surface, Array]]:
        """Ends, with the positive side on the left. Unless `whole`, a machine's stop where another class leads."""
        surfaces, edges = self.classifier.scheme.surfaces, []
        for surface, line in zip(surfaces, self.lines, strict=True):
            limits = list(RIM)
            if surface.minus is not None and not whole:
                for other, (c, a, b) in zip(surfaces, self.lines, strict=True):
                    if other is not surface and surface.plus in (other.plus, other.minus):
                        limits.append((c, a, b) if other.plus == surface.plus else (-c, -a, -b))
            if ends := clip(line, limits):
                edges.append((surface, np.array(ends)))
        return edges


def _inside(polygon: list[Point]) -> Point:
    """A point within a convex polygon, off centre so that it is unlikely to lie on a line that was not cut along."""
    shares = [(corner + 2) ** 0.5 for corner in range(len(polygon))]
    u, v = (
        sum(share * value for share, value in zip(shares, axis, strict=True)) / sum(shares)
        for axis in zip(*polygon, strict=True)
    )
    return u, v


def _split(polygon: list[Point], line: Line) -> tuple[list[Point], list[Point]]:
    """The parts of a convex polygon on the positive and the negative side; empty where there is none."""
    c, a, b = line
    values = [c + a * u + b * v for u, v in polygon]
    noise = 1e-12 * (abs(a) + abs(b))  # coincident lines must not cut slivers
    if min(values) >= -noise:
        return polygon, []
    if max(values) <= noise:
        return [], polygon
    above, below = [], []
    last, before = polygon[-1], values[-1]
    for point, value in zip(polygon, values, strict=True):
        if (value > 0) != (before > 0):
            share = before / (before - value)
            crossing = (last[0] + share * (point[0] - last[0]), last[1] + share * (point[1] - last[1]))
            above.append(crossing)
            below.append(crossing)
        (above if value > 0 else below).append(point)
        last, before = point, value
    return above, below


def clip(line: Line, limits: list[Line]) -> tuple[Point, Point] | None:
    """The part of a line on the non-negative side of every limit."""
    size = max(abs(line[1]), abs(line[2]))
    if not size or abs(line[0]) > 4 * size:
        return None
    c, a, b = line[0] / size, line[1] / size, line[2] / size
    foot = -c * a / (a * a + b * b), -c * b / (a * a + b * b)
    low, high = -np.inf, np.inf
    for offset, du, dv in limits:
        value, slope, noise = offset + du * foot[0] + dv * foot[1], du * b - dv * a, 1e-12 * (abs(du) + abs(dv))
        if abs(slope) <= noise:
            if value < -noise:
                return None
        elif slope > 0:
            low = max(low, -value / slope)
        else:
            high = min(high, -value / slope)
    if high - low <= 1e-9:
        return None
    return (foot[0] + low * b, foot[1] - low * a), (foot[0] + high * b, foot[1] - high * a)
