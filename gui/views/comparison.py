"""Pinned runs: their boundaries over the canvas, and their errors against the samples presented."""

from functools import partial
from itertools import product
from math import ceil, hypot, log10
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QHideEvent, QPainter
from PySide6.QtWidgets import QPushButton

from ...core.numbers import Array
from ...core.teaching import comparison
from ...core.teaching.comparison import Curve
from ...core.training import Training
from .. import typeset
from ..jobs import ASIDE, Background
from ..pins import LETTERS
from ..store import Store
from ..theme import Theme, faded
from ..typeset import Pen
from ..widgets import button
from . import ink, lettering
from .criterion import Axis, short
from .layer import Layer
from .lettering import NOWHERE
from .plot import Plot
from .regions import Regions
from .secondary import Secondary
from .viewport import Viewport

MOST_LINES = 20  # beyond these, each pin shows only the surface that is explained
# Shifts from a curve's end at which to try its letter: the nearest first, and upwards before downwards.
_AROUND = np.array(
    sorted(product(range(-42, 90, 17), range(-91, 80, 16)), key=lambda shift: hypot(shift[0] - 4, shift[1] + 10))
)


def colour(theme: Theme, place: int) -> str:
    """Classes take their colours from the start of the palette, so pins take theirs from further on."""
    return theme.lettering(theme.of_class((place + 6) % 12)).name()


def own_name(store: Store) -> str:
    """Of the run that is not pinned."""
    return "trained" if store.document.is_by_hand else "now"


def overlay(painter: QPainter, store: Store, view: Viewport, points: Array) -> Array:
    """Returns the places that the letters take."""
    frames = enumerate(trainer.shown_at(None) for trainer in store.pins.trainers)
    guests = [(LETTERS[k], colour(store.theme, k), frame.classifier) for k, frame in frames if frame]
    if store.marked and store.side == "marking" and store.marked.terms.features == len(store.plane.held):
        guests.append(("answer", store.theme.bad, store.marked))
    if not guests:
        return NOWHERE
    crowded = sum(len(classifier.scheme.surfaces) for _, _, classifier in guests) > MOST_LINES
    tags, taken = [], NOWHERE
    for place, (name, tone, classifier) in enumerate(guests):
        surfaces = classifier.scheme.surfaces
        chosen = min(store.surface, len(surfaces) - 1)
        boundaries = Regions(classifier, store.plane, view).drawn(chosen)
        lines = [line for surface, line in boundaries if not crowded or surface is surfaces[chosen]]
        _dotted(painter, lines, tone)
        if lines:
            box = typeset.word(name, Pen(12, tone, True))
            places = lettering.along(lines[0], 0.1 + 0.8 * ((place + np.arange(12)) * 0.382 % 1))
            inner = places[(places[:, 1] > 66) & (places[:, 1] < view.height - 54)]  # off the legend and axis names
            places = inner if len(inner) else places
            at = lettering.clearest(view, box, places, np.vstack([taken, points]))
            tags.append((box, at))
            taken = np.vstack([taken, lettering.covered(box, at)])
    for box, at in tags:  # after all the lines, which would cross them
        lettering.tag(painter, store.theme, box, at)
    return taken


def _dotted(painter: QPainter, lines: list[Array], tone: str) -> None:
    dots = ink.pen(tone, 2)
    dots.setDashPattern([1.2, 1.4])
    ink.smooth(painter)
    painter.setPen(dots)
    for line in lines:
        painter.drawPolyline(ink.polygon(line))


def pin_buttons(store: Store) -> list[QPushButton]:
    pin = button("Pin", "offer", "Keep this run, to compare it with the next")
    every = button("All rules", "offer", "Pin a run of each rule and method")
    pin.clicked.connect(lambda: store.try_to_edit(comparison.pin))
    every.clicked.connect(lambda: store.try_to_edit(comparison.pin_all_rules))
    return [pin, every]


