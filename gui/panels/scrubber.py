"""The timeline as a slider, with a mark under each update."""

from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy

from ..guard import Guarded
from ..store import Store
from ..views import ink

RIM = 12  # pixels


class Scrubber(Guarded, QAbstractSlider):
    sought = Signal(object)

    def __init__(self, store: Store) -> None:
        super().__init__(orientation=Qt.Orientation.Horizontal)
        self.setAccessibleName("Step")
        self.store = store
        self.marks: list[int] = []
        self._step = self._steps = 0
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setMinimumWidth(80)
        self.setToolTip("Drag to any step")
        self.actionTriggered.connect(lambda: self.sought.emit(self._step + self.sliderPosition() - self.value()))

    def show_step(self, step: int, steps: int) -> None:
        self._step, self._steps = step, steps
        self.setMaximum(min(steps, 2**31 - 1))
        self.setPageStep(self.maximum() // 10 + 1)
        self.setValue(min(step, self.maximum()))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # which each polish by the style takes back
        self.update()

    def _x(self, step: Any) -> Any:
        return RIM + (self.width() - 2 * RIM) * step / max(self._steps, 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        share = (event.position().x() - RIM) / (self.width() - 2 * RIM)
        self.sought.emit(round(min(max(share, 0), 1) * self._steps))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, x, y = self.store.theme, self._x(self._step), self.height() // 2
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.card)
            painter.setPen(QColor(theme.quiet))
            ink.segments(painter, np.outer(self._x(np.array(self.marks)), (1, 0, 1, 0)) + (0, y + 8, 0, y + 11))
            painter.fillRect(QRectF(RIM, y - 2, self.width() - 2 * RIM, 4), QColor(theme.line))
            painter.fillRect(QRectF(RIM, y - 2, x - RIM, 4), QColor(theme.accent))
            edge = ink.pen(theme.plain, 2) if self.hasFocus() else None
            ink.disc(painter, np.array([x, y]), 7, theme.accent if self._steps else theme.line, edge)
