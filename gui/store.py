"""The window's one state. Views send it intents, and redraw from it when it changes."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

import numpy as np
from PySide6.QtCore import QObject, Signal

from ..core import edits
from ..core.classifier import Classifier
from ..core.document import Document
from ..core.errors import InputError
from ..core.formats.view import View
from ..core.geometry.plane import Box, Plane
from ..core.notation import Style
from ..core.numbers import Array
from ..core.settings import Settings
from ..core.training import Frame, Tally
from .history import History
from .theme import Theme
from .trainer import Trainer

Arguments = ParamSpec("Arguments")
NO_ROWS = np.zeros(0, int)


class Store(QObject):
    changed = Signal()
    opened = Signal()  # another document altogether

    def __init__(self, theme: Theme, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.theme, self.style = theme, Style()
        self.document = self.saved = Document.empty()
        self.history = History(self.document)
        self.trainer = Trainer(self)
        self.trainer.progressed.connect(self._publish)
        self.frame: Frame | None = None
        self.plane = Plane.through(self.document.data.points)
        self.notice = ""  # shown on the canvas until the next edit or step
        self.selection: Array = NO_ROWS
        self.label = 0  # the class of new points
        self.problem = 0  # the one whose arithmetic is shown
        self._step: int | None = None  # None: at the end, wherever that comes to be

    # What views read

    @property
    def modified(self) -> bool:
        return self.history.current is not self.saved

    @property
    def settings(self) -> Settings:
        return self.document.in_force

    @property
    def at_end(self) -> bool:
        return self.frame is None or self.frame.step == self.frame.training.steps

    @property
    def tally(self) -> Tally | None:
        """The classifier that is shown, and how it does."""
        return self.frame.tally if self.frame else None

    @property
    def classifier(self) -> Classifier | None:
        return self.tally.classifier if self.tally else None

    def view(self, box: Box, equal_axes: bool) -> View:
        return View(box, equal_axes, self._step, self.problem, self.style, self.plane)

    # The document

    def open(self, document: Document, view: View | None = None, notice: str = "") -> None:
        view = view or View()
        self.history, self.saved, self.notice = History(document), document, notice
        self.plane, self.style = view.plane or Plane.through(document.data.points), view.style or self.style
        self.selection, self.label, self.problem, self._step = NO_ROWS, 0, view.problem, view.step
        self._show(document)
        self.opened.emit()

    def edit(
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

    def drop_preview(self) -> None:
        self._show(self.history.current)

    def set(self, **values: object) -> None:
        document = edits.set_settings(self.history.current, values)
        self.commit(document if document.settings != self.history.current.settings else self.history.current)

    def attempt(self, intent: Callable[[], object]) -> None:
        """Do something that has no field of its own in which a refusal could be marked."""
        try:
            intent()
        except InputError as error:
            self.tell(str(error))

    def tell(self, notice: str) -> None:
        self.notice = notice
        self.changed.emit()

    def try_to_set(self, **values: object) -> None:
        self.attempt(lambda: self.set(**values))

    def travel(self, by: int) -> None:
        """Undo (−1) or redo (1)."""
        self.history.move(by)
        self._show(self.history.current)

    def mark_saved(self) -> None:
        self.saved = self.history.current
        self.changed.emit()

    # What stays outside undo

    def seek(self, step: int | None) -> None:
        """Go to a step, or with None to the end."""
        training = self.trainer.training
        ends = step is None or (training is not None and training.finished and step >= training.steps > 0)
        self._step = None if ends or step is None else max(step, 0)
        self.notice = ""
        self._publish()

    def select(self, rows: Array) -> None:
        self.selection = rows
        self.changed.emit()

    def choose_plane(self, plane: Plane) -> None:
        self.plane = plane
        self.changed.emit()

    def choose_label(self, label: int) -> None:
        self.label = min(label, len(self.document.data.classes) - 1)
        self.changed.emit()

    def choose_problem(self, problem: int) -> None:
        self.problem = problem
        self.changed.emit()

    def choose_style(self, style: Style) -> None:
        self.style = style
        self.changed.emit()

    def choose_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.changed.emit()

    def toggle_training(self) -> None:
        """Cancel a long run, keeping its steps so far, or go on with it."""
        (self.trainer.pause if self.trainer.running else self.trainer.resume)()
        self._publish()

    def _show(self, document: Document) -> None:
        if len(document.data) != len(self.document.data):
            self.selection = NO_ROWS
        if len(document.data.features) != len(self.plane.held):
            self.plane = Plane.through(document.data.points)
        earlier, self.document = self.document, document
        if document.data is not earlier.data or document.settings != earlier.settings or not self.trainer.training:
            self.trainer.follow(document)
        self.label = min(self.label, len(document.data.classes) - 1)
        self._publish()

    def _publish(self) -> None:
        training, last = self.trainer.training, self.frame
        if training is None:
            self.frame = None
        else:
            ended = training.finished and (self._step is None or self._step >= training.steps)
            frame = training.answer if ended else training.at(training.steps if self._step is None else self._step)
            same = last and last.training is training and (last.step, last.ended) == (frame.step, frame.ended)
            self.frame = last if same else frame
            self.problem = min(self.problem, len(training.runs) - 1)
        self.changed.emit()
