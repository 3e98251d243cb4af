"""New, Open and Save. Nothing here drops unsaved work without asking."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox

from ..core.document import Document
from ..core.errors import InputError, quoted
from ..core.examples import EXAMPLES, example_path
from ..core.formats import files
from ..core.formats.experiment import Opened
from .dialogs import ColumnsDialog, GenerateDialog, ask, complain

if TYPE_CHECKING:
    from .window import Window

Then = Callable[[], object]
Button = QMessageBox.StandardButton
EXPERIMENTS = f"Experiments (*{files.SUFFIX})"


class Files:
    def __init__(self, window: "Window") -> None:
        self.window, self.store = window, window.store
        self.path: Path | None = None  # where Save writes: never a table or an example
        self.title, self._folder = "Untitled", Path()

    def show(
        self, opened: Opened, path: Path | None = None, title: str = "Untitled", ask_columns: bool = False
    ) -> None:
        self.path, self.title = path if path and files.is_experiment(path) else None, path.name if path else title
        self._folder = path.parent if path else self._folder
        document, view = opened.document, opened.view
        self.store.open(document, view, " ".join([document.about, *opened.notes]).strip())
        if view.box:
            self.window.canvas.focus_on(view.box, view.equal_axes)
        if ask_columns and len(document.data.features) > 2:
            self.choose_columns(fresh=True)

    def new(self) -> None:
        self.unless_unsaved(lambda: self.show(Opened(Document.empty())))

    def open_example(self, name: str) -> None:
        self.unless_unsaved(lambda: self.show(files.load(example_path(name)), title=EXAMPLES[name]))

    def generate(self) -> None:
        def use(document: Document) -> None:
            self.unless_unsaved(lambda: self.show(Opened(document)))

        GenerateDialog(self.window, use).open()

    def choose_and_open(self) -> None:
        suffixes = " ".join(f"*{suffix}" for suffix in (files.SUFFIX, *files.TABLE_READERS))
        dialog = self._dialog("Open", f"Experiments and tables ({suffixes});;All files (*)", self.open)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def open(self, path: Path) -> None:
        try:
            opened = files.load(path)
        except InputError as error:
            complain(self.window, f"{quoted(path.name)} was not opened.", str(error))
        else:
            self.unless_unsaved(lambda: self.show(opened, path, ask_columns=not files.is_experiment(path)))

    def choose_columns(self, fresh: bool = False) -> None:
        """For a `fresh` table the choice is part of opening it, not an edit."""

        def use(columns: list[str]) -> None:
            if tuple(columns) != self.store.document.data.features:
                opened = Opened(self.store.history.current).using(columns)
                notice = " ".join([self.store.notice] * fresh + [*opened.notes]).strip()
                if fresh:
                    self.store.open(opened.document)
                else:
                    self.store.commit(opened.document)
                self.store.choose(notice=notice)

        ColumnsDialog(self.window, self.store.document.data, use).open()

    def save(self, then: Then | None = None) -> None:
        if self.path:
            self._write(self.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then | None = None) -> None:
        dialog = self._dialog("Save", EXPERIMENTS, lambda path: self._write_as(path, then))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(files.SUFFIX[1:])
        dialog.selectFile(Path(self.title.partition(":")[0]).stem + files.SUFFIX)
        dialog.open()

    def _write_as(self, path: Path, then: Then | None) -> None:
        if files.is_experiment(path):
            self._write(path, then)
        else:  # it would replace a table, and not reopen
            complain(self.window, "Nothing was saved.", f"An experiment’s name must end in {files.SUFFIX}.")

    def _write(self, path: Path, then: Then | None) -> None:
        canvas = self.window.canvas
        try:
            files.save(path, Opened(self.store.history.current, self.store.view(canvas.view.box, canvas.equal_axes)))
        except InputError as error:
            complain(self.window, "Nothing was saved.", str(error))
            return
        self.path, self.title, self._folder = path, path.name, path.parent
        self.store.mark_saved()
        if then:
            then()

    def unless_unsaved(self, then: Then) -> None:
        if not self.store.modified:
            then()
            return
        answers = {Button.Save: lambda: self.save(then), Button.Discard: then, Button.Cancel: lambda: None}
        ask(self.window, f"Save the changes to {quoted(self.title)}?", answers)

    def _dialog(self, title: str, kinds: str, chosen: Callable[[Path], None]) -> QFileDialog:
        dialog = QFileDialog(self.window, title, str(self._folder), kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
        return dialog
