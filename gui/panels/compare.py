"""The table of this run and the pinned ones."""

from ...core.explain.plain import inline
from ...core.teaching import comparison
from ..panel import Panel
from ..pins import LETTERS
from ..store import Store
from ..typeset import Pen
from ..views.comparison import colour, own_name, pin_buttons
from ..widgets import button, holding, stack
from .grid import PLAIN, Grid


class CompareGrid(Grid):
    def pen(self, row: int, column: int) -> Pen:
        return Pen(12, colour(self.store.theme, row - 1), True) if row and not column else PLAIN


class Compare(Panel):
    can_lag = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.grid = CompareGrid(store, "Compare")
        self._unpin = button("Unpin", "offer", "The selected runs, or else all of them")
        self._unpin.clicked.connect(self.unpin)
        self.tools = holding(stack(*pin_buttons(store), self._unpin, across=True))
        self.setLayout(stack(self.grid))

    def unpin(self) -> None:
        chosen = [index.row() - 1 for index in self.grid.selectionModel().selectedRows() if index.row()]
        self.store.edit(comparison.unpin, chosen or list(range(len(self.store.document.pins))))
        self.grid.clearSelection()

    def refresh(self) -> None:
        store = self.store
        runs = [
            (own_name(store), store.document.settings, store.trainer),
            *zip(LETTERS, store.document.pins, store.pins.trainers, strict=False),
        ]
        self._unpin.setEnabled(len(runs) > 1)
        if self.differs(
            "runs",
            own_name(store),
            store.style,
            store.theme,
            *(
                (settings, each.refusal, each.training, each.training and each.training.finished)
                for _, settings, each in runs
            ),
        ):
            rows = [(name, settings, store.document.data, each.training, each.refusal) for name, settings, each in runs]
            self.grid.show_rows(
                comparison.HEADER,
                len(rows),
                lambda k: [inline(c, store.style) for c in comparison.row(*rows[k])],
                any(each.large for _, _, each in runs),
            )
