"""What linear constraints leave of a square or a cube."""

from itertools import product

import numpy as np

from ..numbers import Array

_NOISE = 1e-9
_EDGES = np.array(
    [
        [np.insert(corner, axis, end) for axis in range(3) for corner in product((-1.0, 1.0), repeat=2)]
        for end in (-1, 1)
    ]
)


def feasible_polygon(constraints: Array) -> Array:
    """The corners of the part of the square −1 … 1 where each row (c, a, b) has c + a·u + b·v ≥ 0."""
    constraints, corners = _unit(constraints), np.array([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]])
    for _ in range(200):
        if not len(corners) or (worst := _worst(constraints, corners)) is None:
            break
        corners = clipped(corners, worst)[0]
    return corners if area(corners) > _NOISE else corners[:0]


def feasible_solid(constraints: Array) -> list[tuple[Array, bool]]:
    """The same within the cube: its faces, each with whether a constraint made it."""
    constraints, faces = _unit(constraints), [(face, False) for face in cube_faces()]
    for _ in range(200):
        if not faces or (worst := _worst(constraints, np.vstack([face for face, _ in faces]))) is None:
            break
        cut = [(clipped(face, worst), made) for face, made in faces]
        faces = [(face, made) for (face, _), made in cut if len(face) > 2]
        cap = _in_order(np.vstack([crossings for (_, crossings), _ in cut]), worst[1:])
        faces += [(cap, True)] * (len(cap) > 2 and bool(faces))
    corners = np.vstack([face for face, _ in faces] or [np.zeros((1, 3))])
    return faces if np.linalg.matrix_rank(corners - corners[0], 1e-7) == 3 else []


def section(plane: Array) -> Array:
    """The corners of the part of the plane (c, a, b, d) that lies within the cube."""
    before, after = (plane[0] + ends @ plane[1:] for ends in _EDGES)
    cut = (before >= 0) != (after >= 0)
    return _in_order(
        _EDGES[0, cut] + (_EDGES[1, cut] - _EDGES[0, cut]) * (before[cut] / (before - after)[cut])[:, None], plane[1:]
    )


def cube_faces() -> list[Array]:
    square = np.array([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]])
    return [np.insert(square, axis, side, axis=1) for axis, side in product(range(3), (-1, 1))]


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


def area(corners: Array) -> float:
    x, y = corners.T
    return abs(float(x @ np.roll(y, 1) - y @ np.roll(x, 1))) / 2


def _unit(constraints: Array) -> Array:
    sizes = np.abs(constraints).max(axis=1, keepdims=True, initial=0)
    return constraints / np.where(sizes > 0, sizes, 1)


def _worst(constraints: Array, corners: Array) -> Array | None:
    least = (corners @ constraints[:, 1:].T).min(axis=0) + constraints[:, 0]
    return constraints[least.argmin()] if least.min(initial=0) < -_NOISE else None


def _in_order(corners: Array, normal: Array) -> Array:
    """The distinct corners of a flat convex polygon, going round it."""
    corners = np.array(list(dict.fromkeys(map(tuple, corners.round(10).tolist())))).reshape(-1, 3)
    if len(corners) < 3:
        return corners[:0]
    flat = np.delete(corners - corners.mean(axis=0), np.abs(normal).argmax(), axis=1)
    return corners[np.arctan2(*flat.T).argsort()]
