"""The choice of terms: a degree at a click, monomials by ticking, or any by typing."""

from functools import partial
from itertools import combinations_with_replacement, islice

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from ...core.algebra import Term
from ...core.explain.blocks import text
from ...core.kinds import as_text
from ...core.notation import counted
from ...core.settings import SETTINGS
from ...core.terms import Terms
from ..field import Field
from ..sheet import Sheet
from ..store import Store
from ..widgets import Segmented, check_box, holding, stack

MOST_SHOWN, MOST_TICKED = 10, 36
TIPS = {
    "linear": "The features as they are: a straight boundary",
    "quadratic": "With their squares and products",
    "cubic": "With every product of up to three",
    "more": "Tick or type any terms",
}


class Features(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.degree, self.lifting = Segmented(4), Sheet(store, 12)
        self.degree.chosen.connect(lambda degree: store.attempt(partial(self._choose, degree)))
        self.typed = Field("Terms", lambda text: store.set(terms=text or None))
        self.typed.setObjectName("terms")
        self.typed.setToolTip(f"<p>{SETTINGS['terms'].help}</p>")
        self.ticks: dict[Term, QCheckBox] = {}
        self._grid = QGridLayout()
        self._grid.setSpacing(3)
        self.more = holding(stack(self._grid, self.typed, self.typed.reason, spacing=4))
        self.more.hide()
        self.setLayout(stack(self.degree, self.more, self.lifting, spacing=5))

    def refresh(self) -> None:
        terms = self.store.document.terms
        self.degree.show_choices({**SETTINGS["terms"].kind.choices, "more": "More"}, terms.preset or "more", TIPS)
        symbols = ", ".join(term.symbol for term in terms.items[:MOST_SHOWN]) + ", …" * (len(terms) > MOST_SHOWN)
        self.lifting.show_blocks([text("$y = ({})$, {}", symbols, counted(len(terms), "weight"), tone="quiet")])
        if not self.more.isHidden():
            self.typed.show_value(as_text(terms.items))
            self._show_ticks(terms)

    def _show_ticks(self, terms: Terms) -> None:
        monomials = (Term(f) for d in range(4) for f in combinations_with_replacement(range(terms.features), d))
        offered = list(islice(monomials, MOST_TICKED))
        if offered != list(self.ticks):
            for old in self.ticks.values():
                old.hide()
                old.deleteLater()
            self.ticks = {term: check_box(term.symbol, "Whether y(x) has this term") for term in offered}
            for place, (term, box) in enumerate(self.ticks.items()):
                box.clicked.connect(partial(self._tick, term))
                self._grid.addWidget(box, *divmod(place, 4 if terms.features <= 2 else 3))
        for term, box in self.ticks.items():
            box.setChecked(any(term == used.unsigned for used in terms))

    def _tick(self, term: Term, *_: object) -> None:
        terms = self.store.document.terms
        without = Terms(tuple(used for used in terms if used.unsigned != term), terms.features)
        added = terms.with_bias("first") if term.is_bias else terms.including([term])
        self.store.try_to_set(terms=(added if without == terms else without).setting)
        self.refresh()

    def _choose(self, degree: str) -> None:
        terms = self.store.document.terms
        if degree == "more":
            self.more.setVisible(self.more.isHidden())
            self.refresh()
        else:
            self.store.set(terms=Terms.of(degree, terms.features).with_bias(terms.bias_style or "first").setting)
