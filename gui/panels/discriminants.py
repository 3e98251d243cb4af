"""The discriminants that the canvas shows."""

from ...core.explain.working import discriminants
from ..panel import Panel
from ..sheet import Sheet
from ..store import Store
from ..widgets import label, stack

MOST_SHOWN = 6


class Discriminants(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.sheet = Sheet(store, centred=False, gap=2)
        self.setLayout(stack(label("DISCRIMINANT", "heading"), self.sheet, spacing=5))

    def refresh(self) -> None:
        store = self.store
        if self.differs("weights", store.classifier, store.style, store.theme):
            self.sheet.show_blocks(discriminants(store.classifier)[:MOST_SHOWN] if store.classifier else [])
