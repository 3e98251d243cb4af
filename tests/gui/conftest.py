import pytest
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication
from user import User

import linsep
from linsep.gui.window import Window


@pytest.fixture
def open_window(qtbot):
    """Takes what `linsep.show` takes, and gives a user in front of the window."""
    windows = []

    def opening(*data, patient=True, **settings):
        windows.append(window := linsep.show(*data, block=False, **settings))
        window.resize(1280, 720)
        with qtbot.waitActive(window):
            window.activateWindow()
        QApplication.processEvents()
        user = User(qtbot, window)
        user.patient = patient
        user.wait_for_the_run()
        return user

    yield opening
    for window in {*windows, *(each for each in QApplication.topLevelWidgets() if isinstance(each, Window))}:
        window.close_at_once()
        assert not [timer for timer in window.findChildren(QTimer) if timer.isActive() and not timer.isSingleShot()]
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]


@pytest.fixture
def user(open_window):
    return open_window()
