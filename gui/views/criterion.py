"""The criterion and the count of errors against the step."""

from math import ceil, floor

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from ...core.course import Course, measure
from ...core.explain.blocks import parts
from ...core.geometry.plane import round_step, snapped
from ...core.notation import Style, superscript
from ...core.numbers import Array
from .. import typeset
from ..jobs import Latest
from ..store import Store
from ..theme import faded
from ..typeset import Pen
from ..widgets import check_box
from . import ink, lettering
from .layer import Layer
from .plot import Gesture, Plot
from .secondary import Following
from .viewport import Viewport

LEFT, RIGHT, BOTTOM = 50, 12, 20  # pixels around the charts
TOP, BETWEEN = 27, 36  # room for the titles


class Criterion(Following):
    title, measures = "Criterion", True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.chart, self.logarithmic = Chart(store), check_box("Log scale", "Show the criterion in powers of ten")
        self.logarithmic.toggled.connect(self.refresh)
        self._now = Latest[tuple[int, float, int]](self)
        self._now.ready.connect(self.refresh)
        self.arrange(self.chart, self.logarithmic)

    def refresh(self) -> None:
        self.chart.course, self.chart.logarithmic = self.course(), self.logarithmic.isChecked()
        if self.differs("run", self.chart.course):
            self._now.forget()
        frame, problem = self.store.frame, self.store.problem
        if frame and self.chart.course:
            state = frame.states[problem]
            self.chart.now = self._now.of(
                frame, lambda: (state.step, *measure(frame.training, problem, state)), self.store.trainer.large
            )
        self.chart.redraw()
        if not self.store.frame:
            self.note("There is no run to follow.")
        elif not self.chart.course:
            self.note("The curves appear once the run has ended.")
        else:
            self.note("Sampled at some of the steps." * (not self.chart.course.complete), hint="Click to go to a step.")


class Chart(Plot):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "Criterion")
        self.course: Course | None = None
        self.now: tuple[int, float, int] | None = None  # the step, its criterion and its errors
        self.logarithmic = False
        self._layer = Layer()

    def _areas(self, view: Viewport) -> list[QRectF]:
        width, height = view.width - LEFT - RIGHT, view.height - TOP - BETWEEN - BOTTOM
        upper = QRectF(LEFT, TOP, width, 0.62 * height)
        return [upper, QRectF(LEFT, upper.bottom() + BETWEEN, width, 0.38 * height)]

    def _x(self, view: Viewport, steps: Array) -> Array:
        return LEFT + (view.width - LEFT - RIGHT) * steps / max(self.course.steps[-1] if self.course else 1, 1)

    def draw(self, painter: QPainter, view: Viewport) -> None:
        store, theme, course, frame = self.store, self.store.theme, self.course, self.store.frame
        if not course or not frame or not self.now:
            return
        areas, colours, (at_step, *now) = self._areas(view), [theme.accent, theme.bad], self.now
        axes = [Axis(course.criterion, self.logarithmic), Axis(course.errors, False, least_step=1)]

        def curves(own: QPainter) -> None:
            for area, axis, values, colour in zip(areas, axes, (course.criterion, course.errors), colours, strict=True):
                for tick in axis.ticks:
                    y = round(float(axis.y(area, np.array(tick))))
                    number = typeset.number(short(tick), lettering.QUIET)
                    left = max(LEFT, number.width + 8)  # a long number takes room from its line
                    own.setPen(ink.pen(theme.line))
                    own.drawLine(QLineF(left, y, area.right(), y))
                    lettering.write(own, theme, number, (left - 5, y), 1)
                line = np.column_stack([self._x(view, course.steps), axis.y(area, values)])
                if course.complete and frame.training.runs[store.problem].head.solver.single:  # level between updates
                    line = np.column_stack([line[:, 0].repeat(2)[1:], line[:, 1].repeat(2)[:-1]])
                ink.stroke(own, line, colour, 1.5 if len(line) < 200 else 1)
                ink.smooth(own, False)
            step = int(max(round_step(max(course.steps[-1], 1) * 70 / max(view.width - LEFT, 70), (1, 2, 5, 10)), 1))
            for tick in range(0, course.steps[-1] + 1, step):
                lettering.write(
                    own,
                    theme,
                    typeset.number(short(tick), lettering.QUIET),
                    (float(self._x(view, np.array(tick))), view.height - 10),
                )

        self._layer.paint(painter, view, curves, course, theme, self.logarithmic)
        x = float(self._x(view, np.array(at_step)))
        titles = [parts("${}$ = {}", store.settings.criterion, now[0]), parts("Errors: {}", now[1])]
        for area, axis, value, title, colour in zip(areas, axes, now, titles, colours, strict=True):
            ink.stroke(painter, np.array([[x, area.top()], [x, area.bottom()]]), faded(theme.plain, 0.5))
            ink.disc(painter, np.array([x, axis.y(area, np.array(value))]), 3.5, colour)
            lettering.write(
                painter,
                theme,
                typeset.line(title, Pen(12, colour, True), store.style, False),
                (LEFT, area.top() - 12),
                0,
            )

    def zoom(self, factor: float, point: QPointF | None = None) -> None:
        """The charts always show the whole run."""

    def gesture_at(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> Gesture:
        def seek(to: QPointF) -> None:
            if self.course:
                share = (to.x() - LEFT) / (self.view.width - LEFT - RIGHT)
                self.store.sought.emit(round(min(max(share, 0), 1) * int(self.course.steps[-1])))

        return Gesture(seek, lambda: seek(point), cursor=Qt.CursorShape.PointingHandCursor)


class Axis:
    """A vertical scale. On a logarithmic one, zero lies on the floor."""

    def __init__(self, values: Array, logarithmic: bool, least_step: float = 0) -> None:
        positive = values[(values > 0) & np.isfinite(values)]
        self.logarithmic, high = logarithmic and len(positive) > 0, float(positive.max(initial=0)) or 1.0
        if self.logarithmic:
            first, last = floor(np.log10(max(positive.min(), high * 1e-24)) - 0.01), ceil(np.log10(high))
            self.low, self.high = float(first), float(last)
            self.ticks = [10.0**power for power in range(last, first - 1, -((last - first) // 5 + 1))]
        else:
            step = max(round_step(high / (2 if least_step else 4), (1, 2, 5, 10)), least_step)
            self.ticks = [snapped(count * step, step) for count in range(ceil(high / step) + 1)]
            self.low, self.high = 0, self.ticks[-1]

    def y(self, area: QRectF, values: Array) -> Array:
        heights = np.log10(np.maximum(values, 1e-300)) if self.logarithmic else values
        return area.bottom() - area.height() * np.clip((heights - self.low) / (self.high - self.low), 0, 1)


def short(value: float) -> str:
    if value and not 1e-3 <= value < 1e5:
        mantissa, _, power = f"{value:.1e}".partition("e")
        return f"{mantissa.removesuffix('.0')}×10{superscript(int(power))}"
    return Style("decimals").number(value)
