"""The names of regions and boundaries, clear of each other, of the lines and of the points."""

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
from . import ink, lettering, patterns
from .lettering import NOWHERE
from .points import Scatter, touched
from .regions import MOST_LABELLED, Regions
from .viewport import Viewport

CLEAR, TOUCHING = 26, 9  # pixels around a symbol's middle: all the room that it wants, and the least
NARROW = 320  # pixels, of a view whose names are small
_TRIED = np.array([0.5, 0.38, 0.62, 0.26, 0.74, 0.14, 0.86, 0.06, 0.94])  # shares of a boundary's length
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
        longest = dict(sorted(regions.boundaries, key=lambda item: len(item[1])))
        strong = [(surface, line) for surface, line in regions.boundaries if regions.is_strong(surface, self.chosen)]
        for surface, line in longest.items():
            if len(longest) <= MOST_LABELLED or (surface.plus == self.chosen and surface.minus is None):
                others = [other for _, other in strong if other is not line]
                marks = np.vstack([marks, self._name_boundary(surface, line, [scatter.outposts, marks], others)])
        self._name_regions(touched(regions.view, marks), scatter.taken)

    def _name_boundary(self, surface: Surface, line: Array, marks: list[Array], others: list[Array]) -> Array:
        """An arrow to the positive side and the symbol beyond it; returns the places that they take."""
        view, steps = self.regions.view, np.diff(line, axis=0)
        lengths = np.hypot(*steps.T)
        ends = np.cumsum(lengths)
        if ends[-1] < 30:
            return NOWHERE
        tried = _TRIED[len(self.regions.plane.axes) == 1 :] * ends[-1]  # with one feature, the middle is on the axis
        piece = np.searchsorted(ends, tried)
        along = steps[piece] / lengths[piece, None]
        feet, normals = line[piece + 1] - along * (ends[piece] - tried)[:, None], along[:, ::-1] * (1, -1)
        symbol, points = typeset.formula(surface.symbol, Pen(14)), np.vstack(marks)
        options = []
        for reach in (34, -24):  # with no room beyond the arrow, the symbol goes behind it
            places = feet + reach * normals
            to_rim = np.minimum(places, (view.width, view.height) - places).min(axis=1) - 6
            to_lines = _to_segments(places, others) - symbol.width / 2 + 7
            room = np.minimum.reduce([to_rim, to_lines, _to_points(places - 5 * np.sign(reach) * normals, points) - 8])
            best = int(np.minimum(room, CLEAR).argmax())
            options.append((room[best], best, reach))
            if room[best] >= TOUCHING:
                break
        room, best, reach = max(options)
        tail, at = feet[best] + min(reach / 2, 0) * normals[best], feet[best] + reach * normals[best]
        ink.arrow(self.painter, tail, tail + 22 * normals[best], self.theme.plain, 1.2)
        if room >= TOUCHING:
            lettering.write(self.painter, self.theme, symbol, at)
        elif view.width >= NARROW:  # where it would hide only a small share of the points
            lettering.tag(self.painter, self.theme, symbol, at)
        return np.vstack([at + _CORNERS * (symbol.width / 2, 5), tail + 12 * normals[best]])

    def _name_regions(self, marked: Array, crowd: Array) -> None:
        regions, scheme = self.regions, self.regions.classifier.scheme
        rim = ceil(16 * len(marked) / regions.view.height)  # cells for the axes' names and numbers
        marked[:rim] = marked[-rim:] = marked[:, :2] = True
        # A name may cross a faint line.
        lines = [] if scheme.joint else [s.plus for s in scheme.surfaces if regions.is_strong(s, self.chosen)]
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

    def _forms(self, verdict: int) -> list[typeset.Box]:
        """Ways to name a region, the fullest first."""
        scheme = self.regions.classifier.scheme
        tone = self.theme.lettering(self.regions.colour(self.theme, self.data, verdict)).name()
        if verdict < 0:
            return [typeset.word(UNDECIDED[verdict], Pen(12, tone, True))] if verdict in scheme.undecided else []
        return _forms(scheme.groups[verdict].name, "><"[verdict] if isinstance(scheme, TwoClass) else "", tone)


@lru_cache(maxsize=256)
def _forms(name: str, sign: str, tone: str) -> list[typeset.Box]:
    forms: list[tuple[list[Part], int]] = [([Name(name), f"   $g {sign} 0$"], 15)] * bool(sign)
    forms += [([Name(name)], 15), ([Name(name)], 11), ([Name(name, most=14)], 11), ([Name(name, most=8)], 11)]
    return [typeset.line(parts, Pen(size, tone, True), in_math=False).merged() for parts, size in forms]


def _to_points(places: Array, points: Array) -> Array:
    """From each place to the nearest."""
    gaps = places[:, None] - points
    return np.sqrt((gaps * gaps).sum(axis=2).min(axis=1, initial=np.inf))


def _to_segments(places: Array, lines: list[Array]) -> Array:
    """From each place to the nearest of some polylines."""
    if not lines:
        return np.full(len(places), np.inf)
    starts = np.vstack([line[:-1] for line in lines])
    along, gaps = np.vstack([line[1:] for line in lines]) - starts, places[:, None] - starts
    shares = np.clip((gaps * along).sum(axis=2) / ((along * along).sum(axis=1) + 1e-9), 0, 1)
    gaps -= shares[..., None] * along
    return np.sqrt((gaps * gaps).sum(axis=2).min(axis=1))


def legend(painter: QPainter, theme: Theme, view: Viewport, verdicts: tuple[int, ...], obstacles: Array) -> Array:
    """In the corner where it covers the fewest obstacles. Returns the places that it takes."""
    words = [typeset.word(UNDECIDED[verdict], Pen(11)) for verdict in verdicts]
    width = sum(word.width + 30 for word in words) + 6
    right, low = view.width - 8 - width / 2, view.height - 35
    corners = np.array([(right, low), (right, 48), (40 + width / 2, low)])
    x, y = lettering.clearest(view, typeset.Box(width, 11, 11), corners, obstacles) - (width / 2, 0)
    lettering.plate(painter, theme, rect := QRectF(x, y - 11, width, 22))
    for verdict, word in zip(verdicts, words, strict=True):
        patterns.swatch(painter, theme, verdict, np.array([x + 16, y]))
        lettering.write(painter, theme, word, (x + 29, y), 0)
        x += word.width + 30
    return lettering.within(rect)
