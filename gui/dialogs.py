"""The few dialogs. None runs an event loop of its own: each calls back when it is answered."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QMessageBox,
    QWidget,
)

from ..core.data import MOST_CLASSES, Dataset
from ..core.document import Document
from ..core.errors import InputError, at
from ..core.generators import MOST_POINTS, SHAPES, generate
from ..core.notation import counted
from ..core.numbers import read_number, read_whole
from .guard import Guarded
from .widgets import Choice, label, named, stack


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


class ColumnsDialog(Guarded, QDialog):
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


class GenerateDialog(Guarded, QDialog):
    def __init__(self, parent: QWidget, use: Callable[[Document], None]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Generate points")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._use, self.shape, self.reason = use, Choice("Shape"), label(role="error", wrap=True)
        self.shape.show_choices({name: name for name in SHAPES}, "Blobs")
        defaults = {"Points": "60", "Classes": "2", "Noise": "0.4", "Seed": "0"}
        self.fields = {name: named(QLineEdit(text), name) for name, text in defaults.items()}
        form = QFormLayout()
        for name, control in {"Shape": self.shape, **self.fields}.items():
            form.addRow(name, control)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(stack(form, self.reason, buttons, margins=(16, 14, 16, 14)))

    def _whole(self, name: str, least: int, most: int) -> int:
        with at(name):
            return read_whole(self.fields[name].text(), least, most)

    def accept(self) -> None:
        try:
            classes, seed = self._whole("Classes", 2, MOST_CLASSES), self._whole("Seed", 0, 10**12)
            count = self._whole("Points", classes, MOST_POINTS)
            with at("Noise"):
                if not 0 <= (noise := read_number(self.fields["Noise"].text())) <= 1000:
                    raise InputError("it must lie between 0 and 1,000.")
        except InputError as error:
            self.reason.setText(str(error))
        else:
            super().accept()
            self._use(generate(self.shape.currentText(), count, float(noise), seed, classes))
