"""The tables under the canvas."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar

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


class Tables(QFrame):
    def __init__(self, player: Player) -> None:
        super().__init__()
        with_role(self, "card")
        self.steps, self.points, self.results = Steps(player), Points(player.store), Results(player.store)
        self.compare = Compare(player.store)
        self._tables: dict[str, Steps | Points | Results | Compare] = {
            "Steps": self.steps,
            "Points": self.points,
            "Results": self.results,
            "Compare": self.compare,
        }
        self.tabs, self._pages = QTabBar(drawBase=False), QStackedWidget()
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for title, table in self._tables.items():
            self.tabs.setTabToolTip(self.tabs.addTab(title), TIPS[title] + ". Ctrl+C copies it.")
            self._pages.addWidget(table)
        self.tabs.setAccessibleName("Tables")
        self.tabs.setFixedHeight(28)
        self.tabs.currentChanged.connect(self._show)
        tools = [table.tools for table in self._tables.values() if table.tools]
        top = stack(self.tabs, "stretch", *tools, across=True, margins=(0, 0, 6, 0))
        self.setLayout(stack(top, self._pages, spacing=2, margins=(4, 3, 3, 3)))
        self._show(0)

    def show_table(self, title: str) -> None:
        self.tabs.setCurrentIndex(list(self._tables).index(title))

    def _show(self, chosen: int) -> None:
        self._pages.setCurrentIndex(chosen)
        for place, table in enumerate(self._tables.values()):
            if table.tools:
                table.tools.setVisible(place == chosen)
