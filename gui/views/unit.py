"""The discriminant as a unit: inputs, weights, a sum and an output, with one point's numbers flowing through."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from ...core.classifier import Classifier
from ...core.explain.blocks import Name, Part, parts
from ...core.explain.tables import verdict_name
from ...core.notation import Style
from ...core.numbers import Array, fractions
from .. import typeset
from ..store import NO_ROWS, Store
from ..theme import faded
from ..typeset import Pen
from . import ink, lettering
from .plot import Plot
from .secondary import Secondary
from .viewport import Viewport

MOST_INPUTS, MOST_UNITS = 7, 6


class Unit(Secondary):
    title = "The unit"

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.diagram = Diagram(store)
        self.arrange(self.diagram)
        store.pointed.connect(self._refresh_if_shown)

    def refresh(self) -> None:
        store, data, point = self.store, self.store.document.data, self.store.probed
        rows = store.frame.rows_in_use(store.problem) if store.frame else NO_ROWS
        source = "The probe"
        if point is None and len(data):
            row = int(rows[0]) if len(rows) else 0
            point, source = fractions(data.points[row]), f"Row {row + 1}"
        elif point is None:
            point, source = fractions(np.zeros(len(data.features))), "The origin"
        defined = store.classifier and not store.classifier.terms.undefined(point[None])
        self.diagram.point, self.diagram.classifier = point if defined else None, store.classifier
        self.diagram.redraw()
        if not store.classifier:
            self.say_why_not()
        elif not defined:
            self.note("A term is undefined at this point.")
        else:
            self.note("{}, through the weights as they are now.", source, hint="Point at the canvas for another.")


class Diagram(Plot):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "The unit")
        self.point: Array | None = None
        self.classifier: Classifier | None = None

    def zoom(self, factor: float, point: QPointF | None = None) -> None:
        """It always fills its place."""

    def draw(self, painter: QPainter, view: Viewport) -> None:
        classifier, theme = self.classifier, self.store.theme
        if not classifier or self.point is None:
            return
        scheme, size = classifier.scheme, min(max(view.width // 40, 11), 18)
        y, scores = classifier.terms.lift(self.point[None])[0], classifier.scores(self.point[None])[:, 0]
        chosen = scheme.surfaces[self.store.surface].plus
        count = min(len(scores), MOST_UNITS, max(view.height // (5 * size), 2))
        units, most_inputs = sorted({*range(count - 1), max(chosen, count - 1)}), min(MOST_INPUTS, view.height // 34)
        units = units if scheme.joint else [chosen]
        style = Style(self.store.style.form, min(self.store.style.digits, 3))

        def write(words: tuple[Part, ...], at: Array, align: float = 0.5, tone: str = "plain") -> None:
            box = typeset.line(words, Pen(size, tone), style, False)
            x = min(max(at[0], align * box.width + 4), view.width - 4 - (1 - align) * box.width)
            lettering.tag(painter, theme, box, np.array([x, at[1]]), align)

        inputs, sums = _column(view, 0.27, min(len(y), most_inputs)), _column(view, 0.62, len(units))
        out, radius = np.array([0.85 * view.width, view.height / 2]), 1.25 * size
        largest = np.abs(classifier.floats[units]).max() or 1
        for k, at in zip(units, sums, strict=True):
            for start, weight in zip(inputs, classifier.floats[k], strict=False):
                colour = faded(theme.accent if weight >= 0 else theme.bad, 0.8 if k == chosen else 0.25)
                ink.stroke(painter, np.array([start, at]), colour, 0.7 + 2.3 * abs(weight) / largest, not weight)
            ink.arrow(painter, at, out - (out - at) / np.hypot(*(out - at)) * (radius + 2), theme.quiet)
        for term, value, weight, at in zip(classifier.terms, y, classifier.weights[chosen], inputs, strict=False):
            ink.disc(painter, at, 4, theme.plain)
            write(parts("{}", value) if term.is_bias else parts("${}$ = {}", term.symbol, value), at - (9, 0), 1)
            write(
                parts("×{}", weight),
                at + 0.36 * (sums[units.index(chosen)] - at),
                tone="accent" if weight >= 0 else "bad",
            )
        for k, at in zip(units, sums, strict=True):
            ink.disc(painter, at, radius, theme.tint, ink.pen(theme.plain))
            lettering.write(painter, theme, typeset.word("Σ", Pen(size + 2)), at)
            align = 0.5 if scheme.joint else 0.15  # a lone sum has no lines on its right
            write(parts("${}$ = {}", scheme.symbols[k], scores[k]), at - (0, radius + 0.75 * size), align)
        ink.disc(painter, out, radius + 2, theme.tint, ink.pen(theme.plain))
        lettering.write(painter, theme, typeset.word("max" if scheme.joint else "sign", Pen(size - 1)), out)
        write(_output(classifier, self.point, scores, chosen), out + (0, radius + size + 2), tone="strong")
        if len(y) > most_inputs or (scheme.joint and len(scores) > count):
            write(("Some inputs or units are not drawn.",), np.array([view.width - 8, view.height - 10]), 1, "quiet")


def _column(view: Viewport, across: float, count: int) -> Array:
    return np.column_stack(
        [np.full(count, across * view.width), (np.arange(count) + 0.5) / count * (view.height - 28) + 14]
    )


def _output(classifier: Classifier, point: Array, scores: Array, chosen: int) -> tuple[Part, ...]:
    scheme = classifier.scheme
    verdict = verdict_name(scheme, classifier.verdicts(point[None])[0])
    verdict = replace(verdict, most=12) if isinstance(verdict, Name) else verdict
    if scheme.joint:
        return (verdict,)
    positive, negative = scheme.signs(scores)
    sign = "+1" if positive[chosen] else "−1" if negative[chosen] else ""
    return parts("{}: {}", sign, verdict) if sign and len(scores) == 1 else (sign or "boundary",)
