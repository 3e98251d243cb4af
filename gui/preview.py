"""Shows how a table is read, and lets the user choose its sheet, its label and its features."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialogButtonBox, QListWidgetItem, QWidget

from ..core.errors import InputError
from ..core.formats import files
from ..core.formats.experiment import Opened
from ..core.formats.table import Table
from ..core.notation import counted
from .dialogs import ColumnList, Dialog
from .panels.fields import Row
from .panels.grid import MOST_AT_ONCE, PLAIN, QUIET, Grid
from .store import Store
from .tasks import in_background
from .typeset import Pen
from .widgets import Choice, label, restyle, stack

MOST_CHECKED = 50_000  # cells that are read again at every change of choice


class PreviewGrid(Grid):
    tones: tuple[Pen, ...] = ()

    def pen(self, row: int, column: int) -> Pen:
        return self.tones[column]


class Preview(Dialog):
    def __init__(
        self,
        parent: QWidget,
        store: Store,
        table: Table | None,
        use: Callable[[Opened], None],
        sheets: list[str] | None = None,
        read_sheet: Callable[[str], Table] | None = None,
    ) -> None:
        super().__init__(parent, "Open a table")
        self._use, self._read_sheet, self._table = use, read_sheet, table
        self.sheet, self.label_column, self.columns = Choice("Sheet"), Choice("Label"), ColumnList()
        self.grid, self.note = PreviewGrid(store, "Preview"), label(role="quiet", wrap=True)
        self.sheet.show_choices({name: name for name in sheets or []}, None)
        self.sheet.chosen.connect(self._choose_sheet)
        self.label_column.chosen.connect(self._choose_label)
        self.columns.itemChanged.connect(self._describe)
        sheet = Row("Sheet", self.sheet, "The sheet or matrix that holds the table")
        choices = stack(
            sheet,
            Row("Label", self.label_column, "The column that names each row’s class"),
            label("Features"),
            self.columns,
        )
        sheet.setVisible(table is None)
        self.columns.setFixedWidth(240)
        body = stack(choices, self.grid, across=True, spacing=12)
        body.setStretch(1, 1)
        self.arrange(body, self.note)
        self.resize(min(parent.width() - 40, 1040), 440)
        self._show(table)

    def choose_first_sheet(self) -> None:
        self.sheet.setCurrentIndex(0)
        self._choose_sheet(self.sheet.currentText())

    def _choose_sheet(self, name: str) -> None:
        assert self._read_sheet
        self._show(None)
        in_background(self, "Reading", partial(self._read_sheet, name), self._show, self._refuse)

    def _show(self, table: Table | None) -> None:
        self._table, guess = table, None
        try:
            guess = table.guess_label() if table else None
        except InputError:
            guess = None
        self.label_column.show_choices({name: name for name in table.names} if table else {}, guess)
        self._choose_label(guess)

    def _choose_label(self, name: str | None) -> None:
        table = self._table
        offered = [column for column in table.numeric if column != name] if table else []
        self.columns.show_columns(offered, table.features_for(str(name)) if table else [])
        self._describe()

    def _describe(self, _: QListWidgetItem | None = None) -> None:
        table, name, features = self._table, self.label_column.currentText(), self.columns.chosen
        ticked = set(features)
        self.grid.tones = (
            QUIET,
            *(
                Pen(12, "accent", True) if n == name else PLAIN if n in ticked else QUIET
                for n in (table.names if table else [])
            ),
        )
        if not table:
            self.grid.show_rows([], 0, lambda row: ())
            self._say("", False)
            return
        header = [table.unit.capitalize(), *table.names]
        self.grid.show_rows(header, len(table.lines), partial(_row, table), len(header) > MOST_AT_ONCE)
        if not name or not features:
            self._say("Tick at least one feature." if name else "Choose the column that holds the labels.", False)
        elif len(table.lines) * len(table.names) > MOST_CHECKED:
            self._say(f"{counted(len(table.lines), 'row')}, {counted(len(features), 'feature')}.", True)
        else:
            self._summarise(table, name, features)

    def _summarise(self, table: Table, name: str, features: list[str]) -> None:
        try:
            data, notes = table.dataset(name, features)
        except InputError as error:
            self._refuse(error)
        else:
            sliced = ["With more than two features the canvas shows a slice."] * (len(features) > 2)
            classes = counted(len(data.classes), "class", "classes")
            counts = f"{counted(len(data), 'point')} in {classes}, {counted(len(features), 'feature')}."
            self._say(" ".join([counts, *notes, *sliced]), True)

    def _refuse(self, error: InputError) -> None:
        self._say(str(error), False, "error")

    def _say(self, words: str, can_open: bool, role: str = "quiet") -> None:
        self.note.setText(words)
        restyle(self.note, "role", role)
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(can_open)

    def accept(self) -> None:
        def use(opened: Opened) -> None:
            self.done(Dialog.DialogCode.Accepted)
            self._use(opened)

        if self._table:
            work = partial(files.opened_table, self._table, self.label_column.currentText(), self.columns.chosen)
            in_background(self, "Reading", work, use, self._refuse)


def _row(table: Table, row: int) -> list[str]:
    return [str(table.lines[row]), *(column[row] for column in table.cells)]
