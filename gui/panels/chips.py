"""A chip for each class: choose it, rename it or remove it."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QMenu, QPushButton

from ...core import edits
from ...core.notation import shown_name
from ..guard import Guarded
from ..panel import Panel
from ..store import Store
from ..theme import class_icon
from ..views.brush import TOOLS
from ..widgets import Field, Segmented, button, popup, scrolling, shortcut_safe, stack, with_role


class Chip(Guarded, QPushButton):
    def __init__(self, chips: "Chips", label: int) -> None:
        super().__init__()
        self._chips, self._label = chips, label
        with_role(self, "chip")
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip(
            "The class of new points" + f" (key {label + 1})" * (label < 9) + ". Double-click to rename it."
        )
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._open_menu)
        self.clicked.connect(self._choose)

    def _choose(self) -> None:
        self.setChecked(True)
        self._chips.store.choose(label=self._label)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._choose()
        self._chips.rename()

    def _open_menu(self, point: QPoint) -> None:
        store, menu = self._chips.store, QMenu(self._chips)
        self._choose()
        menu.addAction("Rename", self._chips.rename)
        if store.document.in_force.scheme == "two-class":
            name = store.document.data.classes[self._label]
            menu.addAction("Make it the positive class", lambda: store.set(positive=name, negative=None))
        menu.addAction("Remove, with its points", self._chips.remove)
        popup(menu, self.mapToGlobal(point))


class Chips(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.chips: list[Chip] = []
        self.name = Field("Class name", lambda text: store.edit(edits.rename_class, store.label, text))
        self.name.fix_width(150)
        self.name.hide()
        self.name.reason.setWordWrap(False)
        self.name.editingFinished.connect(self._end_renaming)
        self.name.entered.connect(self._end_renaming)
        self.adder = button("+ Class", "chip", "Add a class")
        self.adder.clicked.connect(self.add)
        self.tool = Segmented(3)
        self.tool.setFixedWidth(156)
        self.tool.chosen.connect(lambda tool: store.choose(tool=tool))
        self._row = stack(across=True)
        self._area = scrolling(self._row)
        self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._row.setAlignment(Qt.AlignmentFlag.AlignTop)
        layout = stack(self.name, self.name.reason, self._area, self.adder, "stretch", self.tool, across=True)
        layout.setStretchFactor(self._area, 1000)
        layout.setAlignment(self.adder, Qt.AlignmentFlag.AlignTop)
        layout.setAlignment(self.tool, Qt.AlignmentFlag.AlignTop)
        layout.setAlignment(self.name, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)
        self.setFixedHeight(38)

    def add(self) -> None:
        def intent() -> None:
            self.store.edit(edits.add_class)
            self.store.choose(label=len(self.store.document.data.classes) - 1)

        self.store.attempt(intent)

    def remove(self) -> None:
        self.store.try_to_edit(edits.remove_class, self.store.label)

    def rename(self) -> None:
        self.name.show()
        self.name.setFocus()
        self.name.selectAll()

    def _end_renaming(self) -> None:
        if not self.name.reason.text():
            self.name.hide()

    def refresh(self) -> None:
        store, data = self.store, self.store.document.data
        if self.differs("tool", store.tool):
            names, tips = ({tool: words[k] for tool, words in TOOLS.items()} for k in (0, 1))
            self.tool.show_choices(names, store.tool, tips)
        if not self.differs("classes", data.classes, data.styles, data.labels, store.label, store.theme):
            return
        while len(self.chips) < len(data.classes):
            self.chips.append(Chip(self, len(self.chips)))
            self._row.addWidget(self.chips[-1])
        for label, chip in enumerate(self.chips):
            chip.setVisible(label < len(data.classes))
            if label < len(data.classes):
                chip.setText(f"{shortcut_safe(shown_name(data.classes[label]))}  ·  {data.sizes[label]:,}")
                chip.setIcon(class_icon(store.theme, data.styles[label]))
                chip.setChecked(label == store.label)
        self._area.setMaximumWidth(sum(chip.sizeHint().width() + 6 for chip in self.chips[: len(data.classes)]) - 4)
        self.name.show_value(data.classes[store.label])
        self._area.ensureWidgetVisible(self.chips[store.label])
