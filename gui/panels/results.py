"""The table of results at this step."""

from ...core.explain.plain import inline
from ...core.explain.tables import results
from ..panel import Panel
from ..store import Store
from ..typeset import Pen
from ..widgets import stack
from .grid import Grid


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
        self.setLayout(stack(self.grid))

    def refresh(self) -> None:
        store, grid = self.store, self.grid
        if not self.differs("results", store.tally, store.frame, store.style, store.theme):
            return
        rows = results(store.tally, store.frame) if store.tally else []
        columns = max(map(len, rows), default=0)
        grid.show_rows([""] * columns, len(rows), lambda row: [inline(cell, store.style) for cell in rows[row]])
