"""The control with which a view moves between two states."""

from PySide6.QtCore import Qt, QVariantAnimation
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSlider

from ..guard import Guarded
from ..widgets import button, named


class Morph(Guarded, QSlider):
    """From 0 to 1, by hand or at the press of a button."""

    def __init__(self, name: str, verbs: tuple[str, str], start: float) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(100)
        self.setValue(round(100 * start))
        named(self, name, name)
        self.setFixedWidth(70)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.button, self._verbs = button("", "offer", "Move the slider to its other end"), verbs
        self.animation = QVariantAnimation(self, duration=900)
        self.animation.valueChanged.connect(self.setValue)
        self.button.clicked.connect(self._swing)
        self.valueChanged.connect(self._name_button)
        self._name_button()

    @property
    def share(self) -> float:
        return self.value() / 100

    def _name_button(self) -> None:
        self.button.setText(self._verbs[self.share >= 0.5])

    def _swing(self) -> None:
        self.animation.stop()
        self.animation.setKeyValues([(0.0, self.value()), (1.0, 0 if self.share >= 0.5 else 100)])
        self.animation.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self.animation.stop()
