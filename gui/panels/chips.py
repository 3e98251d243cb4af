"""A chip for each class: choose it, rename it or remove it."""

import html
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton

from ...core import edits
from ...core.data import Dataset
from ...core.notation import counted, shown_name
from ..field import Field
from ..guard import Guarded
from ..panel import Panel
from ..store import Store
from ..theme import class_icon
from ..views.brush import TOOLS
from ..widgets import Segmented, button, clickable, named, popup, restyle, scrolling, shortcut_safe, stack, with_role

MOST_CHIPS = 16  # with more classes only the chosen one has a chip, and a list holds them all


class Chip(Guarded, QPushButton):
    def __init__(self, chips: Chips) -> None:
        super().__init__()
        self._chips, self.label = chips, 0
        with_role(self, "chip")
        self.setCheckable(True)
        clickable(self)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._open_menu)
        self.clicked.connect(self._choose)

    def title(self, most: int | None) -> str:
        """With its count or, to save room, with at `most` so many letters of its name."""
        store, label = self._chips.store, self.label
        if most is None:
            return _in_full(store.document.data, label)
        most = 10 if label == store.label and most in (0, 6) else most
        return shortcut_safe(shown_name(store.document.data.classes[label]), most) * bool(most)

    def show_class(self, title: str) -> None:
        store, label = self._chips.store, self.label
        name, size = shown_name(store.document.data.classes[label]), store.document.data.sizes[label]
        self.setText(title)
        restyle(self, "bare", not title)
        key = f" (key {label + 1})" * (label < 9)
        words = f"{name[:200]}: {counted(size, 'point')}"
        named(self, words, f"<p>{html.escape(words)}.<br>Click to add to it{key}; double-click to rename it.</p>")
        self.setIcon(class_icon(store.theme, store.document.data.styles[label]))
        self.setChecked(label == store.label)

    def _choose(self) -> None:
        self.setChecked(True)
        self._chips.store.choose(label=self.label)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._choose()
        self._chips.rename()

    def _open_menu(self, point: QPoint) -> None:
        store, menu = self._chips.store, QMenu(self._chips)
        self._choose()
        menu.addAction("Rename", self._chips.rename)
        if store.document.in_force.scheme == "two-class":
            name = store.document.data.classes[self.label]
            menu.addAction("Make it the positive class", lambda: store.set(positive=name, negative=None))
        menu.addAction("Remove, with its points", self._chips.remove)
        popup(menu, self.mapToGlobal(point))


class Chips(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.chips: list[Chip] = []
        self.name = Field(
            "Class name", lambda text: store.edit(edits.rename_class, store.label, text), tip="A new name, then Enter"
        )
        self.name.fix_width(150)
        self.name.hide()
        self.name.reason.setWordWrap(False)
        self.name.editingFinished.connect(self._end_renaming)
        self.name.entered.connect(self._end_renaming)
        store.opened.connect(self._end_renaming)
        self.adder = button("+ Class", "chip", "Add a class")
        self.adder.clicked.connect(self.add)
        self.others = button("", "chip", "Choose another class")
        self.others.clicked.connect(self._list_classes)
        self.tool = Segmented(3)
        self.tool.setFixedWidth(156)
        self.tool.chosen.connect(lambda tool: store.choose(tool=tool))
        self._row = stack(across=True, spacing=4)
        self._area = scrolling(self._row)
        self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._row.setAlignment(Qt.AlignmentFlag.AlignTop)
        layout = stack(
            self.name, self.name.reason, self._area, self.others, self.adder, "stretch", self.tool, across=True
        )
        layout.setStretchFactor(self._area, 1000)
        for part in (self.name, self.others, self.adder, self.tool):
            layout.setAlignment(part, Qt.AlignmentFlag.AlignTop)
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

    def _list_classes(self) -> None:
        store, data, menu = self.store, self.store.document.data, QMenu(self)
        for label, style in enumerate(data.styles):
            menu.addAction(class_icon(store.theme, style), _in_full(data, label), partial(store.choose, label=label))
        popup(menu, self.others.mapToGlobal(self.others.rect().bottomLeft()))

    def refresh(self) -> None:
        store, data = self.store, self.store.document.data
        if self.differs("tool", store.tool):
            names, tips = ({tool: words[k] for tool, words in TOOLS.items()} for k in (0, 1))
            self.tool.show_choices(names, store.tool, tips)
        if not self.differs("classes", data.classes, data.styles, data.labels, store.label, store.theme, self.width()):
            return
        labels = range(len(data.classes)) if len(data.classes) <= MOST_CHIPS else [store.label]
        while len(self.chips) < len(labels):
            self.chips.append(Chip(self))
            self._row.addWidget(self.chips[-1])
        for place, chip in enumerate(self.chips):
            chip.label = labels[place] if place < len(labels) else 0
            chip.setVisible(place < len(labels))
        self.others.setText(f"{len(data.classes) - 1} more …")
        self.others.setVisible(len(labels) < len(data.classes))
        room = self.width() - self.tool.width() - self.adder.sizeHint().width() - 16
        room -= 0 if self.others.isHidden() else self.others.sizeHint().width() + 6
        chips, measure = self.chips[: len(labels)], self.adder.fontMetrics().horizontalAdvance
        around = self.adder.sizeHint().width() - measure(self.adder.text()) + self.adder.iconSize().width() + 8
        most = next((m for m in (None, 16, 10, 6) if sum(measure(c.title(m)) + around for c in chips) <= room), 0)
        for chip in chips:
            chip.show_class(chip.title(most))
        self._area.setMaximumWidth(sum(chip.sizeHint().width() + 4 for chip in chips) - 2)
        self.name.show_value(data.classes[store.label])
        self._area.ensureWidgetVisible(chips[labels.index(store.label)])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()


def _in_full(data: Dataset, label: int) -> str:
    return f"{shortcut_safe(shown_name(data.classes[label]))}  ·  {data.sizes[label]:,}"
