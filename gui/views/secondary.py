"""The base of the secondary views, and what several of them ask of the store."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from PySide6.QtGui import QColor, QHideEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from ...core.classifier import Classifier
from ...core.course import Course, trace
from ...core.data import Dataset
from ...core.explain.blocks import Name, Part, parts, text
from ...core.notation import subscript
from ...core.numbers import Array
from ...core.problem import Problem
from ..jobs import Background
from ..panel import Panel
from ..sheet import Sheet
from ..store import Store
from ..widgets import stack

MOST_IN_A_SIDE_VIEW = 50_000  # points, beyond which only some are drawn


class Secondary(Panel):
    """A picture with a caption under it, and perhaps some controls for the heading. `refresh` redraws its plots."""

    title: ClassVar[str]
    wide: ClassVar[bool] = False  # whether it takes the main place when it is chosen
    asks: ClassVar[bool] = False  # whether it is a form rather than a figure
    gives_way = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.caption = Sheet(store, 11, centred=False, gap=0)
        self.tools = QWidget(self)
        self.tools.hide()  # until a heading takes it
        self.tools.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self.printed: tuple[Part, ...] = ()

    def arrange(self, body: QWidget | QLayout, *tools: QWidget) -> None:
        layout = stack(body, self.caption, spacing=4)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.tools.setLayout(stack(*tools, across=True))

    def note(self, template: str, *values: object, hint: str = "") -> None:
        """The caption. A `hint` says what the hand can do, and is left out of a figure."""
        self.printed = parts(template, *values)
        if self.differs("caption", self.printed, hint, self.store.theme):
            self.caption.show_blocks([text("{}{}", self.printed, f" {hint}" if self.printed else hint, tone="quiet")])

    def say_why_not(self) -> None:
        reason = self.store.trainer.refusal or "These discriminants are not those that the points would train."
        self.note("{}", Name(reason, most=300))


@dataclass(frozen=True, eq=False)
class Subject:
    """The chosen problem, and its weights as training sees them."""

    data: Dataset
    problem: Problem
    classifier: Classifier  # among its own sides, in the data's units
    weights: Array
    before: Array | None  # the weights before this step, if it changed them
    sample: int | None  # the one pointed at or in use

    @classmethod
    def of(cls, store: Store) -> Subject | None:
        training, classifier, frame = store.trainer.training, store.classifier, store.frame
        if not training or not classifier or classifier.scheme.contests != training.scheme.contests:
            return None
        run, before, rows = training.runs[store.problem], None, list[int]()
        own = classifier.part(store.problem)
        weights = own.floats
        if run.problem.scaling:
            weights = run.problem.scaling.from_data_units(weights)
        if frame and 0 < frame.step <= run.steps and not frame.pocketed:
            earlier = run.state(frame.step - 1)
            before = earlier.weights.astype(float) if earlier.updates < frame.states[store.problem].updates else None
            rows = frame.rows_in_use(store.problem).tolist() if run.head.solver.single else []
        if store.pointer and store.pointer.row is not None:
            rows = [store.pointer.row]
        sample = int(np.searchsorted(run.problem.rows, rows[0])) if rows else len(run.problem)
        known = sample < len(run.problem) and run.problem.rows[sample] == rows[0]
        return cls(store.document.data, run.problem, own, weights, before, sample if known else None)

    def wrong(self, samples: Problem) -> Array:
        return self.classifier.verdicts(samples.points) != samples.sides

    def colour(self, store: Store, sample: int) -> QColor:
        return store.theme.of_class(self.data.styles[self.data.labels[self.problem.rows[sample]]])

    def weight_names(self, store: Store) -> list[str]:
        """w₀, w₁ … for linear terms; otherwise a₁, a₂ … in the order of the terms."""
        terms = self.problem.terms
        symbols = store.classifier.scheme.symbols if store.classifier and self.problem.joint else ("g",)
        comma = "," * (self.problem.joint and (len(symbols) > 9 or len(terms) > 9))
        return [
            f"{'−' * (term.sign < 0)}w{symbol[1:]}{comma}{subscript(term.features)}"
            if terms.linear
            else f"a{symbol[1:]}{comma}{subscript(place)}"
            for symbol in symbols
            for place, term in enumerate(terms, 1)
        ]


class Following(Secondary):
    """A view that shows the course of the chosen run, which is traced in the background."""

    measures: ClassVar[bool] = False  # whether it needs the criterion and the errors, besides the weights

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._tracing = Background[Course](self)
        self._tracing.ready.connect(self.refresh)

    def course(self) -> Course | None:
        """None until training has ended or been cancelled, and the trace is ready."""
        store = self.store
        training = store.frame.training if store.frame and not store.trainer.running else None
        if self.differs("course", training, training and training.steps, store.problem):
            self._tracing.request(trace(training, store.problem, self.measures) if training else None, delay=0.1)
        return self._tracing.result

    def path(self) -> Array | None:
        """The weights up to this step."""
        course, frame = self.course(), self.store.frame
        return course.weights[course.steps <= frame.step] if course and frame else None

    def hideEvent(self, event: QHideEvent) -> None:
        self._tracing.request(None)
        self.differs("course")
