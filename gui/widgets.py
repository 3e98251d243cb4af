"""Small controls that the panels share."""

from collections.abc import Mapping
from typing import Any, Literal

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QGridLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QWidget,
)

from ..core.text import shortened
from .guard import Guarded
from .theme import icon


def with_role[Widget: QWidget](widget: Widget, role: str) -> Widget:
    """The style sheet picks widgets by their role."""
    widget.setProperty("role", role)
    return widget


def restyle(widget: QWidget, name: str, value: object) -> None:
    if (widget.property(name) or False) != (value or False):  # an unset one is styled as a false one
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def shortcut_safe(text: str, most: int = 32) -> str:
    """Users' text for a button or a menu, where & would mark a shortcut."""
    return shortened(text, most, tail=3).replace("&", "&&")


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    result = with_role(QLabel(text), role)
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setWordWrap(wrap)
    return result


def leave_field(field: QWidget) -> None:
    """For the canvas, where Space plays. Any entry is finished by that."""
    if canvas := field.window().findChild(QWidget, "canvas"):
        canvas.setFocus()


def finish_entry() -> None:
    """Before a button or a command acts. A field that takes one entry after another is left alone."""
    if isinstance(field := QApplication.focusWidget(), QLineEdit) and not field.property("keeps_focus"):
        leave_field(field)


def clickable[Button: QAbstractButton](button: Button) -> Button:
    """It takes no focus from a click. An entry ends at the release, as at the press it could move the button away."""
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.released.connect(finish_entry)
    return button


def button(text: str, role: str, tip: str = "") -> QPushButton:
    result = clickable(with_role(QPushButton(text), role))
    result.setToolTip(tip)
    result.setCursor(Qt.CursorShape.PointingHandCursor)
    return result


def named[Widget: QWidget](widget: Widget, name: str, tip: str = "") -> Widget:
    widget.setAccessibleName(name)
    widget.setToolTip(tip)
    return widget


def check_box(text: str, tip: str = "") -> QCheckBox:
    result = clickable(QCheckBox(text))
    result.setToolTip(tip)
    return result


def scrolling(layout: QLayout) -> QScrollArea:
    content, area = QWidget(), QScrollArea(widgetResizable=True)
    content.setObjectName("content")
    content.setLayout(layout)
    area.setWidget(content)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def popup(menu: QMenu, point: QPoint) -> None:
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(point)


def action_button(action: QAction, role: str) -> QToolButton:
    result = with_role(QToolButton(), role)
    result.setDefaultAction(action)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    result.setAccessibleName(action.iconText())
    return result


def stack(
    *items: QWidget | QLayout | Literal["stretch"],
    across: bool = False,
    spacing: int = 6,
    margins: tuple[int, int, int, int] = (0, 0, 0, 0),
) -> QBoxLayout:
    layout = QBoxLayout(QBoxLayout.Direction.LeftToRight if across else QBoxLayout.Direction.TopToBottom)
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for item in items:
        if isinstance(item, QWidget):
            layout.addWidget(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addStretch()
    return layout


def holding(layout: QLayout, role: str = "") -> QFrame:
    frame = with_role(QFrame(), role)
    frame.setLayout(layout)
    return frame


class Segmented(QFrame):
    """A few choices side by side."""

    chosen = Signal(str)

    def __init__(self, columns: int) -> None:
        super().__init__()
        with_role(self, "well")
        self._columns = columns
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(2, 2, 2, 2)
        self._grid.setSpacing(1)
        self.buttons: dict[str, QPushButton] = {}
        self._current: object = None

    def show_choices(self, choices: Mapping[str, str], current: object, tips: Mapping[str, str] | None = None) -> None:
        if [(value, each.text()) for value, each in self.buttons.items()] != list(choices.items()):
            for old in self.buttons.values():
                self._grid.removeWidget(old)
                old.hide()
                old.deleteLater()
            self.buttons = {value: self._add(place, value, text) for place, (value, text) in enumerate(choices.items())}
        self._current = current
        for value, each in self.buttons.items():
            each.setChecked(value == current)
            each.setToolTip((tips or {}).get(value, ""))

    def _add(self, place: int, value: str, text: str) -> QPushButton:
        new = button(text, "segment")
        new.setCheckable(True)
        new.setObjectName(value)
        new.setMinimumWidth(new.fontMetrics().horizontalAdvance(text) + 8)
        new.clicked.connect(lambda: self._click(value))
        self._grid.addWidget(new, *divmod(place, self._columns))
        return new

    def _click(self, value: str) -> None:
        for other, each in self.buttons.items():  # only `show_choices` decides what is checked
            each.setChecked(other == self._current)
        self.chosen.emit(value)


class Choice(Guarded, QComboBox):
    """A list of choices that the wheel passes over."""

    chosen = Signal(object)

    def __init__(self, name: str, tip: str = "") -> None:
        super().__init__()
        named(self, name, tip)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._choices: list[tuple[object, str]] = []
        self.activated.connect(lambda index: self.chosen.emit(self._choices[index][0]))

    def show_choices(self, choices: Mapping[Any, str], current: object) -> None:
        if list(choices.items()) != self._choices:
            self._choices = list(choices.items())
            self.clear()
            self.view().setProperty("uniformItemSizes", True)  # or each change of style measures every choice
            self.addItems(list(choices.values()))
        self.setCurrentIndex(list(choices).index(current) if current in choices else -1)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 32, 600))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        """As Qt does, but a long choice ends in an ellipsis."""
        self.initStyleOption(option := QStyleOptionComboBox())
        option.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, self.width() - 32
        )
        with (painter := QStylePainter(self)):
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Fold(QWidget):
    """A heading that shows or hides what is under it."""

    def __init__(self, title: str, body: QWidget, tip: str) -> None:
        super().__init__()
        self.title, self.body = title, body
        self.heading = button(title, "fold", tip)
        self.heading.setCheckable(True)
        self.heading.toggled.connect(self._open)
        self.setLayout(stack(self.heading, body))
        self._open(False)

    def show_note(self, note: str) -> None:
        self.heading.setText(f"{self.title} · {note}" if note else self.title)
        restyle(self.heading, "changed", bool(note))

    def _open(self, is_open: bool) -> None:
        self.heading.setIcon(icon("down" if is_open else "right"))
        self.body.setVisible(is_open)