class Comparison(Secondary):
    title = "Comparison"

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.chart, self._tracing = Race(store), Background[Curve](self, ASIDE)
        self._curves = WeakKeyDictionary[Training, Curve]()
        self._being_traced: Training | None = None
        self._tracing.ready.connect(self.refresh)
        self.arrange(self.chart, *pin_buttons(store))

    def refresh(self) -> None:
        store = self.store
        trainers = {own_name(store): store.trainer, **dict(zip(LETTERS, store.pins.trainers, strict=False))}
        ended = {name: each.training for name, each in trainers.items() if each.training and each.training.finished}
        if self._being_traced and self._tracing.result:
            self._curves[self._being_traced] = self._tracing.result
        self.chart.curves = {name: self._curves[each] for name, each in ended.items() if each in self._curves}
        self._trace(next((training for training in ended.values() if training not in self._curves), None))
        self.chart.redraw()
        hint = "The Compare table names the runs." if store.document.pins else "Pin this run, then change a setting."
        if self._being_traced or any(each.running for each in trainers.values()):
            hint = f"{len(self.chart.curves)} of {len(trainers)} drawn so far…"
        self.note("Training errors against samples presented.", hint=hint)

    def _trace(self, training: Training | None) -> None:
        """Only the first curve is delayed, as it is edits to the points that drop them all."""
        if training is not self._being_traced:
            self._being_traced = training
            self._tracing.request(comparison.curve(training) if training else None, 0 if self.chart.curves else 0.1)

    def hideEvent(self, event: QHideEvent) -> None:
        self._trace(None)


class Race(Plot):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "Comparison")
        self.curves: dict[str, Curve] = {}
        self._layer = Layer()

    def zoom(self, factor: float, point: QPointF | None = None) -> None:
        """It always shows the whole of every run."""

    def draw(self, painter: QPainter, view: Viewport) -> None:
        if self.curves:
            self._layer.paint(painter, view, partial(self._draw_still, view), self.store.theme, *self.curves.items())

    def _draw_still(self, view: Viewport, painter: QPainter) -> None:
        theme, area = self.store.theme, QRectF(40, 14, view.width - 64, view.height - 38)
        axis = Axis(np.concatenate([curve.errors for curve in self.curves.values()]), False, least_step=1)
        decades = ceil(log10(max(max(curve.samples[-1] for curve in self.curves.values()), 10)))

        def x(samples: Array) -> Array:
            return area.left() + area.width() * np.log10(np.maximum(samples, 1)) / decades

        for tick in axis.ticks:
            y = round(float(axis.y(area, np.array(tick)))) + 0.5
            ink.stroke(painter, np.array([[area.left(), y], [area.right(), y]]), theme.line)
            lettering.write(painter, theme, typeset.number(short(tick), lettering.QUIET), (area.left() - 5, y), 1)
        for power in range(0, decades + 1, decades * 50 // int(area.width()) + 1):
            lettering.write(
                painter,
                theme,
                typeset.number(short(10**power), lettering.QUIET),
                (float(x(np.array(10**power))), view.height - 11),
            )
        lines = []
        for name, curve in reversed(self.curves.items()):
            tone = colour(theme, LETTERS.index(name)) if name in LETTERS else theme.plain
            line = np.column_stack([x(curve.samples), axis.y(area, curve.errors)])
            ink.stroke(painter, line, tone, 1.2 if name in LETTERS else 1.8)
            lines.append((name, tone, line))
        _name_ends(painter, theme, view, area, lines)


def _name_ends(
    painter: QPainter, theme: Theme, view: Viewport, area: QRectF, lines: list[tuple[str, str, Array]]
) -> None:
    """A line joins each letter to its curve's end, as many runs end at one place."""
    taken, tags, shares = np.array([line[-1] for _, _, line in lines]), [], np.linspace(0, 1, 60)
    curves = np.vstack([lettering.along(line, shares) for _, _, line in lines])
    for name, tone, line in sorted(lines, key=lambda item: -item[2][-1, 0]):
        end = line[-1]
        box = typeset.word(name, Pen(11, tone, True))
        places = np.clip(end + _AROUND, (area.left() + box.width / 2 + 3, 0), (view.width, area.bottom() - 4))
        clear_first = np.argsort(lettering.hidden(box, places, curves) > 0, kind="stable")
        at = lettering.clearest(view, box, places[clear_first], taken)
        taken = np.vstack([taken, lettering.covered(box, at)])
        tags.append((box, at))
        ink.stroke(painter, np.array([end, at]), faded(tone, 0.6), 0.8)
        ink.disc(painter, end, 3, tone)
    for box, at in tags:
        lettering.tag(painter, theme, box, at)
