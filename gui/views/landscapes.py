"""The four criteria side by side, as landscapes over the same two weights."""

from functools import partial
from math import isqrt

import numpy as np
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGridLayout

from ...core.criteria import NAMES, Criteria
from ...core.explain.blocks import parts
from ...core.geometry.plane import Box
from ...core.numbers import Array
from .. import typeset
from ..jobs import Latest
from ..store import Store
from ..theme import Theme, mix
from ..typeset import Pen
from . import ink, lettering
from .layer import Layer
from .plot import Plot, link
from .secondary import Following, Subject
from .viewport import Viewport
from .weight_pair import WeightPair

SHADES, MOST_CONSTRAINTS = 14, 4000
type Reading = tuple[float, Array]  # a criterion over all the samples, and −∇J


class Landscapes(Following):
    title = "Four criteria"

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.pair, self.plots = WeightPair(self), [Landscape(store, name) for name in NAMES]
        self.pair.changed.connect(self.refresh)
        link(self.plots)
        self._readings = Latest[dict[str, Reading]](self)
        self._readings.ready.connect(self.refresh)
        grid = QGridLayout()
        grid.setSpacing(4)
        for place, plot in enumerate(self.plots):
            grid.addWidget(plot, *divmod(place, 2))
        self.arrange(grid, self.pair.button)

    def refresh(self) -> None:
        subject, course, first = Subject.of(self.store), self.course(), self.plots[0]
        subject = subject if subject and subject.weights.size > 1 else None
        names = subject.weight_names(self.store) if subject else []
        self.pair.show(subject, names)
        if subject and self.differs("problem", subject.problem):
            first.sampled = Criteria(subject.problem.thinned(max(MOST_CONSTRAINTS // subject.problem.rivals, 1)))
            self._readings.forget()
        readings = subject and self._readings.of(
            subject.weights.tobytes(), partial(_readings, subject), self.store.trainer.large
        )
        refit = subject and self.differs("fit", subject.problem, course, *self.pair.axes)
        for plot in self.plots:
            plot.subject, plot.path, plot.axes = subject, self.path(), self.pair.axes
            plot.reading, plot.sampled = readings[plot.name] if readings else None, first.sampled
            if subject and refit:
                seen = np.vstack(
                    [0 * subject.weights.ravel(), subject.weights.ravel(), *([course.weights] if course else [])]
                )
                plot.show_box(Box.around(np.clip(seen[:, plot.axes], -1e25, 1e25)[: 19 if len(seen) < 20 else None]))
            plot.redraw()
        if not subject:
            self.note("The landscapes need points of two classes, and two weights or more.")
            return
        words = (
            "${}$ across, ${}$ up"
            + ", the others as they are now" * (len(names) > 2)
            + ". Bluer is higher; arrows show $−∇J$."
        )
        words += " $Jₛ$ has $b$ = 1, not the trained $b$." * (subject.problem.settings.rule == "ho-kashyap")
        thinned = first.sampled and len(first.sampled.problem) < len(subject.problem)
        self.note(
            words + " Shaded from some of the samples." * bool(thinned), *(names[axis] for axis in self.pair.axes)
        )


def _readings(subject: Subject) -> dict[str, Reading]:
    """The errors are counted by their verdicts, which follow the reading of a tie."""
    criteria, weights = Criteria(subject.problem), subject.weights
    readings = {name: (criteria.value(name, weights), criteria.descent(name, weights)) for name in NAMES[1:]}
    return {"Errors": (subject.wrong(subject.problem).sum(), np.zeros(weights.size)), **readings}


class Landscape(Plot):
    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store, name)
        self.setMinimumSize(60, 50)
        self.name, self.axes = name, [0, 1]
        self.subject: Subject | None = None
        self.path: Array | None = None
        self.reading: Reading | None = None
        self.sampled: Criteria | None = None
        self._layer = Layer()

    def draw(self, painter: QPainter, view: Viewport) -> None:
        subject, theme = self.subject, self.store.theme
        if not subject:
            return
        a, held = subject.weights.ravel(), subject.weights.copy()
        held.flat[self.axes] = 0
        shade = partial(self._shade, view, theme, held)
        self._layer.paint(painter, view, shade, theme, self.sampled, held.tobytes(), self.at_rest, *self.axes)
        self.refine_at_rest()
        if self.path is not None:
            ink.stroke(painter, view.pixels(self.path[:, self.axes]), theme.plain)
        if not self.reading:
            return
        at, value, slope = view.pixels(a[self.axes]), self.reading[0], self.reading[1][self.axes] * view.scale
        if 0 < (steepness := np.hypot(*slope)) < np.inf:
            ink.arrow(painter, at, at + 28 * slope / steepness, theme.bad, 1.8)
        ink.disc(painter, at, 3.5, theme.card, ink.pen(theme.plain, 1.6))
        title = parts("Errors: {}", int(value)) if self.name == "Errors" else parts("${}$ = {}", self.name, value)
        lettering.tag(painter, theme, typeset.line(title, Pen(11), self.store.style, False), np.array([7, 13]), 0)

    def _shade(self, view: Viewport, theme: Theme, held: Array, painter: QPainter) -> None:
        assert self.sampled
        constraints = len(self.sampled.problem) * self.sampled.problem.rivals
        size = min(max(isqrt((600_000 if self.at_rest else 150_000) // constraints), 12), 200 if self.at_rest else 48)
        places = view.box.from_unit(np.indices((size, size))[::-1].reshape(2, -1).T / (size - 1))
        directions = np.zeros((2, held.size))
        directions[[0, 1], self.axes] = 1
        heights = self.sampled.along(self.name, held, directions.reshape(2, *held.shape), places).reshape(size, size)
        heights = np.sqrt(heights - heights.min()) if self.name != "Errors" else heights - heights.min()
        heights = ink.enlarged(heights / (heights.max() or 1), view.height // 2, view.width // 2)
        shades = {k: QColor(mix(theme.card, theme.accent, 0.62 * k / SHADES)) for k in range(SHADES + 1)}
        ink.cells(painter, view, np.ceil(heights * SHADES - 1e-6), shades)
