"""Drives the window with real mouse and key events."""

from functools import wraps

import numpy as np
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAction, QColor, QContextMenuEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QProgressDialog, QWidget

LEFT, PLAIN, SHIFT = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


def then_waits(gesture):
    """A patient user lets a run end before doing or reading anything else."""

    @wraps(gesture)
    def patiently(user, *arguments, **keywords):
        result = gesture(user, *arguments, **keywords)
        user.wait_for_the_run()
        return result

    return patiently


class User:
    def __init__(self, qtbot, window, patient=True):
        self.patient = patient
        self.qtbot, self.window, self.store, self.canvas = qtbot, window, window.store, window.canvas

    @property
    def points(self):
        return self.store.document.data.points.tolist()

    @property
    def weights(self):
        return self.store.classifier.weights.tolist()

    def at(self, place, plot=None):
        return (
            place if isinstance(place, QPoint) else (plot or self.canvas).view.point(np.array(place, float)).toPoint()
        )

    @then_waits
    def click(self, place, modifier=PLAIN, plot=None):
        QTest.mouseClick((plot or self.canvas).viewport(), LEFT, modifier, self.at(place, plot))

    @then_waits
    def drag(self, start, end, modifier=PLAIN, release=True, plot=None):
        target, start, end = (plot or self.canvas).viewport(), self.at(start, plot), self.at(end, plot)
        QTest.mousePress(target, LEFT, modifier, start)
        for point in ((start + end) / 2, end):
            QTest.mouseMove(target, point)
            QApplication.processEvents()
        if release:
            QTest.mouseRelease(target, LEFT, modifier, end)

    def context_menu(self, widget, point):
        QApplication.sendEvent(
            widget, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
        )
        return QApplication.activePopupWidget()

    def menu_of(self, button):
        assert button.isVisible()
        QTest.mouseClick(button, LEFT)
        return QApplication.activePopupWidget()

    @then_waits
    def pick(self, menu, text):
        (action,) = [action for action in menu.actions() if action.text().startswith(text)]
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())

    @then_waits
    def keys(self, *names):
        for name in names:
            key = QKeySequence(name)[0]
            QTest.keyClick(QApplication.focusWidget() or self.window, key.key(), key.keyboardModifiers())
            self.wait_for_the_run()

    @then_waits
    def press(self, text, within=None):
        QApplication.processEvents()
        buttons = (within or self.window).findChildren(QAbstractButton)
        shown = [button for button in buttons if button.isVisible() and button.text().replace("&", "").startswith(text)]
        QTest.mouseClick(shown[0], LEFT)

    @then_waits
    def type(self, field, text):
        field = self.window.findChild(QWidget, field) if isinstance(field, str) else field
        assert field.isVisible()
        field.setFocus()
        field.selectAll()
        field.insert(text) if not text.isascii() or not text else QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        return field

    @then_waits
    def choose(self, box, text):
        box = self.window.findChild(QWidget, box) if isinstance(box, str) else box
        assert box.isVisible()
        steps = box.findText(text, Qt.MatchFlag.MatchStartsWith) - box.currentIndex()
        for _ in range(abs(steps)):
            QTest.keyClick(box, Qt.Key.Key_Down if steps > 0 else Qt.Key.Key_Up)
        assert box.currentText().startswith(text)

    @then_waits
    def do(self, action):
        self.window.findChild(QAction, action).trigger()

    def tab(self, title):
        tabs = self.window.tables.tabs
        place = [tabs.tabText(place) for place in range(tabs.count())].index(title)
        QTest.mouseClick(tabs, LEFT, PLAIN, tabs.tabRect(place).center())
        QApplication.processEvents()

    def click_cell(self, grid, row, column=0):
        index = grid.model().index(row, column)
        grid.scrollTo(index)
        QTest.mouseClick(grid.viewport(), LEFT, PLAIN, grid.visualRect(index).center())

    @property
    def dialog(self):
        return next((dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()), None)

    def answer(self, text):
        self.press(text, self.dialog)
        self.return_to_window()

    def choose_file(self, path):
        dialog = self.dialog
        dialog.findChild(QWidget, "fileNameEdit").setText(str(path))
        dialog.accept()
        QApplication.processEvents()
        self.return_to_window()

    @then_waits
    def return_to_window(self):
        self.qtbot.waitUntil(lambda: not self.in_progress, timeout=60_000)
        if not self.dialog and self.window.isVisible():
            self.window.activateWindow()
        QApplication.processEvents()

    @property
    def in_progress(self):
        return any(each.findChild(QTimer, "slices").isActive() for each in self.window.findChildren(QProgressDialog))

    @property
    def busy(self):
        timers = self.window.findChildren(QTimer)
        return any(timer.isActive() and timer.parent() is not self.window.recovery for timer in timers)

    def wait_for_the_run(self):
        if self.patient:
            trainer = self.store.trainer
            self.qtbot.waitUntil(lambda: not (trainer.running or trainer.counting or self.in_progress), timeout=60_000)

    def settle(self):
        QApplication.processEvents()
        self.qtbot.waitUntil(lambda: not self.busy, timeout=60_000)
        QApplication.processEvents()  # the last of the work may have left something to lay out

    def colours(self, place, reach=4, plot=None):
        """The colours around a place, the commonest first."""
        image, at = (plot or self.canvas).grab().toImage(), self.at(place, plot)
        around = range(-reach, reach + 1)
        found = [image.pixelColor(at.x() + dx, at.y() + dy).name() for dx in around for dy in around]
        return sorted(set(found), key=found.count, reverse=True)

    def tint(self, label):
        theme = self.store.theme
        return QColor(theme.region(theme.of_class(self.store.document.data.styles[label]))).name()


def row_of(grid, row):
    return [grid.model().index(row, column).data() for column in range(grid.model().columnCount())]
