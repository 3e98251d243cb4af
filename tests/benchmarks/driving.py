"""A window at 1280 × 720, and the ways to time what it does."""

from time import perf_counter, sleep

from PySide6.QtCore import QEvent, QTimer
from shiboken6 import isValid

import linsep
from linsep.gui.jobs import Latest, sparing_cores
from linsep.gui.launch import application


def window_on(*data, **settings):
    sparing_cores()  # as while the command's window is open
    window = linsep.show(*data, block=False, **settings)
    window.resize(1280, 720)
    settle(window)
    return window


def close(window):
    window.close_at_once()
    window.deleteLater()
    application().sendPostedEvents(None, QEvent.Type.DeferredDelete)


def settle(window, gesture=lambda: None):
    """The seconds until all that a gesture began has ended, and the longest that the event loop was kept waiting."""
    began = last = perf_counter()
    gesture()
    timers, stall, idle_turns = [], 0, 0
    while idle_turns < 4:  # the last timer may have left something to lay out, and then to paint
        stall, last = max(stall, perf_counter() - last), perf_counter()
        application().processEvents()
        stall = max(stall, perf_counter() - last)
        # Searching for timers at every turn would take the interpreter from the work that is being timed.
        timers = active(timers, window) or active(window.findChildren(QTimer), window)
        idle_turns, last = 0 if timers else idle_turns + 1, perf_counter() + 0.001
        sleep(0.001)
    return perf_counter() - began, stall


def active(timers, window):
    return [each for each in timers if isValid(each) and each.isActive() and each.parent() is not window.recovery]


def frame(event, window=None):
    """With a `window`, until all that it works out in the background is shown too."""
    pending = window.findChildren(Latest) if window else ()

    def job():
        event()
        application().processEvents()
        while any(each.busy for each in pending):
            sleep(0.0005)
            application().processEvents()
        application().processEvents()

    return job
