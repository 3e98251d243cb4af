"""The plane that the canvas shows, and a box within it."""

from dataclasses import dataclass
from math import floor, log10

import numpy as np

from ..numbers import Array


@dataclass(frozen=True)
class Box:
    left: float
    right: float
    bottom: float
    top: float

    @property
    def corner(self) -> Array:
        return np.array([self.left, self.bottom])

    @property
    def size(self) -> Array:
        return np.array([self.right - self.left, self.top - self.bottom])

    def from_unit(self, places: Array) -> Array:
        return self.corner + places * self.size

    def rounded(self) -> Box:
        """With no more digits than a screen can show."""
        across, up = (round_step(size / 10**4, (1, 10)) for size in self.size.tolist())
        return Box(
            snapped(self.left, across), snapped(self.right, across), snapped(self.bottom, up), snapped(self.top, up)
        )

    @classmethod
    def around(cls, places: Array) -> Box:
        """A view of these places with some room to spare."""
        if not len(places):
            return cls(-5, 5, -5, 5)
        low, high = np.array([[column.min(), column.max()] for column in places.T]).T
        usual = (high - low).max() or max(np.abs(high).max() / 2, 2)
        room = np.where(high > low, high - low, usual) * (0.3 if len(places) < 20 else 0.1)
        room = np.maximum(room, np.abs(high) * 1e-11)
        (left, bottom), (right, top) = (low - room).tolist(), (high + room).tolist()
        return cls(left, right, bottom, top)


@dataclass(frozen=True)
class Plane:
    """The features along the axes, and the values at which any others are held. One feature lies along the floor."""

    axes: tuple[int, ...]
    held: tuple[float, ...]  # one for each feature

    @classmethod
    def through(cls, points: Array) -> Plane:
        """The first two features that vary, with the others at round values near their means."""
        features = points.shape[1]
        if features <= 2 or not len(points):
            return cls((0, 1)[:features], (0.0,) * features)
        means = np.ones(len(points)) @ points / len(points)  # quick for any number of features
        sizes = np.ptp(points[:: len(points) // 1000 + 1], axis=0)
        steps, axes = [round_step(size / 100 or 1e-6) for size in sizes.tolist()], np.argsort(sizes == 0, stable=True)
        return cls(tuple(sorted(axes[:2].tolist())), tuple(map(snapped, means.tolist(), steps, strict=True)))

    def following(self, origins: list[int | None], usual: Plane) -> Plane:
        """Among other features, given each one's earlier place. For what is new or gone, it is the `usual` one."""
        if not self.is_slice or not usual.is_slice:
            return usual
        axes = tuple(origins.index(axis) for axis in self.axes if axis in origins)
        held = tuple(value if k is None else self.held[k] for k, value in zip(origins, usual.held, strict=True))
        return Plane(axes if len(axes) == 2 else usual.axes, held)

    @property
    def is_slice(self) -> bool:
        return len(self.held) > 2

    def places(self, points: Array) -> Array:
        if len(self.held) == 1:
            return np.column_stack([points[:, 0], np.zeros(len(points))])
        return points if self.axes == (0, 1) and not self.is_slice else points[:, self.axes]

    def points(self, places: Array) -> Array:
        return self.moved(np.tile(self.held, (len(places), 1)), places)

    def tidy(self, points: Array) -> Array:
        """Points made from snapped places, as short decimals."""
        return points

    def moved(self, points: Array, places: Array) -> Array:
        """The points at other places, with their features that are not shown unchanged."""
        points = points.copy()
        points[:, self.axes] = places[:, : len(self.axes)]
        return points


@dataclass(frozen=True)
class AlongW(Plane):
    """Across, the signed distance r from a hyperplane, which is then truly a line; up, the widest spread along it."""

    basis: tuple[tuple[float, ...], ...] = ()

    @classmethod
    def of(cls, points: Array, w: Array, w0: float) -> AlongW:
        length, some = np.hypot.reduce(w), points[:: len(points) // 2000 + 1]
        normal, mean = w / length, some.mean(axis=0) if len(some) else 0 * w
        within = np.linalg.svd(normal[None])[2][1:]
        spread = (some - mean) @ within.T
        up = np.linalg.eigh(spread.T @ spread)[1][:, -1] @ within
        origin = mean - (normal @ mean + w0 / length) * normal
        return cls((), tuple(origin.tolist()), (tuple(normal), tuple(up * np.sign(up[np.abs(up).argmax()]))))

    def places(self, points: Array) -> Array:
        return (points - self.held) @ np.array(self.basis).T

    def tidy(self, points: Array) -> Array:
        return np.round(points, 3 - floor(log10(np.abs(points).max() or 1))) + 0.0

    def moved(self, points: Array, places: Array) -> Array:
        return points + (places - self.places(points)) @ np.array(self.basis)


def round_step(least: float, multiples: tuple[int, ...] = (1, 5, 10)) -> float:
    """The smallest round number that is at least `least`."""
    power = floor(log10(least))
    return next(step for multiple in multiples if (step := float(f"{multiple}e{power}")) >= least * (1 - 1e-9))


def snapped(value: float, step: float) -> float:
    """The nearest multiple of a round step, as the short decimal that it is."""
    return float(f"{round(value / step) * step:.15g}") + 0.0


def shifted(values: Array, by: Array) -> Array:
    """A sum of short decimals without the rounding error, so that 0.1 + 0.2 is 0.3."""
    sums = values + by
    digits = 13 - floor(log10(max(np.abs(values).max(), np.abs(sums).max(), 1e-9)))
    return np.where(by == 0, values, np.round(sums, digits) + 0.0)
