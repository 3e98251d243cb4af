"""The small dialogs. None runs an event loop of its own: each calls back when it is answered."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QMessageBox,
    QWidget,
)

from ..core.data import Dataset
from ..core.errors import InputError, quoted
from .guard import Guarded
from .widgets import Choice, label, named, stack

Button = QMessageBox.StandardButton
TIPS = {
    "Shape": "How the classes lie",
    "Points": "How many, in all the classes together",
    "Classes": "How many; they share the points equally",
    "Noise": "The standard deviation that is added to each coordinate",
    "Seed": "The same seed gives the same result",
    "Share of each class": "Such as 25% or 1/4",
    "Name": "What the Teach menu will call these conventions",
}


def ask(parent: QWidget, question: str, answers: Mapping[Button, Callable[[], object]]) -> QMessageBox:
    box = QMessageBox(parent, text=question, textFormat=Qt.TextFormat.PlainText)
    box.setWindowTitle("Linsep")
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for answer in answers:
        box.addButton(answer)
    box.setDefaultButton(next(iter(answers)))
    box.finished.connect(lambda: answers.get(box.standardButton(box.clickedButton()), lambda: None)())
    box.open()
    return box


def complain(parent: QWidget, headline: str, reason: str) -> QMessageBox:
    return ask(parent, f"{headline}\n\n{reason}", {Button.Ok: lambda: None})


def choose_file(
    parent: QWidget, title: str, suggestion: Path, kinds: Mapping[str, str], write: Callable[[Path], None]
) -> None:
    """A file to write. `kinds` names each suffix; one that is not typed comes from the kind that is chosen."""
    filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    dialog = QFileDialog(parent, title, str(suggestion.parent), ";;".join(filters))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.selectFile(suggestion.name + next(iter(kinds)))
    dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(filters[name]))

    def chosen() -> None:
        path = Path(dialog.selectedFiles()[0])
        if path.suffix.lower() in kinds:
            write(path)
        elif not path.suffix[1:].isalpha() and not os.path.lexists(whole := f"{path}.{dialog.defaultSuffix()}"):
            write(Path(whole))  # such as “exercise 3.2”, which has no suffix
        else:
            complain(parent, "Nothing was written.", f"{quoted(path.name)} must end in {' or '.join(kinds)}.")

    dialog.accepted.connect(chosen)
    dialog.open()


class Dialog(Guarded, QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def arrange(self, *parts: QWidget | QLayout) -> None:
        for each in self.buttons.buttons():
            each.setIcon(QIcon())
        self.setLayout(stack(*parts, self.buttons, spacing=10, margins=(16, 14, 16, 14)))


class Form(Dialog):
    """Some fields, each with its first text or its choices. `use` gets their texts, and may refuse them."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        fields: Mapping[str, str | Sequence[str]],
        use: Callable[[dict[str, str]], object],
    ) -> None:
        super().__init__(parent, title)
        self._use, self.reason, form = use, label(role="error", wrap=True), QFormLayout()
        self.fields: dict[str, QLineEdit | Choice] = {}
        for name, value in fields.items():
            control = self.fields[name] = named(QLineEdit(value), name) if isinstance(value, str) else Choice(name)
            if isinstance(control, Choice):
                control.show_choices({choice: choice for choice in value}, value[0])
            elif not form.rowCount():  # it will have the focus
                control.selectAll()
            control.setToolTip(TIPS[name])
            form.addRow(name, control)
        self.setMinimumWidth(320)
        self.arrange(form, self.reason)

    def accept(self) -> None:
        try:
            self._use({name: f.currentText() if isinstance(f, Choice) else f.text() for name, f in self.fields.items()})
        except InputError as error:
            self.reason.setText(str(error))
        else:
            super().accept()


class ColumnList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        named(self, "Features", "Tick the columns to train on")
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)  # so that long names are shortened
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)

    def show_columns(self, names: Sequence[str], ticked: Sequence[str]) -> None:
        states = dict.fromkeys(ticked, Qt.CheckState.Checked)
        with QSignalBlocker(self):
            self.clear()
            for name in names:
                QListWidgetItem(name, self).setCheckState(states.get(name, Qt.CheckState.Unchecked))

    @property
    def chosen(self) -> list[str]:
        items = (self.item(row) for row in range(self.count()))
        return [item.text() for item in items if item.checkState() == Qt.CheckState.Checked]


class ColumnsDialog(Dialog):
    """Which of a document's columns of numbers are the features."""

    def __init__(self, parent: QWidget, data: Dataset, use: Callable[[list[str]], None]) -> None:
        super().__init__(parent, "Columns")
        self._use, self.columns, self.reason = use, ColumnList(), label(role="error", wrap=True)
        self.columns.show_columns(
            [name for name, values in data.columns.items() if values.dtype != object], data.features
        )
        self.arrange(label("Which columns are the features? The others are kept."), self.columns, self.reason)

    def accept(self) -> None:
        try:
            if not self.columns.chosen:
                raise InputError("Tick at least one.")
            self._use(self.columns.chosen)
        except InputError as error:
            self.reason.setText(str(error))
        else:
            super().accept()
