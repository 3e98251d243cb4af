"""A table of text whose rows are made only when they are seen."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from ...core.formats.spreadsheet import clipboard_text
from ...core.progress import stretches
from ...core.text import shortened
from .. import typeset
from ..guard import Guarded
from ..jobs import Latest
from ..store import Store
from ..tasks import in_background
from ..typeset import Pen

type Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
ROW_HEIGHT, NARROWEST = 22, 26  # pixels
LONGEST = 160  # characters of a cell
PLAIN, QUIET = Pen(12), Pen(12, "quiet")
MOST_ROWS = 50_000_000  # Qt counts a table's height in 32 bits
MOST_AT_ONCE = 100  # columns, beyond which rows are slow to make
MOST_COPIED, MOST_ADDED = 20_000, 10_000  # rows; a larger change resets the view


class Rows(Guarded, QAbstractTableModel):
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
        cells, count = lru_cache(maxsize=256)(cells), min(count, MOST_ROWS)
        if header != self.header or abs(count - self.count) > MOST_ADDED:
            self.beginResetModel()
            self.header, self.count, self.cells = header, count, cells
            self.endResetModel()
        elif count > self.count:
            self.beginInsertRows(ROOT, self.count, count - 1)
            self.count, self.cells = count, cells
            self.endInsertRows()
        elif count < self.count:
            self.beginRemoveRows(ROOT, count, self.count - 1)
            self.count, self.cells = count, cells
            self.endRemoveRows()
        self.cells = cells


class Grid(Guarded, QTableView):
    def __init__(self, store: Store, name: str, rows: type[Rows] = Rows) -> None:
        super().__init__(showGrid=False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(name)
        self.store, self.rows = store, rows(self)
        self.setModel(self.rows)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionsClickable(False)
        header.setMinimumSectionSize(1)
        header.setFixedHeight(ROW_HEIGHT - 2)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._widths: list[int] = []
        self._made, self._slow = Latest[dict[int, Sequence[str]]](self), False
        self._made.ready.connect(self.redraw)
        self.verticalScrollBar().valueChanged.connect(self.widen)
        self.horizontalScrollBar().valueChanged.connect(self.widen)

    def pen(self, row: int, column: int) -> Pen:
        return PLAIN

    def is_lit(self, row: int) -> bool:
        return self.selectionModel().isRowSelected(row)

    def show_rows(
        self, header: Sequence[str], count: int, cells: Callable[[int], Sequence[str]], slow: bool = False
    ) -> None:
        """Rows that are `slow` to make are blank until they are ready."""
        self.set_rows(header, count, cells, slow)
        self.redraw()

    def set_rows(self, header: Sequence[str], count: int, cells: Callable[[int], Sequence[str]], slow: bool) -> None:
        """Without making those in view, for a table that is about to scroll."""
        self._slow = slow
        self.verticalScrollBar().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # as for the scrubber
        if header != self.rows.header or abs(count - self.rows.count) > MOST_ADDED:
            self._widths = []
        self.rows.show(header, count, cells)

    def redraw(self) -> None:
        self.widen()
        self.viewport().update()

    def start_afresh(self) -> None:
        self._widths = []
        self._made.forget()

    def widen(self) -> None:
        """Columns grow to hold the rows in view, and never shrink, so that they stand still during playback."""
        self._widths += [0] * (len(self.rows.header) - len(self._widths))
        near = self._near()
        for cells in (self.rows.header, *self._in_view().values()):
            for column, text in enumerate(cells[near.start : near.stop] if len(cells) > 1 else (), near.start):
                if (width := typeset.width(_fitted(text), PLAIN) + NARROWEST - 6) > self._widths[column]:
                    self._widths[column] = width + 6
                    self.setColumnWidth(column, width + 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own painting would ask the model seven times for each cell."""
        theme, width, made = self.store.theme, self.viewport().width(), self._in_view()
        edges = {column: x for column in self._near() if (x := self.columnViewportPosition(column)) < width}
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.card)
            for line, row in enumerate(self._seen()):
                if self.is_lit(row):
                    painter.fillRect(0, line * ROW_HEIGHT, width, ROW_HEIGHT, QColor(theme.tint))
                cells = made.get(row, ())
                for column, x in edges.items() if len(cells) > 1 else [(0, -self.horizontalOffset())]:
                    if column < len(cells):
                        text = cells[column] if len(cells) == 1 else _fitted(cells[column])
                        box = typeset.word(text, self.pen(row, column))
                        box.paint(painter, theme, x + 6, line * ROW_HEIGHT + 15)
            if self.hasFocus():
                cell = self.visualRect(self.currentIndex()).intersected(self.viewport().rect())
                painter.setPen(QColor(theme.accent))
                painter.drawRect((self.viewport().rect() if cell.isEmpty() else cell).adjusted(0, 0, -1, -1))

    def _in_view(self) -> dict[int, Sequence[str]]:
        cells, seen = self.rows.cells, self._seen()
        return self._made.of((cells, seen), lambda: {row: cells(row) for row in seen}, self._slow) or {}

    def _seen(self) -> range:
        first = min(self.verticalScrollBar().value(), self.rows.count)
        return range(first, min(first - (-self.viewport().height() // ROW_HEIGHT), self.rows.count))

    def _near(self) -> range:
        """The columns that may be in view, however narrow they turn out. A table can have thousands."""
        first = max(self.columnAt(0), 0)
        return range(first, min(first + self.viewport().width() // NARROWEST + 2, len(self.rows.header)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.widen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.matches(QKeySequence.StandardKey.Copy):
            super().keyPressEvent(event)
            return
        header, cells = [self.rows.header] if any(self.rows.header) else [], self.rows.cells
        rows = (cells(part.start) for part in stretches(min(self.rows.count, MOST_COPIED), 1))
        in_background(self.window(), "Copying", lambda: clipboard_text(chain(header, rows)), self._copied)

    def _copied(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        if self.rows.count > MOST_COPIED:
            self.store.choose(notice=f"Copied the first {MOST_COPIED:,} rows.")


def _fitted(text: str) -> str:
    return shortened(text, LONGEST)
