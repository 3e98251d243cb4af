"""New, Open and Save. Nothing here drops unsaved work without asking."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit

from ..core.document import Document
from ..core.errors import InputError, quoted
from ..core.examples import EXAMPLES, example_path
from ..core.formats import files
from ..core.formats.experiment import Opened
from ..core.formats.table import Table
from ..core.teaching import lessons, presets
from . import home, teaching
from .dialogs import Button, ask, choose_file, complain
from .field import Field
from .panels.side import VIEWS
from .preview import Preview
from .tasks import in_background

if TYPE_CHECKING:
    from .window import Window

type Then = Callable[[], object]


class Files:
    def __init__(self, window: Window) -> None:
        self.window, self.store = window, window.store
        self.source: Path | None = None  # the file that was opened or last saved
        self.title, self.folder = "Untitled", Path()
        self._stamp: int | None = None  # when the source had last changed, as it was opened or saved

    @property
    def stem(self) -> str:
        return self.source.stem if self.source else re.sub(r"[^\w ]", "", self.title.partition(":")[0]).strip()

    @property
    def current(self) -> Opened:
        canvas = self.window.canvas
        return Opened(self.store.history.current, self.store.view(canvas.view.box, canvas.equal_axes))

    def show(self, opened: Opened, source: Path | None = None, title: str = "Untitled") -> None:
        """It is the user's own work from here on, so any lesson in this window ends."""
        self.window.end_lesson()
        if not opened.view.side and self.window.enlarged:  # new data are first seen on the canvas
            self.store.choose(side=next(iter(VIEWS)))
            self.window.enlarge(False)
        self.put(opened, source, title)

    def put(self, opened: Opened, source: Path | None, title: str) -> None:
        self.finish_typing()
        for field in self.window.findChildren(Field):
            field.abandon()
        self._come_from(source, title)
        self.store.open(opened.document, opened.view, " ".join([*opened.notes, opened.document.about]).strip())
        self.window.canvas.restore(opened.view)

    def finish_typing(self) -> None:
        """An entry counts once its field loses the focus, which must happen while its own document is still there."""
        if isinstance(self.window.focusWidget(), QLineEdit):
            self.window.canvas.setFocus()

    def _come_from(self, source: Path | None, title: str = "") -> None:
        self.source, self.title = source and source.absolute(), source.name if source else title
        if self.source:
            self.folder, self._stamp = self.source.parent, _changed_at(self.source)
            home.remember(self.source)

    # Opening

    def new(self) -> None:
        self.unless_unsaved(lambda: self.show(Opened(Document.empty())))

    def open_example(self, name: str) -> None:
        self.unless_unsaved(lambda: self.show(files.load(example_path(name)), title=EXAMPLES[name]))

    def choose_and_open(self) -> None:
        suffixes = " ".join(
            f"*{suffix}" for suffix in (files.SUFFIX, *files.TABLE_FORMATS, lessons.SUFFIX, presets.SUFFIX)
        )
        dialog = QFileDialog(
            self.window, "Open", str(self.folder), f"Experiments and tables ({suffixes});;All files (*)"
        )
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setOption(QFileDialog.Option.HideNameFilterDetails)  # too many to fit
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.accepted.connect(lambda: self.open(Path(dialog.selectedFiles()[0])))
        dialog.open()

    def open(self, path: Path) -> None:
        special = {lessons.SUFFIX: teaching.open_lesson, presets.SUFFIX: teaching.open_preset}.get(path.suffix.lower())
        try:
            special(self.window, path) if special else self._open_data(path)
        except InputError as error:
            complain(self.window, f"{quoted(path.name)} was not opened.", str(error))

    def _open_data(self, path: Path) -> None:
        failure = f"{quoted(path.name)} was not opened."
        in_background(self.window, "Reading", partial(read, path), partial(self.take, path), failure)

    def take(self, path: Path, found: Opened | Table | list[str]) -> None:
        if isinstance(found, Opened):
            self._replace(path, found)
        else:
            self.offer_table(found, path)

    def offer_table(self, found: Table | list[str], path: Path | None) -> None:
        """A table, or the sheets of which one holds it."""
        use = partial(self._replace, path)
        if isinstance(found, Table):
            Preview(self.window, self.store, found, use).open()
        elif path:
            preview = Preview(self.window, self.store, None, use, found, partial(files.read_table, path))
            preview.open()
            preview.choose_first_sheet()

    def _replace(self, path: Path | None, opened: Opened) -> None:
        stamp = path and _changed_at(path)

        def show() -> None:
            if path and _changed_at(path) != stamp:  # the unsaved work has just been saved in it
                self.open(path)
                return
            self.show(opened, path)
            if not path:  # pasted, so it is in no file yet
                self.store.mark_saved(None)

        self.unless_unsaved(show)

    # Saving

    def save(self, then: Then | None = None) -> None:
        self.finish_typing()
        if not self.source or not files.is_experiment(self.source):
            self.save_as(then)
        elif _changed_at(self.source) in (self._stamp, None):
            self._write(then, self.source)
        else:
            question = f"{quoted(self.title)} was changed elsewhere since it was opened. Replace those changes?"
            ask(
                self.window,
                question,
                {
                    Button.No: partial(self.save_as, then),
                    Button.Yes: partial(self._write, then, self.source),
                    Button.Cancel: lambda: None,
                },
            )

    def save_as(self, then: Then | None = None) -> None:
        choose_file(
            self.window, "Save", self.folder / self.stem, {files.SUFFIX: "Experiment"}, partial(self._write, then)
        )

    def _write(self, then: Then | None, path: Path) -> None:
        opened = self.current

        def saved(_: None) -> None:
            self._come_from(path)
            self.store.mark_saved(opened.document)
            if then:
                self.unless_unsaved(then)

        in_background(self.window, "Saving", partial(files.save, path, opened), saved, "Nothing was saved.")

    def unless_unsaved(self, then: Then) -> None:
        self.finish_typing()
        if not self.store.modified:
            then()
            return
        answers = {Button.Save: lambda: self.save(then), Button.Discard: then, Button.Cancel: lambda: None}
        ask(self.window, f"Save the changes to {quoted(self.title)}?", answers)


def _changed_at(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None


def read(path: Path) -> Opened | Table | list[str]:
    """A file that leaves nothing open; or else its table, or the sheets to choose from."""
    if files.is_experiment(path):
        return files.load(path)
    try:
        table = files.read_table(path)
    except InputError:
        if len(sheets := files.sheets(path)) > 1:
            return sheets
        raise
    try:
        return files.opened_table(table) if len(table.features_for(table.guess_label())) <= 2 else table
    except InputError:
        return table
