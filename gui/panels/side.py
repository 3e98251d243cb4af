"""The card that holds one secondary view, which is built when it is first chosen."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QToolButton

from ..panel import Panel
from ..store import Store
from ..typeset import Pen, word
from ..views.comparison import Comparison
from ..views.criterion import Criterion
from ..views.landscapes import Landscapes
from ..views.lifted import Lifted
from ..views.marking import Marking
from ..views.normalisation import Normalisation
from ..views.practice import Practice
from ..views.readings import Probe, QuadricKind, Working
from ..views.schemes import Schemes
from ..views.secondary import Secondary
from ..views.unit import Unit
from ..views.weights import WeightSpace
from ..widgets import Choice, stack, with_role

VIEWS: dict[str, type[Secondary]] = {
    "weights": WeightSpace,
    "criterion": Criterion,
    "criteria": Landscapes,
    "normalisation": Normalisation,
    "probe": Probe,
    "unit": Unit,
    "schemes": Schemes,
    "lifted": Lifted,
    "quadric": QuadricKind,
    "working": Working,
    "comparison": Comparison,
    "practice": Practice,
    "marking": Marking,
}
FIGURES = [name for name, view in VIEWS.items() if not view.asks]


class Side(Panel):
    switched = Signal(bool)  # to another view, and whether that wants the main place

    def __init__(self, store: Store, enlarge: QToolButton) -> None:
        super().__init__(store)
        with_role(self, "card")
        self.views: dict[str, Secondary] = {}
        self.view: Secondary | None = None
        self.choice = with_role(Choice("Secondary view", "Another view of the same run"), "title")
        self.choice.setMaxVisibleItems(len(VIEWS))
        self.choice.chosen.connect(lambda name: store.choose(side=name, notice=""))
        self._heading = stack(self.choice, "stretch", enlarge, across=True, spacing=2)
        self._body = stack(self._heading, spacing=4, margins=(8, 5, 8, 6))
        self.setLayout(self._body)

    def refresh(self) -> None:
        name = self.store.side if self.store.side in VIEWS else next(iter(VIEWS))
        if not self.differs("view", name):
            return
        self.choice.show_choices({key: view.title for key, view in VIEWS.items()}, name)
        self.choice.setFixedWidth(round(word(VIEWS[name].title, Pen(bold=True)).width) + 34)
        if self.view:
            self.view.hide()
            self.view.tools.hide()
        if name not in self.views:
            self.views[name] = new = VIEWS[name](self.store)
            self._heading.insertWidget(2, new.tools)
            self._body.addWidget(new, 1)
        self.view = self.views[name]
        self.view.show()
        self.view.tools.show()
        self.switched.emit(self.view.wide)
