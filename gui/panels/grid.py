"""A table of text whose rows are made only when they are seen."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from ...core.formats.spreadsheet import clipboard_text
from .. import typeset
from ..store import Store
from ..typeset import Pen

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
ROW_HEIGHT, WIDEST = 22, 520
MOST_ROWS = 50_000_000  # Qt counts a table's height in 32 bits
MOST_COPIED = 20_000


class Rows(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.header: Sequence[str] = ()
        self.count = 0
        self.cells: Callable[[int], Sequence[str]] = lambda row: ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return self.count

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.header)

    def text(self, row: int, column: int) -> str:
        cells = self.cells(row)
        return cells[column] if column < len(cells) else ""

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        wanted = role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
        return self.text(index.row(), index.column()) if wanted else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        across = orientation == Qt.Orientation.Horizontal and section < len(self.header)
        return self.header[section] if across and role == Qt.ItemDataRole.DisplayRole else None

    def show(self, header: Sequence[str], count: int, cells: Callable[[int], Sequence[str]]) -> None:
        """Rows are added or removed at the end, so that the view keeps its place."""
        self.cells, count = lru_cache(maxsize=256)(cells), min(count, MOST_ROWS)
        if header != self.header or abs(count - self.count) > 10_000:
            self.beginResetModel()
            self.header, self.count = header, count
            self.endResetModel()
        elif count > self.count:
            self.beginInsertRows(ROOT, self.count, count - 1)
            self.count = count
            self.endInsertRows()
        elif count < self.count:
            self.beginRemoveRows(ROOT, count, self.count - 1)
            self.count = count
            self.endRemoveRows()


class Cells(QStyledItemDelegate):
    """Paints a cell in one call; Qt's own delegate would ask the model seven times."""

    def __init__(self, grid: "Grid") -> None:
        super().__init__(grid)
        self.grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        grid, row, rect = self.grid, index.row(), option.rect
        theme, box = grid.store.theme, typeset.word(grid.rows.text(row, index.column()), grid.pen(row, index.column()))
        if grid.is_lit(row):
            painter.fillRect(rect, QColor(theme.tint))
        if grid.hasFocus() and index == grid.currentIndex():
            painter.setPen(QColor(theme.accent))
            painter.drawRect(rect.adjusted(0, 0, -1, -1))
        painter.setClipRect(rect)
        box.paint(painter, theme, rect.x() + 6, rect.y() + 15)
        painter.setClipping(False)


class Grid(QTableView):
    def __init__(self, store: Store, name: str, rows: type[Rows] = Rows, cells: type[Cells] = Cells) -> None:
        super().__init__(showGrid=False, tabKeyNavigation=False, accessibleName=name)
        self.store, self.rows = store, rows(self)
        self.setModel(self.rows)
        self.setItemDelegate(cells(self))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionsClickable(False)
        header.setFixedHeight(ROW_HEIGHT - 2)
        self._widths: list[int] = []
        self.verticalScrollBar().valueChanged.connect(self.widen)

    def pen(self, row: int, column: int) -> Pen:
        return Pen(12)

    def is_lit(self, row: int) -> bool:
        return self.selectionModel().isRowSelected(row)

    def show_rows(self, header: Sequence[str], count: int, cells: Callable[[int], Sequence[str]]) -> None:
        if header != self.rows.header:
            self._widths = []
        self.rows.show(header, count, cells)
        self.widen()
        self.viewport().update()

    def widen(self) -> None:
        """Columns grow to hold the rows in view, and never shrink, so that they stand still during playback."""
        first = min(self.verticalScrollBar().value(), self.rows.count)
        seen = range(first, min(first + self.viewport().height() // ROW_HEIGHT + 2, self.rows.count))
        lines = [cells for cells in (self.rows.header, *map(self.rows.cells, seen)) if len(cells) > 1]
        self._widths += [0] * (len(self.rows.header) - len(self._widths))
        for column, known in enumerate(self._widths):
            widths = (typeset.word(cells[column], Pen(12)).width for cells in lines if column < len(cells))
            self._widths[column] = width = max(known, min(round(max(widths, default=0) * 1.04) + 24, WIDEST))
            if self.columnWidth(column) != width:
                self.setColumnWidth(column, width)

    def copied_rows(self) -> range:
        return range(min(self.rows.count, MOST_COPIED))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.matches(QKeySequence.StandardKey.Copy):
            super().keyPressEvent(event)
            return
        header = [self.rows.header] if any(self.rows.header) else []
        QGuiApplication.clipboard().setText(clipboard_text([*header, *map(self.rows.cells, self.copied_rows())]))
        if self.rows.count > MOST_COPIED:
            self.store.tell(f"Copied the first {MOST_COPIED:,} rows.")
