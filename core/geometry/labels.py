"""Where a region's name fits best."""

from dataclasses import dataclass

import numpy as np

from ..classifier import Classifier
from ..numbers import Array
from .plane import Box, Plane

DEEP_ENOUGH = 3  # grid cells from every line and point


@dataclass(frozen=True)
class Spot:
    place: tuple[float, float]  # in the box's own coordinates, from 0 to 1
    verdict: int
    room: int  # grid cells that are free to its left and right


def spots(classifier: Classifier, plane: Plane, box: Box, taken: Array) -> list[Spot]:
    """A spot for each class in view and for the larger undecided regions, clear of the `taken` cells of a grid."""
    rows, columns = taken.shape
    places = (np.indices((rows, columns))[::-1].reshape(2, -1).T + 0.5) / (columns, rows)
    scores = classifier.scores(plane.points(box.from_unit(places)))
    verdicts = classifier.scheme.verdicts_where_defined(scores)
    # Cells on the same side of every drawn line share a number.
    regions = verdicts.astype(float)
    if not classifier.scheme.joint:
        regions = regions + 10 * np.sqrt(np.arange(len(scores)) + np.pi) @ (scores > 0)
    _, first, regions = np.unique(regions, return_index=True, return_inverse=True)
    grid = np.where(taken, -1, regions.reshape(rows, columns))
    sizes = np.bincount(regions)
    middles = np.array([np.bincount(regions, axis) / sizes for axis in places.T]).T
    merit = _depth(grid).ravel() - np.hypot(*(places - middles[regions]).T) / 2
    found: list[Spot] = []
    for region in np.argsort(-sizes)[:24].tolist():
        verdict, best = int(verdicts[first[region]]), int(np.where(regions == region, merit, -1).argmax())
        already = sum(spot.verdict == verdict for spot in found)
        if merit[best] > 0.5 and already < (1 if verdict >= 0 else 3):
            line, column = grid[best // columns] != region, best % columns
            room = np.abs(np.flatnonzero(np.concatenate([[True], line, [True]])) - 1 - column).min()
            found.append(Spot((places[best, 0], places[best, 1]), verdict, int(room)))
    return found


def _depth(grid: Array) -> Array:
    """How many cells each is from another region or the rim, if not enough. Across counts half: names are wide."""
    depth = (grid >= 0).astype(int)
    inner = grid[1:-1, 2:-2]
    around = [(slice(1 + dv, grid.shape[0] - 1 + dv), slice(2 + du, grid.shape[1] - 2 + du)) for dv, du in _AROUND]
    same = np.logical_and.reduce([grid[cells] == inner for cells in around]) & (inner >= 0)
    for _ in range(DEEP_ENOUGH):
        depth[1:-1, 2:-2] += same * (np.minimum.reduce([depth[cells] for cells in around]) >= depth[1:-1, 2:-2])
    return depth


_AROUND = [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1), (0, -2), (0, -1), (0, 1), (0, 2)]
