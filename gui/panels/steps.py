"""The table of steps. It and the timeline move each other."""

from PySide6.QtCore import QModelIndex, QSignalBlocker
from PySide6.QtGui import QFocusEvent

from ...core.engine.run import Run
from ...core.explain.plain import inline
from ...core.explain.tables import StepTable
from ...core.problem import HAND_WEIGHTS
from ..panel import Panel
from ..player import Player
from ..typeset import Pen
from ..widgets import check_box, holding, stack
from .grid import PLAIN, QUIET, ROW_HEIGHT, Grid

FEW_IDLE = 20  # steps with no update, up to which only the menu offers to leave them out


class StepGrid(Grid):
    current = -1  # the row of the last step taken

    def pen(self, row: int, column: int) -> Pen:
        return QUIET if row > self.current else PLAIN

    def is_lit(self, row: int) -> bool:
        return row == self.current

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Qt would make the first row current, which would move the timeline.
        with QSignalBlocker(self.selectionModel()):
            self.setCurrentIndex(self.rows.index(max(self.current, 0), 0))
        super().focusInEvent(event)


class Steps(Panel):
    can_lag = awaits_run = True

    def __init__(self, player: Player) -> None:
        super().__init__(player.store)
        self.player, self.grid = player, StepGrid(player.store, "Steps")
        self.grid.setSelectionMode(Grid.SelectionMode.NoSelection)
        self.grid.selectionModel().currentRowChanged.connect(self._seek)
        self.grid.clicked.connect(self._seek)
        self.updates_only = check_box("Updates only", "Leave out the steps that change nothing")
        self.tools = holding(stack(self.updates_only))
        self.updates_only.toggled.connect(self.refresh)
        self._following = False
        self.setLayout(stack(self.grid))

    def refresh(self) -> None:
        store, frame, grid, sparse = self.store, self.store.frame, self.grid, self.updates_only.isChecked()
        self._following = True
        head = frame.training.runs[store.problem].head if frame else None
        self.updates_only.setVisible(sparse or bool(head and head.step - head.updates > FEW_IDLE))
        if not frame:
            self.differs("rows")
            self.differs("current")
            grid.show_rows((), 0, lambda row: ())
        else:
            run, state = frame.training.runs[store.problem], frame.states[store.problem]
            grid.current = (state.updates if sparse else state.step) - 1
            if self.differs("run", run, store.style):
                grid.start_afresh()
            last = state if store.hides_ahead else run.head
            if self.differs("rows", run, last.step, sparse, store.style):
                table, style = StepTable(frame.training, run), store.style
                count = last.updates if sparse else last.step
                grid.set_rows(
                    table.header,
                    count,
                    lambda row: [inline(cell, style) for cell in table.row(_step(run, row, sparse))],
                    store.trainer.large or run.problem.start.size > HAND_WEIGHTS,
                )
                grid.updateGeometries()
            if self.differs("current", run, grid.current, sparse):
                self._follow()
        self._following = False
        grid.redraw()

    def _follow(self) -> None:
        grid = self.grid
        bar, visible = grid.verticalScrollBar(), max(grid.viewport().height() // ROW_HEIGHT, 1)
        spare = min(1, (visible - 1) // 2)  # keep its neighbours in view
        bar.setValue(max(min(bar.value(), grid.current - spare), grid.current + spare + 1 - visible))
        if grid.hasFocus():
            grid.setCurrentIndex(grid.rows.index(grid.current, 0))

    def _seek(self, index: QModelIndex) -> None:
        if not self._following and index.isValid() and self.store.frame:
            run = self.store.frame.training.runs[self.store.problem]
            self.player.go_to(_step(run, index.row(), self.updates_only.isChecked()))


def _step(run: Run, row: int, updates_only: bool) -> int:
    return run.after_update(row + 1).step if updates_only else row + 1
