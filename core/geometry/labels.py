"""Where a region's name fits best."""

from dataclasses import dataclass
from functools import lru_cache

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
    edges, places, points = _grid(rows, columns, plane, box)
    scores = classifier.scores(points)
    verdicts = classifier.scheme.verdicts_where_defined(scores)
    # Cells on the same side of every line share a number.
    regions = verdicts + 10 * np.sqrt(np.arange(len(lines)) + np.pi) @ (scores[lines] > 0)
    _, first, regions = np.unique(regions, return_index=True, return_inverse=True)
    sizes = np.bincount(regions)
    middles = np.array([np.bincount(regions, axis) / sizes for axis in edges.T]).T
    regions, above = regions[:-columns], regions[columns:]
    grid = np.where(taken.ravel() | (regions != above), -1, regions).reshape(rows, columns)
    starts, ends = _stretches(grid)
    merit = _depth(grid) * (1 + np.minimum(ends - starts, WIDE_ENOUGH))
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


@lru_cache(maxsize=4)
def _grid(rows: int, columns: int, plane: Plane, box: Box) -> tuple[Array, Array, Array]:
    """The cells' edges and middles, and the points at the edges. A slanting line could cut a name between middles."""
    edges = (np.indices((rows + 1, columns))[::-1].reshape(2, -1).T + (0.5, 0)) / (columns, rows)
    return edges, edges[:-columns] + (0, 0.5 / rows), plane.points(box.from_unit(edges))


def _stretches(grid: Array) -> tuple[Array, Array]:
    """For each cell, the columns at which the run of like cells in its row starts and ends."""
    begins = np.ones(grid.shape, bool)
    begins[:, 1:] = grid[:, 1:] != grid[:, :-1]
    runs = begins.cumsum() - 1
    starts = np.nonzero(begins)[1][runs]
    return starts, starts + np.bincount(runs)[runs]


def _depth(grid: Array) -> Array:
    """How many cells each is from another region or the rim, if not enough. Across counts half: names are wide."""
    inner, around = _neighbours(*grid.shape)
    cells = grid.ravel()
    depth = (cells >= 0).astype(np.int8)
    same = (cells[around] == cells[inner]).all(axis=0) & (cells[inner] >= 0)
    for _ in range(DEEP_ENOUGH):
        depth[inner] += same & (depth[around].min(axis=0) >= depth[inner])
    return depth.astype(int)


@lru_cache(maxsize=4)
def _neighbours(rows: int, columns: int) -> tuple[Array, Array]:
    """The cells that have all their neighbours, and a row for each of those."""
    inner = np.arange(rows * columns).reshape(rows, columns)[1:-1, 2:-2].ravel()
    return inner, inner + np.array([[dv * columns + du] for dv, du in _AROUND])


_AROUND = [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1), (0, -2), (0, -1), (0, 1), (0, 2)]
