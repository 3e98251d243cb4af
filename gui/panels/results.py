"""The table of results at this step."""

from ...core.explain.plain import inline
from ...core.explain.tables import Cell, results
from ..jobs import Latest
from ..panel import Panel
from ..store import Store
from ..typeset import Pen
from ..widgets import stack
from .grid import Grid

MOST_AT_ONCE = 30  # discriminants, beyond which the rows are made in the background


class ResultGrid(Grid):
    def pen(self, row: int, column: int) -> Pen:
        heads = len(self.rows.cells(row)) > 1 and len(self.rows.cells(row - 1)) <= 1
        return Pen(12, "quiet" if heads else "plain")


class Results(Panel):
    can_lag = True
    tools = None

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.grid = ResultGrid(store, "Results")
        self.grid.horizontalHeader().hide()
        self._rows = Latest[list[list[Cell]]](self)
        self._rows.ready.connect(self.refresh)
        self.setLayout(stack(self.grid))

    def refresh(self) -> None:
        store, grid = self.store, self.grid
        tally, frame = store.tally, store.frame
        slow = bool(tally and (store.trainer.large or len(tally.classifier.weights) > MOST_AT_ONCE))
        rows = self._rows.of((tally, frame), lambda: results(tally, frame) if tally else [], slow) or ()
        if not self.differs("results", tally, frame, self._rows.busy, store.style, store.theme):
            return
        columns = max(map(len, rows), default=0)
        grid.show_rows([""] * columns, len(rows), lambda row: [inline(cell, store.style) for cell in rows[row]])
