"""Straight boundaries: the view cut into convex cells of one verdict each."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import dist

import numpy as np

from ..classifier import Classifier
from ..numbers import Array
from ..schemes.base import AMBIGUOUS, Surface
from .convex import area
from .plane import Box, Plane

type Point = tuple[float, float]
type Polygon = Sequence[Point]
type Ends = tuple[Point, Point]
type Line = Sequence[float]  # c + a·u + b·v = 0, where the view is 0 ≤ u, v ≤ 1
NEAR, NOISE = 1e-9, 1e-12  # of the view's size
SQUARE: Polygon = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
RIM = ((0.0, 1.0, 0.0), (1.0, -1.0, 0.0), (0.0, 0.0, 1.0), (1.0, 0.0, -1.0))


class Arrangement:
    """A linear classifier within a box. Everything is given in the box's own coordinates, from 0 to 1."""

    def __init__(self, classifier: Classifier, plane: Plane, box: Box) -> None:
        self.classifier, self.plane, self.box = classifier, plane, box
        corner, across, up = self._points(np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]))
        weights = classifier.surface_floats
        at_corner = weights @ classifier.terms.lift(corner[None])[0]
        steps = classifier.terms.lift(np.array([across - corner, up - corner]))
        if (bias := classifier.terms.bias) is not None:
            steps[:, bias] = 0
        self.lines = np.concatenate([at_corner[None], steps @ weights.T]).T

    @property
    def _convex(self) -> bool:
        """Whether each class's region is. Under votes it need not be."""
        return bool(self.classifier.scheme.surfaces[0].positive)

    @property
    def tangled(self) -> bool:
        """Whether there are too many `cells` for a frame, so that a `raster` is better."""
        return not self._convex and len(self.lines) > 15

    @property
    def ground(self) -> int | None:
        """The verdict outside the cells. Many lines would cut what no class wins into hundreds of them."""
        return AMBIGUOUS if self._convex and AMBIGUOUS in self.classifier.scheme.undecided else None

    @cached_property
    def cells(self) -> list[tuple[Polygon, int]]:
        """Each with its verdict."""
        polygons = dict.fromkeys(map(tuple, self._regions.values() if self._convex else self._pieces()))
        inside = np.array([_inside(polygon) for polygon in polygons]).reshape(-1, 2)
        return list(zip(polygons, self.classifier.verdicts(self._points(inside)).tolist(), strict=True))

    def raster(self, columns: int, rows: int) -> Array:
        """Verdicts as a `Field` has them. Along a row, one verdict serves from each line to the next."""
        (c, a, b), v = self.lines.T, np.linspace(0, 1, rows)[:, None]
        with np.errstate(all="ignore"):
            crossings = np.nan_to_num(-(c + b * v) / a).clip(0, 1)
        ends = np.sort(np.column_stack([np.zeros(rows), crossings, np.ones(rows)]))
        lengths = np.diff(np.rint(ends * columns).astype(int))
        places = np.stack(np.broadcast_arrays((ends[:, 1:] + ends[:, :-1]) / 2, v), axis=-1)[lengths > 0]
        verdicts = self.classifier.scheme.verdicts(self.classifier.scores(self._points(places)))
        return verdicts.repeat(lengths[lengths > 0]).reshape(rows, columns)

    def _points(self, places: Array) -> Array:
        return self.plane.points(self.box.from_unit(places))

    @cached_property
    def _cuts(self) -> Array:
        """The lines at one scale; but where a discriminant is zero everywhere, the side as which that counts."""
        positive, negative = self.classifier.scheme.signs(np.zeros(()))
        sizes = np.abs(self.lines) @ np.ones(3)
        cuts = self.lines / (sizes + (sizes == 0))[:, None]
        cuts[sizes == 0, 0] = float(positive) - float(negative)
        return cuts

    @cached_property
    def _regions(self) -> dict[int, Polygon]:
        """The convex ones that are in view, by their verdicts."""
        limits = self.classifier.scheme.limits.items()
        return {verdict: shape for verdict, (places, signs) in limits if (shape := _within(self._cuts[places] * signs))}

    def _pieces(self) -> list[Polygon]:
        """What all the lines cut the view into."""
        pieces = [SQUARE]
        for line in self._cuts.tolist():
            pieces = [part for piece in pieces for part in _split(piece, line) if part]
        return pieces

    def undecided_share(self) -> float:
        if self.tangled:
            return float((self.raster(1000, 200) < 0).mean())
        return max(1 - sum(area(corners) for corners, verdict in self.cells if verdict >= 0), 0)

    def level(self, surface: int, value: float) -> list[Array]:
        c, a, b = self.lines[surface].tolist()
        ends = clip((c - value, a, b))
        return [np.array(ends)] if ends else []

    def boundaries(self, whole: bool = False) -> list[tuple[Surface, Array]]:
        """Ends, with the positive side on the left. Unless `whole`, a machine's stop where another class leads."""
        scheme = self.classifier.scheme
        edges = self._edges() if scheme.joint and not whole else dict(enumerate(map(clip, self.lines.tolist())))
        return [(scheme.surfaces[place], np.array(ends)) for place, ends in sorted(edges.items()) if ends]

    def _edges(self) -> dict[int, Ends | None]:
        """The sides of a machine's regions, by the places of the lines along which they lie."""
        edges, slanted = dict[int, Ends | None](), self.lines[:, 1:].any(axis=1)
        for verdict, shape in self._regions.items():
            places, _ = self.classifier.scheme.limits[verdict]
            corners = [corner for corner, later in pairwise([*shape, shape[0]]) if dist(corner, later) > NEAR]
            touched = (np.abs(_at_corners(self._cuts[places], corners or shape)) <= 2 * NEAR).sum(axis=0)
            for place in places[(touched > 1) & slanted[places]].tolist():
                edges[place] = edges.get(place) or _side_along(shape, self.lines[place].tolist())
        return edges


