"""What linear constraints leave of a square or a cube."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

import numpy as np

from ..numbers import Array

_NOISE = 1e-9
_SQUARE = np.array([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]])
_EDGES = np.array(
    [
        [np.insert(corner, axis, end) for axis in range(3) for corner in product((-1.0, 1.0), repeat=2)]
        for end in (-1, 1)
    ]
)


def feasible_polygon(constraints: Array) -> Array:
    """The corners of the part of the square −1 … 1 where each row (c, a, b) has c + a·u + b·v ≥ 0."""
    shapes = [_SQUARE]
    for worst in _cuts(constraints, lambda: shapes[-1]):
        shapes.append(clipped(shapes[-1], worst)[0])
    return shapes[-1] if area(shapes[-1].tolist()) > _NOISE else _SQUARE[:0]


def feasible_solid(constraints: Array) -> list[tuple[Array, bool]]:
    """The same within the cube: its faces, each with whether a constraint made it."""
    faces = [(face, False) for face in cube_faces()]

    def corners() -> Array:
        return np.vstack([np.zeros((0, 3)), *(face for face, _ in faces)])

    for worst in _cuts(constraints, corners):
        cut = [(clipped(face, worst), made) for face, made in faces]
        faces = [(face, made) for (face, _), made in cut if len(face) > 2]
        cap = _in_order(np.vstack([crossings for (_, crossings), _ in cut]), worst[1:])
        faces += [(cap, True)] * (len(cap) > 2 and bool(faces))
    return faces if faces and np.linalg.matrix_rank(corners() - corners()[0], 1e-7) == 3 else []


def section(plane: Array) -> Array:
    """The corners of the part of the plane (c, a, b, d) that lies within the cube."""
    before, after = (plane[0] + ends @ plane[1:] for ends in _EDGES)
    cut = (before >= 0) != (after >= 0)
    return _in_order(
        _EDGES[0, cut] + (_EDGES[1, cut] - _EDGES[0, cut]) * (before[cut] / (before - after)[cut])[:, None], plane[1:]
    )


def cube_faces() -> list[Array]:
    return [np.insert(_SQUARE, axis, side, axis=1) for axis, side in product(range(3), (-1, 1))]


def clipped(corners: Array, constraint: Array) -> tuple[Array, Array]:
    """The part of a convex polygon that satisfies a constraint, and the corners that the cut made."""
    values = (constraint[0] + corners @ constraint[1:]).tolist()
    kept, made = [], []
    for k, value in enumerate(values):
        if (value >= 0) != (values[k - 1] >= 0):
            made.append(corners[k - 1] + (corners[k] - corners[k - 1]) * (values[k - 1] / (values[k - 1] - value)))
            kept.append(made[-1])
        if value >= 0:
            kept.append(corners[k])
    return np.array(kept).reshape(-1, corners.shape[1]), np.array(made).reshape(-1, corners.shape[1])


def area(corners: Sequence[Sequence[float]]) -> float:
    return abs(sum(corners[k - 1][0] * y - corners[k - 1][1] * x for k, (x, y) in enumerate(corners))) / 2


def _cuts(constraints: Array, corners: Callable[[], Array]) -> Iterator[Array]:
    """The constraint that the shape's corners break worst, again and again; of many, first among a sample."""
    for waiting in [constraints[:: len(constraints) // 500 + 1]] * (len(constraints) > 5000) + [constraints]:
        if not len(corners()) or np.ptp(corners(), axis=0).max() < _NOISE:
            return
        sizes = np.abs(waiting) @ np.ones(waiting.shape[1])
        waiting = waiting / np.where(sizes > 0, sizes, 1)[:, None]
        for _ in range(200):
            least = (corners() @ waiting[:, 1:].T).min(axis=0, initial=np.inf) + waiting[:, 0]
            if least.min(initial=0) >= -_NOISE:
                break
            yield waiting[least.argmin()]
            waiting = waiting[least < -_NOISE]  # the shape only shrinks, so the others hold for good


def _in_order(corners: Array, normal: Array) -> Array:
    """The distinct corners of a flat convex polygon, going round it."""
    corners = np.array(list(dict.fromkeys(map(tuple, corners.round(10).tolist())))).reshape(-1, 3)
    if len(corners) < 3:
        return corners[:0]
    flat = np.delete(corners - corners.mean(axis=0), np.abs(normal).argmax(), axis=1)
    return corners[np.arctan2(*flat.T).argsort()]
