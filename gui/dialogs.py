"""The few dialogs. None runs an event loop of its own: each calls back when it is answered."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QListWidgetItem, QMessageBox, QWidget

from ..core.data import Dataset
from ..core.errors import InputError
from ..core.notation import counted
from .widgets import label, named, stack


def ask(parent: QWidget, question: str, answers: Mapping[QMessageBox.StandardButton, Callable[[], object]]) -> None:
    box = QMessageBox(parent, text=question, textFormat=Qt.TextFormat.PlainText)
    box.setWindowTitle("Linsep")
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for answer in answers:
        box.addButton(answer)
    box.setDefaultButton(next(iter(answers)))
    box.finished.connect(lambda: answers.get(box.standardButton(box.clickedButton()), lambda: None)())
    box.open()


def complain(parent: QWidget, headline: str, reason: str) -> None:
    ask(parent, f"{headline}\n\n{reason}", {QMessageBox.StandardButton.Ok: lambda: None})


class ColumnsDialog(QDialog):
    """Which of a table's columns of numbers are the features."""

    def __init__(self, parent: QWidget, data: Dataset, use: Callable[[list[str]], None]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Columns")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._use = use
        self.columns = named(QListWidget(), "Columns")
        for name in (name for name, values in data.columns.items() if values.dtype != object):
            item = QListWidgetItem(name, self.columns)
            item.setCheckState(Qt.CheckState.Checked if name in data.features else Qt.CheckState.Unchecked)
        self.note = label(role="quiet", wrap=True)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.columns.itemChanged.connect(self._describe)
        question = label("Which columns are the features?")
        self.setLayout(stack(question, self.columns, self.note, self.buttons, spacing=10, margins=(16, 14, 16, 14)))
        self.resize(380, 300)
        self._describe()

    @property
    def chosen(self) -> list[str]:
        items = (self.columns.item(row) for row in range(self.columns.count()))
        return [item.text() for item in items if item.checkState() == Qt.CheckState.Checked]

    def _describe(self) -> None:
        count = len(self.chosen)
        shown = "Choose two to see all of the picture; more are shown as a slice." * (count > 2)
        self.note.setText(f"{counted(count, 'feature')}. The other columns are kept. {shown}")
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(count > 0)

    def accept(self) -> None:
        try:
            self._use(self.chosen)
        except InputError as error:
            self.note.setText(str(error))
        else:
            super().accept()
