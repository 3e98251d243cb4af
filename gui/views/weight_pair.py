"""The choice of two weights, which weight space and the four criteria share."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu

from ..widgets import button
from .secondary import Subject


class WeightPair(QObject):
    """A button whose menu chooses the axes of a slice or, if the view `can_be_solid`, all three weights at once."""

    changed = Signal()

    def __init__(self, parent: QObject, can_be_solid: bool = False) -> None:
        super().__init__(parent)
        self.axes, self._names = [0, 1], list[str]()
        self._can_be_solid, self._wants_solid = can_be_solid, False
        self.button = button("", "flat", "Which weights are the axes")
        self.button.setAccessibleName("Axes")
        self.button.setMenu(menu := QMenu(self.button))
        menu.aboutToShow.connect(partial(self._fill, menu))

    @property
    def solid(self) -> bool:
        return self._wants_solid and len(self._names) == 3

    def show(self, subject: Subject | None, names: list[str]) -> None:
        if subject and names != self._names:
            free = [place for place in range(len(names)) if place != subject.problem.terms.bias]
            self.axes, self._names = free[:2] if len(free) > 1 else [0, 1], names
        self.button.setVisible(len(names) > 2)
        if len(names) > 2:
            self.button.setText("3-D" if self.solid else ", ".join(names[axis] for axis in self.axes))

    def _fill(self, menu: QMenu) -> None:
        menu.clear()
        if self._can_be_solid and len(self._names) == 3:
            _add_choice(menu, "All three, in 3-D", self.solid, self._toggle_solid)
        for axis, way in enumerate(("across", "up")):
            menu.addSeparator()
            for weight, name in enumerate(self._names):
                chosen = weight == self.axes[axis] and not self.solid
                _add_choice(menu, f"{name} {way}", chosen, partial(self._choose, axis, weight))

    def _toggle_solid(self) -> None:
        self._wants_solid = not self._wants_solid
        self.changed.emit()

    def _choose(self, axis: int, weight: int) -> None:
        self.axes = self.axes[::-1] if weight == self.axes[1 - axis] else self.axes
        self.axes[axis], self._wants_solid = weight, False
        self.changed.emit()


def _add_choice(menu: QMenu, text: str, chosen: bool, choose: Callable[[], None]) -> None:
    action = menu.addAction(text, choose)
    action.setCheckable(True)
    action.setChecked(chosen)