def _side_along(polygon: Polygon, line: Line) -> Ends | None:
    c, a, b = line
    size = abs(a) + abs(b)
    on = sorted((b * u - a * v, (u, v)) for u, v in polygon if abs(c + a * u + b * v) <= NEAR * size)
    return (on[0][1], on[-1][1]) if on and on[-1][0] - on[0][0] > 10 * NEAR * size else None


def _within(lines: Array) -> Polygon:
    """What is left of the view on the positive side of them all. Cutting deepest first leaves most with none to do."""
    shape = SQUARE
    for _ in range(len(lines)):
        values = _at_corners(lines, shape)
        corner, deepest = divmod(int(values.argmin()), len(lines))
        if values[corner, deepest] >= -NOISE or not (shape := _split(shape, lines[deepest].tolist())[0]):
            break
    return shape


def _at_corners(lines: Array, polygon: Polygon) -> Array:
    return np.array([(1.0, u, v) for u, v in polygon]) @ lines.T


def _inside(polygon: Polygon) -> Point:
    """A point within a convex polygon, off centre so that it is unlikely to lie on a line that was not cut along."""
    shares = [(corner + 2) ** 0.5 for corner in range(len(polygon))]
    u, v = (
        sum(share * value for share, value in zip(shares, axis, strict=True)) / sum(shares)
        for axis in zip(*polygon, strict=True)
    )
    return u, v


def _split(polygon: Polygon, line: Line) -> tuple[Polygon, Polygon]:
    """The parts of a convex polygon on the positive and the negative side; empty where there is none."""
    c, a, b = line
    values = [c + a * u + b * v for u, v in polygon]
    noise = NOISE * (abs(a) + abs(b))  # coincident lines must not cut slivers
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


def clip(line: Line) -> Ends | None:
    """The part of a line within the view."""
    size = max(abs(line[1]), abs(line[2]))
    if not size or abs(line[0]) > 4 * size:
        return None
    c, a, b = line[0] / size, line[1] / size, line[2] / size
    foot = -c * a / (a * a + b * b), -c * b / (a * a + b * b)
    low, high = -np.inf, np.inf
    for offset, du, dv in RIM:
        value, slope = offset + du * foot[0] + dv * foot[1], du * b - dv * a
        if abs(slope) <= 1e-12:
            if value < -1e-12:
                return None
        elif slope > 0:
            low = max(low, -value / slope)
        else:
            high = min(high, -value / slope)
        if high - low <= NEAR:
            return None
    return (foot[0] + low * b, foot[1] - low * a), (foot[0] + high * b, foot[1] - high * a)
