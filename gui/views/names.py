"""The names of regions, boundaries and rows, clear of each other, of the lines and of the points."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from math import ceil

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ...core.data import Dataset
from ...core.explain.blocks import Name, Part
from ...core.geometry.labels import Spot, spots
from ...core.numbers import Array
from ...core.schemes import TwoClass
from ...core.schemes.base import UNDECIDED, Surface
from .. import typeset
from ..theme import Theme
from ..typeset import Pen
from . import ink, lettering
from .lettering import NOWHERE
from .points import Scatter, touched
from .regions import MOST_LABELLED, Regions
from .viewport import Viewport

CLEAR, TOUCHING = 26, 9  # pixels around a symbol's middle: all the room that it wants, and the least
MOST_NUMBERED = 30  # rows in view
NARROW = 320  # pixels, of a view whose names are small
_TRIED = np.array([0.5, 0.38, 0.62, 0.26, 0.74, 0.14, 0.86, 0.06, 0.94])  # shares of a boundary's length
_STARTS_AND_ENDS = slice(-1), slice(1, None)
_CORNERS = np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])


@dataclass(frozen=True)
class Names:
    painter: QPainter
    theme: Theme
    data: Dataset
    regions: Regions
    chosen: int | None = None  # the discriminant whose boundary is named even among many

    def write(self, scatter: Scatter, marks: Array) -> None:
        """`marks` are the places of whatever else is on the picture."""
        regions = self.regions
        longest = dict(sorted(regions.drawn(self.chosen), key=lambda item: len(item[1])))
        named = [
            (surface, line)
            for surface, line in longest.items()
            if len(longest) <= MOST_LABELLED or (surface.plus == self.chosen and surface.minus is None)
        ]
        strong = [line for _, line in regions.strong(self.chosen)]
        points, taken = _complex(np.vstack([scatter.outposts, marks])), [marks]
        for surface, line in named:
            taken.append(self._name_boundary(surface, line, points, [other for other in strong if other is not line]))
            points = np.append(points, _complex(taken[-1]))
        self._name_regions(touched(regions.view, np.vstack(taken)), scatter.taken)

    def _name_boundary(self, surface: Surface, line: Array, points: Array, others: list[Array]) -> Array:
        """An arrow to the positive side and the symbol beyond it; returns the places that they take."""
        view, symbol, corners = self.regions.view, typeset.formula(surface.symbol, Pen(14)), _complex(line)
        steps = corners[1:] - corners[:-1]
        ends = np.abs(steps).cumsum()
        if ends[-1] < 30:
            return NOWHERE
        tried = _TRIED[len(self.regions.plane.axes) == 1 :] * ends[-1]  # with one feature, the middle is on the axis
        piece = ends.searchsorted(tried)
        along = steps[piece] / np.abs(steps[piece])
        feet, normals = corners[piece + 1] - along * (ends[piece] - tried), along * -1j
        options = []
        for reach in (34, -24):  # with no room beyond the arrow, the symbol goes behind it
            places = feet + reach * normals
            to_rim = _to_rim(places, view)
            to_points = _nearest((feet + 0.85 * reach * normals)[:, None] - points)
            room = np.minimum.reduce([to_rim - 6, to_points - 8, _to_lines(places, others) - symbol.width / 2 + 7])
            best = int(room.clip(max=CLEAR).argmax())
            options.append((room[best], best, reach))
            if room[best] >= TOUCHING:
                break
        least, best, reach = max(options)
        foot, normal = np.array([feet[best], normals[best]]).view(float).reshape(2, 2)
        tail, at = foot + min(reach / 2, 0) * normal, foot + reach * normal
        ink.arrow(self.painter, tail, tail + 22 * normal, self.theme.plain, 1.2)
        if least >= TOUCHING:
            lettering.write(self.painter, self.theme, symbol, at)
        elif view.width >= NARROW:  # where it hides only a small share of the points
            lettering.tag(self.painter, self.theme, symbol, at)
        return np.vstack([at + _CORNERS * (symbol.width / 2, 5), tail + 12 * normal])

    def _name_regions(self, marked: Array, crowd: Array) -> None:
        regions, scheme = self.regions, self.regions.classifier.scheme
        rim = ceil(16 * len(marked) / regions.view.height)  # cells for the axes' names and numbers
        marked[:rim] = marked[-rim:] = marked[:, :2] = True
        # A name may cross a faint line.
        lines = [] if scheme.joint else sorted({surface.plus for surface, _ in regions.strong(self.chosen)})
        find = partial(spots, regions.classifier, regions.plane, regions.view.box, lines=lines)
        named = {spot.verdict for spot in find(marked | crowd) if self._name_region(spot, False)}
        if not named.issuperset(range(len(scheme.groups))) and crowd.mean() > 0.4:  # there is no room but on the crowd
            for spot in find(marked):
                if spot.verdict not in named:
                    self._name_region(spot, True)

    def _name_region(self, spot: Spot, on_crowd: bool) -> bool:
        """Whether some form of its name had room."""
        painter, theme, view = self.painter, self.theme, self.regions.view
        left, right = spot.left * view.width + 4, spot.right * view.width - 4
        tallest = 15 if view.width < NARROW else 30
        name = next(
            (box for box in self._forms(spot.verdict) if box.width <= right - left and box.height <= tallest), None
        )
        if name:
            x, y = view.from_unit(np.array(spot.place))
            x = min(max(x, left + name.width / 2), right - name.width / 2)
            if spot.verdict >= 0 and not on_crowd:  # so that no faint or dashed line runs through it
                ink.smooth(painter, False)
                ground = QRectF(x - name.width / 2, y - 0.4 * name.height, name.width, 0.8 * name.height)
                painter.fillRect(ground, self.regions.brush(theme, self.data, spot.verdict))
            (lettering.tag if on_crowd else lettering.write)(painter, theme, name, np.array([x, y]))
        return name is not None

    def _forms(self, verdict: int) -> Iterable[typeset.Box]:
        """Ways to name a region, the fullest first."""
        scheme = self.regions.classifier.scheme
        tone = self.theme.lettering(self.regions.colour(self.theme, self.data, verdict)).name()
        if verdict < 0:
            return [typeset.word(UNDECIDED[verdict], Pen(12, tone, True))] if verdict in scheme.undecided else []
        name = scheme.groups[verdict].name
        forms = [(40, f"   $g {scheme.relation(verdict)} 0$", 15)] if isinstance(scheme, TwoClass) else []
        forms += [(40, "", 15), (40, "", 11), (14, "", 11), (8, "", 11)]
        return (_set((Name(name, most), sign), Pen(size, tone, True)) for most, sign, size in forms)


@lru_cache(maxsize=512)
def _set(parts: tuple[Part, ...], pen: Pen) -> typeset.Box:
    return typeset.line(parts, pen, in_math=False).merged()


def number_rows(painter: QPainter, theme: Theme, scatter: Scatter, lines: list[Array]) -> Array:
    """Each on the first side of its point that is free, outside any ring. Returns the places that they take."""
    if not 0 < len(scatter.rows) <= MOST_NUMBERED:
        return NOWHERE
    numbers, view = dict[complex, list[str]](), scatter.view  # rows at one place share a label
    for row, point in zip(scatter.rows.tolist(), _complex(scatter.pixels.round()).tolist(), strict=True):
        numbers.setdefault(point, []).append(str(row + 1))
    boxes = [typeset.word(", ".join(rows[:4]) + "…" * (len(rows) > 4), lettering.QUIET) for rows in numbers.values()]
    points, halves = np.array(list(numbers)), np.array([[box.width / 2] for box in boxes])
    places = (points[:, None] + (11 + halves) * (1, -1, 1, -1) + (-13j, -13j, 13j, 13j)).ravel()
    room = np.minimum.reduce([_to_rim(places, view), _to_lines(places, lines), _nearest(places[:, None] - points) - 4])
    sides = (room.reshape(-1, 4) - halves).clip(max=5).argmax(axis=1)
    chosen = places.reshape(-1, 4)[np.arange(len(sides)), sides].view(float).reshape(-1, 2)
    for box, at in zip(boxes, chosen.tolist(), strict=True):
        lettering.write(painter, theme, box, at)
    return chosen


# Places are complex numbers here, as numpy is slow along an axis of two.


def _complex(places: Array) -> Array:
    return np.ascontiguousarray(places, float).view(complex)[:, 0]


def _nearest(gaps: Array) -> Array:
    return np.sqrt((gaps.real**2 + gaps.imag**2).min(axis=1, initial=np.inf))


def _to_rim(places: Array, view: Viewport) -> Array:
    return np.minimum.reduce([places.real, places.imag, view.width - places.real, view.height - places.imag])


def _to_lines(places: Array, lines: list[Array]) -> Array:
    """From each place to the nearest of some polylines."""
    lines = [line[:: len(line) // 40 + 1] for line in lines]  # near enough, for a curve
    starts, ends = (_complex(np.concatenate([NOWHERE, *(line[part] for line in lines)])) for part in _STARTS_AND_ENDS)
    gaps, along = places[:, None] - starts, ends - starts + 1e-9
    return _nearest(gaps - (gaps / along).real.clip(0, 1) * along)
