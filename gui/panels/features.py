"""The choice of terms."""

from PySide6.QtWidgets import QWidget

from ...core.explain.blocks import text
from ...core.notation import counted
from ...core.settings import SETTINGS
from ...core.terms import Terms
from ..sheet import Sheet
from ..store import Store
from ..widgets import Segmented, stack

MOST_SHOWN = 10


class Features(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.degree, self.lifting = Segmented(3), Sheet(store, 12)
        self.degree.chosen.connect(lambda degree: store.attempt(lambda: self._choose(degree)))
        self.setLayout(stack(self.degree, self.lifting, spacing=5))

    def refresh(self) -> None:
        terms = self.store.document.terms
        self.degree.show_choices(SETTINGS["terms"].kind.choices, terms.preset)
        symbols = ", ".join(term.symbol for term in terms.items[:MOST_SHOWN]) + ", …" * (len(terms) > MOST_SHOWN)
        self.lifting.show_blocks([text("$y = ({})$, {}", symbols, counted(len(terms), "weight"), tone="quiet")])

    def _choose(self, degree: str) -> None:
        terms = self.store.document.terms
        self.store.set(terms=Terms.of(degree, terms.features).with_bias(terms.bias_style or "first").setting)
