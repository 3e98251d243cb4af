"""Small controls that the panels share."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal, TypeVar

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import (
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
    QSizePolicy,
    QToolButton,
    QWidget,
)

from ..core.errors import InputError
from ..core.expressions import Mistake
from .guard import Guarded
from .theme import icon

Widget = TypeVar("Widget", bound=QWidget)
STRETCH: Literal["stretch"] = "stretch"


def with_role(widget: Widget, role: str) -> Widget:
    """The style sheet picks widgets by their role."""
    widget.setProperty("role", role)
    return widget


def restyle(widget: QWidget, name: str, value: object) -> None:
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def shortcut_safe(text: str) -> str:
    """Users' text for a button or a menu, where & would mark a shortcut."""
    return (text if len(text) <= 32 else text[:31] + "…").replace("&", "&&")


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    result = with_role(QLabel(text), role)
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setWordWrap(wrap)
    return result


def button(text: str, role: str, tip: str = "") -> QPushButton:
    result = with_role(QPushButton(text), role)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # after a click, Space still plays
    result.setToolTip(tip)
    result.setCursor(Qt.CursorShape.PointingHandCursor)
    return result


def named(widget: Widget, name: str) -> Widget:
    widget.setAccessibleName(name)
    return widget


def check_box(text: str) -> QCheckBox:
    result = QCheckBox(text)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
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

    def show_choices(self, choices: Mapping[str, str], current: object, tips: Mapping[str, str] | None = None) -> None:
        if [(value, each.text()) for value, each in self.buttons.items()] != list(choices.items()):
            for old in self.buttons.values():
                self._grid.removeWidget(old)
                old.hide()
                old.deleteLater()
            self.buttons = {value: self._add(place, value, text) for place, (value, text) in enumerate(choices.items())}
        for value, each in self.buttons.items():
            each.setChecked(value == current)
            each.setToolTip((tips or {}).get(value, ""))

    def _add(self, place: int, value: str, text: str) -> QPushButton:
        new = button(text, "segment")
        new.setCheckable(True)
        new.setObjectName(value)
        new.setMinimumWidth(new.fontMetrics().horizontalAdvance(text) + 4)
        new.clicked.connect(lambda: self._click(value))
        self._grid.addWidget(new, *divmod(place, self._columns))
        return new

    def _click(self, value: str) -> None:
        self.buttons[value].toggle()  # only `show_choices` decides what is checked
        self.chosen.emit(value)


class Choice(Guarded, QComboBox):
    """A list of choices that the wheel passes over."""

    chosen = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._choices: list[tuple[object, str]] = []
        self.activated.connect(lambda index: self.chosen.emit(self._choices[index][0]))

    def show_choices(self, choices: Mapping[Any, str], current: object) -> None:
        if list(choices.items()) != self._choices:
            self._choices = list(choices.items())
            self.clear()
            self.addItems(list(choices.values()))
        self.setCurrentIndex(list(choices).index(current) if current in choices else -1)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Field(Guarded, QLineEdit):
    """A typed value. A bad entry is marked in place with its reason, and the last good value stays in force."""

    entered = Signal()

    def __init__(
        self,
        name: str,
        commit: Callable[[str], None],
        choices: Mapping[str, str] | None = None,
        keeps_focus: bool = False,
    ) -> None:
        super().__init__()
        self._commit, self._good, self._keeps_focus = commit, "", keeps_focus
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMaxLength(1_000_000)
        self.reason = label(role="error", wrap=True)
        self.reason.hide()
        self.editingFinished.connect(self._finish)
        if choices:
            menu = QMenu(self)
            for value, text in choices.items():
                menu.addAction(text, partial(self.enter, value))
            opener = self.addAction(icon("down"), QLineEdit.ActionPosition.TrailingPosition)
            opener.setToolTip("Named choices")
            opener.triggered.connect(lambda: menu.popup(self.mapToGlobal(self.rect().bottomLeft())))

    def fix_width(self, width: int) -> None:
        self.setFixedWidth(width)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_value(self, text: str, placeholder: str = "") -> None:
        self.setPlaceholderText(placeholder)
        if text != self._good:
            self._good = text
            self._restore()

    def enter(self, text: str) -> bool:
        try:
            self._commit(text.strip())
        except InputError as error:
            self._mark(str(error))
            if isinstance(error, Mistake) and text == self.text():
                self.setSelection(error.start + len(text) - len(text.lstrip()), error.length)
            return False
        self._restore()
        return True

    def _finish(self) -> None:
        if self.isModified():
            self.enter(self.text())

    def _restore(self) -> None:
        self.setText(self._good)
        self.setCursorPosition(0)
        self._mark("")

    def _mark(self, reason: str) -> None:
        self.reason.setText(reason)
        self.reason.setVisible(bool(reason) and self.reason.parent() is not None)
        restyle(self, "wrong", bool(reason))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._restore()
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape) and not self.reason.text():
            self.entered.emit()
            canvas = self.window().findChild(QWidget, "canvas")
            if canvas and (event.key() == Qt.Key.Key_Escape or not self._keeps_focus):
                canvas.setFocus()  # so that Space plays


class Fold(QWidget):
    """A heading that shows or hides what is under it."""

    def __init__(self, title: str, body: QWidget) -> None:
        super().__init__()
        self.title, self.body = title, body
        self.heading = button(title, "fold")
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
