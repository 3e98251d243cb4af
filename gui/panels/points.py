"""The table of points, in which they can be typed."""

from functools import partial

import numpy as np
from PySide6.QtCore import QAbstractItemModel, QEvent, QItemSelectionModel, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from ...core import edits
from ...core.data import Dataset
from ...core.errors import InputError, at, quoted
from ...core.explain.blocks import Name
from ...core.explain.plain import inline
from ...core.explain.tables import PointTable
from ...core.notation import shown_name, typed
from ...core.numbers import exact, read_number, read_tuples
from ...core.training import Tally
from ..field import Field
from ..guard import Guarded
from ..panel import Panel
from ..store import Store
from ..typeset import Pen
from ..views.gestures import add_selection_actions
from ..widgets import label, popup, stack
from .grid import MOST_AT_ONCE, Grid, Index, Rows


class PointRows(Rows):
    editable = range(0)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() in self.editable else flags


class PointEditors(Guarded, QStyledItemDelegate):
    """After the row number come the coordinates, then the class."""

    def __init__(self, grid: PointGrid) -> None:
        super().__init__(grid)
        self.grid = grid

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        data = self.grid.store.document.data
        if index.column() <= len(data.features):
            return QLineEdit(parent)
        choice = QComboBox(parent)
        choice.addItems([shown_name(name) for name in data.classes])
        choice.activated.connect(partial(self._relabel, choice, index.row(), data))
        return choice

    def _relabel(self, choice: QComboBox, row: int, data: Dataset, label: int) -> None:
        """Only on a choice, and among the points for which the list was opened."""
        self.closeEditor.emit(choice)
        if self.grid.store.document.data is data and label != data.labels[row]:
            self.grid.store.edit(edits.relabel, [row], label)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        data = self.grid.store.document.data
        if isinstance(editor, QComboBox):
            editor.setCurrentIndex(int(data.labels[index.row()]))
        elif isinstance(editor, QLineEdit):
            editor.setText(typed(exact(data.points.item(index.row(), index.column() - 1))))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.isModified():
            self.grid.enter(index.row(), index.column(), editor.text())


class PointGrid(Grid):
    rows: PointRows
    tally: Tally | None = None  # of the rows that are shown

    def __init__(self, store: Store) -> None:
        super().__init__(store, "Points", PointRows)
        self.setItemDelegate(PointEditors(self))
        self.reason, self.refused = label(role="error", wrap=True), (-1, -1)
        self.reason.hide()
        self.selectionModel().selectionChanged.connect(self._select)

    def enter(self, row: int, column: int, text: str) -> None:
        data = self.store.document.data
        point = data.points[row].copy()
        try:
            with at(f"Row {row + 1}, {quoted(data.features[column - 1])}"):
                point[column - 1] = read_number(text)
        except InputError as error:
            self.mark((row, column), str(error))
        else:
            self.store.edit(edits.move_points, [row], point[None])
            self.store.typed_in.emit()

    def mark(self, cell: tuple[int, int], reason: str) -> None:
        self.refused = cell
        self.reason.setText(reason)
        self.reason.setVisible(bool(reason))

    def pen(self, row: int, column: int) -> Pen:
        tally = self.tally
        wrong = tally is not None and column == len(self.rows.header) - 1 and tally.wrong[row]
        return Pen(12, "bad" if wrong or (row, column) == self.refused else "plain" if column else "quiet")

    def is_lit(self, row: int) -> bool:
        place = np.searchsorted(self.store.selection, row)
        return row in self.store.selection[place : place + 1]

    def _select(self) -> None:
        if self.hasFocus() and self.rows.count == len(self.store.document.data):
            spans = [np.arange(span.top(), span.bottom() + 1) for span in self.selectionModel().selection().toList()]
            self.store.select(np.unique(np.concatenate([np.zeros(0, int), *spans])))

    def event(self, event: QEvent) -> bool:
        """A digit begins an entry here, rather than choosing a class."""
        key = event.text() if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) else ""
        if key in set("0123456789.,-"):
            event.accept()
            return True
        return super().event(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if len(self.store.selection):
            add_selection_actions(menu := QMenu(self), self.store)
            popup(menu, event.globalPos())


class Points(Panel):
    can_lag = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.grid = PointGrid(store)
        self.tools = self.adder = Field(
            "Add points", self._add, keeps_focus=True, tip="Type points of the current class, then Enter"
        )
        self.adder.setMaximumWidth(290)
        self.setLayout(stack(self.adder.reason, self.grid.reason, self.grid, spacing=2))

    def _add(self, text: str) -> None:
        if text:
            points = read_tuples(text, len(self.store.document.data.features))
            self.store.edit(edits.add_points, points.astype(float), self.store.label)
            self.store.typed_in.emit()
            self.grid.scrollToBottom()

    def refresh(self) -> None:
        store, data, grid = self.store, self.store.document.data, self.grid
        example = ", ".join(f"({', '.join(str(first + k) for k in range(len(data.features)))})" for first in (1, 3))
        self.adder.show_value("", f"Add to {Name(data.classes[store.label], 20).shortened}: {example[:80]}")
        if self.differs("data", data):
            grid.mark((-1, -1), "")
        if self.differs("rows", data, store.tally, store.style):
            table, write = PointTable(data, store.tally), partial(inline, style=store.style)
            grid.tally = store.tally
            grid.rows.editable = range(1, len(data.features) + 2)
            slow = len(data.features) > MOST_AT_ONCE
            grid.show_rows(table.header, len(data), lambda row: [write(cell) for cell in table.row(row)], slow)
        if self.differs("selection", store.selection):
            if not len(store.selection):
                grid.clearSelection()  # or a click on the same row would be no change
            elif not grid.hasFocus():
                first = grid.rows.index(int(store.selection[0]), 1)
                grid.selectionModel().setCurrentIndex(first, QItemSelectionModel.SelectionFlag.Clear)
        grid.viewport().update()
