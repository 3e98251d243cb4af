"""An unexpected error keeps the work, and offers a report to copy."""

import platform
import re
import sys
import traceback
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox

from ..core import VERSION
from .dialogs import complain
from .help import versions

if TYPE_CHECKING:
    from .window import Window


class Mishaps:
    """An exception hook. An error that recurs, as one in painting does, is reported once."""

    def __init__(self, window: Window) -> None:
        self._window, self._seen = window, set[str]()

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        place = "".join(traceback.format_tb(trace)[-1:])
        if place not in self._seen:
            self._seen.add(place)
            sys.__excepthook__(kind, error, trace)
            QTimer.singleShot(0, self._window, lambda: self._tell(report(error)))

    def _tell(self, text: str) -> None:
        self._window.player.pause()
        self._window.recovery.copy()
        box = complain(self._window, "Something went wrong in Linsep.", "Your work is still here. Undo may help.")
        copy = box.addButton("Copy a report", QMessageBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(text))
        copy.show()


def report(error: BaseException) -> str:
    """With no folder names, which may be the user's own."""
    trace = re.sub(r'File "[^"]*?([^"/\\]+[/\\][^"/\\]+)"', r'File "\1"', "".join(traceback.format_exception(error)))
    return f"Linsep {VERSION} on {platform.platform()}, {versions()}\n\n{trace}"
