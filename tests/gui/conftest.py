import sys
import threading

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
        user = User(qtbot, window, patient)
        user.wait_for_the_run()
        return user

    yield opening
    for window in {*windows, *(each for each in QApplication.topLevelWidgets() if isinstance(each, Window))}:
        window.close_at_once()
        qtbot.waitUntil(lambda window=window: not any(timer.isActive() for timer in window.findChildren(QTimer)))
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    # A widget with no parent would be left to the garbage collector, which may strike within any call into Qt.
    assert not [widget for widget in QApplication.topLevelWidgets() if widget.isVisible() or not widget.parent()]
    qtbot.waitUntil(lambda: not busy_threads(), timeout=30_000)


def busy_threads():
    """A pool's idle threads wait in `_worker`. The compiler's work belongs to no window."""
    frames, others = (
        sys._current_frames(),
        (each for each in threading.enumerate() if each is not threading.main_thread()),
    )
    return [
        t
        for t in others
        if "compiler" not in t.name and t.ident in frames and frames[t.ident].f_code.co_name != "_worker"
    ]


@pytest.fixture
def user(open_window):
    return open_window()
