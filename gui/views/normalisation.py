"""Normalisation: the negative class's samples swing through the origin, and then one side must hold them all."""

import numpy as np
from PySide6.QtGui import QPainter

from ...core.explain.blocks import Name
from ...core.geometry.convex import clipped, section
from ...core.geometry.plane import Box
from ...core.numbers import Array
from ...core.problem import Problem
from .. import typeset
from ..store import Store
from ..theme import faded
from ..typeset import Pen
from . import ink, lettering
from .axes import draw_grid, name_axes
from .morph import Morph
from .points import Scatter, halo
from .secondary import Secondary, Subject
from .space import Space
from .viewport import Viewport

MOST_DRAWN = 100_000  # samples


class Normalisation(Secondary):
    title = "Normalisation"

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.morph = Morph("From as given to negated", ("Negate", "Restore"), 0)
        self.plot = SamplePlot(store, self.morph)
        self.morph.valueChanged.connect(self.refresh)
        self.arrange(self.plot, self.morph, self.morph.button)

    def refresh(self) -> None:
        store, subject = self.store, Subject.of(self.store)
        drawable = subject and not subject.problem.joint and len(subject.problem.terms) in (2, 3)
        self.plot.subject, self.plot.solid = subject if drawable else None, bool(subject and subject.weights.size == 3)
        if subject and drawable and self.differs("fit", subject.problem):
            self.plot.some = subject.problem.thinned(MOST_DRAWN)
            self.plot.reach = reach = 1.15 * float(np.abs(self.plot.some.lifted(False)).max()) or 1.0
            self.plot.show_box(Box(-reach, reach, -reach, reach))
        self.plot.redraw()
        if not subject or not store.classifier:
            self.say_why_not()
        elif subject.problem.joint:
            self.note("The linear machine negates no sample. Choose a scheme with two sides to each problem.")
        elif not drawable:
            self.note("The space of $y$ can be drawn for two or three terms; here there are {}.", subject.weights.size)
        else:
            negative = Name(store.classifier.scheme.contests[store.problem].sides[1].name)
            words = "With {} negated, a solution has every $y$ on the side to which $a$ points."
            words = words if self.morph.share >= 0.5 else "A solution has {} on the side away from $a$."
            self.note(words + " Some of the samples are drawn." * (len(subject.problem) > MOST_DRAWN), negative)


class SamplePlot(Space):
    def __init__(self, store: Store, morph: Morph) -> None:
        super().__init__(store, "Normalisation")
        self.subject: Subject | None = None
        self.some: Problem | None = None  # the samples that are drawn
        self.reach, self._morph = 1.0, morph

    def _pixels(self, view: Viewport, vectors: Array) -> Array:
        return self.camera.pixels(vectors / self.reach) if self.solid else view.pixels(vectors)

    def _swung(self, view: Viewport, lifted: Array, sides: Array) -> Array:
        return self._pixels(view, lifted * (1 - 2 * self._morph.share * sides)[:, None])

    def draw(self, painter: QPainter, view: Viewport) -> None:
        subject, theme = self.subject, self.store.theme
        if not subject or not self.some:
            return
        data, problem, a = subject.data, self.some, subject.weights[0]
        names = [f"y{'₁₂₃'[k]}={term.symbol}" for k, term in enumerate(problem.terms)]
        titles = [typeset.formula(name, Pen(12, "quiet")) for name in names]
        lifted, origin = problem.lifted(False), self._pixels(view, 0 * a)
        pixels = self._swung(view, lifted, problem.sides)
        if self.solid:
            self.camera.cross(painter, theme)
            self.camera.pane(painter, section(np.append(0, a)), theme.accent, 0.12)
        else:
            draw_grid(painter, theme, view, titles)
            side, ends = clipped(view.box.from_unit(np.array([[0, 0], [1, 0], [1, 1], [0, 1]])), np.append(0, a))
            ink.fill(painter, view.pixels(side) if a.any() else side[:0], faded(theme.accent, 0.08))
            ink.stroke(painter, view.pixels(ends), theme.plain, 1.5)
        for sample, at in enumerate(pixels if len(problem) <= 50 else ()):
            ink.stroke(painter, np.array([origin, at]), faded(subject.colour(self.store, sample), 0.45))
        tip = self._pixels(view, 0.7 * self.reach * a / (np.hypot.reduce(a) or 1))
        if a.any():
            ink.arrow(painter, origin, tip, theme.accent, 2)
            lettering.write(painter, theme, typeset.formula("a", Pen(15, "accent", True)), tip + (-9, -11))
        if subject.sample is not None:
            one = subject.problem.take(np.array([subject.sample]))
            halo(painter, theme, self._swung(view, one.lifted(False), one.sides), 13)
        scatter, none = Scatter(pixels, view), np.zeros(len(problem), bool)
        scatter.paint(painter, theme, data.styles, data.labels[problem.rows], none, np.zeros(len(data.classes), bool))
        scatter.mark(painter, theme, subject.wrong(problem))
        if self.solid:
            self.camera.name_cross(painter, theme, view, names, np.vstack([pixels, tip + (-9, -11)]))
        else:
            name_axes(painter, theme, view, titles)
