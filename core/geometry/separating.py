"""The parts of a boundary at which the verdict really changes."""

import numpy as np

from ..numbers import Array
from .curved import Field
from .straight import Arrangement


def separating(shape: Arrangement | Field, line: Array) -> list[Array]:
    if isinstance(shape, Arrangement):
        line, reach = _cut_at_crossings(shape, line), 1e-7
    else:
        reach = 0.5 / len(shape.u)
    steps = np.diff(line, axis=0)
    normals = steps[:, ::-1] * (1, -1) * reach / np.maximum(np.hypot(*steps.T), 1e-300)[:, None]
    sides = (shape.plane.points(shape.box.from_unit(line[:-1] + steps / 2 + sign * normals)) for sign in (1, -1))
    differs = np.not_equal(*map(shape.classifier.verdicts, sides))
    ends = np.flatnonzero(np.diff(differs, prepend=False, append=False)).reshape(-1, 2)
    return [line[first : last + 1] for first, last in ends]


def _cut_at_crossings(shape: Arrangement, ends: Array) -> Array:
    start, end = np.column_stack([np.ones(2), ends]) @ shape.lines.T
    crosses = np.sign(start) * np.sign(end) < 0
    shares = np.unique(np.append(start[crosses] / (start - end)[crosses], [0, 1]).round(9))
    return ends[0] + np.outer(shares, ends[1] - ends[0])
