"""The window's one state. Views send it intents, and redraw from it when it changes."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import Concatenate

import numpy as np
from PySide6.QtCore import QObject, Signal

from ..core import edits
from ..core.classifier import Classifier
from ..core.data import Dataset
from ..core.document import Document
from ..core.errors import InputError
from ..core.formats.view import View
from ..core.geometry.hyperplane import Hyperplane
from ..core.geometry.plane import AlongW, Box, Plane
from ..core.notation import Style
from ..core.numbers import Array, exact
from ..core.progress import right_of_way
from ..core.settings import Settings
from ..core.training import Frame, Tally
from .history import History
from .pins import Pins
from .theme import Theme
from .trainer import Trainer

NO_ROWS = np.zeros(0, int)
LAG, FRAME = 100, 16  # milliseconds


@dataclass(frozen=True, eq=False)
class Pointer:
    """Where the mouse is over the canvas."""

    point: Array  # Fractions
    row: int | None


class Store(QObject):
    changed = Signal()
    opened = Signal()  # another document altogether
    sought = Signal(object)  # a view asks the player to go to a step
    typed_in = Signal()  # points that may lie out of sight
    pointed = Signal()  # only the pointer has moved

    def __init__(self, theme: Theme, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document = Document.empty()
        self.saved: Document | None = self.document  # as its file has it
        self.history = History(self.document)
        self.trainer = Trainer(self)
        self.trainer.progressed.connect(self._show_progress)
        self.pins = Pins(self)
        self.pins.progressed.connect(self._publish)
        self._step: int | None = None  # None: at the end, wherever that comes to be

        # Set by `choose`, and outside undo.
        self.theme, self.style = theme, Style()
        self.label = 0  # the class of new points
        self.surface = 0  # the one that is explained, and has handles
        self.slice, self.along_w = Plane.through(self.document.data.points), False
        self.focus = Box.around(self.document.data.points)  # what the canvas was last fitted to
        self.selection: Array = NO_ROWS
        self.probe: Array | None = None  # Fractions, if it is pinned
        self.overlays: frozenset[str] = frozenset()
        self.tool, self.side = "add", "weights"  # of the canvas; and the secondary view
        self.marked: Classifier | None = None  # an answer that is being marked
        self.magnification = 1.0  # of type and lines, for a projector
        self.quizzed = False  # whether a lesson is asking for what the probe would read out
        self.racing = False  # whether the timeline plays too fast to read
        self.notice = ""  # shown on the canvas until the next edit, step or change of view

        # What follows from those.
        self.frame: Frame | None = None  # None while the weights are set by hand
        self.classifier: Classifier | None = None  # the one that is shown
        self.tally: Tally | None = None  # how it does, once that is counted
        self.plane = self.slice
        self.pointer: Pointer | None = None
        self.revision = 0  # counts every change but a move of the timeline, so that a picture can be kept
        self.only_training = False  # whether the change that is being told is only that a run has gone further
        self.run_begun = False  # or whether it is an edit whose run is still under way
        self._last_turn = 0.0
        self._sliced = self.document.data.features  # to which the slice and the probe refer

    # What views read

    @property
    def modified(self) -> bool:
        return self.history.current is not self.saved

    @property
    def hurried(self) -> bool:
        """Whether changes are coming with every frame."""
        return self.racing or self.document is not self.history.current

    @property
    def dragging_points(self) -> bool:
        return self.document.data is not self.history.current.data

    @property
    def hides_ahead(self) -> bool:
        """In practice nothing may give the next step away."""
        return self.side == "practice" and not self.at_end

    @property
    def settings(self) -> Settings:
        return self.classifier.scheme.settings if self.classifier else self.document.in_force

    @property
    def problem(self) -> int:
        """The one that trains the chosen surface."""
        training = self.trainer.training
        return min(self.surface, len(training.runs) - 1) if training else 0

    @property
    def hyperplane(self) -> Hyperplane | None:
        """The chosen surface, if it is flat."""
        classifier = self.classifier
        return Hyperplane.of(classifier.surface(self.surface), classifier.terms) if classifier else None

    @property
    def probed(self) -> Array | None:
        return self.pointer.point if self.probe is None and self.pointer else self.probe

    @property
    def step(self) -> int:
        """The one that was sought. The frame of a large run may not have come to it yet."""
        last = self.trainer.training.steps if self.trainer.training else 0
        return last if self._step is None else min(self._step, last)

    @property
    def at_end(self) -> bool:
        return self.frame is None or self._step is None or self._step >= self.frame.training.steps

    @property
    def is_provisional(self) -> bool:
        if not self.frame:
            return self.classifier is not None and not self.tally
        return self.at_end and not self.frame.ended

    def take_a_turn(self) -> int:
        """The milliseconds until a panel that lags should refresh. No two get the same frame."""
        now = 1000 * perf_counter()
        self._last_turn = max(now + LAG, self._last_turn + FRAME)
        return round(self._last_turn - now)

    def view(self, box: Box, equal_axes: bool) -> View:
        probe = None if self.probe is None else tuple(self.probe)
        return View(
            box,
            equal_axes,
            self._step,
            self.surface,
            self.style,
            self.slice,
            self.side,
            probe,
            self.along_w,
            self.overlays,
        )

    # The document

    def open(self, document: Document, view: View | None = None, notice: str = "") -> None:
        view = view or View()
        self.history, self.saved, self.notice = History(document), document, notice
        self.slice, self.along_w = view.plane or Plane.through(document.data.points), view.along_w
        self.overlays = view.overlays or self.overlays
        self.style, self.side = view.style or self.style, view.side or self.side
        self.probe, self.pointer = np.array(view.probe) if view.probe else None, None
        self.selection, self.label, self.surface, self._step = NO_ROWS, 0, view.problem, view.step
        self.classifier, self.tool, self._sliced = None, "add", document.data.features
        self._show(document)
        self.opened.emit()

    def edit[**Arguments](
        self,
        change: Callable[Concatenate[Document, Arguments], Document],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Make one undoable change. If it raises `InputError`, nothing has changed."""
        self.commit(change(self.history.current, *args, **kwargs))

    def commit(self, document: Document) -> None:
        if document is not self.history.current:
            self.history.push(document)
            self.notice = ""
        self._show(document)

    def preview(self, document: Document) -> None:
        """Show a change that a gesture has not finished making."""
        self._show(document)

    def commit_preview(self) -> None:
        self.commit(self.document)

    def drop_preview(self) -> None:
        self._show(self.history.current)

    def set(self, **values: object) -> None:
        document = edits.set_settings(self.history.current, values)
        self.commit(document if document.settings != self.history.current.settings else self.history.current)

    def try_to_edit(self, change: Callable[..., Document], *args: object) -> None:
        self.attempt(lambda: self.edit(change, *args))

    def try_to_set(self, **values: object) -> None:
        self.attempt(lambda: self.set(**values))

    def attempt(self, intent: Callable[[], object]) -> None:
        """Do something that has no field of its own in which a refusal could be marked."""
        try:
            intent()
        except InputError as error:
            self.choose(notice=str(error))

    def travel(self, by: int) -> None:
        """Undo (−1) or redo (1)."""
        self.history.move(by)
        self._show(self.history.current)

    def mark_saved(self, document: Document | None) -> None:
        self.saved = document
        self.changed.emit()

    # What stays outside undo

    def choose(self, **choices: object) -> None:
        for name, value in choices.items():
            assert hasattr(self, name)
            setattr(self, name, value)
        self._publish()

    def select(self, rows: Array) -> None:
        self.choose(selection=rows)

    def point_at(self, pointer: Pointer | None) -> None:
        if pointer or self.pointer:
            self.pointer = pointer
            self.pointed.emit()

    def seek(self, step: int | None) -> None:
        """Go to a step, or with None to the end."""
        training = self.trainer.training
        ends = step is None or (training is not None and training.finished and step >= training.steps > 0)
        self._step = None if ends or step is None else max(step, 0)
        self.notice = ""
        self._derive()

    def close(self) -> None:
        self.trainer.close()
        self.pins.close()

    def toggle_training(self) -> None:
        """Cancel a long run, keeping its steps so far, or go on with it."""
        (self.trainer.pause if self.trainer.running else self.trainer.resume)()
        self._publish()

    def _show(self, document: Document) -> None:
        earlier, self.document = self.document, document
        if len(document.data) != len(earlier.data):
            self.selection = NO_ROWS
        if document.data is not earlier.data:
            self.pointer = None
        if document.data.features != self._sliced:
            self._follow_columns(document.data)
        if document.data is not earlier.data or document.settings != earlier.settings or not self.trainer.training:
            self.trainer.follow(document, in_passing=document is not self.history.current)
        self.pins.follow(document)
        self.run_begun = self.trainer.running and not self.trainer.setting_up and document is not earlier
        self._publish()
        self.run_begun = False

    def _follow_columns(self, data: Dataset) -> None:
        """The slice and the probe keep what they can."""
        place_of, usual = {name: place for place, name in enumerate(self._sliced)}, Plane.through(data.points)
        origins, self._sliced = [place_of.get(name) for name in data.features], data.features
        self.slice = self.slice.following(origins, usual)
        if self.probe is not None:
            values = (exact(held) if k is None else self.probe[k] for k, held in zip(origins, usual.held, strict=True))
            self.probe = np.array(list(values))

    def _show_progress(self) -> None:
        self.only_training = self.trainer.running
        self._publish()
        self.only_training = False

    def _publish(self) -> None:
        self.revision += 1
        self._derive()

    def _derive(self) -> None:
        document, tally = self.document, self.tally
        self.frame = None if document.is_by_hand else self.trainer.shown_at(self._step)
        if not document.is_by_hand or not document.by_hand:
            self.tally = self.frame.tally if self.frame else None
        elif not tally or tally.classifier is not document.by_hand:
            self.tally = Tally(document, document.by_hand)
        self.classifier = self.tally.classifier if self.tally else self._stand_in()
        self.label = min(self.label, len(document.data.classes) - 1)
        self.surface = min(self.surface, len(self.classifier.scheme.surfaces) - 1) if self.classifier else 0
        flat = self.along_w and self.slice.is_slice and self.hyperplane
        self.plane = AlongW.of(document.data.points, flat.w.astype(float), float(flat.w0)) if flat else self.slice
        with right_of_way:
            self.changed.emit()

    def _stand_in(self) -> Classifier | None:
        """Until a large run has its first frame: the last weights if they still fit, so that nothing flickers."""
        document, last = self.document, self.classifier
        if document.is_by_hand or not (self.trainer.setting_up or self.trainer.counting):
            return None
        fits = last and last.terms == document.terms and last.scheme.surfaces == document.scheme.surfaces
        weights = last.weights if last and fits else np.zeros((len(document.scheme.symbols), len(document.terms)))
        return Classifier(document.terms, document.scheme, weights)
