"""What can be laid over the regions, for the chosen surface. Each returns the places that names should keep off."""

from collections.abc import Callable
from itertools import pairwise
from math import ceil

import numpy as np
from PySide6.QtGui import QPainter

from ...core.explain.blocks import parts
from ...core.geometry.plane import round_step, snapped
from ...core.geometry.quadric import Quadric
from ...core.numbers import Array
from .. import typeset
from ..store import Store
from ..theme import faded
from ..typeset import Pen
from . import ink, lettering
from .lettering import NOWHERE
from .regions import Regions

NOTE = Pen(12, "accent")


def origin_distance(painter: QPainter, store: Store, regions: Regions) -> Array:
    flat, theme, origin = store.hyperplane, store.theme, np.zeros(len(store.plane.held))
    if not flat or store.plane.is_slice:
        return NOWHERE
    ends = regions.view.pixels(store.plane.places(np.array([origin, flat.foot(origin.astype(int))], float)))
    ink.stroke(painter, ends, theme.accent, 2)
    ink.disc(painter, ends[0], 3.5, theme.accent)
    side = "positive side" if flat.w0 > 0 else "negative side" if flat.w0 else "through the origin"
    words = parts("$w₀/‖w‖$ = {}, {}", flat.distance(origin), side)
    box, line = typeset.line(words, NOTE, store.style, False), lettering.along(ends)
    beside = ends[0] + np.array([(-1, 1), (1, 1), (-1, -1), (1, -1)]) * (box.width / 2 + 8, 16)
    points = regions.view.pixels(store.plane.places(store.document.data.points[:200]))
    lettering.tag(painter, theme, box, at := lettering.clearest(regions.view, box, beside, np.vstack([line, points])))
    return np.vstack([line, lettering.covered(box, at)])


def level_lines(painter: QPainter, store: Store, regions: Regions) -> Array:
    classifier, view = regions.classifier, regions.view
    samples = view.box.from_unit(np.indices((7, 7)).reshape(2, -1).T / 6)
    values = classifier.terms.lift(store.plane.points(samples)) @ classifier.surface_floats[store.surface]
    values = values[np.isfinite(values)]
    if not len(values) or np.ptp(values) <= 1e-12 * np.abs(values).max():
        return NOWHERE
    step, taken = round_step(np.ptp(values) / 12, (1, 2, 5, 10)), [NOWHERE]
    for count in range(ceil(values.min() / step), ceil(values.max() / step)):
        level = snapped(count * step, step)
        for line in map(view.from_unit, regions.shape.level(store.surface, level) if count else ()):
            ink.stroke(painter, line, faded(store.theme.accent, 0.45))
            at = line[0] + 0.12 * (line[1] - line[0]) if len(line) == 2 else line[len(line) // 3]
            lettering.tag(painter, store.theme, box := typeset.number(store.style.number(level), Pen(11, "accent")), at)
            taken.append(lettering.covered(box, at))
    return np.vstack(taken)


def quadric_axes(painter: QPainter, store: Store, regions: Regions) -> Array:
    classifier, view, theme = regions.classifier, regions.view, store.theme
    quadric = Quadric.of(classifier.surface(store.surface), classifier.terms)
    if not quadric or len(quadric.w) != 2 or quadric.centre is None or quadric.rank < 2:
        return NOWHERE
    centre = quadric.centre.astype(float)
    for value, direction in zip(*quadric.axes, strict=True):
        real = quadric.scaled is not None and value > 0
        reach = direction * (0.5 / np.sqrt(value) if real else view.box.size.max())
        ink.stroke(painter, view.segment(centre - reach, centre + reach), theme.accent, 1.4 if real else 1, not real)
    ink.disc(painter, view.pixels(centre), 3.5, theme.accent)
    lettering.write(painter, theme, typeset.formula("c", Pen(14, "accent", True)), view.pixels(centre) + (10, 10))
    return view.pixels(centre) + np.array([(0, 0), (10, 6), (10, 14)])


def graphs(painter: QPainter, store: Store, regions: Regions) -> Array:
    """For one feature: the regions as intervals of the number line, and the graph of each g over it."""
    classifier, view, theme, data = regions.classifier, regions.view, store.theme, store.document.data
    x = np.linspace(view.box.left, view.box.right, view.width + 1)[:, None]
    scores, verdicts, floor = classifier.scores(x), classifier.verdicts(x), view.pixels(np.zeros(2))[1]
    cuts = [0, *(np.flatnonzero(np.diff(verdicts)) + 1).tolist(), len(x)]
    for first, last in pairwise(cuts):
        if verdicts[first] >= 0:
            shade = faded(regions.colour(theme, data, verdicts[first]), 0.55)
            ink.stroke(painter, np.array([[first, floor], [last, floor]]), shade, 5)
    inside = _within_data(x[:, 0], data.points[:, 0])
    size = np.nanmax(np.abs(scores[:, inside]), initial=0)
    unit = round_step(size / 2 or 1, (1, 2, 5, 10))
    pixels = 0.18 * view.height / unit
    tags, taken = [], [NOWHERE]
    for k, heights in enumerate(np.clip(floor - scores[:12] * pixels, -1e4, 1e4)):
        own = len(scores) == len(classifier.scheme.groups) and len(classifier.scheme.owners[k]) == 1
        colour = theme.lettering(regions.colour(theme, data, k)).name() if own else theme.accent
        graph = np.column_stack([np.arange(len(x)), heights])
        ink.stroke_where_defined(painter, graph[::3], colour, 1.6)
        if len(seen := graph[(heights > 24) & (heights < view.height - 30)]):
            tags.append(
                (typeset.formula(classifier.scheme.symbols[k], Pen(13, colour)), seen[len(seen) * 9 // 10], 0.5)
            )
            taken.append(seen[::12])
    for count in (-2, -1, 1, 2):
        words = typeset.line(parts("g = {}", snapped(count * unit, unit)), lettering.QUIET, store.style)
        tags.append((words, np.array([6, floor - count * unit * pixels]), 0))
    for box, at, align in tags:  # after the graphs, which would cross them
        lettering.tag(painter, theme, box, at, align)
        taken.append(lettering.covered(box, at, align))
    return np.vstack(taken)


def _within_data(x: Array, points: Array) -> Array:
    inside = (x >= points.min(initial=np.inf)) & (x <= points.max(initial=-np.inf))
    return inside if inside.sum() > 20 else np.ones(len(x), bool)


# The View menu's overlays. Those with no painter here change how the handles or the boundaries are drawn.
OVERLAYS: dict[str, tuple[str, Callable[[QPainter, Store, Regions], Array] | None]] = {
    "w": ("The normal w", None),
    "levels": ("Level lines of g", level_lines),
    "origin": ("The origin’s distance", origin_distance),
    "whole": ("Dash the parts of boundaries that separate nothing", None),
}
