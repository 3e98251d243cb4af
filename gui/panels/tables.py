"""The tables under the canvas."""

from functools import cached_property

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QStackedWidget, QTabBar

from ..player import Player
from ..widgets import stack, with_role
from .compare import Compare
from .points import Points
from .results import Results
from .steps import Steps

TIPS = {
    "Steps": "The run as courses print it; click a row to go there",
    "Points": "Each point with its scores; double-click a cell to change it",
    "Results": "The discriminants, the counts and the errors",
    "Compare": "This run beside the pinned ones",
}
type Table = Steps | Points | Results | Compare


class Tables(QFrame):
    """Each is made when it is first wanted, as every widget slows the start and a change of theme."""

    def __init__(self, player: Player) -> None:
        super().__init__()
        with_role(self, "card")
        self._store = player.store
        self.tabs, self._pages = QTabBar(drawBase=False, usesScrollButtons=False), QStackedWidget()
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for title, tip in TIPS.items():
            self.tabs.setTabToolTip(self.tabs.addTab(title), tip + ". Ctrl+C copies it.")
        self.tabs.setAccessibleName("Tables")
        self.tabs.setFixedHeight(28)
        self.tabs.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.tabs.currentChanged.connect(self._show)
        self._top, self._made = stack(self.tabs, "stretch", across=True, margins=(0, 0, 6, 0)), list[Table]()
        self.setLayout(stack(self._top, self._pages, spacing=2, margins=(4, 3, 3, 3)))
        self.steps = self._added(Steps(player))
        self._show(0)

    @cached_property
    def points(self) -> Points:
        return self._added(Points(self._store))

    @cached_property
    def results(self) -> Results:
        return self._added(Results(self._store))

    @cached_property
    def compare(self) -> Compare:
        return self._added(Compare(self._store))

    def show_table(self, title: str) -> None:
        self.tabs.setCurrentIndex(list(TIPS).index(title))

    def _added[Kind: Table](self, table: Kind) -> Kind:
        self._made.append(table)
        self._pages.addWidget(table)
        if table.tools:
            self._top.addWidget(table.tools, 1000 * (table.tools.layout() is None))  # a field takes what room it may
            table.tools.setMinimumWidth(60)  # in a narrow window they give way to the tabs
            table.tools.hide()
        return table

    def _show(self, place: int) -> None:
        chosen = getattr(self, list(TIPS)[place].lower())
        self._pages.setCurrentWidget(chosen)
        for table in self._made:
            if table.tools:
                table.tools.setVisible(table is chosen)
