"""Where a region's name fits best."""

from dataclasses import dataclass

import numpy as np

from ..classifier import Classifier
from ..numbers import Array
from .plane import Box, Plane

DEEP_ENOUGH = 3  # grid cells from every line and point
WIDE_ENOUGH = 14  # grid cells in a row


@dataclass(frozen=True)
class Spot:
    place: tuple[float, float]  # in the box's own coordinates, from 0 to 1
    verdict: int
    left: float  # the ends of the free stretch in which it lies
    right: float


def spots(classifier: Classifier, plane: Plane, box: Box, taken: Array, lines: list[int]) -> list[Spot]:
    """A spot for each class in view and for the larger undecided regions.

    Each is clear of the `taken` cells of a grid, and of the zeros of the discriminants that `lines` lists.
    """
    rows, columns = taken.shape
    # The top and the bottom of each cell are tried, or a slanting line would cut a name's corner.
    edges = (np.indices((rows + 1, columns))[::-1].reshape(2, -1).T + (0.5, 0)) / (columns, rows)
    places, scores = edges[:-columns] + (0, 0.5 / rows), classifier.scores(plane.points(box.from_unit(edges)))
    verdicts = classifier.scheme.verdicts_where_defined(scores)
    # Cells on the same side of every line share a number.
    regions = verdicts + 10 * np.sqrt(np.arange(len(lines)) + np.pi) @ (scores[lines] > 0)
    _, first, regions = np.unique(regions, return_index=True, return_inverse=True)
    sizes = np.bincount(regions)
    middles = np.array([np.bincount(regions, axis) / sizes for axis in edges.T]).T
    regions, above = regions[:-columns], regions[columns:]
    grid = np.where(taken.ravel() | (regions != above), -1, regions).reshape(rows, columns)
    starts, ends = _stretches(grid)
    merit = _depth(grid).ravel() * (1 + np.minimum(ends - starts, WIDE_ENOUGH))
    merit = merit - np.hypot(*(places - middles[regions]).T) / 2
    found: list[Spot] = []
    for region in np.argsort(-sizes)[:24].tolist():
        verdict, best = int(verdicts[first[region]]), int(np.where(regions == region, merit, -1).argmax())
        already = sum(spot.verdict == verdict for spot in found)
        if merit[best] > 0.5 and already < (1 if verdict >= 0 else 3):
            found.append(
                Spot((places[best, 0], places[best, 1]), verdict, starts[best] / columns, ends[best] / columns)
            )
    return found


def _stretches(grid: Array) -> tuple[Array, Array]:
    """For each cell, the columns at which the run of like cells in its row starts and ends."""
    begins = np.ones(grid.shape, bool)
    begins[:, 1:] = grid[:, 1:] != grid[:, :-1]
    runs = begins.cumsum() - 1
    starts = np.nonzero(begins)[1][runs]
    return starts, starts + np.bincount(runs)[runs]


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
