"""Pinned runs: their boundaries over the canvas, and their errors against the samples presented."""

from math import ceil, log10

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QHideEvent, QPainter
from PySide6.QtWidgets import QPushButton

from ...core.numbers import Array
from ...core.teaching import comparison
from ...core.teaching.comparison import Curve
from .. import typeset
from ..jobs import Background
from ..pins import LETTERS
from ..store import Store
from ..theme import Theme
from ..typeset import Pen
from ..widgets import button
from . import ink
from .criterion import Axis, short
from .plot import Plot
from .regions import Regions
from .secondary import Secondary
from .viewport import Viewport

MOST_LINES = 20  # beyond these, each pin shows only the surface that is explained


def colour(theme: Theme, place: int) -> str:
    """Classes take their colours from the start of the palette, so pins take theirs from further on."""
    return theme.lettering(theme.of_class((place + 6) % 12)).name()


def overlay(painter: QPainter, store: Store, view: Viewport) -> None:
    trainings = (trainer.training for trainer in store.pins.trainers)
    guests = [(LETTERS[k], colour(store.theme, k), t.shown_at().classifier) for k, t in enumerate(trainings) if t]
    if store.marked and store.side == "marking" and store.marked.terms.features == len(store.plane.held):
        guests.append(("answer", store.theme.bad, store.marked))
    crowded = sum(len(classifier.scheme.surfaces) for _, _, classifier in guests) > MOST_LINES
    for place, (name, tone, classifier) in enumerate(guests):
        chosen = classifier.scheme.surfaces[min(store.surface, len(classifier.scheme.surfaces) - 1)]
        boundaries = Regions(classifier, store.plane, view).boundaries
        lines = [line for surface, line in boundaries if not crowded or surface is chosen]
        _boundary(painter, store, lines, name, tone, 0.1 + 0.8 * (place * 0.382 % 1))


def _boundary(painter: QPainter, store: Store, lines: list[Array], name: str, tone: str, share: float) -> None:
    dots = ink.pen(tone, 2)
    dots.setDashPattern([1.2, 1.4])
    for line in lines:
        ink.smooth(painter)
        painter.setPen(dots)
        painter.drawPolyline(ink.polygon(line))
    for line in lines[:1]:
        at = line[0] + share * (line[1] - line[0]) if len(line) == 2 else line[int(share * len(line))]
        ink.tag(painter, store.theme, typeset.word(name, Pen(12, tone, True)), at)


def pin_buttons(store: Store, one: str, all_rules: str) -> list[QPushButton]:
    pin = button(one, "offer", "Keep this run, to compare it with the next")
    every = button(all_rules, "offer", "Pin a run of each rule and method")
    pin.clicked.connect(lambda: store.try_to_edit(comparison.pin))
    every.clicked.connect(lambda: store.try_to_edit(comparison.pin_all_rules))
    return [pin, every]


class Comparison(Secondary):
    title = "Comparison"

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.chart, self._tracing = Race(store), Background[list[Curve]](self)
        self._tracing.ready.connect(self.refresh)
        self.arrange(self.chart, *pin_buttons(store, "Pin", "All rules"))

    def refresh(self) -> None:
        store = self.store
        trainers = {"now": store.trainer, **dict(zip(LETTERS, store.pins.trainers, strict=False))}
        ended = {name: each.training for name, each in trainers.items() if each.training and each.training.finished}
        if self.differs("runs", *ended.values()):
            self._tracing.request(comparison.curves(list(ended.values())), delay=0.1)
        self.chart.curves = dict(zip(ended, self._tracing.result or (), strict=False))
        self.chart.redraw()
        hint = "The Compare table names the runs." if store.document.pins else "Pin this run, then change a setting."
        self.note("Training errors against samples presented.", hint=hint)

    def hideEvent(self, event: QHideEvent) -> None:
        self._tracing.request(None)
        self.differs("runs", None)


class Race(Plot):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "Comparison")
        self.curves: dict[str, Curve] = {}

    def zoom(self, factor: float, point: QPointF | None = None) -> None:
        """It always shows the whole of every run."""

    def draw(self, painter: QPainter, view: Viewport) -> None:
        if not self.curves:
            return
        theme, area = self.store.theme, QRectF(40, 14, view.width - 64, view.height - 38)
        axis = Axis(np.concatenate([curve.errors for curve in self.curves.values()]), False, least_step=1)
        decades = ceil(log10(max(max(curve.samples[-1] for curve in self.curves.values()), 10)))

        def x(samples: Array) -> Array:
            return area.left() + area.width() * np.log10(np.maximum(samples, 1)) / decades

        for tick in axis.ticks:
            y = round(float(axis.y(area, np.array(tick)))) + 0.5
            ink.stroke(painter, np.array([[area.left(), y], [area.right(), y]]), theme.line)
            ink.write(painter, theme, typeset.number(short(tick), ink.QUIET), (area.left() - 5, y), 1)
        for power in range(0, decades + 1, decades * 50 // int(area.width()) + 1):
            ink.write(
                painter,
                theme,
                typeset.number(short(10**power), ink.QUIET),
                (float(x(np.array(10**power))), view.height - 11),
            )
        taken = np.zeros((0, 2))
        for name, curve in reversed(self.curves.items()):
            tone = theme.plain if name == "now" else colour(theme, LETTERS.index(name))
            line = np.column_stack([x(curve.samples), axis.y(area, curve.errors)])
            ink.stroke(painter, line, tone, 1.8 if name == "now" else 1.2)
            ink.disc(painter, line[-1], 3, tone)
            at = line[-1] + (8, -8)
            while (np.abs(taken - at) < (16, 12)).all(axis=1).any():
                at = at - (0, 13)
            taken = np.vstack([taken, at])
            ink.write(painter, theme, typeset.word(name, Pen(11, tone, True)), at)
