"""The one control for typed values."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QSizePolicy

from ..core.errors import InputError
from ..core.expressions import Mistake
from .guard import Guarded
from .theme import icon
from .widgets import label, leave_field, named, restyle


class Field(Guarded, QLineEdit):
    """A typed value. A bad entry is marked in place with its reason, and the last good value stays in force."""

    entered = Signal()

    def __init__(
        self,
        name: str,
        commit: Callable[[str], None],
        choices: Mapping[str, str] | None = None,
        keeps_focus: bool = False,
        tip: str = "",
    ) -> None:
        super().__init__()
        self._commit, self._good = commit, ""
        self.setProperty("keeps_focus", keeps_focus)
        named(self, name, tip)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMaxLength(1_000_000)
        self.reason = label(role="error", wrap=True)
        self.reason.hide()
        self.editingFinished.connect(self._finish)
        self._just_clicked = False
        self._open_choices: Callable[[], None] | None = None
        if choices:
            menu = QMenu(self)
            for value, text in choices.items():
                menu.addAction(text, partial(self.enter, value))
            opener = self.addAction(icon("down"), QLineEdit.ActionPosition.TrailingPosition)
            opener.setText("Named choices (Down)")
            self._open_choices = opener.trigger
            opener.triggered.connect(lambda: menu.popup(self.mapToGlobal(self.rect().bottomLeft())))

    def fix_width(self, width: int) -> None:
        self.setFixedWidth(width)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_value(self, text: str, placeholder: str = "") -> None:
        self.setPlaceholderText(placeholder)
        if text != self._good:
            self._good = text
            self.abandon()

    def enter(self, text: str) -> bool:
        try:
            self._commit(text.strip())
        except InputError as error:
            reason = str(error).removeprefix(f"{self.objectName()}: ")  # the place is plain to see
            self._mark(reason[:1].upper() + reason[1:] if reason[1:2].isalpha() else reason)
            if isinstance(error, Mistake) and text == self.text():
                self.setSelection(error.start + len(text) - len(text.lstrip()), error.length)
            return False
        self.abandon()
        return True

    def _finish(self) -> None:
        if self.isModified():
            self.enter(self.text())

    def abandon(self) -> None:
        """Go back to the last good value."""
        self.setText(self._good)
        self.setCursorPosition(0)
        self._mark("")

    def _mark(self, reason: str) -> None:
        self.reason.setText(reason)
        self.reason.setVisible(bool(reason) and self.reason.parent() is not None)
        restyle(self, "wrong", bool(reason))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The first click on a short value selects it, so that typing replaces it."""
        super().mouseReleaseEvent(event)
        if self._just_clicked and len(self.text()) <= 8 and not self.hasSelectedText():
            self.selectAll()
        self._just_clicked = False

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._just_clicked = event.reason() == Qt.FocusReason.MouseFocusReason
        super().focusInEvent(event)

    def event(self, event: QEvent) -> bool:
        """Esc ends the entry before it ends a presentation; with nothing typed, Undo is the document's."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            undoes = event.matches(QKeySequence.StandardKey.Undo) and not self.isUndoAvailable()
            if undoes or event.key() == Qt.Key.Key_Escape:
                event.setAccepted(not undoes)
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.abandon()
        elif event.key() == Qt.Key.Key_Down and self._open_choices:
            self._open_choices()
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape) and not self.reason.text():
            self.entered.emit()
            if event.key() == Qt.Key.Key_Escape or not self.property("keeps_focus"):
                leave_field(self)
